//! The words that a set invents: its subtypes, its counters and its keywords.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_ir::Types;

use crate::header::Header;
use crate::input::{DeclaredKeyword, SourceFormat};
use crate::invented;
use crate::library::Library;
use crate::record::{Record, Rules};
use crate::script::counter_kind;

/// The set's definitions, as source text, and the library that has them. Those `given` by an export come first.
pub fn for_set(
    records: &[&Record],
    format: SourceFormat,
    declared: &[DeclaredKeyword],
    given: &str,
) -> (String, Library) {
    let mut library = Library::standard();
    let mut accepted: Vec<String> = Vec::new();
    let mut offer = |definition: String, library: &mut Library| {
        if let Some(extended) = library.extended(&definition) {
            *library = extended;
            accepted.push(definition);
        }
    };
    if !given.is_empty() {
        offer(given.into(), &mut library);
    }
    for (heading, words) in new_words(records, &library) {
        let words: Vec<String> = words.into_iter().collect();
        offer(words.chunks(10).map(|line| format!("Define {heading}: {}\n", line.join(", "))).collect(), &mut library);
    }
    for keyword in invented::keywords(records, declared, format.is_a_designers(), &library) {
        keyword.definition(&library).into_iter().for_each(|definition| offer(definition, &mut library));
    }
    (accepted.join("\n"), library)
}

/// The unknown subtypes and counters, under the heading that declares them.
fn new_words(records: &[&Record], library: &Library) -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut found: BTreeMap<String, &'static str> = BTreeMap::new();
    let mut add = |heading, word: &str| {
        if word.chars().all(|letter| letter.is_alphabetic() || "-'".contains(letter)) && !library.is_rules_word(word) {
            found.entry(word.into()).or_insert(heading);
        }
    };
    for face in records.iter().flat_map(|record| &record.faces) {
        let Ok(header) = Header::read(face) else { continue };
        header.subtypes.iter().for_each(|subtype| add(subtype_heading(header.types), subtype));
        let source = match &face.rules {
            Rules::Printed(text) if !text.contains(" counter") && !text.contains(" token") => continue,
            Rules::Printed(text) => text.clone(),
            _ => face.to_string(),
        };
        let words: Vec<&str> = source
            .split(|letter: char| letter.is_whitespace() || "|$<>/:,.".contains(letter))
            .filter(|word| !word.is_empty())
            .collect();
        for (index, pair) in words.windows(2).enumerate() {
            match (pair, &face.rules) {
                // `Surveil 2, then counter the chosen spell`
                (["then", "counter"], _) => {}
                ([kind, "counter" | "counters"], _)
                    if index > 0 && is_count(words[index - 1]) && kind.starts_with(char::is_lowercase) =>
                {
                    add("Counters", kind)
                }
                (["CounterType" | "etbCounter", kind], Rules::Forge(_) | Rules::Legacy { .. }) => {
                    add("Counters", &counter_kind(kind))
                }
                (["creature", "token" | "tokens"], _) => {
                    let before =
                        words[..index].iter().rev().skip_while(|word| matches!(**word, "artifact" | "enchantment"));
                    before
                        .take_while(|word| word.starts_with(char::is_uppercase) && word.len() > 1)
                        .for_each(|word| add("Creature Types", word));
                }
                _ => {}
            }
        }
    }
    let mut by_heading: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (word, heading) in found {
        by_heading.entry(heading).or_default().insert(word);
    }
    by_heading
}

fn is_count(word: &str) -> bool {
    matches!(word, "a" | "an" | "X" | "many") || invented::number(word).is_some()
}

fn subtype_heading(types: Types) -> &'static str {
    let headings = [
        (Types::CREATURE | Types::KINDRED, "Creature Types"),
        (Types::PLANESWALKER, "Planeswalker Types"),
        (Types::LAND, "Land Types"),
        (Types::ARTIFACT, "Artifact Types"),
        (Types::ENCHANTMENT, "Enchantment Types"),
    ];
    headings.into_iter().find(|(carriers, _)| types.intersects(*carriers)).map_or("Spell Types", |(_, heading)| heading)
}
