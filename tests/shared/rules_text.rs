//! Generated rules text and the comparison of `Text:` lines, over the converted Oracle pools.

use std::collections::HashMap;
use std::sync::LazyLock;

use cardwright_driver::*;
use cardwright_dsl::ast::{Card, Item, Member};
use cardwright_dsl::{Code, is_prose, print};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, oracle, shared};

pub const TESTS: &[Test] = &[
    ("only_assassinate_is_warned_of_in_the_version_2_examples", only_assassinate_is_warned_of),
    ("reading_the_generated_text_gives_the_same_classic_card", || reads_back(&POOL, 10_000)),
    ("reading_the_generated_text_gives_the_same_later_card", || reads_back(&later_pool(), 5_000)),
    ("oracle_text_is_no_mismatch_for_a_converted_card", oracle_text_is_no_mismatch_for_a_converted_card),
    ("oracle_text_is_seldom_a_mismatch_for_a_bundled_card", oracle_text_is_seldom_a_mismatch_for_a_bundled_card),
    ("a_single_change_to_a_script_is_caught", a_single_change_to_a_script_is_caught),
];

const CLASSIC: &str = "data/oracle/classic.json";

pub static POOL: LazyLock<Compilation> = LazyLock::new(|| {
    check_paths(&[oracle::CONVERTED.0.path("classic")], &[], RulesText::Script).expect("a converted set")
});

/// The Oracle text of each face, by its name's key.
static ORACLE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let cards: Vec<Value> =
        serde_json::from_slice(&std::fs::read(shared(CLASSIC)).expect("a readable file")).expect("JSON");
    let faces =
        cards.iter().flat_map(|card| card["card_faces"].as_array().map_or(std::slice::from_ref(card), Vec::as_slice));
    faces
        .filter_map(|face| {
            Some((cardwright_files::name_key(face["name"].as_str()?), face["oracle_text"].as_str()?.to_owned()))
        })
        .collect()
});

fn playable(set: &Compilation) -> Vec<(&Card, &cardwright_ir::Card)> {
    let cards = set.files.iter().flat_map(|file| {
        let trees =
            file.tree.items.iter().filter_map(|item| if let Item::Card(card) = item { Some(card) } else { None });
        trees.zip(&file.cards)
    });
    cards
        .filter_map(
            |(tree, card)| if let Verdict::Playable(compiled) = &card.verdict { Some((tree, compiled)) } else { None },
        )
        .collect()
}

/// A card's script with its Oracle text as `Text:` lines, if the pool has it.
fn with_oracle_text(card: &Card) -> Option<String> {
    let mut card = card.clone();
    for face in &mut card.faces {
        let text = ORACLE.get(&cardwright_files::name_key(face.name.as_str()))?;
        face.members.retain(|member| !matches!(member, Member::Text(_)));
        face.members.splice(..0, text.lines().map(|line| Member::Text(line.to_owned().into())));
    }
    Some(print::card(&card))
}

/// The mismatches in one card's script, unless it has an error.
fn mismatches(script: &str, library: &Library, checker: &TextChecker) -> Option<Vec<String>> {
    let file = compile_file(Source::new("card", script), library, RulesText::Script);
    let ([Item::Card(tree)], [CheckedCard { verdict: Verdict::Playable(compiled), name, .. }]) =
        (&file.tree.items[..], &file.cards[..])
    else {
        return None;
    };
    let warnings = checker.mismatches(tree, compiled).into_iter().filter(|it| it.code == Code::TextMismatch);
    Some(warnings.map(|warning| format!("{name}: {}", warning.message)).collect())
}

/// How many of a set's cards have Oracle text, and the warnings that it gives.
fn false_warnings(set: &Compilation) -> (usize, Vec<String>) {
    let checker = TextChecker::new(&set.library);
    let scripts: Vec<String> = playable(set).into_iter().filter_map(|(card, _)| with_oracle_text(card)).collect();
    let warnings = scripts
        .par_iter()
        .flat_map(|script| mismatches(script, &set.library, &checker).unwrap_or_else(|| panic!("{script}")));
    let warnings: Vec<String> = warnings.collect();
    println!("{} warnings on {} cards: {warnings:#?}", warnings.len(), scripts.len());
    (scripts.len(), warnings)
}

fn only_assassinate_is_warned_of() {
    let report = Sandbox::new().run(&["check", &shared("cases/version-2.card"), "--format", "json"]).exits(0).json();
    let diagnostics = report["diagnostics"].as_array().expect("a list");
    let warnings: Vec<&Value> = diagnostics.iter().filter(|it| it["code"] == Code::TextMismatch.as_str()).collect();
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert_eq!(warnings[0]["line"], 5);
    assert_eq!(warnings[0]["message"], "the text says \"tapped\", but the target does not");
}

fn later_pool() -> Compilation {
    let sandbox = Sandbox::new();
    sandbox.run(&["convert", &shared("data/oracle/later.json"), "-o", "later"]).exits(0);
    check_paths(&[sandbox.path("later")], &[], RulesText::Script).expect("a converted set")
}

/// Every card of a pool of at least `least` has the same meaning when its generated text is read.
fn reads_back(pool: &Compilation, least: usize) {
    let (cards, checker) = (playable(pool), TextChecker::new(&pool.library));
    let fault = |&(tree, compiled): &(&Card, &cardwright_ir::Card)| {
        let why = match checker.round_trip(tree) {
            Ok(again) if same_meaning(compiled, &again) => return None,
            Ok(_) => "another meaning".to_owned(),
            Err(why) => why,
        };
        Some(format!("{}: {why}: {}", compiled.name, generated_text(tree, &pool.library)[0]))
    };
    let faults: Vec<String> = cards.par_iter().filter_map(fault).collect();
    println!("{faults:#?}\n{} of {} cards come back the same", cards.len() - faults.len(), cards.len());

    assert!(cards.len() >= least && faults.is_empty());
}

fn oracle_text_is_no_mismatch_for_a_converted_card() {
    let (cards, warnings) = false_warnings(&POOL);
    assert!(cards >= 10_000 && warnings.is_empty());
}

/// These scripts were not made by the reader, so they show how it bears with another way of saying a thing.
fn oracle_text_is_seldom_a_mismatch_for_a_bundled_card() {
    let (cards, warnings) = false_warnings(&compile(bundled_sources(), standard_library(), RulesText::Script));
    assert!(cards >= 100 && warnings.len() * 100 <= cards * 5);
}

/// Every script that differs by one number, or lacks one `may`, `you control` or `non`.
fn single_changes(script: &str) -> Vec<String> {
    let mut changes = Vec::new();
    let mut offset = 0;
    for line in script.split_inclusive('\n') {
        // The heading of a card is not part of its text.
        let is_of_rules = |label| !is_prose(label) && !["Loyalty", "Defense"].contains(&label);
        let is_script = line.split_once(": ").is_some_and(|(label, _)| is_of_rules(label)) || line.starts_with(' ');
        let mut change = |at: usize, old: &str, new: &str| {
            changes.push([&script[..offset + at], new, &script[offset + at + old.len()..]].concat())
        };
        for (old, new) in
            [(" may ", " "), (" you control", ""), (" non-", " "), (" non", " ")].into_iter().filter(|_| is_script)
        {
            let places = line.match_indices(old).filter(|(at, _)| old != " non" || !line[*at..].starts_with(" non-"));
            places.for_each(|(at, _)| change(at, old, new));
        }
        for (at, digit) in line.match_indices(|letter: char| letter.is_ascii_digit()).filter(|_| is_script) {
            change(at, digit, &(digit.parse::<u8>().expect("a digit") + 1).to_string());
        }
        offset += line.len();
    }
    changes
}

fn a_single_change_to_a_script_is_caught() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cards = playable(&POOL);
    let sample: Vec<String> = cards.sample(&mut random, 3000).filter_map(|(card, _)| with_oracle_text(card)).collect();
    let changed: Vec<String> =
        sample.iter().filter_map(|script| single_changes(script).choose(&mut random).cloned()).collect();
    let checker = TextChecker::new(&POOL.library);
    // A change that is an error by itself is left out.
    let outcomes: Vec<(&String, bool)> = changed
        .par_iter()
        .filter_map(|script| Some((script, mismatches(script, &POOL.library, &checker)?.is_empty())))
        .collect();
    let missed: Vec<&String> = outcomes.iter().filter(|(_, is_missed)| *is_missed).map(|(script, _)| *script).collect();
    println!("{missed:#?}\n{} of {} changes are caught", outcomes.len() - missed.len(), outcomes.len());
    assert!(outcomes.len() >= 1500 && missed.len() * 100 <= outcomes.len() * 3, "more than 3% are missed");
}
