//! Conditions that Oracle words in its own way.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::build::{bare, holds, times, verb};
use crate::scripts;
use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

/// The library's adjectives that Oracle spells out, each with whether it is of how this was cast, or else of you.
const SPELLED_OUT: &[(Standard, bool, &str)] = &[
    (Standard::Blessed, false, "you have the city's blessing"),
    (Standard::Fabled, false, "you have an enduring story"),
    (Standard::Enhanced, true, "this spell's additional cost was paid"),
    (Standard::Teamed, true, "this spell was cast using teamwork"),
    (Standard::Escaped, true, "it escaped"),
];

pub fn spelled_out(test: &Condition) -> Option<String> {
    let (_, phrase) = simple_clause(test)?;
    let &(adjective, past, words) = SPELLED_OUT.iter().find(|row| object_head(phrase).is(row.0))?;
    let subject = if past { Term::this() } else { Term::you() };
    (*test == holds(subject, VerbPhrase { past, ..verb(Verb::Be).object(bare(adjective)) })).then(|| words.to_owned())
}

/// The event of `the number of times (…)`.
fn counted_event(number: &Term) -> Option<&Condition> {
    let Descriptor::Group(Term { kind: TermKind::Clause(event), .. }) = number.as_noun()?.words.last()? else {
        return None;
    };
    (*number.as_noun()? == times((**event).clone())).then_some(event)
}

impl Narrator<'_> {
    /// `this ability has been activated four or more times this turn`, `this is the third time …`
    pub(in crate::write) fn uses_of_this_ability(&mut self, times: &Term, count: &Term) -> Option<String> {
        counted_event(times)?;
        let count = match &count.kind {
            TermKind::Quantity(count) => (**count).clone(),
            _ => Quantity::Exactly(count.clone()),
        };
        match &count {
            _ if *times == scripts::times_activated() => Some(format!(
                "this ability has been activated {} times this turn",
                self.count(&count, &Noun::default())
            )),
            Quantity::Exactly(Term { kind: TermKind::Number(nth), .. }) if *times == scripts::times_resolved() => {
                Some(format!("this is the {} time this ability has resolved this turn", ordinal(*nth as usize)))
            }
            _ => None,
        }
    }

    /// `that creature dies this way`
    pub(in crate::write) fn any_died(&self, number: &Term, count: &Term) -> Option<String> {
        let dead = link(number.as_noun().filter(|_| *count == Quantity::OrMore(1.into()).into())?, Preposition::Of)?;
        let kind = self.kind_that_died(dead.as_noun()?)?;
        let step = self.mentions.step_named(link(dead.as_noun()?, Preposition::Among)?)?;
        let victim = step.object.as_ref()?;
        Some(match kind {
            NounWord::Creature if !self.is_plural(victim) => "that creature dies this way".to_owned(),
            _ if !self.is_plural(victim) => format!(
                "that {} is put into a graveyard this way",
                crate::write::reference::kind_of(&self.mentions.described(victim)).text
            ),
            NounWord::Creature => "a creature dies this way".to_owned(),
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
        let (what, (doer, deed)) = (is.object.as_ref()?, simple_clause(counted_event(times?)?)?);
        if deed.object.as_ref() != Some(what) || deed.arguments != [Argument::adverb(Adverb::BeforeItThisTurn)] {
            return None;
        }
        let deed = VerbPhrase { object: None, arguments: Vec::new(), ..deed.clone() };
        let deed = print::clause(&Clause { subject: doer.cloned(), ..deed.into() });
        let what = self.clone().plain_noun(&Noun { determiner: None, ..what.as_noun()?.clone() });
        let is =
            self.verb("be", &is.clone().mood(if is_negated { Mood::Not } else { Mood::Plain }), Agreement::Singular);
        Some(format!("it {is} the {} {what} {deed} this turn", ordinal(count as usize + 1)))
    }

    /// `cast this spell only if …`, for a card that forbids its own casting unless something holds.
    pub(in crate::write) fn casting_limit(&mut self, tests: &[&Condition], steps: &[&Statement]) -> Option<String> {
        let ([Condition::Not(test)], [step]) = (tests, steps) else { return None };
        (**step == scripts::cannot_cast())
            .then(|| sentence(&format!("cast this spell only if {}", self.condition(test))))
    }
}

/// Whether the term is `this and this's partner`.
pub fn is_pair(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Joined(Joiner::And, both) if both.iter().any(|one| head(one).is(NounWord::Partner)))
}
