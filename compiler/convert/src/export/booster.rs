//! What a set's boosters hold: sheets of cards, and how many are taken from each.

use cardwright_ir::{Card, Rarity, Types};

/// The sheets that fill a booster, from the commonest, each with its share of one.
const SLOTS: [(&str, usize); 4] = [("Common", 10), ("Uncommon", 3), ("Rare", 1), ("Mythic", 0)];
const MYTHIC: usize = SLOTS.len() - 1;
/// One booster in this many has a mythic rare.
const MYTHIC_ODDS: u32 = 8;
/// The size of a booster of a set that has no rarities.
const CUBE_BOOSTER: usize = 15;

pub struct Boosters<'a> {
    /// None is empty. One that no layout names is never opened.
    pub sheets: Vec<Sheet<'a>>,
    pub layouts: Vec<BoosterLayout>,
    /// Whether a card is opened once before any is opened twice.
    pub is_cube: bool,
}

pub struct Sheet<'a> {
    pub name: &'static str,
    pub cards: Vec<&'a Card>,
}

/// One kind of booster.
pub struct BoosterLayout {
    pub name: &'static str,
    /// How often it is opened, against the others.
    pub weight: u32,
    /// The name of each sheet, and how many of its cards.
    pub slots: Vec<(&'static str, usize)>,
}

impl<'a> Boosters<'a> {
    /// The usual boosters, as far as the cards allow. A card with no rarity is common.
    pub fn of(cards: &[&'a Card]) -> Self {
        let sheet = |name| Sheet { name, cards: cards.iter().copied().filter(|card| sheet_of(card) == name).collect() };
        let (opened, others) = (SLOTS.map(|(name, _)| sheet(name)), ["Special", "Land"].map(sheet));
        let sizes = opened.each_ref().map(|sheet| sheet.cards.len());
        let is_cube = opened.iter().flat_map(|sheet| &sheet.cards).all(|card| card.rarity().is_none());
        let sheets: Vec<Sheet> = opened.into_iter().chain(others).filter(|it| !it.cards.is_empty()).collect();
        let layouts = match sheets.first().filter(|_| is_cube) {
            Some(first) => {
                let slots = vec![(first.name, CUBE_BOOSTER.min(first.cards.len()))];
                vec![BoosterLayout { name: "Booster", weight: 1, slots }]
            }
            None => layouts(sizes),
        };
        Self { sheets, layouts, is_cube }
    }
}

fn sheet_of(card: &Card) -> &'static str {
    match card.rarity().unwrap_or(Rarity::Common) {
        _ if card.faces[0].types.contains(Types::BASIC | Types::LAND) => "Land",
        Rarity::Special | Rarity::Bonus => "Special",
        rarity => SLOTS[rarity as usize].0,
    }
}

/// A sheet that is too small for its share leaves the rest to the commonest that has cards to spare.
fn layouts(sizes: [usize; SLOTS.len()]) -> Vec<BoosterLayout> {
    let mut counts: [usize; SLOTS.len()] = std::array::from_fn(|at| SLOTS[at].1.min(sizes[at]));
    let mut lacking = SLOTS.iter().map(|(_, share)| share).sum::<usize>() - counts.iter().sum::<usize>();
    for (count, size) in counts.iter_mut().zip(sizes) {
        let more = lacking.min(size - *count);
        (*count, lacking) = (*count + more, lacking - more);
    }
    let layout = |name, weight, counts: [usize; SLOTS.len()]| {
        let slots = SLOTS.iter().zip(counts).rev().filter(|(_, count)| *count > 0);
        BoosterLayout { name, weight, slots: slots.map(|((name, _), count)| (*name, count)).collect() }
    };
    match counts.iter().rposition(|&count| count > 0).filter(|&rarest| rarest < MYTHIC && sizes[MYTHIC] > 0) {
        Some(rarest) => {
            let mut upgraded = counts;
            (upgraded[rarest], upgraded[MYTHIC]) = (counts[rarest] - 1, 1);
            vec![layout("Booster", MYTHIC_ODDS - 1, counts), layout("With a mythic", 1, upgraded)]
        }
        None => vec![layout("Booster", 1, counts)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(sizes: [usize; 4]) -> Vec<String> {
        let slots = |layout: &BoosterLayout| {
            layout.slots.iter().map(|(name, count)| format!(" {count}{}", &name[..1])).collect::<String>()
        };
        layouts(sizes).iter().map(|layout| format!("{}:{}", layout.weight, slots(layout))).collect()
    }

    #[test]
    fn a_booster_is_filled_from_the_cards_that_there_are() {
        assert_eq!(described([100, 80, 50, 15]), ["7: 1R 3U 10C", "1: 1M 3U 10C"]);
        assert_eq!(described([100, 0, 50, 0]), ["1: 1R 13C"]);
        assert_eq!(described([4, 80, 0, 2]), ["7: 10U 4C", "1: 1M 9U 4C"]);
        assert_eq!(described([2, 1, 1, 1]), ["1: 1M 1R 1U 2C"]);
    }
}
