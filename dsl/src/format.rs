//! Lays a file out in the standard way. It changes space and marks, and never a word.

use cardwright_files::fold_punctuation;
use cardwright_grammar::ast::Item;

use crate::lexer::{Shape, lex};
use crate::outline::{self, Role, SourceLine};
use crate::structure::{is_planeswalker, labels, words_of_types};
use crate::{Code, Lexicon, Scope, local_words, parse};

/// The text laid out in the standard way, with its comments and its kind of line ending.
///
/// A card that would read differently afterwards, which only a broken one can, is left as it is.
///
/// ```
/// use cardwright_dsl::{Lexicon, format};
///
/// let source = "Spark\n{1}{R}\nInstant\nSpell\nResolve:you  gain 1 life  ";
/// assert_eq!(format(source, &Lexicon::default()), "Spark\n1 R\nInstant\nSpell\nResolve: you gain 1 life\n");
/// ```
pub fn format(source: &str, lexicon: &Lexicon) -> String {
    let source = source.trim_start_matches('\u{feff}');
    let mut lines: Vec<String> = Vec::new();
    let mut previous: Option<&str> = None;
    let mut end = 0;
    for section in outline::sections(source) {
        let text = &source[section.range.clone()];
        let between = gap(&source[end..section.range.start], previous.is_some());
        // One-line definitions may stay together as a list.
        let stands_apart = previous.is_some_and(|previous| previous.contains('\n') || text.contains('\n'));
        if stands_apart && !between.contains(&"") {
            lines.push(String::new());
        }
        lines.extend(between.into_iter().map(str::to_owned));
        lines.extend(laid_out(text, lexicon));
        (previous, end) = (Some(text), section.range.end);
    }
    lines.extend(gap(&source[end..], previous.is_some()).into_iter().map(str::to_owned));
    lines.dedup_by(|later, earlier| later.is_empty() && earlier.is_empty());
    let text = lines.join("\n");
    let text = if text.is_empty() { text } else { format!("{}\n", text.trim_matches('\n')) };
    let is_crlf = source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    if is_crlf { text.replace('\n', "\r\n") } else { text }
}

/// The comments and blank lines between two sections.
fn gap(text: &str, follows_section: bool) -> Vec<&str> {
    text.lines().skip(usize::from(follows_section)).map(str::trim).collect()
}

fn laid_out(section: &str, lexicon: &Lexicon) -> Vec<String> {
    let locals = local_words(section);
    let lines = outline::lines(section, Scope { lexicon, locals: &locals });
    let has_loyalty = lines.iter().any(|line| line.role == Role::Types && is_planeswalker(line.value.text));
    let mut written = Vec::with_capacity(lines.len());
    let mut next: Option<&SourceLine<'_>> = None;
    for line in lines.iter().rev() {
        match next {
            // A blank line may set a block, a face or a comment apart.
            Some(next) if line.is_blank() => {
                let begins_part = matches!(next.role, Role::Block | Role::Name | Role::Keywords);
                let before_comment = written.last().is_some_and(|last: &String| last.trim_start().starts_with('#'));
                written.extend((begins_part || before_comment).then(String::new));
            }
            Some(next) if line.role == Role::Comment => written.push("  ".repeat(next.depth) + line.whole.text),
            _ => {
                written.push(line_text(line, has_loyalty));
                next = Some(line);
            }
        }
    }
    written.reverse();
    let formatted = written.join("\n");
    if formatted == section || meaning(&formatted, lexicon) == meaning(section, lexicon) {
        written
    } else {
        section.lines().map(|line| line.trim_end().to_owned()).collect()
    }
}

fn meaning(section: &str, lexicon: &Lexicon) -> (Vec<Item>, Vec<Code>) {
    let parsed = parse(section, lexicon);
    (parsed.file.items, parsed.diagnostics.iter().map(|diagnostic| diagnostic.code).collect())
}

fn line_text(line: &SourceLine<'_>, has_loyalty: bool) -> String {
    let value = line.value.text;
    let value = match line.role {
        Role::Name if line.whole.text.starts_with("//") => format!("// {value}"),
        Role::Types => words_of_types(value).collect::<Vec<_>>().join(" "),
        Role::Block => labels::standard(value).unwrap_or(value).to_owned(),
        Role::ManaCost | Role::Definition => spaced(value),
        // Without its braces, it would be a loyalty cost.
        Role::Field if has_loyalty && line.field == "Cost" && value.starts_with("{0}") => {
            spaced(value).replacen('0', "{0}", 1)
        }
        _ if line.goal.is_some() => spaced(value),
        _ => value.to_owned(),
    };
    let bullet = if line.bullet { "- " } else { "" };
    let label = line.label.map(|label| format!("{}: ", label.text)).unwrap_or_default();
    format!("{}{bullet}{label}{value}", "  ".repeat(line.depth)).trim_end().to_owned()
}

/// A value with single spaces, straight apostrophes, plain minus signs, and mana without braces.
fn spaced(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut last: Option<(Shape, usize)> = None;
    for lexeme in lex(value) {
        let apart = last.is_some_and(|(before, end)| match (before, lexeme.shape) {
            (Shape::Stray, _) | (_, Shape::Stray) => end < lexeme.start,
            (Shape::Open | Shape::Non, _) | (_, Shape::Comma | Shape::Colon | Shape::Close) => false,
            (Shape::Comma | Shape::Colon | Shape::Braced, _) | (_, Shape::Open | Shape::Braced) => true,
            _ => end < lexeme.start,
        });
        text.extend(apart.then_some(' '));
        match (lexeme.shape, lexeme.text) {
            (Shape::Braced, "{T}") => text.push_str("tap"),
            (Shape::Braced, "{Q}") => text.push_str("untap"),
            (Shape::Braced, braced) => text.push_str(braced.trim_matches(['{', '}'])),
            (Shape::Word | Shape::Apostrophe | Shape::Slashed | Shape::Loyalty | Shape::Signed, word) => {
                text.push_str(&fold_punctuation(word))
            }
            (_, other) => text.push_str(other),
        }
        last = Some((lexeme.shape, lexeme.end()));
    }
    text
}
