//! What is true or false.

use cardwright_dsl::ast::{self, Mood, Term, TermKind, VerbPhrase};
use cardwright_typed::*;

use super::things_of;
use crate::bind::fill::Table;
use crate::bind::fit::{Distance, Match};
use crate::bind::phrase::{Phrase, Subject};
use crate::bind::{Binder, joiner};

/// What a phrase of a condition is taken for.
pub(super) enum Reading {
    Fact(Match),
    Predicate(Match),
}

impl Reading {
    pub fn distance(&self) -> Distance {
        let (Self::Fact(found) | Self::Predicate(found)) = self;
        found.distance
    }
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn condition(&mut self, tree: &'a ast::Condition) -> Checked<Condition> {
        let kind = match tree {
            ast::Condition::Not(inner) => ConditionKind::Not(Box::new(self.condition(inner)?)),
            ast::Condition::Joined(how, parts) => ConditionKind::Joined(
                joiner(*how),
                parts.iter().map(|part| self.condition(part)).collect::<Checked<_>>()?,
            ),
            ast::Condition::Clause(ast::Clause { subject, phrases, joiner: how, span }) => {
                if phrases.is_empty() {
                    fail!(
                        MissingWords,
                        *span,
                        "this condition has no verb",
                        "say what is so, as in `you control an Island`"
                    );
                }
                let subject = Subject::of(subject.as_ref());
                let tests = phrases.iter().map(|tree| self.test(subject.as_ref(), tree)).collect::<Checked<_>>()?;
                ConditionKind::Clause { subject: things_of(subject), joiner: joiner(*how), tests }
            }
        };
        Ok(Condition { kind, span: tree.span() })
    }

    pub(in crate::bind) fn enclosed_condition(&mut self, term: &'a Term) -> Checked<Condition> {
        match &term.kind {
            TermKind::Clause(condition) => self.condition(condition),
            _ => fail!(WrongType, term.span, "this is not a condition", "put one in parentheses: `(it is tapped)`"),
        }
    }

    /// One phrase of a condition; or, with no subject, what follows `that`.
    pub(in crate::bind) fn test(&mut self, subject: Option<&Subject<'a>>, tree: &'a VerbPhrase) -> Checked<Test> {
        if tree.arguments.iter().any(|argument| argument.word.is_window()) {
            return self.past_event(subject, tree, true);
        }
        let kind = Phrase::bind(subject, tree, &[], |phrase| match self.nearest_test(phrase) {
            Some(Reading::Fact(found)) => self.form(found, phrase).map(|fact| TestKind::Fact(Box::new(fact))),
            Some(Reading::Predicate(found)) => self.form(found, phrase).map(|it| TestKind::Predicate(Box::new(it))),
            None => {
                let (verb, help) = (
                    phrase.verb,
                    "to ask whether it has happened, add `this turn`; a state has `is`, `has` or `controls`",
                );
                fail!(WrongType, tree.verb.span, "`{verb}` is not something that is true or false", "{help}");
            }
        })?;
        Ok(Test {
            kind,
            is_denied: tree.mood != Mood::Plain,
            is_inability: tree.mood == Mood::Cannot,
            is_past: tree.past,
            span: tree.span,
        })
    }

    pub(super) fn nearest_test(&self, phrase: &Phrase<'_, 'a>) -> Option<Reading> {
        match (self.nearest(Fact::FORMS, phrase), self.nearest(Predicate::FORMS, phrase)) {
            (Some(fact), predicate) if predicate.is_none_or(|it| fact.distance <= it.distance) => {
                Some(Reading::Fact(fact))
            }
            (_, predicate) => predicate.map(Reading::Predicate),
        }
    }
}
