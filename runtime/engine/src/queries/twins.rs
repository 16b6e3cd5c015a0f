//! Tells which objects a choice need not tell apart.

use crate::Entity;
use crate::Player;
use crate::floors::Position;
use crate::queries::rules::Statement;
use crate::state::env::{Binding, Env};
use crate::state::floating::{Ending, Floating};
use crate::state::object::{Flags, Object};
use cardwright_ir::Static;

impl<'p> Position<'p> {
    /// Whether two objects differ in nothing that could matter.
    pub(crate) fn are_interchangeable(&self, one: Entity, other: Entity) -> bool {
        let state = &self.state;
        let (a, b) = (self.record(one), self.record(other));
        let flags = (a.flags - Flags::BOOKKEEPING) | (b.flags & Flags::BOOKKEEPING);
        let is_alike = Object { timestamp: b.timestamp, known_to: b.known_to, flags, ..*a } == *b && a.zone.is_some();
        if one == other || !is_alike {
            return one == other;
        }
        let counters = |holder| state.counters_on(holder).iter().map(|it| (it.kind, it.count));
        let memories = |holder| state.memories_of(holder).iter().map(|it| (it.name, &it.value));
        let is_settled = |it| state.held_last_upkeep.contains(&it);
        counters(one).eq(counters(other))
            && memories(one).eq(memories(other))
            && is_settled(one) == is_settled(other)
            && state.item(one).map(|it| &it.parts) == state.item(other).map(|it| &it.parts)
            && state.combat.defender_of(one) == state.combat.defender_of(other)
            && self.foes_of(one).eq(self.foes_of(other))
            && self.goaders_of(one) == self.goaders_of(other)
            && !self.is_singled_out(one)
            && !self.is_singled_out(other)
    }

    /// What a creature blocks, or is blocked by.
    pub(crate) fn foes_of(&self, creature: Entity) -> impl Iterator<Item = Entity> {
        let sides = self.state.combat.blocks.iter().flat_map(|pair| [(pair.0, pair.1), (pair.1, pair.0)]);
        sides.filter(move |side| side.0 == creature).map(|side| side.1)
    }

    /// Who has goaded a creature, and until when.
    fn goaders_of(&self, creature: Entity) -> Vec<(Player, Option<Ending>)> {
        let ending = |it: &Statement<'_>| Some(self.floating(it.active.floating?)?.ending);
        self.goads_on(creature).map(|it| (it.scope.you, ending(&it))).collect()
    }

    fn only_goads(&self, effect: &Floating) -> bool {
        matches!(self.pool.statements(effect.ability), [Static::Goad(_)])
    }

    /// Whether anything else in the game refers to an object.
    fn is_singled_out(&self, entity: Entity) -> bool {
        let state = &self.state;
        let names = |env: &Env| {
            env.this == entity
                || env.locals.iter().any(|local| matches!(&local.value, Binding::Set(set) if set.contains(&entity)))
                || env.events.iter().any(|it| it.subject == Some(entity))
        };
        state.battlefield.iter().any(|&it| state.object(it).host == Some(entity))
            || state
                .stack
                .iter()
                .any(|it| it.targets().any(|aim| aim == entity) || it.entity != entity && names(&it.env))
            || state
                .floating
                .iter()
                .filter(|it| !self.only_goads(it))
                .any(|it| names(&it.env) || it.locks.iter().any(|lock| lock.entity == entity))
            || state.castable.iter().any(|it| it.card() == entity)
            || state.merged.iter().any(|it| it.permanent == entity)
            || state.activations.iter().any(|used| used.0 == entity)
            || state.history.iter().any(|past| past.event.subject == Some(entity) || past.event.other == Some(entity))
    }
}
