//! Continuous effects (613).
//!
//! Objects hold their current traits. A change outdates the objects that it could reach, and [`World::refresh`] takes
//! just those through the layers. Where that alters what some effect reads, it outdates that effect's objects in turn.
//! An effect reads only what earlier layers have settled, so this comes to an end. While that is not so, and one effect
//! could depend on another, every object that any effect could reach goes through the layers together.

pub(crate) mod change;
pub(crate) mod dependency;
pub(crate) mod order;
pub(crate) mod reach;

use cardwright_ir::{EventKind, Symbol, Types, Zone};
use smallvec::SmallVec;

use crate::floors::World;
use crate::pool::builtin::counter_abilities;
use crate::state::aspects::Aspects;
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::masks::{Changes, Concerns};
use crate::state::object::{Flags, Traits};
use crate::{Entity, Player};

impl World<'_> {
    /// Brings every object's traits, and the index, up to date.
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.state.continuous.is_behind {
            self.catch_up();
        }
    }

    /// Has an object's traits worked out again.
    pub(crate) fn outdate(&mut self, entity: Entity) {
        let state = self.state_mut();
        let object = state.object_mut(entity);
        if !object.is(Flags::OUTDATED) {
            object.flags |= Flags::OUTDATED;
            state.continuous.outdated.push(entity);
        }
        state.continuous.is_behind = true;
    }

    /// Likewise for one that came, went or is another object to the effects, and has its abilities listed again.
    pub(crate) fn relist(&mut self, entity: Entity) {
        self.outdate(entity);
        self.state_mut().object_mut(entity).flags |= Flags::MOVED;
        self.reindex(entity);
    }

    /// Has all that the layers and the index hold worked out again.
    pub(crate) fn relist_everything(&mut self) {
        let mut all = self.state.emblems.clone();
        all.extend(self.state.designations.iter().filter_map(|it| it.source));
        Zone::ALL.into_iter().for_each(|zone| self.state.each_in(zone, |entity| all.push(entity)));
        all.extend(self.state.entering.iter().map(|it| it.entity));
        all.into_iter().for_each(|entity| self.relist(entity));
        self.state_mut().continuous.needs_survey = true;
        self.drop_caches();
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        self.caches_mut().idle = 0;
        // Each object that has changed hands, with its controller until now.
        let mut controllers = Vec::new();
        while self.state.continuous.is_behind {
            if !self.takes_shortcuts {
                self.relist_everything();
            }
            let changed = std::mem::take(&mut self.state_mut().continuous.changed);
            if !changed.is_empty() {
                self.outdate_readers(|_, reads| reads.changes.intersects(changed));
            }
            if std::mem::take(&mut self.state_mut().continuous.has_ended_floating) {
                self.unindex_floating();
            }
            if !self.state.continuous.outdated.is_empty() || self.state.continuous.needs_survey {
                self.rework(&mut controllers);
            }
            if !self.state.continuous.unlisted.is_empty() && self.state.continuous.outdated.is_empty() {
                self.update_index();
            }
            let continuous = &mut self.state_mut().continuous;
            continuous.is_behind = !continuous.outdated.is_empty();
            if !continuous.is_behind && continuous.has_lasting {
                self.end_lapsed_effects();
                self.part_partners();
            }
        }
        if !controllers.is_empty() {
            self.hand_over(controllers);
        }
    }

    /// Takes the outdated objects through the layers, and outdates those that this bears on.
    fn rework(&mut self, controllers: &mut Vec<(Entity, Player)>) {
        let was_whole = self.state.continuous.is_interdependent;
        if self.state.continuous.needs_survey {
            self.survey();
        }
        let is_whole = self.state.continuous.is_interdependent;
        // When a dependency ends, the effect that waited goes back to its place, for every object that it applies to.
        if is_whole != was_whole || is_whole && !self.state.continuous.outdated.is_empty() {
            self.outdate_all_reached();
        }
        let objects = Set::from_slice(&self.state.continuous.outdated);
        self.state_mut().continuous.outdated.clear();
        let before: SmallVec<[Traits; 4]> = objects.iter().map(|&entity| self.undo_layers(entity)).collect();
        let mut listed = Vec::new();
        self.apply_layers(&objects, &mut listed);
        let mut changed = Aspects::empty();
        for (&entity, before) in objects.iter().zip(&before) {
            changed |= self.follow_change(entity, before, controllers);
        }

        self.update_listed(listed);
        if !self.state.continuous.reaches.is_empty() || changed.intersects(self.state.continuous.reads) {
            self.outdate_readers(|scope, reads| {
                reads.aspects.intersects(changed) || reads.classes.iter().any(|it| scope.has_moved(it, &objects))
            });
        }
        objects.iter().for_each(|&it| self.state_mut().object_mut(it).flags -= Flags::OUTDATED | Flags::MOVED);
        if self.state.continuous.needs_survey {
            self.survey();
            if self.state.continuous.is_interdependent && !is_whole {
                self.outdate_all_reached();
            }
        }
    }

    /// Takes an object back to its copiable values, and returns its traits until now. What is gone keeps its last
    /// traits, and what is phased out keeps them until it returns.
    fn undo_layers(&mut self, entity: Entity) -> Traits {
        let object = self.record(entity);
        let (traits, base) = (object.traits, object.base);
        if object.is(Flags::MODIFIED) && object.exists() {
            self.state_mut().object_mut(entity).flags -= Flags::MODIFIED;
            self.dress(entity, base);
        }
        traits
    }

    /// Does what follows from a change of traits, and says what other objects could see of it.
    fn follow_change(&mut self, entity: Entity, before: &Traits, controllers: &mut Vec<(Entity, Player)>) -> Aspects {
        let object = self.record(entity);
        let changed = Aspects::between(before, &object.traits);
        if changed.is_empty() || object.is(Flags::ENTERING) {
            return Aspects::empty();
        } else if changed == Aspects::SIZE {
            self.follow_resizing(entity);
            return changed;
        }
        let makes_mana = before.summary.makes_mana() || object.traits.summary.makes_mana();
        if changed.contains(Aspects::CONTROLLER) && controllers.iter().all(|known| known.0 != entity) {
            controllers.push((entity, before.controller));
        }
        if changed.intersects(Aspects::ABILITIES | Aspects::CONTROLLER) {
            self.reindex(entity);
        }
        self.state_mut().unsettled = true;
        self.enable(self.record(entity).controller());
        if makes_mana {
            self.drop_caches();
        }
        changed
    }

    /// Has state-based actions checked if an object's new size could call for one.
    fn follow_resizing(&mut self, entity: Entity) {
        let object = self.record(entity);
        let is_doomed = object.has_type(Types::CREATURE) && object.traits.toughness <= object.damage;
        self.state_mut().unsettled |= is_doomed;
    }

    /// Takes in an addition to an object's size that is already recorded, as an effect or as counters (613.4c). No
    /// order of effects could alter what that comes to, so it needs no pass through the layers.
    pub(crate) fn grow(&mut self, entity: Entity, power: i32, toughness: i32) {
        /// Below this no sum saturates.
        const MODEST: u32 = 1 << 20;
        let (state, object) = (&self.state, self.record(entity));
        let numbers = [power, toughness, object.traits.power, object.traits.toughness];
        if !self.takes_shortcuts
            || state.continuous.reads.contains(Aspects::SIZE)
            || state.continuous.is_interdependent
            || state.continuous.has_lasting
            || state.concerns.contains(Concerns::SIZE_SWITCHES)
            || !object.is_permanent()
            || numbers.iter().any(|number| number.unsigned_abs() >= MODEST)
        {
            return self.outdate(entity);
        }
        let object = self.state_mut().object_mut(entity);
        object.flags |= Flags::MODIFIED;
        (object.traits.power, object.traits.toughness) =
            (object.traits.power + power, object.traits.toughness + toughness);
        self.caches_mut().idle = 0;
        self.follow_resizing(entity);
    }

    /// Takes in that an object has gained so many counters of a kind, or lost them if that is negative.
    pub(crate) fn note_counters(&mut self, holder: Entity, kind: Symbol, gain: i32) {
        if let Some((power, toughness)) = self.pool.size_counter(kind) {
            self.grow(holder, power.saturating_mul(gain), toughness.saturating_mul(gain));
        } else if self.pool.keyword_counter(kind).is_some() {
            let continuous = &mut self.state_mut().continuous;
            (continuous.has_keyword_counters, continuous.needs_survey) = (true, true);
            self.outdate(holder);
        } else if counter_abilities(kind).next().is_some() {
            self.state_mut().index.has_ruled_counters = true;
            self.relist(holder);
        }
    }

    pub(crate) fn note_attachment(&mut self, attachment: Entity) {
        let state = self.state_mut();
        state.unsettled = true;
        if let Some(host) = state.object(attachment).host {
            state.object_mut(host).flags |= Flags::BEARER;
        }
        self.relist(attachment);
        self.touch(Changes::ATTACHMENT);
    }

    /// Pairs two creatures (702.95).
    pub(crate) fn pair(&mut self, one: Entity, other: Entity) {
        self.state_mut().partners.extend([(one, other), (other, one)]);
        self.note_lasting();
    }

    /// Notes that something began or ended which lasts only while a condition holds.
    pub(crate) fn note_lasting(&mut self) {
        let continuous = &mut self.state_mut().continuous;
        (continuous.needs_survey, continuous.is_behind) = (true, true);
        self.touch(Changes::all());
    }

    /// Unpairs the creatures that can no longer be paired (702.95e).
    fn part_partners(&mut self) {
        let mut partners = self.state.partners.clone();
        partners.retain(|&(one, other)| self.can_be_partners(one, other));
        if partners.len() < self.state.partners.len() {
            self.state_mut().partners = partners;
            self.note_lasting();
        }
    }

    /// Does what follows from changes of control (302.6, 506.4).
    fn hand_over(&mut self, controllers: Vec<(Entity, Player)>) {
        let mut events = Events::new();
        for (entity, before) in controllers {
            let now = self.record(entity).controller();
            if now != before {
                self.remove_from_combat(entity);
                let state = self.state_mut();
                state.object_mut(entity).flags |= Flags::NEW_THIS_TURN;
                state.held_this_upkeep.retain(|&it| it != entity);
                state.held_last_upkeep.retain(|&it| it != entity);
                if let Some(item) = state.stack.iter_mut().find(|item| item.entity == entity) {
                    item.env.you = now;
                }
                if state.is_present(now) {
                    events.push(self.event(EventKind::GainControl).by(now).of(entity).to(before.entity()));
                } else {
                    (state.has_strays, state.unsettled) = (true, true);
                }
            }
        }
        if !events.is_empty() {
            self.drop_caches();
            self.announce(&events);
            // Effects that ask what is new, or in combat, have to be worked out again.
            self.touch(Changes::TURN);
            self.refresh();
        }
    }
}
