//! Keywords whose printed form is not their name and then their arguments: `Equip Knight {1}`, `For Mirrodin!`

use cardwright_grammar::ast::*;

use super::amount::{amount, integer, number};
use super::cost::mana;
use super::keyword::{argument_of, kind_of_thing};
use super::modifier::card_name;
use super::nominal::{Reading, qualities};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::{scripts, walk};

pub fn variant(input: &mut Input) -> Parsed<Keyword> {
    let is_alone = matches!(input.word_at(1), "" | "." | ",");
    match input.word() {
        "for" => input.expect("for mirrodin !").map(|()| Keyword::new(Standard::ForMirrodin)),
        "mayhem" if input.input.len() == 1 => input.expect("mayhem").map(|()| Keyword::new(Standard::CostlessMayhem)),
        // 702.63b
        "vanishing" if is_alone => {
            input.expect("vanishing").map(|()| Keyword::new(Standard::Vanishing).argument(Term::from(0)))
        }
        "bloodthirst" if !input.sees("bloodthirst x , where") => {
            input.expect("bloodthirst x")?;
            Ok(Keyword::new(Standard::Bloodthirst).argument(scripts::damage_to_opponents()))
        }
        "devour" => {
            let kind = input.after("devour", |input| qualities(input, Reading::One)).ok_or(NO)?;
            Ok(Keyword::new(Standard::Devouring).argument(Term::from(Noun::bare(kind))).argument(number(input)?))
        }
        "equip" => equip_to(input),
        "craft" => craft(input),
        _ if input.word_at(1) == "offering" => {
            let mut first = Input { input: &input.input[..1], state: input.state };
            let kind = Noun::bare(qualities(&mut first, Reading::One)?);
            input.advance(2);
            Ok(Keyword::new(Standard::Offering).argument(Term::from(kind)))
        }
        _ => Err(NO),
    }
}

/// 702.6c
fn equip_to(input: &mut Input) -> Parsed<Keyword> {
    let kind = Noun::bare(input.after("equip", |input| qualities(input, Reading::One)).ok_or(NO)?);
    // That one is attached as though it were a creature (702.6e).
    require(!has_word(&kind, NounWord::Planeswalker))?;
    let mut keyword = Keyword::new(Standard::EquipTo).argument(Term::from(kind));
    keyword.arguments.extend(argument_of(input, ParameterKind::Cost)?);
    Ok(keyword)
}

/// `craft with artifact {3}`, `craft with one or more creatures {5}`
fn craft(input: &mut Input) -> Parsed<Keyword> {
    input.expect("craft with")?;
    require(!input.sees("a|an"))?;
    let count = input.maybe(integer).unwrap_or(1);
    let name = if input.eat("or more") { Standard::CraftWithAtLeast } else { Standard::CraftWith };
    let mut kind = input.maybe(kind_of_thing).unwrap_or_else(|| bare(NounWord::Object).into());
    set_plural(noun_mut(&mut kind).ok_or(NO)?, false);
    Ok(Keyword::new(name).argument(Term::from(count)).argument(kind).argument(Term::from(mana(input)?)))
}

/// Puts what follows `, where X is` in the place of a keyword's X.
pub fn define_x(input: &mut Input, keywords: &mut [Keyword]) -> Parsed<()> {
    let Some(mut value) = input.after(", where x is", amount) else { return Ok(()) };
    // No discourse settles the references in a line of keywords.
    let mut refers = false;
    walk::term(&mut value, &mut |term| {
        let is_pointed = |noun: &Noun| matches!(noun.determiner, Some(Determiner::That | Determiner::Those));
        refers |= matches!(term.kind, TermKind::Pronoun(_)) && !term.is(Pronoun::This) && !term.is(Pronoun::You);
        refers |=
            term.as_noun().is_some_and(|it| is_pointed(it) || it.modifiers.iter().any(super::modifier::is_this_way));
    });
    match keywords.last_mut().map(|keyword| &mut keyword.arguments[..]) {
        Some([Cost { kind: CostKind::Term(x), .. }]) if x.kind == TermKind::Variable('X') && !refers => *x = value,
        _ => return Err(NO),
    }
    Ok(())
}

/// `A deck can have any number of cards named Relentless Rats.`
pub fn copy_limit(input: &mut Input) -> Parsed<Keyword> {
    input.expect("a deck can have")?;
    let keyword = match input.after("up to", integer) {
        Some(most) => Keyword::new(Standard::CopyLimit).argument(Term::from(most)),
        None => input.expect("any number of").map(|()| Keyword::new(Standard::UnlimitedCopies))?,
    };
    input.expect("cards named")?;
    let is_own = matches!(card_name(input)?.kind, TermKind::Text(name) if name.text == input.state.card_name);
    require(is_own && input.eat(".")).map(|()| keyword)
}
