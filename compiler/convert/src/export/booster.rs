//! What a set's boosters hold: sheets of cards, and how many are taken from each.

use cardwright_ir::{BoosterKind, BoosterLayout, ByRarity, Card, Rarity};

const SHEETS: ByRarity<&str> = ["Common", "Uncommon", "Rare", "Mythic", "Special", "Bonus"];

pub struct Boosters<'a> {
    /// None is empty. One that no filling names is never opened.
    pub sheets: Vec<Sheet<'a>>,
    pub fillings: Vec<Filling>,
    /// Whether a card is opened once before any is opened twice.
    pub is_cube: bool,
}

pub struct Sheet<'a> {
    pub name: &'static str,
    pub cards: Vec<&'a Card>,
}

/// One kind of booster.
pub struct Filling {
    /// How often it is opened, against the others.
    pub weight: u32,
    /// The name of each sheet, and how many of its cards.
    pub slots: Vec<(&'static str, usize)>,
}

impl<'a> Boosters<'a> {
    /// A card with no rarity is common, and a set that is smaller than a booster gives one of each card.
    pub fn of(cards: &[&'a Card], layout: BoosterLayout) -> Self {
        let (lands, others): (Vec<&Card>, Vec<&Card>) = cards.iter().partition(|card| card.is_basic_land());
        let (mut sheets, fillings) = match layout {
            BoosterLayout::Cube(size) => {
                let sheet = Sheet { name: "Cube", cards: others };
                let filling = Filling::new(1, [(&sheet, size as usize)]);
                (vec![sheet], vec![filling])
            }
            BoosterLayout::Thousandths(averages) => {
                let mut sheets = SHEETS.map(|name| Sheet { name, cards: Vec::new() });
                for card in others {
                    sheets[card.rarity().unwrap_or(Rarity::Common) as usize].cards.push(card);
                }
                let kinds = BoosterKind::all(averages, sheets.each_ref().map(|sheet| sheet.cards.len()));
                let filling = |kind: &BoosterKind| Filling::new(kind.weight, sheets.iter().zip(kind.counts).rev());
                let fillings = kinds.iter().map(filling).collect();
                (sheets.into(), fillings)
            }
        };
        sheets.push(Sheet { name: "Land", cards: lands });
        sheets.retain(|sheet| !sheet.cards.is_empty());
        let mut fillings: Vec<Filling> = fillings.into_iter().filter(|it| !it.slots.is_empty()).collect();
        if fillings.is_empty() {
            // A set of basic lands has nothing else to open.
            fillings.push(Filling::new(1, sheets.iter().map(|sheet| (sheet, 1))));
        }
        Self { sheets, fillings, is_cube: matches!(layout, BoosterLayout::Cube(_)) }
    }
}

impl Filling {
    fn new<'s, 'a: 's>(weight: u32, slots: impl IntoIterator<Item = (&'s Sheet<'a>, usize)>) -> Self {
        let slots = slots.into_iter().map(|(sheet, count)| (sheet.name, count.min(sheet.cards.len())));
        Self { weight, slots: slots.filter(|(_, count)| *count > 0).collect() }
    }
}
