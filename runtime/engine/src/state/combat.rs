//! Who attacks and who blocks.

use cardwright_ir::EventKind;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ids::Set;
use super::masks::Rules;
use crate::{Entity, Player};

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
    /// Each creature that has attacked in this combat, with its defending player. Nothing is taken out (508.5).
    pub defending: SmallVec<[(Entity, Player); 4]>,
    /// The blocks of the defending players who have declared theirs, until the last has (802.4).
    pub declared_blocks: Vec<Pair>,
    pub bands: Vec<Set>,
    pub had_attackers: bool,
    pub blocks_declared: bool,
}

impl Combat {
    pub fn defending_against(&self, attacker: Entity) -> Option<Player> {
        self.defending.iter().rfind(|it| it.0 == attacker).map(|it| it.1)
    }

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
