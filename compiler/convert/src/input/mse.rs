//! The `set` file of Magic Set Editor: `key: value` lines, nested by tabs, with markup in the values.

use std::collections::HashSet;

use cardwright_ir::Colors;

use super::layouts::{self, Said};
use super::mse_boxes::TextBoxes;
use super::printings::{Printings, flavor};
use super::{DeclaredKeyword, Input, Neighbors, SourceFormat, filled, mse_markup, pattern, size_of};
use crate::export::DEFINITIONS_HEADING;
use crate::record::{Art, Entry, Face, Layout, Origin, Rules, Unreadable};

/// A `card:` or `keyword:` and its fields. Keys have `_` for their spaces.
pub struct Section {
    kind: String,
    /// What follows the colon of its first line.
    value: String,
    line: usize,
    pub fields: Vec<(String, String)>,
}

/// What a set says for each card that does not say otherwise.
struct Defaults {
    style: String,
    artist: String,
}

pub fn recognizes(text: &str) -> bool {
    let has = |keys: &[&str]| text.lines().any(|line| split_field(line).is_some_and(|(key, _)| keys.contains(&&*key)));
    has(&["card"]) && has(&["mse_version", "game", "casting_cost", "rule_text", "super_type"]) || has(&["mse_version"])
}

/// A set that was saved as a folder has each card in a file of its own, among its `neighbors`.
pub fn read(text: &str, neighbors: Neighbors) -> Result<Input, String> {
    let own = sections(text);
    let first = |kind: &str| own.iter().find(|section| section.kind == kind);
    if let Some(game) = first("game").filter(|game| !game.value.to_lowercase().starts_with("magic")) {
        return Err(format!("it is a Magic Set Editor set for the game `{}`, not for Magic", game.value));
    }
    let info = |key| first("set_info").map(|info| info.get(key)).unwrap_or_default();
    let style = first("stylesheet").map(|style| style.value.clone()).unwrap_or_default();
    let (defaults, mut printings) = (Defaults { style, artist: info("artist") }, Printings::default());
    printings.set(&info("set_code"), &info("title"));

    let (mut entries, mut keywords, mut included) = (Vec::new(), Vec::new(), HashSet::new());
    let mut read = |section: &Section, file: Option<&str>, entries: &mut Vec<Entry>| {
        let origin = Origin { file: file.map(str::to_owned), line: Some(section.line) };
        match section.kind.as_str() {
            "card" => entries.extend(section.card(origin, &defaults, &mut printings)),
            "keyword" => keywords.extend(section.keyword()),
            "include_file" => {
                entries.push(Err(section.not_included(origin, "an included file cannot include another")))
            }
            _ => {}
        }
    };
    for section in &own {
        if section.kind != "include_file" {
            read(section, None, &mut entries);
        } else if included.insert(&section.value) {
            match neighbors(&section.value) {
                Ok(text) => sections(&text).iter().for_each(|inner| read(inner, Some(&section.value), &mut entries)),
                Err(cause) => entries.push(Err(section.not_included(Origin::line(section.line), &cause))),
            }
        }
    }
    let description = first("set_info").map(|info| info.raw("description")).unwrap_or_default();
    let exported = description.lines().find_map(|line| line.strip_prefix(DEFINITIONS_HEADING));
    let definitions = exported.and_then(|string| serde_json::from_str(string).ok()).unwrap_or_default();
    let mut input = Input { keywords, definitions, ..Input::new(SourceFormat::MagicSetEditor, entries) };
    printings.finish(&mut input);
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
            sections.push(Section { kind: key, value: value.into(), line: index + 1, fields: Vec::new() });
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
    pub fn raw(&self, key: &str) -> &str {
        self.fields.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    pub fn get(&self, key: &str) -> String {
        mse_markup::plain(self.raw(key))
    }

    fn not_included(&self, origin: Origin, cause: &str) -> Unreadable {
        let (name, source) = (self.value.clone(), format!("include_file: {}", self.value));
        Unreadable { origin, cause: format!("the file `{name}` cannot be read: {cause}"), name, source }
    }

    /// `None` for the editor's blank card, and for what only explains or stands for a card.
    fn card(&self, origin: Origin, defaults: &Defaults, printings: &mut Printings) -> Option<Entry> {
        let style = filled(self.raw("stylesheet")).unwrap_or_else(|| defaults.style.clone()).to_lowercase();
        let mut boxes = TextBoxes::new(self, !self.get("name_2").is_empty());
        let mut faces = vec![self.face("", defaults, &mut boxes)];
        if [&faces[0].name, &faces[0].cost, &faces[0].types, layouts::text(&faces[0])].iter().all(|it| it.is_empty()) {
            return None;
        }
        if pattern!("token|emblem|rulestip|checklist").is_match(&style) && faces[0].cost.is_empty() {
            faces[0].types.insert_str(0, "Token ");
        }
        faces.extend((!self.get("name_2").is_empty()).then(|| self.face("_2", defaults, &mut boxes)));
        let options = self.raw("styling_data");
        let said = match Said::by(&style) {
            // Many frames can show a second face, and need not.
            _ if faces.len() == 1 => Said::Nothing,
            Said::DoubleFaced if options.contains("meld back") => Said::Layout(Layout::Meld),
            Said::DoubleFaced if pattern!("dfc[ _]type: *modal").is_match(options) => Said::Layout(Layout::Modal),
            Said::Layout(Layout::Transforming) => Said::DoubleFaced,
            said => said,
        };
        let shared = boxes.shared();
        for face in faces.iter_mut().take(if said == Said::Layout(Layout::Split) { 2 } else { 1 }) {
            if let Rules::Printed(text) = &mut face.rules {
                text.extend(shared.iter().flat_map(|more| ["\n", more]));
            }
        }
        let mut record = layouts::record(origin, said, faces);
        // A face that was typed, and then hidden by a change of frame, stays in the file.
        if said == Said::Nothing && matches!(record.layout, Layout::Split | Layout::Modal) && record.doubts.is_empty() {
            record.doubt(format!("it has two faces, and the style `{style}` may show only one"));
        }
        boxes.unread().into_iter().for_each(|doubt| record.doubt(doubt));
        record.rarity = printings.rarity(&self.get("rarity"));
        let noted = pattern!(r"!num ([^\s!]+)").captures(self.raw("notes")).map(|found| found[1].to_owned());
        let number =
            noted.or_else(|| ["custom_card_number", "card_number"].iter().find_map(|key| filled(&self.get(key))));
        record.number = number.and_then(|number| printings.number(&number));
        Some(if record.faces[0].name.is_empty() {
            Err(Unreadable { name: "(no name)".into(), ..record.unreadable("the card has no name".into()) })
        } else {
            Ok(record)
        })
    }

    fn face(&self, suffix: &str, defaults: &Defaults, boxes: &mut TextBoxes) -> Face {
        let get = |key: &str| self.get(&format!("{key}{suffix}"));
        let mut face = Face {
            name: get("name"),
            cost: get("casting_cost"),
            types: format!("{} {}", get("super_type"), get("sub_type")).trim().into(),
            size: size_of(&get("power"), &get("toughness")),
            loyalty: filled(&get("loyalty")).or_else(|| filled(&get("defense"))),
            colors: indicator(&filled(&get("indicator")).unwrap_or_else(|| get("card_color")), &get("casting_cost")),
            flavor: flavor(&mse_markup::prose(self.raw(&format!("flavor_text{suffix}")))),
            artist: filled(&get("illustrator")).or_else(|| filled(&defaults.artist)),
            art: filled(self.raw(&format!("image{suffix}"))).map(Art::Beside),
            ..Face::default()
        };
        // A frame has colors for other reasons too: a land's are those of its mana.
        if get("indicator").is_empty() && (suffix.is_empty() || !face.cost.is_empty())
            || layouts::is(&face, "land") && !layouts::is(&face, "creature")
        {
            face.colors.clear();
        }
        face.rules = Rules::Printed(boxes.text(&face, suffix));
        face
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
