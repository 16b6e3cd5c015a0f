//! Why a move is not allowed.

use cardwright_ir::{Keywords, Zone};
use serde::{Deserialize, Serialize};

use super::index::Active;
use crate::{AbilityId, Entity};

/// The ability that stands in the way of a move, and the object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    pub source: Entity,
    pub ability: AbilityId,
}

impl From<&Active> for Obstacle {
    fn from(active: &Active) -> Self {
        Self { source: active.source, ability: active.held.ability }
    }
}

/// Why a move is not allowed. [`Game::explain`](crate::Game::explain) puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Illegal {
    /// It can be done only when a sorcery could be cast.
    Timing,
    /// Nothing lets the card be played, or the ability be used, from there.
    WrongZone(Option<Zone>),
    NotYours(Entity),
    /// The card has no such face or ability, or that face is played in the other way.
    NoSuchMove,
    NoManaCost,
    NoLandPlays,
    /// One of the ability's own conditions does not hold.
    Condition(Obstacle),
    Forbidden(Obstacle),
    Protection(Obstacle),
    /// A built-in keyword of this object forbids it.
    Keyword(Entity, Keywords),
    NoTargets,
    /// It is not what the target's description asks for.
    WrongTarget(Entity),
    Mana,
    /// A cost other than mana cannot be paid.
    Cost,
    Tapped(Entity),
    Untapped(Entity),
    SummoningSick(Entity),
    AlreadyUsed,
    NotACreature(Entity),
    NotAttackable(Entity),
    NotAttacking(Entity),
    /// The creature is in the declaration more often than it can be.
    Overcommitted(Entity),
    /// The attacker would have too few blockers, or too many.
    Blockers {
        attacker: Entity,
        fewest: usize,
        most: usize,
    },
    /// Another declaration would obey more requirements, such as this one (508.1d, 509.1c).
    Requirement(Obstacle),
    /// The player would not pay in any of the ways that were left.
    Declined,
    /// It has been made too often in this very position (732.3).
    Loop,
}

pub(crate) type Legality = Result<(), Illegal>;

pub(crate) fn require(holds: bool, otherwise: Illegal) -> Legality {
    if holds { Ok(()) } else { Err(otherwise) }
}
