//! What drafting and building need to know of a card: its colors, its place on the curve, and the mana it makes.

use cardwright_ir::walk::Node;
use cardwright_ir::{Card, Effect, Layout, ManaTypes, Manner, Pip, Types};

use crate::deck::{mana_made, mana_used};

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    /// For each way to cast it, the types that each colored symbol can be paid with.
    costs: Vec<Vec<ManaTypes>>,
    /// A bit for each set of colors, by its bits, that a deck can play it with.
    fits: u64,
    pub mana_value: usize,
    pub is_creature: bool,
    pub is_land: bool,
    /// The mana that it makes or, for a land, can fetch.
    pub makes: ManaTypes,
    /// The colors that a land's abilities cost.
    pub uses: ManaTypes,
}

impl Outline {
    pub fn of(card: &Card) -> Self {
        let front = &card.faces[0];
        let is_land = front.types.contains(Types::LAND);
        let faces =
            if matches!(card.layout, Layout::Split | Layout::Modal) { &card.faces[..] } else { &card.faces[..1] };
        let colored = |pip: &Pip| if let Pip::Mana(types) = pip { Some(*types) } else { None };
        let costs = faces.iter().filter_map(|face| face.cost.as_ref());
        let mut costs: Vec<Vec<_>> = costs.map(|cost| cost.pips.iter().filter_map(colored).collect()).collect();
        if costs.is_empty() {
            // It is played in some other way, such as by suspending it.
            costs.push(mana_used(card).types().map(|mana| mana.set()).collect());
        }
        let searches = |node| matches!(node, Node::Effect(Effect::Choose { manner: Manner::Search(_), .. }));
        let fetches = is_land && card.abilities.iter().any(|ability| Node::Ability(ability).contains(searches));
        let mut outline = Self {
            fits: 0,
            costs,
            mana_value: front.cost.as_ref().map_or(0, |cost| cost.mana_value() as usize + 3 * usize::from(cost.x)),
            is_creature: front.types.contains(Types::CREATURE),
            is_land,
            makes: if fetches { ManaTypes::ANY_COLOR } else { mana_made(card) },
            uses: if is_land { mana_used(card) } else { ManaTypes::empty() },
        };
        let fitting =
            (0..=ManaTypes::all().bits()).filter(|&bits| outline.is_playable(ManaTypes::from_bits_retain(bits)));
        outline.fits = fitting.map(|bits| 1 << bits).sum();
        outline
    }

    /// The symbols of its first cost that these colors can pay.
    pub fn symbols(&self, colors: ManaTypes) -> Option<&[ManaTypes]> {
        self.costs.iter().map(Vec::as_slice).find(|cost| cost.iter().all(|symbol| symbol.intersects(colors)))
    }

    /// Whether a deck of these colors can play it.
    pub fn fits(&self, colors: ManaTypes) -> bool {
        self.fits >> colors.bits() & 1 == 1
    }

    /// A land must make two of the colors, or else no other.
    fn is_playable(&self, colors: ManaTypes) -> bool {
        let made = self.makes & ManaTypes::ANY_COLOR;
        match self.is_land {
            true => colors.contains(self.uses) && (colors.contains(made) || (made & colors).bits().count_ones() > 1),
            false => self.symbols(colors).is_some(),
        }
    }
}

/// The ten pairs of colors.
pub(super) fn pairs() -> impl Iterator<Item = ManaTypes> + Clone {
    (0..=ManaTypes::ANY_COLOR.bits()).filter(|bits| bits.count_ones() == 2).map(ManaTypes::from_bits_retain)
}
