//! Whole attacks and blocks: which to consider, and how one is given to the game a creature at a time.

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, Pair, Purpose};
use rustc_hash::FxHashSet;

use super::combat::{plan_attack, plan_blocks};
use super::judge::Judge;

/// How many declarations a search weighs.
const MAX_TRIED: usize = 10;

/// A declaration that is being made.
#[derive(Clone, Default)]
pub(super) struct Declaration {
    turn: u32,
    /// Sorted by creature.
    wanted: Vec<Pair>,
    /// The creatures that have been asked about. A repeat means that another combat has begun.
    asked: FxHashSet<Entity>,
}

impl Declaration {
    /// Answers an `Attack` or `Block` decision. `plan` is called only when a declaration begins.
    pub fn answer(&mut self, game: &Game<'_>, decision: &Decision, plan: impl FnOnce() -> Vec<Pair>) -> Choice {
        if self.turn != game.turn() || decision.source.is_some_and(|creature| self.asked.contains(&creature)) {
            *self = Self { turn: game.turn(), wanted: plan(), asked: FxHashSet::default() };
            self.wanted.sort_by_key(|pair| pair.0);
        }
        self.asked.extend(decision.source);
        let first = self.wanted.partition_point(|pair| Some(pair.0) < decision.source);
        let own = self.wanted[first..].iter().take_while(|pair| Some(pair.0) == decision.source).count();
        game.answer_toward(&self.wanted[first..first + own]).unwrap_or(decision.options[0])
    }

    /// Likewise, by the plans of [`combat`](super::combat).
    pub fn answer_as_planned(&mut self, judge: &Judge, game: &Game<'_>, decision: &Decision) -> Choice {
        let plan = if decision.purpose == Purpose::Attack { plan_attack } else { plan_blocks };
        self.answer(game, decision, || plan(judge, game))
    }
}

/// The planned attack, no attack, an attack with everything, and the plan with one creature more or fewer.
pub(super) fn attacks_to_try(judge: &Judge, game: &Game<'_>) -> Vec<Vec<Pair>> {
    let (plan, defender) = (plan_attack(judge, game), game.active_player().opponent().entity());
    let able = game.possible_pairs(Fighters::Attackers).into_iter().map(|(creature, _)| creature);
    let able: Vec<Entity> = able.filter(|&creature| game.object(creature).power() > 0).collect();
    let all = able.iter().map(|&creature| (creature, defender)).collect();
    let at_player = plan.iter().map(|pair| (pair.0, defender)).collect();
    let changed = able
        .iter()
        .map(|&creature| reassigned(&plan, creature, plan.iter().all(|pair| pair.0 != creature).then_some(defender)));
    distinct_declarations(game, [plan.clone(), Vec::new(), all, at_player].into_iter().chain(changed))
}

/// The planned blocks, none, and the plan with one creature doing something else.
pub(super) fn blocks_to_try(judge: &Judge, game: &Game<'_>) -> Vec<Vec<Pair>> {
    let plan = plan_blocks(judge, game);
    let fewer = plan.iter().map(|pair| reassigned(&plan, pair.0, None));
    let able = game.possible_pairs(Fighters::Blockers).into_iter();
    let others = able.flat_map(|(blocker, open)| open.into_iter().map(move |attacker| (blocker, attacker)));
    let changed = others.map(|(blocker, attacker)| reassigned(&plan, blocker, Some(attacker)));
    distinct_declarations(game, [plan.clone(), Vec::new()].into_iter().chain(fewer).chain(changed))
}

fn reassigned(plan: &[Pair], creature: Entity, counterpart: Option<Entity>) -> Vec<Pair> {
    plan.iter().copied().filter(|pair| pair.0 != creature).chain(counterpart.map(|it| (creature, it))).collect()
}

/// The first few, leaving out each that differs from an earlier one only in which of two like creatures does what.
fn distinct_declarations(game: &Game<'_>, declarations: impl Iterator<Item = Vec<Pair>>) -> Vec<Vec<Pair>> {
    let look = |entity: Entity| {
        let object = game.object(entity);
        (object.name(), object.power(), object.toughness(), object.keywords().bits())
    };
    let mut seen = Vec::new();
    let is_new = |pairs: &Vec<Pair>| {
        let mut looks: Vec<_> = pairs.iter().map(|pair| (look(pair.0), pair.1)).collect();
        looks.sort_unstable();
        let is_new = !seen.contains(&looks);
        seen.push(looks);
        is_new
    };
    declarations.take(10 * MAX_TRIED).filter(is_new).take(MAX_TRIED).collect()
}
