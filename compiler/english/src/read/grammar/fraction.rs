//! Halves, and the words that say how to round them, which can come much later.

use cardwright_grammar::ast::*;

use crate::read::input::{Input, NO, Parsed, Words, require};

/// Makes half of an amount. It takes a `, rounded up` that comes next, and otherwise looks ahead for one.
pub fn halved(input: &mut Input, whole: Term) -> Parsed<Term> {
    let stated = input.pick(&[(",? rounded up", true), (",? rounded down", false)]);
    Ok(half(whole, stated.or_else(|| later_rounding(input)).ok_or(NO)?))
}

pub fn half(whole: Term, round_up: bool) -> Term {
    TermKind::Half { of: Box::new(whole), round_up }.into()
}

/// Finds `rounded up` before the sentence or the next `half`, or else `Round up each time` as the next sentence.
fn later_rounding(input: &Input) -> Option<bool> {
    let from = |at: usize| Input { input: input.input.get(at..).unwrap_or_default(), ..*input };
    let stop = input.input.iter().position(|token| token.word == ".")?;
    let near = input.input[..stop].iter().position(|token| matches!(token.word, "half" | "rounded"));
    let near = near.map(from).filter(|words| words.sees("rounded up|down"));
    let words = near.or(Some(from(stop + 1)).filter(|words| words.sees("round up|down each time")))?;
    input.state.rounding.set(words.token().map(|token| token.start));
    Some(words.word_at(1) == "up")
}

/// Takes the words that an earlier `half` has already looked ahead to.
pub fn awaited_rounding(input: &mut Input) -> Parsed<()> {
    input.eat(",");
    require(input.token().is_some_and(|token| input.state.rounding.get() == Some(token.start)))?;
    input.expect_any(&["rounded up|down", "round up|down each time"])
}
