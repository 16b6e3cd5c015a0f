//! The bot that moves by chance. Benchmarks run through it, so it looks at nothing but the options.

use cardwright_engine::{Choice, Decision, Game, Purpose};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::stamina::Stamina;

#[derive(Clone)]
pub(super) struct Random {
    rng: Xoshiro256PlusPlus,
    stamina: Stamina,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), stamina: Stamina::OF_A_BOT }
    }

    /// An even pick, but for one part in 2⁶⁴ for each option.
    #[inline]
    fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.rng.next_u64()) * count as u128) >> 64) as usize
    }

    /// The position of a choice. Passing, declining and the usual way of doing a thing always come first.
    #[inline]
    pub fn pick(&mut self, game: &Game<'_>, decision: &Decision) -> usize {
        let mut count = decision.safe_options().len();
        if game.settings().offer_mana_abilities && decision.purpose == Purpose::Priority {
            // They come last, and payments use them anyway.
            let is_mana =
                |it: &&Choice| matches!(**it, Choice::Activate { ability, .. } if game.pool().is_mana_ability(ability));
            count -= decision.options.iter().rev().take_while(is_mana).count();
        }
        let skipped = match decision.purpose {
            _ if count <= 1 => return 0,
            Purpose::Priority if self.below(10) < 3 || !self.stamina.spend(game) => return 0,
            Purpose::Priority => 1,
            Purpose::Attack | Purpose::Block if decision.options[0] != Choice::No => 0,
            Purpose::Attack | Purpose::Block if self.below(2) == 0 => return 0,
            Purpose::Attack | Purpose::Block => 1,
            Purpose::Payment | Purpose::CostlyPayment | Purpose::PayLife => return 0,
            Purpose::X | Purpose::Number if decision.options[count - 1] == Choice::Higher => {
                return self.below(count - 1);
            }
            Purpose::Mulligan | Purpose::AssignDamage(_) => return 0,
            _ => 0,
        };
        if count - skipped == 1 { skipped } else { skipped + self.below(count - skipped) }
    }
}
