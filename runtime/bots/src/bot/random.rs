//! The bot that moves by chance. Benchmarks run through it, so it looks at nothing but the options.

use cardwright_engine::{Choice, Decision, Game, Purpose};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Stamina;

#[derive(Clone)]
pub(super) struct Random {
    rng: Xoshiro256PlusPlus,
    stamina: Stamina,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), stamina: Stamina::default() }
    }

    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision) -> Choice {
        let options = match (decision.purpose, &decision.options[..]) {
            (_, &[only]) => return only,
            (Purpose::Mulligan, _) => return Choice::No,
            (Purpose::Payment | Purpose::AssignDamage(_), &[usual, ..]) => return usual,
            (Purpose::Priority, [Choice::Pass, moves @ ..]) => {
                if self.rng.random_ratio(3, 10) || !self.stamina.spend(game) {
                    return Choice::Pass;
                }
                moves
            }
            (Purpose::Attack | Purpose::Block, [Choice::No, counterparts @ ..]) => {
                if self.rng.random() {
                    return Choice::No;
                }
                counterparts
            }
            (_, options) => options,
        };
        match options {
            &[only] => only,
            _ => options[self.rng.random_range(0..options.len())],
        }
    }
}
