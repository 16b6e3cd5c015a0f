//! Puts creatures into combat, and takes them out.

use crate::floors::World;
use crate::state::masks::Changes;
use crate::state::object::Flags;
use crate::{Entity, Fighters, Pair};

impl<'p> World<'p> {
    /// Puts the creatures of a declaration into combat.
    pub(crate) fn enlist(&mut self, fighters: Fighters, pairs: &[Pair]) {
        for &(creature, counterpart) in pairs {
            if fighters == Fighters::Attackers {
                self.state_mut().object_mut(creature).flags |= Flags::ATTACKING;
                let defending = self.defender_behind(counterpart);
                self.state_mut().combat.attacks.push((creature, counterpart));
                self.state_mut().combat.defending.push((creature, defending));
            } else {
                self.state_mut().object_mut(creature).flags |= Flags::BLOCKING;
                self.state_mut().object_mut(counterpart).flags |= Flags::BLOCKED;
                self.state_mut().combat.blocks.push((creature, counterpart));
            }
        }
    }

    /// 508.4
    pub(crate) fn join_attack(&mut self, creature: Entity, defender: Entity) {
        self.enlist(Fighters::Attackers, &[(creature, defender)]);
        self.state_mut().combat.had_attackers = true;
        self.touch(Changes::COMBAT);
    }

    /// 506.4
    pub(crate) fn remove_from_combat(&mut self, permanent: Entity) {
        let combat = &mut self.state_mut().combat;
        combat.attacks.retain(|pair| pair.0 != permanent);
        combat.attacks.iter_mut().filter(|pair| pair.1 == permanent).for_each(|pair| pair.1 = Entity::UNSTACKED);
        combat.blocks.retain(|pair| pair.0 != permanent && pair.1 != permanent);
        self.state_mut().object_mut(permanent).flags -= Flags::IN_COMBAT;
        self.touch(Changes::COMBAT);
    }

    /// 511.3
    pub(crate) fn end_combat(&mut self) {
        let state = &mut self.state_mut();
        if std::mem::take(&mut state.combat.had_attackers) {
            // A blocker whose attacker was removed from combat has no pair.
            state.battlefield.iter().for_each(|permanent| state.objects.0[permanent.index()].flags -= Flags::IN_COMBAT);
            state.combat.attacks.clear();
            state.combat.blocks.clear();
            state.combat.defending.clear();
            state.combat.bands.clear();
            state.combat.blocks_declared = false;
            self.touch(Changes::COMBAT);
        }
    }
}
