//! The English of doors (709.5), of merging (701.42, 730), and of day and night (731).

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::modifier::card_name;
use crate::read::grammar::nominal::{Reading, nominal};
use crate::read::grammar::noun::noun_phrase;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// The `it` of `it is night`, which refers to nothing.
fn it() -> Term {
    Term::from(Pronoun::It)
}

/// `it becomes night`
pub fn time_of_day(_: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    require(subject.is_some_and(|subject| subject.is(Pronoun::It)))?;
    Ok(says(Some(&it()), verb(name)))
}

/// `it's night`, `it's neither day nor night`
pub fn is_time_of_day(input: &mut Input) -> Parsed<Condition> {
    let is = |name: Verb| holds(it(), verb(name));
    if input.eat("it is neither day nor night") {
        return Ok(Condition::Joined(Joiner::And, vec![not(is(Verb::BeDay)), not(is(Verb::BeNight))]));
    }
    input.pick(&[("it is day", Verb::BeDay), ("it is night", Verb::BeNight)]).map(is).ok_or(NO)
}

pub fn day_or_night(input: &mut Input) -> Parsed<Clause> {
    input.expect("day becomes night or night becomes day")?;
    Ok(Clause::new(it(), verb(Verb::ChangeBetweenDayAndNight)))
}

pub fn lock_or_unlock(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let room = noun_phrase(input)?;
    let phrases = [Verb::LockADoorOf, Verb::UnlockADoorOf].map(|name| verb(name).object(room.clone())).into();
    Ok(vec![Clause { subject: subject.cloned(), phrases, joiner: Joiner::Or, ..Clause::default() }.into()])
}

/// What is counted in `times this creature has mutated` and `unlocked doors among Rooms you control`.
pub fn counted(input: &mut Input) -> Parsed<Term> {
    if input.eat("time|times ~ has mutated") {
        return Ok(Term::this().possessing(NounWord::MutationCount));
    }
    let rooms = input.after("unlocked door|doors among", noun_phrase).ok_or(NO)?;
    let total = Noun::of(Determiner::The, descriptors![Adjective::Total, NounWord::UnlockedDoorCount]);
    Ok(total.link(Preposition::Of, rooms).into())
}

/// `a creature named …`, which is to be one that you own and control.
fn meld_partner(input: &mut Input) -> Parsed<Noun> {
    input.expect("a|an")?;
    let kind = Noun::of(Determiner::A, nominal(input, Reading::One)?);
    input.expect("named")?;
    let mut name = card_name(input)?;
    // Only one card is named here, so an `and` before its last word is part of the name.
    if let (TermKind::Text(name), [and, last, comma, ..]) = (&mut name.kind, input.input)
        && (and.word, comma.word) == ("and", ",")
    {
        *name = format!("{} and {}", name.text, last.written).into();
        input.advance(2);
    }
    let held = [Verb::Own, Verb::Control].map(|how| Modifier::relative(Term::you(), how));
    Ok(held.into_iter().fold(kind, Noun::with).link(Preposition::Named, name))
}

/// `you both own and control ~ and a creature named …`
pub fn has_meld_pair(input: &mut Input) -> Parsed<Condition> {
    let mut tests = Vec::from([Verb::Own, Verb::Control].map(|how| holds(Term::you(), verb(how).object(Term::this()))));
    let partner = if let Some(partner) = input.after("you both own and control ~ and", meld_partner) {
        partner
    } else {
        let mut partner = input.after("~ and", meld_partner).ok_or(NO)?;
        input.expect("are attacking , and you both own and control them")?;
        tests.push(holds(Term::this(), verb(Verb::Be).object(bare(Adjective::Attacking))));
        partner.words.insert(0, Adjective::Attacking.into());
        partner
    };
    tests.push(there_are(partner.clone()));
    input.state.meld_partner.replace(Some(partner));
    Ok(Condition::Joined(Joiner::And, tests))
}

/// The sentences whose parts mean nothing apart.
pub fn whole_sentence(input: &mut Input) -> Parsed<Steps> {
    if let Some(test) = input.after("if", is_time_of_day) {
        input.expect(", it becomes day as ~ enters")?;
        return Ok(vec![StatementKind::AsEnters(vec![when(test, says(Some(&it()), verb(Verb::BecomeDay)))]).into()]);
    }
    input.expect("exile them , then meld them into")?;
    let partner = input.state.meld_partner.borrow().clone().ok_or(NO)?;
    // The rest is the name of the card's second face.
    input.advance(input.input.iter().position(|token| token.word == ".").ok_or(NO)?);
    let mut phrase = verb(Verb::Meld).object(Term::this());
    if input.eat(". it enters tapped and attacking") {
        phrase = phrase.adverb(Adverb::Tapped).adverb(Adverb::Attacking);
    }
    Ok(says(None, phrase.argument(Preposition::With, partner)))
}
