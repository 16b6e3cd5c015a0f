//! Descriptions and tests that Oracle has a set phrase for.

use cardwright_grammar::ast::*;

use crate::build::{a, holds, times, verb};
use crate::write::Narrator;
use crate::write::clause::Agreement;
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    pub(in crate::write) fn set_phrase(&mut self, noun: &Noun) -> Option<String> {
        if *noun == Noun::of(Determiner::Possessive(Term::you()), [NounWord::UnspentMana]) {
            return Some("the amount of unspent mana you have".to_owned());
        }
        self.by_tap_symbol(noun).or_else(|| self.either_card(noun))
    }

    /// `an activated ability with {T} in its cost`
    fn by_tap_symbol(&mut self, noun: &Noun) -> Option<String> {
        let (with, without) = (Descriptor::from(Adjective::TapCost), Descriptor::non(Adjective::TapCost));
        let at = noun.words.iter().position(|word| *word == with || *word == without)?;
        let mut rest = noun.clone();
        let has = rest.words.remove(at) == with;
        if has && rest == a(NounWord::Ability) {
            rest.words.insert(0, Adjective::Activated.into());
        }
        let cost = if noun.is_plural() { "their activation costs" } else { "its activation cost" };
        Some(format!("{} {} {{T}} in {cost}", self.plain_noun(&rest), if has { "with" } else { "without" }))
    }

    /// `a land card or a card with {X} in its mana cost from among them`
    fn either_card(&mut self, noun: &Noun) -> Option<String> {
        let ([Descriptor::Joined(Joiner::Or, kinds), _], [_]) = (&noun.words[..], &noun.modifiers[..]) else {
            return None;
        };
        let card = |kind: &Descriptor| match kind {
            Descriptor::Group(kind) if head(kind).is(NounWord::Card) => {
                Some(Noun { determiner: Some(Determiner::A), ..kind.as_noun()?.clone() })
            }
            _ => None,
        };
        let kinds: Vec<Noun> = kinds.iter().map(card).collect::<Option<_>>()?;
        let is_one_card = noun.determiner == Some(Determiner::A) && noun.head().is(NounWord::Card);
        if !is_one_card || link(noun, Preposition::Among).is_none() || kinds.last()?.modifiers.is_empty() {
            return None;
        }
        let kinds: Vec<String> = kinds.iter().map(|kind| self.plain_noun(kind)).collect();
        Some(spaced([listed(&kinds, "or"), self.modifiers(noun)]))
    }

    /// `Equipment named Sword, Shield, and Helm`
    pub(in crate::write) fn namesakes(&mut self, parts: &[Term]) -> Option<String> {
        let kind = without_link(parts.get(2)?.as_noun().filter(|it| it.determiner.is_none())?, Preposition::Named);
        let mut names = Vec::new();
        for part in parts {
            let noun = part.as_noun().filter(|it| without_link(it, Preposition::Named) == kind)?;
            names.push(link(noun, Preposition::Named)?);
        }
        let names: Vec<String> = names.into_iter().map(|name| self.term(name)).collect();
        Some(format!("{} named {}", self.noun(&kind), listed(&names, "and")))
    }

    /// `the fourth spell of a turn is cast`
    pub(in crate::write) fn nth_of_a_turn(&mut self, event: &Condition) -> Option<String> {
        let (spell, cast) =
            simple_clause(event).filter(|(_, it)| it.verb.is(Verb::BeCast) && it.arguments.len() == 1)?;
        let TermKind::Clause(test) = &argument(cast, Preposition::Provided)?.kind else { return None };
        let TermKind::Number(nth) = simple_clause(test)?.1.object.as_ref()?.kind else { return None };
        let so_far = times(holds(spell?.clone(), verb(Verb::BeCast).in_past().adverb(Adverb::ThisTurn)));
        let spell = spell?.as_noun().filter(|_| **test == holds(so_far, verb(Verb::Be).object(nth)))?;
        let spell = self.noun(&Noun { determiner: None, ..spell.clone() });
        Some(format!("the {} {spell} of a turn is cast", ordinal(nth as usize)))
    }

    /// `each of them is a black Zombie`, in a step of its own.
    pub(super) fn each_of_them_is(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let said = sentence_of(steps.first()?)
            .filter(|it| it.guard.is_none() && it.bindings.is_empty() && it.members.is_empty())?;
        let (things, [phrase]) = (said.clause.subject.as_ref()?, &said.clause.phrases[..]) else { return None };
        let is_each = phrase.verb.is(Verb::Be)
            && determiner(phrase.object.as_ref()?) == Some(&Determiner::A)
            && self.mentions.is_said_target(things)
            && self.is_plural(things);
        is_each.then(|| (format!("each of {} {}", self.term(things), self.predicate(phrase, Agreement::Singular)), 1))
    }
}
