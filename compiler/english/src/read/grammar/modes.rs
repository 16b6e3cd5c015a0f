//! Choices of modes (700.2), with the sentences that say how they are chosen.

use cardwright_grammar::ast::*;

use super::amount::quantity;
use super::body::{Body, Line, limit, lines};
use super::condition::condition;
use super::cost::mana;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

fn how(argument: Argument) -> Line {
    Line::Limit(vec![FieldKind::How(vec![argument])])
}

/// `if you control a commander as you cast this spell, you may choose both`
pub fn both_modes(input: &mut Input) -> Parsed<Condition> {
    let test = input.after("if", condition).ok_or(NO)?;
    input.expect("as you cast ~ , you may choose both instead?").map(|()| test)
}

/// The words that offer some modes, as a body that has none yet.
pub fn offer(input: &mut Input) -> Parsed<Body> {
    let count = match input.pick(&[("spree", Quantity::OrMore(1.into())), ("tiered", Quantity::Exactly(1.into()))]) {
        Some(count) => count,
        None if input.eat("choose one or both") => Quantity::Between(1, 2),
        None if let Some(most) = input.after("choose up to x , where x is", super::amount::amount) => {
            require(input.input.iter().all(|token| token.word != "x")).map(|()| Quantity::UpTo(most))?
        }
        None => input.after("choose", quantity).ok_or(NO)?,
    };
    input.eat("{p} worth of modes");
    let mut body = Body { choose: Some(count.into()), ..Body::default() };
    let unchosen = [
        ("that has not been chosen this turn", Adverb::WithANewModeThisTurn),
        ("that has not been chosen", Adverb::WithANewMode),
        ("at random", Adverb::AtRandom),
    ];
    body.lines.extend(input.pick(&unchosen).map(Argument::adverb).map(how));
    require(input.sees("-|.|:|•") && input.input.iter().any(|token| matches!(token.word, "•" | ";")))?;
    while let Some(line) = input.after(".", manner) {
        body.lines.push(line);
    }
    // X is announced only after the modes are chosen.
    require(body.lines.is_empty() || body.choose.as_ref().is_none_or(|it| it.kind != TermKind::Variable('X')))?;
    body.both_modes_if = input.after(".", both_modes);
    input.eat("-|.|:");
    Ok(body)
}

/// A sentence between the offer and the modes.
fn manner(input: &mut Input) -> Parsed<Line> {
    let rules = [
        ("you may choose the same mode more than once", Adverb::RepeatingModes),
        ("each mode must target a different player", Adverb::WithAPlayerForEachMode),
    ];
    if let Some(rule) = input.pick(&rules) {
        return Ok(how(Argument::adverb(rule)));
    }
    let Some(test) = input.after("if", condition) else { return limit(input).map(Line::Limit) };
    let is_pair = input.input.iter().filter(|token| token.word == "•").count() == 2;
    let widening = match is_pair && input.eat(", choose both instead") {
        true => Preposition::AllModesProvided,
        false if is_pair && input.eat(", you may choose both instead?") => Preposition::AnyModesProvided,
        false => input.expect(", choose one or more instead").map(|()| Preposition::AnyModesProvided)?,
    };
    Ok(how(Argument::new(widening, TermKind::Clause(Box::new(test)))))
}

/// The modes that follow an offer.
pub fn modes(input: &mut Input, mut body: Body) -> Parsed<Body> {
    input.eat("•");
    body.modes = vec![mode(input)?];
    while input.eat_any(&["•", "; or|and/or?"]) {
        body.modes.push(mode(input)?);
    }
    // What limits the whole ability comes after its last mode, or after each.
    let limit_of = |line: &Line| match line {
        Line::Limit(fields) if !matches!(fields[..], [FieldKind::Cost(_) | FieldKind::How(_)]) => Some(fields.clone()),
        _ => None,
    };
    let limits: Vec<_> = body.modes.last().into_iter().flatten().filter_map(limit_of).collect();
    let is_shared = |line: &Line| limit_of(line).is_some_and(|fields| limits.contains(&fields));
    body.modes.iter_mut().for_each(|mode| mode.retain(|line| !is_shared(line)));
    body.lines.extend(limits.iter().cloned().map(Line::Limit));
    require(body.modes.len() > 1).map(|()| body)
}

/// One mode, after any name (207.2d), cost (700.2h) or worth (700.2i).
fn mode(input: &mut Input) -> Parsed<Vec<Line>> {
    let name = input.input.iter().take(8).take_while(|token| token.word != "." && !token.word.starts_with('{'));
    if let Some(dash) = name.clone().position(|token| token.word == "-")
        && name.take(dash).any(|token| token.written.starts_with(char::is_uppercase))
// The hyphen of `Roll a six-sided die` ends no name.
&& input.input.get(dash + 1).is_none_or(|next| !next.written.starts_with(char::is_lowercase))
    {
        input.advance(dash + 1);
    }
    let worth = std::iter::from_fn(|| input.eat("{p}").then_some(1_u32)).sum::<u32>();
    let cost = input.maybe(|input| mana(input).and_then(|cost| require(input.sees("-")).map(|()| cost)));
    require(worth == 0 && cost.is_none() || input.eat("-"))?;
    let mut all = lines(input)?;
    all.extend(cost.map(|cost| Line::Limit(vec![FieldKind::Cost(vec![Term::from(cost).into()])])));
    all.extend((worth > 1).then(|| how(Argument::new(Preposition::Worth, worth))));
    Ok(all)
}

/// `You may pay {1}. When you do, choose one — …`
pub fn reflexive(input: &mut Input) -> Parsed<Body> {
    const OPENING: &str = "when you do ,";
    let begins = |at: &usize| Input { input: &input.input[*at..], ..*input }.sees("when you do , choose");
    let length = (1..input.input.len()).find(begins).ok_or(NO)?;
    let mut before = Input { input: &input.input[..length], ..*input };
    let prelude = lines(&mut before)?;
    require(before.input.is_empty())?;
    input.advance(length);
    input.expect(OPENING)?;
    let body = offer(input)?;
    Ok(Body { prelude, ..modes(input, body)? })
}
