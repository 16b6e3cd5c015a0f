//! Zones, and where things go.

use cardwright_grammar::ast::*;

use super::counter::counters_as_it_enters;
use super::noun::{noun_phrase, possessor};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

pub fn pile(input: &mut Input) -> Parsed<Descriptor> {
    let piles = [
        ("graveyard|graveyards", NounWord::Graveyard),
        ("hand|hands", NounWord::Hand),
        ("library|libraries", NounWord::Library),
    ];
    input.pick(&piles).map(Descriptor::from).ok_or(NO)
}

pub fn zone(input: &mut Input) -> Parsed<Term> {
    if input.eat("anywhere other than the battlefield") {
        let piles = [NounWord::Hand, NounWord::Library, NounWord::Graveyard].map(a);
        let zones = piles.into_iter().chain([the(NounWord::Stack), bare(NounWord::Exile), the(NounWord::CommandZone)]);
        return Ok(joined(Joiner::Or, zones.map(Term::from).collect()));
    }
    let span = input.place();
    if let Some(pile) = input.after("that", pile) {
        return Ok(Term { span, ..that(NounWord::Player) }.possessing(pile));
    }
    if input.eat("all hands and graveyards") {
        return Ok(joined(Joiner::Or, [NounWord::Hand, NounWord::Graveyard].map(|pile| all_of(pile.into())).into()));
    }
    if input.eat("graveyards or exile") {
        return Ok(joined(Joiner::Or, vec![a(NounWord::Graveyard).into(), bare(NounWord::Exile).into()]));
    }
    let shared = match input.word() {
        "the" => {
            let zones = [NounWord::Battlefield, NounWord::CommandZone, NounWord::Stack];
            input.after("the", |input| input.pick_word(&zones).ok_or(NO)).map(the)
        }
        "exile" | "anywhere" => input.pick_word(&[NounWord::Exile, NounWord::Anywhere]).map(bare),
        "a" | "any" => input.after("a|any", pile).map(|pile| Noun::of(Determiner::A, [pile])),
        "graveyards" if input.eat("graveyards and|or libraries") => {
            return Ok(joined(
                Joiner::Or,
                [NounWord::Graveyard, NounWord::Library].map(|pile| Noun::of(Determiner::A, [pile]).into()).into(),
            ));
        }
        "each" => input.after("each", pile).map(|pile| Noun::of(Determiner::Each, [pile])),
        "all" | "graveyards" | "libraries" => {
            return input.after("all?", pile).map(all_of).map_or_else(|| owned(input), Ok);
        }
        _ => None,
    };
    if let Some(noun) = shared {
        return Ok(noun.into());
    }
    owned(input)
}

/// `all graveyards`
fn all_of(pile: Descriptor) -> Term {
    let mut noun = Noun::of(Determiner::All, [pile]);
    set_plural(&mut noun, true);
    noun.into()
}

/// `your hand`, `their graveyard, hand, and library`
fn owned(input: &mut Input) -> Parsed<Term> {
    let owner = possessor(input)?;
    let mut piles = vec![pile(input)?];
    let more = input.maybe(|input| {
        let mut more = Vec::new();
        while let Some(middle) = input.after(",", pile) {
            more.push(middle);
        }
        let joiner = input.pick(&[(",? and|and/or", Joiner::And), (",? or", Joiner::Or)]).ok_or(NO)?;
        more.push(pile(input)?);
        Ok((joiner, more))
    });
    let (joiner, more) = more.unwrap_or_default();
    piles.extend(more);
    Ok(joined(joiner, piles.into_iter().map(|pile| owner.clone().possessing(pile)).collect()))
}

/// `in your graveyard`, `in the command zone or on the battlefield`
pub fn location(input: &mut Input) -> Parsed<Term> {
    let first = input.after("in|on", zone).ok_or(NO)?;
    let is_either = input.sees("or in the command zone") || head(&first).is(NounWord::CommandZone);
    let second = is_either.then(|| input.after("or in|on", zone)).flatten();
    Ok(joined(Joiner::Or, [first].into_iter().chain(second).collect()))
}

/// The zone that something goes to. `its owner's hand` is the script's own phrase, whatever is moved.
pub fn home(input: &mut Input) -> Parsed<Term> {
    match input.after("its|their owner|owners 's", pile) {
        Some(pile) => Ok(owners().possessing(pile)),
        None if input.eat("play") => Ok(the(NounWord::Battlefield).into()),
        // A card goes to its owner's, whichever is meant.
        None if input.eat("that library") => Ok(owners().possessing(NounWord::Library)),
        None => zone(input),
    }
}

fn owners() -> Term {
    Term::from(Pronoun::It).possessing(NounWord::Owner)
}

/// `into your hand`, `onto the battlefield tapped`, `on top of its owner's library`
pub fn destination(input: &mut Input) -> Parsed<Vec<Argument>> {
    let prepositions = [
        ("into", Preposition::Into),
        ("onto", Preposition::Onto),
        ("to", Preposition::To),
        ("on the? top of", Preposition::OnTopOf),
        ("on the? bottom of", Preposition::OnTheBottomOf),
    ];
    let is_onto = input.sees("on the battlefield") && input.eat("on");
    let preposition = if is_onto { Preposition::Onto } else { input.pick(&prepositions).ok_or(NO)? };
    let place = home(input)?;
    let place_word = head(&place).noun();
    let mut arguments = vec![Argument::new(preposition, place)];
    match place_word {
        Some(NounWord::Battlefield) => arguments.extend(arrival(input)),
        Some(NounWord::Library) => {
            let positions = [
                ("second from the top", 2),
                ("third from the top", 3),
                ("fourth from the top", 4),
                ("fifth from the top", 5),
                ("sixth from the top", 6),
                ("seventh from the top", 7),
            ];
            arguments
                .extend(input.pick(&positions).map(|position: u32| Argument::new(Preposition::AtPosition, position)));
            require(!matches!(preposition, Preposition::Into | Preposition::To) || arguments.len() > 1)?;
            arguments.extend(order(input));
        }
        _ => {}
    }
    Ok(arguments)
}

/// `from your graveyard`
pub fn origin(input: &mut Input) -> Option<Argument> {
    input.after("from", zone).map(|place| Argument::new(Preposition::From, place))
}

/// Adds to a zone of yours the `or from exile` that follows it, for cards that are yours wherever they are.
pub fn further_zones(input: &mut Input, first: &mut Term) {
    let is_yours = |zone: &Term| possessor_of(zone).is_none_or(|owner| owner.is(Pronoun::You));
    let is_location = input.sees("and|or in");
    let further = |input: &mut Input| {
        zone(input).ok().filter(|it| is_zone(it) && is_yours(it) && !head(it).is(NounWord::Battlefield)).ok_or(NO)
    };
    if is_zone(first)
        && is_yours(first)
        && let Some(second) = input.after("and|or in|from", further)
    {
        let mut zones = vec![first.clone(), second];
        if let Some(pile) = zones
            .iter()
            .filter(|_| is_location && zones.iter().any(|it| head(it).is(NounWord::Exile)))
            .find_map(your_pile)
        {
            *first = Term::you().possessing(Descriptor::Joined(Joiner::Or, vec![pile, NounWord::Exile.into()]));
            return;
        }
        // A script says first whose they are.
        zones.sort_by_key(|zone| possessor_of(zone).is_none());
        *first = joined(Joiner::Or, zones);
    }
}

fn your_pile(zone: &Term) -> Option<Descriptor> {
    possessor_of(zone).and(zone.as_noun()?.words.last().cloned())
}

/// `from anywhere other than your hand`, as the zone that is left out.
pub fn other_origin(input: &mut Input) -> Option<Argument> {
    let hand = |input: &mut Input| owned(input).ok().filter(is_zone).ok_or(NO);
    input.after("from anywhere other than", hand).map(|place| Argument::new(Preposition::From, place))
}

pub fn order(input: &mut Input) -> Option<Argument> {
    input.eat("in any order");
    input.adverb(Adverb::InARandomOrder)
}

/// How something enters the battlefield.
pub fn arrival(input: &mut Input) -> Vec<Argument> {
    let mut arguments = Vec::new();
    while let Some(found) = input.maybe(|input| {
        if !arguments.is_empty() {
            input.eat("and");
        }
        manner_of_arrival(input)
    }) {
        arguments.extend(found);
    }
    arguments
}

/// `that opponent`, `that player or a planeswalker they control`
fn defender(input: &mut Input) -> Parsed<Term> {
    require(input.sees("that|defending player|opponent"))?;
    let player = noun_phrase(input)?;
    Ok(joined(Joiner::Or, [player].into_iter().chain(input.after("or", noun_phrase)).collect()))
}

fn manner_of_arrival(input: &mut Input) -> Parsed<Vec<Argument>> {
    let adverbs = [
        ("tapped", Adverb::Tapped),
        ("attacking", Adverb::Attacking),
        ("face down", Adverb::FaceDown),
        ("transformed|converted", Adverb::Transformed),
        ("prepared", Adverb::Prepared),
    ];
    if let Some(defender) = input.after("attacking", defender) {
        return Ok(vec![Argument::adverb(Adverb::Attacking), Argument::new(Preposition::Against, defender)]);
    }
    if let Some(adverb) = input.pick(&adverbs) {
        return Ok(vec![Argument::adverb(adverb)]);
    }
    if input.eat("under the control of that card 's owner") {
        return Ok(vec![Argument::new(Preposition::Under, owners().possessing(NounWord::Control))]);
    }
    if let Some(player) = input.after("under the control of", noun_phrase) {
        return Ok(vec![Argument::new(Preposition::Under, player.possessing(NounWord::Control))]);
    }
    if input.eat("under") {
        let player = if input.eat("its|their owner|owners 's") { owners() } else { possessor(input)? };
        input.expect("control")?;
        return Ok(vec![Argument::new(Preposition::Under, player.possessing(NounWord::Control))]);
    }
    if input.eat("attached to") {
        return Ok(vec![Argument::new(Preposition::AttachedTo, noun_phrase(input)?)]);
    }
    input.expect("with")?;
    Ok(counters_as_it_enters(input)?.into_iter().map(|counted| Argument::new(Preposition::With, counted)).collect())
}
