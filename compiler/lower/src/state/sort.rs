//! The type of a term for things.

use cardwright_ir::{Selector, Symbol, Types, Zones};
use cardwright_typed::{Kinds, Span};

/// What the objects in some zones are.
pub(crate) fn kinds_in(zones: Zones) -> Kinds {
    let kinds = [(Zones::BATTLEFIELD, Kinds::PERMANENT), (Zones::STACK, Kinds::SPELL), (Zones::CARDS, Kinds::CARD)];
    kinds.into_iter().filter(|(home, _)| zones.intersects(*home)).map(|(_, kind)| kind).collect()
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sort {
    pub kinds: Kinds,
    /// The card types that its words name, which `that creature` looks for.
    pub types: Types,
    pub subtype: Option<Symbol>,
    pub token: bool,
    pub plural: bool,
    /// The card's own words that first spoke of them, if any did.
    pub origin: Option<Span>,
}

impl Sort {
    pub const PLAYER: Self = Self::of(Kinds::PLAYER);

    pub const fn of(kinds: Kinds) -> Self {
        Self { kinds, types: Types::empty(), subtype: None, token: false, plural: false, origin: None }
    }

    pub fn plural(self, plural: bool) -> Self {
        Self { plural, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            types: self.types | other.types,
            subtype: self.subtype.or(other.subtype),
            token: self.token || other.token,
            plural: self.plural || other.plural,
            origin: self.origin.or(other.origin),
        }
    }
}

/// Some objects or players.
#[derive(Clone, Debug)]
pub(crate) struct Entities {
    pub selector: Selector,
    pub sort: Sort,
}

impl Entities {
    pub fn new(selector: Selector, sort: Sort) -> Self {
        Self { selector, sort }
    }

    pub fn player(selector: Selector) -> Self {
        Self::new(selector, Sort::PLAYER)
    }

    pub fn are_players(&self) -> bool {
        self.sort.kinds == Kinds::PLAYER
    }
}
