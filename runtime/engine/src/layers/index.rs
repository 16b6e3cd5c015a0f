//! The index of the abilities in force, and the news that it has yet to take in.

use cardwright_ir::{Symbol, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::revise::{MAX_NEWS, Standing};
use super::{Ending, Floating};
use crate::casting::SURPRISES;
use crate::ids::Timestamp;
use crate::mana::TAPPING;
use crate::masks::{Hooks, Kinds, Rules, Touch};
use crate::object::{Flags, Held, Identity, Object};
use crate::pool::{AbilityInfo, counter_abilities};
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
    /// Those of them that could give each player a move, apart from the cards in hand.
    pub offers: [Vec<Active>; 2],
    /// The static abilities that change objects, unless the effects are entangled.
    pub(super) standing: Vec<Standing>,
    pub hooks: Hooks,
    /// The kinds of event that anything could notice.
    pub heard: Kinds,
    /// A change to one of these has everything worked out again.
    pub watched: Touch,
    /// The zones in which any object's coming or going is news.
    pub reaches: Touch,
    /// Some effect in force is not [separable](crate::pool::Modifier).
    pub is_entangled: bool,
    /// An effect could change what kind of permanent is entering, or how it enters.
    pub reshapes: bool,
    /// Something depends on which step it is, or ends with one.
    pub minds_steps: bool,
    pub has_ruled_counters: bool,
    pub reworded: bool,
    /// Everything must be worked out again.
    pub stale: bool,
    /// There is news in the fields below.
    has_news: bool,
    /// The objects that came, went or were attached.
    pub(super) sources_changed: Vec<Entity>,
    /// The objects whose traits must be worked out again.
    pub(super) objects_changed: Vec<Entity>,
    /// A floating effect with hooks began or ended.
    pub(super) floating_changed: bool,
    /// `active` has changed, other than by additions that `hooks` and `offers` have taken in.
    pub(super) is_unsummed: bool,
}

crate::storage::overwritable!(
    Index { listeners, modified, active, offers, standing, sources_changed, objects_changed },
    copying {
        hooks,
        heard,
        watched,
        reaches,
        is_entangled,
        reshapes,
        minds_steps,
        has_ruled_counters,
        reworded,
        stale,
        has_news,
        floating_changed,
        is_unsummed
    }
);

impl Index {
    #[inline]
    pub fn is_behind(&self) -> bool {
        self.stale | self.has_news
    }

    pub(super) fn mark_fresh(&mut self) {
        (self.stale, self.has_news, self.floating_changed) = (false, false, false);
        self.sources_changed.clear();
        self.objects_changed.clear();
    }

    #[inline(never)]
    pub fn note_source(&mut self, entity: Entity) {
        self.sources_changed.push(entity);
        self.has_news = true;
    }

    #[inline(never)]
    pub fn note_change(&mut self, entity: Entity) {
        if self.objects_changed.len() >= MAX_NEWS {
            self.stale = true;
        } else if !self.objects_changed.contains(&entity) {
            self.objects_changed.push(entity);
        }
        self.has_news = true;
    }

    pub(super) fn note_floating(&mut self) {
        (self.floating_changed, self.has_news) = (true, true);
    }

    #[inline(always)]
    fn add_hooks(&mut self, active: &Active, info: &AbilityInfo, controller: Player) {
        self.hooks |= info.hooks;
        if info.hooks.rules.intersects(Rules::ACTIVATED | Rules::DISTANT_CAST) {
            self.offers[controller.index()].push(*active);
            if info.terms.is_shared {
                self.offers[controller.opponent().index()].push(*active);
            }
        }
    }

    pub(super) fn add_listener(&mut self, entity: Entity) {
        if self.listeners.last().is_none_or(|&last| last < entity) {
            self.listeners.push(entity);
        } else if let Err(at) = self.listeners.binary_search(&entity) {
            self.listeners.insert(at, entity);
        }
    }
}

impl Game<'_> {
    /// Takes in that an object has gained so many counters of a kind, or lost them if that is negative.
    pub(crate) fn note_counters(&mut self, holder: Entity, kind: Symbol, gain: i32) {
        if let Some((power, toughness)) = self.pool.size_counter(kind) {
            self.grow(holder, power.saturating_mul(gain), toughness.saturating_mul(gain));
        } else if self.pool.keyword_counter(kind).is_some() {
            self.world.index.note_change(holder);
        } else if counter_abilities(kind).next().is_some() {
            self.world.index.has_ruled_counters = true;
            self.listen_to(holder);
        }
    }

    pub(crate) fn note_attachment(&mut self, attachment: Entity) {
        self.world.unsettled = true;
        if let Some(host) = self.record(attachment).host {
            self.world.object_mut(host).flags |= Flags::BEARER;
        }
        self.world.index.note_source(attachment);
        self.world.touch(Touch::ATTACHMENT);
    }

    /// The objects that may have abilities in force, oldest first.
    pub(super) fn sources(&self) -> SmallVec<[Entity; 24]> {
        let index = &self.world.index;
        let mut sources = SmallVec::from_slice(&index.listeners);
        for &entity in &index.modified {
            if self.record(entity).traits.form != self.record(entity).base {
                sources.push(entity);
            }
        }
        if sources.len() > index.listeners.len() {
            sources.sort_unstable();
            sources.dedup();
        }
        sources.retain(|source| self.record(*source).exists());
        sources
    }

    /// Whether an ability of this object belongs in the index where the object is.
    #[inline]
    pub(super) fn listens(&self, object: &Object, held: &Held) -> bool {
        let info = self.pool.info(held.ability);
        let zones = info.listens;
        match object.zone {
            Some(Zone::Exile) if object.is(Flags::FACE_DOWN) => false,
            Some(zone) => zones.contains(zone.set()) && !self.is_size_moot(info, zone),
            None => object.identity == Identity::Emblem && !zones.is_empty(),
        }
    }

    /// Visits the abilities with hooks that an object has in force.
    fn each_active_of(&self, source: Entity, mut visit: impl FnMut(Active)) {
        let object = self.record(source);
        if !object.exists() || object.is(Flags::ENTERING) {
            return;
        }
        for (index, &held) in (0..).zip(&self.details_of(object).abilities) {
            if self.pool.info(held.ability).has_hooks && self.listens(object, &held) {
                visit(Active { source, held, index, floating: None });
            }
        }
        if object.is(Flags::FACE_DOWN) && object.is_in(Zone::Battlefield) {
            let hidden = (0..).zip(&self.details(object.base).abilities);
            let usable = hidden.filter(|(_, held)| self.pool.acts_face_down(held.ability));
            usable.for_each(|(index, &held)| visit(Active { source, held, index, floating: None }));
        }
        if self.world.index.has_ruled_counters && object.is_permanent() {
            let ruled = self.world.counters_on(source).iter().flat_map(|counters| counter_abilities(counters.kind));
            ruled.for_each(|ability| visit(Active { source, held: ability.into(), index: 0, floating: None }));
        }
    }

    pub(super) fn rebuild_index(&mut self) {
        let mut active = std::mem::take(&mut self.world.index.active);
        active.clear();
        for source in self.sources() {
            self.each_active_of(source, |it| active.push(it));
        }
        self.world.index.active = active;
        self.relist_floating();
        self.sum_hooks();
    }

    /// Brings one object's entries up to date.
    pub(super) fn relist(&mut self, source: Entity) {
        let mut active = std::mem::take(&mut self.world.index.active);
        let is_before = |it: &Active| it.floating.is_none() && it.source < source;
        let is_newest = active.last().is_none_or(is_before);
        let first = if is_newest { active.len() } else { active.partition_point(is_before) };
        let mut next = first;
        while active.get(first).is_some_and(|it| it.floating.is_none() && it.source == source) {
            active.remove(first);
            self.world.index.is_unsummed = true;
        }
        self.each_active_of(source, |it| {
            active.insert(next, it);
            next += 1;
        });
        for added in &active[first..next] {
            self.world.index.is_unsummed |= !is_newest;
            self.welcome(added);
        }
        self.world.index.active = active;
    }

    /// Lists a new floating effect at once, if it only answers events and the index has no other news. Says whether it did.
    pub(super) fn enlist_floating(&mut self, floating: &Floating) -> bool {
        let info = self.pool.info(floating.ability);
        let is_simple = info.has_hooks
            && info.hooks.rules.is_empty()
            && !info.hooks.replaces.meets(TAPPING)
            && info.layers.is_empty()
            && matches!(floating.ending, Ending::EndOfTurn | Ending::Never)
            && !self.world.index.is_behind();
        if is_simple {
            self.world.index.active.push(floating.as_active());
            self.welcome(&floating.as_active());
        }
        is_simple
    }

    /// Does what follows from an ability's coming into force.
    fn welcome(&mut self, active: &Active) {
        let (info, controller) = (self.pool.info(active.held.ability), self.record(active.source).controller());
        let world = &mut self.world;
        world.index.add_hooks(active, info, controller);
        world.index.heard |= info.hooks.heard();
        world.unsettled |= info.hooks.bear_on_state();
        if info.terms.is_shared || info.hooks.rules.intersects(SURPRISES | Rules::DISTANT_CAST | Rules::DISREGARD) {
            world.forget_readiness();
        } else if info.hooks.rules.contains(Rules::ACTIVATED) && !info.terms.is_slow {
            world.seat_mut(controller).readiness.allow_for(info.terms.least_price());
        }
    }

    pub(super) fn relist_floating(&mut self) {
        let active = &mut self.world.index.active;
        while active.pop_if(|it| it.floating.is_some()).is_some() {}
        for floating in self.world.tables.floating.iter().filter(|it| self.pool.info(it.ability).has_hooks) {
            active.push(floating.as_active());
        }
    }

    pub(super) fn sum_hooks(&mut self) {
        let (index, objects) = (&mut self.world.index, &self.world.objects);
        let active = std::mem::take(&mut index.active);
        (index.hooks, index.is_unsummed) = (Hooks::default(), false);
        index.offers.iter_mut().for_each(Vec::clear);
        for entry in &active {
            let info = self.pool.info(entry.held.ability);
            index.add_hooks(entry, info, objects[entry.source.index()].controller());
            if entry.floating.is_some() && info.hooks.rules.contains(Rules::GUARD) {
                index.hooks.rules |= Rules::GUARDS_OTHERS;
            }
        }
        (index.active, index.heard) = (active, index.hooks.heard() | self.world.concerns.history());
    }
}
