//! Numbers that are worked out of other numbers, or of what several things have.

use cardwright_grammar::ast::*;

use super::amount::{amount, stat};
use super::comparative::{attribute, with_same};
use super::noun::{every_kind, noun_phrase, objects, possessor, short_phrase};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

fn greater_of(numbers: [Term; 2]) -> Term {
    the(NounWord::Greater).link(Preposition::Of, joined(Joiner::And, numbers.into())).into()
}

/// `or 2, whichever is greater`, after the first of them.
pub fn whichever(input: &mut Input, first: &Term) -> Parsed<Term> {
    let second = input.after("or to?", amount).ok_or(NO)?;
    let which = [(", whichever is greater", NounWord::Greater), (", whichever is less|smaller", NounWord::Lesser)];
    Ok(the(input.pick(&which).ok_or(NO)?)
        .link(Preposition::Of, joined(Joiner::And, vec![first.clone(), second]))
        .into())
}

/// What follows `the difference between`.
pub fn difference_between(input: &mut Input) -> Parsed<Term> {
    let minus = |left, right| arithmetic(Operator::Minus, left, right);
    let of_two = input.maybe(|input| {
        let both = possessor(input)?;
        Ok((both, input.pick(&[("powers", NounWord::Power), ("life totals", NounWord::LifeTotal)]).ok_or(NO)?))
    });
    if let Some((both, name)) = of_two {
        let extreme =
            |which| Noun::of(Determiner::The, descriptors![which, name]).link(Preposition::Among, both.clone());
        return Ok(minus(extreme(Adjective::Greatest).into(), extreme(Adjective::Least).into()));
    }
    let (first, second) = (amount(input)?, input.after("and", amount).ok_or(NO)?);
    Ok(greater_of([minus(first.clone(), second.clone()), minus(second, first)]))
}

/// What follows `the greatest power and/or toughness among`.
pub fn greatest_side(input: &mut Input) -> Parsed<Term> {
    let among = noun_phrase(input)?;
    Ok(greater_of([NounWord::Power, NounWord::Toughness].map(|name| {
        let greatest = Noun::of(Determiner::The, descriptors![Adjective::Greatest, name]);
        greatest.link(Preposition::Among, among.clone()).into()
    })))
}

/// What follows `the greatest number of`: `artifacts an opponent controls`, `cards a player discarded this way`.
pub fn greatest_number(input: &mut Input) -> Parsed<Term> {
    let is_anyone =
        |player: &Term| is_player(player) && player.as_noun().is_some_and(|it| it.determiner == Some(Determiner::A));
    let things = if input.eat("cards a player discarded this way") {
        let discarded = Modifier::That(verb(Verb::Discard).adverb(Placeholder::ThisWay));
        plural(NounWord::Card).with(discarded).with(with_same(NounWord::Owner)).into()
    } else {
        let mut things = noun_phrase(input)?;
        let noun = noun_mut(&mut things).filter(|noun| noun.determiner.is_none()).ok_or(NO)?;
        let role = noun.modifiers.iter().find_map(|modifier| match modifier {
            Modifier::Relative { subject, phrase } if is_anyone(subject) && *phrase == verb(Verb::Control) => {
                Some(NounWord::Controller)
            }
            Modifier::Link { object, .. } if possessor_of(object).is_some_and(is_anyone) => Some(NounWord::Owner),
            _ => None,
        });
        noun.modifiers.extend(role.map(with_same));
        things
    };
    Ok(Noun::of(Determiner::The, descriptors![Adjective::Greatest, NounWord::Number])
        .link(Preposition::Of, things)
        .into())
}

/// What follows `among`, where `and` means either.
pub fn holders(input: &mut Input) -> Parsed<Term> {
    input.maybe(every_kind).map_or_else(|| objects(input), Ok)
}

/// What is counted in `different powers among …`, `differently named lands`, `colors that spell is`.
pub fn variety(input: &mut Input) -> Parsed<Term> {
    let among = |name, things: Term| Ok(plural(name).link(Preposition::Among, things).into());
    if input.eat("differently named") {
        let mut things = noun_phrase(input)?;
        set_plural(noun_mut(&mut things).ok_or(NO)?, true);
        return among(NounWord::Name, things);
    }
    if let Some(owner) = input.after("of", possessor) {
        return among(attribute(input).ok().filter(|&name| can_be_several(name)).ok_or(NO)?, owner);
    }
    input.eat("different");
    let name = attribute(input)?;
    if input.eat("among") || (name == NounWord::CounterKind && input.eat("on")) {
        return among(name, holders(input)?);
    }
    let owner = short_phrase(input)?;
    input.expect(if name == NounWord::Color { "is|was" } else { "has" })?;
    among(name, owner)
}

/// Whether one thing can have several values of it.
fn can_be_several(name: NounWord) -> bool {
    name == NounWord::Color || TYPES.contains(&name)
}

/// `the life total of an opponent with the most life` is the greatest among them.
pub fn leading_total(input: &mut Input) -> Parsed<Term> {
    require(stat(input)? == NounWord::LifeTotal)?;
    input.expect("of an opponent with the most life")?;
    let greatest = Noun::of(Determiner::The, descriptors![Adjective::Greatest, NounWord::LifeTotal]);
    Ok(greatest.link(Preposition::Among, plural(NounWord::Opponent)).into())
}

/// `target beyond the first`, `target they have`
pub fn targets(input: &mut Input) -> Parsed<Term> {
    let kinds = [NounWord::Object, NounWord::Player].map(Descriptor::plural);
    let of = |spell: Term| {
        number_of(Noun::bare([Descriptor::Joined(Joiner::Or, kinds.to_vec())]).link(Preposition::TargetedBy, spell))
    };
    if input.eat("target beyond the first") {
        return Ok(arithmetic(Operator::Minus, of(Term::this()), 1.into()));
    }
    input.expect("target they have").map(|()| of(Pronoun::It.into()))
}

/// `graveyard with seven or more cards in it`
pub fn full_graveyards(input: &mut Input) -> Parsed<Term> {
    let count = input.after("graveyard|graveyards with", super::amount::quantity).ok_or(NO)?;
    input.expect("cards in it|them")?;
    let cards = Noun { determiner: Some(Determiner::Count(count)), ..plural(NounWord::Card) };
    let test = holds(Pronoun::They, verb(Verb::Have).object(cards.link(Preposition::In, bare(NounWord::Graveyard))));
    Ok(number_of(plural(NounWord::Player).link(Preposition::ForWhich, TermKind::Clause(Box::new(test)))))
}

/// `shares a color with the most common color among all permanents or a color tied for most common`
pub fn has_commonest_color(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    input.expect(crate::scripts::HAS_COMMONEST_COLOR).map(|()| crate::scripts::has_commonest_color(subject))
}

/// Things that a test counts: those that follow `you control`, or the cards in a zone.
fn tested_things(input: &mut Input, are_controlled: bool) -> Parsed<Term> {
    if are_controlled {
        let things = noun_phrase(input)?;
        let things =
            things.as_noun().filter(|it| it.determiner.is_none() && it.is_plural() && !is_player(&things)).ok_or(NO)?;
        require(things.modifiers.iter().all(|it| !matches!(it, Modifier::Relative { .. })))?;
        return Ok(number_of(things.clone().with(Modifier::relative(Term::you(), Verb::Control))));
    }
    input.eat("cards");
    let place = match input.eat("in hand") {
        true => Term::you().possessing(NounWord::Hand),
        false => input
            .after("in", super::zone::zone)
            .filter(|it| possessor_of(it).is_some_and(|it| it.is(Pronoun::You)))
            .ok_or(NO)?,
    };
    Ok(number_of(plural(NounWord::Card).link(Preposition::In, place)))
}

fn opening(input: &mut Input) -> Parsed<bool> {
    input.pick(&[("you control", true), ("you have", false), ("there is|are", false)]).ok_or(NO)
}

/// `you control more creatures than lands`, `there are fewer cards in your hand than in your graveyard`
pub fn outnumbering(input: &mut Input) -> Parsed<Condition> {
    let are_controlled = opening(input)?;
    let word = input.pick(&[("more", Preposition::GreaterThan), ("fewer|less", Preposition::LessThan)]).ok_or(NO)?;
    let first = tested_things(input, are_controlled)?;
    let second = input.after("than", |input| tested_things(input, are_controlled)).ok_or(NO)?;
    Ok(holds(first, verb(Verb::Be).argument(word, second)))
}

/// `you control an even number of lands`
pub fn odd_or_even(input: &mut Input) -> Parsed<Condition> {
    let are_controlled = opening(input)?;
    let parity =
        input.pick(&[("an odd number of", Adjective::Odd), ("an even number of", Adjective::Even)]).ok_or(NO)?;
    Ok(holds(tested_things(input, are_controlled)?, verb(Verb::Be).object(bare(parity))))
}
