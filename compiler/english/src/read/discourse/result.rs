//! References to how much an earlier step did, and to what it left: `that many`, `the rest`.

use cardwright_grammar::ast::*;

use super::referent::StepId;
use super::resolver::{Resolver, Step};
use super::{Settled, unclear};
use crate::read::tree::*;

impl Resolver {
    pub(super) fn amount_of(&mut self, step: StepId) -> Settled<Term> {
        self.read.push(step);
        let free = ['N', 'Z'].into_iter().find(|&letter| self.steps.iter().all(|step| step.amount != Some(letter)));
        let letter = self.step(step).amount.or(free).ok_or_else(|| unclear("this way"))?;
        self.step(step).amount = Some(letter);
        Ok(TermKind::Variable(letter).into())
    }

    /// After a step that affects an unstated number, `that many` is that number. Otherwise it is the event's.
    pub(super) fn that_much(&mut self, term: &mut Term) -> Settled<()> {
        if let Some(counted) = &self.counted {
            *term = counted.clone();
            return Ok(());
        }
        let earlier = &self.steps[..self.steps.len().saturating_sub(1)];
        let counts = |verb: &Word| !verb.is_any(&[Verb::Prevent, Verb::LookAt, Verb::Search, Verb::Untap, Verb::Deal]);
        if let Some(index) = earlier.iter().rposition(|step| step.is_open && counts(&step.verb)) {
            self.used.push(index as StepId + 1);
            *term = self.amount_of(index as StepId + 1)?;
        } else if let Some(tested) = &self.tested_amount {
            *term = tested.clone();
        }
        Ok(())
    }

    /// Whether the cards that were looked at have since been shuffled away, and so are no `rest`.
    pub(super) fn are_shuffled_away(&self) -> bool {
        let mut latest = self
            .steps
            .iter()
            .rev()
            .map(|step| &step.verb)
            .filter(|verb| verb.is_any(&[Verb::Shuffle, Verb::LookAt, Verb::Reveal, Verb::Search]));
        latest.next().is(Verb::Shuffle) && latest.next().is(Verb::LookAt)
    }

    /// After a choice, and no cards looked at, `the rest` is all that could have been chosen and was not.
    pub(super) fn unchosen(&mut self) -> Option<Term> {
        let shows = |step: &Step| step.verb.is_any(&[Verb::Reveal, Verb::LookAt]);

        let index =
            self.steps.iter().rposition(|step| step.offered.is_some()).filter(|_| !self.steps.iter().any(shows))?;
        let mut others = self.steps[index].offered.clone()?;
        // The top cards of a pile are others, once one has been taken.
        let is_slice =
            |term: &Term| term.as_noun().is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))));
        if others.modifiers.iter().any(|it| matches!(it, Modifier::Link { object, .. } if is_slice(object))) {
            return None;
        }
        for modifier in &mut others.modifiers {
            if let (Modifier::Link { word, .. }, true) = (modifier, others.words.is_empty()) {
                *word = Preposition::Among.into();
            }
        }
        if others.words.is_empty() {
            others.words.push(NounWord::Object.into());
        }
        others.determiner = Some(Determiner::All);
        set_plural(&mut others, true);
        self.used.push(index as StepId + 1);
        Some(others.link(Preposition::OtherThan, Term::name(self.result_name(index as StepId + 1))).into())
    }
}
