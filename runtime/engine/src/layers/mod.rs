//! Continuous effects (613), and the index of the abilities in force.
//!
//! Objects hold their current traits. Whatever could change them marks the index stale, and [`Game::refresh`] then
//! works everything out again.

mod change;
mod floating;
mod order;

use cardwright_ir::{EventKind, Types, Zone};
use serde::{Deserialize, Serialize};

pub(crate) use floating::{Ending, Floating, Remaining};

use crate::events::Events;
use crate::ids::Timestamp;
use crate::mana::Known;
use crate::masks::{Hooks, Kinds, Rules, Touch};
use crate::object::{Flags, Held, Identity, Object};
use crate::{Entity, Game, Player};

/// An ability that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Active {
    pub source: Entity,
    pub held: Held,
    /// Its position among the source's abilities.
    pub index: u16,
    /// The floating effect that it is, if it was established.
    pub floating: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Index {
    /// The objects whose own abilities may belong in the index, oldest first.
    pub listeners: Vec<Entity>,
    /// The objects whose traits the layers have changed.
    pub modified: Vec<Entity>,
    /// The abilities that answer events or change rules, oldest source first and floating ones last.
    pub active: Vec<Active>,
    pub hooks: Hooks,
    /// The kinds of event that anything could notice.
    pub heard: Kinds,
    pub watched: Touch,
    pub reworded: bool,
    pub stale: bool,
}

impl Game<'_> {
    /// Brings every object's traits, and the index, up to date.
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.world.index.stale {
            self.recompute();
        }
    }

    pub(crate) fn listen_to(&mut self, entity: Entity) {
        let index = &mut self.world.index;
        if let Err(at) = index.listeners.binary_search(&entity) {
            index.listeners.insert(at, entity);
        }
        index.stale = true;
    }

    #[inline(never)]
    fn recompute(&mut self) {
        // Each object that may have changed hands, with its controller so far.
        let mut controllers: Vec<(Entity, Player)> = Vec::new();
        loop {
            let world = &mut self.world;
            world.index.listeners.retain(|listener| !world.objects[listener.index()].is(Flags::GONE));
            self.undo_layers(&mut controllers);
            self.apply_layers();
            self.rebuild_index();
            if !self.end_lapsed_effects() && !self.part_partners() {
                break;
            }
        }
        self.world.index.stale = false;
        self.world.unsettled = true;
        self.world.idle = 0;
        self.world.seats.iter_mut().for_each(|seat| (seat.cheapest_quick, seat.tally) = (0, Known::Stale));
        self.hand_over(controllers);
    }

    /// Unpairs the creatures that can no longer be paired (702.95e), and says whether there were any.
    fn part_partners(&mut self) -> bool {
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

    /// The objects that may have abilities in force, oldest first.
    fn sources(&self) -> smallvec::SmallVec<[Entity; 24]> {
        let index = &self.world.index;
        let changed = index.modified.iter().filter(|&&it| self.record(it).traits.form != self.record(it).base);
        let mut sources: smallvec::SmallVec<_> = index.listeners.iter().chain(changed).copied().collect();
        if sources.len() > index.listeners.len() {
            sources.sort_unstable();
            sources.dedup();
        }
        sources.retain(|source| self.record(*source).exists());
        sources
    }

    /// Whether an ability of this object belongs in the index where the object is.
    fn listens(&self, object: &Object, held: &Held) -> bool {
        let zones = self.pool.info(held.ability).listens;
        match object.zone {
            Some(Zone::Exile) if object.is(Flags::FACE_DOWN) => false,
            Some(zone) => zones.contains(zone.set()),
            None => object.identity == Identity::Emblem && !zones.is_empty(),
        }
    }

    fn rebuild_index(&mut self) {
        let mut active = std::mem::take(&mut self.world.index.active);
        active.clear();
        for source in self.sources() {
            let object = self.record(source);
            if object.is(Flags::ENTERING) {
                continue;
            }
            let abilities = self.details_of(object).abilities.iter().enumerate();
            let in_force = abilities.filter(|(_, held)| self.listens(object, held));
            active.extend(in_force.map(|(index, &held)| Active { source, held, index: index as u16, floating: None }));
            if object.is(Flags::FACE_DOWN) && object.is_in(Zone::Battlefield) {
                let hidden = self.details(object.base).abilities.iter().enumerate();
                let usable = hidden.filter(|(_, held)| self.pool.acts_face_down(held.ability));
                active.extend(usable.map(|(index, &held)| Active {
                    source,
                    held,
                    index: index as u16,
                    floating: None,
                }));
            }
        }
        for counters in self.world.tables.counters.iter().filter(|it| self.record(it.on).is_permanent()) {
            let held = crate::pool::counter_abilities(counters.kind).map(Held::from);
            active.extend(held.map(|held| Active { source: counters.on, held, index: 0, floating: None }));
        }
        for floating in &self.world.tables.floating {
            let held = floating.ability.into();
            active.push(Active { source: floating.env.this, held, index: 0, floating: Some(floating.id) });
        }
        let mut hooks = Hooks::default();
        active.retain(|active| {
            let own = self.pool.info(active.held.ability).hooks;
            hooks |= own;
            own != Hooks::default()
        });
        let index = &mut self.world.index;
        index.heard =
            hooks.triggers | hooks.looks_back | hooks.replaces | hooks.forbids | self.world.concerns.history();
        (index.active, index.hooks) = (active, hooks);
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

    /// The activated abilities, other than mana abilities, that are in force.
    pub(crate) fn activated_abilities(&self) -> impl Iterator<Item = &Active> {
        let actives = if self.has_rule(Rules::ACTIVATED) { &self.world.index.active[..] } else { &[] };
        actives.iter().filter(|active| self.pool.info(active.held.ability).hooks.rules.contains(Rules::ACTIVATED))
    }
}
