//! Doubling a size, counters or a life total (701.10).

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::number;
use crate::read::grammar::counter::counter_noun;
use crate::read::grammar::noun::{noun_phrase, possessor};
use crate::read::grammar::time::inner_duration;
use crate::read::input::{Input, NO, Parsed, Words, require};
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

/// Each creature gets as much again as it now has (701.10b).
fn size(input: &mut Input) -> Parsed<Steps> {
    const POWER: (&str, NounWord) = ("Y", NounWord::Power);
    const TOUGHNESS: (&str, NounWord) = ("Z", NounWord::Toughness);
    let sides = |input: &mut Input| {
        let table: [(_, (_, &[_])); 3] = [
            ("power and toughness", ("+Y/+Z", &[POWER, TOUGHNESS])),
            ("power", ("+Y/+0", &[POWER])),
            ("toughness", ("+0/+Z", &[TOUGHNESS])),
        ];
        input.pick(&table).ok_or(NO)
    };
    let span = input.place();
    let (creature, (bonus, sides)) = match input.after("the", sides) {
        Some(sides) => (input.after("of", noun_phrase).ok_or(NO)?, sides),
        None => (possessor(input)?, sides(input)?),
    };
    let own = match creature.as_noun() {
        Some(noun) if noun.determiner == Some(Determiner::Each) => Term { span, ..Term::from(Pronoun::It) },
        noun => {
            require(noun.is_none_or(|it| !it.is_plural()) && !creature.is(Pronoun::They)).map(|()| creature.clone())?
        }
    };
    let bindings = sides.iter().map(|&(letter, side)| (letter.into(), own.clone().possessing(side))).collect();
    let mut gets = verb(Verb::Get).object(Term::size(bonus));
    gets.arguments.extend(inner_duration(input));
    let steps = vec![Sentence { bindings, ..Clause::new(creature, gets).into() }.into()];
    Ok(match input.maybe(|input| number(input).ok().filter(|_| input.eat("times")).ok_or(NO)) {
        Some(times) => vec![StatementKind::Repeat { times, steps }.into()],
        None => steps,
    })
}
