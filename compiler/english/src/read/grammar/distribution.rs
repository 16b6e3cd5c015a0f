//! Sentences that are said once for several kinds or players, and that a script says of them all together.

use cardwright_grammar::ast::*;

use super::Steps;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

/// What follows `for each`, if it is a color or a card type: that quality, and its values.
pub fn every_value(input: &mut Input) -> Parsed<(NounWord, Vec<Descriptor>)> {
    use NounWord::*;
    if input.eat("color ,") {
        return Ok((Color, COLORS.map(Descriptor::from).into()));
    }
    let types =
        descriptors![Artifact, Battle, Creature, Enchantment, Instant, Adjective::Kindred, Land, Planeswalker, Sorcery];
    input.expect("card type ,").map(|()| (Type, types.into()))
}

/// Makes `a card of that type` in a step into one card of each, which are then picked together.
pub fn one_of_each(mut steps: Steps, quality: NounWord, values: Vec<Descriptor>) -> Parsed<Steps> {
    let [step] = &mut steps[..] else { return Err(NO) };
    let [phrase] = &mut sentence_mut(step).ok_or(NO)?.clause.phrases[..] else { return Err(NO) };
    let mut model = phrase.object.take().ok_or(NO)?;
    let noun = noun_mut(&mut model).filter(|noun| has_word(noun, NounWord::Card)).ok_or(NO)?;
    let of_that = Modifier::Link { word: Preposition::Of.into(), object: chosen(quality) };
    noun.modifiers.remove(noun.modifiers.iter().position(|it| *it == of_that).ok_or(NO)?);
    let up_to_one = Some(Determiner::Count(Quantity::UpTo(1.into())));
    if (phrase.mood, &noun.determiner) == (Mood::May, &Some(Determiner::A)) {
        (phrase.mood, noun.determiner) = (Mood::Plain, up_to_one.clone());
    }
    require(noun.determiner == up_to_one && phrase.mood == Mood::Plain)?;
    let each = values.into_iter().zip(0..).map(|(value, index)| {
        let mut one = model.clone();
        // Each is a phrase of its own, and so a target of its own.
        one.span.end += index;
        noun_mut(&mut one)
            .into_iter()
            .for_each(|noun| noun.words.insert(usize::from(has_word(noun, NounWord::Target)), value.clone()));
        one
    });
    phrase.object = Some(joined(Joiner::And, each.collect()));
    Ok(steps)
}

/// `for any number of opponents, destroy target … that player controls` is up to one target for each.
pub fn for_any_opponents(mut steps: Steps) -> Parsed<Steps> {
    let mut targets = 0;
    walk::terms(&mut steps, &mut |term| {
        if let Some(noun) = noun_mut(term).filter(|it| has_word(it, NounWord::Target) && it.determiner.is_none()) {
            noun.determiner = Some(Determiner::Count(Quantity::UpTo(1.into())));
            targets += 1;
        }
    });
    require(targets == 1 && steps.len() == 1)?;
    Ok(vec![StatementKind::ForEach { over: bare(NounWord::Opponent).into(), name: None, steps }.into()])
}
