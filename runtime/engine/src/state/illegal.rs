//! Why a move is not allowed.

use cardwright_ir::{Keywords, Zone};
use serde::{Deserialize, Serialize};

use super::index::Active;
use crate::{AbilityId, Entity};

/// The ability that stands in the way of a move, and the object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// The object that has the ability.
    pub source: Entity,
    /// The ability that forbids or requires something.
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
    /// Another player controls or owns it.
    NotYours(Entity),
    /// The card has no such face or ability, or that face is played in the other way.
    NoSuchMove,
    /// It has no mana cost, which cannot be paid (118.6).
    NoManaCost,
    /// The player has played all the lands that they may this turn.
    NoLandPlays,
    /// One of the ability's own conditions does not hold.
    Condition(Obstacle),
    /// An effect says that it can't be done.
    Forbidden(Obstacle),
    /// Protection rules it out (702.16).
    Protection(Obstacle),
    /// A built-in keyword of this object forbids it.
    Keyword(Entity, Keywords),
    /// There are not enough legal targets.
    NoTargets,
    /// It is not what the target's description asks for.
    WrongTarget(Entity),
    /// The mana cannot be paid.
    Mana,
    /// A cost other than mana cannot be paid.
    Cost,
    /// It is tapped, and has to be untapped.
    Tapped(Entity),
    /// It is untapped, and has to be tapped.
    Untapped(Entity),
    /// Its controller has not had it since their turn began (302.6).
    SummoningSick(Entity),
    /// The ability has been used as often as it may be.
    AlreadyUsed,
    /// Only a creature could do this.
    NotACreature(Entity),
    /// It is not something that this player can attack.
    NotAttackable(Entity),
    /// Only an attacking creature can be blocked.
    NotAttacking(Entity),
    /// The creature attacks neither the blocker's controller nor a planeswalker of theirs (802.4a).
    AttacksAnother(Entity),
    /// The card was not revealed as its owner's companion (702.139a).
    NotCompanion(Entity),
    /// The creature is in the declaration more often than it can be.
    Overcommitted(Entity),
    /// The attacker would have too few blockers, or too many.
    Blockers {
        /// The creature that is blocked.
        attacker: Entity,
        /// The fewest creatures that can block it.
        fewest: usize,
        /// The most that can.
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
