//! Measures by self-play which way each of the weights in `src/bot/weights.rs` should move.
//!
//! `cargo run --release -p cardwright-bots --example tune -- PAIRS CARDSET… DECK…`
//!
//! The sets must hold the decks' basic lands too. In each pair of mirror games, every weight is raised for one bot and
//! lowered for the other, at random, so that all are measured at once. Of sixty weights, about three are two standard
//! errors from even by luck alone.

use std::error::Error;

use cardwright_bots::{Bot, BotKind, Deck, Weights};
use cardwright_engine::{Game, Outcome, Player, Pool, Setup, Variant};
use cardwright_ir::CardSet;

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;

/// A weight, lowered and raised.
fn levels(weight: i32) -> [i32; 2] {
    let step = (weight * 35 / 100).max(3);
    [(weight - step).max(0), weight + step]
}

/// 1 if the first seat wins, -1 if the second does, and otherwise 0.
fn play(pool: &Pool, setup: &Setup, seats: [&Weights; 2]) -> f64 {
    let mut bots = seats.map(|weights| Bot::with_weights(BotKind::Greedy, setup.seed, weights.clone()));
    let mut game = Game::new(pool, setup);
    while let Some(decision) = game.decision() {
        let position = bots[decision.player.index()].pick(&game, decision);
        game.answer_nth(position).expect("a bot picks one of the options");
    }
    game.outcome().and_then(Outcome::winner).map_or(0.0, |winner| if winner == Player::A { 1.0 } else { -1.0 })
}

/// For each weight, how far the share of a pair of games that its higher level won is above a half. Both games have the
/// same deal, so that luck mostly cancels.
fn trial(pool: &Pool, deck: &Deck, seed: u64) -> Vec<f64> {
    let (rng, mut one, mut other) = (&mut SplitMix64::seed_from_u64(seed), Weights::TUNED, Weights::TUNED);
    let mut signs = Vec::new();
    for ((_, one), (_, other)) in one.each_mut().into_iter().zip(other.each_mut()) {
        let ([low, high], is_raised) = (levels(*one), rng.random::<bool>());
        (*one, *other) = if is_raised { (high, low) } else { (low, high) };
        signs.push(if is_raised { 1.0 } else { -1.0 });
    }
    let setup = Setup::new(Variant::Ordinary, [deck.side(), deck.side()], rng.next_u64());
    let lead = (play(pool, &setup, [&one, &other]) - play(pool, &setup, [&other, &one])) / 4.0;
    signs.into_iter().map(|sign| sign * lead).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: tune PAIRS CARDSET… DECK…";
    let mut arguments = std::env::args().skip(1);
    let pairs: usize = arguments.next().ok_or(USAGE)?.parse()?;
    let (sets, decks): (Vec<String>, Vec<String>) = arguments.partition(|path| path.ends_with(".cardset"));
    let read = |path| Ok::<_, Box<dyn Error>>(CardSet::from_bytes(&std::fs::read(path)?)?);
    let pool = Pool::link(sets.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
    let decks = decks.iter().map(|path| Deck::open(path, &[], &pool)).collect::<Result<Vec<_>, _>>()?;
    if decks.is_empty() {
        return Err(USAGE.into());
    }
    let trials: Vec<_> =
        (0..pairs).into_par_iter().map(|at| trial(&pool, &decks[at % decks.len()], at as u64)).collect();
    let percent = 100.0 / pairs.max(1) as f64;
    println!("standard error {:.2}", percent * trials.iter().map(|it| it[0] * it[0]).sum::<f64>().sqrt());
    let mut weights = Weights::TUNED;
    for (at, (name, weight)) in weights.each_mut().into_iter().enumerate() {
        let [low, high] = levels(*weight);
        println!(
            "{name}: {high} wins {:.2}% against {low}",
            50.0 + percent * trials.iter().map(|it| it[at]).sum::<f64>()
        );
    }
    Ok(())
}
