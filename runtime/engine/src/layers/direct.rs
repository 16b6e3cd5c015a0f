//! Changes that need no pass through the layers, because no order of effects could alter what they come to.

use cardwright_ir::{Static, Types, Zone};

use super::change::Fixed;
use super::{Ending, Floating};
use crate::env::Env;
use crate::masks::{Concerns, Layers};
use crate::object::{Flags, Marks, Object};
use crate::pool::{AbilityInfo, defined_size};
use crate::{AbilityId, Entity, Game};

/// Below this no sum saturates, so the order of additions is moot.
const MODEST: u32 = 1 << 20;

impl Game<'_> {
    /// Takes in an addition to an object's size that is already recorded, as an effect or as counters (613.4c).
    pub(super) fn grow(&mut self, entity: Entity, power: i32, toughness: i32) {
        let (world, object) = (&self.world, self.record(entity));
        let numbers = [power, toughness, object.traits.power, object.traits.toughness];
        if world.index.is_entangled
            || world.concerns.contains(Concerns::SIZE_SWITCHES)
            || !object.is_permanent()
            || numbers.iter().any(|number| number.unsigned_abs() >= MODEST)
        {
            return self.world.index.note_change(entity);
        }
        self.mark_modified(entity);
        let traits = &mut self.world.object_mut(entity).traits;
        (traits.power, traits.toughness) = (traits.power + power, traits.toughness + toughness);
        self.world.idle = 0;
        self.follow_resizing(entity);
    }

    /// Has state-based actions checked if an object's new size could call for one.
    pub(super) fn follow_resizing(&mut self, entity: Entity) {
        let object = self.record(entity);
        let is_doomed = object.has_type(Types::CREATURE) && object.traits.toughness <= object.damage;
        let is_joined = object.is(Flags::BEARER) || object.host.is_some();
        self.world.unsettled |= is_doomed && object.is_in(Zone::Battlefield)
            || is_joined && self.world.concerns.contains(Concerns::SIZES_READ);
    }

    /// Applies a new floating effect if it only adds to sizes, and says whether it did.
    pub(super) fn apply_growth(&mut self, floating: &Floating) -> bool {
        let info = self.pool.info(floating.ability);
        let only_grows = info.layers == Layers::ADD_SIZE
            && !info.has_hooks
            && matches!(floating.ending, Ending::EndOfTurn | Ending::Never)
            && info.separable.as_ref().is_some_and(|it| it.can_float);
        for lock in floating.locks.iter().filter(|_| only_grows) {
            for fixed in &lock.fixed {
                if let Fixed::Size(power, toughness) = *fixed {
                    self.grow(lock.entity, power, toughness);
                }
            }
        }
        only_grows
    }

    /// Whether a new effect on its source would only repeat one that lasts as long, and that nothing has come after.
    /// A free ability would otherwise pile up effects for the rest of the game.
    pub(super) fn is_repetition(&self, ability: AbilityId, env: &Env, ending: Ending) -> bool {
        let (world, info) = (&self.world, self.pool.info(ability));
        if !info.is_idempotent
            || !matches!(ending, Ending::EndOfTurn | Ending::Never)
            || !self.control.settings.take_shortcuts
            || world.index.is_behind()
            || !world.tables.phased.is_empty()
            || !self.record(env.this).is_permanent()
        {
            return false;
        }
        // Among entangled effects, one on another object may have granted an ability that competes.
        let is_rival = |it: &&Floating| {
            let competes = self.pool.info(it.ability).layers.intersects(info.layers);
            it.locks
                .iter()
                .any(|lock| lock.entity == env.this && competes || world.index.is_entangled && it.ability != ability)
        };
        let rivals = world.tables.floating.iter().rev().filter(is_rival);
        let mut repeated =
            rivals.take_while(|it| it.ability == ability && it.ending == ending && self.has_same_colors(it, env));
        // An entangled effect may wait for the first of them (613.8b), and so come before the second.
        let Some(model) = repeated.nth(usize::from(world.index.is_entangled)) else { return false };
        // Any newer object could come to have an ability that applies after the model (613.7a).
        world.battlefield.iter().rev().chain(&world.index.listeners).all(|&it| self.record(it).timestamp < model.id)
    }

    /// Whether the color words of an effect still say what they did when it began (612.1).
    fn has_same_colors(&self, floating: &Floating, env: &Env) -> bool {
        let [Static::Modify { changes, .. }] = self.pool.statements(floating.ability) else { return false };
        let mut fixed = floating.locks.iter().flat_map(|lock| lock.fixed.iter().zip(changes));
        fixed.all(|(fixed, change)| !matches!(fixed, Fixed::Colors(_)) || *fixed == self.scope(env).fix(change))
    }

    /// Whether an ability is left unapplied, because it defines the size of a card that no rule asks the size of.
    #[inline]
    pub(super) fn is_size_moot(&self, info: &AbilityInfo, zone: Zone) -> bool {
        info.only_defines_size && zone != Zone::Battlefield && !self.world.concerns.contains(Concerns::SIZES_READ)
    }

    /// An object's power and toughness, with what was [left unapplied](Self::is_size_moot).
    pub(crate) fn shown_size(&self, entity: Entity, object: &Object) -> [i32; 2] {
        let mut size = [object.traits.power, object.traits.toughness];
        let is_hidden = object.is(Flags::FACE_DOWN);
        let Some(zone) = object.zone.filter(|_| object.is_marked(Marks::MODIFIES) && !is_hidden) else { return size };
        let printed = self.traits_of(object.base, object.owner);
        for held in &self.details_of(object).abilities {
            let ability = self.pool.ability(held.ability);
            if self.is_size_moot(self.pool.info(held.ability), zone) && ability.zones.contains(zone.set()) {
                let scope = self.held_scope(entity, held).affecting(entity);
                let parts = size.iter_mut().zip([printed.power, printed.toughness]);
                for ((part, printed), value) in parts.zip(defined_size(ability).unwrap_or_default()) {
                    *part = value.map_or(*part, |it| part.saturating_sub(printed).saturating_add(scope.value(it)));
                }
            }
        }
        size
    }
}
