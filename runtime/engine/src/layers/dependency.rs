//! Which effects of a layer must wait for others (613.8), found by applying one and looking at the other.

use cardwright_ir::Change;
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Fixed;
use super::order::Effect;
use crate::ids::Set;
use crate::limits::MAX_DEPENDENCY_TESTS;
use crate::masks::Layers;
use crate::object::Held;
use crate::pool::layer_of;
use crate::{Entity, Game, Limit, Outcome, Player};

/// What an effect would come to if it were applied now (613.8a).
#[derive(PartialEq)]
struct Prospect {
    /// `None` if it no longer exists.
    targets: Option<Set>,
    controller: Player,
    /// What each of its changes would do to each target.
    changes: Vec<(Fixed, Vec<Held>)>,
}

/// The effects that have yet to apply in a layer, and what is known of how they depend on one another. An effect is
/// named by its position among them.
struct Graph<'a, 'p> {
    layer: Layers,
    effects: &'a [Effect<'p>],
    pending: &'a [usize],
    /// Those that can take an ability away, once they have been looked for, each with what it applies to.
    removers: Option<Vec<(usize, Set)>>,
    waits_for: FxHashMap<usize, Vec<usize>>,
    trials: &'a mut u32,
}

impl<'p> Game<'p> {
    /// The position of the first pending effect that depends on no other, or only on those in a loop with it (613.8b).
    /// `trials` counts the tests made in this layer.
    pub(super) fn first_independent(
        &mut self,
        layer: Layers,
        effects: &[Effect<'p>],
        pending: &[usize],
        trials: &mut u32,
    ) -> usize {
        if pending.len() < 2 || *trials > MAX_DEPENDENCY_TESTS {
            return 0;
        }
        let mut graph = Graph { layer, effects, pending, removers: None, waits_for: FxHashMap::default(), trials };
        let is_free = |&position: &usize| {
            graph.dependencies(self, position).into_iter().all(|other| graph.reaches(self, other, position))
        };
        let first = (0..pending.len()).find(is_free).unwrap_or(0);
        if *trials > MAX_DEPENDENCY_TESTS {
            self.end(Outcome::Exceeded(Limit::Dependencies));
        }
        first
    }

    fn targets_now(&self, effect: &Effect<'_>) -> Option<Set> {
        effect.targets.clone().or_else(|| self.find_targets(effect))
    }

    fn prospect(&self, effect: &Effect<'_>, layer: Layers) -> Prospect {
        let (origin, targets) = (&effect.origin, self.targets_now(effect));
        let mut changes = Vec::new();
        for change in effect.changes.iter().filter(|change| layer_of(change) == layer) {
            for &target in targets.iter().flatten() {
                changes.push(match (change, self.active_scope(origin).affecting(target).fix(change)) {
                    (Change::GrantActivatedOf(lenders), _) => {
                        (Fixed::Nothing, self.lent_abilities(origin, target, lenders))
                    }
                    (_, Fixed::Original(original)) => (Fixed::Form(self.record(original).traits.form), Vec::new()),
                    (_, fixed) => (fixed, Vec::new()),
                });
            }
        }
        Prospect { targets, controller: self.record(origin.source).controller(), changes }
    }

    /// What `observe` finds while an effect is applied to these objects.
    fn supposing<T>(
        &mut self,
        effect: &Effect<'p>,
        layer: Layers,
        targets: &[Entity],
        observe: impl Fn(&Self) -> T,
    ) -> T {
        let saved: Vec<_> = targets.iter().map(|&target| self.record(target).traits).collect();
        self.apply_effect(effect, layer, targets);
        let found = observe(self);
        for (&target, traits) in targets.iter().zip(saved) {
            self.world.object_mut(target).traits = traits;
        }
        found
    }
}

impl<'a, 'p> Graph<'a, 'p> {
    fn effect(&self, position: usize) -> &'a Effect<'p> {
        &self.effects[self.pending[position]]
    }

    fn reaches(&mut self, game: &mut Game<'p>, from: usize, to: usize) -> bool {
        let (mut open, mut seen) = (vec![from], FxHashSet::from_iter([from]));
        while let Some(next) = open.pop().filter(|_| !seen.contains(&to)) {
            open.extend(self.dependencies(game, next).into_iter().filter(|&other| seen.insert(other)));
        }
        seen.contains(&to)
    }

    fn dependencies(&mut self, game: &mut Game<'p>, position: usize) -> Vec<usize> {
        let effect = self.effect(position);
        let is_floating = effect.origin.floating.is_some();
        // A floating effect has fixed what it applies to and its numbers (611.2c), but not the abilities that it lends.
        let reads = if is_floating {
            self.layer == Layers::ABILITY && effect.changes.iter().any(|it| matches!(it, Change::GrantActivatedOf(_)))
        } else {
            self.layer == Layers::CONTROL
                || game.pool.info(effect.origin.held.ability).reads.layers.contains(self.layer)
        };
        let could_end =
            !is_floating && effect.targets.is_none() && self.layer.intersects(Layers::TYPE | Layers::ABILITY);
        if !reads && !could_end {
            return Vec::new();
        } else if let Some(known) = self.waits_for.get(&position) {
            return known.clone();
        }
        let found = if reads { self.those_that_change(game, position) } else { self.those_that_end(game, position) };
        if !found.is_empty() {
            self.waits_for.insert(position, found.clone());
        }
        found
    }

    /// Whether one effect can depend on another at all.
    fn are_peers(&self, one: usize, other: usize) -> bool {
        one != other && self.effect(one).rank.0 == self.effect(other).rank.0
    }

    fn those_that_change(&mut self, game: &mut Game<'p>, position: usize) -> Vec<usize> {
        let (effect, layer) = (self.effect(position), self.layer);
        let before = game.prospect(effect, layer);
        let all = 0..self.pending.len();
        let changes = |&other: &usize| {
            *self.trials += 1;
            *self.trials <= MAX_DEPENDENCY_TESTS
                && self.are_peers(position, other)
                && game.targets_now(self.effect(other)).is_some_and(|targets| {
                    game.supposing(self.effect(other), layer, &targets, |game| game.prospect(effect, layer) != before)
                })
        };
        all.filter(changes).collect()
    }

    /// The same for an effect that reads nothing of the layer, and so can only lose the ability that makes it.
    fn those_that_end(&mut self, game: &mut Game<'p>, position: usize) -> Vec<usize> {
        let origin = self.effect(position).origin;
        let exists = |game: &Game<'_>| game.details_of(game.record(origin.source)).abilities.contains(&origin.held);
        let removers = self.removers.take().unwrap_or_else(|| {
            let removes = |&it: &usize| game.pool.info(self.effect(it).origin.held.ability).removes_abilities;
            let removers = (0..self.pending.len()).filter(removes);
            removers.filter_map(|it| Some((it, game.targets_now(self.effect(it))?))).collect()
        });
        let ends = |(other, targets): &&(usize, Set)| {
            self.are_peers(position, *other)
                && targets.contains(&origin.source)
                && exists(game)
                && !game.supposing(self.effect(*other), self.layer, &[origin.source], exists)
        };
        let found = removers.iter().filter(ends).map(|remover| remover.0).collect();
        self.removers = Some(removers);
        found
    }
}
