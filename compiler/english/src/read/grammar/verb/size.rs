//! Changing the power and toughness that bonuses start from.

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::amount;
use crate::read::grammar::nominal::size;
use crate::read::grammar::noun::{noun_phrase, possessor};
use crate::read::grammar::time::inner_duration;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;
use crate::scripts::have_base_size;

const BOTH: &[NounWord] = &[NounWord::Power, NounWord::Toughness];

/// `its power`, `the power and toughness of target creature`: whose they are, and which. `base` is a pattern.
fn sides(input: &mut Input, base: &str) -> Parsed<(Term, &'static [NounWord])> {
    let named = |input: &mut Input| {
        input.expect(base)?;
        input.pick(&[("power and toughness", BOTH), ("power", &BOTH[..1]), ("toughness", &BOTH[1..])]).ok_or(NO)
    };
    if let Some(which) = input.after("the", named) {
        return Ok((input.after("of", noun_phrase).ok_or(NO)?, which));
    }
    Ok((possessor(input)?, named(input)?))
}

/// The letter that stands for a power or a toughness.
fn letter(side: NounWord) -> &'static str {
    if side == NounWord::Power { "Y" } else { "Z" }
}

fn bindings(model: &Term, which: &[NounWord]) -> Vec<(Word, Term)> {
    which.iter().map(|&side| (letter(side).into(), model.clone().possessing(side))).collect()
}

/// `change its base power and toughness to 0/2`
pub fn change(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    let (whose, which) = sides(input, "base")?;
    input.expect("to")?;
    new_base(input, &whose, which)
}

/// `its base power becomes equal to that creature's power`
pub fn base_becomes(input: &mut Input) -> Parsed<Steps> {
    let (whose, which) = sides(input, "base")?;
    input.expect("become|becomes equal? to?")?;
    let mut steps = new_base(input, &whose, which)?;
    if let Some(end) = inner_duration(input) {
        super::last_for(&mut steps, &crate::read::grammar::time::Duration::Until(end))?;
    }
    Ok(steps)
}

/// `power and toughness each equal to …`, `power equal to … and toughness equal to …`: a size, and its letters.
pub fn stated(input: &mut Input) -> Parsed<(Word, Vec<(Word, Term)>)> {
    if let Some(each) = input.after("base? power and base? toughness each equal to", amount) {
        return Ok(("Y/Y".into(), vec![("Y".into(), each)]));
    }
    if let Some((model, BOTH)) = input.after("base? power and toughness equal to", |input| sides(input, "")) {
        return Ok(("Y/Z".into(), bindings(&model, BOTH)));
    }
    let power = input.after("base? power equal to", amount).ok_or(NO)?;
    let toughness = input.after("and base? toughness equal to", amount).ok_or(NO)?;
    Ok(("Y/Z".into(), vec![("Y".into(), power), ("Z".into(), toughness)]))
}

fn new_base(input: &mut Input, whose: &Term, which: &[NounWord]) -> Parsed<Steps> {
    let bound = |phrase, bindings| Ok(vec![Sentence { bindings, ..Clause::new(whose.clone(), phrase).into() }.into()]);
    if let [side] = *which {
        let base = if side == NounWord::Power { NounWord::BasePower } else { NounWord::BaseToughness };
        let measure =
            Modifier::Measure(Quantity::Exactly(TermKind::Variable(letter(side).parse().map_err(|_| NO)?).into()));
        return bound(verb(Verb::Have).object(bare(base).with(measure)), vec![(letter(side).into(), amount(input)?)]);
    }
    if let Some(first) = input.maybe(size) {
        let options = [first].into_iter().chain(input.after("or", size));
        let branches: Vec<Steps> = options.map(|size| says(Some(whose), have_base_size(size))).collect();
        return Ok(match <[Steps; 1]>::try_from(branches) {
            Ok([only]) => only,
            Err(branches) => vec![StatementKind::ChooseOne { who: Term::you(), branches }.into()],
        });
    }
    match input.maybe(|input| sides(input, "").ok().filter(|(_, which)| *which == BOTH).ok_or(NO)) {
        Some((model, _)) => bound(have_base_size("Y/Z".into()), bindings(&model, BOTH)),
        None => bound(have_base_size("Y/Y".into()), vec![("Y".into(), amount(input)?)]),
    }
}
