//! The mistakes that lowering finds.

use cardwright_typed::{Checked, Code, Diagnostic, Todo};

use super::Lowerer;

#[derive(Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub is_broken: bool,
    /// Whether a line of this block was not understood, so that what it would have declared is unknown.
    pub is_incomplete: bool,
    pub todo: Option<Todo>,
}

impl Report {
    /// Whether every line so far is written and understood.
    pub fn is_whole(&self) -> bool {
        !self.is_broken && self.todo.is_none()
    }

    /// Notes a line whose mistake has been reported.
    pub fn lost_line(&mut self) {
        (self.is_broken, self.is_incomplete) = (true, true);
    }

    pub fn unfinished(&mut self, todo: Option<&Todo>) {
        self.todo = self.todo.take().or_else(|| todo.cloned());
    }

    /// Whether a mistake may be no more than the effect of a line that is broken, or not yet written.
    fn excuses(&self, diagnostic: &Diagnostic) -> bool {
        let follows = matches!(diagnostic.code, Code::UnboundReference | Code::UnusedTarget | Code::MissingField);
        follows && (self.is_incomplete || self.todo.is_some())
    }

    fn add(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.lost_line();
        }
        let repeats = |known: &Diagnostic| {
            known.code == diagnostic.code
                && (known.code == Code::TooLarge || known.span.range() == diagnostic.span.range())
        };
        if !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }
}

impl Lowerer<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.report.excuses(&diagnostic) {
            self.report.add(self.expansion.at_outermost_use(diagnostic));
        }
    }

    /// Reports a failure, and goes on.
    pub fn attempt<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|diagnostic| self.report(*diagnostic)).ok()
    }
}
