//! Spells and abilities on the stack, and those that are about to be.

use cardwright_ir::{EventKind, Slot};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::env::{Binding, Env};
use super::ids::{Set, set_of};
use crate::Player;
use crate::state::index::Active;
use crate::{AbilityId, Entity, Pool};

/// An ability that has triggered, and is not yet on the stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub ability: AbilityId,
    pub env: Env,
}

/// Whether a move that is being made triggers an ability, as judged just before it (603.10).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Foreseen {
    pub active: Active,
    pub kind: EventKind,
    pub subject: Option<Entity>,
    /// Which of the ability's patterns it matches, if any.
    pub pattern: Option<usize>,
}

/// One chosen target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// Which instance of the word "target" it answers.
    pub instance: u8,
    pub entity: Entity,
    /// Its part of what is divided.
    pub share: i32,
    /// Who controlled it as it was chosen.
    pub holder: Player,
}

/// A chosen mode, or a spliced card's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub ability: AbilityId,
    pub mode: u8,
    pub aims: SmallVec<[Aim; 1]>,
}

pub(crate) type Parts = SmallVec<[Part; 1]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StackItem {
    pub entity: Entity,
    pub env: Env,
    pub parts: Parts,
}

impl Part {
    pub fn new(ability: AbilityId, mode: u8) -> Self {
        Self { ability, mode, aims: SmallVec::new() }
    }

    /// Puts its targets in their slots.
    pub fn bind(&self, pool: &Pool, env: &mut Env) {
        match (pool.targets(self.ability, self.mode), &self.aims[..]) {
            ([], _) => {}
            ([target], [aim]) => env.assume(&target.slot, Binding::Set(set_of(aim.entity))),
            _ => self.bind_several(pool, env),
        }
    }

    fn bind_several(&self, pool: &Pool, env: &mut Env) {
        for (instance, target) in (0..).zip(pool.targets(self.ability, self.mode)) {
            let mut set = Set::new();
            self.aims.iter().filter(|aim| aim.instance == instance).for_each(|aim| set.push(aim.entity));
            env.assume(&target.slot, Binding::Set(set));
        }
    }
}

impl StackItem {
    pub fn targets(&self) -> impl Iterator<Item = Entity> {
        self.parts.iter().flat_map(|part| &part.aims).map(|aim| aim.entity)
    }

    /// What one of the targets in a slot was given when an amount was divided.
    pub fn share(&self, pool: &Pool, slot: &Slot, recipient: Entity) -> i32 {
        let shares = self.parts.iter().flat_map(|part| {
            let targets = pool.targets(part.ability, part.mode);
            part.aims
                .iter()
                .filter(move |aim| aim.entity == recipient && targets[usize::from(aim.instance)].slot == *slot)
        });
        shares.map(|aim| aim.share).find(|&share| share > 0).unwrap_or(0)
    }
}
