//! What rules text says of how a permanent uses a keyword: `escapes with a +1/+1 counter`, `crews Vehicles as though …`

use cardwright_grammar::ast::*;

use super::change::{Gifts, enter};
use crate::read::grammar::Steps;
use crate::read::grammar::amount::integer;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

pub fn said_of(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    match input.word() {
        "escapes" => escapes(input, subject),
        "is" | "are" => cleared(input, subject),
        _ => counts_for_more(input, subject),
    }
}

/// 702.138c, 702.138d
fn escapes(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    require(input.eat("escapes") && input.sees("with") && (subject.is(Pronoun::This) || subject.is(Pronoun::It)))?;
    let steps = match input.maybe(|input| enter(input, Some(subject), Verb::Enter)) {
        Some(steps) => steps,
        None => input.after("with", Gifts::read).ok_or(NO)?.given(subject, Verb::Have),
    };
    Ok(vec![when(holds(Term::this(), verb(Verb::Be).in_past().object(bare(Standard::Escaped))), steps)])
}

fn cleared(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    input.expect("is|are no longer suspected")?;
    Ok(says(Some(subject), verb(Verb::StopBeing).object(bare(Standard::Suspected))))
}

/// `saddles Mounts and crews Vehicles as though its power were 2 greater`
fn counts_for_more(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let tasks = [("saddles mounts", NounWord::SaddlePower), ("crews vehicles", NounWord::CrewPower)];
    let first = input.pick(&tasks).filter(|_| subject.is(Pronoun::This)).ok_or(NO)?;
    let second = input.after("and", |input| input.pick(&tasks).ok_or(NO));
    let phrase = match input.after("as though its power were", integer) {
        Some(more) => input.expect("greater").map(|()| verb(Verb::BeIncreasedBy).object(more))?,
        None => {
            input.expect("using its toughness rather than its power")?;
            verb(Verb::Be).object(Term::this().possessing(NounWord::Toughness))
        }
    };
    let each = [first].into_iter().chain(second);
    Ok(each.flat_map(|stat| says(Some(&Term::this().possessing(stat)), phrase.clone())).collect())
}
