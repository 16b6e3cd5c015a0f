//! Dealing and preventing damage.

use cardwright_grammar::ast::*;

use super::Subject;
use super::resource::plus;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{amount, halved, number};
use crate::read::grammar::noun::{noun_phrase, objects, parties, subjects};
use crate::read::grammar::time::inner_duration;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts::prevent_that_damage;

pub fn deal(input: &mut Input, source: Subject, _: Verb) -> Parsed<Steps> {
    require(source.is_some())?;
    let mut phrases = vec![share(input)?];
    while let Some(phrase) =
        input.after(",? and?", |input| share(input).ok().filter(|it| !it.arguments.is_empty()).ok_or(NO))
    {
        phrases.push(phrase);
    }
    let steps: Steps = phrases.into_iter().flat_map(|phrase| says(source, phrase)).collect();
    Ok(if steps.len() > 1 { vec![StatementKind::AtOnce(steps).into()] } else { steps })
}

/// Reads an amount that comes after its recipient. The span tells the discourse that order.
pub fn stated_late(input: &mut Input, read: impl FnOnce(&mut Input) -> Parsed<Noun>) -> Parsed<Term> {
    let start = input.place();
    let noun = read(input)?;
    Ok(Term { span: input.since(start), ..noun.into() })
}

fn how_much(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    let that = Term { span, ..that_much() };
    if input.eat("an? amount? of? damage equal to") {
        return amount(input);
    }
    if input.eat("double|twice that|the damage") {
        return Ok(TermKind::Twice(Box::new(that)).into());
    }
    if input.eat("triple that damage") {
        return Ok(arithmetic(Operator::Times, 3.into(), that));
    }
    if input.eat("half that damage") {
        let half = halved(input, that)?;
        input.eat(",");
        return Ok(half);
    }
    if input.eat("that amount? of? damage") {
        return Ok(plus(input, that));
    }
    let is_half = input.eat("half");
    input.eat("an additional");
    let count = number(input)?;
    input.expect("additional? damage")?;
    if is_half {
        let half = halved(input, count)?;
        input.eat(",");
        return Ok(half);
    }
    Ok(plus(input, count))
}

/// One amount and who is dealt it. With no recipient, it alters an earlier step or event.
fn share(input: &mut Input) -> Parsed<VerbPhrase> {
    if let Some(recipient) = input.after("damage to", objects) {
        input.expect("equal to")?;
        let dealt = stated_late(input, |input| Ok(measured(amount(input)?, bare(NounWord::Damage))))?;
        return Ok(verb(Verb::Deal).object(dealt).argument(Preposition::To, recipient));
    }
    let phrase = verb(Verb::Deal).object(measured(how_much(input)?, bare(NounWord::Damage)));
    if let Some(among) = input.after("divided as you choose among", noun_phrase) {
        return Ok(phrase.argument(Preposition::DividedAmong, among));
    }
    if input.sees("instead|if|.") || input.sees(", where") || input.ends_sentence() {
        return Ok(phrase);
    }
    input.expect("to")?;
    Ok(phrase.argument(Preposition::To, objects(input)?))
}

/// Which damage is meant: `the next 3 damage that would be dealt to you this turn by a red source`.
#[derive(Default)]
pub struct DamageScope {
    /// `all combat damage`, `the next 3 damage`
    pub damage: Noun,
    pub to: Option<Term>,
    pub by: Option<Term>,
    /// `to and by` the same things.
    pub both_ways: bool,
    pub duration: Option<Argument>,
}

impl DamageScope {
    pub fn read(input: &mut Input) -> Parsed<Self> {
        let determiner = match input.after("the next", number) {
            Some(count) => Determiner::Edge(Edge::Next, Some(count)),
            None => input.expect("all").map(|()| Determiner::All)?,
        };
        Self::after(input, determiner)
    }

    fn after(input: &mut Input, determiner: Determiner) -> Parsed<Self> {
        let damage = Noun { determiner: Some(determiner), ..crate::read::grammar::event::damage(input)? };
        let mut scope = Self { damage, ..Self::default() };
        if !input.eat("that would be dealt") {
            scope.by = input.after("that?", |input| {
                let source = objects(input)?;
                input.expect("would deal").map(|()| source)
            });
        }
        loop {
            if scope.to.is_none() && input.eat("to and dealt? by") {
                (scope.to, scope.both_ways) = (Some(objects(input)?), true);
            } else if scope.to.is_none() && input.eat("to") {
                let redirected =
                    |input: &mut Input| subjects(input).ok().filter(|_| input.sees("is dealt to")).ok_or(NO);
                scope.to = Some(input.maybe(redirected).map_or_else(|| parties(input), Ok)?);
            } else if scope.by.is_none() && input.eat("by") {
                scope.by = Some(objects(input)?);
            } else if let Some(end) =
                input.maybe(|input| inner_duration(input).filter(|_| scope.duration.is_none()).ok_or(NO))
            {
                scope.duration = Some(end);
            } else {
                return Ok(scope);
            }
        }
    }
}

/// What follows `double all`.
pub fn double(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    let scope = DamageScope::after(input, Determiner::All).ok().filter(|scope| !scope.both_ways).ok_or(NO)?;
    let twice = measured(TermKind::Twice(Box::new(that_much())).into(), bare(NounWord::Damage));
    Ok(vec![crate::read::grammar::replacement::shield(scope, says(None, verb(Verb::Deal).object(twice)))])
}

pub fn prevent(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    if input.eat("that|the damage") {
        return Ok(vec![prevent_that_damage().into()]);
    }
    let part = input.maybe(|input| {
        if input.eat("half that damage") {
            return halved(input, that_much());
        }
        let all_but = input.eat("all but");
        let count = number(input)?;
        input.expect("of that damage")?;
        Ok(if all_but { arithmetic(Operator::Minus, that_much(), count) } else { count })
    });
    if let Some(count) = part {
        return Ok(says(
            None,
            verb(Verb::Prevent).object(Noun::counted(count, [""; 0]).link(Preposition::Of, that(NounWord::Damage))),
        ));
    }
    let scope = DamageScope::read(input)?;
    let divided = input.eat(", divided as you choose");
    let shield = |to: Option<Term>, by: Option<Term>| {
        let mut phrase = verb(Verb::Prevent).object(scope.damage.clone());
        phrase
            .arguments
            .extend(to.map(|to| Argument::new(if divided { Preposition::DividedAmong } else { Preposition::To }, to)));
        phrase.arguments.extend(by.map(|by| Argument::new(Preposition::By, by)));
        phrase.arguments.extend(scope.duration.clone());
        Statement::from(phrase)
    };
    if scope.both_ways {
        require(scope.by.is_none())?;
        return Ok(vec![shield(scope.to.clone(), None), shield(None, scope.to.clone())]);
    }
    Ok(vec![shield(scope.to.clone(), scope.by.clone())])
}
