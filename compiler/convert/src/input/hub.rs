//! The JSON that Magic Set Editor exports for MSE Hub and for LackeyBot. A second face's keys end in `2`.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::json_keys::{is_bookkeeping, quoted};
use super::layouts::{self, Said};
use super::printings::{Printings, flavor};
use super::{Input, SourceFormat, filled, size_of, symbols};
use crate::blocker::Blocker;
use crate::record::{Entry, Face, Layout, Origin, Rules, Unreadable};

type Card = Map<String, Value>;

/// The Hub's key for each field of a face, and LackeyBot's.
const NAME: [&str; 2] = ["card_name", "cardName"];
const COST: [&str; 2] = ["cost", "manaCost"];
const TYPES: [&str; 2] = ["type", "typeLine"];
const TEXT: [&str; 2] = ["rules_text", "rulesText"];
const FLAVOR: [&str; 2] = ["flavor_text", "flavorText"];
/// The other keys of a face.
const OF_A_FACE: &str = "special_text pt power toughness loyalty defense color artist alias cmc cardType rarityLine";
const OF_A_CARD: &str = "rules_text3 shape image_type designer_notes position rotated fullName setID cardID parentSet \
    script tagged tokenscripts champion rename hidden link patchNote formats prints rarities";
/// Parts of any other key by which it may hold rules.
const OF_RULES: [&str; 8] = ["text", "rule", "abilit", "effect", "cost", "level", "chapter", "keyword"];

/// Whether some JSON may be theirs.
pub fn is_likely(text: &str) -> bool {
    NAME.iter().any(|key| text.contains(&format!("\"{key}\"")))
}

/// `None` if it is not theirs.
pub fn read(text: &str) -> Option<Input> {
    let whole: Value = serde_json::from_str(text).ok()?;
    let cards: Vec<&Card> = match whole.get("cards").unwrap_or(&whole) {
        Value::Array(cards) => cards.iter().map(Value::as_object).collect::<Option<_>>()?,
        Value::Object(card) if NAME.iter().any(|key| card.contains_key(*key)) => vec![card],
        Value::Object(cards) => cards.values().map(Value::as_object).collect::<Option<_>>()?,
        _ => return None,
    };
    let has = |keys: &[&str]| cards.iter().any(|card| keys.iter().any(|key| card.contains_key(*key)));
    if !has(&NAME) || has(&["name"]) {
        return None;
    }
    let format = if has(&NAME[..1]) { SourceFormat::MseHub } else { SourceFormat::LackeyBot };
    let set_name = whole.get("cards").and(whole["name"].as_str()).unwrap_or_default();
    let (tokens, cards): (Vec<&Card>, Vec<&Card>) = cards.into_iter().partition(|card| is_token(card));
    let (mut printings, mut unread) = (Printings::default(), BTreeSet::new());
    let mut entries = Vec::new();
    for card in cards {
        printings.set(&get(card, &["set", "setID"], ""), set_name);
        unread.extend(unread_keys(card));
        entries.push(entry(card, &mut printings));
    }
    printings.settle_names(&mut entries);
    let mut input = Input::new(format, entries);
    input.note_tokens_passed_over(tokens.len());
    input.remarks.extend((!unread.is_empty()).then(|| format!("Keys not read: {}.", quoted(unread))));
    printings.finish(&mut input);
    Some(input)
}

fn get(card: &Card, keys: &[&str], suffix: &str) -> String {
    match keys.iter().find_map(|key| card.get(&format!("{key}{suffix}"))) {
        Some(Value::String(words)) => words.trim().to_owned(),
        Some(Value::Array(lines)) => lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"),
        Some(Value::Number(number)) => number.as_f64().unwrap_or_default().to_string(),
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    }
}

fn is_token(card: &Card) -> bool {
    let word = |key| get(card, &[key], "").to_lowercase();
    // The exporter takes a note of the tokens that a card makes for the mark of a token.
    let only_makes_them = word("notes").contains("!tokens") && !get(card, &COST, "").is_empty();
    ["token", "emblem", "rulestip", "checklist", "counter"].iter().any(|shape| word("shape").contains(shape))
        && !only_makes_them
        || word("rarity") == "token"
}

fn unread_keys(card: &Card) -> impl Iterator<Item = &String> {
    let is_known = |key: &str| {
        let of_face = key.strip_suffix('2').unwrap_or(key);
        [NAME, COST, TYPES, TEXT, FLAVOR].iter().flatten().copied().chain(OF_A_FACE.split(' ')).any(|it| it == of_face)
            || OF_A_CARD.split_whitespace().any(|it| it == key)
            || is_bookkeeping(key)
    };
    card.keys().filter(move |key| !is_known(key) && !get(card, &[key], "").is_empty())
}

fn entry(card: &Card, printings: &mut Printings) -> Entry {
    let said = Said::by(&get(card, &["shape"], ""));
    let mut faces = vec![face(card, "")];
    // A face that was typed, and then hidden by a change of frame, stays in the editor's fields.
    let is_shown = said != Said::Nothing || !card.contains_key("shape") || get(card, &["shape"], "").contains("battle");
    faces.extend(Some(face(card, "2")).filter(|back| is_shown && !(back.name.is_empty() && back.types.is_empty())));
    // A third box is below the front's text, or across both halves.
    let sharing = if said == Said::Layout(Layout::Split) { 2 } else { 1 };
    for face in faces.iter_mut().take(sharing) {
        if let (Rules::Printed(text), Some(more)) = (&mut face.rules, filled(&get(card, &TEXT, "3"))) {
            text.extend(["\n", &symbols::one_in_each_pair(&more)]);
        }
    }
    let mut record = layouts::record(Origin::default(), said, faces);
    record.rarity = printings.rarity(&get(card, &["rarity"], ""));
    record.number = printings.number(&get(card, &["number", "cardID"], ""));
    let has_text = TEXT.iter().any(|key| card.contains_key(*key));
    let is_suspect = |key: &&String| {
        let key = key.to_lowercase();
        !has_text || key.ends_with(['3', '4']) || OF_RULES.iter().any(|part| key.contains(part))
    };
    record.doubts.extend(
        unread_keys(card).filter(is_suspect).map(|key| Blocker::unknown("key", key).detail(get(card, &[key], ""))),
    );
    if record.faces.iter().any(|face| face.name.is_empty()) {
        return Err(Unreadable {
            name: filled(&record.name()).unwrap_or("(no name)".into()),
            ..record.unreadable("a face has no name".into())
        });
    }
    Ok(record)
}

fn face(card: &Card, suffix: &str) -> Face {
    let get = |keys: &[&str]| get(card, keys, suffix);
    // Planeswalkers, Sagas and Classes have several boxes, which the editor joins in this field.
    let text = filled(&get(&["special_text"])).unwrap_or_else(|| get(&TEXT));
    let cost = symbols::one_in_each_pair(&get(&COST));
    let by_word = [("White", "W"), ("Blue", "U"), ("Black", "B"), ("Red", "R"), ("Green", "G")];
    let colors = by_word.into_iter().fold(get(&["color"]), |colors, (word, letter)| colors.replace(word, letter));
    let is_starred = card.contains_key(NAME[1]);
    Face {
        name: get(&NAME),
        colors: layouts::indicator(if colors.contains(char::is_lowercase) { "" } else { &colors }, &cost),
        cost,
        types: get(&TYPES),
        size: filled(&get(&["pt"]))
            .filter(|size| size != "/")
            .or_else(|| size_of(&get(&["power"]), &get(&["toughness"]))),
        loyalty: filled(&get(&["loyalty"])).or_else(|| filled(&get(&["defense"]))),
        rules: Rules::Printed(symbols::one_in_each_pair(&text)),
        flavor: flavor(&if is_starred { get(&FLAVOR).replace('*', "") } else { get(&FLAVOR) }),
        artist: filled(&get(&["artist"])),
        ..Face::default()
    }
}
