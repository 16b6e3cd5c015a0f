//! The engine's laws, over seeded random games with the bundled cards.

#[path = "support/laws.rs"]
mod laws;

use std::sync::LazyLock;

use cardwright_bots::Deck;
use cardwright_cards::DECKS;
use cardwright_driver::RulesText;
use cardwright_engine::{CardId, Pool, Setup};

const GAMES: u64 = 24;

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    Pool::link([cardwright_driver::bundled_cards(RulesText::Script)]).expect("the bundled cards link")
});

fn hold_among(cards: &[CardId], law: fn(&Pool, &Setup)) {
    (0..GAMES).for_each(|seed| law(&POOL, &laws::setup(&POOL, cards, seed)));
}

fn hold(law: fn(&Pool, &Setup)) {
    hold_among(&POOL.cards().collect::<Vec<_>>(), law);
}

#[test]
fn no_card_is_lost_or_duplicated() {
    hold(laws::no_card_is_lost_or_duplicated);
}

#[test]
fn only_offered_answers_are_accepted() {
    hold(laws::only_offered_answers_are_accepted);
}

#[test]
fn copies_play_on_identically() {
    hold(laws::copies_play_on_identically);
}

#[test]
fn caches_equal_a_full_recomputation() {
    hold(laws::caches_equal_a_full_recomputation);
}

#[test]
fn shortcuts_and_pauses_change_nothing() {
    hold(laws::shortcuts_and_pauses_change_nothing);
}

/// The same few cards meet again and again in a deck, which is where most shortcuts apply.
#[test]
fn shortcuts_hold_in_the_bundled_decks() {
    for (seed, (name, _)) in (0..).zip(DECKS.iter().chain(DECKS)) {
        let deck = Deck::open(name, DECKS, &POOL).expect("a bundled deck");
        let setup = Setup::duel([deck.cards.clone(), deck.cards], seed);
        laws::caches_equal_a_full_recomputation(&POOL, &setup);
        laws::shortcuts_and_pauses_change_nothing(&POOL, &setup);
    }
}

#[test]
fn a_view_does_not_depend_on_unknown_cards() {
    hold(laws::a_view_does_not_depend_on_unknown_cards);
}

#[test]
fn hands_and_libraries_stay_hidden() {
    let discreet: Vec<CardId> = POOL.cards().filter(|&card| !laws::could_show_cards(&POOL, card)).collect();
    assert!(discreet.len() > 50);
    hold_among(&discreet, laws::hands_and_libraries_stay_hidden);
}
