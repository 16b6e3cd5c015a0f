//! Whole attacks and blocks: which to consider, and how one is given to the game a creature at a time.

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, Pair, Player, Purpose};
use rustc_hash::FxHashSet;

use super::attack::plan_attack;
use super::combat::plan_blocks;
use super::judge::Judge;
use super::puppet::{self, is_puppet};

/// How many declarations a search weighs.
const MAX_TRIED: usize = 10;

/// A declaration that is being made.
#[derive(Clone, Default)]
pub(super) struct Declaration {
    /// The turn, and whose it is. A bot that controls the active player may declare for both sides.
    occasion: Option<(u32, Player)>,
    /// Sorted by creature.
    wanted: Vec<Pair>,
    /// The creatures that have been asked about. A repeat means that another combat has begun.
    asked: FxHashSet<Entity>,
}

impl Declaration {
    /// Answers an `Attack` or `Block` decision. `plan` is called only when a declaration begins.
    pub fn answer(&mut self, game: &Game<'_>, decision: &Decision, plan: impl FnOnce() -> Vec<Pair>) -> Choice {
        let occasion = Some((game.turn(), decision.acting_for));
        if self.occasion != occasion || decision.source.is_some_and(|creature| self.asked.contains(&creature)) {
            *self = Self { occasion, wanted: plan(), asked: FxHashSet::default() };
            self.wanted.sort_by_key(|pair| pair.0);
        }
        self.asked.extend(decision.source);
        let first = self.wanted.partition_point(|pair| Some(pair.0) < decision.source);
        let own = self.wanted[first..].iter().take_while(|pair| Some(pair.0) == decision.source).count();
        game.answer_toward(&self.wanted[first..first + own]).unwrap_or(decision.options[0])
    }

    /// Likewise, as [`planned`].
    pub fn answer_as_planned(&mut self, judge: &Judge, game: &Game<'_>, decision: &Decision) -> Choice {
        self.answer(game, decision, || planned(judge, game, decision))
    }
}

/// The attack or the blocks that the sketch of combat puts best for the decider.
pub(super) fn planned(judge: &Judge, game: &Game<'_>, decision: &Decision) -> Vec<Pair> {
    match (decision.purpose, is_puppet(game, decision)) {
        (Purpose::Attack, false) => plan_attack(judge, game),
        (Purpose::Attack, true) => puppet::plan_attack(judge, game, decision.player),
        _ => plan_blocks(judge, game, decision.acting_for),
    }
}

/// The planned attack, no attack, an attack on each player with everything or with the planned creatures, and the plan
/// with one creature more or fewer.
pub(super) fn attacks_to_try(judge: &Judge, game: &Game<'_>, decision: &Decision) -> Vec<Vec<Pair>> {
    let (plan, opponents) = (planned(judge, game, decision), game.opponents(decision.acting_for).map(Player::entity));
    let able = game.possible_pairs(Fighters::Attackers).into_iter().map(|(creature, _)| creature);
    let able: Vec<Entity> = able.filter(|&creature| game.object(creature).power() > 0).collect();
    let focused = opponents.clone().flat_map(|defender| {
        let all = able.iter().map(|&creature| (creature, defender)).collect();
        [all, plan.iter().map(|pair| (pair.0, defender)).collect()]
    });
    let favorite = plan.iter().map(|pair| pair.1).find(|it| it.player().is_some()).or(opponents.clone().next());
    let changed = able
        .iter()
        .map(|&creature| reassigned(&plan, creature, favorite.filter(|_| plan.iter().all(|pair| pair.0 != creature))));
    distinct_declarations(game, [plan.clone(), Vec::new()].into_iter().chain(focused).chain(changed))
}

/// The planned blocks, none, and the plan with one creature doing something else.
pub(super) fn blocks_to_try(judge: &Judge, game: &Game<'_>, decision: &Decision) -> Vec<Vec<Pair>> {
    let plan = planned(judge, game, decision);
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
