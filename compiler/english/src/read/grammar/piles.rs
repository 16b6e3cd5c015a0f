//! Piles (700.3).

use cardwright_grammar::ast::*;

use super::noun::noun_phrase;
use super::verb::Subject;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

pub fn separate(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Vec<Statement>> {
    let phrase = verb(name).object(noun_phrase(input)?);
    if input.eat("into a face-down pile and a face-up pile") {
        return Ok(says(subject, phrase.adverb(Adverb::WithOnePileFaceUp)));
    }
    input.expect("into two piles").map(|()| says(subject, phrase))
}

/// What follows `choose`.
pub fn one_of_them(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    input.expect("one of those|the piles").map(|()| Term { span: input.since(start), ..a(NounWord::Pile).into() })
}

/// `one pile`, `that pile`, `the pile of their choice`
pub fn pile(input: &mut Input) -> Parsed<Term> {
    if input.eat("that pile") {
        return Ok(that(NounWord::Pile));
    }
    if input.eat("the other pile") {
        return Ok(Pronoun::TheRest.into());
    }
    let yours = Modifier::Link { word: Placeholder::Choice.into(), object: Term::you() };
    let choice = match input.eat("one pile") {
        true => yours,
        false => input.after("the pile", super::modifier::choice).ok_or(NO)?,
    };
    Ok(a(NounWord::Pile).with(choice).into())
}
