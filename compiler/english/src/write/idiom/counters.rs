//! Counters that are put in ways of their own: one of each kind, up to a ceiling, a choice of kinds.

use cardwright_grammar::ast::*;

use crate::build::{a, verb};
use crate::write::Narrator;
use crate::write::reference::kind_of;
use crate::write::tree::*;
use crate::write::words::*;

/// The counters and their place, if putting them there is all that you do in a step.
fn placed(step: &Statement) -> Option<(Noun, &Term)> {
    let phrase = phrase_of(step)?;
    let counters = phrase.object.as_ref()?.as_noun().filter(|it| it.head().is(NounWord::Counter))?;
    let place = argument(phrase, Preposition::On).or_else(|| link(counters, Preposition::On))?;
    let bare = VerbPhrase { arguments: phrase.arguments.clone(), ..verb(Verb::Put).object(counters.clone()) };
    (*step == bare.into() && phrase.arguments.len() <= 1).then(|| (without_link(counters, Preposition::On), place))
}

impl Narrator<'_> {
    pub(in crate::write) fn counter_idiom(&mut self, step: &Statement) -> Option<String> {
        if let StatementKind::ChooseOne { who, branches } = &step.kind {
            return self.choice_of_counters(branches.iter().filter(|_| who.is(Pronoun::You)));
        }
        let (counters, place) = placed(step)?;
        if counters == a(NounWord::Counter).link(Preposition::Of, Noun::of(Determiner::Each, [NounWord::Kind])) {
            let kind = kind_of(&self.mentions.described(place));
            let again = if kind.text == "permanent or player" { "that permanent or player" } else { "it" };
            let bearer = self.term(place);
            return Some(format!("for each kind of counter on {bearer}, give {again} another counter of that kind"));
        }
        if let Some(spell) = possessor_of(place).filter(|_| head(place).is(NounWord::Convoker)) {
            let spell = self.term(spell);
            return Some(format!("put {} on each creature that convoked {spell}", self.noun(&counters)));
        }
        let Some(Determiner::Count(Quantity::UpTo(most))) = &counters.determiner else { return None };
        let limits = link(most.as_noun().filter(|it| it.head().is(NounWord::Lesser))?, Preposition::Of)?;
        let TermKind::Joined(_, limits) = &limits.kind else { return None };
        let [count, Term { kind: TermKind::Arithmetic(Operator::Minus, ceiling, held), .. }] = &limits[..] else {
            return None;
        };
        let held = link(held.as_noun()?, Preposition::Of)?;
        let offered = Noun { determiner: Some(Determiner::Count(Quantity::UpTo(count.clone()))), ..counters.clone() };
        self.mentions.forget_latest();
        let said = format!("put {} on {}", self.noun(&offered), self.term(place));
        self.mentions.forget_latest();
        let (held, ceiling) = (self.term(held), self.short_number(ceiling, &Noun::default()));
        self.afterwords
            .push(format!("This ability can't cause the total number of {held} to be greater than {ceiling}."));
        Some(said)
    }

    /// `put a flying, lifelink, or +1/+1 counter on it`
    fn choice_of_counters<'s>(&mut self, branches: impl Iterator<Item = &'s Vec<Statement>>) -> Option<String> {
        let only = |steps: &'s Vec<Statement>| placed(steps.first().filter(|_| steps.len() == 1)?);
        let options = branches.map(only).collect::<Option<Vec<_>>>()?;
        let place = options.first()?.1;
        if options.iter().any(|(counter, on)| *on != place || counter.determiner != Some(Determiner::A)) {
            return None;
        }
        let kinds: Vec<String> = options.iter().map(|(counter, _)| self.noun(counter)).collect();
        let kinds = if kinds.len() > 2 { factored(&kinds, "or") } else { listed(&kinds, "or") };
        Some(format!("put {kinds} on {}", self.term(place)))
    }
}
