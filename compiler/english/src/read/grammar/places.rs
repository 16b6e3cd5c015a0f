//! Which of several nouns a zone belongs to.

use cardwright_grammar::ast::*;

use super::Steps;
use crate::read::tree::*;

fn is_origin(modifier: &Modifier) -> bool {
    match modifier {
        Modifier::Link { word, object } if word.is_any(&[Preposition::From, Preposition::In]) => is_place(object),
        Modifier::Link { word, .. } => word.is_any(&[Preposition::Among, Preposition::ExiledWith]),
        _ => false,
    }
}

/// Whether it describes cards, and does not say where they are.
pub fn lacks_zone(noun: &Noun) -> bool {
    let refers =
        matches!(noun.determiner, Some(Determiner::That | Determiner::Those | Determiner::The | Determiner::Edge(..)));
    has_word(noun, NounWord::Card)
        && !refers
        && !noun.modifiers.iter().any(|it| is_origin(it) || super::modifier::is_this_way(it))
}

/// In `a card other than a basic land card from it`, the place is the first card's.
pub fn reclaim(noun: &mut Noun) {
    if lacks_zone(noun)
        && let Some(Modifier::Link { word, object }) = noun.modifiers.last_mut()
        && word.is(Preposition::OtherThan)
        && let Some(place) = noun_mut(object).and_then(|excluded| excluded.modifiers.pop_if(|it| is_origin(it)))
    {
        noun.modifiers.insert(0, place);
    }
}

/// Joins some phrases. In `a creature card and a land card from your graveyard`, both are there.
pub fn listed(joiner: Joiner, mut terms: Vec<Term>) -> Term {
    let Some((last, others)) = terms.split_last_mut() else { return joined(joiner, terms) };
    let place = last
        .as_noun()
        .filter(|noun| has_word(noun, NounWord::Card))
        .and_then(|noun| noun.modifiers.iter().find(|it| is_origin(it)));
    let Some(place) = place.cloned().filter(|_| others.iter().all(|it| it.as_noun().is_some_and(lacks_zone))) else {
        return joined(joiner, terms);
    };
    let is_one = |term: &Term| term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::A));
    if joiner == Joiner::Or && terms.iter().all(is_one) {
        let kind = |noun: &Noun| {
            let modifiers = noun.modifiers.iter().filter(|it| **it != place).cloned().collect();
            Descriptor::Group(Noun { determiner: None, words: noun.words.clone(), modifiers }.into())
        };
        let kinds = Descriptor::Joined(joiner, terms.iter().filter_map(Term::as_noun).map(kind).collect());
        let span = terms[0].span.to(terms[terms.len() - 1].span);
        return Term { span, ..Noun::of(Determiner::A, descriptors![kinds, NounWord::Card]).with(place).into() };
    }
    // What follows the place is of them all too: `from your graveyard each with mana value 2 or less`.
    let qualifiers = terms.last().and_then(Term::as_noun).into_iter().flat_map(|last| &last.modifiers);
    let shared: Vec<Modifier> = qualifiers.skip_while(|it| **it != place).cloned().collect();
    terms.iter_mut().rev().skip(1).filter_map(noun_mut).for_each(|noun| noun.modifiers.extend_from_slice(&shared));
    joined(joiner, terms)
}

/// `an Aura card and/or an Equipment card` is up to one of each.
pub fn any_or_all(terms: &mut [Term]) -> bool {
    terms.iter_mut().all(|term| match noun_mut(term) {
        Some(noun) if noun.determiner == Some(Determiner::A) => {
            noun.determiner = Some(Determiner::Count(Quantity::UpTo(1.into())));
            true
        }
        noun => noun.is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Count(Quantity::UpTo(_))))),
    })
}

/// `exile a card from each opponent's graveyard` is done once for each of them.
pub fn from_each_zone(mut steps: Steps) -> Steps {
    let [step] = &mut steps[..] else { return steps };
    let things = sentence_mut(step).and_then(|it| noun_mut(it.clause.phrases.first_mut()?.object.as_mut()?));
    let is_picked = |noun: &&mut Noun| {
        matches!(noun.determiner, Some(Determiner::A | Determiner::Count(_))) && !has_word(noun, NounWord::Target)
    };
    let zone = things.filter(is_picked).into_iter().flat_map(|noun| &mut noun.modifiers).find_map(|it| match it {
        Modifier::Link { word, object } if word.is_any(&[Preposition::From, Preposition::In]) && is_zone(object) => {
            noun_mut(object)
        }
        _ => None,
    });
    let Some(zone) = zone else { return steps };
    let over = match &zone.determiner {
        Some(Determiner::Each) => bare(NounWord::Player),
        Some(Determiner::Possessive(owner))
            if let Some(each @ Noun { determiner: Some(Determiner::Each), .. }) = owner.as_noun() =>
        {
            Noun { determiner: None, ..each.clone() }
        }
        _ => return steps,
    };
    zone.determiner = Some(Determiner::Possessive(Pronoun::They.into()));
    vec![StatementKind::ForEach { over: over.into(), name: None, steps }.into()]
}

/// A permission to cast a card `if it's a creature spell` is one for creature spells among that card.
pub fn narrow_permission(phrase: &mut VerbPhrase) {
    // So is one to play `one of those cards`, which is good for one.
    if phrase.verb.is_any(&[Verb::Cast, Verb::Play])
        && let Some(one) = phrase.object.as_mut().and_then(noun_mut)
        && one.words.is_empty()
        && one.determiner == Some(Determiner::Count(Quantity::Exactly(1.into())))
        && let [Modifier::Link { object: cards, .. }] = &one.modifiers[..]
    {
        *one = a(NounWord::Card).link(Preposition::Among, cards.clone());
    }
    if let Some(at) = phrase.arguments.iter().position(|it| it.word.is(Preposition::Provided))
        && let Some(TermKind::Clause(test)) = phrase.arguments[at].object.as_ref().map(|it| &it.kind)
        && let Condition::Clause(test) = &**test
        && let [is] = &test.phrases[..]
        && let Some(kind) = is.object.as_ref().and_then(Term::as_noun).filter(|it| it.head().is(NounWord::Spell))
        && let Some(card) = phrase.object.take()
    {
        phrase.object = Some(kind.clone().link(Preposition::Among, card).into());
        phrase.arguments.remove(at);
    }
}
