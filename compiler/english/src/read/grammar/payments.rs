//! Payments whose size the player decides, and life that stands for mana.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Steps;
use super::amount::integer;
use super::cost::mana;
use super::noun::noun_phrase;
use super::sentence::sentence;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

/// What holds `the total amount of mana paid this way`.
pub const TOTAL_PAID: char = 'Z';

pub fn open_payment(input: &mut Input) -> Parsed<Steps> {
    require(input.sees("starting|each|you|as|for"))?;
    alt((joined_forces, repeated, life_for_mana)).parse_next(input)
}

fn choose_number(who: Option<&Term>, number: Noun, letter: char) -> Statement {
    Sentence { name: Some(letter.to_string().into()), ..clause(who, verb(Verb::Choose).object(number)).into() }.into()
}

/// `starting with you, each player may pay any amount of mana`
fn joined_forces(input: &mut Input) -> Parsed<Steps> {
    input.expect_any(&["starting with you , each player", "each player starting with you"])?;
    input.expect("may pay any amount of mana")?;
    let they = Term::from(Pronoun::They);
    let mut steps = vec![choose_number(Some(&they), a(NounWord::Number), TOTAL_PAID)];
    steps.extend(says(Some(&they), verb(Verb::Pay).object(TermKind::Variable(TOTAL_PAID))));
    let over = bare(NounWord::Player).link(Preposition::StartingWith, Term::you()).into();
    Ok(vec![StatementKind::ForEach { over, name: None, steps }.into()])
}

/// `you may pay {1}{W} any number of times. When you pay this cost one or more times, put that many counters on this`
fn repeated(input: &mut Input) -> Parsed<Steps> {
    let (price, times) = (input.after("you may pay", mana).ok_or(NO)?, Term::from(TermKind::Variable('X')));
    let mut number = a(NounWord::Number);
    match input.after("up to", integer) {
        Some(most) => number.modifiers.push(Modifier::Measure(Quantity::OrLess(most.into()))),
        None => input.expect("any number of")?,
    }
    input.expect("times . when you pay this cost one or more times ,")?;
    let mut steps = sentence(input).ok().filter(|said| !said.instead).ok_or(NO)?.steps;
    walk::terms(&mut steps, &mut |term| {
        if term.is(Pronoun::ThatMuch) {
            *term = times.clone();
        }
    });
    let done = holds(Term::you(), verb(Verb::Do));
    let fields = [FieldKind::Trigger(done.clone())].into_iter().chain(steps.into_iter().map(FieldKind::Resolve));
    let trigger = establish(vec![Argument::adverb(Adverb::Once)], AbilityKind::Triggered, fields.collect());
    let payment = verb(Verb::Pay).mood(Mood::May).object(price).argument(Preposition::ForEach, times.clone());
    let is_some = holds(times, verb(Verb::Be).object(Quantity::OrMore(1.into())));
    Ok(vec![
        choose_number(None, number, 'X'),
        payment.into(),
        when(Condition::Joined(Joiner::And, vec![done, is_some]), vec![trigger]),
    ])
}

/// `for each {B} in a cost, you may pay 2 life rather than pay that mana`
fn life_for_mana(input: &mut Input) -> Parsed<Steps> {
    let offer = |symbol: Mana| verb(Verb::PayLifeFor).mood(Mood::May).object(symbol);
    if let Some(symbol) = input.after("for each", mana) {
        input.expect("in a cost , you may pay 2 life rather than pay that mana")?;
        return Ok(says(Some(&Term::you()), offer(symbol)));
    }
    let spells = input.after("as an additional cost to cast", noun_phrase).ok_or(NO)?;
    let symbol = input.after(", you may pay 2 life . those spells cost", mana).ok_or(NO)?;
    input.expect("less to cast if you paid life this way . this effect reduces only the amount of")?;

    require(super::spent::color_symbol(input)? == symbol && input.eat("mana you pay"))?;
    Ok(says(Some(&Term::you()), offer(symbol).argument(Preposition::On, spells)))
}
