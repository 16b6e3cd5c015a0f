//! Conditions that Oracle words in its own way.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// The library's adjectives that Oracle spells out, each as a test and as its words.
const SPELLED_OUT: &[(&str, &str)] = &[
    ("you are blessed", "you have the city's blessing"),
    ("you are fabled", "you have an enduring story"),
    ("this was enhanced", "this spell's additional cost was paid"),
    ("this was teamed", "this spell was cast using teamwork"),
    ("this was escaped", "it escaped"),
];

pub fn spelled_out(test: &Condition) -> Option<String> {
    let (_, phrase) = simple_clause(test).filter(|(_, phrase)| phrase.verb.text == "be")?;
    let adjective = object_head(phrase);
    let (script, words) =
        SPELLED_OUT.iter().find(|(script, _)| !adjective.is_empty() && script.ends_with(adjective))?;
    (print::condition(test) == *script).then(|| (*words).to_owned())
}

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

    /// `a creature dies this way`
    pub(in crate::write) fn any_died(&self, number: &Term, count: &Term) -> Option<String> {
        let dead = link(number.as_noun().filter(|_| print::term(count) == "1 or more")?, "of")?;
        Some(match self.kind_that_died(dead.as_noun()?)? {
            "creature" => "a creature dies this way".to_owned(),
            _ => "a permanent is put into a graveyard this way".to_owned(),
        })
    }

    /// `it's the second creature spell you cast this turn`, for a test of its kind and of how many came before it.
    pub(in crate::write) fn place_in_turn(&mut self, test: &Condition) -> Option<String> {
        let (test, is_negated) = if let Condition::Not(inner) = test { (&**inner, true) } else { (test, false) };
        let Condition::Joined(Joiner::And, parts) = test else { return None };
        let [kind, earlier] = &parts[..] else { return None };
        let ((_, is), (times, count)) = (simple_clause(kind)?, simple_clause(earlier)?);
        let TermKind::Number(count) = count.object.as_ref()?.kind else { return None };
        let (what, times) = (is.object.as_ref()?, print::term(times?));
        let deed = times
            .strip_prefix("the number of times (")?
            .strip_suffix(&format!(" {} before it this turn)", print::term(what)))?;
        let what = self.clone().plain_noun(&Noun { determiner: None, ..what.as_noun()?.clone() });
        let is =
            self.verb("be", &is.clone().mood(if is_negated { Mood::Not } else { Mood::Plain }), Agreement::Singular);
        Some(format!("it {is} the {} {what} {deed} this turn", ordinal(count as usize + 1)))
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
