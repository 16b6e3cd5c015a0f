//! Puts a question to a player, and gets the answer.

use super::{Engine, Flow, Paused};
use crate::queries::value::Quota;
use crate::state::ids::Set;
use crate::{AbilityId, Choice, Entity, Player, Purpose};

/// A [`Decision`] without its options.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub player: Player,
    pub purpose: Purpose,
    pub source: Option<Entity>,
    pub ability: Option<AbilityId>,
}

impl Question {
    pub fn new(player: Player, purpose: Purpose) -> Self {
        Self { player, purpose, source: None, ability: None }
    }

    pub fn about(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }

    pub fn from(self, source: Entity, ability: AbilityId) -> Self {
        Self { source: Some(source), ability: Some(ability), ..self }
    }
}

impl<'p> Engine<'p> {
    /// Gets a player's answer, or pauses for it. A paused task runs again from its last stage, and must reach this same
    /// call. A question with one option is not put, and one with none is answered `Done`.
    pub(crate) fn ask(&mut self, question: Question, list: impl FnOnce(&Self, &mut Vec<Choice>)) -> Flow<Choice> {
        if let Some(answer) = self.control.answer.take() {
            return Ok(answer);
        }
        self.list_options(list);
        if !self.control.shunned.is_empty() {
            self.leave_out_shunned();
        }
        match self.control.decision.options[..] {
            [] => Ok(Choice::Done),
            [only] => Ok(only),
            _ => self.steer().map_or_else(|| Err(self.pause_for(question)), Ok),
        }
    }

    pub(crate) fn list_options(&mut self, list: impl FnOnce(&Self, &mut Vec<Choice>)) {
        self.refresh();
        let mut options = std::mem::take(&mut self.control.decision.options);
        options.clear();
        list(self, &mut options);
        self.control.decision.options = options;
    }

    /// Keeps a mana ability from using up what the rest of an automatic payment needs.
    fn leave_out_shunned(&mut self) {
        let (shunned, options) = (&self.control.shunned, &mut self.control.decision.options);
        let is_open = |it: &Choice| !matches!(it, Choice::Entity(entity) if shunned.binary_search(entity).is_ok());
        if options.iter().any(is_open) {
            options.retain(is_open);
        }
    }

    /// The answer that an automatic payment has planned for this question, if any.
    fn steer(&mut self) -> Option<Choice> {
        let (steering, options) = (&mut self.control.steering, &self.control.decision.options);
        let wants_more =
            || matches!((steering.first(), options.last()), (Some(Choice::Number(_)), Some(Choice::Higher)));
        match steering.iter().position(|planned| options.contains(planned)) {
            Some(at) => Some(steering.remove(at)),
            None => wants_more().then_some(Choice::Higher),
        }
    }

    /// Puts the question, with the options already listed.
    pub(crate) fn pause_for(&mut self, question: Question) -> Paused {
        let decision = &mut self.control.decision;
        (decision.player, decision.acting_for, decision.purpose) = (question.player, question.player, question.purpose);
        (decision.source, decision.ability) = (question.source, question.ability);
        decision.picked.clear();
        decision.labels.clear();
        decision.fatal = 0;
        self.control.is_asking = true;
        Paused
    }

    pub(crate) fn ask_among(&mut self, question: Question, options: impl IntoIterator<Item = Choice>) -> Flow<Choice> {
        self.ask(question, |_, list| list.extend(options))
    }

    pub(crate) fn ask_labelled(
        &mut self,
        question: Question,
        options: impl IntoIterator<Item = (Choice, String)>,
    ) -> Flow<Choice> {
        let (options, labels): (Vec<Choice>, Vec<String>) = options.into_iter().unzip();
        self.ask_among(question, options).inspect_err(|_| self.control.decision.labels = labels)
    }

    pub(crate) fn confirm(&mut self, question: Question) -> Flow<bool> {
        Ok(self.ask_among(question, [Choice::Yes, Choice::No])? == Choice::Yes)
    }

    pub(crate) fn ask_entity(&mut self, question: Question, among: &[Entity]) -> Flow<Option<Entity>> {
        Ok(match self.ask_among(question, among.iter().copied().map(Choice::Entity))? {
            Choice::Entity(entity) => Some(entity),
            _ => None,
        })
    }

    pub(crate) fn ask_number(&mut self, question: Question, among: impl IntoIterator<Item = i32>) -> Flow<Option<i32>> {
        Ok(match self.ask_among(question, among.into_iter().map(Choice::Number))? {
            Choice::Number(number) => Some(number),
            _ => None,
        })
    }

    /// Has a player add candidates to `picked`, until they stop or no more can be added.
    pub(crate) fn pick(
        &mut self,
        question: Question,
        candidates: &[Entity],
        quota: Quota,
        picked: &mut Set,
    ) -> Flow<()> {
        if (quota.min, quota.max) == (1, 1) && picked.is_empty() && quota.likeness.is_none() {
            self.ask_entity(question, candidates)?.into_iter().for_each(|only| picked.push(only));
            return Ok(());
        }
        self.pick_where(question, candidates, quota, picked, |_, _| true)
    }

    /// Likewise, offering only the candidates that leave the selection `viable`.
    pub(crate) fn pick_where(
        &mut self,
        question: Question,
        candidates: &[Entity],
        quota: Quota,
        picked: &mut Set,
        viable: impl Fn(&Self, &[Entity]) -> bool,
    ) -> Flow<()> {
        if picked.is_empty() && candidates.len() <= quota.min && quota.likeness.is_none() {
            picked.extend_from_slice(candidates);
            return Ok(());
        }
        while picked.len() < quota.max {
            let list = |game: &Self, options: &mut Vec<Choice>| {
                let mut trial = picked.clone();
                for &candidate in candidates.iter().filter(|candidate| !picked.contains(candidate)) {
                    trial.push(candidate);
                    if game.are_alike(&trial, quota.likeness) && viable(game, &trial) {
                        options.push(Choice::Entity(candidate));
                    }
                    trial.pop();
                }
                if picked.len() >= quota.min && game.is_enough(picked, quota.likeness) {
                    options.push(Choice::Done);
                }
            };
            match self.ask(question, list) {
                Ok(Choice::Entity(entity)) => picked.push(entity),
                Ok(_) => break,
                Err(paused) => {
                    self.control.decision.picked.extend_from_slice(picked);
                    return Err(paused);
                }
            }
        }
        Ok(())
    }
}
