//! Events that are told by their place in the turn: `your second spell each turn`, `the first time`.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::counter::{counter_noun, counters};
use super::event::{past_phrase, reoriented};
use super::modifier::modifiers;
use super::nominal::{Reading, nominal};
use super::noun::{noun_phrase, possessor};
use super::time::during;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

fn kind(input: &mut Input) -> Parsed<Noun> {
    let mut noun = Noun::bare(nominal(input, Reading::One)?);
    if input.sees("with|that") && !input.sees("that turn|player") {
        modifiers(input, &mut noun);
    }
    Ok(noun)
}

fn position(input: &mut Input) -> Parsed<u32> {
    Adjective::ORDINALS.into_iter().zip(1..).find(|(word, _)| input.eat(word.text())).map(|it| it.1).ok_or(NO)
}

pub fn provided(test: Condition) -> Argument {
    Argument::new(Preposition::Provided, TermKind::Clause(Box::new(test)))
}

/// `your second spell each turn`, `your next spell this turn`
pub fn nth_object(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    if let Some(next) = input.after("your next", kind) {
        require(input.sees("this turn") || input.sees("from your hand this turn"))?;
        return Ok(Term { span: input.since(start), ..Noun { determiner: Some(Determiner::A), ..next }.into() });
    }
    let owner = possessor(input)?;
    let position = input.pick_word(&Adjective::ORDINALS).ok_or(NO)?;
    let counted = kind(input)?;
    // A script counts through the whole turn.
    let is_of_a_turn = |time: Argument| time.object.is_some_and(|time| head(&time).is(NounWord::Turn));
    require(input.eat_any(&["each turn", "in a turn"]) || during(&mut input.clone()).is_ok_and(is_of_a_turn))?;
    let words = if counted.modifiers.is_empty() { counted.words } else { vec![Descriptor::Group(counted.into())] };
    let owner = Term::from(if owner.is(Pronoun::You) { Pronoun::You } else { Pronoun::They });
    let nth = Noun::of(Determiner::Possessive(owner), [position.into()].into_iter().chain(words));
    Ok(Term { span: input.since(start), ..nth.into() })
}

/// `the fourth spell of a turn is cast`, `the tenth +1/+1 counter is put on this`
pub fn nth_event(input: &mut Input) -> Parsed<Clause> {
    input.expect("the")?;
    let counter = input.maybe(|input| {
        let position = input.pick_word(&Adjective::ORDINALS).ok_or(NO)?;
        let nth = Noun::of(Determiner::The, [position.into()].into_iter().chain(counter_noun(input)?.words));
        let bearer = input.after("is put on", noun_phrase).ok_or(NO)?;
        Ok(Clause::new(nth, verb(Verb::BePut).argument(Preposition::On, bearer)))
    });
    if let Some(event) = counter {
        return Ok(event);
    }
    let (count, start) = (position(input)?, input.place());
    let spell = Noun { determiner: Some(Determiner::A), ..kind(input)? };
    input.expect("of a turn is cast")?;
    let so_far = times(holds(spell.clone(), verb(Verb::BeCast).in_past().adverb(Adverb::ThisTurn)));
    let cast =
        VerbPhrase { arguments: vec![provided(holds(so_far, verb(Verb::Be).object(count)))], ..verb(Verb::BeCast) };
    Ok(Clause::new(Term { span: input.since(start), ..spell.into() }, cast))
}

/// `other than your first spell that turn`, `other than the first instant spell that player casts each turn`
pub fn not_the_first(input: &mut Input) -> Parsed<Argument> {
    let is_yours = input.pick(&[("other than your first", true), ("other than the first", false)]).ok_or(NO)?;
    let mut spells = Noun::of(Determiner::Count(Quantity::OrMore(2.into())), nominal(input, Reading::One)?);
    set_plural(&mut spells, true);
    input.expect_any(if is_yours {
        &["that|each turn"]
    } else {
        &["they cast each turn", "that player casts each turn"]
    })?;
    let player = if is_yours { Term::you() } else { that(NounWord::Player) };
    Ok(provided(holds(player, verb(Verb::Cast).in_past().object(spells).adverb(Adverb::ThisTurn))))
}

/// `it is the first time that creature has become tapped this turn`, of what set the ability off.
pub fn first_time(input: &mut Input) -> Parsed<Condition> {
    input.expect("it|this is the first time")?;
    let subject = alt((counters.map(Term::from), noun_phrase)).parse_next(input)?;
    let mut phrase = past_phrase(input)?;
    require(phrase.mood == Mood::Plain && phrase.arguments.pop().is_some_and(|it| it.word.is(Adverb::ThisTurn)))?;
    Ok(not(reoriented(subject, phrase.adverb(Adverb::BeforeItThisTurn))?.into()))
}
