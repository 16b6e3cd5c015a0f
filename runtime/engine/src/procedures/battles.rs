//! Who protects a battle (310.8).

use cardwright_ir::Types;

use super::asking::Question;
use super::{Engine, Flow};
use crate::state::PROTECTOR;
use crate::state::env::Binding;
use crate::{Entity, LogEntry, Purpose};

impl Engine<'_> {
    /// Has a battle's controller choose its protector, unless it has a fit one already.
    pub(crate) fn protect(&mut self, battle: Entity) -> Flow<()> {
        let object = self.record(battle);
        let candidates = self.possible_protectors(object);
        if self.protector_of(battle).is_some_and(|it| candidates.contains(&it.entity())) {
            return Ok(());
        }
        let question = Question::new(object.controller(), Purpose::Protector).about(battle);
        if let Some(protector) = self.ask_entity(question, &candidates)?.and_then(Entity::player) {
            self.remember(battle, PROTECTOR, Binding::Number(protector.index() as i32 + 1));
            self.state_mut().log(|| LogEntry::Protects(protector, battle));
        }
        Ok(())
    }

    /// 310.10
    pub(crate) fn protect_battles(&mut self) -> Flow<()> {
        for permanent in self.state.battlefield.clone() {
            if self.record(permanent).has_type(Types::BATTLE)
                && self.state.combat.attacks.iter().all(|it| it.1 != permanent)
            {
                self.protect(permanent)?;
            }
        }
        Ok(())
    }
}
