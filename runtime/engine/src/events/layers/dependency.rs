//! Which effects of a layer must wait for others (613.8), found by applying one and looking at the other.

use cardwright_ir::Change;
use rustc_hash::{FxHashMap, FxHashSet};

use super::order::Layered;
use crate::floors::World;
use crate::pool::shapes::layer_of;
use crate::state::aspects::Aspects;
use crate::state::floating::Fixed;
use crate::state::ids::Set;
use crate::state::limits::MAX_DEPENDENCY_TESTS;
use crate::state::masks::Layers;
use crate::state::object::Held;
use crate::{Entity, Limit, Outcome, Player};

/// What an effect would come to if it were applied now (613.8a).
#[derive(PartialEq)]
pub(crate) struct Prospect {
    /// `None` if it no longer exists.
    targets: Option<Set>,
    controller: Player,
    /// What each of its changes would do to each target.
    changes: Vec<(Fixed, Vec<Held>)>,
}

/// The effects that have yet to apply in a layer, and what is known of how they depend on one another. An effect is
/// named by its position among them.
pub(crate) struct Graph<'a, 'p> {
    layer: Layers,
    objects: &'a [Entity],
    effects: &'a [Layered<'p>],
    pending: &'a [usize],
    /// What they write in it.
    written: Aspects,
    /// Those that can take an ability away, once they have been looked for, each with what it applies to.
    removers: Option<Vec<(usize, Set)>>,
    waits_for: FxHashMap<usize, Vec<usize>>,
    trials: &'a mut u32,
}

impl<'p> World<'p> {
    /// The position of the first pending effect that depends on no other, or only on those in a loop with it (613.8b).
    /// `trials` counts the tests made in this layer.
    pub(crate) fn first_independent(
        &mut self,
        layer: Layers,
        objects: &[Entity],
        effects: &[Layered<'p>],
        pending: &[usize],
        trials: &mut u32,
    ) -> usize {
        // Thousands of resolved effects can pile up on one object, so these must not each look at all the others.
        let is_settled = |effect: &Layered<'_>| effect.origin.floating.is_some() && effect.read_in(layer).is_empty();
        if pending.len() < 2 || *trials > MAX_DEPENDENCY_TESTS || is_settled(&effects[pending[0]]) {
            return 0;
        }
        let written = pending.iter().map(|&at| effects[at].modifier.writes[layer.position()]).collect();
        let mut graph = Graph {
            layer,
            objects,
            effects,
            pending,
            written,
            removers: None,
            waits_for: FxHashMap::default(),
            trials,
        };
        let is_free = |&position: &usize| {
            graph.dependencies(self, position).into_iter().all(|other| graph.reaches(self, other, position))
        };
        let first = (0..pending.len()).find(is_free).unwrap_or(0);
        if *trials > MAX_DEPENDENCY_TESTS {
            self.state_mut().end(Outcome::Exceeded(Limit::Dependencies));
        }
        first
    }

    fn targets_now(&self, effect: &Layered<'p>, objects: &[Entity]) -> Option<Set> {
        effect.targets.clone().or_else(|| self.find_targets(effect, objects))
    }

    fn prospect(&self, effect: &Layered<'p>, layer: Layers, objects: &[Entity]) -> Prospect {
        let (origin, targets) = (&effect.origin, self.targets_now(effect, objects));
        let mut changes = Vec::new();
        for change in effect.statement(self.pool).1.iter().filter(|change| layer_of(change) == layer) {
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
        effect: &Layered<'p>,
        layer: Layers,
        targets: &[Entity],
        observe: impl Fn(&Self) -> T,
    ) -> T {
        let saved: Vec<_> = targets.iter().map(|&target| self.record(target).traits).collect();
        self.apply_effect(effect, layer, targets);
        let found = observe(self);
        for (&target, traits) in targets.iter().zip(saved) {
            self.state_mut().object_mut(target).traits = traits;
        }
        found
    }
}

impl<'a, 'p> Graph<'a, 'p> {
    pub(crate) fn effect(&self, position: usize) -> &'a Layered<'p> {
        &self.effects[self.pending[position]]
    }

    pub(crate) fn reaches(&mut self, game: &mut World<'p>, from: usize, to: usize) -> bool {
        let (mut open, mut seen) = (vec![from], FxHashSet::from_iter([from]));
        while let Some(next) = open.pop().filter(|_| !seen.contains(&to)) {
            open.extend(self.dependencies(game, next).into_iter().filter(|&other| seen.insert(other)));
        }
        seen.contains(&to)
    }

    fn dependencies(&mut self, game: &mut World<'p>, position: usize) -> Vec<usize> {
        let effect = self.effect(position);
        let is_floating = effect.origin.floating.is_some();
        let reads = effect.read_in(self.layer).intersects(self.written);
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

    fn those_that_change(&mut self, game: &mut World<'p>, position: usize) -> Vec<usize> {
        let (effect, layer, objects) = (self.effect(position), self.layer, self.objects);
        let before = game.prospect(effect, layer, objects);
        let all = 0..self.pending.len();
        let changes = |&other: &usize| {
            *self.trials += 1;
            *self.trials <= MAX_DEPENDENCY_TESTS
                && self.are_peers(position, other)
                && game.targets_now(self.effect(other), objects).is_some_and(|targets| {
                    game.supposing(self.effect(other), layer, &targets, |game| {
                        game.prospect(effect, layer, objects) != before
                    })
                })
        };
        all.filter(changes).collect()
    }

    /// The same for an effect that reads nothing of the layer, and so can only lose the ability that makes it.
    fn those_that_end(&mut self, game: &mut World<'p>, position: usize) -> Vec<usize> {
        let origin = self.effect(position).origin;
        let exists = |game: &World<'_>| game.details_of(game.record(origin.source)).abilities.contains(&origin.held);
        let removers = self.removers.take().unwrap_or_else(|| {
            let removes = |&it: &usize| self.effect(it).modifier.removes_abilities;
            let removers = (0..self.pending.len()).filter(removes);
            removers.filter_map(|it| Some((it, game.targets_now(self.effect(it), self.objects)?))).collect()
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

impl Layered<'_> {
    /// A floating effect has fixed what it applies to and its numbers (611.2c), but not the abilities that it lends.
    fn read_in(&self, layer: Layers) -> Aspects {
        let is_fixed = self.origin.floating.is_some() && !self.modifier.is_never_fixed;
        if is_fixed { Aspects::empty() } else { self.modifier.sensitive[layer.position()] }
    }
}

/// Whether any of some effects could depend on another in this layer.
pub(crate) fn could_depend<'a, 'p: 'a>(layer: Layers, effects: impl ExactSizeIterator<Item = &'a Layered<'p>>) -> bool {
    let (mut read, mut written, mut removes) = (Aspects::empty(), Aspects::empty(), false);
    if effects.len() < 2 {
        return false;
    }
    for effect in effects {
        (read, written) = (read | effect.read_in(layer), written | effect.modifier.writes[layer.position()]);
        removes |= effect.modifier.removes_abilities;
    }
    read.intersects(written) || removes
}
