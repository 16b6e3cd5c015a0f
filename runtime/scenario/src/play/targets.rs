//! The targets that a move gives: they are picked where the game asks, and checked once the move is on the stack.

use cardwright_engine::{Choice, Entity, Illegal, LogEntry, Purpose};

use super::moves::Attempt;
use super::{Branch, Doing, Fault, Manner, Open, Pick, Play};
use crate::answers::list;
use crate::search::search;
use crate::syntax::{AnswerKind, Move, Reference};

impl<'a> Play<'a> {
    /// Whether a spell or ability on the stack is what the attempt is making.
    fn is_made_by(&self, attempt: &Attempt, item: Entity) -> bool {
        match attempt.choice {
            Choice::Cast { card, .. } => self.game.object(card).successor() == Some(item),
            Choice::Activate { ability, .. } => self.game.object(item).as_ability().is_some_and(|it| it.1 == ability),
            _ => false,
        }
    }

    /// Whether the present move is being announced.
    pub(super) fn is_aiming(&self) -> bool {
        let Doing::Moving(attempt) = &self.doing else { return false };
        !attempt.is_stacked && self.game.stack().next_back().is_some_and(|top| self.is_made_by(attempt, top))
    }

    fn given(&self) -> &'a [Reference] {
        self.present_move().map_or(&[], |deed| &deed.targets)
    }

    /// If the game is asking for a target of the present move, how many it already has.
    pub(super) fn target_position(&self) -> Option<usize> {
        let decision = self.game.decision().filter(|it| matches!(it.purpose, Purpose::Target { .. }))?;
        let item = self.game.stack().next_back().filter(|_| self.is_aiming())?;
        Some(self.game.object(item).targets().count() + decision.picked.len())
    }

    /// Whether the game is asking for one more target than the move gives.
    pub(super) fn has_given_targets(&self) -> bool {
        self.target_position().is_some_and(|position| position > 0 && position == self.given().len())
    }

    pub(super) fn aim(&self, options: Vec<Choice>) -> Open {
        let may_stop = options.contains(&Choice::Done);
        let Some(wanted) = self.target_position().and_then(|position| self.given().get(position)) else {
            let player = self.game.decision().map(|decision| decision.player);
            let answer = player.and_then(|player| self.next_answer(player)).map(|answer| &answer.kind);
            let goes_on = |kind: &AnswerKind| {
                !matches!(kind, AnswerKind::No) && options.iter().any(|&it| kind.fits(&self.game, it))
            };
            let ends_list =
                self.manner == Manner::Strict && may_stop && self.has_given_targets() && !answer.is_some_and(goes_on);
            return if ends_list { Branch::only(Choice::Done, None) } else { self.choose_among(options) };
        };
        let is_meant = |choice: &Choice| matches!(*choice, Choice::Entity(it) if wanted.means(&self.game, it));
        let meant: Vec<Choice> = options.iter().copied().filter(is_meant).collect();
        if meant.is_empty() {
            let reasons = wanted.find(&self.game).into_iter().filter_map(|it| self.game.check_target(it).err());
            return match most_telling(reasons) {
                _ if may_stop => Branch::only(Choice::Done, None),
                Some(reason) => Err(self.illegal(&[reason])),
                None => Err(self.unused(wanted, &format!("the options are {}", list(&self.game, &options)))),
            };
        }
        let mut open = self.choose_among(self.those_that_use_targets(meant)?)?;
        if may_stop && self.manner != Manner::Strict {
            open.iter_mut().for_each(|it| it.push(Branch { pick: Pick::Option(Choice::Done), spends: None, cost: 1 }));
        }
        Ok(open)
    }

    /// In a strict scenario, the options after which the move can still be made with every target it gives.
    pub(super) fn those_that_use_targets(&self, options: Vec<Choice>) -> Result<Vec<Choice>, Fault> {
        if self.manner != Manner::Strict || self.given().is_empty() || self.distinct(options.iter().copied()).len() < 2
        {
            return Ok(options);
        }
        let mut misses = Vec::new();
        let mut is_viable = |option: &Choice| {
            let mut trial = self.trial();
            trial.take(Branch { pick: Pick::Option(*option), spends: None, cost: 0 });
            search(&trial).map_err(|miss| misses.push(miss)).is_ok()
        };
        let viable: Vec<Choice> = options.into_iter().filter(|option| is_viable(option)).collect();
        match misses.into_iter().rev().max_by_key(|miss| miss.play.progress()) {
            Some(nearest) if viable.is_empty() => Err(nearest.fault),
            _ => Ok(viable),
        }
    }

    /// Says whether the move is on the stack yet, and fails if it is there without every given target.
    pub(super) fn check_targets(&mut self, deed: &Move) -> Result<bool, Fault> {
        let Doing::Moving(attempt) = &self.doing else { return Ok(false) };
        if attempt.is_stacked {
            return Ok(true);
        }
        let stacked = self.game.log().iter().skip(attempt.mark).find_map(|entry| match entry {
            LogEntry::Stacked(item, _) if self.is_made_by(attempt, *item) => Some(*item),
            _ => None,
        });
        let Some(item) = stacked else { return Ok(false) };
        let mut given = deed.targets.iter().enumerate();
        let mut unused = None;
        // The game fills an instance of "target" in any order when it has no choice.
        for mut group in self.game.object(item).targets_by_instance() {
            for (position, wanted) in given.by_ref().take(group.len()) {
                let picked = attempt.aimed.iter().find(|aim| aim.0 == position).map(|aim| aim.1);
                let is_meant =
                    |&it: &Entity| picked.map_or_else(|| wanted.means(&self.game, it), |picked| picked == it);
                match group.iter().position(is_meant) {
                    Some(at) => _ = group.remove(at),
                    None => unused = unused.or(Some(wanted)),
                }
            }
        }
        if let Some(wanted) = unused.or(given.next().map(|it| it.1)) {
            let targets: Vec<String> = self.game.object(item).targets().map(|it| self.game.name(it)).collect();
            return Err(match attempt.objection {
                Some(reason) => self.illegal(&[reason]),
                None if targets.is_empty() => self.unused(wanted, "it takes no target"),
                None => self.unused(wanted, &format!("its targets come out as {}", targets.join("; "))),
            });
        }
        if let Doing::Moving(attempt) = &mut self.doing {
            attempt.is_stacked = true;
        }
        Ok(true)
    }

    fn unused(&self, wanted: &Reference, instead: &str) -> Fault {
        let lack = if wanted.find(&self.game).is_empty() { "is not in the game" } else { "cannot be its target there" };
        self.fault(format!("that is illegal: {} {lack}; {instead}", wanted.text))
    }

    /// Why one of the given targets could be no target of a move that has not begun.
    pub(super) fn objection(&self, deed: &Move, choice: Choice) -> Option<Illegal> {
        deed.targets.iter().find_map(|wanted| {
            let verdicts =
                wanted.find(&self.game).into_iter().map(|it| self.game.check_aim(deed.player, choice, it).err());
            most_telling(verdicts.collect::<Option<Vec<_>>>()?.into_iter().filter(|&it| it != Illegal::NoSuchMove))
        })
    }
}

/// That an object is protected says more than that its namesake does not fit.
fn most_telling(reasons: impl Iterator<Item = Illegal>) -> Option<Illegal> {
    reasons.min_by_key(|reason| matches!(reason, Illegal::WrongTarget(_)))
}
