//! The terms that can come with mana, with leave to play a card, and with a choice of modes.

use serde::{Deserialize, Serialize};

use crate::{AbilityIndex, Cost, Count, Filter, ManaTypes, Selector, Slot, Value};

/// Whether a field can be left out of a stored file.
pub(crate) fn is_usual<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}

/// What goes with each mana that a step adds (106.6).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ManaTerms {
    /// It can't be spent on a matching spell or ability. Any other cost can take it.
    pub not_for: Option<Filter>,
    /// It is not lost as steps end, until then.
    pub kept: Option<Keeping>,
    /// Triggered abilities that hear of the casting or the activation that the mana pays for, once for each mana
    /// (106.6a). They see none of the slots of the ability that made it.
    pub riders: Vec<AbilityIndex>,
}

/// How long mana stays in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Keeping {
    /// It is lost as the combat phase ends.
    EndOfCombat,
    /// It is lost as the cleanup step ends.
    EndOfTurn,
}

/// Leave to spend mana as though it were other mana. It changes neither the cost nor what was spent (609.4b).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Substitution {
    /// Mana of these types pays for any colored symbol.
    ForColors(ManaTypes),
    /// Mana from a snow source does.
    SnowForColors,
    /// Any mana pays for any colored symbol, and for `{C}` (118.14).
    ForTypes,
}

/// A price that differs from the usual in more than its mana cost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PriceTerms {
    /// Paid rather than the mana cost. In both costs, `This` is the spell.
    pub instead: Option<Cost>,
    /// Paid as well.
    pub also: Option<Cost>,
    /// How much less generic mana it costs.
    pub less: Option<Value>,
    /// Which mana can stand for which.
    pub substitution: Option<Substitution>,
}

/// What goes with a [`Static::Permit`](crate::Static::Permit).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PermitTerms {
    /// It serves for one card in each turn. Such statements of one ability share that use.
    pub once_each_turn: bool,
    /// It only offers its price, as an alternative cost of what the player may cast anyway (118.9).
    pub is_only_price: bool,
    /// Triggered abilities that hear of each card that is played by this leave.
    pub riders: Vec<AbilityIndex>,
}

/// Objects that are picked as a spell is announced, and lower its total cost (601.2b, 702.119c). The steps of the
/// cost then find them in the slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discount {
    /// The candidates.
    pub among: Selector,
    /// How many are picked.
    pub count: Count,
    /// A local slot.
    pub into: Slot,
    /// The generic mana that each saves, as the [`Selector::Candidate`].
    pub each: Value,
    /// Each saves its mana cost as well, colored symbols and all (702.48c).
    #[serde(default)]
    pub by_mana_cost: bool,
}

/// How the modes of a [`Body`](crate::Body) are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ModeRule {
    /// Each at most once (700.2d).
    #[default]
    Distinct,
    /// "You may choose the same mode more than once."
    Repeatable,
    /// Only one that has not been chosen for this ability of this object.
    Unchosen,
    /// Likewise, in this turn.
    UnchosenThisTurn,
    /// "Choose one at random", among those that could be chosen.
    AtRandom,
    /// "Each mode must target a different player."
    DifferentPlayers,
}
