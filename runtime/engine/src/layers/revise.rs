//! Works out again only the objects that some news concerns, while every effect in force is separable.
//!
//! Its functions return `None` where the news is beyond that, and then everything is worked out again.

use cardwright_ir::{AbilityKind, Change, Selector, Static, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Active;
use super::change::Fixed;
use super::order::{Rank, rank_of};
use crate::casting::SURPRISES;
use crate::ids::Set;
use crate::mana::{Known, Tally};
use crate::masks::{Layers, Rules, Touch};
use crate::object::{Flags, Held, Marks, Object};
use crate::pool::{Modifier, Subject};
use crate::{AbilityId, Entity, Game, Player};

/// With more news than this, working out everything is no slower.
pub(super) const MAX_NEWS: usize = 48;

/// A static ability in force that changes objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    source: Entity,
    held: Held,
    rank: Rank,
    you: Player,
    host: Option<Entity>,
    /// The one object that it can apply to, unless there can be several.
    only: Option<Entity>,
    counts: bool,
}

/// An effect that may apply to the object being worked out.
#[derive(Clone, Copy)]
struct Claim<'p> {
    origin: Active,
    rank: Rank,
    modifier: &'p Modifier,
    /// For a floating effect, where it is in the table and which of its locks this is.
    lock: Option<(u32, u32)>,
    /// Once it has started to apply it goes on (613.6).
    has_started: bool,
}

/// The latest count that each player's objects share, with the change that it is for.
type Counted<'p> = [Option<(&'p Change, Fixed)>; 2];

impl<'p> Game<'p> {
    pub(super) fn revise(&mut self) -> Option<()> {
        let index = &self.world.index;
        if index.sources_changed.len() + index.objects_changed.len() > MAX_NEWS {
            return None;
        }
        let (bore_on_state, contested_mana) = (index.hooks.bear_on_state(), self.is_beyond_counting());
        if index.floating_changed {
            self.relist_floating();
            self.world.index.is_unsummed = true;
        }
        for at in 0..self.world.index.sources_changed.len() {
            self.take_in_source(self.world.index.sources_changed[at])?;
        }
        let mut counted = Counted::default();
        while let Some(entity) = self.world.index.objects_changed.pop() {
            self.rework(entity, &mut counted)?;
        }
        if self.world.index.stale {
            return None;
        } else if self.world.index.is_unsummed {
            self.sum_hooks();
            self.world.unsettled |= bore_on_state || self.world.index.hooks.bear_on_state();
            if self.has_rule(SURPRISES | Rules::DISREGARD) {
                self.world.forget_readiness();
            }
        }
        if contested_mana != self.is_beyond_counting() {
            self.world.seats.iter_mut().for_each(|seat| seat.tally = Known::STALE);
        }
        self.world.index.mark_fresh();
        Some(())
    }

    fn modifiers(&self, ability: AbilityId) -> &'p [Modifier] {
        self.pool.info(ability).separable.as_ref().map_or(&[], |separable| &separable.modifiers)
    }

    pub(super) fn standing_of(&self, source: Entity, held: Held) -> Option<Standing> {
        let separable = self.pool.info(held.ability).separable.as_ref()?;
        let counts = separable.standing.as_ref()?.census.is_some();
        let object = self.record(source);
        let only = match &separable.modifiers[..] {
            [Modifier { subject: Subject::This, .. }] => Some(source),
            [Modifier { subject: Subject::Host, .. }] => Some(object.host.unwrap_or(Entity::UNSTACKED)),
            _ => None,
        };
        let rank = rank_of(self.pool.ability(held.ability), held.granter.is_some(), object.timestamp);
        Some(Standing { source, held, rank, you: object.controller(), host: object.host, only, counts })
    }

    /// Sums up what the standing abilities read.
    pub(super) fn watch_standing(&mut self) {
        let index = &mut self.world.index;
        (index.watched, index.reaches, index.reshapes) = (Touch::empty(), Touch::empty(), false);
        for info in index.standing.iter().map(|it| self.pool.info(it.held.ability)) {
            let Some(standing) = info.separable.as_ref().and_then(|it| it.standing.as_ref()) else { continue };
            index.watched |= standing.touch;
            index.reaches |= Touch::zones(standing.reaches);
            index.reshapes |= standing.reshapes;
        }
    }

    /// Takes in that an object came, went or was attached.
    fn take_in_source(&mut self, source: Entity) -> Option<()> {
        let object = self.record(source);
        let (exists, glance) = (object.exists(), object.traits.glance);
        let (is_modified, listens) =
            (object.is(Flags::MODIFIED), !glance.listens.is_empty() || object.is(Flags::FACE_DOWN));
        if glance.marks.contains(Marks::MODIFIES) {
            self.renew_standing(source)?;
        }
        if !self.world.index.standing.is_empty() {
            self.recount(source, None);
        }
        let tables = &self.world.tables;
        let may_change = is_modified || !tables.floating.is_empty() || !tables.counters.is_empty();
        let index = &mut self.world.index;
        if exists {
            if may_change || !index.standing.is_empty() {
                index.note_change(source);
            }
            if listens {
                index.add_listener(source);
            }
        } else {
            if let Ok(at) = index.listeners.binary_search(&source) {
                index.listeners.remove(at);
            }
            if let Some(at) = index.modified.iter().rposition(|&it| it == source).filter(|_| is_modified) {
                index.modified.remove(at);
            }
        }
        if listens || index.has_ruled_counters {
            self.relist(source);
        }
        Some(())
    }

    fn renew_standing(&mut self, source: Entity) -> Option<()> {
        while let Some(at) = self.world.index.standing.iter().position(|it| it.source == source) {
            let old = self.world.index.standing.remove(at);
            self.note_subjects(&old)?;
        }
        for at in 0..self.details_of(self.record(source)).abilities.len() {
            let object = self.record(source);
            let held = self.details_of(object).abilities[at];
            if object.exists() && !self.pool.info(held.ability).layers.is_empty() && self.listens(object, &held) {
                let new = self.standing_of(source, held)?;
                self.note_subjects(&new)?;
                self.world.index.standing.push(new);
            }
        }
        self.watch_standing();
        Some(())
    }

    /// Has each object that an ability could apply to worked out again.
    fn note_subjects(&mut self, standing: &Standing) -> Option<()> {
        for modifier in self.modifiers(standing.held.ability) {
            let mut subjects = Set::new();
            match (&modifier.subject, &self.pool.statements(standing.held.ability)[modifier.statement]) {
                _ if modifier.layers.contains(Layers::CONTROL) => return None,
                (Subject::Host, _) => subjects.extend(standing.host),
                (Subject::Class(class), Static::Modify { affected: Selector::All(filter), .. }) => {
                    let scope = self.plain_scope(standing.source, standing.you);
                    scope.each_match_within(*class, filter, |member| subjects.push(member));
                    subjects.extend(self.world.entering.iter().map(|entering| entering.entity));
                }
                _ => subjects.push(standing.source),
            }
            subjects.iter().for_each(|&subject| self.world.index.note_change(subject));
        }
        Some(())
    }

    /// Tells the abilities that count such objects that one came or went or, given what it was `before`, changed.
    fn recount(&mut self, entity: Entity, before: Option<&Object>) -> bool {
        let mut is_counted = false;
        // Copies of one card stand together, and all come to the same verdict.
        let mut precedent = None;
        for at in 0..self.world.index.standing.len() {
            let standing = &self.world.index.standing[at];
            let key = Some((standing.held.ability, standing.you));
            if !standing.counts || key == precedent && standing.source != entity {
                continue;
            }
            let separable = self.pool.info(standing.held.ability).separable.as_ref();
            let Some(census) = separable.and_then(|it| it.standing.as_ref()?.census.as_ref()) else { continue };
            let scope = self.plain_scope(standing.source, standing.you);
            if scope.sifts(census, entity, self.record(entity))
                != before.is_some_and(|it| scope.sifts(census, entity, it))
            {
                // An ability that counts changes no controller, so this cannot fail.
                self.note_subjects(&{ *standing });
                is_counted = true;
            } else if standing.source != entity {
                precedent = key;
            }
        }
        is_counted
    }

    /// The effects that may apply to an object, in order.
    fn claims_on(&self, entity: Entity, claims: &mut SmallVec<[Claim<'p>; 6]>) -> Option<()> {
        let object = self.record(entity);
        let mut consider = |standing: &Standing| {
            let origin = Active { source: standing.source, held: standing.held, index: 0, floating: None };
            for modifier in self.modifiers(standing.held.ability) {
                let may_apply = match &modifier.subject {
                    Subject::This => standing.source == entity,
                    Subject::Host => standing.host == Some(entity),
                    Subject::Class(class) => class.could_suit(standing.you, object),
                    Subject::Other => false,
                };
                if may_apply {
                    claims.push(Claim { origin, rank: standing.rank, modifier, lock: None, has_started: false });
                }
            }
        };
        self.world.index.standing.iter().filter(|it| it.only.is_none_or(|only| only == entity)).for_each(&mut consider);
        if object.is(Flags::ENTERING) && object.is_marked(Marks::MODIFIES) {
            // 614.12
            for held in &self.details(object.base).abilities {
                if !self.pool.info(held.ability).layers.is_empty() && self.listens(object, held) {
                    consider(&self.standing_of(entity, *held)?);
                }
            }
        }
        for (position, floating) in (0..).zip(&self.world.tables.floating) {
            for (at, lock) in (0..).zip(&floating.locks).filter(|(_, lock)| lock.entity == entity) {
                let modifier = self.modifiers(floating.ability).iter().find(|it| it.statement == lock.statement)?;
                let (origin, rank) = (floating.as_active(), (true, floating.id));
                claims.push(Claim { origin, rank, modifier, lock: Some((position, at)), has_started: true });
            }
        }
        if !claims.is_sorted_by_key(|claim| claim.rank) {
            claims.sort_by_key(|claim| claim.rank);
        }
        Some(())
    }

    /// Works out one object's traits from the start.
    fn rework(&mut self, entity: Entity, counted: &mut Counted<'p>) -> Option<()> {
        let before = *self.record(entity);
        if !before.exists() || before.zone.is_none() {
            return Some(());
        }
        let mut claims = SmallVec::new();
        self.claims_on(entity, &mut claims)?;
        let has_counters = !before.is_in(Zone::Stack) && !self.world.counters_on(entity).is_empty();
        if claims.is_empty() && !has_counters && !before.is(Flags::MODIFIED) {
            return Some(());
        }
        self.dress(entity, before.base);
        self.world.object_mut(entity).traits.controller = before.controller();
        let mut layers =
            claims.iter().fold(Layers::empty(), |all, claim| all | claim.modifier.layers) - Layers::CONTROL;
        if has_counters {
            layers |= Layers::COUNTERS;
        }
        let mut applies = has_counters;
        while !layers.is_empty() {
            let layer = layers.first();
            layers -= layer;
            for claim in claims.iter_mut().filter(|claim| claim.modifier.layers.contains(layer)) {
                applies |= self.press(claim, entity, layer, counted);
            }
            if has_counters {
                self.apply_counters_on(entity, layer);
            }
        }
        if applies {
            self.mark_modified(entity);
        }
        if self.record(entity).traits != before.traits && !before.is(Flags::ENTERING) {
            self.follow_change(entity, &before, counted);
        }
        Some(())
    }

    /// Applies a claim's changes of one layer, and says whether it holds.
    fn press(&mut self, claim: &mut Claim<'p>, entity: Entity, layer: Layers, counted: &mut Counted<'p>) -> bool {
        let ability = self.pool.ability(claim.origin.held.ability);
        let AbilityKind::Static { statements, .. } = &ability.kind else { return false };
        let Static::Modify { changes, .. } = &statements[claim.modifier.statement] else { return false };
        if !claim.has_started && claim.modifier.layers.first() == layer {
            let scope = self.held_scope(claim.origin.source, &claim.origin.held);
            let is_subject = match &claim.modifier.subject {
                Subject::Class(class) => scope.sifts(class, entity, self.record(entity)),
                _ => true,
            };
            claim.has_started = is_subject && scope.all_hold(&ability.conditions);
        }
        for (position, change) in changes.iter().enumerate() {
            if claim.has_started && crate::pool::layer_of(change) == layer {
                let fixed = match claim.lock {
                    Some((floating, lock)) => {
                        self.world.tables.floating[floating as usize].locks[lock as usize].fixed[position]
                    }
                    None => self.fix_standing(&claim.origin, entity, change, counted),
                };
                self.apply_change(entity, change, fixed, &claim.origin, &mut Vec::new());
            }
        }
        claim.has_started
    }

    fn fix_standing(&self, origin: &Active, entity: Entity, change: &'p Change, counted: &mut Counted<'p>) -> Fixed {
        let scope = self.held_scope(origin.source, &origin.held).affecting(entity);
        let standing = self.pool.info(origin.held.ability).separable.as_ref().and_then(|it| it.standing.as_ref());
        match &mut counted[scope.you.index()] {
            _ if !standing.is_some_and(|it| it.census.is_some() && it.is_impersonal) => scope.fix(change),
            Some((known, fixed)) if std::ptr::eq(*known, change) => *fixed,
            latest => latest.insert((change, scope.fix(change))).1,
        }
    }

    /// Does what follows from a change of traits.
    fn follow_change(&mut self, entity: Entity, before: &Object, counted: &mut Counted<'p>) {
        let (now, then) = (self.record(entity).traits, &before.traits);
        self.follow_resizing(entity);
        if (now.form, now.types, now.colors, now.keywords) == (then.form, then.types, then.colors, then.keywords) {
            return;
        }
        let world = &mut self.world;
        world.unsettled |= before.is(Flags::BEARER) || before.host.is_some();
        if before.is_in(Zone::Battlefield) {
            let object = world.object(entity);
            let arrives = object.is_notable() && !before.is_notable() && !world.notable.contains(&entity);
            world.unsettled |= object.could_fall()
                || object.is(Flags::IN_COMBAT) && now.types != then.types
                || world.index.hooks.bear_on_state();
            if arrives {
                world.list_notable();
            }
        }
        // To a move that awaits a target, new traits are as good as a new object.
        world.changes.note(Touch::ZONES);
        let after = *world.object(entity);
        let seat = world.seat_mut(now.controller);
        seat.readiness.wake();
        match before.zone {
            Some(Zone::Hand) => seat.readiness.allow_for(0),
            Some(Zone::Battlefield) if Tally::of(before) != Tally::of(&after) => seat.tally = Known::STALE,
            _ => {}
        }
        if self.recount(entity, Some(before)) {
            *counted = Counted::default();
        }
        if now.form != then.form && self.details(now.form).abilities != self.details(then.form).abilities {
            self.relist(entity);
        }
    }
}
