//! Adding mana.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Subject;
use crate::colors;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{amount, number};
use crate::read::grammar::cost::mana;
use crate::read::grammar::noun::objects;
use crate::read::grammar::noun::{noun_phrase, quality};
use crate::read::grammar::spent::color_symbol;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

const POOL: &str = "to your|their mana pool";

pub fn add(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    input.eat(POOL);
    let mut phrase = alt((two_colors, counted_mana, listed_mana)).parse_next(input)?;
    input.eat(POOL);
    if let Some(noun) = phrase.object.as_mut().and_then(noun_mut).filter(|noun| noun.determiner.is_none()) {
        input.expect("equal to")?;
        noun.determiner = Some(Determiner::Count(Quantity::Exactly(amount(input)?)));
        input.eat(POOL);
    }
    let receiver = input.after("to", |input| {
        let receiver = crate::read::grammar::noun::possessor(input)?;
        input.expect("mana pool").map(|()| receiver)
    });
    Ok(says(receiver.as_ref().or(subject), phrase))
}

/// `for each color among permanents you control, add one mana of that color`
pub fn of_each_color(input: &mut Input) -> Parsed<Steps> {
    let among = input.after("for each color among", noun_phrase).ok_or(NO)?;
    input.expect(", add one mana of that color")?;
    let mut one = among.as_noun().filter(|noun| noun.determiner.is_none()).ok_or(NO)?.clone();
    set_plural(&mut one, false);
    Ok(colors::add_each_among(&one).into())
}

/// In a replacement: `produces {B} instead of any other type`, `produces twice as much of that mana`.
pub fn produce(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    if input.eat("twice as much of that mana") {
        let doubled = TermKind::Twice(Box::new(that_much())).into();
        return Ok(says(subject, verb(Verb::Produce).object(measured(doubled, bare(NounWord::Mana)))));
    }
    if let Some(times) =
        input.maybe(|input| number(input).and_then(|times| input.expect("times as much of that mana").map(|()| times)))
    {
        let total = arithmetic(Operator::Times, times, that_much());
        return Ok(says(subject, verb(Verb::Produce).object(Noun::counted(total, [NounWord::Mana]))));
    }
    let kind = if input.eat("colorless mana") { Mana { symbols: vec!["C".into()] } } else { produced(input)? };
    require(input.sees("instead of any other type"))?;
    Ok(says(subject, verb(Verb::Produce).object(kind)))
}

/// Symbols, in which the older `{2}` is two colorless mana.
fn produced(input: &mut Input) -> Parsed<Mana> {
    let mut symbols = Vec::new();
    for symbol in mana(input)?.symbols {
        match symbol.text.parse::<u8>() {
            Ok(count) => symbols.extend((0..count).map(|_| Word::from("C"))),
            Err(_) => symbols.push(symbol),
        }
    }
    Ok(Mana { symbols })
}

/// `{R}`, `{R} or {G}`, `{W}, {U}, or {B}`
fn alternatives(input: &mut Input) -> Parsed<Term> {
    let mut all = vec![produced(input)?.into()];
    let rest = input.maybe(|input| {
        let mut rest = Vec::new();
        while let Some(middle) = input.after(",", produced) {
            rest.push(middle.into());
        }
        input.expect(",? or|and/or")?;
        rest.push(
            alt((counted_mana.verify_map(|phrase: VerbPhrase| phrase.object), produced.map(Term::from)))
                .parse_next(input)?,
        );
        Ok(rest)
    });
    all.extend(rest.into_iter().flatten());
    Ok(joined(Joiner::Or, all))
}

/// `two mana of different colors`, as a choice among the ten pairs.
fn two_colors(input: &mut Input) -> Parsed<VerbPhrase> {
    Ok(verb(Verb::Add).object(colors::any_pair(input.pick(&colors::TWO_COLORS).ok_or(NO)?)))
}

fn listed_mana(input: &mut Input) -> Parsed<VerbPhrase> {
    input.eat("an additional");
    let listed = alternatives(input)?;
    // The older `{X}` is that much colorless mana.
    if let TermKind::Variable(_) = listed.kind {
        return Ok(verb(Verb::Add).object(
            Noun::counted(listed, [NounWord::Mana]).link(Preposition::Of, Mana { symbols: vec!["C".into()] }),
        ));
    }
    Ok(verb(Verb::Add).object(listed))
}

/// `two mana of any one color`, `that much {G}`, `an amount of {G}` (which awaits `equal to`).
fn counted_mana(input: &mut Input) -> Parsed<VerbPhrase> {
    input.eat("an additional");
    let is_bare = input.token().is_some_and(|token| token.senses.number.is_none() && !input.sees("that|twice"));
    let count = if input.eat("an amount of") { None } else { Some(number(input)?) };
    let counted = Noun {
        determiner: count.clone().map(|count| Determiner::Count(Quantity::Exactly(count))),
        ..bare(NounWord::Mana)
    };
    // `two green mana`
    let in_words = |input: &mut Input| {
        let symbol = if input.eat("colorless") { Mana { symbols: vec!["C".into()] } } else { color_symbol(input)? };
        input.expect("mana").map(|()| symbol)
    };
    if let Some(symbol) = input.maybe(in_words) {
        return Ok(verb(Verb::Add).object(counted.link(Preposition::Of, symbol)));
    }
    if !input.eat("additional? mana") {
        // A bare `1 G` is two symbols, not a count of one.
        require(count.is_none() || !is_bare || input.token().is_some_and(|token| token.word.starts_with('{')))?;
        return Ok(verb(Verb::Add).object(counted.link(Preposition::Of, produced(input)?)));
    }
    input.eat(POOL);
    if input.eat("in any combination of") {
        let kinds = if input.eat("colors") {
            Noun::of(Determiner::Any, [NounWord::Color]).into()
        } else {
            alternatives(input)?
        };
        return Ok(verb(Verb::Add).object(counted.link(Preposition::Of, kinds)).adverb(Adverb::InAnyCombination));
    }
    input.expect("of")?;
    if let Some(kind) = input.maybe(quality) {
        return Ok(verb(Verb::Add).object(counted.link(Preposition::Of, kind)));
    }
    if let Some(model) = input.after("any of", crate::read::grammar::noun::possessor) {
        input.expect("colors")?;
        return Ok(verb(Verb::Add).object(
            counted.link(Preposition::Of, Noun::of(Determiner::Any, [NounWord::Color]).link(Preposition::Among, model)),
        ));
    }
    let kinds = [
        ("any one color", (Some(Adjective::One), NounWord::Color)),
        ("any color", (None, NounWord::Color)),
        ("any type", (None, NounWord::Type)),
    ];
    let (one, kind) = input.pick(&kinds).ok_or(NO)?;
    let mut kind = Noun::of(Determiner::Any, one.map(Word::from).into_iter().chain([kind.into()]));
    let producer = |input: &mut Input| {
        let producer = noun_phrase(input)?;
        input.expect("could produce").map(|()| producer)
    };
    if let Some(player) = input.after("in", crate::read::grammar::commander::color_identity) {
        kind = kind.link(Preposition::In, player.possessing(NounWord::ColorIdentity));
    } else if let Some(models) = input.after("among", objects) {
        kind = kind.link(Preposition::Among, models);
    } else if let Some(producer) = input.maybe(producer).or_else(|| input.after("that", producer)) {
        kind = kind.link(Preposition::ProducibleBy, producer);
    } else if let Some(source) = input.pick(&[
        ("that land|permanent produced", NounWord::Land),
        ("that artifact token? produced", NounWord::Artifact),
    ]) {
        kind = kind.with(Modifier::Relative { subject: that(source), phrase: verb(Verb::Produce).in_past() });
    }
    Ok(verb(Verb::Add).object(counted.link(Preposition::Of, kind)))
}
