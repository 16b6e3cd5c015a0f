//! Applies the continuous effects layer by layer, in the order of timestamps and dependency.

use cardwright_ir::{AbilityKind, Change, Keywords, Selector, Static, Zone};
use smallvec::SmallVec;

use super::dependency::could_depend;
use crate::floors::World;
use crate::pool::builtin::KEYWORD_COUNTER;
use crate::pool::modifier::{Modifier, Subject};
use crate::pool::shapes::layer_of;
use crate::state::Counters;
use crate::state::aspects::{meet, unite};
use crate::state::floating::{Fixed, Lock};
use crate::state::ids::{Set, Timestamp, set_of};
use crate::state::index::{Active, Listed, Rank};
use crate::state::masks::Layers;
use crate::state::object::{Features, Flags, Held, Object};
use crate::{Entity, Pool};

/// One continuous effect on its way through the layers, or the counters of one keyword on an object.
pub(crate) struct Layered<'p> {
    pub origin: Active,
    pub modifier: &'p Modifier,
    /// The position of that among its ability's.
    nth: u16,
    /// The keyword, if it is the effect of counters.
    counted: Keywords,
    layers: Layers,
    pub rank: Rank,
    /// It is made by an ability of an object that is being worked out, in these layers.
    own: Layers,
    /// What it applies to among the objects that are being worked out, once it has started to (613.6).
    pub targets: Option<Set>,
}

type Effects<'p> = SmallVec<[Layered<'p>; 4]>;

impl<'p> Layered<'p> {
    fn new(origin: Active, (nth, modifier): (u16, &'p Modifier), rank: Rank) -> Self {
        let (counted, own) = Default::default();
        Self { origin, modifier, nth, counted, layers: modifier.layers, rank, own, targets: None }
    }

    /// What it affects, and how.
    pub(crate) fn statement(&self, pool: &'p Pool) -> (&'p Selector, &'p [Change]) {
        match pool.statements(self.origin.held.ability).get(self.modifier.statement) {
            Some(Static::Modify { affected, changes }) if self.counted.is_empty() => (affected, changes),
            _ => (&Selector::This, &[]),
        }
    }

    fn order(&self) -> (Rank, Entity, u16, u16) {
        (self.rank, self.origin.source, self.origin.index, self.nth)
    }
}

impl<'p> World<'p> {
    /// Applies every effect to the outdated objects, and to no others. Their own effects that belong among the listed
    /// ones are added to `listed`.
    pub(crate) fn apply_layers(&mut self, objects: &[Entity], listed: &mut Vec<Listed>) {
        let mut effects = Effects::new();
        self.gather_outer_effects(objects, &mut effects);
        self.gather_own_effects(objects, &mut effects);
        if effects.iter().any(|effect| effect.layers.contains(Layers::COPY)) {
            self.apply_layer(Layers::COPY, objects, &mut effects);
            // Copies have other abilities now. What made them so must still be watched.
            effects.retain(|it| it.own.is_empty() || it.own.contains(Layers::COPY));
            effects.iter_mut().filter(|it| !it.own.is_empty()).for_each(|it| it.layers = Layers::empty());
            self.gather_own_effects(objects, &mut effects);
        }
        let has_counters = |it: &Entity| !self.counters_in_force(*it).is_empty();
        let counters = if objects.iter().any(has_counters) { Layers::ADD_SIZE } else { Layers::empty() };
        if !counters.is_empty() && self.state.continuous.has_keyword_counters {
            self.gather_keyword_counters(objects, &mut effects);
        }
        let mut remaining = Layers::CONTROL.onward();
        while let layer = (effects.iter().fold(counters, |all, it| all | it.layers) & remaining).first()
            && !layer.is_empty()
        {
            remaining = layer.onward() - layer;
            self.apply_layer(layer, objects, &mut effects);
            if layer == counters {
                objects.iter().for_each(|&holder| self.apply_size_counters(holder));
            }
        }
        for effect in effects.iter().filter(|it| !it.own.is_empty()) {
            self.list_effect(effect, listed);
        }
    }

    fn list_effect(&mut self, effect: &Layered<'_>, listed: &mut Vec<Listed>) {
        let Layered { origin, modifier, nth, rank, own, .. } = *effect;
        let source = self.record(origin.source);
        if !modifier.is_listed() {
            let continuous = &mut self.state_mut().continuous;
            unite(&mut continuous.unlisted_writes, &modifier.writes);
            continuous.needs_survey |= meet(&continuous.sensitive, &modifier.writes) && !continuous.is_interdependent;
        } else if !source.is(Flags::ENTERING) {
            let is_kept = self.details_of(source).abilities.contains(&origin.held);
            let is_contingent = (!is_kept || origin.held.granter.is_some()) && !Layers::SET_SIZE.onward().contains(own);
            let (you, host, form) = (source.controller(), source.host, source.traits.form);
            listed.push(Listed { origin, modifier: nth, layers: own, rank, you, host, form, is_contingent });
        }
    }

    fn is_outdated(&self, entity: Entity) -> bool {
        let object = self.record(entity);
        object.is(Flags::OUTDATED) && object.exists()
    }

    /// The floating effects, and those of other objects' abilities, that could apply.
    fn gather_outer_effects(&self, objects: &[Entity], effects: &mut Effects<'p>) {
        for floating in self.state.floating.iter().filter(|it| it.locks.iter().any(|it| self.is_outdated(it.entity))) {
            let modifiers = (0..).zip(&self.pool.info(floating.ability).modifiers);
            effects.extend(modifiers.map(|it| Layered::new(floating.as_active(), it, (true, floating.id))));
        }
        for listed in &self.state.continuous.listed {
            let modifier = self.modifier(listed);
            let could_apply = match &modifier.subject {
                Subject::This => false,
                Subject::Host => listed.host.is_some_and(|host| self.is_outdated(host)),
                Subject::Class(class) => objects
                    .iter()
                    .map(|&it| self.record(it))
                    .any(|object| object.exists() && object.zone.is_some_and(|zone| class.zones.contains(zone.set()))),
                Subject::Other => true,
            };
            if could_apply && listed.origin.floating.is_none() && !self.record(listed.origin.source).is(Flags::OUTDATED)
            {
                let effect = Layered::new(listed.origin, (listed.modifier, modifier), listed.rank);
                effects.push(Layered { layers: listed.layers, ..effect });
            }
        }
    }

    fn gather_own_effects(&self, objects: &[Entity], effects: &mut Effects<'p>) {
        for &source in objects {
            let object = self.record(source);
            if object.has_feature(Features::MODIFIES) && object.exists() {
                for (index, &held) in (0..).zip(&self.details_of(object).abilities) {
                    if !self.pool.info(held.ability).modifiers.is_empty() && self.listens(object, &held) {
                        let origin = Active { source, held, index, floating: None };
                        self.gather_effects_of(origin, object.timestamp, Layers::all(), effects);
                    }
                }
            }
        }
    }

    fn gather_effects_of(&self, origin: Active, timestamp: Timestamp, layers: Layers, effects: &mut Effects<'p>) {
        let info = self.pool.info(origin.held.ability);
        let is_defining = matches!(info.ability.kind, AbilityKind::Static { defining: true, .. });
        let rank = (origin.held.granter.is_some() || !is_defining, timestamp);
        for effect in (0..).zip(&info.modifiers).map(|it| Layered::new(origin, it, rank)) {
            effects.push(Layered { layers: effect.layers & layers, own: effect.layers & layers, ..effect });
        }
    }

    fn counters_in_force(&self, holder: Entity) -> &[Counters] {
        let (counters, object) = (self.state.counters_on(holder), self.record(holder));
        if !counters.is_empty() && object.exists() && object.zone.is_some_and(|it| it != Zone::Stack) {
            counters
        } else {
            &[]
        }
    }

    /// 122.1b, 613.7c
    fn gather_keyword_counters(&self, objects: &[Entity], effects: &mut Effects<'p>) {
        for counters in objects.iter().flat_map(|&holder| self.counters_in_force(holder)) {
            let Some(counted) = self.pool.keyword_counter(counters.kind) else { continue };
            let origin = Active { source: counters.on, held: KEYWORD_COUNTER.into(), index: 0, floating: None };
            let effect =
                Layered::new(origin, (0, &self.pool.info(KEYWORD_COUNTER).modifiers[0]), (true, counters.timestamp));
            effects.push(Layered { counted, targets: Some(set_of(counters.on)), ..effect });
        }
    }

    fn apply_layer(&mut self, layer: Layers, objects: &[Entity], effects: &mut Effects<'p>) {
        let mut pending: SmallVec<[usize; 8]> =
            (0..effects.len()).filter(|&at| effects[at].layers.contains(layer)).collect();
        pending.sort_by_key(|&at| effects[at].order());
        let mut is_ordered = !could_depend(layer, pending.iter().map(|&at| &effects[at]));
        let (mut next, mut trials) = (0, 0);
        while next < pending.len() {
            if !is_ordered {
                let position = self.first_independent(layer, objects, effects, &pending[next..], &mut trials);
                pending[next..=next + position].rotate_right(1);
            }
            let effect = &mut effects[pending[next]];
            next += 1;
            let Some(targets) = effect.targets.take().or_else(|| self.find_targets(effect, objects)) else {
                effect.layers = Layers::empty();
                continue;
            };
            let granted = self.apply_effect(effect, layer, &targets);
            let timestamp = effect.rank.1;
            effect.targets = Some(targets);
            // An ability that was granted makes effects of its own (613.7a).
            let first_new = effects.len();
            for (source, held) in granted {
                let object = self.record(source);
                let index = self.details_of(object).abilities.iter().rposition(|it| *it == held).unwrap_or(0) as u16;
                let origin = Active { source, held, index, floating: None };
                self.gather_effects_of(origin, timestamp.max(object.timestamp), layer.onward(), effects);
            }
            if effects.len() > first_new {
                pending.extend((first_new..effects.len()).filter(|&at| effects[at].layers.contains(layer)));
                pending[next..].sort_by_key(|&at| effects[at].order());
                is_ordered = !could_depend(layer, pending[next..].iter().map(|&at| &effects[at]));
            }
        }
    }

    /// Those of the objects that an effect would start to apply to now, if it still exists.
    pub(crate) fn find_targets(&self, effect: &Layered<'p>, objects: &[Entity]) -> Option<Set> {
        let Active { source, held, floating, .. } = effect.origin;
        let (object, mut targets) = (self.record(source), Set::new());
        if floating.is_none() && !self.details_of(object).abilities.contains(&held) {
            return None;
        }
        let (scope, affected) = (self.active_scope(&effect.origin), effect.statement(self.pool).0);
        let is_entering = |it: Entity| self.record(it).is(Flags::ENTERING);
        let mut add = |it: Entity| targets.extend(self.is_outdated(it).then_some(it));
        match (floating.and_then(|id| self.floating(id)), &effect.modifier.subject, affected) {
            (Some(floating), ..) => {
                floating
                    .locks
                    .iter()
                    .filter(|it| it.statement == effect.modifier.statement)
                    .for_each(|it| add(it.entity));
            }
            // A permanent that is entering affects only itself, and is affected as if it were there (614.12).
            _ if is_entering(source) => scope.contains(affected, source).then_some(source).into_iter().for_each(add),
            (_, Subject::This, _) => add(source),
            (_, Subject::Class(class), Selector::All(filter)) => {
                // 400.11c
                let is_in_game = |it: Entity| !self.record(it).is_in(Zone::Outside);
                objects
                    .iter()
                    .copied()
                    .filter(|&it| scope.matches_within(class, filter, it) && is_in_game(it))
                    .for_each(add);
            }
            _ => {
                scope.found(affected).into_iter().filter(|it| it.player().is_none()).for_each(&mut add);
                let entering =
                    objects.iter().copied().filter(|&it| is_entering(it) && matches!(affected, Selector::Union(_)));
                entering.filter(|&it| scope.contains(affected, it)).for_each(add);
            }
        }
        if !targets.is_empty() && !scope.all_hold(&self.pool.ability(held.ability).conditions) {
            targets.clear();
        }
        Some(targets)
    }

    /// Applies an effect's changes of one layer, and returns the granted abilities that are effects in turn.
    pub(crate) fn apply_effect(
        &mut self,
        effect: &Layered<'p>,
        layer: Layers,
        targets: &[Entity],
    ) -> Vec<(Entity, Held)> {
        let (origin, mut granted) = (&effect.origin, Vec::new());
        for &target in targets {
            let counted = if effect.counted.is_empty() {
                effect.counted
            } else {
                effect.counted - self.details_of(self.record(target)).withheld.0
            };
            let object = self.state_mut().object_mut(target);
            object.flags |= Flags::MODIFIED;
            object.traits.keywords |= counted;
        }
        let changes = effect.statement(self.pool).1.iter().enumerate();
        for (position, change) in changes.filter(|(_, change)| layer_of(change) == layer) {
            let (mut lock_at, mut known) = (0, None);
            for &target in targets {
                let fixed = match (origin.floating.and_then(|id| self.floating(id)), known) {
                    (Some(floating), _) => {
                        // Targets come in the order of the locks.
                        let is_sought = |it: &Lock| it.statement == effect.modifier.statement && it.entity == target;
                        lock_at += floating.locks[lock_at..].iter().position(is_sought).unwrap_or(0);
                        floating.locks[lock_at].fixed.get(position).copied().unwrap_or(Fixed::Nothing)
                    }
                    (None, Some(fixed)) if !effect.modifier.varies => fixed,
                    (None, _) => {
                        let fixed = self.active_scope(origin).affecting(target).fix(change);
                        *known.insert(self.fix_copy(fixed, origin.held.ability, change))
                    }
                };
                self.apply_change(target, change, fixed, origin, &mut granted);
            }
        }
        granted
    }

    /// 613.4c
    fn apply_size_counters(&mut self, holder: Entity) {
        let Object { mut traits, mut flags, .. } = *self.record(holder);
        for counters in self.counters_in_force(holder) {
            if let Some((power, toughness)) = self.pool.size_counter(counters.kind) {
                traits.power = traits.power.saturating_add(power.saturating_mul(counters.count));
                traits.toughness = traits.toughness.saturating_add(toughness.saturating_mul(counters.count));
                flags |= Flags::MODIFIED;
            }
        }
        let object = self.state_mut().object_mut(holder);
        (object.traits, object.flags) = (traits, flags);
    }
}
