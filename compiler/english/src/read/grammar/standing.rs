//! Speed, parties, the Ring, odd and even, and villainous choices.

use cardwright_grammar::ast::*;

use super::amount::{amount, quantity, stat};
use super::counter::counter_noun;
use super::noun::{noun_phrase, possessor};
use super::sentence::sentence;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::section::{OPTIONS, choose_between, has_max_speed, was_chosen};

/// `creature in your party`, after `for each` or `the number of`.
pub fn party(input: &mut Input) -> Parsed<Term> {
    let player = input.after("creature|creatures in", possessor).ok_or(NO)?;
    input.expect("party").map(|()| player.possessing(NounWord::PartySize))
}

/// `has max speed`, `have a full party`, `has an odd number of counters on it`
pub fn state(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    // A script would add up the numbers of several.
    require(subject.as_noun().is_none_or(|it| it.determiner == Some(Determiner::That)))?;
    let is_negated = input.eat("do|does not");
    input.expect("has|have")?;
    let test = if input.eat("max speed") {
        has_max_speed(subject.clone())
    } else if input.eat("a full party") {
        holds(subject.clone().possessing(NounWord::PartySize), verb(Verb::Be).object(4))
    } else {
        let parity = input.after("an", parity).ok_or(NO)?;
        let counters = input.after("number of", counter_noun).ok_or(NO)?;
        input.expect("on it")?;
        holds(number_of(counters.link(Preposition::On, subject.clone())), verb(Verb::Be).object(bare(parity)))
    };
    Ok(if is_negated { not(test) } else { test })
}

fn parity(input: &mut Input) -> Parsed<Adjective> {
    input.pick_word(&[Adjective::Odd, Adjective::Even]).ok_or(NO)
}

/// `the Ring has tempted you two or more times this game`, `its power is odd`
pub fn test(input: &mut Input) -> Parsed<Condition> {
    if let Some(count) = input.after("the ring has tempted you", quantity) {
        input.expect("times this game")?;
        return Ok(holds(Term::you().possessing(NounWord::TemptationCount), verb(Verb::Be).object(count)));
    }
    require(input.input.iter().any(|token| matches!(token.word, "odd" | "even")))?;
    let number = amount(input)?;
    Ok(holds(number, verb(Verb::Be).object(bare(input.after("is", parity).ok_or(NO)?))))
}

/// `an odd mana value`, `power of the chosen quality`, after `with`.
pub fn with_parity(input: &mut Input) -> Parsed<Term> {
    if let Some(parity) = input.after("an?", parity) {
        return Ok(Noun::of(Determiner::A, descriptors![parity, stat(input)?]).into());
    }
    let name = stat(input)?;
    input.expect_any(&["of the chosen quality", "of that quality"])?;
    Ok(Noun::bare(descriptors![Adjective::ChosenParity, name]).into())
}

/// `each opponent faces a villainous choice — A, or B` (701.55)
pub fn villainous_choice(input: &mut Input) -> Parsed<Vec<Statement>> {
    require(input.input.iter().take(8).any(|token| token.word == "villainous"))?;
    let mut player = noun_phrase(input)?;
    let member = Term { span: input.place(), ..Pronoun::They.into() };
    input.expect("faces a villainous choice -")?;
    let option = |input: &mut Input| sentence(input).ok().filter(|it| !it.instead).map(|it| it.steps).ok_or(NO);
    let first = option(input)?;
    let second = input.after(", or", option).filter(|_| input.ends_sentence()).ok_or(NO)?;
    let steps = |player: &Term| {
        let choice = clause(Some(player), choose_between(OPTIONS.map(Word::from)));
        vec![choice.into(), when(was_chosen(OPTIONS[0].into()), first), StatementKind::Otherwise(second).into()]
    };
    let Some(each) = noun_mut(&mut player).filter(|it| it.determiner == Some(Determiner::Each)) else {
        return Ok(steps(&player));
    };
    // 701.55d
    let over = Noun { determiner: None, ..each.clone() }.link(Preposition::StartingWith, Pronoun::ActivePlayer).into();
    Ok(vec![StatementKind::ForEach { over, name: None, steps: steps(&member) }.into()])
}
