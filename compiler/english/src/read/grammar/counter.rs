//! Counters: `two +1/+1 counters`, `a number of charge counters equal to its power`.

use cardwright_grammar::ast::*;

use super::amount::{amount, quantity};
use super::nominal::size;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Counters that mean more than their cards say, by rules that no script would carry out (122.1).
const WITH_UNSCRIPTED_RULES: [&str; 4] = ["decayed", "exalted", "hone", "shadow"];

/// `+1/+1`, `charge`, `first strike`
pub fn counter_kind(input: &mut Input) -> Parsed<Descriptor> {
    if let Some(size) = input.maybe(size) {
        return Ok(Descriptor::Size(size));
    }
    if let Some(keyword) = input.pick_word(&[CoreKeyword::FirstStrike, CoreKeyword::DoubleStrike]) {
        return Ok(keyword.text().into());
    }
    let kind = input.word();
    let is_grammar = ["a", "an", "all", "and", "another", "each", "may", "more", "no", "of", "or", "that", "the"];
    require(kind.bytes().all(|byte| byte.is_ascii_lowercase()) && !is_grammar.contains(&kind))?;
    require(!matches!(
        kind,
        "those" | "then" | "many" | "additional" | "other" | "its" | "x" | "counter" | "counters"
    ))?;
    require(input.token().is_some_and(|token| token.senses.number.is_none()))?;
    require(!WITH_UNSCRIPTED_RULES.contains(&kind))?;
    input.advance(1);
    Ok(kind.to_owned().into())
}

/// `charge counters`, or `counters` of any kind.
pub fn counter_noun(input: &mut Input) -> Parsed<Noun> {
    let kind = input.maybe(|input| counter_kind(input).ok().filter(|_| input.sees("counter|counters")).ok_or(NO));
    let mut words = Vec::from_iter(kind);
    let plural = input.pick(&[("counter", false), ("counters", true)]).ok_or(NO)?;
    words.push(Descriptor::Word { word: NounWord::Counter.into(), plural });
    Ok(Noun::bare(words))
}

/// Counters and how many. `a number of counters` has no determiner, and awaits [`equal_to`].
pub fn counters(input: &mut Input) -> Parsed<Noun> {
    // `an additional X +1/+1 counters`
    input.maybe(|input| require(input.eat("an additional") && quantity(&mut input.clone()).is_ok()));
    let determiner = if input.eat("a number of") {
        None
    } else if let Some(count) = input.maybe(quantity) {
        Some(Determiner::Count(count))
    } else {
        let words = [("a|an|another", Determiner::A), ("all", Determiner::All), ("no", Determiner::No)];
        input.pick(&words)
    };
    input.eat("additional");
    let noun = Noun { determiner, ..counter_noun(input)? };
    Ok(if noun.words.len() == 1 && input.eat("of that kind") {
        noun.link(Preposition::Of, chosen(NounWord::Kind))
    } else {
        noun
    })
}

/// Gives a noun that has no number the `equal to` phrase that may come next.
pub fn equal_to(input: &mut Input, noun: Noun) -> Parsed<Noun> {
    if noun.determiner.is_some() {
        return Ok(noun);
    }
    input.expect("equal to")?;
    Ok(measured(amount(input)?, noun))
}

/// `two +1/+1 counters on it`, after `with`.
pub fn counters_as_it_enters(input: &mut Input) -> Parsed<Vec<Noun>> {
    let mut kinds = vec![counters(input)?];
    kinds.extend(std::iter::from_fn(|| {
        input.after(",? and?", |input| {
            // `an additional +1/+1 counter, trample counter, and vigilance counter`
            let more = counters(input)?;
            let is_one = more.determiner.is_none() && more.words.len() == 2 && !more.is_plural();
            let determiner = more.determiner.clone().or(is_one.then_some(Determiner::A));
            require(determiner.is_some()).map(|()| Noun { determiner, ..more })
        })
    }));
    require(input.eat("on it|them|her") || input.sees("if you") || input.state.is_loose && !input.sees("on"))?;
    kinds.into_iter().map(|kind| equal_to(input, kind)).collect()
}

/// `This ability can't cause the total number of +1/+0 counters on this to be greater than four`, after `put up to X`.
pub fn ceiling(input: &mut Input, step: &mut Statement) -> Parsed<()> {
    let held = input.after("this ability can't cause the total number of", super::amount::counted).ok_or(NO)?;
    let most = input.after("to be greater than", super::amount::integer).ok_or(NO)?;
    let put = sentence_mut(step).and_then(|it| it.clause.phrases.last_mut()).filter(|it| it.verb.is(Verb::Put));
    let counted = put.and_then(|it| it.object.as_mut()).and_then(noun_mut).ok_or(NO)?;
    let Some(Determiner::Count(Quantity::UpTo(count))) = &mut counted.determiner else { return Err(NO) };
    let room = arithmetic(Operator::Minus, most.into(), held);
    *count = the(NounWord::Lesser).link(Preposition::Of, joined(Joiner::And, vec![count.clone(), room])).into();
    Ok(())
}
