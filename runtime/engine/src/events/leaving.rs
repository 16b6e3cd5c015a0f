//! A player leaves a game that goes on without them (800.4).

use cardwright_ir::{EventKind, Place, Zone};

use crate::floors::World;
use crate::state::command::Designation;
use crate::state::event::Events;
use crate::state::ids::{Set, TurnOrder};
use crate::state::masks::Changes;
use crate::state::object::{Flags, Object, PUBLIC};
use crate::{Entity, Event, Player};

impl World<'_> {
    /// Takes out the players who have lost, with all that they own but their permanents (800.4a). Returns the events in
    /// which those leave, as abilities can see (603.6c).
    pub(crate) fn remove_losers(&mut self) -> Events {
        let leaving = TurnOrder::new(self.state.lost & self.state.present, self.state.turn.active);
        let mut events = Events::new();
        leaving.for_each(|player| self.remove_belongings(player, &mut events));
        let state = self.state_mut();
        for player in leaving {
            state.present &= !player.bit();
            state.object_mut(player.entity()).flags |= Flags::GONE;
            state.seat_mut(player).mana.clear();
        }
        (state.has_strays, state.unsettled) = (true, true);
        self.relist_everything();
        self.touch(Changes::all());
        self.refresh();
        events
    }

    fn remove_belongings(&mut self, player: Player, events: &mut Events) {
        let mut all = Vec::new();
        Zone::ALL.into_iter().for_each(|zone| self.state.each_in(zone, |entity| all.push(entity)));
        all.retain(|&it| self.record(it).owner == player || self.record(it).controller() == player);
        for &entity in &all {
            // 708.9
            if self.record(entity).owner == player
                && self.record(entity).is(Flags::FACE_DOWN)
                && !self.record(entity).is_in(Zone::Exile)
            {
                self.show(entity, PUBLIC);
            }
            match *self.record(entity) {
                object if object.owner != player => {}
                object if object.is_in(Zone::Battlefield) => {
                    let departure = self.departure(EventKind::Move, entity, Zone::Exile);
                    events.push(Event { to: None, is_vetted: true, ..departure });
                }
                _ => _ = self.retire(entity, None),
            }
        }
        let state = self.state_mut();
        let is_theirs = |entity: Entity| state.objects.0[entity.index()].owner == player;
        let mut unlisted: Set = state.emblems.extract_if(.., |it| is_theirs(*it)).collect();
        // 702.26k
        unlisted.extend(state.phased.extract_if(.., |it| is_theirs(it.permanent)).map(|it| it.permanent));
        unlisted.extend(state.seat_mut(player).venture.take().map(|it| it.dungeon));
        state.seat_mut(player).last_held = all;
        unlisted.into_iter().for_each(|entity| self.remove_from_game(entity));
    }

    /// 725.4, 726.4
    fn pass_on_designations(&mut self, events: &mut Events) {
        for at in 0..self.state.designations.len() {
            let Designation { action, source, .. } = self.state.designations[at];
            if source.is_some_and(|it| !self.state.is_present(self.record(it).owner)) {
                self.vacate(at);
                let mut offers = self.state.players().map(|heir| self.action_event(heir, action));
                events.extend(offers.find(|event| self.permits(event, None).is_ok()));
            }
        }
    }

    /// Ends the abilities and copies that absent players control. Returns the events that exile whatever else they do
    /// (800.4a, 800.4c), and in which their designations pass on, now that none of their permanents can forbid that.
    pub(crate) fn remove_strays(&mut self) -> Events {
        self.state_mut().has_strays = false;
        // 702.26n
        let state = self.state_mut();
        let is_stray = |it: &Object| state.present & (it.controller().bit() | it.base_controller.bit()) == 0;
        let phased: Set = state
            .phased
            .extract_if(.., |it| is_stray(&state.objects.0[it.permanent.index()]))
            .map(|it| it.permanent)
            .collect();
        phased.into_iter().for_each(|it| _ = self.relocate(it, Zone::Exile, Place::FromTop(0), false));
        let mut strays = Vec::new();
        [Zone::Stack, Zone::Battlefield].into_iter().for_each(|zone| self.state.each_in(zone, |it| strays.push(it)));
        strays.retain(|&it| !self.state.is_present(self.record(it).controller()));
        let mut events = Events::new();
        self.pass_on_designations(&mut events);
        for stray in strays {
            if self.record(stray).is_in(Zone::Stack) && !self.record(stray).is_card() {
                self.retire(stray, None);
            } else {
                events.push(Event { is_vetted: true, ..self.departure(EventKind::Move, stray, Zone::Exile) });
            }
        }
        events
    }

    /// Does what is due as the turn of a player who has left would have begun (800.4k).
    pub(crate) fn pass_over_turn(&mut self, absent: Player) {
        self.end_effects_awaiting(absent);
        // They phase in during the next untap step (702.26n).
        let phased = self.state_mut().phased.iter_mut();
        phased.filter(|it| it.returns_for == Some(absent)).for_each(|it| it.returns_for = None);
    }
}
