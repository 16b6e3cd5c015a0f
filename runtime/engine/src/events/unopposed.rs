//! The commonest moves, made without the stages of the pipeline that would find nothing to do.

use cardwright_ir::{Circumstances, Place, Types, Zone};

use super::Event;
use crate::masks::{Concerns, Kinds, Rules};
use crate::object::{Flags, Identity, Marks};
use crate::pool::fixed_arrival;
use crate::query::Moment;
use crate::{Entity, Game, MAX_PERMANENTS, Player};

impl Game<'_> {
    /// Whether a card's move to the battlefield or the graveyard leaves nothing to choose or replace.
    #[inline(always)]
    pub(crate) fn is_unopposed(&self, event: &Event) -> bool {
        let (world, hooks) = (&self.world, &self.world.index.hooks);
        let Some(object) = event.subject.map(|subject| self.record(subject)) else { return false };
        let enters_plainly = || {
            let asks_more = Types::ENCHANTMENT.union(Types::PLANESWALKER);
            !object.is_marked(Marks::SHAPES_ENTRY)
                && !object.has_type(asks_more)
                && !world.index.reshapes
                && !world.index.is_entangled
                && world.battlefield.len() < MAX_PERMANENTS
                && world.tables.memory.last().is_none_or(|last| Some(last.on) < event.subject)
        };
        object.identity == Identity::Card(object.base.face)
            && !object.is(Flags::FACE_DOWN | Flags::MODIFIED)
            && object.base.details == 0
            && !(hooks.replaces | hooks.forbids | hooks.looks_back).meets(Kinds::of_event(event))
            && !world.index.is_behind()
            && !world.concerns.contains(Concerns::IMMEDIATE_TRIGGERS)
            && self.control.settings.take_shortcuts
            && (event.to != Some(Zone::Battlefield) || enters_plainly())
    }

    /// Applies the only replacement of a permanent's entering, if that is its own and says only that it enters tapped or
    /// with so many counters. Says whether it did.
    #[inline(never)]
    pub(super) fn arrange_own_entry(&mut self, entry: &mut Event) -> bool {
        let is_open = entry.is_entry() && !self.world.index.is_entangled && self.control.settings.take_shortcuts;
        let Some(permanent) = entry.result.filter(|_| is_open) else { return false };
        let abilities = self.details_of(self.record(permanent)).abilities.iter();
        let mut shaping = abilities.filter(|held| self.pool.info(held.ability).shapes_entry);
        let (Some(held), None) = (shaping.next(), shaping.next()) else { return false };
        let Some((pattern, arrival)) = fixed_arrival(self.pool.ability(held.ability)) else { return false };
        let scope = self.held_scope(permanent, held);
        if scope.matches_event(pattern, entry, Moment::Pending) {
            self.direct(entry, scope.arrival(arrival));
            self.refresh();
        }
        true
    }

    /// Makes a move if it is unopposed, and says whether it was.
    #[inline(always)]
    pub(crate) fn try_unopposed(&mut self, event: Event) -> bool {
        let is_unopposed = self.is_unopposed(&event);
        if is_unopposed {
            self.move_unopposed(event);
        }
        is_unopposed
    }

    /// Makes such a move. A permanent enters under the control of the event's actor.
    #[inline(always)]
    pub(crate) fn move_unopposed(&mut self, event: Event) {
        let (Some(old), Some(from), Some(to), Some(actor)) = (event.subject, event.from, event.to, event.actor) else {
            return;
        };
        let new = self.move_card(old, (from, to), actor, event.circumstances.contains(Circumstances::RESOLVED));
        let world = &self.world;
        if world.index.is_behind()
            || world.index.heard.meets(Kinds::of_event(&event))
            || world.log.is_some()
            || self.has_rule(Rules::STATE_TRIGGER)
        {
            self.tell_of_move(Event { result: Some(new), ..event });
        }
    }

    #[inline(always)]
    fn move_card(&mut self, old: Entity, (from, to): (Zone, Zone), controller: Player, resolves: bool) -> Entity {
        let new = self.successor(old, to);
        if to == Zone::Battlefield {
            let cast_from = self.record(old).cast_from.filter(|_| resolves);
            let permanent = self.world.object_mut(new);
            (permanent.flags, permanent.cast_from) = (Flags::NEW_THIS_TURN, cast_from);
            (permanent.base_controller, permanent.traits.controller) = (controller, controller);
        }
        self.retire_from(from, old, Some(new));
        self.insert_in(to, new, Place::FromTop(0));
        new
    }

    #[inline(never)]
    fn tell_of_move(&mut self, event: Event) {
        let earlier_events = self.world.tables.history.len();
        self.record_events(&[event]);
        self.refresh();
        self.trigger_on(&[event], false, earlier_events, None);
        self.trigger_on_states(false);
    }
}
