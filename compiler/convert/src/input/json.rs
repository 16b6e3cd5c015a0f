//! Scryfall's and MTGJSON's files. One streaming walk finds the cards in every wrapping that they use.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::io::Read;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::json_keys::{STAMPS, implies_cost, is_bookkeeping, is_printed_text, quoted, suggests_rules};
use super::printings::{Printings, flavor};
use super::{Input, SourceFormat, filled, size_of};
use crate::blocker::Blocker;
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

/// A card object or one of its faces. Printings of one card have the same hash.
#[derive(Clone, Default, Hash)]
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
    /// The keys with a value that was not read, unless they are known to hold no rules.
    unread: Vec<String>,
    /// Whether it lacks a key for its text or its cost, which one of those may then be.
    is_partial: bool,
    /// The key that has a printing's text, where it has no other.
    printed_text_key: Option<String>,
    /// The key that gives it a mana value, where it has no cost.
    mana_value_key: Option<String>,
    /// Whether it is Scryfall's or MTGJSON's own.
    is_stamped: bool,
    is_released: bool,
    /// Whether Scryfall says that no format has it, even as a banned card.
    is_novelty: bool,
    printing: Box<Printing>,
}

#[derive(Clone, Default)]
struct Printing {
    rarity: String,
    number: String,
    set_code: String,
    set_name: String,
    flavor: String,
    artist: String,
    art: String,
    card_picture: String,
}

impl Hash for Printing {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Printing {
    fn field(&mut self, key: &str) -> Option<&mut String> {
        Some(match key {
            "rarity" => &mut self.rarity,
            "collector_number" | "number" => &mut self.number,
            "set" | "setCode" | "code" => &mut self.set_code,
            "set_name" | "setName" => &mut self.set_name,
            "flavor_text" | "flavorText" | "flavor" => &mut self.flavor,
            "artist" | "illustrator" => &mut self.artist,
            "art" | "cardwright_art" | "image" => &mut self.art,
            "image_url" | "imageUrl" => &mut self.card_picture,
            _ => return None,
        })
    }
}

/// What a JSON value holds: cards, or plain words.
#[derive(Default)]
struct Found {
    objects: Vec<Object>,
    words: Vec<String>,
    /// Whether there is any word in it, however deep.
    is_filled: bool,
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
    let mut objects = join_sides(distinct.objects);
    let art_cards = objects.extract_if(.., |object| object.is_art_card()).count();
    let tokens = objects.extract_if(.., |object| object.is_token()).count();
    let namesakes = remove_namesakes(&mut objects);
    let objects = without_reversibles(objects);
    if !objects.is_empty() && objects.iter().all(|object| !object.suspect_keys().is_empty()) {
        let keys: BTreeSet<&String> = objects.iter().flat_map(Object::suspect_keys).collect();
        return Err(format!(
            "its cards have keys that are not Scryfall's or MTGJSON's: {}; rename those that hold `name`, \
             `mana_cost`, `type_line`, `oracle_text`, `power`, `toughness` or `loyalty`, and remove the rest",
            quoted(keys)
        ));
    }
    let unread: BTreeSet<&String> = objects.iter().flat_map(Object::parts).flat_map(|part| &part.unread).collect();
    let mut remarks = Vec::from_iter((!unread.is_empty()).then(|| format!("Keys not read: {}.", quoted(unread))));
    remarks.extend((art_cards > 0).then(|| format!("Passed over {art_cards} art cards.")));
    let novelties = format!("Passed over {namesakes} cards that are legal nowhere, and have the name of one that is.");
    remarks.extend((namesakes > 0).then_some(novelties));
    let mut printings = Printings::default();
    let entries = objects.into_iter().map(|object| object.into_entry(&mut printings)).collect();
    let mut input = Input { definitions, remarks, ..Input::new(SourceFormat::Json, entries) };
    input.note_tokens_passed_over(tokens);
    printings.finish(&mut input);
    Ok(input)
}

/// Some playtest cards have a real card's name, and would take its place if they came first.
fn remove_namesakes(objects: &mut Vec<Object>) -> usize {
    let real = objects.iter().filter(|object| !object.is_novelty).flat_map(Object::parts);
    let names: HashSet<String> = real.map(|part| part.name.clone()).collect();
    objects.extract_if(.., |object| object.is_novelty && names.contains(&object.name)).count()
}

/// A reversible printing has a card on each side. They are taken only where no other printing gives them.
fn without_reversibles(objects: Vec<Object>) -> Vec<Object> {
    let is_reversible = |object: &Object| object.layout == "reversible_card";
    let others = objects.iter().filter(|object| !is_reversible(object));
    let mut names: HashSet<String> = others.flat_map(Object::parts).map(|part| part.name.clone()).collect();
    let mut cards = Vec::with_capacity(objects.len());
    for mut object in objects {
        if !is_reversible(&object) || object.faces.is_empty() {
            cards.push(object);
            continue;
        }
        for mut side in std::mem::take(&mut object.faces).into_iter().filter(|side| names.insert(side.name.clone())) {
            if is_reversible(&side) {
                side.layout.clear();
            }
            cards.push(side);
        }
    }
    cards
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
            let printing = Box::new(Printing { flavor: String::new(), ..(*object.printing).clone() });
            cards.push(Object {
                name: object.name.clone(),
                layout: object.layout.clone(),
                printing,
                ..Object::default()
            });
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

    /// Whether nothing says that it could be the back of another card.
    fn may_be_cast(&self) -> bool {
        matches!(self.layout.as_str(), "" | "normal") && self.side.is_empty() || self.side == "a"
    }

    /// Itself and its faces.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.faces)
    }

    fn first_type(&self) -> &str {
        self.parts().find_map(|part| part.types.split_whitespace().next()).unwrap_or_default()
    }

    /// A picture, a checklist or the like, which Scryfall gives the type `Card`.
    fn is_art_card(&self) -> bool {
        self.layout == "art_series" || self.first_type() == "Card"
    }

    fn is_token(&self) -> bool {
        matches!(self.layout.as_str(), "token" | "double_faced_token" | "emblem")
            || matches!(self.first_type(), "Token" | "Emblem")
    }

    /// The unread keys that may hold part of the card.
    fn suspect_keys(&self) -> Vec<&String> {
        let suspects = self.parts().flat_map(|part| {
            let is_partial = part.is_partial && part.faces.is_empty();
            part.unread.iter().filter(move |key| is_partial || suggests_rules(key))
        });
        suspects.collect()
    }

    fn into_entry(self, printings: &mut Printings) -> Entry {
        let mut faces: Vec<Face> =
            self.parts().skip(usize::from(!self.faces.is_empty())).map(|part| part.face(printings)).collect();
        let Printing { rarity, number, set_code, set_name, artist, .. } = &*self.printing;
        // Scryfall gives an adventurer's flavor text to the whole card.
        if faces.iter().all(|face| face.flavor.is_none()) {
            faces[0].flavor = flavor(&self.printing.flavor);
        }
        faces[0].artist = faces[0].artist.take().or_else(|| filled(artist));
        faces[0].art = faces[0].art.take().or_else(|| printings.art(&self.printing.art));
        let mut record = Record::laid_out(Origin::default(), &self.layout, faces);
        (record.rarity, record.number) = (printings.rarity(rarity), printings.number(number));
        printings.set(set_code, set_name);
        self.parts().for_each(|part| printings.card_picture(&part.printing.card_picture));
        record.is_official = self.parts().any(|part| part.is_stamped);
        record.is_released = self.is_released;
        record.doubts.extend(self.suspect_keys().into_iter().map(|key| Blocker::unknown("key", key)));
        for key in self.parts().filter_map(|part| part.printed_text_key.as_ref()) {
            record.doubt(format!("its text is only in `{key}`, which is not read; rename that `oracle_text`"));
        }
        // A back face or a melded card has the mana value of its front (712.8).
        let front = self.faces.first().unwrap_or(&self);
        if let Some(key) = front.mana_value_key.as_ref().filter(|_| front.may_be_cast()) {
            record.doubt(format!("it has a `{key}`, but no `mana_cost`"));
        }
        if record.name().is_empty() {
            return Err(Unreadable { name: self.types, ..record.unreadable("it has no `name`".into()) });
        }
        Ok(record)
    }

    fn face(&self, printings: &mut Printings) -> Face {
        Face {
            name: self.name.trim().into(),
            cost: self.cost.clone(),
            types: self.types.clone(),
            size: size_of(&self.power, &self.toughness),
            loyalty: filled(&self.loyalty),
            colors: self.colors.clone(),
            rules: Rules::Printed(self.text.clone()),
            flavor: flavor(&self.printing.flavor),
            artist: filled(&self.printing.artist),
            art: printings.art(&self.printing.art),
            ..Face::default()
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
            "loyalty" | "defense" => &mut self.loyalty,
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
        Ok(Found { words: vec![word.into()], objects: Vec::new(), is_filled: !word.trim().is_empty() })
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
        let (mut distinct, mut words, mut is_filled) = (Distinct::default(), Vec::new(), false);
        while let Some(found) = elements.next_element::<Found>()? {
            distinct.extend(found.objects);
            words.extend(found.words);
            is_filled |= found.is_filled;
        }
        Ok(Found { objects: distinct.objects, words, is_filled })
    }

    /// An object is a wrapper (with `data` or `cards`), a card, or an index of either by name.
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Found, A::Error> {
        let (mut object, mut wrapped, mut indexed) = (Object::default(), None, Distinct::default());
        let (mut is_stamped, mut has_text, mut has_cost, mut is_filled) = (false, false, false, false);
        // Lists whose words the type line or the text should repeat.
        let mut summaries: Vec<(String, Vec<String>)> = Vec::new();
        while let Some(key) = entries.next_key::<String>()? {
            let is_named = !object.name.is_empty();
            is_stamped |= STAMPS.contains(&key.as_str());
            object.is_released |= key == "released_at";
            has_text |= matches!(key.as_str(), "oracle_text" | "text");
            has_cost |= matches!(key.as_str(), "mana_cost" | "manaCost");
            let is_read = object.field(&key).is_some()
                || object.printing.field(&key).is_some()
                || matches!(key.as_str(), "data" | "cards" | "card_faces" | "color_indicator" | "colorIndicator");
            if key == "legalities" {
                let formats = entries.next_value::<serde_json::Value>()?;
                let verdicts = formats.as_object().filter(|formats| !formats.is_empty());
                object.is_novelty = verdicts.is_some_and(|it| it.values().all(|verdict| verdict == "not_legal"));
                continue;
            }
            if key == "image_uris" {
                let addresses = entries.next_value::<serde_json::Value>()?;
                let first = addresses.as_object().and_then(|it| it.values().next()?.as_str());
                object.printing.card_picture = first.unwrap_or_default().into();
                continue;
            }
            if !is_read && is_named && is_stamped {
                entries.next_value::<IgnoredAny>()?;
                continue;
            }
            let value = entries.next_value::<Found>()?;
            is_filled |= value.is_filled;
            if let Some(field) = object.printing.field(&key).filter(|_| !value.words.is_empty()) {
                *field = value.words.join("\n");
                continue;
            }
            match (object.field(&key), key.as_str()) {
                (Some(field), _) if field.is_empty() && !value.words.is_empty() => *field = value.words.join("\n"),
                (Some(field), _) if !value.is_filled || *field == value.words.join("\n") => {}
                (_, "data" | "cards") => wrapped = Some(value.objects),
                (_, "card_faces") => object.faces = value.objects,
                (_, "color_indicator" | "colorIndicator") => object.colors = value.words,
                (_, "supertypes" | "types" | "subtypes" | "keywords") => summaries.push((key, value.words)),
                _ => {
                    if value.is_filled && is_printed_text(&key) {
                        object.printed_text_key = Some(key.clone());
                    } else if value.words.first().is_some_and(|word| implies_cost(&key, word)) {
                        object.mana_value_key = Some(key.clone());
                    }
                    indexed.extend(if is_named { Vec::new() } else { value.objects });
                    object.unread.extend(value.is_filled.then_some(key));
                }
            }
        }
        // MTGJSON names a set once, around its cards.
        for card in wrapped.iter_mut().flatten().filter(|_| !object.printing.set_code.is_empty()) {
            if card.printing.set_name.is_empty() {
                (card.printing.set_code, card.printing.set_name) =
                    (object.printing.set_code.clone(), object.name.clone());
            }
        }
        let is_said = |word: &String| {
            let mut fields = object.parts().flat_map(|part| [&part.types, &part.text]);
            fields.any(|field| field.to_lowercase().contains(&word.to_lowercase()))
        };
        summaries.retain(|(_, words)| !is_stamped && !words.iter().all(is_said));
        object.unread.extend(summaries.into_iter().map(|(key, _)| key));
        object.unread.retain(|key| !is_stamped && !is_bookkeeping(key));
        object.is_stamped = is_stamped;
        object.is_novelty &= is_stamped;
        object.is_partial = !has_text || !has_cost && !object.types.contains("Land");
        object.printed_text_key.take_if(|_| is_stamped || !object.text.is_empty() || !object.faces.is_empty());
        object.mana_value_key.take_if(|_| is_stamped || !object.cost.is_empty() || !object.faces.is_empty());
        for face in object.faces.iter_mut().filter(|_| is_stamped) {
            (face.unread, face.printed_text_key, face.mana_value_key) = (Vec::new(), None, None);
        }
        let is_strange_card = indexed.objects.is_empty() && object.unread.iter().any(|key| suggests_rules(key));
        let is_card = object.is_card() || is_strange_card;
        let objects = wrapped.unwrap_or_else(|| if is_card { vec![object] } else { indexed.objects });
        Ok(Found { objects, words: Vec::new(), is_filled })
    }
}
