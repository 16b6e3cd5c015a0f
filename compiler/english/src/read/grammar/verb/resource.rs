//! Verbs for what is counted: life, cards, counters and turns.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::{Subject, movement};
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{amount, counted, halved, integer, number, quantity};
use crate::read::grammar::cost::mana;
use crate::read::grammar::counter::{counters, equal_to};
use crate::read::grammar::noun::{noun_phrase, objects, possessor};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// `3 life`, `life equal to its power`, `half their life, rounded up`
pub fn life(input: &mut Input) -> Parsed<Noun> {
    if let Some(owner) = input.after("half", possessor) {
        input.expect("life total?")?;
        return Ok(measured(halved(input, owner.possessing(NounWord::LifeTotal))?, bare(NounWord::Life)));
    }
    if input.eat("an? amount? of? life equal to") {
        return Ok(measured(amount(input)?, bare(NounWord::Life)));
    }
    if let Some(count) = input.maybe(|input| shared_amount(input, "life")) {
        return Ok(measured(count, bare(NounWord::Life)));
    }
    let count = number(input)?;
    input.expect("life")?;
    Ok(measured(plus_for_each(input, count, "life"), bare(NounWord::Life)))
}

/// The `plus 1` of `that much life plus 1`.
pub fn plus(input: &mut Input, count: Term) -> Term {
    let more = input.after("plus", amount).map(|more| (Operator::Plus, more));
    match more.or_else(|| input.after("minus", amount).map(|less| (Operator::Minus, less))) {
        Some((operator, right)) => arithmetic(operator, count, right),
        None => count,
    }
}

pub fn draw_or_mill(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    Ok(says(subject, verb(name).object(cards(input)?)))
}

fn cards(input: &mut Input) -> Parsed<Noun> {
    if input.eat("a|an|another additional? card") {
        return Ok(a(NounWord::Card));
    }
    if input.eat("a? number? of? cards equal to") {
        return Ok(measured(amount(input)?, plural(NounWord::Card)));
    }
    if let Some(owner) = input.after("half", possessor) {
        input.expect("library")?;
        let all = number_of(plural(NounWord::Card).link(Preposition::In, owner.possessing(NounWord::Library)));
        return Ok(measured(halved(input, all)?, plural(NounWord::Card)));
    }
    if input.eat("as many cards as they|you discarded this way") {
        return Ok(measured(Term { span: input.place(), ..that_much() }, plural(NounWord::Card)));
    }
    if let Some(count) = input.maybe(|input| shared_amount(input, "cards")) {
        return Ok(measured(count, plural(NounWord::Card)));
    }
    let count = quantity(input)?;
    input.expect("additional|more? card|cards")?;
    Ok(match count {
        Quantity::Exactly(count) => measured(plus_for_each(input, count, "card|cards"), plural(NounWord::Card)),
        range => Noun { determiner: Some(Determiner::Count(range)), ..plural(NounWord::Card) },
    })
}

pub fn pay(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let paid = |input: &mut Input| {
        let any_amount = [
            ("any amount of life", bare(NounWord::Life)),
            ("any amount of {e}", Noun::bare(descriptors![Standard::Energy, Descriptor::plural(NounWord::Counter)])),
        ];
        if let Some(noun) = input.pick(&any_amount) {
            return Ok(Noun { determiner: Some(Determiner::Count(Quantity::AnyNumber)), ..noun }.into());
        }
        if let Some(generic) = input.after("mana equal to", crate::read::grammar::amount::amount) {
            return Ok(generic);
        }
        if input.eat("twice {x}") {
            return Ok(TermKind::Twice(Box::new(TermKind::Variable('X').into())).into());
        }
        // `six {C}`
        if let Some(many) = input.maybe(|input| {
            require(input.word().starts_with(char::is_alphabetic) && input.word_at(1).starts_with('{'))?;
            let count = crate::read::grammar::amount::integer(input)? as usize;
            Ok(Mana { symbols: std::iter::repeat_n(mana(input)?.symbols, count).flatten().collect() })
        }) {
            return Ok(many.into());
        }
        let mana_cost = |input: &mut Input| {
            let owner = possessor(input)?;
            input.expect("mana cost").map(|()| owner.possessing(NounWord::ManaCost))
        };
        alt((life.map(Term::from), energy.map(Term::from), mana.map(Term::from), mana_cost)).parse_next(input)
    };
    let first = paid(input)?;
    if let Some(second) = input.after("plus an? additional?", mana) {
        input.expect("for each")?;
        let more = verb(Verb::Pay).object(second).argument(Preposition::ForEach, counted(input)?);
        return Ok([verb(Verb::Pay).object(first), more]
            .into_iter()
            .flat_map(|phrase| says(subject, phrase))
            .collect());
    }
    if let Some(others) = input.after(",", |input| Ok([mana(input)?, input.after(", or", mana).ok_or(NO)?])) {
        let options = [first].into_iter().chain(others.map(Term::from)).collect();
        return Ok(says(subject, verb(Verb::Pay).object(joined(Joiner::Or, options))));
    }
    if let Some(second) = input.after("and", paid) {
        return Ok([first, second].into_iter().flat_map(|part| says(subject, verb(Verb::Pay).object(part))).collect());
    }
    Ok(match input.after("or", paid) {
        Some(second) => {
            let phrases = [first, second].map(|part| verb(Verb::Pay).object(part)).into();
            vec![Clause { subject: subject.cloned(), phrases, joiner: Joiner::Or, ..Clause::default() }.into()]
        }
        None => says(subject, verb(Verb::Pay).object(first)),
    })
}

/// `{E}{E}`
pub fn energy(input: &mut Input) -> Parsed<Noun> {
    if let Some(energy) = input.maybe(crate::read::grammar::energy::unstated) {
        return Ok(energy);
    }
    let stated = input.maybe(number);
    let count = std::iter::from_fn(|| input.eat("{e}").then_some(())).count() as u32;
    require(count == 1 || (count > 1 && stated.is_none()))?;
    let counter = Descriptor::Word { word: NounWord::Counter.into(), plural: count > 1 || stated.is_some() };
    Ok(Noun::counted(stated.unwrap_or(count.into()), descriptors![Standard::Energy, counter]))
}

pub fn put_counters(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let lot = |input: &mut Input| {
        let mut kinds = vec![counters(input)?];
        kinds.extend(std::iter::from_fn(|| {
            input.after(",? and?", |input| counters(input).ok().filter(|it| it.determiner.is_some()).ok_or(NO))
        }));
        if input.sees("equal to") {
            kinds = kinds.into_iter().map(|kind| equal_to(input, kind)).collect::<Parsed<_>>()?;
        }
        input.expect("on")?;
        let place = objects(input)?;
        let put = |kind: Noun| {
            let late = kind.determiner.is_none() && kind.modifiers.is_empty();
            let kind =
                if late { super::damage::stated_late(input, |input| equal_to(input, kind))? } else { kind.into() };
            Ok(clause(subject, verb(Verb::Put).object(kind).argument(Preposition::On, place.clone())).into())
        };
        kinds.into_iter().map(put).collect::<Parsed<Steps>>()
    };
    let mut steps = lot(input)?;
    while let Some(more) = input.after(",? and?", lot) {
        steps.extend(more);
    }
    Ok(steps)
}

pub fn remove(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let take_counters = |input: &mut Input| {
        let counted = counters(input)?;
        require(counted.determiner.is_some())?;
        input.expect("from")?;
        if let Some(holders) = input.after("among", crate::read::grammar::tally::holders) {
            return Ok(says(subject, verb(Verb::Remove).object(counted).argument(Preposition::Among, holders)));
        }
        Ok(says(subject, verb(Verb::Remove).object(counted).argument(Preposition::From, objects(input)?)))
    };
    let from_combat = |input: &mut Input| {
        let what = objects(input)?;
        input.expect("from combat").map(|()| says(None, verb(Verb::Remove).object(what).adverb(Adverb::FromCombat)))
    };
    let unnamed = |input: &mut Input| super::counters::remove(input, subject);
    alt((take_counters, unnamed, from_combat, |input: &mut Input| movement::remove_from_game(input, subject)))
        .parse_next(input)
}

pub fn distribute(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let counted = counters(input)?;
    let counted = equal_to(input, counted)?;
    input.expect("among")?;
    let mut among = objects(input)?;
    // Where they are no targets, any of them can be given none.
    let mut is_open = true;
    let holders = match &mut among.kind {
        TermKind::Joined(Joiner::And, parts) => &mut parts[..],
        _ => std::slice::from_mut(&mut among),
    };
    for noun in holders.iter_mut().filter_map(noun_mut).filter(|noun| !has_word(noun, NounWord::Target)) {
        noun.determiner.take_if(|it| *it == Determiner::Count(Quantity::AnyNumber));
        is_open &= noun.determiner.is_none();
    }
    require(is_open && !matches!(among.kind, TermKind::Pronoun(_)))?;
    Ok(says(subject, verb(Verb::Put).object(counted).argument(Preposition::DividedAmong, among)))
}

pub fn move_counters(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    let counted = counters(input)?;
    input.expect("from")?;
    let from = noun_phrase(input)?;
    input.expect("onto|to")?;
    Ok(vec![
        verb(Verb::Move)
            .object(counted)
            .argument(Preposition::From, from)
            .argument(Preposition::Onto, noun_phrase(input)?)
            .into(),
    ])
}

pub fn win(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    input.expect("the game").map(|()| says(subject, verb(name).object(the(NounWord::Game))))
}

pub fn extra_turns(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let turns = match input.maybe(integer) {
        Some(count) => Noun::counted(count, descriptors![Adjective::Extra, Descriptor::plural(NounWord::Turn)]),
        None => input.expect("an").map(|()| Noun::of(Determiner::A, descriptors![Adjective::Extra, NounWord::Turn]))?,
    };
    input.expect("extra turn|turns after this one")?;
    Ok(says(subject, verb(Verb::Take).object(turns)))
}

/// `a poison counter`, `{E}{E}`, after `gets`.
pub fn player_counters(input: &mut Input) -> Parsed<Noun> {
    let counted = alt((energy, counters)).parse_next(input)?;
    equal_to(input, counted)
}

/// `count the number of cards in your library`, for a later `that number`.
pub fn count(input: &mut Input, _: Subject, name: Verb) -> Parsed<Steps> {
    require(input.sees("the number of"))?;
    Ok(vec![Sentence { name: Some("N".into()), ..Clause::from(verb(name).object(amount(input)?)).into() }.into()])
}

/// `exchange your life total with this creature's toughness`. If either can't be set, neither is (701.12a, 701.12g).
pub fn exchange_with_size(input: &mut Input, _: Subject, _: Verb) -> Parsed<Steps> {
    let total = possessor(input)?.possessing(NounWord::LifeTotal);
    input.expect("life total with ~ 's")?;
    let side = input.pick_word(&[NounWord::Power, NounWord::Toughness]).ok_or(NO)?;
    Ok(vec![crate::scripts::exchange_with_size(total, side)])
}

/// In `gain life and draw cards equal to its power`, the amount is of both. This takes only the first noun.
fn shared_amount(input: &mut Input, noun: &str) -> Parsed<Term> {
    input.expect(noun)?;
    input.clone().after("and draw|draws|gain|gains|lose|loses cards|life equal to", amount).ok_or(NO)
}

/// `plus 2 life for each Spirit`, after a first amount.
fn plus_for_each(input: &mut Input, count: Term, noun: &str) -> Term {
    let more = input.after("plus", |input| {
        let each = if input.eat("an additional") { 1.into() } else { number(input)? };
        let times = input.expect(noun).and_then(|()| input.after("for each", counted).ok_or(NO))?;
        Ok(if each == 1.into() { times } else { arithmetic(Operator::Times, each, times) })
    });
    match more {
        Some(more) => arithmetic(Operator::Plus, count, more),
        None => plus(input, count),
    }
}

/// `support 2`, which has targets and so cannot be a defined action (701.41a).
pub fn support(input: &mut Input) -> Parsed<Steps> {
    let start = input.place();
    let most = input.after("support", number).ok_or(NO)?;
    let targets = Noun::of(
        Determiner::Count(Quantity::UpTo(most)),
        descriptors![NounWord::Target, Adjective::Other, Descriptor::plural(NounWord::Creature)],
    );
    let counter = Noun::of(Determiner::A, descriptors![Descriptor::Size("+1/+1".into()), NounWord::Counter]);
    Ok(says(
        None,
        verb(Verb::Put).object(counter).argument(Preposition::On, Term { span: input.since(start), ..targets.into() }),
    ))
}
