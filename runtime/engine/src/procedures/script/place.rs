//! Where a script that waits for a decision has got to.

use cardwright_ir::Effect;

use super::{Script, Work};
use crate::state::env::Env;
use crate::{Entity, Pool};

/// One iteration at one step.
pub(crate) struct Place<'a> {
    pub env: &'a Env,
    pub step: &'a Effect,
    /// The steps that are sure to come after it, in order.
    pub later: Vec<&'a Effect>,
    /// How much the step has shared out so far: counters, mana or votes.
    pub given: i32,
    /// What it has put in order, or named as the holder of the next counter.
    pub picked: &'a [Entity],
    /// How many of its objects it has finished with.
    pub finished: usize,
    pub is_cost: bool,
}

impl Script {
    pub(crate) fn place<'a>(&'a self, pool: &'a Pool) -> Option<Place<'a>> {
        let (block, iteration) = match self.work.last().filter(|_| self.block.steps.is_empty()) {
            Some(Work::Offers(block, answers)) => (block, *block.iterations.get(answers.len())?),
            Some(Work::Turns(block, _) | Work::Singly(block, _)) => (block, *block.iterations.first()?),
            _ => (&self.block, *self.block.iterations.get(self.routes.len())?),
        };
        let (mut spans, mut is_merged) = (vec![block.steps], false);
        for work in self.work.iter().rev() {
            match work {
                Work::Merge { .. } => is_merged = true,
                Work::Block(outer) if is_merged || outer.iterations.contains(&iteration) => spans.push(outer.steps),
                _ => {}
            }
        }
        let instructions = &pool.info(self.ability).program.instructions;
        let places = spans.into_iter().flat_map(|span| span.start..span.end);
        let mut steps = places.filter_map(|at| Some(&instructions.get(at as usize)?.effect));
        let own = self.gathered.iter().filter(|event| event.tag as usize + 1 == self.receivers.len());
        let mana = self.progress.mana.iter().map(|&amount| i32::from(amount));
        let given =
            own.map(|event| event.amount).chain(mana).fold(self.progress.votes.len() as i32, i32::saturating_add);
        Some(Place {
            env: &self.iterations[iteration as usize],
            step: steps.next()?,
            later: steps.collect(),
            given,
            picked: &self.progress.picked,
            finished: self.progress.count,
            is_cost: self.is_cost(),
        })
    }
}
