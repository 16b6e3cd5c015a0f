//! Whatever checks, plays without a panic: seeded changes to the bundled cards, in random games.

#[path = "support/laws/mod.rs"]
pub mod laws;

use cardwright_driver::{RulesText, Source, Verdict, bundled_cards, bundled_sources, compile_file, standard_library};
use cardwright_dsl::{outline, vocabulary};
use cardwright_engine::{CardId, Pool};
use cardwright_ir::CardSet;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const TRIES: usize = 3_000;
const GAMES: u64 = 60;

/// A card with one line, or the end of one, taken from a donor with the same label.
fn mutant(card: &str, donors: &[&str], random: &mut Random) -> Option<String> {
    let mut lines: Vec<String> = card.lines().skip(1).map(str::to_owned).collect();
    let index = random.random_range(0..lines.len());
    let (label, value) = lines[index].split_once(": ")?;
    let alike: Vec<&str> = donors.iter().filter_map(|line| line.strip_prefix(label)?.strip_prefix(": ")).collect();
    let (own, other): (Vec<&str>, Vec<&str>) = (value.split(' ').collect(), alike.choose(random)?.split(' ').collect());
    let (kept, dropped) = match random.random_bool(0.5) {
        true => (0, 0),
        false => (random.random_range(1..=own.len()), random.random_range(0..other.len())),
    };
    lines[index] = format!("{label}: {}", [&own[..kept], &other[dropped..]].concat().join(" "));
    Some(lines.join("\n"))
}

#[test]
fn whatever_checks_plays_without_a_panic() {
    let mut random = Random::seed_from_u64(10);
    let text: String = bundled_sources().into_iter().map(|source| source.text + "\n").collect();
    let cards: Vec<&str> = outline::sections(&text).into_iter().map(|section| &text[section.range]).collect();
    let donors: Vec<&str> = text.lines().chain(vocabulary::entries().flat_map(|row| row.example.lines())).collect();
    let mut set = CardSet::default();
    for number in 0..TRIES {
        let Some(body) = mutant(cards.choose(&mut random).unwrap(), &donors, &mut random) else { continue };
        let file =
            compile_file(Source::new("", format!("Mutant {number}\n{body}")), standard_library(), RulesText::Script);
        if let Some(Verdict::Playable(card)) = file.cards.into_iter().next().map(|card| card.verdict) {
            set.cards.push(card);
        }
    }
    assert!(set.cards.len() > 300, "{}", set.cards.len());
    let set = CardSet::from_bytes(&set.to_bytes()).expect("what checks can be loaded");
    let pool = Pool::link([bundled_cards(RulesText::Script), set]).expect("what checks links");
    let mutants: Vec<CardId> =
        pool.cards().filter(|&card| pool.card(card).name.as_str().starts_with("Mutant")).collect();
    (0..GAMES).for_each(|seed| laws::no_card_is_lost_or_duplicated(&pool, &laws::setup(&pool, &mutants, seed)));
}
