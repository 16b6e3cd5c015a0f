//! Amounts of energy (107.14).

use cardwright_grammar::ast::*;

use super::amount::amount;
use super::noun::short_phrase;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

fn counters() -> Noun {
    Noun::bare(descriptors![Standard::Energy, Descriptor::plural(NounWord::Counter)])
}

/// `an amount of {E} equal to its power`, `one or more {E}`
pub fn unstated(input: &mut Input) -> Parsed<Noun> {
    if input.eat("one or more {e}") {
        return Ok(Noun { determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))), ..counters() });
    }
    let count = input.after("an amount of {e} equal to", amount).ok_or(NO)?;
    Ok(Noun { determiner: Some(Determiner::Count(Quantity::Exactly(count))), ..counters() })
}

/// `{E} paid this way`, `{E} you have`, after `for each` or `the amount of`.
pub fn tally(input: &mut Input) -> Parsed<Term> {
    input.expect("{e}")?;
    if input.eat("paid|spent this way") {
        return Ok(number_of(counters().with(Modifier::That(verb(Verb::Pay).adverb(Placeholder::ThisWay)))));
    }
    let player = short_phrase(input)?;
    input.expect("has|have").map(|()| number_of(counters().link(Preposition::On, player)))
}

/// `you get one or more {E}`, as an event.
pub fn getting(input: &mut Input) -> Parsed<Clause> {
    let mood = input.pick(&[("you get", Mood::Plain), ("you would get", Mood::Would)]).ok_or(NO)?;
    let mut phrase = verb(Verb::BePut).mood(mood).argument(Preposition::On, Term::you());
    let energy = unstated(input)?;
    phrase.arguments.extend(input.maybe(super::time::during));
    Ok(Clause::new(energy, phrase))
}
