//! Opens boosters of a set, or packs of a cube.

use cardwright_engine::{CardId, Pool};
use cardwright_ir::{Rarity, Types};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// How many cards of each rarity a booster has on average.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoosterLayout {
    /// In thousandths of a card, in the order of [`Rarity::WORDS`].
    pub thousandths: [u32; 6],
}

impl Default for BoosterLayout {
    fn default() -> Self {
        Self { thousandths: [8_500, 4_000, 1_250, 250, 0, 0] }
    }
}

impl BoosterLayout {
    /// The rarities of one booster, for a roll below 1,000. Each comes its average number of times, rounded up or down.
    fn rarities(self, roll: u32) -> impl Iterator<Item = usize> {
        let ends = self.thousandths.into_iter().scan(0, |sum, part| {
            *sum += part;
            Some(*sum)
        });
        let ends: Vec<u32> = ends.collect();
        (roll..).step_by(1_000).map_while(move |mark| ends.iter().position(|&end| mark < end))
    }
}

/// There is nothing to put in a booster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no finished card to put in a booster, other than basic lands")]
pub struct NoCards;

/// Where packs come from.
#[derive(Clone, Debug)]
pub struct Boosters(Supply);

#[derive(Clone, Debug)]
enum Supply {
    /// The cards of each rarity, without end.
    Set(Box<[Vec<CardId>; 6]>, BoosterLayout),
    /// These very cards, so many to a pack.
    Cube(Vec<CardId>, usize),
}

fn without_basics(pool: &Pool, cards: impl IntoIterator<Item = CardId>) -> Vec<CardId> {
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.retain(|&card| !pool.card(card).faces[0].types.contains(Types::BASIC | Types::LAND));
    cards.sort_unstable();
    cards
}

impl Boosters {
    /// Boosters by rarity. A card with no rarity is common, and the nearest rarity stands in for one that has no cards.
    pub fn of_set(
        pool: &Pool,
        cards: impl IntoIterator<Item = CardId>,
        layout: BoosterLayout,
    ) -> Result<Self, NoCards> {
        let mut sheets: [Vec<CardId>; 6] = Default::default();
        for card in without_basics(pool, cards) {
            sheets[pool.card(card).rarity().unwrap_or(Rarity::Common) as usize].push(card);
        }
        let mut thousandths = [0; 6];
        for (rarity, part) in layout.thousandths.into_iter().enumerate() {
            let stocked = (0..sheets.len()).filter(|&other| !sheets[other].is_empty());
            thousandths[stocked.min_by_key(|other| other.abs_diff(rarity)).ok_or(NoCards)?] += part;
        }
        for (sheet, _) in sheets.iter_mut().zip(thousandths).filter(|(_, part)| *part == 0) {
            sheet.clear();
        }
        if thousandths.iter().sum::<u32>() < 1_000 {
            return Err(NoCards);
        }
        Ok(Self(Supply::Set(sheets.into(), BoosterLayout { thousandths })))
    }

    /// Packs that are dealt from one pile, with a card for each time that it is listed.
    pub fn of_cube(pool: &Pool, cards: impl IntoIterator<Item = CardId>, pack_size: usize) -> Result<Self, NoCards> {
        let cards = without_basics(pool, cards);
        if cards.is_empty() || pack_size == 0 { Err(NoCards) } else { Ok(Self(Supply::Cube(cards, pack_size))) }
    }

    /// Each card that can be opened, once, in order of name.
    pub fn cards(&self) -> Vec<CardId> {
        let mut cards = match &self.0 {
            Supply::Set(sheets, _) => sheets.concat(),
            Supply::Cube(cards, _) => cards.clone(),
        };
        cards.sort_unstable();
        cards.dedup();
        cards
    }

    /// Whether so many packs take more cards than a cube has, so that it is shuffled and dealt again.
    pub fn runs_out(&self, packs: usize) -> bool {
        matches!(&self.0, Supply::Cube(cards, size) if packs.saturating_mul(*size) > cards.len())
    }

    /// Opens some packs, each with its rarest cards first. A booster repeats a card only if its rarity has no other left.
    pub fn open(&self, packs: usize, seed: u64) -> Vec<Vec<CardId>> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        match &self.0 {
            Supply::Set(sheets, layout) => (0..packs).map(|_| booster(sheets, *layout, rng)).collect(),
            Supply::Cube(cards, size) => {
                let mut pile = Vec::new();
                while pile.len() < packs * size {
                    let dealt = pile.len();
                    pile.extend(cards);
                    pile[dealt..].shuffle(rng);
                }
                pile.chunks(*size).take(packs).map(<[_]>::to_vec).collect()
            }
        }
    }
}

fn booster(sheets: &[Vec<CardId>; 6], layout: BoosterLayout, rng: &mut Xoshiro256PlusPlus) -> Vec<CardId> {
    let mut counts = [0; 6];
    layout.rarities(rng.random_range(0..1_000)).for_each(|rarity| counts[rarity] += 1);
    let mut pack = Vec::new();
    for (sheet, count) in sheets.iter().zip(counts).rev() {
        let wanted = pack.len() + count;
        while pack.len() < wanted {
            pack.extend(sheet.sample(rng, wanted - pack.len()));
        }
    }
    pack
}
