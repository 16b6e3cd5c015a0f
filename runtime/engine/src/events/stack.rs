//! Puts spells, abilities and copies on the stack.

use cardwright_ir::{EventKind, Place, Zone};

use crate::FaceId;
use crate::floors::World;
use crate::state::env::Env;
use crate::state::event::Events;
use crate::state::masks::Changes;
use crate::state::object::{Flags, Identity, Object, PUBLIC};
use crate::state::stack::{Parts, StackItem};
use crate::state::{LIFE_SPENT, MANA_SOURCES, MANA_SPENT};
use crate::{AbilityId, Entity, LogEntry, Player};

impl<'p> World<'p> {
    pub(crate) fn withdraw_top(&mut self) {
        match self.top().entity {
            Entity::UNSTACKED => drop(self.state_mut().stack.pop()),
            entity => drop(self.retire(entity, None)),
        }
    }

    pub(crate) fn log_stacked(&mut self, entity: Entity) {
        if self.state.log.is_some() {
            let targets = self.state.item(entity).into_iter().flat_map(StackItem::targets).collect();
            let (choices, shares) = (self.announced_choices(entity), self.shares_of(entity));
            self.state_mut().log(|| LogEntry::Stacked(entity, targets));
            if !choices.is_empty() {
                self.state_mut().log(|| LogEntry::Announced(entity, choices));
            }
            if shares.len() > 1 {
                self.state_mut().log(|| LogEntry::Divided(entity, shares));
            }
        }
    }

    pub(crate) fn top_mut(&mut self) -> &mut StackItem {
        self.state_mut().stack.last_mut().expect("what is being put on the stack is on top of it")
    }

    fn store_ability(&mut self, ability: AbilityId, source: Entity, controller: Player) -> Entity {
        let timestamp = self.state_mut().tick();
        self.store(Object { timestamp, ..self.ability_record(ability, source, controller) })
    }

    pub(crate) fn push_ability(&mut self, ability: AbilityId, env: Env) -> Entity {
        let entity = self.store_ability(ability, env.this, env.you);
        self.state_mut().stack.push(StackItem { entity, env, parts: Parts::new() });
        self.touch(Changes::zone(Zone::Stack));
        entity
    }

    /// Copies a spell or ability onto the stack (707.10), or a card into its own zone (707.12).
    pub(crate) fn copy_object(&mut self, original: Entity, copier: Player, except: Option<FaceId>) -> Option<Entity> {
        let object = *self.record(original);
        let zone = object.zone.filter(|&zone| zone != Zone::Battlefield)?;
        let item = self.state.item(original).cloned();
        if zone == Zone::Stack && item.is_none() {
            return None;
        }
        let copy = match object.ability().zip(object.host) {
            Some((ability, source)) => self.store_ability(ability, source, copier),
            None => {
                let form = self.copy_of(original, except);
                let mut record = self.blank(Identity::Copy, form, copier, Some(zone), PUBLIC);
                record.flags = object.flags & Flags::TURNED;
                record.flags.set(Flags::DOUBLE_FACED, self.has_two_sides(&object));
                self.store(record)
            }
        };
        if let Some(mut item) = item {
            if object.ability().is_none() {
                item.env.this = copy;
                // No mana was spent on the copy.
                let choices = self.state.memories_of(original).iter().filter(|it| {
                    !MANA_SPENT.contains(&it.name) && !MANA_SOURCES.contains(&it.name) && it.name != LIFE_SPENT
                });
                for memory in choices.cloned().collect::<Vec<_>>() {
                    self.remember(copy, memory.name, memory.value);
                }
            }
            (item.entity, item.env.you) = (copy, copier);
            self.state_mut().stack.push(item);
        }
        self.insert(copy, Place::Bottom);
        Some(copy)
    }

    /// Tells each target of a spell or ability that it has become one.
    pub(crate) fn announce_targets(&mut self, entity: Entity) {
        if !self.is_heard(EventKind::Target) {
            return;
        }
        let mut events = Events::new();
        for target in self.state.item(entity).into_iter().flat_map(StackItem::targets) {
            if events.iter().all(|event| event.subject != Some(target)) {
                events.push(self.targeting(entity, self.record(entity).controller(), target));
            }
        }
        self.announce(&events);
    }

    /// Tells of the crime, if it is one, of casting a spell or putting an ability on the stack (700.13).
    pub(crate) fn announce_crime(&mut self, entity: Entity) {
        if !self.is_heard(EventKind::Crime) {
            return;
        }
        let player = self.record(entity).controller();
        let is_victim = |target: Entity| match (target.player(), self.record(target)) {
            (Some(other), _) => other != player,
            (_, object) => {
                matches!(object.zone, Some(Zone::Battlefield | Zone::Stack | Zone::Graveyard))
                    && object.controller() != player
            }
        };
        if self.state.item(entity).into_iter().flat_map(StackItem::targets).any(is_victim) {
            self.announce(&[self.event(EventKind::Crime).by(player).to(entity)]);
        }
    }
}
