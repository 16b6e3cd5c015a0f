//! Words that lean on an earlier test or thing: `the difference`, `that many`, `with lesser power`.

use cardwright_grammar::ast::*;

use super::referent::{Handle, ReferentId, Sort};
use super::resolver::Resolver;
use super::{Settled, unclear};
use crate::read::tree::*;
use crate::walk;

/// The number that a test is of, and what it asks of that.
fn tested_number(test: &Clause) -> Option<(Term, Quantity)> {
    let [phrase] = &test.phrases[..] else { return None };
    let is_particular = |subject: &&Term| {
        subject.as_noun().is_none_or(|it| {
            matches!(it.determiner, Some(Determiner::That | Determiner::The | Determiner::Possessive(_)))
        })
    };
    let (subject, name) = (test.subject.as_ref(), phrase.verb.verb().filter(|_| phrase.mood == Mood::Plain)?);
    if phrase.ends_in_window() {
        return number_of_events(subject?, phrase);
    }
    let subject = subject.filter(is_particular);
    let Some(noun) = phrase.object.as_ref().and_then(Term::as_noun) else {
        let bound = match (&phrase.object, &phrase.arguments[..]) {
            (Some(Term { kind: TermKind::Quantity(bound), .. }), []) => (**bound).clone(),
            (None, [Argument { word, object: Some(rival) }]) => bound_by(word, rival.clone())?,
            _ => return None,
        };
        return Some((subject.filter(|_| name == Verb::Be)?.clone(), bound));
    };
    // `it has power greater than …`, which can also be a description of it.
    let had = match (name, &noun.modifiers[..]) {
        (Verb::Be, [Modifier::Link { word, object }]) if word.is(Preposition::With) => object.as_noun()?,
        _ => noun,
    };
    if let (None, [Modifier::Link { word, object }]) = (&had.determiner, &had.modifiers[..])
        && let Some(bound) = bound_by(word, object.clone())
    {
        return Some((subject?.clone().possessing(had.head()?.clone()), bound));
    }
    let Some(Determiner::Count(bound)) = &noun.determiner else { return None };
    let mut things = Noun { determiner: None, ..noun.clone() };
    set_plural(&mut things, true);
    let number = match (name, noun.head().noun()) {
        (Verb::ThereBe, _) => number_of(things),
        (Verb::Control, _) => number_of(things.with(Modifier::relative(subject?.clone(), Verb::Control))),
        (Verb::Have, Some(NounWord::Life)) => subject?.clone().possessing(NounWord::LifeTotal),
        (Verb::Have, Some(NounWord::Counter)) => number_of(things.link(Preposition::On, subject?.clone())),
        (Verb::Have, Some(NounWord::Card)) => {
            let [Modifier::Link { object: place, .. }] = &mut things.modifiers[..] else { return None };
            *place = subject?.clone().possessing(head(place)?.clone());
            number_of(things)
        }
        _ => return None,
    };
    Some((number, bound.clone()))
}

/// Likewise for `you gained life this turn` and `one or more creatures died this turn`.
fn number_of_events(subject: &Term, phrase: &VerbPhrase) -> Option<(Term, Quantity)> {
    let rest = VerbPhrase { object: None, ..phrase.clone() };
    let (counted, happened) = match &phrase.object {
        Some(object) if is_player(subject) => {
            (object.as_noun()?, Modifier::Relative { subject: subject.clone(), phrase: rest })
        }
        Some(_) => return None,
        None => (subject.as_noun()?, Modifier::That(rest)),
    };
    let is_life = counted.head().is(NounWord::Life);
    let bound = match &counted.determiner {
        Some(Determiner::Count(bound)) => bound.clone(),
        None if is_life => Quantity::OrMore(1.into()),
        _ => return None,
    };
    let things = Noun { determiner: is_life.then_some(Determiner::The), ..counted.clone() }.with(happened);
    Some((if is_life { things.into() } else { number_of(things) }, bound))
}

impl Resolver {
    /// Remembers the number that a test is of, and by how much it passes or falls short of its bound.
    pub(super) fn note_tested_number(&mut self, test: &Clause) {
        let Some((number, bound)) = tested_number(test) else { return };
        self.difference = match bound.clone() {
            Quantity::MoreThan(bound) => Some(arithmetic(Operator::Minus, number.clone(), bound)),
            Quantity::FewerThan(bound) => Some(arithmetic(Operator::Minus, bound, number.clone())),
            _ => None,
        };
        // After a step, or an event with an amount, `that much` could be that one's.
        let is_only_amount = self.current() == 0 && !self.event_has_amount && self.tested_amount.is_none();
        self.tested_amount = (is_only_amount && matches!(bound, Quantity::OrMore(_))).then_some(number);
    }

    /// What `with lesser power` compares with: the one object that has been spoken of, other than `except`.
    pub(super) fn rival(&self, except: Option<ReferentId>) -> Settled<ReferentId> {
        let latest = |spared: Option<ReferentId>| {
            self.referents.latest(|id, it| {
                // In `this or another creature dies`, the two are one.
                let is_merged = it.is_this() && self.event_may_be_of_this;
                let is_class = matches!(it.handle, Handle::Class(..));
                it.sort == Sort::Object
                    && it.plural != Some(true)
                    && !is_class
                    && !is_merged
                    && ![except, spared].contains(&Some(id))
            })
        };
        let only = latest(None).filter(|&id| {
            latest(Some(id)).is_none()
                && (!self.in_event || self.referents[id].is_this())
                && except.is_none_or(|it| !self.referents[it].gone)
        });
        only.ok_or_else(|| unclear("lesser"))
    }

    /// In `each artifact with mana value less than the number of counters on it`, with nothing else for `it` to mean, it is
    /// the thing described.
    pub(super) fn settle_own_numbers(&self, noun: &mut Noun) {
        if self.referents.latest(|_, it| it.sort != Sort::Player && it.plural != Some(true)).is_some() {
            return;
        }
        for modifier in &mut noun.modifiers {
            let Modifier::Link { word, object } = modifier else { continue };
            let Some(Noun { determiner: None, words, modifiers }) =
                object.as_noun().filter(|_| word.is(Preposition::With))
            else {
                continue;
            };
            let ([stat], [test @ Modifier::Link { word, object: bound }]) = (&words[..], &modifiers[..]) else {
                continue;
            };
            let (mut bound, mut is_own) = (bound.clone(), false);
            walk::term(&mut bound, &mut |term| {
                if term.is(Pronoun::It) {
                    (*term, is_own) = (Pronoun::It.into(), true);
                }
            });
            if is_own && test.compares() {
                let test = holds(
                    Term::from(Pronoun::It).possessing(stat.clone()),
                    verb(Verb::Be).argument(word.clone(), bound),
                );
                *modifier = Modifier::Link {
                    word: Preposition::ForWhich.into(),
                    object: TermKind::Clause(Box::new(test)).into(),
                };
            }
        }
    }
}
