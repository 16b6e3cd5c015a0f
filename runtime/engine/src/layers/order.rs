//! Applies the continuous effects layer by layer, in the order of timestamps and dependency.

use cardwright_ir::{Ability, AbilityKind, Change, Keywords, Selector, Static, Zone};
use smallvec::SmallVec;

use super::Active;
use super::change::Fixed;
use crate::ids::{Set, Timestamp, set_of};
use crate::masks::{Layers, Touch};
use crate::object::{Flags, Held};
use crate::pool::{KEYWORD_COUNTER, layer_of};
use crate::world::PLUS_ONE;
use crate::{Entity, Game};

/// Characteristic-defining abilities come first (613.3), then the oldest.
pub(super) type Rank = (bool, Timestamp);

pub(super) fn rank_of(ability: &Ability, is_given: bool, timestamp: Timestamp) -> Rank {
    (is_given || !matches!(ability.kind, AbilityKind::Static { defining: true, .. }), timestamp)
}

/// One `Modify` statement that may apply, or the counters of one keyword on an object.
pub(super) struct Effect<'p> {
    pub origin: Active,
    statement: usize,
    affected: &'p Selector,
    pub changes: &'p [Change],
    /// The keyword, if it is the effect of counters.
    counted: Keywords,
    layers: Layers,
    pub rank: Rank,
    /// What it applies to, once it has started to (613.6).
    pub targets: Option<Set>,
}

type Effects<'p> = SmallVec<[Effect<'p>; 4]>;

impl<'p> Game<'p> {
    pub(super) fn apply_layers(&mut self) {
        let index = &mut self.world.index;
        (index.watched, index.reaches, index.reworded) = (Touch::empty(), Touch::empty(), false);
        let mut effects = Effects::new();
        for floating in &self.world.tables.floating {
            self.list_effects(floating.as_active(), floating.id, &mut effects);
        }
        let floating_count = effects.len();
        self.list_static_effects(&mut effects);
        let copies = effects.iter().any(|effect| effect.layers.contains(Layers::COPY));
        if copies {
            self.watch(&effects);
            self.apply_layer(Layers::COPY, &mut effects);
            // Copies have other abilities now.
            effects.truncate(floating_count);
            self.list_static_effects(&mut effects);
        }
        self.list_keyword_counters(&mut effects);
        let counters = if self.world.tables.counters.is_empty() { Layers::empty() } else { Layers::ADD_SIZE };
        let mut remaining = Layers::all() - Layers::COPY;
        loop {
            let layer = (effects.iter().fold(counters, |all, it| all | it.layers) & remaining).first();
            if layer.is_empty() {
                break;
            }
            remaining = Layers::from_bits_truncate(!(layer.bits() * 2 - 1));
            self.apply_layer(layer, &mut effects);
            if counters.contains(layer) {
                self.apply_counters(layer);
            }
        }
        effects.retain(|effect| effect.counted.is_empty());
        self.world.index.is_entangled = copies || self.list_standing(&effects).is_none();
        if self.world.index.is_entangled { self.watch(&effects) } else { self.watch_standing() }
    }

    /// Keeps the static abilities for later revisions, if every effect is separable.
    fn list_standing(&mut self, effects: &[Effect<'_>]) -> Option<()> {
        self.world.index.standing.clear();
        for effect in effects {
            let Active { source, held, floating, .. } = effect.origin;
            let separable = self.pool.info(held.ability).separable.as_ref()?;
            if floating.is_some() {
                separable.can_float.then_some(())?;
            } else if effect.statement == separable.modifiers.first()?.statement {
                let standing = self.standing_of(source, held)?;
                if !self.record(source).is(Flags::ENTERING) {
                    self.world.index.standing.push(standing);
                }
            }
        }
        Some(())
    }

    fn watch(&mut self, effects: &[Effect<'_>]) {
        for effect in effects {
            let ability = effect.origin.held.ability;
            if effect.origin.floating.is_none() || !self.pool.ability(ability).conditions.is_empty() {
                self.world.index.watched |= self.pool.info(ability).reads.touch;
            }
        }
    }

    fn list_static_effects(&self, effects: &mut Effects<'p>) {
        let entering = self.world.entering.iter().map(|entering| entering.entity);
        let sources = self.sources();
        for source in sources.iter().copied().chain(entering.filter(|entity| !sources.contains(entity))) {
            let object = self.record(source);
            for (index, &held) in self.details_of(object).abilities.iter().enumerate() {
                if !self.pool.info(held.ability).layers.is_empty() && self.listens(object, &held) {
                    self.list_effects(
                        Active { source, held, index: index as u16, floating: None },
                        object.timestamp,
                        effects,
                    );
                }
            }
        }
    }

    /// 122.1b, 613.7c
    fn list_keyword_counters(&self, effects: &mut Effects<'p>) {
        for counters in self.world.tables.counters.iter().filter(|it| it.kind != PLUS_ONE) {
            let object = self.record(counters.on);
            if object.exists()
                && object.zone.is_some_and(|zone| zone != Zone::Stack)
                && let Some(counted) = self.pool.keyword_counter(counters.kind)
            {
                effects.push(Effect {
                    origin: Active { source: counters.on, held: KEYWORD_COUNTER.into(), index: 0, floating: None },
                    statement: 0,
                    affected: &Selector::This,
                    changes: &[],
                    counted,
                    layers: Layers::ABILITY,
                    rank: (true, counters.timestamp),
                    targets: Some(set_of(counters.on)),
                });
            }
        }
    }

    fn list_effects(&self, origin: Active, timestamp: Timestamp, effects: &mut Effects<'p>) {
        let is_given = origin.floating.is_some() || origin.held.granter.is_some();
        let rank = rank_of(self.pool.ability(origin.held.ability), is_given, timestamp);
        for (statement, says) in self.pool.statements(origin.held.ability).iter().enumerate() {
            if let Static::Modify { affected, changes } = says {
                let layers = changes.iter().map(layer_of).collect();
                effects.push(Effect {
                    origin,
                    statement,
                    affected,
                    changes,
                    counted: Keywords::empty(),
                    layers,
                    rank,
                    targets: None,
                });
            }
        }
    }

    fn apply_layer(&mut self, layer: Layers, effects: &mut Effects<'p>) {
        let mut pending: SmallVec<[usize; 8]> =
            (0..effects.len()).filter(|&at| effects[at].layers.contains(layer)).collect();
        pending.sort_by_key(|&at| effects[at].rank);
        let mut trials = 0;
        while !pending.is_empty() {
            let position = self.first_independent(layer, effects, &pending, &mut trials);
            let at = pending.remove(position);
            if effects[at].targets.is_none() {
                effects[at].targets = self.find_targets(&effects[at]);
            }
            let Some(targets) = effects[at].targets.take() else {
                effects[at].layers = Layers::empty();
                continue;
            };
            let granted = self.apply_effect(&effects[at], layer, &targets);
            let timestamp = effects[at].rank.1;
            effects[at].targets = Some(targets);
            // An ability that was granted makes effects of its own (613.7a).
            for (source, held) in granted {
                let first_new = effects.len();
                let timestamp = timestamp.max(self.record(source).timestamp);
                self.list_effects(Active { source, held, index: 0, floating: None }, timestamp, effects);
                pending.extend((first_new..effects.len()).filter(|&at| effects[at].layers.contains(layer)));
                pending.sort_by_key(|&at| effects[at].rank);
            }
        }
    }

    /// What an effect would start to apply to now, if it still exists.
    pub(super) fn find_targets(&self, effect: &Effect<'_>) -> Option<Set> {
        let Active { source, held, floating, .. } = effect.origin;
        let scope = self.active_scope(&effect.origin);
        let object = self.record(source);
        if floating.is_none() && !self.details_of(object).abilities.contains(&held) {
            return None;
        }
        if !scope.all_hold(&self.pool.ability(held.ability).conditions) {
            return Some(Set::new());
        }
        if let Some(floating) = floating.and_then(|id| self.floating(id)) {
            let locks = floating.locks.iter().filter(|lock| lock.statement == effect.statement);
            return Some(locks.map(|lock| lock.entity).filter(|&entity| self.record(entity).exists()).collect());
        }
        // A permanent that is entering affects only itself, and is affected as if it were there (614.12).
        if object.is(Flags::ENTERING) {
            return Some(scope.contains(effect.affected, source).then_some(source).into_iter().collect());
        }
        let mut targets = scope.found(effect.affected);
        targets.retain(|target| target.player().is_none());
        if matches!(effect.affected, Selector::All(_) | Selector::Union(_)) {
            let entering = self.world.entering.iter().map(|entering| entering.entity);
            targets.extend(entering.filter(|&entity| scope.contains(effect.affected, entity)));
        }
        Some(targets)
    }

    /// Applies an effect's changes of one layer, and returns the granted abilities that are effects in turn.
    pub(super) fn apply_effect(
        &mut self,
        effect: &Effect<'p>,
        layer: Layers,
        targets: &[Entity],
    ) -> Vec<(Entity, Held)> {
        let mut granted = Vec::new();
        if !effect.counted.is_empty() {
            self.mark_modified(effect.origin.source);
            self.world.object_mut(effect.origin.source).traits.keywords |= effect.counted;
        }
        for (position, change) in effect.changes.iter().enumerate().filter(|(_, change)| layer_of(change) == layer) {
            let mut lock_at = 0;
            for &target in targets {
                let fixed = match effect.origin.floating.and_then(|id| self.floating(id)) {
                    Some(floating) => {
                        // Targets come in the order of the locks.
                        let is_sought =
                            |lock: &super::floating::Lock| lock.statement == effect.statement && lock.entity == target;
                        lock_at += floating.locks[lock_at..].iter().position(is_sought).unwrap_or(0);
                        floating.locks[lock_at].fixed.get(position).copied().unwrap_or(Fixed::Nothing)
                    }
                    None => {
                        let fixed = self.active_scope(&effect.origin).affecting(target).fix(change);
                        self.fix_copy(fixed, effect.origin.held.ability, change)
                    }
                };
                self.mark_modified(target);
                self.apply_change(target, change, fixed, &effect.origin, &mut granted);
            }
        }
        granted
    }

    fn apply_counters(&mut self, layer: Layers) {
        let mut at = 0;
        while let Some(holder) = self.world.tables.counters.get(at).map(|counters| counters.on) {
            let object = self.record(holder);
            if object.exists() && object.zone.is_some_and(|zone| zone != Zone::Stack) {
                self.mark_modified(holder);
                self.apply_counters_on(holder, layer);
            }
            at += self.world.tables.counters[at..].iter().take_while(|counters| counters.on == holder).count();
        }
    }

    /// Counters that change power and toughness (613.4c), or give a keyword.
    /// A keyword is given here only while no effect could depend on it or take it away.
    pub(super) fn apply_counters_on(&mut self, holder: Entity, layer: Layers) {
        let mut traits = self.record(holder).traits;
        for counters in self.world.counters_on(holder) {
            if layer == Layers::ABILITY && counters.kind != PLUS_ONE {
                traits.keywords |= self.pool.keyword_counter(counters.kind).unwrap_or_default();
            } else if layer == Layers::ADD_SIZE
                && let Some((power, toughness)) = self.pool.size_counter(counters.kind)
            {
                traits.power = traits.power.saturating_add(power.saturating_mul(counters.count));
                traits.toughness = traits.toughness.saturating_add(toughness.saturating_mul(counters.count));
            }
        }
        self.world.object_mut(holder).traits = traits;
    }
}
