//! What follows the verb of an event.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::{integer, quantity};
use super::counter::counters;
use super::event::damage;
use super::noun::{noun_phrase, objects, parties, possessor};
use super::ordinal::nth_object;
use super::zone::{arrival, origin, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

pub fn alone(_: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(verb(name))
}

pub fn acts_on(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(verb(name).object(objects(input)?))
}

pub fn acts_on_one(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(verb(name).object(noun_phrase(input)?))
}

/// An object that can be counted through the turn, be taken from a zone, or be left to the next verb.
pub fn takes(input: &mut Input, name: impl KnownWord) -> Parsed<VerbPhrase> {
    let mut phrase = verb(name);
    phrase.object = input.maybe(|input| alt((nth_object, objects)).parse_next(input));
    require(phrase.object.is_some() || input.sees("or") || phrase.verb.is(Verb::Untap))?;
    if phrase.verb.is(Verb::Cast) {
        phrase.object.iter_mut().filter_map(noun_mut).for_each(|noun| say_sort(noun, NounWord::Spell));
    }
    // Until 2009, spells were played.
    if phrase.verb.is(Verb::Play) && object_head(&phrase).is(NounWord::Spell) {
        phrase.verb = Verb::Cast.into();
    }
    Ok(with_origin(input, phrase))
}

pub fn enter(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let mut phrase = with_origin(input, verb(name));
    // It is moved to the subject, once that is known.
    if input.eat("untapped") {
        phrase = phrase.adverb(Adjective::Untapped);
        input.eat(if input.sees("and under") { "and" } else { "" });
    }
    phrase.arguments.extend(arrival(input));
    Ok(with_origin(input, phrase))
}

pub fn die_or_leave(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let mut phrase = if name == Verb::Leave { verb(name).object(zone(input)?) } else { verb(name) };
    if object_head(&phrase).is(NounWord::Battlefield) && input.eat("without dying") {
        phrase = phrase.argument(Preposition::ExceptTo, a(NounWord::Graveyard));
    }
    let controller = input.after("under", |input| possessor(input).ok().filter(|_| input.eat("control")).ok_or(NO));
    phrase.arguments.extend(controller.map(|it| Argument::new(Preposition::Under, it.possessing(NounWord::Control))));
    Ok(phrase)
}

pub fn attack_or_block(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let mut phrase = VerbPhrase { object: input.maybe(parties), ..verb(name) };
    phrase.arguments.extend(input.after("with", noun_phrase).map(|own| Argument::new(Preposition::With, own)));
    phrase.arguments.extend(input.adverb(Adverb::Alone));
    Ok(phrase)
}

pub fn become_(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    if let Some(level) = input.after("level", integer) {
        return Ok(verb(Verb::ReachLevel).object(level));
    }
    let state = input.pick_word(&[Adjective::Tapped, Adjective::Untapped]).map(bare);
    let state = state.or_else(|| input.pick_word(&[Standard::Monstrous, Standard::Renowned]).map(bare));
    Ok(verb(name).object(state.ok_or(NO)?))
}

pub fn blocked(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(with_optional(input, verb(name), Preposition::By))
}

pub fn attached(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(with_optional(input, verb(name), Preposition::To))
}

pub fn unattached(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(with_optional(input, verb(name), Preposition::From))
}

pub fn deal(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let mut phrase = verb(name).object(damage(input)?);
    phrase.arguments.extend(input.adverb(Adverb::ThisTurn));
    phrase.arguments.extend(input.after("to", parties).map(|recipient| Argument::new(Preposition::To, recipient)));
    Ok(phrase)
}

/// What is gained, lost or won.
pub fn stake(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let stake = if input.eat("the game") {
        the(NounWord::Game)
    } else if input.eat("a coin? flip") {
        a(NounWord::Flip)
    } else if input.sees("or lose|loses life") {
        bare(NounWord::Life)
    } else {
        let determiner = input.maybe(quantity).map(Determiner::Count);
        input.expect("life")?;
        Noun { determiner, ..bare(NounWord::Life) }
    };
    Ok(verb(name).object(stake))
}

pub fn complete(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    input.expect("a dungeon").map(|()| verb(name).object(a(NounWord::Dungeon)))
}

pub fn expend(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(verb(name).object(integer(input)?))
}

pub fn tap(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    // Only what is untapped can be tapped, and the event sees it afterwards.
    let mut tapped = noun_phrase(input)?;
    noun_mut(&mut tapped).into_iter().for_each(|noun| noun.words.retain(|word| *word != Adjective::Untapped.into()));
    let mut phrase = verb(name).object(tapped);
    phrase.arguments.extend(input.adverb(Adverb::ForMana));
    Ok(phrase)
}

pub fn kick(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let mut spell = noun_phrase(input)?;
    noun_mut(&mut spell).ok_or(NO)?.words.insert(0, Standard::Kicked.into());
    Ok(verb(name).object(spell))
}

pub fn put(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let entering = input.maybe(|input| {
        let entering = objects(input)?;
        input.expect("onto the battlefield").map(|()| entering)
    });
    if let Some(entering) = entering {
        return Ok(verb(Verb::Enter).object(entering));
    }
    let phrase = verb(name).object(counters(input)?);
    with_required(input, phrase, Preposition::On, noun_phrase)
}

pub fn remove(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let phrase = verb(name).object(counters(input)?);
    with_required(input, phrase, Preposition::From, noun_phrase)
}

pub fn search(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(verb(name).object(zone(input)?))
}

pub fn shuffle(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    input.expect("their|your library").map(|()| verb(name))
}

pub fn flip(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    input.expect("a coin").map(|()| verb(name).object(a(NounWord::Coin)))
}

pub fn transform(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    // Only the face that is up afterwards has the ability.
    input.eat("into ~");
    Ok(VerbPhrase { object: input.after("into", noun_phrase), ..verb(name) })
}

/// What follows a form of `be`.
pub fn passive(input: &mut Input) -> Parsed<VerbPhrase> {
    let wordings = &input.token().ok_or(NO)?.senses.participles;
    input.advance(1);
    let wording = wordings.iter().find(|wording| input.eat(wording.rest)).ok_or(NO)?;
    (wording.parser)(input, wording.verb)
}

pub fn done_by(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(with_agent(input, verb(name)))
}

pub fn dealt(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let phrase = verb(name).object(damage(input)?);
    Ok(with_agent(input, phrase))
}

pub fn put_there(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    if input.sees("on") {
        return with_required(input, verb(name), Preposition::On, noun_phrase);
    }
    if input.eat("onto the battlefield") {
        return Ok(VerbPhrase { arguments: arrival(input), ..verb(Verb::Enter) });
    }
    let phrase = match input.eat("there") {
        true => verb(name).argument(Preposition::Into, a(NounWord::Graveyard)),
        false => with_required(input, verb(name), Preposition::Into, zone)?,
    };
    Ok(with_origin(input, phrase))
}

pub fn returned(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    let phrase = with_required(input, verb(name), Preposition::To, zone)?;
    Ok(with_origin(input, phrase))
}

pub fn removed(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    with_required(input, verb(name), Preposition::From, noun_phrase)
}

pub fn exiled(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    Ok(with_origin(input, verb(name)))
}

pub fn tapped(input: &mut Input, _: Verb) -> Parsed<VerbPhrase> {
    input.expect("for mana").map(|()| verb(Verb::Be).object(bare(Adjective::Tapped)).adverb(Adverb::ForMana))
}

pub fn this_way(input: &mut Input, name: Verb) -> Parsed<VerbPhrase> {
    require(input.sees("this way")).map(|()| verb(name))
}

fn with_origin(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    if let Some(place) = input.after("from anywhere other than", zone) {
        return phrase.argument(Preposition::ExceptFrom, place);
    }
    if let Some(mut from) = origin(input) {
        // `from graveyards and/or the battlefield`
        let owner = |place: &Term| possessor_of(place).map(|owner| owner.kind.clone());
        let is_alike = |place: &Term| from.object.as_ref().is_some_and(|first| owner(first) == owner(place));
        let other = input.after("and/or", |input| zone(input).ok().filter(is_alike).ok_or(NO));
        from.object = from.object.map(|first| joined(Joiner::Or, [first].into_iter().chain(other).collect()));
        phrase.arguments.push(from);
    }
    phrase
}

fn with_agent(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    phrase.arguments.extend(input.adverb(Adverb::ThisTurn));
    with_optional(input, phrase, Preposition::By)
}

fn with_required(
    input: &mut Input,
    phrase: VerbPhrase,
    preposition: Preposition,
    object: fn(&mut Input) -> Parsed<Term>,
) -> Parsed<VerbPhrase> {
    input.expect(preposition.text())?;
    Ok(phrase.argument(preposition, object(input)?))
}

fn with_optional(input: &mut Input, phrase: VerbPhrase, preposition: Preposition) -> VerbPhrase {
    let party = |input: &mut Input| input.after(preposition.text(), objects);
    match party(input) {
        Some(object) => {
            let other = input.after("or", |input| party(input).ok_or(NO));
            phrase.argument(preposition, joined(Joiner::Or, [object].into_iter().chain(other).collect()))
        }
        None => phrase,
    }
}
