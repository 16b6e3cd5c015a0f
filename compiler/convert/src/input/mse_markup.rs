//! The tags in Magic Set Editor's values.

use crate::mana::Mana;

/// The text that a value shows.
pub fn plain(value: &str) -> String {
    with_italics(value).replace("[i]", "").replace("[/i]", "")
}

/// Flavor text, in which a line may end anywhere.
pub fn prose(value: &str) -> String {
    without_tags(value).replace(LESS_THAN, "<")
}

/// The editor's `<`, where it begins no tag.
const LESS_THAN: char = '\u{1}';

/// The text that a value shows, with `[i]` and `[/i]` around italics. Symbols get braces, and what the editor only adds for layout goes.
pub fn with_italics(value: &str) -> String {
    let mut text = String::new();
    let mut rest = value;
    while let Some((before, tag, after)) = next_tag(rest) {
        text.push_str(before);
        rest = after;
        let closed = |closing: &str| after.split_once(closing).unwrap_or((after, ""));
        match tag {
            "sym" | "sym-auto" => {
                let (symbols, after) = closed("</sym");
                text.push_str(&braced(&without_tags(symbols)));
                rest = after.split_once('>').map_or("", |(_, after)| after);
            }
            "soft-line" => {
                text.push(' ');
                rest = closed("</soft-line>").1;
            }
            "soft" => rest = closed("</soft>").1,
            "i" | "i-auto" | "i-flavor" => text.push_str("[i]"),
            "/i" | "/i-auto" | "/i-flavor" => text.push_str("[/i]"),
            _ => {}
        }
    }
    text.push_str(rest);
    text.trim().replace(LESS_THAN, "<")
}

fn next_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('<')?;
    let (tag, after) = rest.split_once('>')?;
    Some((before, tag, after))
}

fn without_tags(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, _, after)) = next_tag(rest) {
        text.push_str(before);
        rest = after;
    }
    text + rest
}

fn braced(symbols: &str) -> String {
    Mana::from_printed(symbols).ok().flatten().map_or_else(|| format!("{{{symbols}}}"), |mana| mana.braced())
}
