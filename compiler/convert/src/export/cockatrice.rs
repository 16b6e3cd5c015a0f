//! Cockatrice's card database, version 4.

use std::collections::HashSet;
use std::io;

use cardwright_ir::{Card, Face, Layout, Types};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesPI, BytesText, Event};

use super::{Export, color_letters, front_side, layout_name, mana_value};

type Xml = Writer<Vec<u8>>;

/// One `<card>`: a card, the back of one, or a token.
struct Entry<'a> {
    name: String,
    faces: &'a [Face],
    layout: Layout,
    side: &'static str,
    /// The other side's name.
    turns_to: Option<&'a str>,
    /// For a token, the cards that make it.
    makers: Vec<&'a str>,
}

pub fn database(export: Export) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_database(&mut xml, export).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

fn write_database(xml: &mut Xml, export: Export) -> io::Result<()> {
    let code = export.code();
    let entries = export.cards.iter().flat_map(sides).chain(tokens(export.cards));
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    if let Some(definitions) = export.definitions_source() {
        let instruction = format!("cardwright-definitions\n{}", allowed(&definitions).replace("?>", "? >"));
        xml.write_event(Event::PI(BytesPI::new(instruction)))?;
    }
    xml.create_element("cockatrice_carddatabase").with_attribute(("version", "4")).write_inner_content(|xml| {
        let set = [("name", code.as_str()), ("longname", export.name), ("settype", "Custom")];
        group(xml, "sets", |xml| {
            group(xml, "set", |xml| set.iter().try_for_each(|(name, value)| field(xml, name, value)))
        })?;
        group(xml, "cards", |xml| {
            entries.into_iter().try_for_each(|entry| group(xml, "card", |xml| entry.write(xml, export)))
        })
    })?;
    Ok(())
}

fn sides(card: &Card) -> Vec<Entry<'_>> {
    let entry = |name: &str, faces, side, turns_to| Entry {
        name: name.into(),
        faces,
        layout: card.layout,
        side,
        turns_to,
        makers: Vec::new(),
    };
    match (front_side(card), &card.faces[front_side(card).len()..]) {
        (front, back @ [face]) => vec![
            entry(card.name.as_str(), front, "front", Some(face.name.as_str())),
            entry(face.name.as_str(), back, "back", Some(card.name.as_str())),
        ],
        (front, _) => vec![entry(
            &front.iter().map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // "),
            front,
            "front",
            None,
        )],
    }
}

fn tokens(cards: &[Card]) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    // Cockatrice keeps one entry for each name.
    let of_cards: HashSet<String> = cards.iter().flat_map(sides).map(|side| side.name.to_lowercase()).collect();
    let mut taken = of_cards.clone();
    let looks = |face: &Face| (face.name.clone(), face.type_line(), face.colors, face.size.clone(), face.text.clone());
    for card in cards {
        // The other faces in the table are emblems and exceptions to copying.
        for token in
            card.tokens.iter().filter(|face| face.types.intersects(Types::PERMANENT) && !face.name.as_str().is_empty())
        {
            match entries.iter_mut().find(|entry| looks(&entry.faces[0]) == looks(token)) {
                Some(entry) if entry.makers.last() == Some(&card.name.as_str()) => {}
                Some(entry) => entry.makers.push(card.name.as_str()),
                None => {
                    let mut name = token.name.to_string();
                    if of_cards.contains(&name.to_lowercase()) {
                        name.push_str(" (Token)");
                    }
                    // Its own token list tells namesakes apart by spaces too.
                    while !taken.insert(name.to_lowercase()) {
                        name.push(' ');
                    }
                    entries.push(Entry {
                        name,
                        faces: std::slice::from_ref(token),
                        layout: Layout::Normal,
                        side: "front",
                        turns_to: None,
                        makers: vec![card.name.as_str()],
                    });
                }
            }
        }
    }
    entries
}

impl Entry<'_> {
    fn write(&self, xml: &mut Xml, export: Export) -> io::Result<()> {
        let first = &self.faces[0];
        let own = if self.layout == Layout::Split { self.faces } else { &self.faces[..1] };
        let joined = |value: fn(&Face) -> String| self.faces.iter().map(value).collect::<Vec<_>>().join(" // ");
        let main_types = [
            Types::PLANESWALKER,
            Types::BATTLE,
            Types::CREATURE,
            Types::LAND,
            Types::SORCERY,
            Types::INSTANT,
            Types::ARTIFACT,
        ];
        let main_type = main_types.into_iter().find(|&kind| first.types.contains(kind)).unwrap_or(Types::ENCHANTMENT);
        let properties = [
            ("layout", layout_name(self.layout, first).into()),
            ("side", self.side.into()),
            ("type", joined(Face::type_line)),
            ("maintype", main_type.words().collect()),
            ("manacost", joined(cost)),
            ("cmc", mana_value(own).to_string()),
            ("colors", color_letters(own.iter().map(|face| face.colors).collect()).concat()),
            ("pt", first.size.as_ref().map(ToString::to_string).unwrap_or_default()),
            ("loyalty", first.loyalty.map(|loyalty| loyalty.to_string()).unwrap_or_default()),
            ("defense", first.defense.map(|defense| defense.to_string()).unwrap_or_default()),
        ];
        field(xml, "name", &self.name)?;
        field(xml, "text", &self.faces.iter().map(|face| face.text.as_str()).collect::<Vec<_>>().join("\n\n---\n\n"))?;
        let mut stated = properties.iter().filter(|(_, value)| !value.is_empty());
        group(xml, "prop", |xml| stated.try_for_each(|(name, value)| field(xml, name, value)))?;
        field(xml, "set", &export.code())?;
        if let Some(name) = self.turns_to {
            xml.create_element("related")
                .with_attribute(("attach", "transform"))
                .write_text_content(BytesText::new(&allowed(name)))?;
        }
        self.makers.iter().try_for_each(|maker| field(xml, "reverse-related", maker))?;
        if !self.makers.is_empty() {
            field(xml, "token", "1")?;
        }
        let row = match main_type {
            Types::LAND => "0",
            Types::CREATURE => "2",
            Types::INSTANT | Types::SORCERY => "3",
            _ => "1",
        };
        field(xml, "tablerow", row)?;
        let enters_tapped = |line: &str| {
            line.strip_suffix(" enters tapped.")
                .is_some_and(|it| it.split(' ').count() == 2 && it.starts_with("This ") || it == self.name)
        };
        if first.text.lines().any(enters_tapped) {
            field(xml, "cipt", "1")?;
        }
        Ok(())
    }
}

/// `1R`, with braces only round symbols of several letters: `1{G/W}`.
fn cost(face: &Face) -> String {
    let braced = face.cost.as_ref().map(ToString::to_string).unwrap_or_default();
    braced
        .split_inclusive('}')
        .map(|symbol| if symbol.contains('/') { symbol } else { symbol.trim_matches(['{', '}']) })
        .collect()
}

fn group(xml: &mut Xml, name: &str, inner: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()> {
    xml.create_element(name).write_inner_content(inner).map(drop)
}

fn field(xml: &mut Xml, name: &str, value: &str) -> io::Result<()> {
    xml.create_element(name).write_text_content(BytesText::new(&allowed(value))).map(drop)
}

/// XML has no way to write most control characters.
fn allowed(text: &str) -> String {
    cardwright_files::terminal_safe(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
