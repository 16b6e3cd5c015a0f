//! What is said of players in a game of several: their designations, their number, and the order that they act in.

use cardwright_grammar::ast::*;

use super::Steps;
use super::amount::quantity;
use super::noun::noun_phrase;
use super::sentence::sentence;
use super::vote::vote;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts::{has_completed_a_dungeon, holder_of};

/// What follows `the`, for whoever has a designation.
pub fn title(input: &mut Input) -> Parsed<Term> {
    let titles = [("monarch", Standard::Monarch), ("player who has the initiative", Standard::InitiativeHolding)];
    Ok(holder_of(input.pick(&titles).ok_or(NO)?).into())
}

fn has_most_life(player: Term) -> Condition {
    let most = Noun::of(Determiner::The, descriptors![Adjective::Greatest, NounWord::LifeTotal]);
    let most = most.link(Preposition::Among, plural(NounWord::Player));
    holds(player.possessing(NounWord::LifeTotal), verb(Verb::Be).argument(Preposition::GreaterThanOrEqualTo, most))
}

/// `is the monarch`, `has the initiative`, `have completed a dungeon`
pub fn standing(input: &mut Input, player: &Term) -> Parsed<Condition> {
    let denials = ["is|are not", "do|does not have", "has|have not"];
    let is_negated = denials.iter().any(|denial| input.sees(denial));
    let is = |title: Standard| holds(player.clone(), verb(Verb::Be).object(bare(title)));
    let is_quantified = player.as_noun().is_some_and(|noun| {
        !matches!(noun.determiner, Some(Determiner::That | Determiner::Possessive(_)))
            && !has_word(noun, NounWord::Target)
    });
    let test = if input.eat("is|are not? the monarch") {
        is(Standard::Monarch)
    } else if input.eat_any(&["has|have the initiative", "do|does not have the initiative"]) {
        is(Standard::InitiativeHolding)
    } else if !is_quantified && input.eat("has|have the most life or is|are tied for most life") {
        has_most_life(player.clone())
    } else {
        require(!is_quantified && input.eat("has|have not? completed a dungeon"))?;
        has_completed_a_dungeon(player.clone())
    };
    // `an opponent isn't the monarch` is not the opposite of `an opponent is`.
    require(!(is_negated && is_quantified))?;
    Ok(if is_negated { not(test) } else { test })
}

/// `there is no monarch`, `you have two or more opponents`
pub fn census(input: &mut Input) -> Parsed<Condition> {
    let (determiner, mut players) = if input.eat("there is no monarch") {
        (Determiner::No, holder_of(Standard::Monarch))
    } else {
        let count = input.after("you have", quantity).ok_or(NO)?;
        input.expect("opponent|opponents")?;
        (Determiner::Count(count), bare(NounWord::Opponent))
    };
    set_plural(&mut players, true);
    Ok(there_are(Noun { determiner: Some(determiner), ..players }))
}

/// What follows `starting with you,`.
pub fn in_turn(input: &mut Input) -> Parsed<Steps> {
    if let Some(steps) = input.after("each player votes for", vote) {
        return Ok(steps);
    }
    require(input.sees("each player"))?;
    let mut steps = match input.maybe(optional_choice) {
        Some(steps) => steps,
        None => sentence(input).ok().filter(|said| !said.instead).ok_or(NO)?.steps,
    };
    let [step] = &mut steps[..] else { return Err(NO) };
    let players = match &mut step.kind {
        StatementKind::ForEach { over, .. } => over,
        StatementKind::Sentence(sentence) => sentence.clause.subject.as_mut().ok_or(NO)?,
        _ => return Err(NO),
    };
    let first = Modifier::Link { word: Preposition::StartingWith.into(), object: Term::you() };
    noun_mut(players).ok_or(NO)?.modifiers.push(first);
    Ok(steps)
}

/// `each player may choose a creature` as one step, whose result is then what all of them chose.
fn optional_choice(input: &mut Input) -> Parsed<Steps> {
    let players = noun_phrase(input)?;
    let mut choice = input.after("may choose", noun_phrase).filter(|_| input.ends_sentence()).ok_or(NO)?;
    let noun = noun_mut(&mut choice).filter(|noun| noun.determiner == Some(Determiner::A)).ok_or(NO)?;
    noun.determiner = Some(Determiner::Count(Quantity::UpTo(1.into())));
    Ok(says(Some(&players), verb(Verb::Choose).object(choice)))
}
