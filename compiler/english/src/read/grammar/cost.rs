//! Mana and costs.

use cardwright_grammar::ast::*;

use super::verb::predicate;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::token::{Kind, Token};
use crate::read::tree::*;

fn is_symbol(text: &str) -> bool {
    let is_part = |part: &str| {
        matches!(part, "W" | "U" | "B" | "R" | "G" | "C" | "S" | "X" | "P") || part.bytes().all(|b| b.is_ascii_digit())
    };
    text != "P" && text.split('/').all(|part| !part.is_empty() && is_part(part))
}

/// The symbols of `{G/W}`, or of a bare `1RR` or `G/W`.
fn symbols_of(token: &Token) -> Option<Vec<Word>> {
    let written = token.written;
    if token.kind == Kind::Symbol {
        let symbol = written[1..written.len() - 1].to_ascii_uppercase().replace(['(', ')'], "");
        // Phyrexian mana was first written with the `P` before the color.
        let symbol = symbol.strip_prefix("P/").map_or(symbol.clone(), |color| format!("{color}/P"));
        return is_symbol(&symbol).then(|| vec![symbol.into()]);
    }
    if token.kind != Kind::Word || !written.is_ascii() || written.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    if written.contains('/') {
        let is_size = written.split('/').all(|part| part == "X" || part.parse::<u32>().is_ok());
        return (!is_size && is_symbol(written)).then(|| vec![written.to_owned().into()]);
    }
    let mut symbols = Vec::new();
    let mut rest = written;
    while !rest.is_empty() {
        let (symbol, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count().max(1));
        symbols.push(is_symbol(symbol).then(|| symbol.to_owned().into())?);
        rest = after;
    }
    Some(symbols)
}

pub fn mana(input: &mut Input) -> Parsed<Mana> {
    let mut symbols = Vec::new();
    while let Some(more) = input.token().and_then(symbols_of) {
        symbols.extend(more);
        input.advance(1);
    }
    require(!symbols.is_empty()).map(|()| Mana { symbols })
}

/// `{2}, {T}, Sacrifice a creature`
pub fn costs(input: &mut Input) -> Parsed<Vec<Cost>> {
    let mut parts = vec![cost(input)?];
    parts.extend(std::iter::from_fn(|| input.maybe(|input| separator(input).and_then(|()| cost(input)))));

    Ok(parts.into_iter().flatten().collect())
}

fn separator(input: &mut Input) -> Parsed<()> {
    // A comma is sometimes left out before `{T}`, or is mistyped as the colon that has yet to come.
    let mut rest = input.input.iter().skip(1).take_while(|token| !matches!(token.word, "." | "\"" | "'" | "-"));
    let is_mistyped = input.sees(":") && rest.any(|token| token.word == ":");
    require(input.eat_any(&[", and?", "and"]) || input.sees("{t}") || is_mistyped && input.eat(":"))
}

fn cost(input: &mut Input) -> Parsed<Vec<Cost>> {
    let alone = matches!(input.word_at(1), ":" | ",");
    let symbol = match input.word() {
        "{t}" => Some(Verb::Tap),
        "{q}" => Some(Verb::Untap),
        "t" | "tap" if alone => Some(Verb::Tap),
        "q" | "untap" if alone => Some(Verb::Untap),
        _ => None,
    };
    if let Some(name) = symbol {
        input.advance(1);
        return Ok(vec![verb(name).into()]);
    }
    if let Some(amount) = input.maybe(mana) {
        return Ok(vec![match input.after("or", mana) {
            Some(other) => verb(Verb::Pay).object(joined(Joiner::Or, vec![amount.into(), other.into()])).into(),
            None => Term::from(amount).into(),
        }]);
    }
    if let Some(choice) = input.maybe(one_of_three) {
        return Ok(vec![choice]);
    }
    let mut steps = predicate(input, None)?;
    // `Discard a card or pay 2 life`
    if let Some(other) = input.after("or", |input| predicate(input, None)) {
        let phrases =
            [&steps, &other].map(|steps| steps.first().filter(|_| steps.len() == 1).and_then(phrase_of).cloned());
        let phrases = phrases.into_iter().collect::<Option<_>>().ok_or(NO)?;
        steps = vec![Clause { phrases, joiner: Joiner::Or, ..Clause::default() }.into()];
    }
    steps.into_iter().map(step_as_cost).collect()
}

/// `sacrifice a creature, discard a card, or pay 4 life`
fn one_of_three(input: &mut Input) -> Parsed<Cost> {
    require(input.input.windows(2).any(|pair| pair[0].word == "," && pair[1].word == "or"))?;
    let mut phrases = Vec::new();
    for joint in ["", ",", ", or"] {
        let [step] = &input.after(joint, |input| predicate(input, None)).ok_or(NO)?[..] else { return Err(NO) };
        phrases.push(phrase_of(step).ok_or(NO)?.clone());
    }
    step_as_cost(Clause { phrases, joiner: Joiner::Or, ..Clause::default() }.into())
}

fn step_as_cost(step: Statement) -> Parsed<Cost> {
    let StatementKind::Sentence(sentence) = step.kind else { return Err(NO) };
    require(sentence.guard.is_none() && sentence.members.is_empty() && sentence.bindings.is_empty())?;
    Ok(match &sentence.clause.phrases[..] {
        [VerbPhrase { verb, object: Some(paid), arguments, .. }]
            if verb.is(Verb::Pay)
                && arguments.is_empty()
                && matches!(paid.kind, TermKind::Mana(_) | TermKind::Number(_) | TermKind::Variable(_)) =>
        {
            paid.clone().into()
        }
        _ => sentence.clause.into(),
    })
}

/// `+1:`, `[-2]`, `0:`. It takes the colon too.
pub fn loyalty(input: &mut Input) -> Parsed<Cost> {
    let bracketed = input.eat("[");
    let word = input.word();
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    require((digits.len() < word.len() || word == "0") && (digits == "x" || digits.parse::<u32>().is_ok()))?;
    input.advance(1);
    input.expect(if bracketed { "] :?" } else { ":" })?;
    Ok(Term::from(TermKind::Loyalty(word.to_ascii_uppercase().into())).into())
}
