//! The words that a set invents: its subtypes, its counters and its keywords.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_dsl::Part;
use cardwright_dsl::vocabulary::plural;
use cardwright_ir::{Colors, Types};

use crate::header::Header;
use crate::input::{DeclaredKeyword, SourceFormat};
use crate::library::{Handwritten, Library};
use crate::mechanics::{self, Author, Mechanics};
use crate::record::{Face, Record, Rules};
use crate::script::counter_kind;
use crate::translate::oracle_lines;

const COUNTERS: &str = "Counters";
/// Each heading that declares subtypes, with the cards that can have them.
const HEADINGS: [(&str, Types); 7] = [
    ("Creature Types", Types::CREATURE.union(Types::KINDRED)),
    ("Planeswalker Types", Types::PLANESWALKER),
    ("Battle Types", Types::BATTLE),
    ("Land Types", Types::LAND),
    ("Artifact Types", Types::ARTIFACT),
    ("Enchantment Types", Types::ENCHANTMENT),
    ("Spell Types", Types::INSTANT.union(Types::SORCERY)),
];

/// What a set defines.
pub struct Definitions {
    pub source: String,
    pub library: Library,
    /// What the user should know of them.
    pub remarks: Vec<String>,
}

/// The definitions that some records need. Those `given` by an export come first.
pub fn for_set(
    records: &[&Record],
    format: SourceFormat,
    declared: &[DeclaredKeyword],
    given: &str,
    handwritten: &Handwritten,
) -> Definitions {
    let printed: Vec<Option<Record>> = records.iter().map(|record| oracle_lines(record)).collect();
    let author = |record: &Record| match record.is_official {
        true => Author::Wizards,
        false if format.is_a_designers() || format == SourceFormat::Json && !record.is_released => Author::Designer,
        false => Author::Unknown,
    };
    let authored: Vec<(&Face, Author)> = (records.iter().zip(&printed))
        .flat_map(|(record, printed)| {
            printed.as_ref().unwrap_or(record).faces.iter().map(|face| (face, author(record)))
        })
        .collect();
    let faces: Vec<&Face> = authored.iter().map(|(face, _)| *face).collect();
    let mut set =
        Definitions { source: String::new(), library: Library::starting_from(handwritten), remarks: Vec::new() };
    if !given.is_empty() {
        set.offer(given);
    }
    let (standard, mut slips) = (Library::standard(), Vec::new());
    for (heading, words) in new_words(&faces, &set.library) {
        let part = if heading == COUNTERS { Part::Counter } else { Part::Subtype };
        slips.extend(words.iter().filter_map(|word| slip(word, part, &standard)));
        let lines = |words: &[String]| -> String {
            words.chunks(10).map(|line| format!("Define {heading}: {}\n", line.join(", "))).collect()
        };
        // A word that can't be declared must not take the others with it.
        if !set.offer(&lines(&words)) {
            let sound: Vec<String> = words
                .chunks(1)
                .filter(|word| set.library.extended(&lines(word)).is_some())
                .flatten()
                .cloned()
                .collect();
            set.offer(&lines(&sound));
        }
    }
    let Mechanics { source, texts, defined, remarks } = mechanics::define(&authored, declared, &set.library);
    if !source.is_empty() {
        set.add(set.library.with(&source), &source);
    }
    set.library.prepared = texts;
    let near = |name: &String| [Part::Keyword, Part::Verb].into_iter().find_map(|part| slip(name, part, &standard));
    slips.extend(defined.iter().filter_map(near));
    set.remark("One letter from a real word, and taken for a new one", slips);
    remarks.into_iter().for_each(|(heading, words)| set.remark(heading, words));
    set
}

impl Definitions {
    /// Adds some definitions, if they check.
    fn offer(&mut self, definitions: &str) -> bool {
        let Some(extended) = self.library.extended(definitions).filter(|_| !definitions.is_empty()) else {
            return false;
        };
        self.add(extended, definitions);
        true
    }

    fn add(&mut self, extended: Library, definitions: &str) {
        self.library = extended;
        self.source.extend([if self.source.is_empty() { "" } else { "\n" }, definitions]);
    }

    fn remark(&mut self, heading: &str, words: impl IntoIterator<Item = String>) {
        let words = Vec::from_iter(words).join(", ");
        self.remarks.extend((!words.is_empty()).then(|| format!("{heading}: {words}.")));
    }
}

/// `Wizrad (Wizard?)`, if adding, dropping or changing a letter of a new word, or swapping two, gives a real one.
fn slip(word: &str, part: Part, standard: &Library) -> Option<String> {
    let types = Types::all().words().filter(|_| part == Part::Subtype).map(|word| word as &str);
    let distance = |real: &str| strsim::osa_distance(&real.to_lowercase(), &word.to_lowercase());
    if standard.is_rules_word(word) {
        return None;
    }
    let meant = standard.words(part).chain(types).filter(|real| distance(real) <= 1).min()?;
    Some(format!("{word} ({meant}?)"))
}

/// The unknown subtypes and counters, under the heading that declares them.
fn new_words(faces: &[&Face], library: &Library) -> BTreeMap<&'static str, Vec<String>> {
    let (mut carriers, mut counters) = (BTreeMap::<String, Vec<Types>>::new(), BTreeSet::new());
    for face in faces {
        let Ok(header) = Header::read(face) else { continue };
        header.subtypes.iter().for_each(|subtype| carriers.entry(subtype.clone()).or_default().push(header.types));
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
                    counters.insert(kind.to_string());
                }
                // A kind is in capitals. `ExistingCounter` and the like are instructions to Forge.
                (["CounterType" | "etbCounter", kind], Rules::Forge(_) | Rules::Legacy { .. })
                    if !kind.contains(char::is_lowercase) =>
                {
                    counters.insert(counter_kind(kind));
                }
                (["creature", "token" | "tokens"], _) => {
                    for subtype in token_types(&words[..index]) {
                        carriers.entry(subtype.to_string()).or_default().push(Types::CREATURE);
                    }
                }
                // One that is spelled out, and so has no definition of its own.
                ([kind @ ("artifact" | "enchantment"), "token" | "tokens"], _)
                    if matches!(words.get(index + 2), Some(&("with" | "named"))) =>
                {
                    let types = if *kind == "artifact" { Types::ARTIFACT } else { Types::ENCHANTMENT };
                    for subtype in token_types(&words[..index]) {
                        carriers.entry(subtype.to_string()).or_default().push(types);
                    }
                }
                _ => {}
            }
        }
    }
    let is_new = |word: &String| {
        word.chars().all(|letter| letter.is_alphabetic() || "-'".contains(letter)) && !library.is_rules_word(word)
    };
    let mut by_heading: BTreeMap<_, Vec<_>> = BTreeMap::new();
    counters.into_iter().filter(is_new).for_each(|kind| by_heading.entry(COUNTERS).or_default().push(kind));
    // As a subtype, `Plain` would take the word `Plains`.
    for (word, types) in carriers.into_iter().filter(|(word, _)| is_new(word) && !library.is_rules_word(&plural(word)))
    {
        let served = |(_, kinds): &(&str, Types)| types.iter().filter(|types| types.intersects(*kinds)).count();
        let (heading, _) = HEADINGS.into_iter().rev().max_by_key(served).unwrap_or(HEADINGS[0]);
        by_heading.entry(heading).or_default().push(word);
    }
    by_heading
}

/// The subtypes that end the words before `creature token`. A capital that only begins a sentence is none.
fn token_types<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let end =
        words.iter().rposition(|word| !matches!(*word, "artifact" | "enchantment" | "land")).map_or(0, |at| at + 1);
    let is_subtype = |word: &&str| word.starts_with(char::is_uppercase) && word.len() > 1;
    let Some(before) = words[..end].iter().rposition(|word| !is_subtype(word)) else { return &[] };
    let word = words[before];
    let describes = Colors::from_word(word).is_some() || matches!(word, "colorless" | "legendary" | "snow" | "*");
    if describes || is_count(word) { &words[before + 1..end] } else { &[] }
}

fn is_count(word: &str) -> bool {
    matches!(word, "a" | "an" | "X" | "many") || mechanics::number(word).is_some()
}
