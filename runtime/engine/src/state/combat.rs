//! Who attacks and who blocks.

use cardwright_ir::EventKind;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ids::Set;
use super::masks::Rules;
use crate::Entity;

/// An attacker and what it attacks, or a blocker and what it blocks.
pub type Pair = (Entity, Entity);

/// Which of the two declarations of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fighters {
    /// The attacking creatures (508.1).
    Attackers,
    /// The blocking creatures (509.1).
    Blockers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Combat {
    /// A creature that has left the battlefield keeps its pairs, as last known information.
    pub attacks: SmallVec<[Pair; 4]>,
    pub blocks: SmallVec<[Pair; 4]>,
    pub bands: Vec<Set>,
    pub had_attackers: bool,
    pub blocks_declared: bool,
}

impl Combat {
    pub fn defender_of(&self, attacker: Entity) -> Option<Entity> {
        self.attacks.iter().find(|pair| pair.0 == attacker).map(|pair| pair.1).filter(|&it| it != Entity::UNSTACKED)
    }
}

impl Fighters {
    pub(crate) fn kind(self) -> EventKind {
        match self {
            Self::Attackers => EventKind::Attack,
            Self::Blockers => EventKind::Block,
        }
    }

    /// The mark of a restriction that looks at the whole declaration.
    pub(crate) fn joint_rule(self) -> Rules {
        match self {
            Self::Attackers => Rules::JOINT_ATTACK,
            Self::Blockers => Rules::JOINT_BLOCK,
        }
    }
}
