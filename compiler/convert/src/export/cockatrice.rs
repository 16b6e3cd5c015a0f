//! Cockatrice's card database, version 4.

use std::collections::HashSet;
use std::io;

use cardwright_ir::{Card, Colors, Face, Layout, Types};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesPI, BytesText, Event};

use super::tokens::{self, Making};
use super::{Export, Part, Subject, braced_cost, color_letters, colors, front_side, layout_name, mana_value};

type Xml = Writer<Vec<u8>>;

/// The first that a card has is its main type.
const MAIN_TYPES: [Types; 8] = [
    Types::PLANESWALKER,
    Types::BATTLE,
    Types::CREATURE,
    Types::LAND,
    Types::SORCERY,
    Types::INSTANT,
    Types::ARTIFACT,
    Types::ENCHANTMENT,
];

/// One `<card>`: a card, the back of one, or a token.
struct Entry<'a> {
    name: String,
    card: &'a Card,
    part: Part,
    faces: &'a [Face],
    type_line: String,
    /// The other side's name.
    turns_to: Option<String>,
    /// For a token, the entries that make it, each with how many at once.
    makers: Vec<(String, Option<i32>)>,
}

pub fn database(export: Export) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_database(&mut xml, export).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

/// Cockatrice takes out of a name what Windows forbids in a file's, and looks in every folder under its custom one.
pub fn pictures(export: Export) -> Vec<(Subject, String)> {
    let (mut folder, mut taken) = (export.code(), HashSet::new());
    let is_device = matches!(
        folder.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    folder.extend(is_device.then_some('_'));
    let picture = |entry: Entry| {
        let name = allowed(&entry.name).replace(" // ", "").replace(['*', '<', '>', ':', '"', '\\', '?'], "");
        let path = format!("{folder}/{}.png", name.replace(['/', '\t', '\n'], " "));
        taken.insert(path.to_lowercase()).then(|| ((entry.card.name.clone(), entry.part), path))
    };
    entries(export).into_iter().filter_map(picture).collect()
}

fn write_database(xml: &mut Xml, export: Export) -> io::Result<()> {
    let code = export.code();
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
            entries(export).iter().try_for_each(|entry| group(xml, "card", |xml| entry.write(xml, export)))
        })
    })?;
    Ok(())
}

fn entries(export: Export<'_>) -> Vec<Entry<'_>> {
    let printed = export.printed();
    let mut entries: Vec<Entry> = printed.iter().flat_map(|printed| sides(printed.card)).collect();
    // Cockatrice keeps the first entry of each name, and its own tokens come before a custom set's.
    let of_cards: HashSet<String> = entries.iter().map(|side| side.name.to_lowercase()).collect();
    let mut taken = of_cards.clone();
    for (token, makings) in tokens::of(&printed) {
        let mut name = token.name();
        name.extend(export.own_code().map(|code| format!(" ({code})")));
        if of_cards.contains(&name.to_lowercase()) {
            name.push_str(" (Token)");
        }
        // Its own token list tells namesakes apart by spaces too.
        while !taken.insert(name.to_lowercase()) {
            name.push(' ');
        }
        let mut seen = HashSet::new();
        entries.push(Entry {
            name,
            card: token.card,
            part: token.part(),
            faces: std::slice::from_ref(token.face()),
            type_line: token.type_line(),
            turns_to: None,
            makers: makings.into_iter().map(maker).filter(|maker| seen.insert(maker.clone())).collect(),
        });
    }
    entries
}

fn maker(Making { token, face, count }: Making) -> (String, Option<i32>) {
    let mut sides = sides(token.card);
    (sides.swap_remove(face.min(sides.len() - 1)).name, count)
}

fn sides(card: &Card) -> Vec<Entry<'_>> {
    let name = |faces: &[Face]| faces.iter().map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // ");
    let (front, back) = card.faces.split_at(front_side(card).len());
    let entry = |(part, faces, other)| Entry {
        name: name(faces),
        card,
        part,
        faces,
        type_line: joined(faces.iter().map(Face::type_line)),
        turns_to: Some(name(other)).filter(|name| !name.is_empty()),
        makers: Vec::new(),
    };
    [(Part::Front, front, back), (Part::Back, back, front)]
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(entry)
        .collect()
}

impl Entry<'_> {
    fn is_token(&self) -> bool {
        matches!(self.part, Part::Token(_))
    }

    fn layout(&self) -> Layout {
        if self.is_token() { Layout::Normal } else { self.card.layout }
    }

    fn main_type(&self) -> Types {
        MAIN_TYPES.into_iter().find(|&kind| self.faces[0].types.contains(kind)).unwrap_or_default()
    }

    fn write(&self, xml: &mut Xml, export: Export) -> io::Result<()> {
        field(xml, "name", &self.name)?;
        let texts: Vec<&str> = self.faces.iter().map(|face| face.text.trim()).collect();
        field(xml, "text", texts.join("\n\n---\n\n").trim())?;
        let properties = self.properties();
        let mut stated = properties.iter().filter(|(_, value)| !value.is_empty());
        group(xml, "prop", |xml| stated.try_for_each(|(name, value)| field(xml, name, value)))?;
        let printing = [
            ("picurl", export.address(self.card, self.part)),
            ("num", self.card.number().filter(|_| !self.is_token())),
            ("rarity", self.card.rarity().filter(|_| !self.is_token()).map(|rarity| rarity.word())),
        ];
        element(xml, "set", &printing, &export.code())?;
        if let Some(name) = &self.turns_to {
            element(xml, "related", &[("attach", Some("transform"))], name)?;
        }
        for (maker, count) in &self.makers {
            let count = count.map_or(Some("x".into()), |count| (count > 1).then(|| count.to_string()));
            element(xml, "reverse-related", &[("count", count.as_deref())], maker)?;
        }
        if self.is_token() {
            field(xml, "token", "1")?;
        }
        let row = match self.main_type() {
            Types::LAND => "0",
            Types::CREATURE => "2",
            Types::INSTANT | Types::SORCERY => "3",
            _ => "1",
        };
        field(xml, "tablerow", row)?;
        // A card that is read sideways is put on the table turned.
        let is_sideways = export.is_sideways(self.layout(), &self.faces[0]);
        let flags = [
            ("cipt", is_sideways || self.enters_tapped()),
            ("upsidedown", self.layout() == Layout::Flip && self.part == Part::Back),
            ("landscapeOrientation", is_sideways),
        ];
        flags.into_iter().filter(|(_, is_set)| *is_set).try_for_each(|(name, _)| field(xml, name, "1"))
    }

    fn properties(&self) -> [(&'static str, String); 13] {
        let (first, layout, is_back) = (&self.faces[0], self.layout(), self.part == Part::Back);
        let own = match layout {
            Layout::Split => self.faces,
            // 710.1c
            Layout::Flip => &self.card.faces[..1],
            _ => &self.faces[..1],
        };
        let each = |value: fn(&Face) -> Option<String>| joined(self.faces.iter().filter_map(value));
        let start = usize::from(is_back);
        let illustrations =
            (start..start + self.faces.len()).filter(|_| !self.is_token()).map(|at| self.card.illustration(at));
        // Which half a flavor text is of shows only by its place.
        let flavors: Vec<&str> = illustrations.clone().map(|it| it.flavor.as_deref().unwrap_or_default()).collect();
        let identity: Colors = if self.is_token() { first.colors } else { self.card.color_identity() };
        [
            ("layout", layout_name(layout, first).into()),
            ("side", if is_back { "back" } else { "front" }.into()),
            ("type", self.type_line.clone()),
            ("maintype", self.main_type().words().next().unwrap_or(&self.type_line).into()),
            ("manacost", joined(self.faces.iter().map(cost))),
            ("cmc", mana_value(own).to_string()),
            ("colors", color_letters(colors(own)).concat()),
            ("coloridentity", color_letters(identity).concat()),
            ("pt", each(|face| face.size.as_ref().map(ToString::to_string))),
            ("loyalty", each(|face| face.loyalty.map(|loyalty| loyalty.to_string()))),
            ("defense", each(|face| face.defense.map(|defense| defense.to_string()))),
            ("flavor", flavors.join(" // ").trim_end_matches(" // ").trim().into()),
            ("artist", joined(illustrations.filter_map(|it| it.artist.clone()))),
        ]
    }

    fn enters_tapped(&self) -> bool {
        let is_itself = |it: &str| it.split(' ').count() == 2 && it.starts_with("This ") || it == self.name;
        self.faces[0].text.lines().any(|line| line.strip_suffix(" enters tapped.").is_some_and(is_itself))
    }
}

/// What two halves share is written once.
fn joined(values: impl Iterator<Item = String>) -> String {
    let mut values: Vec<String> = values.collect();
    values.dedup();
    values.join(" // ").trim().into()
}

/// `1R`, with braces only round symbols of several letters: `1{G/W}`.
fn cost(face: &Face) -> String {
    braced_cost(face)
        .split_inclusive('}')
        .map(|symbol| if symbol.contains('/') { symbol } else { symbol.trim_matches(['{', '}']) })
        .collect()
}

fn group(xml: &mut Xml, name: &str, inner: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()> {
    xml.create_element(name).write_inner_content(inner).map(drop)
}

fn field(xml: &mut Xml, name: &str, value: &str) -> io::Result<()> {
    element(xml, name, &[], value)
}

fn element(xml: &mut Xml, name: &str, attributes: &[(&str, Option<&str>)], value: &str) -> io::Result<()> {
    let stated: Vec<_> = attributes.iter().filter_map(|&(name, value)| Some((name, allowed(value?)))).collect();
    xml.create_element(name)
        .with_attributes(stated.iter().map(|(name, value)| (*name, value.as_str())))
        .write_text_content(BytesText::new(&allowed(value)))
        .map(drop)
}

/// XML has no way to write most control characters.
fn allowed(text: &str) -> String {
    cardwright_files::terminal_safe(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
