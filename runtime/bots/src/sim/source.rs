//! Where the decks of a matchup come from.

use cardwright_engine::{CardId, Pool, Side, Variant};
use cardwright_ir::Types;

use crate::{Deck, Generator, Recipe, Unbuildable};

/// 903.5a
const COMMANDER_DECK_SIZE: usize = 100;

/// Where a player's cards come from.
#[non_exhaustive]
pub enum DeckSource<'p> {
    /// The same deck in every game.
    Fixed(Deck),
    /// A new deck for every game. For Commander it is led by one of its creatures, a legendary one if it has any, and
    /// keeps none of that variant's deck rules but its size.
    Random(Box<Generator<'p>>),
}

impl DeckSource<'_> {
    /// How many cards a random deck has, with its commander.
    pub fn random_size(variant: Variant) -> usize {
        if variant == Variant::Commander { COMMANDER_DECK_SIZE } else { Recipe::default().size }
    }

    /// What its player starts one game with.
    pub(super) fn side(&self, pool: &Pool, variant: Variant, seed: u64) -> Result<Side, Unbuildable> {
        let mut side = match self {
            Self::Fixed(deck) => return Ok(deck.side()),
            Self::Random(generator) => {
                generator.deck(&Recipe { size: Self::random_size(variant), ..Recipe::default() }, seed)?.side()
            }
        };
        if variant == Variant::Commander {
            let types = |card: CardId| pool.card(card).faces[0].types;
            let creatures = (0..side.library.len()).filter(|&at| types(side.library[at]).contains(Types::CREATURE));
            let leader = creatures.min_by_key(|&at| !types(side.library[at]).contains(Types::LEGENDARY));
            side.commanders.extend(leader.map(|at| side.library.remove(at)));
        }
        Ok(side)
    }

    /// What reports call it.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Fixed(deck) => &deck.name,
            Self::Random(_) => "Random decks",
        }
    }
}
