//! Makes a decision: by the next answer in a strict scenario, and by ranking the options in a search.

use std::mem::{Discriminant, discriminant};

use cardwright_engine::{AbilityId, Choice, Decision, Player, Purpose, Quality};

use super::{Branch, Doing, Manner, Open, Pick, Play};
use crate::answers::{distinct, list, unsaid_answer};
use crate::syntax::{Answer, AnswerKind};

/// How many options of one decision count as equally likely departures.
const OPTIONS_PER_COST: u32 = 8;

/// The answer that a branch uses up.
#[derive(Clone, Copy)]
pub(super) enum Spent {
    Chosen,
    Preferred(usize),
}

type Topic = (Player, Discriminant<Purpose>, Option<AbilityId>);

/// A departure, which is tried first when the same question comes again.
#[derive(Clone, Copy)]
pub(super) struct Habit(Topic, Choice);

fn topic(decision: &Decision) -> Topic {
    (decision.player, discriminant(&decision.purpose), decision.ability)
}

impl Branch {
    pub(super) fn only(choice: Choice, spends: Option<Spent>) -> Open {
        Ok(Some(vec![Self { pick: Pick::Option(choice), spends, cost: 0 }]))
    }
}

impl<'a> Play<'a> {
    pub(super) fn next_answer(&self, player: Player) -> Option<&'a Answer> {
        self.script.scenario.sides[player.index()].chooses.get(self.chosen[player.index()])
    }

    /// The card that the next answer means, if it cannot be played.
    pub fn unusable_name(
        &self,
        is_unfinished: impl Fn(&str) -> bool,
        is_unknown: impl Fn(&str) -> bool,
    ) -> Option<&'a str> {
        let decision = self.game.decision().filter(|_| !self.is_at_rest())?;
        let AnswerKind::Word(word) = &self.next_answer(decision.player)?.kind else { return None };
        let name = word.name.as_ref()?.text.as_str();
        let wants_name = matches!(decision.options[0], Choice::Quality(Quality::Name(_)));
        (wants_name && (is_unfinished(name) || is_unknown(name))).then_some(name)
    }

    pub(super) fn note_answer(&mut self, choice: Choice, spends: Option<Spent>, is_departure: bool) {
        let Some(decision) = self.game.decision() else { return };
        match spends {
            Some(Spent::Chosen) => self.chosen[decision.player.index()] += 1,
            Some(Spent::Preferred(index)) => self.preferred[decision.player.index()].push(index),
            None => {}
        }
        if is_departure || spends.is_some() {
            self.habits.retain(|habit| habit.0 != topic(decision));
            self.habits.extend(decision.ability.map(|_| Habit(topic(decision), choice)));
        }
    }

    /// Any decision but priority.
    pub(super) fn decide(&mut self) -> Open {
        let Some(decision) = self.game.decision() else { return Err(self.game_over()) };
        let mut options = decision.options.clone();
        match decision.purpose {
            Purpose::Attack | Purpose::Block => {
                let wanted = if let Doing::Declaring(pairs) = &self.doing { &pairs[..] } else { &[] };
                let nearest = self.game.answer_toward(wanted).unwrap_or(options[0]);
                let is_wanted =
                    wanted.iter().any(|pair| Some(pair.0) == decision.source && Choice::Entity(pair.1) == nearest);
                // Only what a requirement forces on a creature is left open.
                if is_wanted || nearest == Choice::No || self.manner == Manner::Strict {
                    return Branch::only(nearest, None);
                }
            }
            Purpose::Target { .. } if self.is_aiming() => return self.aim(options),
            Purpose::Mode if self.is_aiming() => options = self.those_that_use_targets(options)?,
            // A move that is not paid for is not made.
            Purpose::CostlyPayment => options.retain(|&option| option != Choice::No),
            Purpose::X | Purpose::Number if self.wants_higher(decision) => return Branch::only(Choice::Higher, None),
            Purpose::X | Purpose::Number => options.retain(|&option| option != Choice::Higher),
            Purpose::Quality if self.manner != Manner::Strict => self.keep_own_words(&mut options),
            _ => {}
        }
        self.choose_among(options)
    }

    /// Whether the answer that would be taken is a number beyond those on offer.
    fn wants_higher(&self, decision: &Decision) -> bool {
        let side = decision.player.index();
        let prefers = self.script.scenario.sides[side].prefers.iter().enumerate();
        let unused = prefers.filter(|(index, _)| !self.preferred[side].contains(index)).map(|it| it.1);
        let mut answers = self.next_answer(decision.player).into_iter().chain(unused);
        let number = answers.find(|it| matches!(it.kind, AnswerKind::Number(_)));
        decision.options.last() == Some(&Choice::Higher)
            && number.is_some_and(|it| it.kind.fits(&self.game, Choice::Higher))
    }

    /// Leaves the names and subtypes of the scenario's own cards, and one other.
    fn keep_own_words(&self, options: &mut Vec<Choice>) {
        const FEW: usize = 8;
        let is_own = |choice: &Choice| match choice {
            Choice::Quality(Quality::Name(word) | Quality::Subtype(word)) => self.script.words.contains(word),
            _ => true,
        };
        if options.len() > FEW {
            let other = options.iter().copied().find(|choice| !is_own(choice));
            options.retain(is_own);
            options.extend(other);
        }
    }

    pub(super) fn distinct(&self, options: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
        distinct(&self.game, options)
    }

    pub(super) fn choose_among(&self, options: Vec<Choice>) -> Open {
        let Some(decision) = self.game.decision() else { return Err(self.game_over()) };
        if self.manner == Manner::Strict {
            self.follow_answer(decision, &options)
        } else {
            Ok(Some(self.rank(decision, options)))
        }
    }

    fn follow_answer(&self, decision: &Decision, options: &[Choice]) -> Open {
        let answer = self.next_answer(decision.player);
        if let Some(Answer { kind: AnswerKind::Option(position), .. }) = answer
            && let Some(&meant) = decision.options.get(*position).filter(|it| options.len() > 1 && options.contains(it))
        {
            return Branch::only(meant, Some(Spent::Chosen));
        }
        if decision.purpose == Purpose::OrderTriggers
            && !matches!(answer, Some(Answer { kind: AnswerKind::Stack(_), .. }))
        {
            return Branch::only(options[0], None);
        }
        if let Some(unsaid) = unsaid_answer(&self.game, options) {
            let meant = answer.and_then(|it| options.iter().find(|&&option| it.kind.fits(&self.game, option)));
            return meant.map_or(Branch::only(unsaid, None), |&meant| Branch::only(meant, Some(Spent::Chosen)));
        }
        let fitting =
            answer.map(|it| self.distinct(options.iter().copied().filter(|&option| it.kind.fits(&self.game, option))));
        let (fitting, options) = (fitting.unwrap_or_default(), self.distinct(options.iter().copied()));
        let kind = answer.map(|answer| &answer.kind);
        // An answer that is not needed is taken only if it could be meant for nothing else.
        let (is_needed, is_meant) = match decision.purpose {
            Purpose::PayLife => (false, matches!(kind, Some(AnswerKind::PayLife))),
            _ => (options.len() > 1, matches!(kind, Some(AnswerKind::Mode(_) | AnswerKind::Ability(_)))),
        };
        let player = decision.player;
        let problem = match (answer, &fitting[..]) {
            (_, &[first, ..]) if is_meant && !is_needed => return Branch::only(first, Some(Spent::Chosen)),
            _ if !is_needed => return Branch::only(options[0], None),
            (_, &[only]) => return Branch::only(only, Some(Spent::Chosen)),
            (None, _) => format!("{player} has a decision, and no answer left"),
            (Some(answer), []) => format!("{player}'s next answer, `{}`, does not fit", answer.text),
            (Some(answer), _) => format!("{player}'s next answer, `{}`, fits more than one option", answer.text),
        };
        let question =
            if decision.purpose == Purpose::Priority { "Which is meant?".to_owned() } else { self.game.prompt() };
        Err(self.fault(format!("{problem}. {question} The options: {}", list(&self.game, &options))))
    }

    fn rank(&self, decision: &Decision, mut options: Vec<Choice>) -> Vec<Branch> {
        let player = decision.player;
        let habit = self.habits.iter().find(|habit| habit.0 == topic(decision)).map(|habit| habit.1);
        let prefers = self.script.scenario.sides[player.index()].prefers.iter().enumerate();
        let unused = prefers.filter(|(index, _)| !self.preferred[player.index()].contains(index));
        let chosen = self.next_answer(player).map(|answer| (Spent::Chosen, answer));
        let answers: Vec<_> =
            chosen.into_iter().chain(unused.map(|(index, it)| (Spent::Preferred(index), it))).collect();
        let position = |option| answers.iter().position(|(_, answer)| answer.kind.fits(&self.game, option));
        if decision.purpose == Purpose::X {
            options.reverse();
        }
        options.sort_by_cached_key(|&option| {
            (position(option).unwrap_or(usize::MAX), Some(option) != habit, self.unlikeliness(decision, option))
        });
        let options = self.distinct(options);
        // Payments and orders seldom matter, and there are many of them.
        let weight = match decision.purpose {
            Purpose::Payment
            | Purpose::CostlyPayment
            | Purpose::OrderTriggers
            | Purpose::Arrange
            | Purpose::ArrangeGraveyard => 2,
            _ => 1,
        };
        let is_open = options.len() > 1;
        let branch = |(rank, option): (u32, Choice)| Branch {
            pick: Pick::Option(option),
            spends: position(option).filter(|_| is_open).map(|at| answers[at].0),
            cost: if rank == 0 { 0 } else { weight + rank / OPTIONS_PER_COST },
        };
        (0..).zip(options).map(branch).collect()
    }

    /// Orders the options that no answer picks.
    fn unlikeliness(&self, decision: &Decision, option: Choice) -> bool {
        match option {
            Choice::Done => !self.has_given_targets(),
            Choice::Entity(entity) if entity.player() == Some(decision.player) => true,
            _ => self.has_given_targets(),
        }
    }
}
