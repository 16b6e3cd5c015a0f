//! Spells and abilities on the stack.

mod outright;
mod prior_choice;
mod resolve;
mod retargeting;
mod stacking;
mod targets;

use cardwright_ir::{EventKind, Place, Slot, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use prior_choice::prior_choice;
pub(crate) use resolve::Resolution;
pub(crate) use retargeting::Retargeting;
pub(crate) use stacking::Stacking;
pub(crate) use targets::Targeting;

use crate::env::{Binding, Env};
use crate::events::Events;
use crate::ids::{Set, set_of};
use crate::masks::Touch;
use crate::object::{Flags, Identity, Object, PUBLIC};
use crate::pool::BLANK_FACE;
use crate::world::MANA_SPENT;
use crate::{AbilityId, Entity, Event, Game, Player, Pool};

/// One chosen target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// Which instance of the word "target" it answers.
    pub instance: u8,
    pub entity: Entity,
    /// Its part of what is divided.
    pub share: i32,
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
    #[inline]
    pub fn bind(&self, pool: &Pool, env: &mut Env) {
        match (pool.targets(self.ability, self.mode), &self.aims[..]) {
            ([], _) => {}
            ([target], [aim]) => env.assume(&target.slot, Binding::Set(set_of(aim.entity))),
            _ => self.bind_several(pool, env),
        }
    }

    #[inline(never)]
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

impl Game<'_> {
    pub(crate) fn top(&self) -> &StackItem {
        self.world.stack.last().expect("what is being put on the stack is on top of it")
    }

    pub(crate) fn top_mut(&mut self) -> &mut StackItem {
        self.world.stack.last_mut().expect("what is being put on the stack is on top of it")
    }

    /// The record of an ability on the stack.
    pub(crate) fn ability_record(&self, ability: AbilityId, source: Entity, controller: Player) -> Object {
        Object {
            identity: Identity::Ability(ability),
            traits: self.traits_of(BLANK_FACE.into(), controller),
            zone: Some(Zone::Stack),
            owner: controller,
            base_controller: controller,
            host: Some(source),
            ..*self.record(Player::A.entity())
        }
    }

    fn store_ability(&mut self, ability: AbilityId, source: Entity, controller: Player) -> Entity {
        let timestamp = self.world.tick();
        self.store(Object { timestamp, ..self.ability_record(ability, source, controller) })
    }

    #[inline]
    pub(crate) fn push_ability(&mut self, ability: AbilityId, env: Env) -> Entity {
        let entity = self.store_ability(ability, env.this, env.you);
        self.world.stack.push(StackItem { entity, env, parts: Parts::new() });
        self.world.touch(Touch::zone(Zone::Stack));
        entity
    }

    /// Copies a spell or ability onto the stack (707.10), or a card into its own zone (707.12).
    pub(crate) fn copy_object(&mut self, original: Entity, copier: Player) -> Option<Entity> {
        let object = *self.record(original);
        let zone = object.zone.filter(|&zone| zone != Zone::Battlefield)?;
        let item = self.world.item(original).cloned();
        if zone == Zone::Stack && item.is_none() {
            return None;
        }
        let copy = match object.ability().zip(object.host) {
            Some((ability, source)) => self.store_ability(ability, source, copier),
            None => {
                let form = self.copy_of(original, None);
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
                let choices = self.world.memories_of(original).iter().filter(|it| !MANA_SPENT.contains(&it.name));
                for memory in choices.cloned().collect::<Vec<_>>() {
                    self.world.remember(copy, memory.name, memory.value);
                }
            }
            (item.entity, item.env.you) = (copy, copier);
            self.world.stack.push(item);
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
        for target in self.world.item(entity).into_iter().flat_map(StackItem::targets) {
            if events.iter().all(|event| event.subject != Some(target)) {
                events.push(self.targeting(entity, self.record(entity).controller(), target));
            }
        }
        self.announce(&events);
    }

    pub(crate) fn targeting(&self, item: Entity, controller: Player, target: Entity) -> Event {
        self.event(EventKind::Target).by(controller).of(target).to(item)
    }
}
