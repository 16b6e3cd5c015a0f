//! `… and loses all other abilities`: other than those that the same sentence gives.

use cardwright_grammar::ast::*;

use super::finish::each_list;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::lexicon::BASIC_LAND_TYPES;
use crate::read::tree::*;

/// A script loses all abilities first, and then gains. Types that are set are the only ones anyway (205.1a).
pub fn settle_other_losses(steps: &mut Steps) -> Settled<()> {
    let mut result = Ok(());
    each_list(steps, &mut |list| {
        while let Some(index) =
            list.iter().position(|it| sentence_of(it).is_some_and(|it| it.clause.phrases.iter().any(loses_others)))
        {
            if settle(list, index).is_none() {
                result = Err(unclear("all other"));
                break;
            }
        }
    });
    result
}

fn loses_others(phrase: &VerbPhrase) -> bool {
    phrase.verb.is(Verb::Lose) && phrase.object.as_ref().is_some_and(is_other)
}

fn settle(list: &mut Steps, index: usize) -> Option<()> {
    let own = sentence_of(&list[index])?.clone();
    let end = |it: &Sentence| {
        it.clause.phrases.last().and_then(|last| last.arguments.iter().find(|it| is_duration(it)).cloned())
    };
    let is_of_same_effect = |step: &&Statement| {
        sentence_of(step).is_some_and(|it| {
            (&it.clause.subject, &it.guard, end(it)) == (&own.clause.subject, &own.guard, end(&own))
                && it.clause.phrases.iter().all(is_continuous)
        })
    };
    let first = index - list[..index].iter().rev().take_while(is_of_same_effect).count();
    let mut merged = Sentence {
        clause: Clause { phrases: Vec::new(), ..own.clause.clone() },
        guard: own.guard.clone(),
        ..Sentence::default()
    };
    let mut last_gift = None;
    for part in list[first..=index].iter_mut().filter_map(sentence_mut) {
        merged.clause.phrases.append(&mut part.clause.phrases);
        merged.bindings.append(&mut part.bindings);
        if !part.members.is_empty() {
            merged.members.append(&mut part.members);
            // The blocks below a line are those of its last phrase, so only one phrase can have any.
            last_gift.replace(merged.clause.phrases.len() - 1).is_none().then_some(())?;
        }
    }
    let phrases = &mut merged.clause.phrases;
    if let Some(phrase) = last_gift.map(|at| phrases.remove(at)) {
        phrases.push(phrase);
    }
    phrases.iter_mut().for_each(|phrase| phrase.arguments.retain(|it| !is_duration(it)));
    let lost: Vec<VerbPhrase> = phrases.extract_if(.., |phrase| loses_others(phrase)).collect();
    let is_set = |phrase: &&VerbPhrase| {
        phrase.verb.is_any(&[Verb::Be, Verb::Become]) && !phrase.also && phrase.mood == Mood::Plain
    };
    let nature =
        phrases.iter().filter(is_set).find_map(|phrase| phrase.object.as_ref()?.as_noun()).cloned().unwrap_or_default();
    let has_subtype = |test: fn(&str) -> bool| nature.words.iter().any(|word| test(text_of(word.head())));
    for kind in lost.iter().map(|phrase| object_head(phrase).noun()) {
        match kind? {
            // A basic land type brings an ability before any is lost.
            NounWord::Ability if !phrases.is_empty() && !has_subtype(|it| BASIC_LAND_TYPES.contains(&it)) => {
                phrases.insert(
                    0,
                    verb(Verb::Lose).object(Noun { determiner: Some(Determiner::All), ..plural(NounWord::Ability) }),
                );
            }
            // 205.1b
            NounWord::CardType if has_word(&nature, NounWord::Artifact) && has_word(&nature, NounWord::Creature) => {
                let others =
                    PERMANENT_TYPES.iter().filter(|&&it| !has_word(&nature, it)).map(|&it| Descriptor::from(it));
                phrases.insert(
                    0,
                    verb(Verb::Be)
                        .mood(Mood::Not)
                        .object(Noun::bare([Adjective::Kindred.into()].into_iter().chain(others))),
                );
            }
            NounWord::CardType if nature.words.iter().any(is_card_type) => {}
            NounWord::CreatureType if has_subtype(|it| it.starts_with(char::is_uppercase)) => {}
            _ => return None,
        }
    }
    phrases.last_mut()?.arguments.extend(end(&own));
    let span = list[first].span;
    list.splice(first..=index, [Statement { span, ..merged.into() }]);
    Some(())
}
