//! What an earlier step did: `put a card into your hand this way`, `was destroyed this way`.
//!
//! The phrase has the step's own verb. `into` and `from` give its zones, and `by` its player.

use cardwright_grammar::ast::*;

use super::counter::counters;
use super::noun::{noun_phrase, objects};
use super::zone::{home, origin};
use crate::read::input::*;
use crate::read::tree::*;

/// The verbs whose deeds are told in this way.
const VERBS: &[Verb] = {
    use Verb::*;
    &[
        Cast, Choose, Copy, Counter, Create, Destroy, Discard, Draw, Exile, Mill, Move, Play, Put, Remove, Return,
        Reveal, Sacrifice, Shuffle, Tap, Untap,
    ]
};

/// Whether `this way` comes before the clause ends.
pub fn is_ahead(input: &Input) -> bool {
    let clause = input.input.split(|token| matches!(token.word, "," | ".")).next().unwrap_or_default();
    clause.windows(2).any(|pair| (pair[0].word, pair[1].word) == ("this", "way"))
}

fn deed_verb(input: &mut Input) -> Parsed<VerbPhrase> {
    let name = input.verb().filter(|name| VERBS.contains(name)).ok_or(NO)?;
    input.advance(1);
    Ok(verb(name).in_past())
}

fn zones(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    phrase.arguments.extend(origin(input));
    let place = input.after("into|to|onto", home);
    phrase.arguments.extend(place.map(|place| Argument::new(Preposition::Into, place)));
    phrase
}

fn closed(input: &mut Input, phrase: VerbPhrase) -> Parsed<VerbPhrase> {
    let phrase = zones(input, phrase);
    input.expect("this way").map(|()| phrase.adverb(Placeholder::ThisWay))
}

/// `destroyed this way`, `not cast this way`, `put into your graveyard this way`
pub fn participle(input: &mut Input) -> Parsed<VerbPhrase> {
    let mood = if input.eat("not") { Mood::Not } else { Mood::Plain };
    require(input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.past))?;
    let phrase = deed_verb(input)?.mood(mood);
    closed(input, phrase)
}

/// What follows a subject: `was sacrificed this way`, `did not discard a card this way`.
pub fn predicate(input: &mut Input) -> Parsed<VerbPhrase> {
    require(is_ahead(input))?;
    if input.eat_any(&["is|are|was|were", "has|have been"]) {
        return participle(input);
    }
    let phrase = with_object(input)?;
    closed(input, phrase)
}

fn with_object(input: &mut Input) -> Parsed<VerbPhrase> {
    let mood = if input.eat("do|does|did|has|have not") { Mood::Not } else { Mood::Plain };
    input.eat("has|have");
    let phrase = deed_verb(input)?.mood(mood);
    let things = input.maybe(counters).map(Term::from).map_or_else(|| objects(input), Ok)?;
    Ok(phrase.object(things))
}

/// `you don't put the card into your hand`, which needs no `this way`.
pub fn declined_move(input: &mut Input) -> Parsed<Condition> {
    require(input.sees("you do|did not put it|the|that"))?;
    let player = noun_phrase(input)?;
    let phrase = with_object(input)?;
    let phrase = zones(input, phrase);
    require(input.sees(",") && argument(&phrase, Preposition::Into).is_some())?;
    Ok(holds(player, phrase.adverb(Placeholder::ThisWay)))
}

/// What follows the player in `cards you put into your hand this way`.
pub fn relative(input: &mut Input, player: &Term) -> Parsed<Modifier> {
    input.eat("has|have");
    require(input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.past))?;
    let phrase = deed_verb(input)?.argument(Preposition::By, player.clone());
    // `the card you exiled`
    if input.sees(".|,") && phrase.verb.is_any(&[Verb::Discard, Verb::Exile, Verb::Reveal, Verb::Sacrifice]) {
        return Ok(Modifier::That(phrase.adverb(Placeholder::ThisWay)));
    }
    closed(input, phrase).map(Modifier::That)
}

/// The test of `when you discard a card this way`, which is a reflexive trigger (603.12).
pub fn reflexive(input: &mut Input) -> Parsed<Condition> {
    require(input.eat("when") && is_ahead(input))?;
    let mut test = super::condition::condition(input)?;
    let Condition::Clause(Clause { phrases, .. }) = &mut test else { return Err(NO) };
    let phrase = phrases.first_mut().filter(|it| argument(it, Placeholder::ThisWay).is_some()).ok_or(NO)?;
    phrase.arguments.push(Argument::adverb(Adverb::Once));
    Ok(test)
}
