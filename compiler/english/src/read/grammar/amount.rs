//! Numbers, and the phrases that stand for them.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::counter::counter_noun;
use super::event::{reduced_passive, window};
pub use super::fraction::halved;
use super::nominal::color;
use super::noun::{every_kind, noun_phrase, objects, possessor, quality_noun, short_phrase};
use super::{fraction, tally};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

pub fn integer(input: &mut Input) -> Parsed<u32> {
    let token = input.token().ok_or(NO)?;
    let digits = || token.word.parse().ok().filter(|_| !token.word.starts_with('+'));
    let value = token.senses.number.or_else(digits).ok_or(NO)?;
    input.advance(1);
    if input.eat(", 000") {
        return value.checked_mul(1000).ok_or(NO);
    }
    Ok(value)
}

/// A number short enough to stand before a noun: `3`, `X`, `twice that many`, `X plus one`.
pub fn number(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    let first = match input.word() {
        "x" | "y" => {
            let letter = if input.word() == "x" { 'X' } else { 'Y' };
            input.advance(1);
            TermKind::Variable(letter).into()
        }
        "that" => input.expect("that much|many").map(|()| Term { span, ..that_much() })?,
        "half" if input.sees("half x|that") => {
            input.advance(1);
            let whole = input.nested(number)?;
            return halved(input, whole);
        }
        "twice" => {
            input.advance(1);
            TermKind::Twice(Box::new(input.nested(number)?)).into()
        }
        _ => integer(input)?.into(),
    };
    if input.eat("times that many") {
        return Ok(arithmetic(Operator::Times, first, Term { span, ..that_much() }));
    }
    if input.eat("times x") {
        return Ok(arithmetic(Operator::Times, first, TermKind::Variable('X').into()));
    }
    Ok(match input.after("plus", integer) {
        Some(more) => arithmetic(Operator::Plus, first, more.into()),
        None => first,
    })
}

/// How many things: `two`, `up to three`, `one, two, or three`, `any number of`.
pub fn quantity(input: &mut Input) -> Parsed<Quantity> {
    let bound: Option<fn(Term) -> Quantity> = match input.word() {
        "any" => return input.expect("any number of").map(|()| Quantity::AnyNumber),
        "up" => (input.eat("up to") || input.eat("up")).then_some(Quantity::UpTo),
        "more" => input.eat("more than").then_some(Quantity::MoreThan),
        "fewer" | "less" => input.eat("fewer|less than").then_some(Quantity::FewerThan),
        "no" => input.eat("no more than").then_some(Quantity::AtMost),
        "at" => input.eat("at least").then_some(Quantity::OrMore),
        "exactly" => input.eat("exactly").then_some(Quantity::Exactly),
        _ => None,
    };
    let count = number(input)?;
    if let Some(bound) = bound {
        return Ok(bound(count));
    }
    if input.eat("or more|greater") {
        return Ok(Quantity::OrMore(count));
    }
    if input.eat("or less|fewer") {
        return Ok(Quantity::OrLess(count));
    }
    if let TermKind::Number(least) = count.kind
        && let Some(most) = input.maybe(|input| range_end(input, least))
    {
        return Ok(Quantity::Between(least, most));
    }
    Ok(Quantity::Exactly(count))
}

/// The rest of `1, 2, or 3`, in which each number is one more than the last.
fn range_end(input: &mut Input, least: u32) -> Parsed<u32> {
    let mut most = least;
    while let Some(next) = input.after(",", integer) {
        require(next.checked_sub(1) == Some(most))?;
        most = next;
    }
    input.expect(",? or")?;
    let last = integer(input)?;
    require(last.checked_sub(1) == Some(most)).map(|()| last)
}

/// `3 or less`, `greater than your life total`
pub fn comparison(input: &mut Input) -> Parsed<Modifier> {
    let links = [
        ("less than or equal to", Preposition::LessThanOrEqualTo),
        ("greater than or equal to", Preposition::GreaterThanOrEqualTo),
        ("equal to or less than", Preposition::LessThanOrEqualTo),
        ("equal to or greater than", Preposition::GreaterThanOrEqualTo),
        ("less than", Preposition::LessThan),
        ("greater than", Preposition::GreaterThan),
        ("equal to", Preposition::EqualTo),
    ];
    match input.pick(&links) {
        Some(word) if let Some(extreme) = input.maybe(|input| of_each(input, word)) => {
            Ok(Modifier::Link { word: word.into(), object: extreme })
        }
        Some(word) => {
            let object = input.maybe(amount).map_or_else(|| exact_half(input, word), Ok)?;
            Ok(Modifier::Link { word: word.into(), object })
        }
        None => Ok(match quantity(input)? {
            // `at least 10 greater than your starting life total`
            Quantity::OrMore(margin) if let Some(base) = input.after("greater than", amount) => {
                let object = arithmetic(Operator::Plus, base, margin);
                Modifier::Link { word: Preposition::GreaterThanOrEqualTo.into(), object }
            }
            bound => Modifier::Measure(bound),
        }),
    }
}

/// A half that is not rounded, as the whole number that compares alike.
fn exact_half(input: &mut Input, comparison: Preposition) -> Parsed<Term> {
    require(comparison != Preposition::EqualTo)?;
    let whole = input.after("half", operand).ok_or(NO)?;
    Ok(fraction::half(whole, matches!(comparison, Preposition::LessThan | Preposition::GreaterThanOrEqualTo)))
}

/// To be greater than `each other creature's power` is to be greater than the greatest.
fn of_each(input: &mut Input, comparison: Preposition) -> Parsed<Term> {
    require(input.sees("each") && comparison != Preposition::EqualTo)?;
    let rivals = possessor(input)?;
    let is_greater = matches!(comparison, Preposition::GreaterThan | Preposition::GreaterThanOrEqualTo);
    let extreme = if is_greater { Adjective::Greatest } else { Adjective::Least };
    Ok(Noun::of(Determiner::The, descriptors![extreme, stat(input)?]).link(Preposition::Among, rivals).into())
}

pub fn stat(input: &mut Input) -> Parsed<NounWord> {
    use NounWord::*;
    input
        .pick_word(&[
            Power,
            Toughness,
            BasePower,
            BaseToughness,
            ManaValue,
            LifeTotal,
            StartingLifeTotal,
            Loyalty,
            Speed,
        ])
        .ok_or(NO)
}

/// Any phrase for a number.
pub fn amount(input: &mut Input) -> Parsed<Term> {
    input.nested(|input| {
        let mut total = operand(input)?;
        let operators = [
            (",? plus", Operator::Plus),
            ("minus", Operator::Minus),
            ("in excess of", Operator::Minus),
            ("times", Operator::Times),
        ];
        while let Some((operator, right)) =
            input.maybe(|input| Ok((input.pick(&operators).ok_or(NO)?, operand(input)?)))
        {
            total = arithmetic(operator, total, right);
        }
        Ok(input.maybe(|input| tally::whichever(input, &total)).unwrap_or(total))
    })
}

fn operand(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    if input.eat("twice|double") {
        return Ok(TermKind::Twice(Box::new(input.nested(operand)?)).into());
    }
    if input.eat("half") {
        let whole = input.nested(operand)?;
        return halved(input, whole);
    }
    if input.eat("an amount of damage|life equal to") {
        return amount(input);
    }
    if input.eat_any(&["that excess? damage", "that amount|number"]) {
        return Ok(Term { span, ..that_much() });
    }
    alt((number, possessed, super::chance::result, definite)).parse_next(input)
}

/// `its power`, `your devotion to black`
fn possessed(input: &mut Input) -> Parsed<Term> {
    // A script would take `each creature's power` for their total.
    require(!input.sees("each") || input.sees("each opponent"))?;
    let owner = possessor(input)?;
    if let Some(mut color) = input.after("devotion to", color) {
        if let Some(second) = input.after("and", super::nominal::color) {
            color = Descriptor::Joined(Joiner::Or, vec![color, second]);
        }
        return Ok(Noun::of(Determiner::Possessive(owner), descriptors![color, NounWord::Devotion]).into());
    }
    let is_total = input.eat("total");
    let name = stat(input)?;
    Ok(if is_total {
        Noun::of(Determiner::The, descriptors![Adjective::Total, name]).link(Preposition::Of, owner).into()
    } else {
        owner.possessing(name)
    })
}

fn definite(input: &mut Input) -> Parsed<Term> {
    input.expect("the")?;
    if input.eat("number of turns you have taken this game") {
        return Ok(Term::you().possessing(NounWord::TurnCount));
    }

    if let Some(energy) = input.after("amount of", super::energy::tally) {
        return Ok(energy);
    }
    if input.eat("total? number of") {
        return counted(input);
    }
    if input.eat("difference between") {
        return tally::difference_between(input);
    }
    if input.eat("greatest number of") {
        return tally::greatest_number(input);
    }
    if input.eat("greatest power and/or toughness among") {
        return tally::greatest_side(input);
    }
    if let Some(total) = input.maybe(tally::leading_total) {
        return Ok(total);
    }
    if input.eat("difference") {
        return Ok(OtherPronoun::TheDifference.into());
    }
    if input.eat("chosen number") || input.eat("last chosen number") {
        return Ok(chosen(NounWord::Number));
    }
    if let Some(extreme) = input.pick(&[("greatest|highest", Adjective::Greatest), ("least|lowest", Adjective::Least)])
    {
        let noun = Noun::of(Determiner::The, descriptors![extreme, stat(input)?]);
        if input.eat("among your commanders") {
            let all = Noun::bare(descriptors![NounWord::Commander, Descriptor::plural(NounWord::Object)]);
            let own = all.with(Modifier::relative(Term::you(), Verb::Own));
            let anywhere = own.link(Preposition::In, Noun::of(Determiner::Any, [NounWord::Zone]));
            return Ok(noun.link(Preposition::Among, anywhere).into());
        }
        let is_of_any = input.sees("of a|an");
        require(input.eat(if is_of_any { "of" } else { "among" }))?;
        let mut among = noun_phrase(input)?;
        if let Some(all) = noun_mut(&mut among).filter(|_| is_of_any) {
            all.determiner = None;
            set_plural(all, true);
        }
        // `creatures you control and creature cards in your graveyard`
        let is_of_cards =
            |it: &Term| it.as_noun().is_some_and(|it| it.determiner.is_none() && has_word(it, NounWord::Card));
        if let Some(cards) = input.after("and", |input| noun_phrase(input).ok().filter(is_of_cards).ok_or(NO)) {
            among = joined(Joiner::Or, vec![among, cards]);
        }
        return Ok(noun.link(Preposition::Among, among).into());
    }
    if input.eat("total amount of mana paid this way") {
        return Ok(TermKind::Variable(super::payments::TOTAL_PAID).into());
    }
    if let Some(spent) = input.after("amount of", super::spent::mana_counted) {
        return Ok(spent);
    }
    if input.eat("amount of unspent mana you have") {
        return Ok(Term::you().possessing(NounWord::UnspentMana));
    }
    if let Some(excess) = input.after("amount? of?", super::excess::excess_dealt) {
        return Ok(excess);
    }
    if input.sees("damage .|,") || input.sees("excess .|,|to") {
        let span = input.place();
        input.advance(1);
        return Ok(Term { span, ..that_much() });
    }
    if let Some(total) = input.after("total? amount? of?", substance) {
        return Ok(total);
    }
    let is_total = input.eat("total");
    let name = stat(input)?;
    input.expect("of")?;
    let noun = if is_total { Noun::of(Determiner::The, descriptors![Adjective::Total, name]) } else { the(name) };
    Ok(noun.link(Preposition::Of, noun_phrase(input)?).into())
}

/// An amount of damage or life: `damage dealt this way`, `life you gained this turn`.
fn substance(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    let name = input.pick_word(&[NounWord::Damage, NounWord::Life]).ok_or(NO)?;
    input.eat("already");
    let modifier = if let Some(phrase) = input.maybe(reduced_passive) {
        Modifier::That(phrase)
    } else if let Some(phrase) = input.after("dealt to", |input| {
        let phrase = verb(Verb::BeDealt).in_past().argument(Preposition::To, noun_phrase(input)?);
        input.eat("so far");
        Ok(phrase.adverb(window(input)?))
    }) {
        Modifier::That(phrase)
    } else if let Some(subject) = input.after("lost by", noun_phrase) {
        let subject = subject
            .as_noun()
            .filter(|it| it.determiner == Some(Determiner::All))
            .map_or(subject.clone(), |all| Noun { determiner: None, ..all.clone() }.into());
        Modifier::Relative { subject, phrase: verb(Verb::Lose).in_past().adverb(window(input)?) }
    } else if input.eat_any(&["dealt to them", "dealt"]) {
        return Ok(Term { span: start, ..that_much() });
    } else {
        let subject = short_phrase(input)?;
        input.eat("have|has");
        if name == NounWord::Damage && subject.is(Pronoun::It) && input.sees("dealt to that player .|,") {
            input.advance(4);
            return Ok(Term { span: start, ..that_much() });
        }
        let action = input.pick(&[("gained", Verb::Gain), ("lost", Verb::Lose)]).ok_or(NO)?;
        // With no window, it is what set the ability off.
        if !input.sees("this|last") {
            return Ok(Term { span: start, ..that_much() });
        }
        Modifier::Relative { subject, phrase: verb(action).in_past().adverb(window(input)?) }
    };
    Ok(Term { span: input.since(start), ..the(name).with(modifier).into() })
}

/// What follows `the number of` or `for each`, as a number.
pub fn counted(input: &mut Input) -> Parsed<Term> {
    if let Some(tally) = input.maybe(super::vote::votes).or_else(|| input.maybe(super::commander::tally)) {
        return Ok(tally);
    }
    if let Some(count) = input.maybe(super::verb::faces::counted) {
        return Ok(count);
    }
    if let Some(spent) = input.maybe(super::spent::mana_counted) {
        return Ok(spent);
    }
    if let Some(color) = input.after("unspent", color) {
        input.expect("mana you have")?;
        return Ok(Noun::of(Determiner::Possessive(Term::you()), descriptors![color, NounWord::UnspentMana]).into());
    }
    if let Some(tally) =
        input.maybe(|input| alt((super::standing::party, super::chance::tally, super::energy::tally)).parse_next(input))
    {
        return Ok(tally);
    }
    // Only whole pairs count.
    if let Some(things) = input.after("two|2", things) {
        return Ok(fraction::half(number_of(things), false));
    }
    if input.eat("opponent|opponents you have") {
        return Ok(number_of(plural(NounWord::Opponent)));
    }
    if let Some(total) = input.after("1", substance) {
        return Ok(total);
    }
    if input.eat("times this ability has resolved this turn") {
        return Ok(crate::scripts::times_resolved());
    }
    let (start, is_it) = (input.place(), input.sees("time|times it"));
    if input.eat("time|times it|~ was kicked") {
        let spell = if is_it { Term { span: input.since(start), ..Term::from(Pronoun::It) } } else { Term::this() };
        let kicked = holds(spell, verb(Verb::Be).in_past().object(bare(Standard::Kicked)));
        return Ok(times(kicked).into());
    }
    if input.eat("creature|creatures it|~ devoured") {
        return Ok(number_of(Noun::of(
            Determiner::The,
            descriptors![Standard::Devoured, Descriptor::plural(NounWord::Creature)],
        )));
    }
    if let Some(count) = input.maybe(tally::targets).or_else(|| input.maybe(tally::full_graveyards)) {
        return Ok(count);
    }
    let things = alt((counters_somewhere, kinds, tally::variety, cards_in_hand, things)).parse_next(input)?;
    let total = number_of(things);
    Ok(match input.after("and each", |input| input.nested(counted)) {
        Some(more) => arithmetic(Operator::Plus, total, more),
        None if input.eat("beyond the first") => arithmetic(Operator::Minus, total, 1.into()),
        None => total,
    })
}

fn things(input: &mut Input) -> Parsed<Term> {
    if input.eat("of") {
        return noun_phrase(input);
    }
    let mut term = input.maybe(every_kind).map_or_else(|| noun_phrase(input), Ok)?;
    let noun = noun_mut(&mut term).ok_or(NO)?;
    require(matches!(noun.determiner, None | Some(Determiner::Those)) || has_word(noun, NounWord::Convoker))?;
    set_plural(noun, true);
    Ok(term)
}

fn cards_in_hand(input: &mut Input) -> Parsed<Term> {
    input.expect("card|cards")?;
    let player = short_phrase(input)?;
    input.expect("has|have in hand")?;
    Ok(plural(NounWord::Card).link(Preposition::In, player.possessing(NounWord::Hand)).into())
}

/// `charge counters on this`, `counters removed this way`, `poison counters you have`
fn counters_somewhere(input: &mut Input) -> Parsed<Term> {
    let mut noun = counter_noun(input)?;
    set_plural(&mut noun, true);
    if input.eat("on") {
        return Ok(noun.link(Preposition::On, objects(input)?).into());
    }
    if input.eat("among") {
        return Ok(noun.link(Preposition::On, tally::holders(input)?).into());
    }
    // It has left, and is read as it last was.
    if input.eat("it had on it") {
        return Ok(noun.link(Preposition::On, Term { span: input.place(), ..Term::from(Pronoun::It) }).into());
    }
    if input.eat("removed this? way?") {
        return Ok(noun.with(Modifier::That(verb(Verb::Remove).adverb(Placeholder::ThisWay))).into());
    }
    let player = short_phrase(input)?;
    input.expect("has|have")?;
    Ok(noun.link(Preposition::On, player).into())
}

/// `basic land types among lands you control`, `colors of mana spent to cast it`
fn kinds(input: &mut Input) -> Parsed<Term> {
    if let Some(color) = input.maybe(color) {
        input.expect("mana symbol|symbols in")?;
        let symbols = Noun::bare([color, Descriptor::plural(NounWord::ManaSymbol)]);
        let whose = match input.after("the mana cost|costs of", noun_phrase) {
            Some(whose) => whose,
            None => (possessor, |input: &mut Input| input.expect("mana cost|costs")).parse_next(input)?.0,
        };
        return Ok(symbols.link(Preposition::Among, whose).into());
    }

    let noun = plural(quality_noun(input)?);
    if input.eat("of mana spent to cast|play") {
        return Ok(noun.link(Preposition::SpentOn, noun_phrase(input)?).into());
    }
    if let Some(place) = input.after("in", super::zone::zone) {
        return Ok(noun.link(Preposition::Among, plural(NounWord::Card).link(Preposition::In, place)).into());
    }
    Err(NO)
}
