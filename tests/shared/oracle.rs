//! How much of the Oracle pools converts, whether it plays right, and whether every word counts.

use std::collections::HashMap;
use std::sync::LazyLock;

use cardwright_driver::{RulesText, Verdict, check_paths, same_meaning};
use cardwright_ir::Card;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("the_classic_pool_converts_and_plays", the_classic_pool_converts_and_plays),
    ("the_later_pool_converts_and_plays", the_later_pool_converts_and_plays),
    ("the_wording_of_2011_converts", the_wording_of_2011_converts),
    ("one_word_less_or_changed_is_another_card", one_word_less_or_changed_is_another_card),
];

const CLASSIC: &str = "data/oracle/classic.json";

/// A folder that holds the converted classic pool, and how many of its cards converted.
pub static CONVERTED: LazyLock<(Sandbox, usize)> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    let converted = convert(&sandbox, &shared(CLASSIC), "classic");
    (sandbox, converted)
});

fn count(list: &Value, status: &str) -> usize {
    list.as_array().expect("a list").iter().filter(|item| item["status"] == status).count()
}

fn convert(sandbox: &Sandbox, input: &str, folder: &str) -> usize {
    count(&sandbox.run(&["convert", input, "-o", folder, "--format", "json"]).exits(0).json()["cards"], "converted")
}

/// How many of a folder's scenarios pass, and how many fail.
fn play(scenarios: &str, sets: &[&str]) -> (usize, usize) {
    let scenarios = shared(scenarios);
    let cards = sets.iter().flat_map(|set| ["--cards", set]);
    let arguments: Vec<&str> = ["test", &scenarios, "--format", "json"].into_iter().chain(cards).collect();
    let report = CONVERTED.0.run(&arguments).json();
    (count(&report["scenarios"], "passed"), count(&report["scenarios"], "failed"))
}

fn the_classic_pool_converts_and_plays() {
    assert!(CONVERTED.1 >= 11_000, "{} of 11,629 converted", CONVERTED.1);
    let (passed, failed) = play("data/scenarios/classic", &["classic"]);
    assert!(passed >= 466 && failed <= 4, "of 499, {passed} passed and {failed} failed");
}

fn the_later_pool_converts_and_plays() {
    let converted = convert(&CONVERTED.0, &shared("data/oracle/later.json"), "later");
    assert!(converted >= 6_380, "{converted} of 6,735 converted");
    let (passed, failed) = play("data/scenarios/later", &["classic", "later"]);
    assert!(passed >= 800 && failed <= 8, "of 946, {passed} passed and {failed} failed");
}

fn the_wording_of_2011_converts() {
    let converted = convert(&Sandbox::new(), &shared("data/oracle/mtg-data-2011.txt"), "old");
    assert!(converted >= 10_790, "{converted} of 11,732 converted");
}

/// Words that carry meaning wherever they stand, each with another that means something else.
const SWAPS: &[(&str, &str)] = &[
    ("1", "2"),
    ("2", "3"),
    ("3", "4"),
    ("4", "5"),
    ("one", "two"),
    ("two", "three"),
    ("three", "four"),
    ("+1/+1", "+2/+2"),
    ("-1/-1", "+1/+1"),
    ("1/1", "2/2"),
    ("white", "blue"),
    ("blue", "black"),
    ("black", "red"),
    ("red", "green"),
    ("green", "white"),
    ("nonblack", "black"),
    ("nonland", "land"),
    ("artifact", "enchantment"),
    ("enchantment", "artifact"),
    ("land", "artifact"),
    ("lands", "artifacts"),
    ("creatures", "lands"),
    ("target", "each"),
    ("another", "a"),
    ("other", "tapped"),
    ("may", "can't"),
    ("can't", "can"),
    ("don't", "do"),
    ("doesn't", "does"),
    ("unless", "if"),
    ("with", "without"),
    ("without", "with"),
    ("tapped", "untapped"),
    ("untapped", "tapped"),
    ("attacking", "blocking"),
    ("blocking", "attacking"),
    ("attacks", "blocks"),
    ("combat", "noncombat"),
    ("flying", "reach"),
    ("trample", "haste"),
    ("opponent", "player"),
    ("less", "more"),
    ("greater", "less"),
    ("destroy", "exile"),
    ("exile", "destroy"),
    ("tap", "untap"),
    ("untap", "tap"),
    ("gain", "lose"),
    ("loses", "gains"),
    ("draw", "discard"),
    ("discards", "draws"),
    ("sacrifice", "exile"),
    ("graveyard", "hand"),
    ("hand", "graveyard"),
    ("top", "bottom"),
    ("upkeep", "turn"),
    ("control", "own"),
    ("basic", "snow"),
    ("instead", "too"),
    ("random", "will"),
];

/// The text with one meaningful word deleted or changed, outside any reminder.
fn mutate(text: &str, name: &str, random: &mut Xoshiro256PlusPlus) -> Option<String> {
    let mut candidates = Vec::new();
    let (mut offset, mut in_reminder) = (0, false);
    for chunk in text.split([' ', '\n']) {
        in_reminder |= chunk.contains('(');
        let word = chunk.trim_end_matches(['.', ',', ':', '"']);
        // In `this land`, the noun is only what the card calls itself.
        let is_plain = !in_reminder && !text[..offset].to_lowercase().ends_with("this ") && !name.contains(word);
        if let Some((_, other)) = SWAPS.iter().find(|(own, _)| is_plain && own.eq_ignore_ascii_case(word)) {
            candidates.extend(["", other].map(|new| (offset..offset + word.len(), new)));
        }
        in_reminder &= !chunk.contains(')');
        offset += chunk.len() + 1;
    }
    let (place, new) = candidates.choose(random)?.clone();
    Some([&text[..place.start], new, &text[place.end..]].concat())
}

/// The playable cards that some records convert to, by name.
fn compiled(records: &[Value]) -> HashMap<String, Card> {
    let sandbox = Sandbox::new();
    sandbox.write("cards.json", serde_json::to_vec(records).expect("JSON"));
    convert(&sandbox, "cards.json", "set");
    let set = check_paths(&[sandbox.path("set")], &[], RulesText::Script).expect("a converted set");
    let playable = |card: &cardwright_driver::CheckedCard| match &card.verdict {
        Verdict::Playable(compiled) => Some((card.name.clone(), compiled.clone())),
        _ => None,
    };
    set.files.iter().flat_map(|file| &file.cards).filter_map(playable).collect()
}

fn one_word_less_or_changed_is_another_card() {
    let pool: Vec<Value> =
        serde_json::from_slice(&std::fs::read(shared(CLASSIC)).expect("a readable file")).expect("JSON");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    let text = |record: &Value, field: &str| record[field].as_str().unwrap_or_default().to_owned();
    let sample: Vec<&Value> = pool.sample(&mut random, 3000).collect();
    let (originals, mutants): (Vec<Value>, Vec<Value>) = sample
        .into_iter()
        .filter_map(|record| {
            let mut mutant = record.clone();
            mutant["oracle_text"] = mutate(&text(record, "oracle_text"), &text(record, "name"), &mut random)?.into();
            Some((record.clone(), mutant))
        })
        .unzip();
    let (before, after) = (compiled(&originals), compiled(&mutants));
    assert!(before.len() > 2000, "only {} cards were tried", before.len());
    let is_same =
        |name: &String| before.get(name).zip(after.get(name)).is_some_and(|(old, new)| same_meaning(old, new));
    let unchanged: Vec<String> = originals
        .iter()
        .zip(&mutants)
        .filter(|(original, _)| is_same(&text(original, "name")))
        .map(|(original, mutant)| format!("{:?}\n{:?}", text(original, "oracle_text"), text(mutant, "oracle_text")))
        .collect();
    // A few words repeat what is known anyway: `tap an untapped creature`, `enchanted land`, `still a land`.
    assert!(
        unchanged.len() <= 10,
        "{} of {} changed nothing:\n{}",
        unchanged.len(),
        before.len(),
        unchanged.join("\n\n")
    );
}
