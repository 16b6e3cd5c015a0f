//! Continuous effects (613), and the index of the abilities in force.
//!
//! Objects hold their current traits, and whatever could change them tells the index. [`Game::refresh`] then revises the
//! objects concerned or, where effects could depend on one another, works everything out again.

mod change;
mod dependency;
mod direct;
mod floating;
mod index;
mod order;
mod revise;

use cardwright_ir::{EventKind, Types};

pub(crate) use floating::{Ending, Floating, Remaining};
pub(crate) use index::{Active, Index};

use crate::events::Events;
use crate::mana::Known;
use crate::masks::{Concerns, Touch};
use crate::object::{Flags, Object};
use crate::{Entity, Game, Player};

impl Game<'_> {
    /// Brings every object's traits, and the index, up to date.
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.world.index.is_behind() {
            self.catch_up();
        }
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        self.world.idle = 0;
        if self.world.index.stale || self.world.index.is_entangled || self.revise().is_none() {
            self.recompute();
        }
        let world = &mut self.world;
        world.index.minds_steps = world.index.watched.contains(Touch::TURN)
            || world.concerns.history().hears(EventKind::BeginStep)
            || world.concerns.contains(Concerns::UPKEEPS)
            || world.tables.floating.iter().any(Floating::is_timed);
    }

    /// Has everything worked out again, with this object's abilities among the rest.
    pub(crate) fn listen_to(&mut self, entity: Entity) {
        self.world.index.add_listener(entity);
        self.world.index.stale = true;
    }

    #[inline(never)]
    fn recompute(&mut self) {
        // Each object that may have changed hands, with its controller so far.
        let mut controllers: Vec<(Entity, Player)> = Vec::new();
        let index = &mut self.world.index;
        while let Some(source) = index.sources_changed.pop() {
            index.add_listener(source);
        }
        loop {
            let world = &mut self.world;
            world.index.listeners.retain(|listener| !world.objects[listener.index()].is(Flags::GONE));
            self.world.index.stale = true;
            self.undo_layers(&mut controllers);
            self.apply_layers();
            self.rebuild_index();
            self.world.list_notable();
            if !self.end_lapsed_effects() && !self.part_partners() {
                break;
            }
        }
        self.world.index.mark_fresh();
        self.world.unsettled = true;
        self.world.forget_readiness();
        self.world.seats.iter_mut().for_each(|seat| seat.tally = Known::STALE);
        self.hand_over(controllers);
    }

    /// Unpairs the creatures that can no longer be paired (702.95e), and says whether there were any.
    fn part_partners(&mut self) -> bool {
        self.world.index.is_entangled |= !self.world.tables.partners.is_empty();
        let mut partners = self.world.tables.partners.clone();
        partners.retain(|&(one, other)| self.can_be_partners(one, other));
        let has_changed = partners.len() < self.world.tables.partners.len();
        if has_changed {
            self.world.tables_mut().partners = partners;
        }
        has_changed
    }

    pub(crate) fn can_be_partners(&self, one: Entity, other: Entity) -> bool {
        let [one, other] = [one, other].map(|entity| self.record(entity));
        one.controller() == other.controller()
            && [one, other].iter().all(|it| it.is_permanent() && it.has_type(Types::CREATURE))
    }

    fn undo_layers(&mut self, controllers: &mut Vec<(Entity, Player)>) {
        let is_first_pass = controllers.is_empty();
        let mut modified = std::mem::take(&mut self.world.index.modified);
        modified.retain(|&entity| {
            let Object { base, base_controller, traits, flags, .. } = *self.record(entity);
            // What is gone keeps its last traits, and what is phased out keeps them until it returns.
            if !flags.intersects(Flags::GONE | Flags::PHASED_OUT) {
                if is_first_pass && traits.controller != base_controller && !flags.contains(Flags::ENTERING) {
                    controllers.push((entity, traits.controller));
                }
                self.world.object_mut(entity).flags -= Flags::MODIFIED;
                self.dress(entity, base);
            }
            flags.contains(Flags::PHASED_OUT) && !flags.contains(Flags::GONE)
        });
        self.world.index.modified = modified;
    }

    pub(crate) fn mark_modified(&mut self, entity: Entity) {
        let object = self.world.object_mut(entity);
        if !object.is(Flags::MODIFIED) {
            object.flags |= Flags::MODIFIED;
            self.world.index.modified.push(entity);
        }
    }

    /// Does what follows from changes of control (302.6, 506.4).
    fn hand_over(&mut self, mut controllers: Vec<(Entity, Player)>) {
        for &entity in &self.world.index.modified {
            let object = self.record(entity);
            if object.controller() != object.base_controller
                && object.exists()
                && !object.is(Flags::ENTERING)
                && controllers.iter().all(|known| known.0 != entity)
            {
                controllers.push((entity, object.base_controller));
            }
        }
        if controllers.is_empty() {
            return;
        }
        let mut events = Events::new();
        for (entity, before) in controllers {
            let now = self.record(entity).controller();
            if now != before {
                self.world.object_mut(entity).flags |= Flags::NEW_THIS_TURN;
                self.remove_from_combat(entity);
                if self.world.concerns.contains(Concerns::UPKEEPS) {
                    let tables = self.world.tables_mut();
                    tables.held_this_upkeep.retain(|&it| it != entity);
                    tables.held_last_upkeep.retain(|&it| it != entity);
                }
                if let Some(item) = self.world.stack.iter_mut().find(|item| item.entity == entity) {
                    item.env.you = now;
                }
                events.push(self.event(EventKind::GainControl).by(now).of(entity).to(before.entity()));
            }
        }
        if !events.is_empty() {
            self.announce(&events);
            // Effects that ask what is new, or in combat, have to be worked out again.
            self.world.touch(Touch::TURN);
            self.refresh();
        }
    }
}
