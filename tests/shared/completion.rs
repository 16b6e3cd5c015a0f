//! How often completion puts the right word near the top, on real cards that its ranking was not taken from.

use std::collections::BTreeMap;
use std::fs::read_to_string;

use cardwright_dsl::outline::sections;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use crate::support::Sandbox;
use crate::support::editor::Editor;
use crate::support::typing::{Part, place_of, shown, words};
use crate::{Test, scripts_in, shared};

pub const TESTS: &[Test] = &[("the_next_word_is_among_the_first_ten", the_next_word_is_among_the_first_ten)];

/// `COMPLETION_CARDS` asks for another number.
const SAMPLE: usize = 100;

#[derive(Clone, Copy, Default)]
struct Tally {
    words: usize,
    first: usize,
    in_ten: usize,
}

/// Converts a sample of the cards that are held out, and gives the texts of those that are finished.
fn held_out(sandbox: &Sandbox) -> Vec<String> {
    let mut pool: Vec<Value> =
        serde_json::from_str(&read_to_string(shared("data/oracle/paper.json")).unwrap()).unwrap();
    pool.retain(|card| cardwright_lsp::is_held_out(card["name"].as_str().unwrap().split(" // ").next().unwrap()));
    let size = std::env::var("COMPLETION_CARDS").map_or(SAMPLE, |size| size.parse().unwrap());
    let sample: Vec<&Value> = pool.sample(&mut Xoshiro256PlusPlus::seed_from_u64(15), size).collect();
    sandbox.write("sample.json", serde_json::to_string(&sample).unwrap());
    sandbox.run(&["convert", "sample.json", "-o", "converted"]).exits(0);
    let mut cards = Vec::new();
    for path in cardwright_files::files_under(&sandbox.path("converted"), "card").unwrap() {
        let text = scripts_in(&path);
        for section in sections(&text) {
            let own = &text[section.range];
            if section.is_definition {
                sandbox.write(&format!("set/{}.card", crc32fast::hash(own.as_bytes())), own);
            } else if !own.contains("Todo:") && cardwright_lsp::is_held_out(own.lines().next().unwrap()) {
                cards.push(own.to_owned());
            }
        }
    }
    cards
}

fn the_next_word_is_among_the_first_ten() {
    let sandbox = Sandbox::new();
    let cards = held_out(sandbox.write("set/set.toml", ""));
    let mut editor = Editor::start(&sandbox.path("set"), &[]);
    let (mut tallies, mut never) = (BTreeMap::<Option<Part>, Tally>::new(), Vec::new());
    for card in &cards {
        for word in words(card) {
            let place = place_of(&mut editor, card, &word, word.range.start);
            for part in [None, Some(word.part)] {
                let tally = tallies.entry(part).or_default();
                tally.words += 1;
                tally.first += usize::from(place == Some(0));
                tally.in_ten += usize::from(place.is_some_and(|place| place < 10));
            }
            if place.is_none() && place_of(&mut editor, card, &word, word.range.end).is_none() {
                never.push(shown(card, &word));
            }
        }
    }
    for (part, Tally { words, first, in_ten }) in &tallies {
        let [first, in_ten] = [first, in_ten].map(|count| 100.0 * *count as f64 / *words as f64);
        let part = part.map_or(format!("All, of {} cards", cards.len()), |part| format!("{part:?}"));
        println!("{part}: {words} words, {in_ten:.1}% among the first ten, {first:.1}% first");
    }
    println!("{} not offered even when typed:\n{}", never.len(), never.join("\n"));
    for part in [None, Some(Part::Label), Some(Part::Value)] {
        let Tally { words, in_ten, .. } = tallies[&part];
        assert!(words > cards.len() && in_ten * 100 >= words * 85, "{part:?}: {in_ten} of {words}");
    }
    assert!(never.len() * 200 <= tallies[&None].words);
}
