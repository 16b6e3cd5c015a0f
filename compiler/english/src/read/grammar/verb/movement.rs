//! Verbs that move, find and show objects.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{amount, halved, number};
use crate::read::grammar::counter::counters_as_it_enters;
use crate::read::grammar::modifier::CHOICE;
use crate::read::grammar::noun::{noun_phrase, objects, possessor};
use crate::read::grammar::zone::{destination, order, origin, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Objects, or all the cards of a zone.
fn contents(input: &mut Input) -> Parsed<Term> {
    let zones = |input: &mut Input| {
        let first = zone(input)?;
        Ok(match input.after("and", zone) {
            Some(second) => joined(Joiner::And, vec![first, second]),
            None => first,
        })
    };
    alt((top_until, zones, counted_later, objects)).parse_next(input)
}

/// `cards from the top of your library until you reveal a land card`
fn top_until(input: &mut Input) -> Parsed<Term> {
    let count = input.maybe(number);
    let awaits = count.is_none() && input.eat("a number of");
    input.expect("cards from the top of")?;
    let library = zone(input)?;
    if let Some(count) = count.or_else(|| input.after("equal to", amount)) {
        return Ok(Noun { determiner: Some(Determiner::Edge(Edge::Top, Some(count))), ..plural("card") }
            .link("of", library)
            .into());
    }
    require(!awaits)?;
    input.expect("until")?;
    let last = match input.after("you|they reveal|reveals|exile|exiles", noun_phrase) {
        Some(last) => last,
        None => (noun_phrase, |input: &mut Input| input.expect("is|are revealed|exiled")).parse_next(input)?.0,
    };
    let cards = Noun { determiner: Some(Determiner::Edge(Edge::Top, None)), ..plural("card") };
    Ok(cards.link("of", library).link("down to", last).into())
}

/// `a number of cards equal to its power`, `half the cards in their hand, rounded down`
fn counted_later(input: &mut Input) -> Parsed<Term> {
    let is_half = input.eat("half");
    input.eat("a number of");
    let mut things = noun_phrase(input)?;
    let whole = things.clone();
    let noun = noun_mut(&mut things).ok_or(NO)?;
    let count = if is_half {
        require(noun.determiner == Some(Determiner::All))?;
        let mut all = whole;
        noun_mut(&mut all).ok_or(NO)?.determiner = None;
        halved(input, number_of(all))?
    } else {
        require(noun.determiner.is_none())?;
        input.expect("equal to")?;
        amount(input)?
    };
    noun.determiner = Some(Determiner::Count(Quantity::Exactly(count)));
    Ok(things)
}

/// How the rest of a clause refers to the player who acts.
fn pronoun_for(subject: Subject) -> &'static str {
    if subject.is_none_or(|subject| subject.is_pronoun("you")) { "you" } else { "they" }
}

/// The player who acts chooses anyway, so `of their choice` adds nothing.
fn own_choice(things: &mut Term, subject: Subject) {
    let chooser = pronoun_for(subject);
    let is_own = |modifier: &Modifier| match modifier {
        Modifier::Link { word, object } => word.text == CHOICE && object.is_pronoun(chooser),
        _ => false,
    };
    match &mut things.kind {
        TermKind::Noun(noun) => noun.modifiers.retain(|modifier| !is_own(modifier)),
        TermKind::Joined(_, terms) => terms.iter_mut().for_each(|term| own_choice(term, subject)),
        _ => {}
    }
}

/// `at random`, which may stand before or after `from your hand`.
fn at_random(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    if input.eat("at random") {
        if let Some(noun) = phrase.object.as_mut().and_then(noun_mut)
            && let Some(place) = input.after("from", zone)
        {
            noun.modifiers.push(Modifier::Link { word: "from".into(), object: place });
        }
        phrase = phrase.adverb("at random");
    }
    phrase
}

fn acting_on(input: &mut Input, subject: Subject, name: &'static str) -> Parsed<VerbPhrase> {
    let mut things = contents(input)?;
    own_choice(&mut things, subject);
    let mut phrase = at_random(input, verb(name).object(things));
    phrase.arguments.extend(origin(input));
    Ok(phrase)
}

pub fn sacrifice(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    Ok(says(subject, acting_on(input, subject, "sacrifice")?))
}

pub fn discard(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    Ok(says(subject, acting_on(input, subject, "discard")?))
}

pub fn exile(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let phrase = input
        .maybe(|input| acting_on(input, subject, "exile"))
        .map_or_else(|| Ok(verb("exile").object(some_of_them(input)?)), Ok)?;
    Ok(says(subject, manner_of_exile(input, phrase)))
}

/// The older `remove … from the game`.
pub fn remove_from_game(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let mut phrase = acting_on(input, subject, "exile")?;
    phrase.arguments.extend(input.after("in", zone).map(|place| Argument::new("from", place)));
    input.expect("from the game")?;
    Ok(says(subject, manner_of_exile(input, phrase)))
}

fn manner_of_exile(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    phrase.arguments.extend(input.eat("face down").then(|| Argument::adverb("face down")));
    let counters = input.after("with", counters_as_it_enters).into_iter().flatten();
    phrase.arguments.extend(counters.map(|counted| Argument::new("with", counted)));
    phrase
}

pub fn show(input: &mut Input, subject: Subject, name: &'static str) -> Parsed<Steps> {
    Ok(says(subject, acting_on(input, subject, name)?))
}

/// `put` and `return`, of one lot or several: `one into your hand and the rest on the bottom of your library`.
pub fn moves(input: &mut Input, subject: Subject, name: &'static str) -> Parsed<Steps> {
    let lot = |input: &mut Input| {
        alt((
            |input: &mut Input| one_move(input, subject, name),
            |input: &mut Input| {
                let arguments = destination(input)?;
                Ok(VerbPhrase { arguments, ..verb(name).object(objects(input)?) })
            },
        ))
        .parse_next(input)
    };
    if input.eat("the top half of their library") {
        let library =
            plural("card").link("in", Term { span: input.place(), ..Term::pronoun("they") }.possessing("library"));
        let half = crate::read::grammar::amount::halved(input, number_of(library))?;
        return input
            .expect(", into their graveyard")
            .map(|()| says(subject, verb("mill").object(measured(half, plural("card")))));
    }
    if let Some(steps) = input.maybe(|input| to_either_end(input, subject)) {
        return Ok(steps);
    }
    let mut phrases = vec![lot(input)?];
    while let Some(phrase) = input.after(",? and?", |input| one_move(input, subject, name)) {
        phrases.push(phrase);
    }
    Ok(phrases.into_iter().flat_map(|phrase| says(subject, as_mill(phrase, subject))).collect())
}

fn one_move(input: &mut Input, subject: Subject, name: &'static str) -> Parsed<VerbPhrase> {
    let mut phrase = match input.maybe(|input| acting_on(input, subject, name)) {
        Some(phrase) => phrase,
        None => verb(name).object(some_of_them(input)?),
    };
    let is_back = input.eat("back");
    match input.maybe(destination) {
        Some(arguments) => phrase.arguments.extend(arguments),
        None => {
            let ends = [
                ("on top of it|that library?", "on top of"),
                ("on the bottom of that library", "on the bottom of"),
                ("on top", "on top of"),
                ("on the bottom", "on the bottom of"),
            ];
            let end = input.pick(&ends).or(is_back.then_some("on top of")).ok_or(NO)?;
            phrase = phrase.argument(end, Term::pronoun("it").possessing("owner").possessing("library"));
            phrase.arguments.extend(order(input));
        }
    }
    Ok(phrase)
}

/// `one`, for `one of them`.
pub fn some_of_them(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    input.expect("one")?;
    let them = Term { span, ..Term::pronoun("them") };
    Ok(Term { span: input.since(span), ..Noun::counted(1, [""; 0]).link("of", them).into() })
}

/// `puts the top three cards of their library into their graveyard` is the older wording of `mills`.
fn as_mill(phrase: VerbPhrase, subject: Subject) -> VerbPhrase {
    let own = pronoun_for(subject);
    let is_own = |place: &Term, name| head(place) == name && possessor_of(place).is_some_and(|it| it.is_pronoun(own));
    if let Some(Noun { determiner: Some(Determiner::Edge(Edge::Top, count)), modifiers, words }) =
        phrase.object.as_ref().and_then(Term::as_noun)
        && let ([Modifier::Link { object: library, .. }], [Argument { object: Some(place), .. }], [_]) =
            (&modifiers[..], &phrase.arguments[..], &words[..])
        && is_own(library, "library")
        && is_own(place, "graveyard")
    {
        return verb("mill").object(count.clone().map_or_else(|| a("card"), |count| measured(count, plural("card"))));
    }
    phrase
}

pub fn search(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let is_choice = input.input.iter().take_while(|token| token.word != "for").any(|token| token.word == "and/or");
    let mut phrase = verb("search").object(zone(input)?);
    phrase.arguments.extend(is_choice.then(|| Argument::adverb("in any combination")));
    input.expect("for")?;
    Ok(says(subject, phrase.argument("for", objects(input)?)))
}

pub fn shuffle(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let into = input.maybe(|input| {
        let phrase = acting_on(input, subject, "shuffle")?;
        input.expect("into")?;
        let library = match input.eat("its|their owner|owners 's library|libraries") {
            true => Term::pronoun("it").possessing("owner").possessing("library"),
            false => zone(input)?,
        };
        Ok(phrase.argument("into", library))
    });
    if let Some(phrase) = into {
        return Ok(says(subject, phrase));
    }
    // After a search, `it` is the library.
    if input.sees("it .") || input.input.len() == 1 {
        input.eat("it");
    }
    let library = input.maybe(|input| {
        let owner = possessor(input)?;
        input.expect("library|libraries").map(|()| owner)
    });
    let own = pronoun_for(subject);
    Ok(says(
        subject,
        match library.filter(|owner| !owner.is_pronoun(own)) {
            Some(owner) => verb("shuffle").object(owner.possessing("library")),
            None => verb("shuffle"),
        },
    ))
}

/// `puts it on their choice of the top or bottom of their library`
fn to_either_end(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    require(input.input.iter().take(12).any(|token| token.word == "or"))?;
    let things = noun_phrase(input)?;
    input.expect("on your|their? choice? of? the top or bottom of")?;
    input.expect_any(&["their library", "its owner 's library"])?;
    let library = Term::pronoun("it").possessing("owner").possessing("library");
    let branch = |end| says(subject, verb("put").object(things.clone()).argument(end, library.clone()));
    let who = subject.cloned().unwrap_or_else(Term::you);
    Ok(vec![StatementKind::ChooseOne { who, branches: vec![branch("on top of"), branch("on the bottom of")] }.into()])
}
