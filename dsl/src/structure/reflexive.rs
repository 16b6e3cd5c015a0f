//! Settles which lines of a block belong to the reflexive trigger that a `when you do` sets up (603.12).

use std::ops::Range;

use cardwright_grammar::ast::*;
use cardwright_grammar::oracle::reflexive_trigger;
use cardwright_grammar::token::{Goal, Token};

use super::{Reader, Row};
use crate::{Code, print};

/// The first `when you do` in a statement or under it.
fn first_trigger(statement: &mut Statement) -> Option<&mut Ability> {
    if reflexive_trigger(statement).is_some() {
        return reflexive_trigger(statement);
    }
    match statement.under_mut() {
        Under::Steps(steps) => steps.iter_mut().find_map(first_trigger),
        _ => None,
    }
}

fn trigger_of(field: &mut Field) -> Option<&mut Ability> {
    if let FieldKind::Resolve(step) = &mut field.kind { first_trigger(step) } else { None }
}

fn is_back_reference(token: &Token) -> bool {
    matches!(token, Token::Pronoun(word) if matches!(word.as_str(), "it" | "them" | "they"))
}

impl Reader<'_, '_> {
    /// Refuses a step after `when you do, …`. On a printed card it is the trigger's, and after `if you do, …` in a
    /// script it is not.
    pub(super) fn refuse_step_after_trigger(&mut self, earlier: &mut Statement, step: &Statement) {
        let line = earlier.span;
        let is_inline = |trigger: &mut Ability| trigger.fields.get(1).is_some_and(|first| first.span.start < line.end);
        if !reflexive_trigger(earlier).is_some_and(is_inline) {
            return;
        }
        let is_apart = match &step.kind {
            StatementKind::If { condition, .. } => print::condition(condition) == "you don't",
            kind => matches!(kind, StatementKind::Otherwise(_) | StatementKind::Error),
        };
        if !is_apart {
            let message = "this step could be part of the `when you do` before it, or not";
            let help = "write `when you do:`, and indent under it the steps that belong to it";
            self.error(Code::AmbiguousReference, step.span, message, help);
        }
    }

    /// Moves into a `when you do` each `Target:` line that only it uses, since its targets are chosen as it triggers.
    pub(super) fn give_targets_to_reflexive_triggers(&self, fields: &mut Vec<Field>, rows: Range<usize>) {
        let triggers: Vec<Span> = fields.iter_mut().filter_map(|field| Some(trigger_of(field)?.span)).collect();
        for span in triggers {
            let rows = &self.rows[rows.clone()];
            let Some(first) = rows.iter().position(|row| row.span().touches(span.range().start)) else { continue };
            let end = first + 1 + rows[first + 1..].iter().take_while(|row| row.indent > rows[first].indent).count();
            let inside = self.tokens_of(&rows[first..end]);
            let outside = [self.tokens_of(&rows[..first]), self.tokens_of(&rows[end..])].concat();
            let is_only = fields.iter().filter(|field| matches!(field.kind, FieldKind::Target { .. })).count() == 1;
            let has_own = rows[first + 1..end].iter().any(|row| row.text.starts_with("Target"));
            let is_its = |field: &mut Field| {
                let FieldKind::Target { name, .. } = &field.kind else { return false };
                let is_unnamed_use = |token: &Token| *token == Token::Target && (is_only || name.is_none());
                let is_named_use = |token: &Token| matches!(token, Token::Name(used) if Some(used) == name.as_ref());
                let by_pronoun = inside.iter().any(is_back_reference) && !outside.iter().any(is_back_reference);
                let is_used =
                    inside.iter().any(is_named_use) || !has_own && (inside.iter().any(is_unnamed_use) || by_pronoun);
                is_used && !outside.iter().any(|token| is_named_use(token) || is_unnamed_use(token))
            };
            let targets: Vec<Field> = fields.extract_if(.., is_its).collect();
            if let Some(trigger) = fields.iter_mut().filter_map(trigger_of).find(|it| it.span.range() == span.range()) {
                trigger.fields.splice(1..1, targets);
            }
        }
    }

    /// The tokens of the scripts in some rows.
    fn tokens_of(&self, rows: &[Row<'_>]) -> Vec<Token> {
        let tokens = |row: &Row<'_>| {
            let row = row.bulleted().unwrap_or(*row);
            let (goal, value) = match row.labelled() {
                Some((label, value)) if super::labels::standard(label.text).is_some() => {
                    (super::outline::goal_of(label.text)?, value)
                }
                _ => (Goal::Statement, row),
            };
            self.scope.tokens(goal, value.text, 0).ok()
        };
        rows.iter().filter_map(tokens).flatten().map(|(token, _)| token).collect()
    }
}
