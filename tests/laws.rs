//! The engine's laws, over seeded random games of two to eight players, under the ordinary rules and Commander's.

#[path = "support/laws/mod.rs"]
mod laws;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use cardwright_bots::Deck;
use cardwright_cards::DECKS;
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{CardId, Pool, Purpose, Setup};
use cardwright_ir::CardSet;
use laws::games::{Move, play};
use laws::{questions, seats, secrecy};
use rayon::prelude::*;

const GAMES: u64 = 40;
/// So many games have each number of seats under each variant, with each stock of cards. The slow laws get no more.
const FEW_GAMES: usize = 20;

static OWN: LazyLock<CardSet> = LazyLock::new(|| {
    let source = Source::new("multiplayer.card", include_str!("rules/multiplayer.card"));
    compile(vec![source], standard_library(), RulesText::Script).into_card_set()
});

static POOL: LazyLock<Pool> =
    LazyLock::new(|| Pool::link([bundled_cards(RulesText::Script), OWN.clone()]).expect("the cards link"));

/// Games with the cards that pass a test. Half have only bundled cards, and half mostly those made for many players.
fn setups(is_fit: impl Fn(CardId) -> bool) -> Vec<Setup> {
    let is_bundled = |&card: &CardId| !OWN.cards.iter().any(|it| it.name == POOL.card(card).name);
    let (bundled, mut mixed): (Vec<CardId>, Vec<CardId>) = POOL.cards().filter(|&it| is_fit(it)).partition(is_bundled);
    assert!(bundled.len() > 50);
    mixed.extend(bundled.iter().step_by(3));
    let stocks = [bundled, mixed];
    (0..GAMES).map(|seed| laws::setup(&POOL, &stocks[seed as usize / 10 % 2], seed)).collect()
}

fn hold_among(is_fit: impl Fn(CardId) -> bool, law: fn(&Pool, &Setup)) {
    setups(is_fit).par_iter().for_each(|setup| law(&POOL, setup));
}

fn hold(law: fn(&Pool, &Setup)) {
    hold_among(|_| true, law);
}

fn hold_in_few(law: fn(&Pool, &Setup)) {
    setups(|_| true)[..FEW_GAMES].par_iter().for_each(|setup| law(&POOL, setup));
}

/// A law says little if the games never come to what it is about.
#[test]
fn the_games_reach_what_the_laws_are_about() {
    let mut reached = BTreeSet::new();
    for setup in setups(|_| true) {
        let mut purposes = Vec::new();
        let (_, moves) = play(&POOL, &setup, |game, _| {
            let decision = game.decision().expect("the game goes on");
            let sights = [
                ("a game that goes on without a player", game.players().any(|it| game.has_lost(it))),
                ("a decision for another player", decision.player != decision.acting_for),
                ("a commander that falls", decision.purpose == Purpose::CommandZone),
                ("commander damage", game.commanders().iter().any(|it| game.players().any(|to| it.damage_to(to) > 0))),
                ("a designation", game.designations().next().is_some()),
                ("a face-down permanent", game.battlefield().iter().any(|&it| game.object(it).is_face_down())),
            ];
            reached.extend(sights.into_iter().filter_map(|(sight, is_seen)| is_seen.then_some(sight)));
            purposes.push(decision.purpose);
        });
        let concessions = moves.iter().zip(purposes).filter(|it| matches!(it.0, Move::Concede(_)));
        reached.extend(concessions.map(|(_, at)| if at == Purpose::Priority { "a concession" } else { "one midway" }));
    }
    assert_eq!(reached.len(), 8, "only {reached:?}");
}

#[test]
fn no_card_is_lost_or_duplicated() {
    hold(laws::no_card_is_lost_or_duplicated);
}

#[test]
fn only_offered_answers_are_accepted() {
    hold_in_few(laws::only_offered_answers_are_accepted);
}

#[test]
fn copies_play_on_identically() {
    hold_in_few(laws::copies_play_on_identically);
}

#[test]
fn caches_equal_a_full_recomputation() {
    hold_in_few(laws::caches_equal_a_full_recomputation);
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
fn those_who_have_left_take_no_part() {
    hold(seats::those_who_have_left_take_no_part);
}

#[test]
fn creatures_fight_only_their_own_battles() {
    hold(seats::creatures_fight_only_their_own_battles);
}

#[test]
fn turns_go_round_those_who_are_left() {
    hold_among(|card| !seats::could_change_turns(&POOL, card), seats::turns_go_round_those_who_are_left);
}

#[test]
fn commanders_are_conserved() {
    hold(seats::commanders_are_conserved);
}

#[test]
fn what_is_shown_does_not_depend_on_unknown_cards() {
    hold_in_few(secrecy::what_is_shown_does_not_depend_on_unknown_cards);
}

#[test]
fn nothing_names_an_unknown_card() {
    hold_in_few(secrecy::nothing_names_an_unknown_card);
}

#[test]
fn hidden_cards_stay_hidden() {
    hold_among(|card| !secrecy::could_show_cards(&POOL, card), secrecy::hidden_cards_stay_hidden);
}

#[test]
fn a_saved_position_is_that_position() {
    let runner = cardwright_scenario::Runner::new(&POOL);
    let save = |setup| laws::positions::saved_positions_are_the_same(&runner, &POOL, setup, 131);
    setups(|_| true)[..FEW_GAMES].par_iter().map(save).sum::<laws::positions::Tally>().assert_exact(95);
}

#[test]
fn successive_questions_can_be_told_apart() {
    let law = |setup| questions::successive_questions_can_be_told_apart(&POOL, setup);
    assert!(setups(|_| true)[..FEW_GAMES].par_iter().map(law).sum::<usize>() > 20);
}
