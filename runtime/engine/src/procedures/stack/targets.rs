//! Has a player choose modes and targets (601.2b to 601.2d).

use cardwright_ir::{ModeRule, Selector, Target};
use serde::{Deserialize, Serialize};

use crate::pool::analysis::Facts;
use crate::procedures::asking::Question;
use crate::procedures::numbers::shares;
use crate::procedures::{Engine, Flow};
use crate::queries::prior_choice::open_choice;
use crate::state::chance::shuffle;
use crate::state::env::Binding;
use crate::state::ids::Set;
use crate::state::limits::MAX_SELECTIONS;
use crate::state::stack::{Aim, Part};
use crate::{AbilityId, Choice, Entity, LogEntry, Player, Purpose, Quality};

impl<'p> Engine<'p> {
    /// Has the controller of the top of the stack make a mode's choice, among the answers that leave it targets.
    fn choose_before_targets(&mut self, ability: AbilityId, mode: u8) -> Flow<()> {
        let env = &self.top().env;
        let Some((range, slot)) = open_choice(self.pool, ability, mode, env) else { return Ok(()) };
        let (you, question) = (env.you, Question::new(env.you, Purpose::Quality).from(env.this, ability));
        let list = |game: &Self, options: &mut Vec<Choice>| {
            let (scope, item) = (game.scope(&game.top().env), game.top().entity);
            let is_open = |&it: &Quality| scope.having_chosen(slot, it, |scope| scope.has_targets(item, ability, mode));
            options.extend(scope.qualities(range).into_iter().filter(is_open).map(Choice::Quality));
        };
        if let Choice::Quality(quality) = self.ask(question, list)? {
            self.state_mut().log(|| LogEntry::Chose(you, Choice::Quality(quality)));
            self.top_mut().env.set_local(slot, Binding::Quality(quality));
        }
        Ok(())
    }

    /// Has the controller of the top of the stack choose its modes, which become its first parts.
    pub(crate) fn choose_modes(&mut self, ability: AbilityId, all: bool) -> Flow<()> {
        self.choose_modes_from(0, ability, all, &|_, _| true)
    }

    /// Keeps the modes of the top of the stack from being chosen again, where its ability says so.
    pub(crate) fn note_modes(&mut self) {
        let item = self.top();
        if let Some(ability) = item.parts.first().map(|part| part.ability)
            && let Some(name) = self.mode_record(ability)
        {
            let used =
                item.parts.iter().fold(self.scope(&item.env).used_modes(ability), |used, part| used | 1 << part.mode);
            let source = item.env.this;
            self.remember(source, name, Binding::Number(used));
        }
    }

    /// Likewise for a text that a spell has as well, whose parts begin at `first`. Only modes that `can_pay` for together are offered.
    pub(crate) fn choose_modes_from(
        &mut self,
        first: usize,
        ability: AbilityId,
        all: bool,
        can_pay: &dyn Fn(&Self, &[u8]) -> bool,
    ) -> Flow<()> {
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
            let modes: Vec<u8> = item.parts[first..].iter().map(|part| part.mode).collect();
            let worth = |mode: &u8| usize::from(body.modes[usize::from(*mode)].worth.unwrap_or(1));
            let (chosen, repeats) = (modes.iter().map(worth).sum::<usize>(), body.rule == ModeRule::Repeatable);
            let fits = |mode: &u8| {
                let together = || [&modes[..], &[*mode]].concat();
                (repeats || !modes.contains(mode))
                    && chosen + worth(mode) <= quota.max
                    && can_pay(self, &together())
                    && (body.rule != ModeRule::DifferentPlayers
                        || scope.can_aim_apart(item.entity, ability, &together(), &[]))
            };
            let mut open: Vec<u8> = scope.open_modes(item.entity, ability).filter(fits).collect();
            if chosen >= quota.max {
                break;
            } else if body.rule == ModeRule::AtRandom {
                shuffle(&mut open, &mut self.state_mut().rng);
                let Some(&mode) = open.first() else { break };
                self.top_mut().parts.push(Part::new(ability, mode));
                continue;
            } else if !repeats && chosen + open.len() <= quota.min {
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
    pub part: usize,
    pub instance: u8,
    /// Who chooses them, once that is settled.
    chooser: Option<Player>,
    pub picked: Set,
    is_picked: bool,
    /// How many of the picked have been given their share.
    pub shared: usize,
}

impl Targeting {
    /// Says whether every instance got enough targets.
    pub fn run(&mut self, game: &mut Engine<'_>) -> Flow<bool> {
        while let Some(&Part { ability, mode, .. }) = game.top().parts.get(self.part) {
            let targets = &game.pool.targets(ability, mode)[usize::from(self.instance)..];
            let Some(target) = targets.first() else {
                *self = Self { part: self.part + 1, ..Self::default() };
                continue;
            };
            if !self.is_picked {
                if game.pool.info(ability).is(Facts::ENTANGLED_TARGETS) {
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

    pub(crate) fn pick(
        &mut self,
        game: &mut Engine<'_>,
        ability: AbilityId,
        mode: u8,
        targets: &[Target],
    ) -> Flow<bool> {
        game.refresh();
        let chooser = match &targets[0].chooser {
            Some(choosers) => self.appoint_chooser(game, ability, choosers)?,
            None => game.top().env.you,
        };
        let (item, target) = (game.top(), &targets[0]);
        let scope = game.scope(&item.env);
        let question = Question::new(chooser, Purpose::Target { mode, index: self.instance }).from(scope.this, ability);
        let quota = scope.target_quota(target);
        if target.is_random {
            let mut legal = scope.legal_targets(item.entity, target);
            shuffle(&mut legal, &mut game.state_mut().rng);
            self.picked.extend(legal.first().copied());
            return Ok(!self.picked.is_empty());
        }
        if let (Some(Choice::Entity(only)), 1) = (game.control.answer, quota.max) {
            game.control.answer = None;
            self.picked.push(only);
            return Ok(true);
        }
        let mut legal = scope.legal_targets(item.entity, target);
        if game.pool.body(ability).is_some_and(|body| body.rule == ModeRule::DifferentPlayers) && self.instance == 0 {
            let later: Vec<u8> = item.parts[self.part + 1..].iter().map(|part| part.mode).collect();
            let taken: Vec<Entity> = item.targets().collect();
            legal.retain(|it| {
                !taken.contains(it) && scope.can_aim_apart(item.entity, ability, &later, &[&taken[..], &[*it]].concat())
            });
        }
        let is_entangled = game.pool.info(ability).is(Facts::ENTANGLED_TARGETS);
        let viable = |game: &Engine<'_>, picked: &[Entity]| {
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

    /// Where "an opponent" chooses a target, the controller says which (601.6, 602.3).
    fn appoint_chooser(&mut self, game: &mut Engine<'_>, ability: AbilityId, choosers: &Selector) -> Flow<Player> {
        let scope = game.scope(&game.top().env);
        let (question, you) = (Question::new(scope.you, Purpose::Chooser).from(scope.this, ability), scope.you);
        if self.chooser.is_none() {
            self.chooser = game.ask_entity(question, &scope.select(choosers))?.and_then(Entity::player);
        }
        Ok(self.chooser.unwrap_or(you))
    }

    /// Records the picked targets, each with its share.
    pub(crate) fn divide(&mut self, game: &mut Engine<'_>, ability: AbilityId, target: &Target) -> Flow<()> {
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
            let holder = game.record(entity).controller();
            game.top_mut().parts[self.part].aims.push(Aim { instance: self.instance, entity, share, holder });
            self.shared += 1;
        }
        Ok(())
    }
}
