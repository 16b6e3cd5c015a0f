//! Steps, turns and durations.

use cardwright_grammar::ast::*;

use super::condition::condition;
use super::noun::{noun_phrase, possessor};
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

/// How long an effect lasts.
#[derive(Clone)]
pub enum Duration {
    Until(Argument),
    While(Condition),
}

pub fn step_name(input: &mut Input) -> Parsed<&'static str> {
    let steps = [
        ("upkeep|upkeeps step|steps?", "upkeep"),
        ("end step|steps", "end step"),
        ("turn|turns", "turn"),
        ("untap step|steps", "untap step"),
        ("draw step|steps", "draw step"),
        ("cleanup step", "cleanup step"),
        ("combat damage step", "combat damage step"),
        ("combat phase|phases?", "combat"),
        ("declare attackers step", "declare attackers step"),
        ("declare blockers step", "declare blockers step"),
        ("end of combat step?", "end of combat"),
        ("first main phase", "first main phase"),
        ("second main phase", "second main phase"),
        ("main phase|phases", "main phase"),
    ];
    input.pick(&steps).ok_or(NO)
}

fn next(step: &'static str) -> Term {
    Noun::of(Determiner::Edge(Edge::Next, None), [step]).into()
}

fn each(step: &'static str) -> Term {
    Noun::of(Determiner::Each, [step]).into()
}

/// `your upkeep`, `the next end step`, `combat on your turn`, `the upkeep of enchanted creature's controller`
pub fn time(input: &mut Input) -> Parsed<Term> {
    // Before the game, the first is the next.
    if input.eat("the first upkeep") {
        return Ok(next("upkeep"));
    }
    if let Some(step) = input.after("the next turn 's", step_name) {
        return Ok(next(step));
    }
    if let Some(step) = input.after("the next", step_name) {
        return Ok(next(step));
    }
    let owned = input.after("each? of?", |input| {
        let owner = possessor(input)?;
        let coming = input.eat("next").then_some("next");
        Ok(Noun::of(Determiner::Possessive(owner), coming.into_iter().chain([step_name(input)?])).into())
    });
    if let Some(owned) = owned.or_else(|| input.maybe(owned_by_each)) {
        return Ok(owned);
    }
    input.eat("the|each|any");
    let step = step_name(input)?;
    let owner = input.after("of", noun_phrase).or_else(|| {
        input.after("on", |input| {
            let owner = possessor(input)?;
            input.expect("turn").map(|()| owner)
        })
    });
    Ok(owner.map_or_else(|| each(step), |owner| owner.possessing(step)))
}

fn owned_by_each(input: &mut Input) -> Parsed<Term> {
    let owner = possessor(input)?;
    Ok(owner.possessing(step_name(input)?))
}

/// Whether a time comes only once: `the next end step`, `your next upkeep`.
pub fn is_next(time: &Term) -> bool {
    time.as_noun().is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))) || has_word(noun, "next"))
}

/// The time after `at`, in a trigger.
pub fn moment(input: &mut Input) -> Parsed<Term> {
    if let Some(step) = input.pick(&[("the? end of turn", "end step"), ("the? end of combat", "end of combat")]) {
        let yours = input.eat("on your turn");
        return Ok(if yours { Term::you().possessing(step) } else { each(step) });
    }
    if input.eat("the end of your turn") {
        return Ok(Term::you().possessing("end step"));
    }
    input.expect("the beginning of")?;
    let has_each = input.sees("each player|opponent|other");
    if has_each { owned_by_each(input) } else { time(input) }
}

/// `at the beginning of the next end step`, `at end of combat`: when a step is to be done.
pub fn delay(input: &mut Input) -> Parsed<Term> {
    input.expect("at")?;
    if let Some(step) = input.pick(&[("the? end of turn", "end step"), ("the? end of combat", "end of combat")]) {
        return Ok(next(step));
    }
    input.expect("the beginning of")?;
    time(input).ok().filter(is_next).ok_or(NO)
}

pub fn duration(input: &mut Input) -> Parsed<Duration> {
    let adverbs = match input.word() {
        "this" => &[("this turn", "this turn"), ("this combat", "this combat")][..],
        "until" => &[
            ("until the? end of turn", "until end of turn"),
            ("until the? end of combat", "until end of combat"),
            ("until ~ leaves the battlefield", "until this leaves the battlefield"),
        ],
        _ => {
            input.expect("for as long as")?;
            return condition(input).map(Duration::While);
        }
    };
    if let Some(adverb) = input.pick(adverbs) {
        return Ok(Duration::Until(Argument::adverb(adverb)));
    }
    let preposition = input.pick(&[("until the end of", "through"), ("until", "until")]).ok_or(NO)?;
    input.eat("the beginning of");
    let end = time(input).ok().filter(is_next).ok_or(NO)?;
    Ok(Duration::Until(Argument::new(preposition, end)))
}

/// A duration in the middle of a phrase: `can't be blocked this turn except by Walls`.
pub fn inner_duration(input: &mut Input) -> Option<Argument> {
    input.maybe(|input| match duration(input)? {
        Duration::Until(end) => Ok(end),
        Duration::While(_) => Err(NO),
    })
}

/// `during your turn`
pub fn during(input: &mut Input) -> Parsed<Argument> {
    input.expect("during")?;
    let has_each = input.sees("each player|opponent|other");
    Ok(Argument::new("during", if has_each { owned_by_each(input)? } else { time(input)? }))
}

/// One limit on when a spell is cast or an ability activated.
pub fn timing(input: &mut Input) -> Parsed<Vec<Argument>> {
    let adverbs = [
        ("as a sorcery", "as a sorcery"),
        ("any time you|they could cast|play a sorcery", "as a sorcery"),
        ("once each turn", "once each turn"),
        ("twice each turn", "twice each turn"),
        ("three times each turn", "three times each turn"),
        ("once", "once"),
    ];
    if let Some(adverb) = input.pick(&adverbs) {
        return Ok(vec![Argument::adverb(adverb)]);
    }
    let mut limits: Vec<Argument> = input.maybe(during).into_iter().collect();
    let boundary = |input: &mut Input| {
        let events = [
            ("before attackers are declared", ("before", "declare attackers step")),
            ("before blockers are declared", ("before", "declare blockers step")),
            ("after attackers are declared", ("after", "beginning of combat")),
            ("after blockers are declared", ("after", "declare attackers step")),
            ("before combat damage", ("before", "combat damage step")),
        ];
        let (preposition, step) = match input.pick(&events) {
            Some(found) => found,
            None => (input.pick(&[("before the?", "before"), ("after the?", "after")]).ok_or(NO)?, step_name(input)?),
        };
        Ok(Argument::new(preposition, the(step)))
    };
    limits.extend(input.after(",?", boundary));
    if limits.is_empty() { Err(NO) } else { Ok(limits) }
}
