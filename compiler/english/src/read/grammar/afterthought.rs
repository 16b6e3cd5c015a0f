//! Sentences that say more about what the sentence before put onto the battlefield.

use cardwright_grammar::ast::*;

use super::amount::amount;
use super::body::Line;
use super::zone::arrival;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Makes `It enters tapped` or `Its power is equal to …` part of the step before, and so has no steps of its own.
pub fn of_arrival(input: &mut Input, before: Option<&mut Line>) -> Parsed<Line> {
    let Some(Line::Steps(steps)) = before else { return Err(NO) };
    let mut amended = steps.clone();
    let mut last = amended.last_mut().ok_or(NO)?;
    // Only what the condition lets arrive is there to be spoken of.
    if matches!(last.kind, StatementKind::If { .. }) {
        last = crate::walk::inner_steps(last).and_then(|inner| inner.last_mut()).ok_or(NO)?;
    }
    let sentence = sentence_mut(last).ok_or(NO)?;
    if input.sees("its power") {
        token_size(input, sentence)?
    } else {
        manner(input, sentence)?
    }
    require(input.ends_sentence())?;
    *steps = amended;
    Ok(Line::Steps(Vec::new()))
}

fn manner(input: &mut Input, sentence: &mut Sentence) -> Parsed<()> {
    let [phrase] = &mut sentence.clause.phrases[..] else { return Err(NO) };
    let is_token = phrase.verb.is(Verb::Create);
    let arrives = phrase.verb.is_any(&[Verb::Put, Verb::Return])
        && phrase.arguments.iter().filter_map(|it| it.object.as_ref()).any(|it| head(it).is(NounWord::Battlefield));
    require((is_token || arrives) && argument(phrase, Preposition::At).is_none())?;
    require(input.eat_any(&["it|they", "each of them"]) || (is_token && input.eat("the|that token|tokens")))?;
    input.expect("enters|enter")?;
    let more = arrival(input);
    require(!more.is_empty())?;
    let at = if is_token { 0 } else { phrase.arguments.len() };
    phrase.arguments.splice(at..at, more);
    Ok(())
}

fn token_size(input: &mut Input, sentence: &mut Sentence) -> Parsed<()> {
    let power = input.after("its power is equal to", amount).ok_or(NO)?;
    let toughness = input.after("and its toughness is equal to", amount).ok_or(NO)?;
    let [phrase] = &mut sentence.clause.phrases[..] else { return Err(NO) };
    require(phrase.verb.is(Verb::Create) && sentence.bindings.is_empty())?;
    let token = phrase.object.as_mut().and_then(noun_mut).filter(|it| has_word(it, NounWord::Token)).ok_or(NO)?;
    require(!token.words.iter().any(|word| matches!(word, Descriptor::Size(_))))?;
    token.words.insert(0, Descriptor::Size("Y/Z".into()));
    sentence.bindings = vec![("Y".into(), power), ("Z".into(), toughness)];
    Ok(())
}
