//! Reads a statement, and the lines indented under it.

use cardwright_grammar::Line;
use cardwright_grammar::ast::{FieldKind, Statement, StatementKind, Under};
use cardwright_grammar::oracle::reflexive_trigger;
use cardwright_grammar::token::Goal;

use super::blocks::Steps;
use super::{Reader, Row};
use crate::line::MAX_NESTING;
use crate::{Code, Diagnostic, Span};

impl<'a> Reader<'_, 'a> {
    /// Reads the statement in `value`, whose row has been passed.
    pub(super) fn statement(&mut self, value: Row<'a>) -> Statement {
        let filled = match self.value(Goal::Statement, value) {
            Some(Line::Statement(statement)) if !value.text.ends_with(':') => Some(statement),
            Some(Line::Statement(mut statement)) => self.fill(&mut statement, value).map(|()| statement),
            _ => None,
        };
        filled.unwrap_or_else(|| {
            self.skip_deeper(value.indent);
            Statement { kind: StatementKind::Error, span: value.span() }
        })
    }

    /// Runs `read` one level deeper, unless that is too deep.
    pub(super) fn nested<T>(&mut self, parent: Row<'_>, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth == MAX_NESTING {
            let message = format!("blocks nest more than {MAX_NESTING} deep here");
            self.error(Code::TooLarge, parent.span(), message, "move the inner part into a `Define Action:`");
            self.skip_deeper(parent.indent);
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        Some(result)
    }

    /// Gives the lines below a colon to the statement that the colon ends.
    fn fill(&mut self, statement: &mut Statement, parent: Row<'a>) -> Option<()> {
        let Some(indent) = self.peek().map(|row| row.indent).filter(|&indent| indent > parent.indent) else {
            let help = "indent what belongs to it by two spaces";
            self.error(Code::Indentation, parent.span(), "nothing is indented under this colon", help);
            return None;
        };
        if let Some(trigger) = reflexive_trigger(statement) {
            match trigger.fields.last_mut().map(|field| &mut field.kind) {
                Some(FieldKind::Resolve(inline)) => self.fill(inline, parent)?,
                _ => trigger.fields.extend(self.nested(parent, |reader| reader.fields_with(indent, Steps::Bare))?),
            }
            return Some(());
        }
        match statement.under_mut() {
            Under::Members(members) => *members = self.nested(parent, |reader| reader.members(indent))?,
            Under::Branches(branches) => *branches = self.nested(parent, |reader| reader.branches(indent))??,
            Under::Steps(steps) => match steps.last_mut() {
                Some(inline) => self.fill(inline, parent)?,
                None => *steps = self.nested(parent, |reader| reader.indented_steps(indent))?,
            },
            Under::Nothing => {}
        }
        Some(())
    }

    fn indented_steps(&mut self, indent: usize) -> Vec<Statement> {
        let mut steps = Vec::new();
        while let Some(row) = self.peek_at(indent) {
            self.index += 1;
            let labelled = row.labelled().filter(|(label, _)| matches!(label.text, "Resolve" | "Instead" | "Effect"));
            if let Some((label, value)) = labelled {
                let span = Span::new(label.offset, value.offset);
                let diagnostic = Diagnostic::new(Code::Syntax, span, "an indented step has no label", "remove it");
                self.diagnostics.push(diagnostic.with_fix(span, ""));
            }
            steps.push(self.statement(labelled.map_or(row, |(_, value)| value)));
        }
        self.settle_steps(steps.iter_mut());
        steps
    }

    fn branches(&mut self, indent: usize) -> Option<Vec<Vec<Statement>>> {
        let mut branches = Vec::new();
        while let Some(row) = self.peek_at(indent) {
            let Some(first) = row.bulleted() else {
                self.error(Code::Syntax, row.span(), "this choice has no bullet", "begin each choice with `- `");
                return None;
            };
            self.rows[self.index] = first;
            branches.push(self.indented_steps(first.indent));
        }
        Some(branches)
    }
}
