//! Tunes the bots' weights by self-play, and prints them for `src/bot/weights.rs`.
//!
//! `cargo run --release -p cardwright-bots --example tune -- ROUNDS CARDSET… DECK…`
//!
//! The sets must hold the decks' basic lands too. Each pair of games nudges every weight up for one bot and down for the
//! other, at random, and the weights move toward the winner's (Spall's simultaneous perturbation).

use std::error::Error;

use cardwright_bots::{Bot, BotKind, Deck, Weights};
use cardwright_engine::{Game, Outcome, Player, Pool, Setup, Variant};
use cardwright_ir::CardSet;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;

const PAIRS_IN_A_ROUND: u64 = 32;
/// How far one pair of games moves a weight, as a share of its nudge.
const RATE: f64 = 0.01;

fn nudge(weight: f64) -> f64 {
    (0.35 * weight).max(3.0)
}

fn weights(values: impl Iterator<Item = f64>) -> Weights {
    let mut weights = Weights::TUNED;
    weights.each_mut().into_iter().zip(values).for_each(|((_, weight), value)| *weight = value.round() as i32);
    weights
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

/// How far one pair of games would move each weight. Both have the same deal, so that luck mostly cancels.
fn trial(pool: &Pool, decks: &[Deck], values: &[f64], seed: u64) -> Vec<f64> {
    let rng = &mut SplitMix64::seed_from_u64(seed);
    let nudges: Vec<f64> = values.iter().map(|&it| if rng.random() { nudge(it) } else { -nudge(it) }).collect();
    let [up, down] = [1.0, -1.0].map(|sign| weights(values.iter().zip(&nudges).map(|(it, nudge)| it + sign * nudge)));
    let sides: Vec<_> = (0..2).filter_map(|_| decks.choose(rng)).map(Deck::side).collect();
    let setup = Setup::new(Variant::Ordinary, sides, rng.next_u64());
    let lead = (play(pool, &setup, [&up, &down]) - play(pool, &setup, [&down, &up])) / 2.0;
    nudges.into_iter().map(|nudge| RATE * lead * nudge).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: tune ROUNDS CARDSET… DECK…";
    let mut arguments = std::env::args().skip(1);
    let rounds: u64 = arguments.next().ok_or(USAGE)?.parse()?;
    let (sets, decks): (Vec<String>, Vec<String>) = arguments.partition(|path| path.ends_with(".cardset"));
    let read = |path| Ok::<_, Box<dyn Error>>(CardSet::from_bytes(&std::fs::read(path)?)?);
    let pool = Pool::link(sets.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
    let decks = decks.iter().map(|path| Deck::open(path, &[], &pool)).collect::<Result<Vec<_>, _>>()?;
    if decks.is_empty() {
        return Err(USAGE.into());
    }
    let mut start = Weights::TUNED;
    let mut values: Vec<f64> = start.each_mut().into_iter().map(|(_, weight)| f64::from(*weight)).collect();
    for round in 0..rounds {
        let seeds = round * PAIRS_IN_A_ROUND..(round + 1) * PAIRS_IN_A_ROUND;
        for moves in seeds.into_par_iter().map(|seed| trial(&pool, &decks, &values, seed)).collect::<Vec<_>>() {
            values.iter_mut().zip(moves).for_each(|(value, step)| *value = (*value + step).max(0.0));
        }
    }
    weights(values.into_iter()).each_mut().into_iter().for_each(|(name, weight)| println!("{name} = {weight},"));
    Ok(())
}
