//! The steps that decide which other steps run.

use cardwright_ir::{Effect, Slot, newer_node};

use super::{Block, Iterations, Progress, Receiver, Script, Visit, Work};
use crate::pool::program::{Instruction, Span};
use crate::procedures::{Engine, Flow};
use crate::state::env::{Binding, Env};
use crate::state::ids::{Set, TurnOrder};
use crate::{Entity, Limit, MAX_SEATS, Outcome, Player, Purpose};

/// The route of an iteration that goes into none of a step's blocks.
const NOWHERE: i32 = -1;

/// The most iterations that one script can have.
const MAX_ITERATIONS: usize = 20_000;

impl Script {
    /// One iteration's part of a step. Returns its route.
    #[deny(clippy::wildcard_enum_match_arm)]
    #[inline(never)]
    pub(crate) fn visit<'p>(&mut self, game: &mut Engine<'p>, effect: &'p Effect, visit: Visit<'p>) -> Flow<i32> {
        let iteration = visit.iteration;
        let scope = game.scope(&self.iterations[iteration]);
        match effect {
            Effect::Do { action, affected, amount } => {
                if self.progress.phase == 0 {
                    self.progress.phase = 1;
                    if self.is_cost() && visit.careful && !scope.can_do(action, &[]) {
                        self.fell_short = true;
                        return Ok(NOWHERE);
                    }
                    let [affected, amount] = [affected, amount].map(|slot| slot.as_ref().map(Into::into));
                    self.receivers.push(Receiver { iteration, affected, amount });
                }
                self.act(game, action, iteration)?;
            }
            Effect::Choose { player, among, count, likeness, manner, into } => {
                let quota = scope.quota(count, *likeness);
                self.choose(game, visit, (player, among, manner), quota, into)?;
            }
            Effect::ChooseQuality { player, range, into } => {
                self.choose_quality(game, iteration, player, range, into)?
            }
            Effect::ChooseNumber { player, range, into } => self.choose_number(game, visit, player, range, into)?,
            Effect::ChooseBranch { player, branches } => {
                return Ok(self.choose_branch(game, iteration, player, branches)?.map_or(NOWHERE, i32::from));
            }
            Effect::ChoosePile { player, piles, chosen, other } => {
                self.choose_pile(game, iteration, player, piles, [chosen, other])?
            }
            Effect::Vote { starting_with, ballot, is_secret } => {
                self.vote(game, iteration, starting_with, ballot, *is_secret)?
            }
            Effect::Disclose(chosen) => {
                let you = scope.you;
                for entity in scope.select(chosen) {
                    game.state_mut().log(|| crate::LogEntry::Chose(you, crate::Choice::Entity(entity)));
                }
            }
            Effect::BindSet(slot, members) => {
                let members = scope.select(members);
                self.bind(game, iteration, slot, Binding::Set(members));
            }
            Effect::BindNumber(slot, value) => {
                let number = scope.value(value);
                self.bind(game, iteration, slot, Binding::Number(number));
            }
            Effect::Mark(bearers, name) | Effect::Unmark(bearers, name) => {
                for bearer in scope.select(bearers) {
                    game.remember(bearer, name.symbol(), Binding::Number(matches!(effect, Effect::Mark(..)).into()));
                }
            }
            Effect::If { condition, .. } => return Ok(i32::from(!scope.holds(condition))),
            Effect::May { player, by, steps, .. } => {
                return Ok(if self.offer(game, iteration, player, by.as_ref(), steps)? { 0 } else { 2 });
            }
            Effect::Repeat { times, .. } => return Ok(scope.amount(times)),
            Effect::ForEach { .. } | Effect::Together(_) | Effect::Loop { .. } => return Ok(0),
            Effect::Alter(alterations) => self.alter(game, iteration, alterations)?,
            Effect::Establish { ability, duration, uses } => {
                let established = game.pool.sibling(self.ability, *ability);
                let env = self.iterations[iteration].clone();
                game.establish(self.ability, established, env, (duration, uses), &self.gathered);
            }
            Effect::Play { player, what, price, played, provided } => {
                self.play(game, iteration, (player, what, provided.as_ref()), price, played.as_ref())?
            }
            _ => newer_node(),
        }
        Ok(NOWHERE)
    }

    /// Readies the iterations for a step in which players decide: in turn order (101.4). Where one player
    /// is offered several payments, each must be made before the next can be judged (118.3), and this says so.
    pub(crate) fn line_up(&mut self, game: &Engine<'_>, instruction: &Instruction) -> bool {
        let (Effect::May { player, .. }
        | Effect::Choose { player, .. }
        | Effect::ChooseBranch { player, .. }
        | Effect::ChoosePile { player, .. }
        | Effect::ChooseNumber { player, .. }
        | Effect::ChooseQuality { player, .. }) = &instruction.effect
        else {
            return false;
        };
        let decider = |iteration: u32| game.scope(&self.iterations[iteration as usize]).player(player);
        let order = game.state.players();
        self.block
            .iterations
            .sort_by_cached_key(|&iteration| decider(iteration).map_or(MAX_SEATS, |it| order.place_of(it)));
        let is_contended =
            instruction.is_serial && self.block.iterations.windows(2).any(|two| decider(two[0]) == decider(two[1]));
        if is_contended {
            let offers = Work::Offers(self.block.clone(), Vec::new());
            self.block.steps.start += 1;
            self.suspend_block();
            self.work.push(offers);
        }
        is_contended
    }

    /// Puts off the rest of the present block, until the work that is added after this is done.
    fn suspend_block(&mut self) {
        if !self.block.steps.is_empty() {
            self.work.push(Work::Block(self.block.clone()));
            self.block.steps = Span::default();
        }
    }

    /// Makes the next of such offers. What follows from the answers is done for all iterations together, after the last.
    fn offer_in_turn(&mut self, game: &mut Engine<'_>, outer: Block, mut answers: Vec<bool>) -> Flow<()> {
        let instruction = &game.pool.info(self.ability).program.instructions[outer.steps.start as usize];
        let Effect::May { player, by, steps, .. } = &instruction.effect else {
            return Ok(());
        };
        let iteration = outer.iterations[answers.len()];
        let accepts = match self.offer(game, iteration as usize, player, by.as_ref(), steps) {
            Ok(accepts) => accepts,
            Err(paused) => {
                self.work.push(Work::Offers(outer, answers));
                return Err(paused);
            }
        };
        self.progress = Progress::default();
        answers.push(accepts);
        let payment = Block { careful: true, ..outer.inner(instruction, 0, Iterations::from_slice(&[iteration])) };
        if answers.len() < outer.iterations.len() {
            self.work.push(Work::Offers(outer, answers));
        } else {
            for (which, answer) in [(2, false), (1, true)] {
                let iterations: Iterations =
                    outer.iterations.iter().zip(&answers).filter(|it| *it.1 == answer).map(|it| *it.0).collect();
                self.work
                    .extend((!iterations.is_empty()).then(|| Work::Block(outer.inner(instruction, which, iterations))));
            }
        }
        self.work.extend(accepts.then_some(Work::Block(payment)));
        Ok(())
    }

    /// Moves on from a step that every iteration has visited.
    #[inline(never)]
    pub(crate) fn branch(&mut self, game: &mut Engine<'_>, instruction: &Instruction) -> Flow<()> {
        let (routes, effect, step) =
            (std::mem::take(&mut self.routes), &instruction.effect, self.block.steps.start - 1);
        if let (Effect::If { .. }, &[route]) = (effect, &routes[..]) {
            let steps = instruction.blocks[route as usize];
            if !steps.is_empty() {
                self.suspend_block();
                (self.block.steps, self.block.together) = (steps, false);
            }
            return Ok(());
        }
        self.suspend_block();
        let outer = self.block.clone();
        let inner = |which: u16, iterations: Iterations| outer.inner(instruction, which.into(), iterations);
        let taking = |route: i32| -> Iterations {
            outer
                .iterations
                .iter()
                .zip(&routes)
                .filter(|(_, taken)| **taken == route)
                .map(|(&iteration, _)| iteration)
                .collect()
        };
        // The last to be pushed runs first.
        let mut push = |block: Block| {
            if !block.iterations.is_empty() && !block.steps.is_empty() {
                self.work.push(Work::Block(block));
            }
        };
        match effect {
            Effect::If { .. } => [1, 0].into_iter().for_each(|which| push(inner(which, taking(which.into())))),
            Effect::May { .. } => {
                push(inner(2, taking(2)));
                push(inner(1, taking(0)));
                push(Block { careful: true, ..inner(0, taking(0)) });
            }
            Effect::ChooseBranch { branches, .. } => {
                (0..branches.len() as u16)
                    .rev()
                    .for_each(|which| push(Block { careful: true, ..inner(which, taking(which.into())) }));
            }
            Effect::Repeat { .. } => self.work.push(Work::Repeat(inner(0, outer.iterations.clone()), routes.to_vec())),
            Effect::Loop { .. } => {
                let block = inner(0, outer.iterations.clone());
                self.work.extend([Work::Again(step, block.clone()), Work::Block(block)]);
            }
            Effect::Together(_) => {
                self.work.extend([
                    Work::Commit,
                    Work::Block(Block { together: true, ..inner(0, outer.iterations.clone()) }),
                ]);
            }
            Effect::ForEach { over, each, starting_with, .. } => {
                let first = self.iterations.len();
                let (mut parents, mut members) = (Vec::new(), Vec::new());
                for parent in outer.iterations.iter().map(|&iteration| iteration as usize) {
                    let scope = game.scope(&self.iterations[parent]);
                    let mut selected = scope.select(over);
                    if let Some(order) =
                        starting_with.as_ref().and_then(|it| scope.player(it)).map(|it| TurnOrder::new(0, it))
                    {
                        selected.sort_by_key(|member| member.player().map(|it| order.place_of(it)));
                    }
                    for member in selected {
                        parents.push(parent);
                        members.push(member);
                        self.iterations.push(self.iterations[parent].clone());
                        self.bind(game, self.iterations.len() - 1, each, Binding::Set(Set::from_slice(&[member])));
                    }
                    if self.iterations.len() > MAX_ITERATIONS {
                        return Err(game.end(Outcome::Exceeded(Limit::Work)));
                    }
                }
                if starting_with.is_some() {
                    let turns = (first as u32..self.iterations.len() as u32)
                        .rev()
                        .map(|it| Work::Block(inner(0, Iterations::from_slice(&[it]))));
                    self.work.extend([Work::Merge { first, parents }].into_iter().chain(turns));
                } else if !parents.is_empty() {
                    let block = inner(0, (first as u32..self.iterations.len() as u32).collect());
                    let work = if members.len() > 1 && instruction.is_serial {
                        Work::Turns(block, members)
                    } else if self.share_a_library(game, &block, instruction) {
                        Work::Singly(block, members)
                    } else {
                        Work::Block(block)
                    };

                    self.work.extend([Work::Merge { first, parents }, work]);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether two iterations would take the same cards of a library, so that they cannot be done at once (608.2f).
    fn share_a_library(&self, game: &Engine<'_>, block: &Block, instruction: &Instruction) -> bool {
        instruction.libraries.iter().any(|players| {
            let mut seen = Vec::new();
            block.iterations.iter().flat_map(|&it| game.scope(&self.iterations[it as usize]).select(players)).any(
                |it| {
                    let is_shared = seen.contains(&it);
                    seen.push(it);
                    is_shared
                },
            )
        })
    }

    /// Starts the block for the next of some objects: each player's in turn order, as `chooser` or else that player
    /// chooses (608.2f, 701.44d).
    fn take_turn(
        &mut self,
        game: &mut Engine<'_>,
        mut block: Block,
        mut doers: Vec<Entity>,
        chooser: Option<Player>,
    ) -> Flow<()> {
        let rest = if chooser.is_some() { Work::Singly } else { Work::Turns };

        let controller = |doer: &Entity| game.record(*doer).controller();
        let order = game.state.players();
        let player =
            doers.iter().map(controller).min_by_key(|&it| order.place_of(it)).unwrap_or(game.state.turn.active);
        let theirs: Set = doers.iter().copied().filter(|it| controller(it) == player).collect();
        let question = self.question(block.iterations[0] as usize, chooser.unwrap_or(player), Purpose::OrderDoers);
        let next = match game.ask_entity(question, &theirs) {
            Ok(next) => doers.iter().position(|&doer| Some(doer) == next).unwrap_or_default(),
            Err(paused) => {
                self.work.push(rest(block, doers));
                return Err(paused);
            }
        };
        doers.remove(next);
        let iterations = Iterations::from_slice(&[block.iterations.remove(next)]);
        let turn = Block { iterations, ..block.clone() };
        self.work.extend((!doers.is_empty()).then_some(rest(block, doers)));
        self.work.push(Work::Block(turn));
        Ok(())
    }

    /// Does the work that follows a block.
    #[inline(never)]
    pub(crate) fn wrap_up(&mut self, game: &mut Engine<'_>, work: Work) -> Flow<()> {
        game.refresh();
        match work {
            Work::Block(_) => {}
            Work::Commit => return self.commit(game),
            Work::Offers(block, answers) => self.offer_in_turn(game, block, answers)?,
            Work::Turns(block, doers) => self.take_turn(game, block, doers, None)?,
            Work::Singly(block, members) => {
                let you = game.scope(&self.iterations[block.iterations[0] as usize]).you;
                self.take_turn(game, block, members, Some(you))?
            }

            Work::Repeat(mut block, rounds) => {
                let left = block.iterations.iter().zip(rounds).filter(|(_, rounds)| *rounds > 0);
                let (iterations, rounds): (Iterations, Vec<i32>) =
                    left.map(|(&iteration, rounds)| (iteration, rounds - 1)).unzip();
                block.iterations = iterations;
                if !block.iterations.is_empty() && !self.fell_short {
                    self.work.extend([Work::Repeat(block.clone(), rounds), Work::Block(block)]);
                }
            }
            Work::Again(step, mut block) => {
                if let Effect::Loop { again_if, .. } =
                    &game.pool.info(self.ability).program.instructions[step as usize].effect
                {
                    block
                        .iterations
                        .retain(|iteration| game.scope(&self.iterations[*iteration as usize]).holds(again_if));
                }
                if !block.iterations.is_empty() && !self.fell_short {
                    self.work.extend([Work::Again(step, block.clone()), Work::Block(block)]);
                }
            }
            Work::Merge { first, parents } => self.merge(first, &parents),
        }
        game.spend_work()
    }

    /// After "for each", a slot holds the union, or the sum, of what the iterations put in it.
    pub(crate) fn merge(&mut self, first: usize, parents: &[usize]) {
        let children: Vec<Env> = self.iterations.drain(first..).collect();
        let mut merged: Vec<(usize, u8, Binding)> = Vec::new();
        for (child, &parent) in children.into_iter().zip(parents) {
            for local in
                child.locals.into_iter().filter(|local| self.iterations[parent].local(local.slot) != Some(local))
            {
                let known = merged.iter_mut().find(|(iteration, slot, _)| (*iteration, *slot) == (parent, local.slot));
                match (known, local.value) {
                    (Some((_, _, Binding::Set(all))), Binding::Set(mut more)) => {
                        more.retain(|member| !all.contains(member));
                        all.extend(more);
                    }
                    (Some((_, _, Binding::Number(total))), Binding::Number(more)) => {
                        *total = total.saturating_add(more)
                    }
                    (Some((_, _, known)), value) => *known = value,
                    (None, value) => merged.push((parent, local.slot, value)),
                }
            }
        }
        for (iteration, slot, value) in merged {
            self.iterations[iteration].assume(&Slot::Local(slot), value);
        }
    }
}

impl Block {
    /// One of the blocks inside a step of this one.
    fn inner(&self, instruction: &Instruction, which: usize, iterations: Iterations) -> Self {
        Self { steps: instruction.blocks[which], iterations, careful: self.careful, together: false }
    }
}
