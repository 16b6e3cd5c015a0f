//! Scryfall's and MTGJSON's files. One streaming walk finds the cards in every wrapping that they use.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Input, SourceFormat, filled, size_of};
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

/// A card object or one of its faces. Printings of one card are equal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Object {
    name: String,
    /// MTGJSON has an object for each face, with these two.
    face_name: String,
    side: String,
    layout: String,
    cost: String,
    types: String,
    text: String,
    power: String,
    toughness: String,
    loyalty: String,
    definitions: String,
    colors: Vec<String>,
    faces: Vec<Object>,
}

/// What a JSON value holds: cards, or plain words.
#[derive(Default)]
struct Found {
    objects: Vec<Object>,
    words: Vec<String>,
}

/// Whether `start` is JSON, and not a spreadsheet with a title in brackets.
pub fn recognizes(start: &str) -> bool {
    start.strip_prefix(['[', '{']).is_some_and(|rest| rest.trim_start().starts_with(['{', '"', ']', '}']))
}

pub fn read(text: &str) -> Result<Input, String> {
    gather(serde_json::Deserializer::from_str(text).into_iter())
}

pub fn read_stream(reader: impl Read) -> Result<Input, String> {
    gather(serde_json::Deserializer::from_reader(reader).into_iter())
}

/// Takes several values, since JSON Lines and joined search pages have them.
fn gather(values: impl Iterator<Item = serde_json::Result<Found>>) -> Result<Input, String> {
    let mut distinct = Distinct::default();
    for value in values {
        distinct.extend(value.map_err(|error| format!("its JSON is damaged or cut short: {error}"))?.objects);
    }
    let definitions = distinct.objects.iter().map(|object| object.definitions.as_str()).collect();
    let entries = join_sides(distinct.objects).into_iter().map(Object::into_entry).collect();
    Ok(Input { definitions, ..Input::new(SourceFormat::Json, entries) })
}

/// Keeps one printing of each card, so that a bulk file takes little memory.
#[derive(Default)]
struct Distinct {
    objects: Vec<Object>,
    hasher: RandomState,
    seen: HashSet<u64>,
}

impl Distinct {
    fn extend(&mut self, objects: Vec<Object>) {
        self.objects.extend(objects.into_iter().filter(|object| self.seen.insert(self.hasher.hash_one(object))));
    }
}

/// Gathers MTGJSON's faces into their cards.
fn join_sides(objects: Vec<Object>) -> Vec<Object> {
    let mut cards: Vec<Object> = Vec::new();
    let mut positions = HashMap::new();
    for object in objects {
        if object.face_name.is_empty() || object.side.is_empty() {
            cards.push(object);
            continue;
        }
        let position = *positions.entry(object.name.clone()).or_insert_with(|| {
            cards.push(Object { name: object.name.clone(), layout: object.layout.clone(), ..Object::default() });
            cards.len() - 1
        });
        let faces = &mut cards[position].faces;
        if let Err(place) = faces.binary_search_by(|face| face.side.cmp(&object.side)) {
            faces.insert(place, Object { name: object.face_name.clone(), ..object });
        }
    }
    cards
}

impl Object {
    fn is_card(&self) -> bool {
        let described = [&self.types, &self.cost, &self.text].iter().any(|field| !field.is_empty());
        described || !self.faces.is_empty()
    }

    fn into_entry(self) -> Entry {
        let faces = if self.faces.is_empty() { vec![self.face()] } else { self.faces.iter().map(Self::face).collect() };
        let record = Record::laid_out(Origin::default(), &self.layout, faces);
        match self.layout.as_str() {
            "token" | "double_faced_token" | "emblem" | "art_series" => {
                Err(record.unreadable(format!("it is not a card: its layout is `{}`", self.layout)))
            }
            _ if record.name().is_empty() => {
                Err(Unreadable { name: self.types, ..record.unreadable("it has no `name`".into()) })
            }
            _ => Ok(record),
        }
    }

    fn face(&self) -> Face {
        Face {
            name: self.name.trim().into(),
            cost: self.cost.clone(),
            types: self.types.clone(),
            size: size_of(&self.power, &self.toughness),
            loyalty: filled(&self.loyalty),
            colors: self.colors.clone(),
            rules: Rules::Printed(self.text.clone()),
        }
    }

    fn field(&mut self, key: &str) -> Option<&mut String> {
        Some(match key {
            "name" => &mut self.name,
            "faceName" => &mut self.face_name,
            "side" => &mut self.side,
            "layout" => &mut self.layout,
            "mana_cost" | "manaCost" => &mut self.cost,
            "type_line" | "type" => &mut self.types,
            "oracle_text" | "text" => &mut self.text,
            "power" => &mut self.power,
            "toughness" => &mut self.toughness,
            "cardwright_definitions" => &mut self.definitions,
            "loyalty" => &mut self.loyalty,
            _ => return None,
        })
    }
}

impl<'de> Deserialize<'de> for Found {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FoundVisitor)
    }
}

struct FoundVisitor;

impl<'de> Visitor<'de> for FoundVisitor {
    type Value = Found;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("cards")
    }

    fn visit_str<E>(self, word: &str) -> Result<Found, E> {
        Ok(Found { words: vec![word.into()], objects: Vec::new() })
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Found, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Found, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Found, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_bool<E>(self, _: bool) -> Result<Found, E> {
        Ok(Found::default())
    }

    fn visit_unit<E>(self) -> Result<Found, E> {
        Ok(Found::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Found, A::Error> {
        let (mut distinct, mut words) = (Distinct::default(), Vec::new());
        while let Some(found) = elements.next_element::<Found>()? {
            distinct.extend(found.objects);
            words.extend(found.words);
        }
        Ok(Found { objects: distinct.objects, words })
    }

    /// An object is a wrapper (with `data` or `cards`), a card, or an index of either by name.
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Found, A::Error> {
        let (mut object, mut wrapped, mut indexed) = (Object::default(), None, Distinct::default());
        while let Some(key) = entries.next_key::<String>()? {
            let is_named = !object.name.is_empty();
            match (object.field(&key), key.as_str()) {
                (Some(field), _) => *field = entries.next_value::<Found>()?.words.join("\n"),
                (_, "data" | "cards") => wrapped = Some(entries.next_value::<Found>()?.objects),
                (_, "card_faces") => object.faces = entries.next_value::<Found>()?.objects,
                (_, "color_indicator" | "colorIndicator") => object.colors = entries.next_value::<Found>()?.words,
                _ if !is_named => indexed.extend(entries.next_value::<Found>()?.objects),
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        let objects = wrapped.unwrap_or_else(|| if object.is_card() { vec![object] } else { indexed.objects });
        Ok(Found { objects, words: Vec::new() })
    }
}
