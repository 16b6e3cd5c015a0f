//! What a set's packs hold.

use serde::{Deserialize, Serialize};

use crate::{Card, Edition, Rarity, Types};

/// A number for each rarity, in the order of [`Rarity::WORDS`].
pub type ByRarity<T> = [T; Rarity::WORDS.len()];

/// How the packs of a set are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoosterLayout {
    /// How many cards of each rarity a booster has on average, in [thousandths](Self::CARD).
    Thousandths(ByRarity<u32>),
    /// So many cards, dealt from one pile whatever their rarities.
    Cube(u32),
}

/// One way in which a booster can be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoosterKind {
    /// How many boosters in a thousand are filled so.
    pub weight: u32,
    /// Its cards. There are more than a rarity has only if the set is smaller than a booster.
    pub counts: ByRarity<usize>,
}

impl BoosterLayout {
    /// The thousandths of one card.
    pub const CARD: u32 = 1_000;
    /// The largest pack.
    pub const MAX_CARDS: u32 = 100;
    /// That of a set with rarities, unless it has its own.
    pub const USUAL: Self = Self::Thousandths([8_500, 4_000, 1_250, 250, 0, 0]);
    /// That of a cube, or of a set with no rarities.
    pub const USUAL_CUBE: Self = Self::Cube(15);

    /// Whether a pack has from one to [`MAX_CARDS`](Self::MAX_CARDS) cards.
    pub fn has_fit_size(self) -> bool {
        let size = match self {
            Self::Thousandths(parts) => parts.into_iter().fold(0, u32::saturating_add),
            Self::Cube(size) => size.saturating_mul(Self::CARD),
        };
        (Self::CARD..=Self::MAX_CARDS * Self::CARD).contains(&size)
    }
}

impl BoosterKind {
    /// The kinds that give some averages, from a set with so many cards of each rarity. Each rarity comes its average
    /// number of times, rounded up or down. There are none if the set is empty.
    ///
    /// The nearest rarity stands in for one that has no cards, and the commonest with cards to spare for one that has too few.
    pub fn all(averages: ByRarity<u32>, stock: ByRarity<usize>) -> Vec<Self> {
        let is_set_apart = |rarity: usize| rarity >= Rarity::Special as usize && averages[rarity] == 0;
        let mut parts = ByRarity::<u32>::default();
        for (rarity, part) in averages.into_iter().enumerate() {
            let stocked = (0..stock.len()).filter(|&other| stock[other] > 0);
            let Some(nearest) = stocked.min_by_key(|&other| (is_set_apart(other), other.abs_diff(rarity))) else {
                return Vec::new();
            };
            parts[nearest] += part;
        }
        let mut kinds: Vec<Self> = Vec::new();
        for roll in 0..BoosterLayout::CARD {
            // The averages lie end to end, and a card is taken at each whole step from the roll.
            let (mut end, steps_before) = (0, |end: u32| end.saturating_sub(roll).div_ceil(BoosterLayout::CARD));
            let mut counts = parts.map(|part| {
                end += part;
                (steps_before(end) - steps_before(end - part)) as usize
            });
            for short in 0..counts.len() {
                for spare in (0..counts.len()).filter(|&spare| parts[spare] > 0) {
                    let moved =
                        counts[short].saturating_sub(stock[short]).min(stock[spare].saturating_sub(counts[spare]));
                    counts[short] -= moved;
                    counts[spare] += moved;
                }
            }
            match kinds.iter_mut().find(|kind| kind.counts == counts) {
                Some(kind) => kind.weight += 1,
                None => kinds.push(Self { weight: 1, counts }),
            }
        }
        kinds
    }
}

impl Edition {
    /// The layout that `set.toml` gives, or else the usual one for these cards.
    ///
    /// # Errors
    ///
    /// What is wrong with the one in `set.toml`.
    pub fn layout<'a>(&self, cards: impl IntoIterator<Item = &'a Card>) -> Result<BoosterLayout, String> {
        let fault = match &self.booster {
            None if cards.into_iter().any(|card| card.rarity().is_some() && !card.is_basic_land()) => {
                return Ok(BoosterLayout::USUAL);
            }
            None => return Ok(BoosterLayout::USUAL_CUBE),
            Some(Ok(layout)) if layout.has_fit_size() => return Ok(*layout),
            Some(Ok(_)) => format!("a pack must have from 1 to {} cards", BoosterLayout::MAX_CARDS),
            Some(Err(fault)) => fault.clone(),
        };
        Err(format!("the boosters in set.toml cannot be opened: {fault}"))
    }
}

impl Card {
    /// Whether it is one that players add to their decks at will, and so is in no pack.
    pub fn is_basic_land(&self) -> bool {
        self.faces[0].types.contains(Types::BASIC | Types::LAND)
    }
}
