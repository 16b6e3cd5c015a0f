//! Choosing, copying and changing targets or text.

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{integer, number};
use crate::read::grammar::nominal::{Reading, qualities};
use crate::read::grammar::noun::{noun_phrase, objects, quality_noun};
use crate::read::grammar::zone::zone;
use crate::read::input::{Input, NO, Parsed, Words, require};

use crate::read::tree::*;

pub fn choose(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if let Some(steps) = input.maybe(|input| crate::read::grammar::turn::combat_choice(input, subject)) {
        return Ok(steps);
    }
    if let Some(spell) = input.after("a? new target|targets for", noun_phrase) {
        return Ok(says(subject, verb(Verb::ChooseNewTargetsFor).object(spell)));
    }
    if let Some(kind) = input.maybe(|input| a_card_name(input, false)) {
        return Ok(says(subject, verb(name).object(kind)));
    }
    if let Some(kind) = input.maybe(super::counters::kind_to_choose) {
        return Ok(says(subject, verb(name).object(kind)));
    }
    if input.eat("odd or even") {
        return Ok(says(subject, crate::section::choose_between(["odd", "even"].map(Word::from))));
    }
    if input.eat("one result") {
        return Ok(says(subject, verb(name).object(a(NounWord::Result))));
    }
    if let Some(pile) = input.maybe(crate::read::grammar::piles::one_of_them) {
        return Ok(says(subject, verb(name).object(pile)));
    }

    if input.eat("a number") {
        let range = input.after("between", |input| {
            let least = integer(input)?;
            Ok(Modifier::Measure(Quantity::Between(least, input.after("and", integer).ok_or(NO)?)))
        });
        return Ok(says(subject, verb(Verb::Choose).object(range.into_iter().fold(a(NounWord::Number), Noun::with))));
    }

    if let Some(kind) = input.after("a", quality_noun) {
        let mut noun = a(kind);
        if let Some(excluded) = input.after("other than", |input| qualities(input, Reading::One)) {
            noun = noun.link(Preposition::OtherThan, Noun::bare(excluded));
        }
        let mut steps = says(subject, verb(Verb::Choose).object(noun));
        if input.sees("and a|an") {
            steps.extend(
                input.after("and", |input| input.nested(|input| choose(input, subject, name))).into_iter().flatten(),
            );
        }
        return Ok(steps);
    }
    if let Some(whole) = input.after("from among", noun_phrase) {
        let mut picks = objects(input)?;
        let TermKind::Joined(Joiner::And, parts) = &mut picks.kind else { return Err(NO) };
        for part in parts {
            noun_mut(part)
                .ok_or(NO)?
                .modifiers
                .push(Modifier::Link { word: Preposition::Among.into(), object: whole.clone() });
        }
        return Ok(says(subject, verb(name).object(picks)));
    }
    let listed = input.maybe(|input| match &qualities(input, Reading::One)?[..] {
        [options @ Descriptor::Joined(..)] if input.sees(".|,") || input.ends_sentence() => {
            Ok(Noun::bare([options.clone()]).into())
        }
        _ => Err(NO),
    });
    let mut phrase = verb(Verb::Choose)
        .object(listed.or_else(|| input.maybe(objects)).map_or_else(|| super::movement::some_of_them(input), Ok)?);
    if let Some(first) = phrase.object.as_mut().and_then(noun_mut)
        && let Some(more) = input.maybe(|input| further_targets(input, first))
    {
        first.determiner = Some(Determiner::Count(Quantity::Exactly(arithmetic(Operator::Plus, 1.into(), more))));
        set_plural(first, true);
    }
    if input.eat("at random") {
        if let Some(noun) = phrase.object.as_mut().and_then(noun_mut) {
            noun.modifiers.extend(
                input.after("from|in", zone).map(|object| Modifier::Link { word: Preposition::In.into(), object }),
            );
            if input.sees("exiled|that") {
                crate::read::grammar::modifier::modifiers(input, noun);
            }
        }
        phrase = phrase.adverb(Adverb::AtRandom);
    }
    Ok(says(subject, phrase))
}

/// `, then choose another target for each time this spell was kicked`: how many more there are like the first.
fn further_targets(input: &mut Input, first: &Noun) -> Parsed<Term> {
    let more = input.after(", then choose", noun_phrase).ok_or(NO)?;
    let is_alike = |it: &Noun| {
        it.determiner == Some(Determiner::Another) && (&it.words, &it.modifiers) == (&first.words, &first.modifiers)
    };
    require(has_word(first, NounWord::Target) && more.as_noun().is_some_and(is_alike))?;
    require(matches!(first.determiner, None | Some(Determiner::Any)))?;
    input.after("for each", crate::read::grammar::amount::counted).ok_or(NO)
}

/// The older `name a nonland card`.
pub fn name(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    Ok(says(subject, verb(name).object(a_card_name(input, true)?)))
}

/// `a nonland card name`; in the older `name a nonland card`, without the last word.
fn a_card_name(input: &mut Input, is_older: bool) -> Parsed<Noun> {
    input.expect("a|an|any")?;
    let mut words = qualities(input, Reading::One)?;
    require(words.pop().is_some_and(|last| last == NounWord::Card.into()) && (is_older || input.eat("name")))?;
    words.push(NounWord::CardName.into());
    Ok(Noun::of(Determiner::A, words))
}

pub fn copy(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let original = objects(input)?;
    let (arguments, members) = input.maybe(super::copy::copy_exception).unwrap_or_default();
    require(members.is_empty())?;
    let mut steps = says(subject, VerbPhrase { arguments, ..verb(Verb::Copy).object(original) });
    if input.eat("and may choose a? new target|targets for that|the copy") {
        steps = says(subject, phrase_of(&steps[0]).ok_or(NO)?.clone().adverb(Adverb::ChoosingNewTargets));
    }
    if let Some(things) = input.maybe(other_targets) {
        return Ok(says(subject, phrase_of(&steps[0]).ok_or(NO)?.clone().argument(Preposition::AimedAt, things)));
    }
    input.eat("an additional time");
    let times = if input.eat("twice") {
        Some(2.into())
    } else {
        input.maybe(|input| {
            let times = number(input)?;
            input.expect("times").map(|()| times)
        })
    };
    if let Some(times) = times {
        let phrase = phrase_of(&steps[0]).ok_or(NO)?.clone().argument(Preposition::ForEach, times);
        steps = says(subject, phrase);
    }
    Ok(steps)
}

/// `for each other creature you control that the spell could target. Each copy targets a different one of those creatures`
fn other_targets(input: &mut Input) -> Parsed<Term> {
    const COULD: &str =
        "that? the? spell|ability or? ability? could target . each copy targets a different one of those";
    input.expect("for each other")?;
    let length =
        (1..input.input.len()).find(|&at| Input { input: &input.input[at..], ..*input }.sees(COULD)).ok_or(NO)?;
    let mut before = Input { input: &input.input[..length], ..*input };
    let mut things = noun_phrase(&mut before)?;
    require(before.input.is_empty())?;
    noun_mut(&mut things).ok_or(NO)?.determiner = Some(Determiner::Each);
    input.advance(length);
    input.expect(COULD)?;
    crate::read::grammar::nominal::nominal(input, crate::read::grammar::nominal::Reading::Every).map(|_| things)
}

pub fn reword(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    let changed = noun_phrase(input)?;
    input.expect("by replacing all instances of one")?;
    let replacing = |input: &mut Input| {
        let kind =
            input.pick(&[("color word", NounWord::Color), ("basic land type", NounWord::BasicLandType)]).ok_or(NO)?;
        input.expect("with another")?;
        let pick = |name: &'static str| {
            Sentence { name: Some(name.into()), ..Clause::from(verb(Verb::Choose).object(a(kind))).into() }.into()
        };
        let reword = verb(Verb::Reword)
            .object(changed.clone())
            .argument(Preposition::From, Term::name("old"))
            .argument(Preposition::To, Term::name("new"));
        Ok(vec![pick("old"), pick("new"), reword.into()])
    };
    let first = replacing(input)?;
    Ok(match input.after("or one", replacing) {
        Some(second) => vec![StatementKind::ChooseOne { who: Term::you(), branches: vec![first, second] }.into()],
        None => first,
    })
}
