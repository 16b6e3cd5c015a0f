//! Paragraphs about casting the card: its other costs, and when it can be cast.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::ability::Draft;
use super::body::{Body, Line, restrictions};
use super::condition::condition;
use super::cost::{costs, mana};
use crate::read::discourse;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::scripts;

/// What a paragraph says about casting.
pub enum Casting {
    /// A block of its own.
    Block(AbilityKind, Vec<FieldKind>),
    /// Fields of the card's spell.
    Fields(Vec<FieldKind>),
}

/// A cost of casting, and a sentence after it about what the spell then costs.
pub fn with_reduction(input: &mut Input) -> Parsed<Vec<Member>> {
    let (first, mark) = match input.after("as an additional cost to cast ~ , you may", costs) {
        Some(price) => (Ability::new(AbilityKind::OptionalCost(price), []).into(), None),
        None => {
            let mark = cost_mark(input)?;
            let name = input.state.lexicon.keyword(input.word()).ok_or(NO)?.name.clone();
            input.advance(1);
            (Member::Keywords(vec![Keyword::new(name).argument(Term::from(mana(input)?))]), Some(mark))
        }
    };
    input.expect(". ~ costs")?;
    let mut steps = super::verb::cost_change(input, &Term::this())?;
    let test = match mark {
        Some(mark) => input
            .expect("this way")
            .map(|()| holds(Term::this(), verb(Verb::Be).in_past().object(Noun::bare([mark]))))?,
        None => input.after("if", condition).ok_or(NO)?,
    };
    if let Some(number) = input.after(", where x is", super::amount::amount) {
        sentence_mut(&mut steps[0]).ok_or(NO)?.bindings.push(("X".into(), number));
    }
    input.eat(".");
    let body = Body { lines: vec![Line::Steps(vec![when(test, steps)])], ..Body::default() };
    Ok([vec![first], discourse::ability(Draft::Sentences(body), None).map_err(|_| NO)?].concat())
}

/// The mark of the keyword that is next, if that is an alternative cost.
fn cost_mark(input: &Input) -> Parsed<Word> {
    require(input.sees("blitz|dash|evoke|flashback"))?;
    input.state.lexicon.keyword(input.word()).and_then(|keyword| keyword.mark.clone()).ok_or(NO)
}

/// `dash costs you pay cost {2} less`
pub fn keyword_costs(input: &mut Input) -> Parsed<Vec<Statement>> {
    let mark = cost_mark(input)?;
    input.advance(1);
    let payer = input.after("costs", super::noun::short_phrase).ok_or(NO)?;
    let phrase = verb(Verb::Cost).object(input.after("pay cost", mana).ok_or(NO)?);
    let phrase = phrase.adverb(input.pick_word(&[Adverb::Less, Adverb::More]).ok_or(NO)?);
    let spells =
        Noun::bare(descriptors![mark, Descriptor::plural(NounWord::Spell)]).with(Modifier::relative(payer, Verb::Cast));
    Ok(says(Some(&spells.into()), phrase))
}

pub fn casting(input: &mut Input) -> Parsed<Casting> {
    let found = match input.word() {
        "as" if input.sees("as an") => additional(input)?,
        "cast" | "play" => {
            input.expect("cast|play ~")?;
            Casting::Fields(restrictions(input)?)
        }
        _ => alt((flash_for_more, alternative)).parse_next(input)?,
    };
    input.eat(".");
    Ok(found)
}

fn additional(input: &mut Input) -> Parsed<Casting> {
    input.expect("as an additional cost to cast|play ~ ,")?;
    if let Some(block) = input.after("you may", discounting) {
        return Ok(block);
    }
    Ok(match input.eat("you may") {
        true => Casting::Block(AbilityKind::OptionalCost(costs(input)?), Vec::new()),
        false => Casting::Fields(vec![FieldKind::Cost(costs(input)?)]),
    })
}

/// `exile any number of cards from your hand. This spell costs {2} less to cast for each card exiled this way`
fn discounting(input: &mut Input) -> Parsed<Casting> {
    require(input.word_at(1) == "any")?;
    let price = costs(input)?;
    let each = input.after(". ~ costs", mana).ok_or(NO)?;
    input.expect("less to cast for each card|creature|permanent exiled|sacrificed|tapped this way")?;
    let how = FieldKind::How(vec![Argument::new(Preposition::DiscountedBy, each)]);
    Ok(Casting::Block(AbilityKind::AdditionalCost(price), vec![how]))
}

/// `You may cast this as though it had flash if you pay {2} more to cast it.`
fn flash_for_more(input: &mut Input) -> Parsed<Casting> {
    input.expect("you may cast|play ~")?;
    input.expect_any(&["as though it had flash", "any time you could cast|play an instant"])?;
    input.expect("if you pay")?;
    let price = Term::from(mana(input)?);
    input.expect("more to cast|play it")?;
    let how = FieldKind::How(vec![Argument::adverb(Adverb::AsAnInstant)]);
    Ok(Casting::Block(AbilityKind::OptionalCost(vec![price.into()]), vec![how]))
}

fn alternative(input: &mut Input) -> Parsed<Casting> {
    let opens_with_this = input.sees("if ~");
    let opening = if input.sees("as") { "as long as" } else { "if" };
    let mut test = input.after(opening, |input| {
        let test = condition(input)?;
        input.expect(",").map(|()| test)
    });
    let is_of_this = input.sees("you may cast|play ~") || opens_with_this;
    let price = if is_of_this && input.eat("you may cast|play ~|it without paying its mana cost") {
        vec![Term::from(0).into()]
    } else if input.eat("rather than pay ~ 's mana cost , you may") {
        costs(input)?
    } else {
        input.expect("you may")?;
        let price = costs(input)?;
        input.expect_any(&["rather than pay|paying ~ 's mana cost", "to cast ~"]).map(|()| price)?
    };
    if test.is_none() {
        test = input.after("if", condition);
    }
    Ok(Casting::Block(AbilityKind::AlternativeCost(price), test.map(FieldKind::If).into_iter().collect()))
}

/// The older flash, for which a permanent that is cast out of turn does not last.
pub fn flash_at_a_price(input: &mut Input) -> Parsed<Vec<Member>> {
    input.expect("you may cast|play ~")?;
    input.expect_any(&["as though it had flash", "any time you could cast|play an instant"])?;
    input.expect(". if you cast|played it any time a sorcery couldn't have been cast|played ,")?;
    input.expect("the controller of the permanent it becomes sacrifices it")?;
    let afterwards = scripts::price_of_hurrying(super::time::delay(input)?);
    input.eat(".");
    let cost = Cost { name: Some(scripts::HURRIED.into()), ..Term::from(0).into() };
    Ok(vec![
        Ability::new(
            AbilityKind::OptionalCost(vec![cost]),
            [FieldKind::How(vec![Argument::adverb(Adverb::AsAnInstant)])],
        )
        .into(),
        Ability::new(AbilityKind::Triggered, afterwards).into(),
    ])
}
