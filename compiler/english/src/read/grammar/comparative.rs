//! Things compared: with one another (`with different powers`), or with something else (`with lesser mana value`).

use cardwright_grammar::ast::*;

use super::amount::{comparison, stat};
use super::modifier::{Addition, group, link};
use super::noun::{noun_phrase, quality_noun};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
pub use crate::scripts::with_same;

/// What things can have in common, or differ in.
pub fn attribute(input: &mut Input) -> Parsed<NounWord> {
    let others = [
        ("power|powers", NounWord::Power),
        ("toughness|toughnesses", NounWord::Toughness),
        ("mana value", NounWord::ManaValue),
        ("controllers", NounWord::Controller),
        ("permanent type|types", NounWord::PermanentType),
        ("kind|kinds of counter|counters", NounWord::CounterKind),
    ];
    input.pick(&others).map_or_else(|| quality_noun(input), Ok)
}

/// What several things must be to one another.
pub fn likeness(input: &mut Input) -> Parsed<Modifier> {
    let differing =
        |it| link(Preposition::With, Noun::bare(descriptors![Adjective::Different, Descriptor::plural(it)]));
    if input.eat("controlled by different players") {
        return Ok(differing(NounWord::Controller));
    }
    if input.eat_any(&["with different", "that have different", "that share no", "that each have a different"]) {
        return attribute(input).map(differing);
    }
    if input.sees("with the same name") && (input.word_at(4) != "as" || input.word_at(5) == "one") {
        input.advance(4);
        input.eat("as one another");
        return Ok(with_same(NounWord::Name));
    }
    let shared = if input.eat("that have a") {
        attribute(input).and_then(|it| input.expect("in common").map(|()| it))?
    } else {
        input.expect_any(&["with equal", "that share a"]).and_then(|()| attribute(input))?
    };
    require(!input.sees("with|to")).map(|()| with_same(shared))
}

/// A comparison, as a bound on a number.
pub fn bound(input: &mut Input) -> Parsed<Quantity> {
    match comparison(input)? {
        Modifier::Measure(quantity) => Ok(quantity),
        Modifier::Link { word, object } => bound_by(&word, object).ok_or(NO),
        _ => Err(NO),
    }
}

/// Whatever passes a test, in which `it` is the thing tested.
fn for_which(number: Term, test: Modifier) -> Parsed<Addition> {
    let is = match test {
        Modifier::Measure(quantity) => verb(Verb::Be).object(quantity),
        Modifier::Link { word, object } => verb(Verb::Be).argument(word, object),
        _ => return Err(NO),
    };
    Ok(Addition::Modifier(link(Preposition::ForWhich, TermKind::Clause(Box::new(holds(number, is))))))
}

fn own(name: NounWord) -> Term {
    Term::from(Pronoun::It).possessing(name)
}

/// `exactly two colors`
pub fn color_count(input: &mut Input) -> Parsed<Addition> {
    let count = super::amount::quantity(input)?;
    input.expect("colors")?;
    for_which(number_of(plural(NounWord::Color).link(Preposition::Among, Pronoun::It)), Modifier::Measure(count))
}

/// What follows `with` or `has`, where it compares a thing's number with another of its own, or with another thing's.
pub fn compared(input: &mut Input) -> Parsed<Addition> {
    if input.eat("total power and toughness") {
        let total = arithmetic(Operator::Plus, own(NounWord::Power), own(NounWord::Toughness));
        return for_which(total, comparison(input)?);
    }
    if let Some(size) = input.after("base power and toughness", super::nominal::size) {
        let (power, toughness) = size.as_str().split_once('/').ok_or(NO)?;
        let side = |name, number: &str| {
            let number = number.parse::<u32>().map_err(|_| NO)?;
            Ok(link(Preposition::With, bare(name).with(Modifier::Measure(Quantity::Exactly(number.into())))))
        };
        let sized = bare(NounWord::Object).with(side(NounWord::BasePower, power)?);
        return Ok(Addition::Word(group(sized.with(side(NounWord::BaseToughness, toughness)?))));
    }
    if let Some(either) = input.maybe(any_of_stats) {
        return Ok(either);
    }
    input.maybe(color_count).or_else(|| input.maybe(with_itself)).map_or_else(|| with_rival(input), Ok)
}

/// `base power or toughness 1`, `power, toughness, or mana value 4`
fn any_of_stats(input: &mut Input) -> Parsed<Addition> {
    let mut names = vec![stat(input)?];
    names.extend(std::iter::from_fn(|| input.after(",", stat)));
    require(names.len() > 1 || names[0] == NounWord::BasePower)?;
    let last = input.after(",? or", stat).ok_or(NO)?;
    names.push(if (names[0], last) == (NounWord::BasePower, NounWord::Toughness) {
        NounWord::BaseToughness
    } else {
        last
    });
    let either = Noun::bare([Descriptor::Joined(Joiner::Or, names.into_iter().map(Descriptor::from).collect())]);
    Ok(Addition::Modifier(link(Preposition::With, either.with(comparison(input)?))))
}

/// `toughness greater than its power`
fn with_itself(input: &mut Input) -> Parsed<Addition> {
    let left = stat(input)?;
    let word = input.pick_word(&[Preposition::GreaterThan, Preposition::LessThan]).ok_or(NO)?;
    let is_pronoun = input.sees("its|their");
    input.expect_any(&["its|their", "that creature 's"])?;
    let right = stat(input)?;
    // With the same number on both sides, `its` is something else's.
    require(is_pronoun || right == NounWord::BasePower)?;
    require(left != right && left != NounWord::ManaValue && right != NounWord::ManaValue)?;
    for_which(own(left), link(word, own(right)))
}

/// `lesser mana value`, `greater power or toughness than this creature`
fn with_rival(input: &mut Input) -> Parsed<Addition> {
    let span = input.place();
    let words = [
        ("an? equal or lesser", Preposition::LessThanOrEqualTo),
        ("an? equal or greater", Preposition::GreaterThanOrEqualTo),
        ("a? lesser|lower", Preposition::LessThan),
        ("a? greater|higher", Preposition::GreaterThan),
    ];
    let word = input.pick(&words).ok_or(NO)?;
    let (first, second) = (stat(input)?, input.after("or", stat));
    // In `creatures with greater power also have …`, it is the card itself.
    let unspoken = if input.sees("also") { Term::this() } else { Term { span, ..OtherPronoun::TheRival.into() } };
    let rival = if input.eat("than") { noun_phrase(input)? } else { unspoken };
    require(rival.as_noun().is_none_or(|noun| !noun.is_plural() && noun.determiner != Some(Determiner::Each)))?;
    let test = |name| link(Preposition::With, bare(name).link(word, rival.clone().possessing(name)));
    Ok(match second {
        None => Addition::Modifier(test(first)),
        Some(second) => {
            let either = [first, second].map(|name| group(bare(NounWord::Object).with(test(name))));
            Addition::Word(Descriptor::Joined(Joiner::Or, either.into()))
        }
    })
}

/// `the greatest power`, `the most life or tied for most life among your opponents`. Those that tie always fit.
pub fn superlative(input: &mut Input) -> Parsed<Modifier> {
    let extreme = |input: &mut Input| {
        input.pick(&[("greatest|highest|most", Adjective::Greatest), ("least|lowest", Adjective::Least)]).ok_or(NO)
    };
    let number = |input: &mut Input| stat(input).or_else(|_| input.expect("life").map(|()| NounWord::LifeTotal));
    require(input.eat("the") || input.sees("highest power among"))?;
    let (which, name) = (extreme(input)?, number(input)?);
    let mut among = input.after("among", noun_phrase);
    if input.eat("or is|are? tied for the?") {
        require(extreme(input)? == which && input.maybe(number).is_none_or(|again| again == name))?;
        among = among.or_else(|| input.after("among", noun_phrase));
    }
    let noun = Noun::of(Determiner::The, descriptors![which, name]);
    Ok(link(Preposition::With, among.into_iter().fold(noun, |noun, rivals| noun.link(Preposition::Among, rivals))))
}

/// `the player with the most life or tied for most life`, after `the`: any that has the most.
pub fn leading_player(input: &mut Input) -> Parsed<Term> {
    require(input.input.iter().take(9).any(|token| token.word == "tied"))?;
    input.expect("player with")?;
    Ok(a(NounWord::Player).with(superlative(input)?).into())
}
