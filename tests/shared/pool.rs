//! The pool that today's cards make: how much of it plays, in real decks and in the reference scenarios. The figures are floors.
//!
//! Only a sample is played, unless `CARDWRIGHT_EVERY_CARD` is set.

use std::collections::HashSet;
use std::sync::LazyLock;

use cardwright_bots::{BotKind, Catalog, Deck, DeckList, DeckSource, Matchup};
use cardwright_driver::{RulesText, bundled_cards};
use cardwright_engine::{Pool, Variant};
use cardwright_pool::Home;
use rayon::prelude::*;
use serde_json::Value;

use crate::laws::positions::{Tally, saved_positions_are_the_same};
use crate::support::Sandbox;
use crate::{Test, laws, rehearsal, shared};

pub const TESTS: &[Test] = &[
    ("its_cards_convert", its_cards_convert),
    ("its_cards_are_played_and_their_abilities_used", its_cards_are_played_and_their_abilities_used),
    ("standard_decks_play", || decks_play("standard", Variant::Ordinary, 155)),
    ("pioneer_decks_play", || decks_play("pioneer", Variant::Ordinary, 161)),
    ("modern_decks_play", || decks_play("modern", Variant::Ordinary, 147)),
    ("legacy_decks_play", || decks_play("legacy", Variant::Ordinary, 137)),
    ("pauper_decks_play", || decks_play("pauper", Variant::Ordinary, 152)),
    ("commander_decks_play", || decks_play("commander", Variant::Commander, 53)),
    ("classic_scenarios_pass", || scenarios_pass("classic", 483, 4)),
    ("later_scenarios_pass", || scenarios_pass("later", 908, 5)),
    ("modern_scenarios_pass", || scenarios_pass("modern", 594, 11)),
    ("argentum_scenarios_pass", || scenarios_pass("argentum", 812, 6)),
    ("its_cards_follow_their_rulings", its_cards_follow_their_rulings),
    ("its_positions_are_saved_exactly", its_positions_are_saved_exactly),
    ("successive_questions_can_be_told_apart", successive_questions_can_be_told_apart),
];

/// A folder in which the pool is installed, and what `pool update` said of it.
static INSTALLED: LazyLock<(Sandbox, Value)> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    let status = sandbox.run(&["pool", "update", "--from", &shared("data/oracle/paper.json"), "--format", "json"]);
    let status = status.exits(0).json();
    (sandbox, status)
});

static CARDS: LazyLock<Pool> = LazyLock::new(|| {
    let mut installed = Home::at(INSTALLED.0.path(".home")).open().unwrap().expect("a pool");
    let names = installed.names().unwrap();
    let cards = installed.complete(&HashSet::new(), names.keys().map(String::as_str)).unwrap();
    Pool::link([cards, bundled_cards(RulesText::Script)]).expect("the pool links")
});

fn is_thorough() -> bool {
    std::env::var_os("CARDWRIGHT_EVERY_CARD").is_some()
}

fn its_cards_convert() {
    println!("{}", INSTALLED.1);
    assert!(INSTALLED.1["playable"].as_u64() >= Some(28_200), "{}", INSTALLED.1);
}

fn its_cards_are_played_and_their_abilities_used() {
    let cards: Vec<_> = CARDS.cards().step_by(if is_thorough() { 1 } else { 40 }).collect();
    let missed = rehearsal::rehearse(&CARDS, &cards, 12);
    assert!(missed.cards.len() * 50 <= cards.len(), "never played: {:?}", missed.cards);
    assert!(missed.abilities.len() * 5 <= missed.abilities_in_all, "never used: {:?}", missed.abilities);
}

fn successive_questions_can_be_told_apart() {
    let cards: Vec<_> = CARDS.cards().collect();
    let law =
        |seed| laws::questions::successive_questions_can_be_told_apart(&CARDS, &laws::setup(&CARDS, &cards, seed));
    assert!((0..if is_thorough() { 2000 } else { 40 }).into_par_iter().map(law).sum::<usize>() > 50);
}

/// Each deck plays the next of its format.
fn decks_play(format: &str, variant: Variant, floor: usize) {
    let folder = std::fs::read_dir(shared(&format!("data/modern-decks/{format}"))).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let catalog = Catalog::new(&CARDS);
    let lists = paths.iter().map(|path| DeckList::open(path.to_str().unwrap(), &[]).unwrap());
    let decks: Vec<Deck> =
        lists.filter_map(|list| Some(catalog.check_for(&list, variant).playable().ok()?.deck)).collect();
    println!("{format}: {} of {} are playable", decks.len(), paths.len());
    assert!(decks.len() >= floor, "{} of {} are playable", decks.len(), paths.len());

    let (stride, games) = if is_thorough() { (1, 10) } else { (20, 1) };
    (0..decks.len()).into_par_iter().step_by(stride).for_each(|index| {
        let (deck, rival) = (&decks[index], &decks[(index + 1) % decks.len()]);
        let sources = [deck, rival].map(|deck| DeckSource::Fixed(deck.clone()));
        let mut matchup = Matchup::new(&CARDS, sources, [BotKind::Greedy; 2], index as u64);
        matchup.variant = variant;
        let audit = matchup.audit(0..games, 0, &()).unwrap();
        assert!(audit.faults.is_empty(), "{} against {}: {audit}", deck.name, rival.name);
    });
}

fn scenarios_pass(folder: &str, floor: usize, most_failed: usize) {
    let report = INSTALLED.0.run(&["test", &shared(&format!("data/scenarios/{folder}")), "--format", "json"]).json();
    let named = |status: &str| -> Vec<&Value> {
        let scenarios = report["scenarios"].as_array().expect("a list").iter();
        scenarios.filter(|it| it["status"] == status).map(|it| &it["name"]).collect()
    };
    let (passed, failed) = (named("passed").len(), named("failed"));
    println!("{folder}: {passed} passed; these failed: {failed:?}");
    assert!(passed >= floor && failed.len() <= most_failed, "{passed} passed; these failed: {failed:?}");
}

fn its_cards_follow_their_rulings() {
    INSTALLED.0.run(&["test", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shared/rulings"), "--deny-skips"]).exits(0);
}

fn its_positions_are_saved_exactly() {
    let cards: Vec<_> = CARDS.cards().filter(|&it| !CARDS.card(it).is_for_two).collect();
    let runner = cardwright_scenario::Runner::new(&CARDS);
    let save = |seed| saved_positions_are_the_same(&runner, &CARDS, &laws::setup(&CARDS, &cards, seed), 97);
    (0..if is_thorough() { 200 } else { 10 }).into_par_iter().map(save).sum::<Tally>().assert_exact(90);
}
