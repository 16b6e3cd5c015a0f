//! Modes and targets: which are legal, choosing them, and changing them (115, 601.2b to 601.2d).

use cardwright_ir::walk::Node;
use cardwright_ir::{Keywords, Likeness, Selector, Target};
use serde::{Deserialize, Serialize};

use super::{Aim, Part};
use crate::decision::{Question, Quota, shares};
use crate::env::Binding;
use crate::game::Flow;
use crate::ids::{Set, set_of};
use crate::illegal::{Legality, require};
use crate::limits::MAX_SELECTIONS;
use crate::pool::Aiming;
use crate::query::{Scope, Sieve};
use crate::{AbilityId, Choice, Entity, Game, Illegal, Limit, Player, Purpose};

impl Scope<'_> {
    /// Whether `item`, a spell or ability with this scope, can target something that fits its description.
    #[inline(always)]
    pub(super) fn can_reach(&self, item: Entity, candidate: Entity) -> Legality {
        let game = self.game;
        // 115.5
        require(candidate != item, Illegal::WrongTarget(candidate))?;
        if game.is_exposed(game.record(candidate)) { Ok(()) } else { self.gets_past_guards(item, candidate) }
    }

    #[inline(never)]
    fn gets_past_guards(&self, item: Entity, candidate: Entity) -> Legality {
        let game = self.game;
        let object = game.record(candidate);
        let event = game.targeting(item, self.you, candidate);
        if object.has(Keywords::SHROUD | Keywords::HEXPROOF) && object.is_permanent() {
            for (keyword, applies) in [(Keywords::SHROUD, true), (Keywords::HEXPROOF, object.controller() != self.you)]
            {
                let is_barred =
                    applies && object.has(keyword) && !game.disregards_keyword(&event, keyword, self.proposal);
                require(!is_barred, Illegal::Keyword(candidate, keyword))?;
            }
        }
        let record = self.record(item);
        let source = record.host.filter(|_| record.ability().is_some()).unwrap_or(item);
        game.unprotected(candidate, source, self.proposal)?;
        game.permits(&event, self.proposal)
    }

    pub fn can_target(&self, item: Entity, target: &Target, candidate: Entity) -> Legality {
        require(
            self.game.record(candidate).exists() && self.matches(&target.filter, candidate),
            Illegal::WrongTarget(candidate),
        )?;
        self.can_reach(item, candidate)
    }

    pub(super) fn legal_targets(&self, item: Entity, target: &Target) -> Set {
        self.legal_targets_within(Sieve::of(&target.filter), item, target)
    }

    fn legal_targets_within(&self, sieve: Sieve, item: Entity, target: &Target) -> Set {
        let mut legal = Set::new();
        self.each_match_within(sieve, &target.filter, |candidate| {
            if self.can_reach(item, candidate).is_ok() {
                legal.push(candidate);
            }
        });
        legal
    }

    /// The fewest targets there must be; none can be given a share of nothing (601.2d).
    fn target_quota(&self, target: &Target) -> Quota {
        let mut quota = self.quota(&target.count, target.likeness);
        if let Some(total) = &target.divide {
            quota.max = quota.max.min(self.count(total));
            quota.min = quota.min.min(quota.max);
        }
        quota
    }

    pub fn has_targets(&self, item: Entity, ability: AbilityId, mode: u8) -> bool {
        let targets = self.game.pool.targets(ability, mode);
        let info = self.game.pool.info(ability);
        if let Some((target, sieve)) = info.sole_target() {
            return self.any_match(sieve, &target.filter, &mut |it| self.can_reach(item, it).is_ok());
        } else if info.entangled_targets {
            return self.with_some_choice(ability, mode, |scope| {
                scope.can_complete(item, targets, &[], &mut { MAX_SELECTIONS })
            });
        }
        targets.iter().zip(&info.targets[usize::from(mode)].1).all(|(target, &sieve)| {
            let needed = self.target_quota(target).min;
            let is_player_enough = || {
                needed == 1
                    && sieve.players
                    && Player::BOTH.iter().any(|player| self.can_target(item, target, player.entity()).is_ok())
            };
            needed == 0 || is_player_enough() || self.legal_targets_within(sieve, item, target).len() >= needed
        })
    }

    /// Whether the first of `targets`, for which `picked` are chosen so far, and all the others can be filled.
    fn can_complete(&self, item: Entity, targets: &[Target], picked: &[Entity], steps_left: &mut u32) -> bool {
        let [target, rest @ ..] = targets else { return true };
        let needed = self.target_quota(target).min;
        let mut open = if picked.len() < needed { self.legal_targets(item, target) } else { Set::new() };
        open.retain(|it| !picked.contains(it));
        let reads_these = |node| matches!(node, Node::Selector(Selector::Bound(slot)) if *slot == target.slot);
        let search = Selection { scope: self, needed, likeness: target.likeness };
        if !rest.iter().any(|later| Node::Filter(&later.filter).contains(reads_these)) {
            return search.extend(&mut picked.into(), &open, steps_left, &mut |_, _| true)
                && self.can_complete(item, rest, &[], steps_left);
        }
        search.extend(&mut picked.into(), &open, steps_left, &mut |picked, steps_left| {
            let mut env = self.env.clone();
            env.assume(&target.slot, Binding::Set(Set::from_slice(picked)));
            Scope { env: &env, ..*self }.can_complete(item, rest, &[], steps_left)
        })
    }

    /// The modes of an ability that could be chosen (700.2a).
    fn open_modes(&self, item: Entity, ability: AbilityId) -> impl Iterator<Item = u8> {
        let count = self.game.pool.body(ability).map_or(1, |body| body.modes.len());
        (0..count as u8).filter(move |&mode| self.has_targets(item, ability, mode))
    }

    /// Whether enough of an ability's modes have targets: with `all`, every one.
    pub fn has_modes(&self, item: Entity, ability: AbilityId, all: bool) -> bool {
        let needed = match self.game.pool.body(ability) {
            Some(body) if body.choose.is_none() => return self.has_targets(item, ability, 0),
            Some(body) if all => body.modes.len(),
            Some(body) => body.choose.as_ref().map_or(1, |count| self.quota(count, None).min),
            None => 1,
        };
        self.open_modes(item, ability).take(needed).count() == needed
    }
}

/// A search for enough targets of one instance of the word.
struct Selection<'s> {
    scope: &'s Scope<'s>,
    needed: usize,
    likeness: Option<Likeness>,
}

impl Selection<'_> {
    /// Whether some of `open` can join `picked` to make enough, and a selection that `suits`.
    fn extend(
        &self,
        picked: &mut Set,
        open: &[Entity],
        steps_left: &mut u32,
        suits: &mut dyn FnMut(&[Entity], &mut u32) -> bool,
    ) -> bool {
        let game = self.scope.game;
        if !game.spend_search(steps_left, Limit::Selections) {
            return false;
        } else if picked.len() >= self.needed {
            return suits(picked, steps_left);
        }
        let fits = |&candidate: &Entity| game.are_alike(&[picked, &[candidate][..]].concat(), self.likeness);
        let open: Set = open.iter().copied().filter(fits).collect();
        for (at, &candidate) in open.iter().enumerate() {
            if picked.len() + self.scope.most_alike(&open[at..], self.likeness) < self.needed {
                break;
            }
            picked.push(candidate);
            if self.extend(picked, &open[at + 1..], steps_left, suits) {
                return true;
            }
            picked.pop();
        }
        false
    }
}

impl Game<'_> {
    /// Has the controller of the top of the stack pick its one target, and says whether there was any.
    fn pick_sole_target(&mut self, ability: AbilityId, target: &Target, sieve: &Sieve) -> Flow<bool> {
        let item = self.top();
        let question = Question::new(item.env.you, Purpose::Target { mode: 0, index: 0 }).from(item.env.this, ability);
        let list = |game: &Self, options: &mut Vec<Choice>| {
            let (scope, item) = (game.scope(&game.top().env), game.top().entity);
            scope.find_match(sieve, &target.filter, &mut |candidate| {
                if scope.can_reach(item, candidate).is_ok() {
                    options.push(Choice::Entity(candidate));
                }
                false
            });
        };
        let Choice::Entity(entity) = self.ask(question, list)? else { return Ok(false) };
        let is_read_by_costs = self.pool.info(ability).costs.iter().any(|it| !it.steps.is_empty());
        let item = self.top_mut();
        item.parts[0].aims = [Aim { instance: 0, entity, share: 0 }].into();
        if is_read_by_costs {
            item.env.assume(&target.slot, Binding::Set(set_of(entity)));
        }
        Ok(true)
    }

    /// Has the controller of the top of the stack choose its modes, which become its first parts.
    pub(crate) fn choose_modes(&mut self, ability: AbilityId, all: bool) -> Flow<()> {
        self.choose_modes_from(0, ability, all)
    }

    /// Likewise for a text that a spell has as well, whose parts begin at `first`.
    pub(crate) fn choose_modes_from(&mut self, first: usize, ability: AbilityId, all: bool) -> Flow<()> {
        if self.pool.info(ability).terms.aiming == Aiming::Involved {
            return self.choose_among_modes(first, ability, all);
        }
        self.top_mut().parts.push(Part::new(ability, 0));
        Ok(())
    }

    #[inline(never)]
    fn choose_among_modes(&mut self, first: usize, ability: AbilityId, all: bool) -> Flow<()> {
        let Some((body, count)) = self.pool.body(ability).and_then(|body| Some((body, body.choose.as_ref()?))) else {
            self.top_mut().parts.push(Part::new(ability, 0));
            return Ok(());
        };
        loop {
            let item = self.top();
            let scope = self.scope(&item.env);
            let mut quota = scope.quota(count, None);
            if all {
                (quota.min, quota.max) = (body.modes.len(), body.modes.len());
            }
            let is_chosen = |mode: &u8| item.parts[first..].iter().any(|part| part.mode == *mode);
            let mut open: Vec<u8> = scope.open_modes(item.entity, ability).filter(|mode| !is_chosen(mode)).collect();
            let chosen = item.parts.len() - first;
            if chosen >= quota.max {
                break;
            } else if chosen + open.len() <= quota.min {
                open.truncate(1);
            }
            let options = open.into_iter().map(Choice::Mode).chain((chosen >= quota.min).then_some(Choice::Done));
            let question = Question::new(item.env.you, Purpose::Mode).from(item.env.this, ability);
            match self.ask_among(question, options)? {
                Choice::Mode(mode) => self.top_mut().parts.push(Part::new(ability, mode)),
                _ => break,
            }
        }
        // 608.2c
        self.top_mut().parts[first..].sort_by_key(|part| part.mode);
        Ok(())
    }
}

/// The choice of targets for the top of the stack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Targeting {
    part: usize,
    instance: u8,
    picked: Set,
    is_picked: bool,
    /// How many of the picked have been given their share.
    shared: usize,
}

impl Targeting {
    /// Says whether every instance got enough targets.
    #[inline]
    pub fn run(&mut self, game: &mut Game<'_>) -> Flow<bool> {
        let pool = game.pool;
        if let [Part { ability, .. }] = game.top().parts[..]
            && let Some((target, sieve)) = pool.info(ability).sole_target()
        {
            return game.pick_sole_target(ability, target, sieve);
        }
        self.pick_all(game)
    }

    #[inline(never)]
    fn pick_all(&mut self, game: &mut Game<'_>) -> Flow<bool> {
        while let Some(&Part { ability, mode, .. }) = game.top().parts.get(self.part) {
            let targets = &game.pool.targets(ability, mode)[usize::from(self.instance)..];
            let Some(target) = targets.first() else {
                *self = Self { part: self.part + 1, ..Self::default() };
                continue;
            };
            if !self.is_picked {
                if game.pool.info(ability).entangled_targets {
                    game.choose_before_targets(ability, mode)?;
                }
                if !self.pick(game, ability, mode, targets)? {
                    return Ok(false);
                }
                self.is_picked = true;
            }
            self.divide(game, ability, target)?;
            let picked = std::mem::take(&mut self.picked);
            if game.pool.targets(ability, mode).len() > 1
                || game.pool.info(ability).costs.iter().any(|it| !it.steps.is_empty())
            {
                game.top_mut().env.assume(&target.slot, Binding::Set(picked));
            }
            let (part, instance) = if targets.len() > 1 { (self.part, self.instance + 1) } else { (self.part + 1, 0) };
            *self = Self { part, instance, ..Self::default() };
        }
        Ok(true)
    }

    fn pick(&mut self, game: &mut Game<'_>, ability: AbilityId, mode: u8, targets: &[Target]) -> Flow<bool> {
        game.refresh();
        let (item, target) = (game.top(), &targets[0]);
        let scope = game.scope(&item.env);
        let chooser = target.chooser.as_ref().and_then(|chooser| scope.player(chooser)).unwrap_or(scope.you);
        let question = Question::new(chooser, Purpose::Target { mode, index: self.instance }).from(scope.this, ability);
        let quota = scope.target_quota(target);
        if let (Some(Choice::Entity(only)), 1) = (game.control.answer, quota.max) {
            game.control.answer = None;
            self.picked.push(only);
            return Ok(true);
        }
        let sieve = game.pool.info(ability).targets[usize::from(mode)].1[usize::from(self.instance)];
        let legal = scope.legal_targets_within(sieve, item.entity, target);
        let is_entangled = game.pool.info(ability).entangled_targets;
        let viable = |game: &Game<'_>, picked: &[Entity]| {
            let item = game.top();
            !is_entangled || game.scope(&item.env).can_complete(item.entity, targets, picked, &mut { MAX_SELECTIONS })
        };
        if is_entangled {
            game.pick_where(question, &legal, quota, &mut self.picked, viable)?;
        } else {
            game.pick(question, &legal, quota, &mut self.picked)?;
        }
        Ok(self.picked.len() >= quota.min)
    }

    /// Records the picked targets, each with its share.
    fn divide(&mut self, game: &mut Game<'_>, ability: AbilityId, target: &Target) -> Flow<()> {
        while let Some(&entity) = self.picked.get(self.shared) {
            let item = game.top();
            let mut share = 0;
            if let Some(total) = &target.divide {
                let aims = item.parts[self.part].aims.iter().filter(|aim| aim.instance == self.instance);
                let others = (self.picked.len() - self.shared - 1) as i32;
                let most = game.scope(&item.env).amount(total) - aims.map(|aim| aim.share).sum::<i32>() - others;
                let shares = shares(if others == 0 { most } else { 1 }, most);
                let question = Question::new(item.env.you, Purpose::Divide(entity)).from(item.env.this, ability);
                share = game.ask_number(question, shares)?.unwrap_or(0);
            }
            game.top_mut().parts[self.part].aims.push(Aim { instance: self.instance, entity, share });
            self.shared += 1;
        }
        Ok(())
    }
}
