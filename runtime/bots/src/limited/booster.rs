//! Opens boosters of a set, or packs of a cube.

use cardwright_engine::{CardId, Pool};
use cardwright_ir::{BoosterKind, BoosterLayout, ByRarity, Rarity};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// There is nothing to put in a booster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no finished card to put in a booster, other than basic lands")]
pub struct NoCards;

/// Where packs come from.
#[derive(Clone, Debug)]
pub struct Boosters {
    layout: BoosterLayout,
    supply: Supply,
}

#[derive(Clone, Debug)]
enum Supply {
    /// The cards of each rarity, without end.
    Set(Box<ByRarity<Vec<CardId>>>, Vec<BoosterKind>),
    /// These very cards, so many to a pack.
    Cube(Vec<CardId>, usize),
}

impl Boosters {
    /// Packs of some cards, apart from basic lands. A card with no rarity is common, and a cube has a card for each time
    /// that it is given.
    ///
    /// # Panics
    ///
    /// Unless the layout [has a fit size](BoosterLayout::has_fit_size).
    pub fn new(pool: &Pool, cards: impl IntoIterator<Item = CardId>, layout: BoosterLayout) -> Result<Self, NoCards> {
        assert!(layout.has_fit_size(), "a pack has from 1 to {} cards", BoosterLayout::MAX_CARDS);
        let mut cards: Vec<_> = cards.into_iter().filter(|&card| !pool.card(card).is_basic_land()).collect();
        cards.sort_unstable();
        let supply = match layout {
            _ if cards.is_empty() => return Err(NoCards),
            BoosterLayout::Cube(size) => Supply::Cube(cards, size as usize),
            BoosterLayout::Thousandths(averages) => {
                let mut sheets = ByRarity::<Vec<CardId>>::default();
                cards.dedup();
                for card in cards {
                    sheets[pool.card(card).rarity().unwrap_or(Rarity::Common) as usize].push(card);
                }
                let kinds = BoosterKind::all(averages, sheets.each_ref().map(Vec::len));
                for (rarity, sheet) in sheets.iter_mut().enumerate() {
                    sheet.retain(|_| kinds.iter().any(|kind| kind.counts[rarity] > 0));
                }
                Supply::Set(sheets.into(), kinds)
            }
        };
        Ok(Self { layout, supply })
    }

    /// How its packs are filled.
    pub fn layout(&self) -> BoosterLayout {
        self.layout
    }

    /// Each card that can be opened, once, in order of name.
    pub fn cards(&self) -> Vec<CardId> {
        let mut cards = match &self.supply {
            Supply::Set(sheets, _) => sheets.concat(),
            Supply::Cube(cards, _) => cards.clone(),
        };
        cards.sort_unstable();
        cards.dedup();
        cards
    }

    /// How many cards a cube has, if so many packs take more, so that it is shuffled and dealt again.
    pub fn runs_out(&self, packs: usize) -> Option<usize> {
        match &self.supply {
            Supply::Cube(cards, size) if packs.saturating_mul(*size) > cards.len() => Some(cards.len()),
            _ => None,
        }
    }

    /// Opens some packs. A booster has its rarest cards first, and repeats a card only if the set is too small to fill it.
    pub fn open(&self, packs: usize, seed: u64) -> Vec<Vec<CardId>> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        match &self.supply {
            Supply::Set(sheets, kinds) => (0..packs).map(|_| booster(sheets, kinds, rng)).collect(),
            Supply::Cube(cards, size) => {
                let mut pile = Vec::new();
                while pile.len() < packs * size {
                    let dealt = pile.len();
                    pile.extend(cards);
                    pile[dealt..].shuffle(rng);
                    // What the last pack already has goes to the bottom.
                    let (old, new) = pile.split_at_mut(dealt);
                    new.sort_by_key(|card| old[dealt - dealt % size..].contains(card));
                }
                pile.chunks(*size).take(packs).map(<[_]>::to_vec).collect()
            }
        }
    }
}

fn booster(sheets: &ByRarity<Vec<CardId>>, kinds: &[BoosterKind], rng: &mut Xoshiro256PlusPlus) -> Vec<CardId> {
    let counts = kinds.choose_weighted(rng, |kind| kind.weight).expect("a set with cards has a booster").counts;
    let mut pack = Vec::new();
    for (sheet, count) in sheets.iter().zip(counts).rev() {
        let wanted = pack.len() + count;
        while pack.len() < wanted {
            pack.extend(sheet.sample(rng, wanted - pack.len()));
        }
    }
    pack
}
