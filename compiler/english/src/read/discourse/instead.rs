//! What the branches of an `instead` or an `otherwise` borrow from each other, and which targets each has.

use cardwright_grammar::ast::*;

use super::referent::Handle;
use super::resolver::{Resolver, Target};
use crate::read::tree::*;
use crate::walk;

/// In `it deals twice that much damage instead`, it is the amount of the step that is not done.
pub fn borrow_amount(new: &mut [Statement], old: &[Statement]) {
    let [old] = old else { return };
    if let StatementKind::If { steps, .. } = &old.kind {
        return borrow_amount(new, steps);
    }
    let has_amount = |it: &&VerbPhrase| {
        it.verb.is_any(&[Verb::Deal, Verb::Draw, Verb::Gain, Verb::Lose, Verb::Mill])
            && argument(it, Preposition::ForEach).is_none()
    };
    let measured = phrase_of(old).filter(has_amount).and_then(|it| it.object.as_ref()?.as_noun());
    let amount = match measured.map(|noun| (&noun.determiner, &noun.modifiers[..])) {
        Some(
            (Some(Determiner::Count(Quantity::Exactly(amount))), []) | (None, [Modifier::Link { object: amount, .. }]),
        ) => amount,
        _ => return,
    };
    walk::terms(new, &mut |term| {
        if term.is(Pronoun::ThatMuch) {
            *term = amount.clone();
        }
    });
}

/// Whether a test asks which cost was paid: `this was kicked`.
pub fn asks_how_cast(test: &Condition) -> bool {
    match test {
        Condition::Not(inner) => asks_how_cast(inner),
        Condition::Clause(Clause { subject: Some(spell), phrases, .. }) if let [phrase] = &phrases[..] => {
            let is_mark = |it: &Noun| it.determiner.is_none() && it.words.len() == 1 && it.modifiers.is_empty();
            spell.is(Pronoun::This)
                && phrase.verb.is(Verb::Be)
                && phrase.past
                && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(is_mark)
        }
        _ => false,
    }
}

/// A spell has the target only if it was cast in that way (601.2c).
pub fn provide(target: &mut Target, test: &Condition) {
    let object = TermKind::Clause(Box::new(test.clone())).into();
    noun_mut(&mut target.what).into_iter().for_each(|noun| {
        noun.modifiers.push(Modifier::Link { word: Preposition::ChosenProvided.into(), object: Term::clone(&object) });
    });
}

fn uses(steps: &mut [Statement], target: &Target) -> bool {
    walk::any_term(steps, |term| matches!(&term.kind, TermKind::Name(name) if *name == target.placeholder))
}

impl Resolver {
    /// Gives the targets from `first` on to the branch of a test, and to its opposite those that only `old` has.
    pub(super) fn fork_targets(
        &mut self,
        first: usize,
        test: &Condition,
        old: &mut [Statement],
        rest: [&mut [Statement]; 2],
    ) {
        let (earlier, later) = self.targets.split_at_mut(first);
        later.iter_mut().for_each(|target| provide(target, test));
        let [new, others] = rest;
        let mut replaced = Vec::new();
        for target in earlier.iter_mut().filter(|it| uses(old, it) && !uses(new, it) && !uses(others, it)) {
            provide(target, &not(test.clone()));
            replaced.push(Term::name(target.placeholder.clone()));
        }
        // Later words mean whichever of the two there is.
        if let ([old], [new]) = (&replaced[..], &*later) {
            let either = [old.clone(), Term::name(new.placeholder.clone())];
            for id in 0..self.referents.count() {
                if let Handle::Fixed(term) = &mut self.referents[id].handle
                    && either.iter().any(|it| it.kind == term.kind)
                {
                    *term = joined(Joiner::And, either.to_vec());
                }
            }
        }
    }
}
