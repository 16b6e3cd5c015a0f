//! The steps that decide which other steps run.

use cardwright_ir::walk::Node;
use cardwright_ir::{Action, Effect, Relation, Selector, Slot, newer_node};

use super::{Block, Lanes, Path, Progress, Receiver, Script, Visit, Work, inner_block};
use crate::env::{Binding, Env};
use crate::game::Flow;
use crate::ids::Set;
use crate::{Entity, Game, Limit, Outcome, Purpose};

/// The route of a lane that goes into none of a step's blocks.
const NOWHERE: i32 = -1;
/// The most lanes that one script can have.
const MAX_LANES: usize = 20_000;

/// Whether the members of a "for each" do a keyword action that has a choice in it, such as exploring. Those are not
/// done at once, since each sees what the one before has left.
fn is_done_in_turn(steps: &[Effect], each: &Slot) -> bool {
    let has = |test: &dyn Fn(Node<'_>) -> bool| steps.iter().any(|step| Node::Effect(step).contains(test));
    has(&|node| {
        matches!(node, Node::Action(Action::Announce { player, subject: Some(doer @ Selector::Bound(slot)), .. })
            if slot == each && *player == doer.clone().related(Relation::Controller))
    }) && has(&|node| matches!(node, Node::Effect(Effect::May { .. } | Effect::Choose { .. })))
}

impl Block {
    /// One of the blocks inside a step of this one.
    fn inner(&self, step: u16, which: u16, lanes: Lanes) -> Self {
        let path = self.path.iter().copied().chain([(step, which)]).collect();
        Self { path, next: 0, lanes, careful: self.careful, together: false }
    }
}

impl Script {
    /// One lane's part of a step. Returns its route.
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn visit<'p>(&mut self, game: &mut Game<'p>, effect: &'p Effect, visit: Visit<'p>) -> Flow<i32> {
        let lane = visit.lane;
        let scope = game.scope(&self.lanes[lane]);
        match effect {
            Effect::Do { action, affected, amount } => {
                if self.progress.phase == 0 {
                    self.progress.phase = 1;
                    if matches!(self.root, super::Root::Cost(_)) && visit.careful && !scope.can_do(action, &[]) {
                        self.fell_short = true;
                        return Ok(NOWHERE);
                    }
                    let [affected, amount] = [affected, amount].map(|slot| slot.as_ref().map(Into::into));
                    self.receivers.push(Receiver { lane, affected, amount });
                }
                self.act(game, action, lane)?;
            }
            Effect::Choose { player, among, count, likeness, manner, into } => {
                let quota = scope.quota(count, *likeness);
                self.choose(game, visit, (player, among, manner), quota, into)?;
            }
            Effect::ChooseQuality { player, range, into } => self.choose_quality(game, lane, player, range, into)?,
            Effect::ChooseNumber { player, range, into } => self.choose_number(game, visit, player, range, into)?,
            Effect::ChooseBranch { player, branches } => {
                return Ok(self.choose_branch(game, lane, player, branches)?.map_or(NOWHERE, i32::from));
            }
            Effect::BindSet(slot, members) => {
                let members = scope.select(members);
                self.bind(game, lane, slot, Binding::Set(members));
            }
            Effect::BindNumber(slot, value) => {
                let number = scope.value(value);
                self.bind(game, lane, slot, Binding::Number(number));
            }
            Effect::Mark(bearers, name) => {
                for bearer in scope.select(bearers) {
                    game.world.remember(bearer, name.symbol(), Binding::Number(1));
                }
            }
            Effect::If { condition, .. } => return Ok(i32::from(!scope.holds(condition))),
            Effect::May { player, by, steps, .. } => {
                return Ok(if self.offer(game, lane, player, by.as_ref(), steps)? { 0 } else { 2 });
            }
            Effect::Repeat { times, .. } => return Ok(scope.amount(times)),
            Effect::ForEach { .. } | Effect::Together(_) | Effect::Loop { .. } => return Ok(0),
            Effect::Alter(alterations) => self.alter(game, lane, alterations)?,
            Effect::Establish { ability, duration, uses } => {
                let established = game.pool.sibling(self.ability, *ability);
                game.establish(self.ability, established, self.lanes[lane].clone(), duration, uses);
            }
            Effect::Play { player, what, price, played, provided } => {
                self.play(game, lane, (player, what, provided.as_ref()), price, played.as_ref())?
            }
            _ => newer_node(),
        }
        Ok(NOWHERE)
    }

    /// Readies the lanes for a step in which players decide: the active player's come first (101.4). Where one player
    /// is offered several payments, each must be made before the next can be judged (118.3), and this says so.
    pub(super) fn line_up(&mut self, game: &Game<'_>, effect: &Effect) -> bool {
        let (Effect::May { player, .. }
        | Effect::Choose { player, .. }
        | Effect::ChooseBranch { player, .. }
        | Effect::ChooseNumber { player, .. }
        | Effect::ChooseQuality { player, .. }) = effect
        else {
            return false;
        };
        let Some(Work::Block(block)) = self.work.last_mut() else { return false };
        let decider = |lane: usize| game.scope(&self.lanes[lane]).player(player);
        block.lanes.sort_by_cached_key(|&lane| decider(lane) != Some(game.world.turn.active));
        let spends = |step: &Effect| {
            Node::Effect(step).contains(|node| {
                matches!(
                    node,
                    Node::Effect(Effect::Choose { .. })
                        | Node::Action(
                            Action::LoseLife { .. }
                                | Action::PayMana { .. }
                                | Action::Mill { .. }
                                | Action::RemoveCounters { .. }
                        )
                )
            })
        };
        let is_contended = matches!(effect, Effect::May { steps, .. } if steps.iter().any(spends))
            && block.lanes.windows(2).any(|two| decider(two[0]) == decider(two[1]));
        if is_contended {
            let offers = Work::Offers(block.clone(), Vec::new());
            block.next += 1;
            self.work.push(offers);
        }
        is_contended
    }

    /// Makes the next of such offers. What follows from the answers is done for all lanes together, after the last.
    fn offer_in_turn(&mut self, game: &mut Game<'_>, outer: Block, mut answers: Vec<bool>) -> Flow<()> {
        let Effect::May { player, by, steps, .. } = &self.steps(game.pool, &outer.path)[usize::from(outer.next)] else {
            return Ok(());
        };
        let lane = outer.lanes[answers.len()];
        let accepts = match self.offer(game, lane, player, by.as_ref(), steps) {
            Ok(accepts) => accepts,
            Err(paused) => {
                self.work.push(Work::Offers(outer, answers));
                return Err(paused);
            }
        };
        self.progress = Progress::default();
        answers.push(accepts);
        let payment = Block { careful: true, ..outer.inner(outer.next, 0, Lanes::from_slice(&[lane])) };
        if answers.len() < outer.lanes.len() {
            self.work.push(Work::Offers(outer, answers));
        } else {
            for (which, answer) in [(2, false), (1, true)] {
                let lanes: Lanes =
                    outer.lanes.iter().zip(&answers).filter(|it| *it.1 == answer).map(|it| *it.0).collect();
                self.work.extend((!lanes.is_empty()).then(|| Work::Block(outer.inner(outer.next, which, lanes))));
            }
        }
        self.work.extend(accepts.then_some(Work::Block(payment)));
        Ok(())
    }

    /// Moves on from a step that every lane has visited.
    #[inline(never)]
    pub(super) fn branch(&mut self, game: &mut Game<'_>, effect: &Effect) -> Flow<()> {
        let routes = std::mem::take(&mut self.routes);
        let Some(Work::Block(block)) = self.work.last_mut() else { return Ok(()) };
        let step = block.next;
        block.next += 1;
        if let Effect::Do { .. } = effect {
            return if block.together { Ok(()) } else { self.commit(game) };
        }
        if routes.iter().all(|&route| route == NOWHERE) {
            return Ok(());
        }
        if let (Effect::If { .. }, &[route], &[lane]) = (effect, &routes[..], &block.lanes[..]) {
            let (mut path, careful) = (Path::from_slice(&block.path), block.careful);
            path.push((step, route as u16));
            let lanes = Lanes::from_buf_and_len([lane; 2], 1);
            if !inner_block(effect, route as u16).is_empty() {
                self.work.push(Work::Block(Block { path, next: 0, lanes, careful, together: false }));
            }
            return Ok(());
        }
        let outer = block.clone();
        let inner = |which: u16, lanes: Lanes| outer.inner(step, which, lanes);
        let taking = |route: i32| -> Lanes {
            outer.lanes.iter().zip(&routes).filter(|(_, taken)| **taken == route).map(|(&lane, _)| lane).collect()
        };
        // The last to be pushed runs first.
        let mut push = |block: Block| {
            if !block.lanes.is_empty() && !inner_block(effect, block.path[block.path.len() - 1].1).is_empty() {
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
            Effect::Repeat { .. } => self.work.push(Work::Repeat(inner(0, outer.lanes.clone()), routes.to_vec())),
            Effect::Loop { .. } => {
                let block = inner(0, outer.lanes.clone());
                self.work.extend([Work::Again(block.clone()), Work::Block(block)]);
            }
            Effect::Together(_) => {
                self.work
                    .extend([Work::Commit, Work::Block(Block { together: true, ..inner(0, outer.lanes.clone()) })]);
            }
            Effect::ForEach { over, each, steps } => {
                let first = self.lanes.len();
                let (mut parents, mut members) = (Vec::new(), Vec::new());
                for &parent in &outer.lanes {
                    for member in game.scope(&self.lanes[parent]).select(over) {
                        parents.push(parent);
                        members.push(member);
                        self.lanes.push(self.lanes[parent].clone());
                        self.bind(game, self.lanes.len() - 1, each, Binding::Set(Set::from_slice(&[member])));
                    }
                    if self.lanes.len() > MAX_LANES {
                        return Err(game.end(Outcome::Exceeded(Limit::Work)));
                    }
                }
                if !parents.is_empty() {
                    let block = inner(0, (first..self.lanes.len()).collect());
                    let takes_turns = members.len() > 1 && is_done_in_turn(steps, each);
                    let work = if takes_turns { Work::Turns(block, members) } else { Work::Block(block) };
                    self.work.extend([Work::Merge { first, parents }, work]);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Starts the block for the next of some objects: the active player's first, in an order of their choice (701.44d).
    fn take_turn(&mut self, game: &mut Game<'_>, mut block: Block, mut doers: Vec<Entity>) -> Flow<()> {
        let controller = |doer: &Entity| game.record(*doer).controller();
        let active = game.world.turn.active;
        let player = if doers.iter().any(|it| controller(it) == active) { active } else { active.opponent() };
        let theirs: Set = doers.iter().copied().filter(|it| controller(it) == player).collect();
        let next = match game.ask_entity(self.question(block.lanes[0], player, Purpose::OrderDoers), &theirs) {
            Ok(next) => doers.iter().position(|&doer| Some(doer) == next).unwrap_or_default(),
            Err(paused) => {
                self.work.push(Work::Turns(block, doers));
                return Err(paused);
            }
        };
        doers.remove(next);
        let lanes = Lanes::from_slice(&[block.lanes.remove(next)]);
        let turn = Block { lanes, ..block.clone() };
        self.work.extend((!doers.is_empty()).then_some(Work::Turns(block, doers)));
        self.work.push(Work::Block(turn));
        Ok(())
    }

    /// Does the work that follows a block.
    #[inline(never)]
    pub(super) fn wrap_up(&mut self, game: &mut Game<'_>, work: Work) -> Flow<()> {
        game.refresh();
        match work {
            Work::Block(_) => {}
            Work::Commit => return self.commit(game),
            Work::Offers(block, answers) => self.offer_in_turn(game, block, answers)?,
            Work::Turns(block, doers) => self.take_turn(game, block, doers)?,
            Work::Repeat(mut block, rounds) => {
                let left = block.lanes.iter().zip(rounds).filter(|(_, rounds)| *rounds > 0);
                let (lanes, rounds): (Lanes, Vec<i32>) = left.map(|(&lane, rounds)| (lane, rounds - 1)).unzip();
                block.lanes = lanes;
                if !block.lanes.is_empty() && !self.fell_short {
                    self.work.extend([Work::Repeat(block.clone(), rounds), Work::Block(block)]);
                }
            }
            Work::Again(mut block) => {
                let Some((&(step, _), outer)) = block.path.split_last() else { return Ok(()) };
                if let Effect::Loop { again_if, .. } = &self.steps(game.pool, outer)[usize::from(step)] {
                    block.lanes.retain(|lane| game.scope(&self.lanes[*lane]).holds(again_if));
                }
                if !block.lanes.is_empty() && !self.fell_short {
                    self.work.extend([Work::Again(block.clone()), Work::Block(block)]);
                }
            }
            Work::Merge { first, parents } => self.merge(first, &parents),
        }
        game.spend_work()
    }

    /// After "for each", a slot holds the union, or the sum, of what the lanes put in it.
    fn merge(&mut self, first: usize, parents: &[usize]) {
        let children: Vec<Env> = self.lanes.drain(first..).collect();
        let mut merged: Vec<(usize, u8, Binding)> = Vec::new();
        for (child, &parent) in children.into_iter().zip(parents) {
            for local in child.locals.into_iter().filter(|local| self.lanes[parent].local(local.slot) != Some(local)) {
                let known = merged.iter_mut().find(|(lane, slot, _)| (*lane, *slot) == (parent, local.slot));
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
        for (lane, slot, value) in merged {
            self.lanes[lane].assume(&Slot::Local(slot), value);
        }
    }
}
