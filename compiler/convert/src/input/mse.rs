//! The `set` file of Magic Set Editor: `key: value` lines, nested by tabs, with markup in the values.

use cardwright_ir::Colors;

use super::{DeclaredKeyword, Input, SourceFormat, filled, size_of};
use crate::mana::Mana;
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

/// A `card:` or `keyword:` and its fields. Keys have `_` for their spaces.
struct Section {
    kind: String,
    line: usize,
    fields: Vec<(String, String)>,
}

pub fn recognizes(text: &str) -> bool {
    let has = |keys: &[&str]| text.lines().any(|line| split_field(line).is_some_and(|(key, _)| keys.contains(&&*key)));
    has(&["card"]) && has(&["mse_version", "game", "casting_cost", "rule_text", "super_type"]) || has(&["mse_version"])
}

pub fn read(text: &str) -> Result<Input, String> {
    let mut input = Input::new(SourceFormat::MagicSetEditor, Vec::new());
    for section in sections(text) {
        match section.kind.as_str() {
            // The editor's blank card.
            "card" if section.face("") == Face::default() => {}
            "card" => input.entries.push(section.card()),
            "keyword" => input.keywords.extend(section.keyword()),
            "include_file" => return Err("it keeps its cards in other files; save it as one .mse-set file".into()),
            _ => {}
        }
    }
    Ok(input)
}

fn split_field(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    Some((key.trim().to_lowercase().replace(' ', "_"), value.trim()))
}

fn sections(text: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    // An editor may have turned tabs into spaces, so a section's first field sets its depth.
    let mut field_depth = 0;
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let depth = line.chars().take_while(|character| character.is_whitespace()).count();
        let (key, value) = split_field(line).unwrap_or_default();
        let Some(section) = sections.last_mut().filter(|_| depth > 0) else {
            sections.push(Section { kind: key, line: index + 1, fields: Vec::new() });
            continue;
        };
        match section.fields.last_mut() {
            Some((_, continued)) if depth > field_depth => *continued = format!("{continued}\n{}", line.trim()),
            _ => {
                field_depth = depth;
                section.fields.push((key, value.into()));
            }
        }
    }
    sections
}

impl Section {
    fn raw(&self, key: &str) -> &str {
        self.fields.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    fn get(&self, key: &str) -> String {
        strip_markup(self.raw(key))
    }

    fn card(&self) -> Entry {
        let origin = Origin::line(self.line);
        let mut record = match self.face("_2") {
            second if second.name.is_empty() => Record::single(origin, self.face("")),
            second => Record::laid_out(origin, &self.two_faced_layout(&second), vec![self.face(""), second]),
        };
        for (key, _) in &self.fields {
            let holds_rules = key.starts_with("level_") || key.contains("rule_text_") || key.starts_with("power_");
            let read = record.faces.len() == 2 && key.ends_with("_2") && !key.starts_with("level_");
            let abilities = key.ends_with("_text") && record.faces[0].loyalty.is_some();
            if holds_rules && !read && !abilities && !self.get(key).is_empty() {
                record.doubt(format!("its `{key}` field was not read: {}", self.get(key)));
            }
        }
        if record.faces[0].name.is_empty() {
            return Err(Unreadable { name: "(no name)".into(), ..record.unreadable("the card has no name".into()) });
        }
        Ok(record)
    }

    fn two_faced_layout(&self, second: &Face) -> String {
        let style = self.raw("stylesheet").to_lowercase();
        let named = [("split", "split"), ("flip", "flip"), ("mainframe-dfc", "transform")];
        match named.into_iter().find(|(word, _)| style.contains(word)) {
            Some((_, layout)) => layout.into(),
            None if second.cost.is_empty() && self.get("rule_text").to_lowercase().contains("transform") => {
                "transform".into()
            }
            None => format!("two faces in the style {style}"),
        }
    }

    fn face(&self, suffix: &str) -> Face {
        let get = |key: &str| self.get(&format!("{key}{suffix}"));
        let loyalty_abilities = if suffix.is_empty() { self.loyalty_abilities() } else { None };
        Face {
            name: get("name"),
            cost: get("casting_cost"),
            types: format!("{} {}", get("super_type"), get("sub_type")).trim().into(),
            size: size_of(&get("power"), &get("toughness")),
            loyalty: filled(&get("loyalty")),
            colors: indicator(&get("indicator"), &get("casting_cost")),
            rules: Rules::Printed(loyalty_abilities.unwrap_or_else(|| get("rule_text"))),
            ..Face::default()
        }
    }

    /// Planeswalker styles keep each ability's cost apart from its text.
    fn loyalty_abilities(&self) -> Option<String> {
        filled(&self.get("loyalty"))?;
        let mut texts: Vec<String> = (1..=8).map(|level| self.get(&format!("level_{level}_text"))).collect();
        if texts.iter().all(String::is_empty) {
            texts = self.get("rule_text").lines().map(str::to_owned).collect();
        }
        let abilities =
            texts.iter().zip(1..).map(|(text, level)| match filled(&self.get(&format!("loyalty_cost_{level}"))) {
                Some(cost) => format!("{cost}: {text}"),
                None => text.clone(),
            });
        filled(&abilities.collect::<Vec<_>>().join("\n"))
    }

    fn keyword(&self) -> Option<DeclaredKeyword> {
        let pattern = self.raw("match");
        let (name, parameter) = match pattern.split_once("<atom-param>") {
            Some((name, rest)) => (name, rest.split('<').next().map(str::to_lowercase)),
            None => (pattern, None),
        };
        let name = filled(name.trim_end_matches([' ', '-', '—'])).or_else(|| filled(self.raw("keyword")))?;
        Some(DeclaredKeyword {
            name,
            parameter,
            reminder: self.get("reminder"),
            is_action: self.raw("mode") == "action",
        })
    }
}

/// The editor keeps an indicator for every card, and shows it only where the cost gives no color.
fn indicator(colors: &str, cost: &str) -> Vec<String> {
    let is_shown = !cost.contains(['W', 'U', 'B', 'R', 'G']);
    let words = colors.split(',').map(str::trim);
    words.filter(|word| is_shown && Colors::from_word(word).is_some()).map(str::to_owned).collect()
}

/// The text that a value shows. Symbols get braces, and what the editor only adds for layout goes.
fn strip_markup(value: &str) -> String {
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
            "i-flavor" => rest = closed("</i-flavor>").1,
            _ => {}
        }
    }
    text.push_str(rest);
    text.trim().to_owned()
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
