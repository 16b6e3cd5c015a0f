//! Doubling a size, counters or a life total (701.10).

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::number;
use crate::read::grammar::counter::counter_noun;
use crate::read::grammar::noun::{noun_phrase, possessor};
use crate::read::grammar::time::inner_duration;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

pub fn double(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if input.eat("the number of") {
        let kind = if input.eat("each kind of counter") { plural(NounWord::Counter) } else { counter_noun(input)? };
        let holders = if input.eat("you have") { Term::you() } else { input.after("on", noun_phrase).ok_or(NO)? };
        let all = Noun { determiner: Some(Determiner::All), ..kind };
        return Ok(says(subject, verb(name).object(all).argument(Preposition::On, holders)));
    }
    if let Some(steps) = input.maybe(size) {
        return Ok(steps);
    }
    let total = possessor(input)?.possessing(NounWord::LifeTotal);
    input.expect("life total")?;
    Ok(says(Some(&total), verb(Verb::Become).object(TermKind::Twice(Box::new(total.clone())))))
}

/// `the power of each creature`, `its power and toughness`
fn size(input: &mut Input) -> Parsed<Steps> {
    let sides = |input: &mut Input| {
        let table: [(_, &[_]); 3] = [
            ("power and toughness", &[Verb::DoublePower, Verb::DoubleToughness]),
            ("power", &[Verb::DoublePower]),
            ("toughness", &[Verb::DoubleToughness]),
        ];
        input.pick(&table).ok_or(NO)
    };
    let (creatures, sides) = match input.after("the", sides) {
        Some(sides) => (input.after("of", noun_phrase).ok_or(NO)?, sides),
        None => (possessor(input)?, sides(input)?),
    };
    let mut phrases: Vec<_> = sides.iter().copied().map(verb).collect();
    phrases.last_mut().ok_or(NO)?.arguments.extend(inner_duration(input));
    let steps = vec![Clause { subject: Some(creatures), phrases, ..Clause::default() }.into()];
    Ok(match input.maybe(|input| number(input).ok().filter(|_| input.eat("times")).ok_or(NO)) {
        Some(times) => vec![StatementKind::Repeat { times, steps }.into()],
        None => steps,
    })
}
