//! Conditions that Oracle words in its own way.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    /// `this ability has been activated four or more times this turn`, `this is the third time …`
    pub(in crate::write) fn uses_of_this_ability(&mut self, times: &Term, count: &Term) -> Option<String> {
        let event = print::term(times);
        let count = match &count.kind {
            TermKind::Quantity(count) => (**count).clone(),
            _ => Quantity::Exactly(count.clone()),
        };
        match (event.strip_prefix("the number of times ")?, &count) {
            ("(you activated this ability this turn)", _) => Some(format!(
                "this ability has been activated {} times this turn",
                self.count(&count, &Noun::default())
            )),
            ("(this ability resolved this turn)", Quantity::Exactly(Term { kind: TermKind::Number(nth), .. })) => {
                Some(format!("this is the {} time this ability has resolved this turn", ordinal(*nth as usize)))
            }
            _ => None,
        }
    }

    /// `cast this spell only if …`, for a card that forbids its own casting unless something holds.
    pub(in crate::write) fn casting_limit(&mut self, tests: &[&Condition], steps: &[&Statement]) -> Option<String> {
        let ([Condition::Not(test)], [step]) = (tests, steps) else { return None };
        (print::statement(step) == "you can't cast this")
            .then(|| sentence(&format!("cast this spell only if {}", self.condition(test))))
    }
}

/// Whether the term is `this and this's partner`.
pub fn is_pair(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Joined(Joiner::And, both) if both.iter().any(|one| head(one) == "partner"))
}
