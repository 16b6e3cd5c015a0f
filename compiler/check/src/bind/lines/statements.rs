//! Lists of steps, and the statements that hold others.

use cardwright_dsl::ast;
use cardwright_dsl::signatures::Type;
use cardwright_typed::*;

use crate::bind::Binder;
use crate::bind::fill::Table;
use crate::bind::phrase::{Phrase, adjuncts};
use crate::wording::Words;

impl<'a> Binder<'a> {
    pub(in crate::bind) fn statements(
        &mut self,
        trees: impl IntoIterator<Item = &'a ast::Statement>,
    ) -> Vec<Statement> {
        let bind = |tree: &'a ast::Statement| {
            let kind = self.statement(tree);
            Statement { kind: self.attempt(kind).unwrap_or(StatementKind::Error), span: tree.span }
        };
        trees.into_iter().map(bind).collect()
    }

    fn statement(&mut self, tree: &'a ast::Statement) -> Checked<StatementKind> {
        use ast::StatementKind as S;
        self.passages.push(Words::Statement(tree));
        Ok(match &tree.kind {
            S::Sentence(sentence) => StatementKind::Sentence(Box::new(self.sentence(sentence)?)),
            S::If { condition, steps } => {
                StatementKind::If { condition: self.condition(condition)?, steps: self.statements(steps) }
            }
            S::Otherwise(steps) => StatementKind::Otherwise(self.statements(steps)),
            S::ForEach { over, name, steps } => StatementKind::ForEach {
                over: self.operand(over, Type::Every(Kinds::all()))?,
                name: self.declared(name.as_ref())?,
                steps: self.statements(steps),
            },
            S::May { who, steps } => StatementKind::May {
                who: self.operand(who, Type::Choice(Kinds::all()))?,
                steps: self.statements(steps),
            },
            S::Repeat { times, steps } => {
                StatementKind::Repeat { times: self.number(times)?, steps: self.statements(steps) }
            }
            S::RepeatWhile { condition, steps } => {
                StatementKind::RepeatWhile { condition: self.condition(condition)?, steps: self.statements(steps) }
            }
            S::AtOnce(steps) => StatementKind::AtOnce(self.statements(steps)),
            S::ChooseOne { who, branches } => StatementKind::ChooseOne {
                who: self.operand(who, Type::Choice(Kinds::PLAYER))?,
                branches: branches.iter().map(|steps| self.statements(steps)).collect(),
            },
            S::Establish { limits, lasting, members } => {
                let lifetime: Lifetime = self.line_of_adjuncts("this line's other words", limits)?;
                let lasting = lasting.as_ref().map(|condition| self.condition(condition)).transpose()?;
                if let (Some(_), Some(condition)) = (&lifetime.duration, &lasting) {
                    fail!(ExtraWords, condition.span, "this line already says how long", "leave one of them out");
                }
                StatementKind::Establish { lifetime: Box::new(lifetime), lasting, members: self.inner_members(members) }
            }
            S::AsEnters(_) => {
                fail!(
                    Misplaced,
                    tree.span,
                    "`as this enters` is not a step",
                    "put it after `Effect:` in a `Static Ability`"
                )
            }
            S::Error => {
                self.lines_lost += 1;
                StatementKind::Error
            }
        })
    }

    /// Words that have no verb, by the slots of a group.
    pub(super) fn line_of_adjuncts<T: Table>(
        &mut self,
        label: &'static str,
        arguments: impl IntoIterator<Item = &'a ast::Argument>,
    ) -> Checked<T> {
        Phrase::bind_adjuncts(label, adjuncts(arguments), |phrase| {
            phrase.forms = T::FORMS;
            self.group(phrase)
        })
    }
}
