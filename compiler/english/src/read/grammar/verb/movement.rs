//! Verbs that move, find and show objects.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::{Subject, resource, token};
use crate::read::grammar::Steps;
use crate::read::grammar::amount::{amount, halved, number};
use crate::read::grammar::counter::counters_as_it_enters;
use crate::read::grammar::noun::{noun_phrase, objects, possessor, starts_predicate};
use crate::read::grammar::places::lacks_zone;
use crate::read::grammar::zone::{arrival, destination, further_zones, order, origin, pile, zone};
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
    alt((top_until, with_zones, zones, counted_later, objects)).parse_next(input)
}

/// `your hand, your graveyard, and all permanents you own`, `a creature they control and their graveyard`
fn with_zones(input: &mut Input) -> Parsed<Term> {
    let is_pile = |word: &str| word.starts_with("graveyard") || word.starts_with("hand");
    require(input.input.iter().take(8).any(|token| is_pile(token.word)))?;
    let mut items: Vec<Term> = Vec::new();
    let mut is_last = false;
    loop {
        let start = input.place();
        let mut item = match (items.last().and_then(possessor_of), input.maybe(pile)) {
            (Some(owner), Some(pile)) => owner.clone().possessing(pile),
            (None, Some(pile)) if items.last().is_some_and(is_all) => {
                Noun::of(Determiner::All, [Descriptor::plural(pile.head().ok_or(NO)?.clone())]).into()
            }
            (_, Some(_)) => return Err(NO),
            (_, None) => alt((zone, noun_phrase)).parse_next(input)?,
        };
        // `any face-down creatures` is all that there are.
        noun_mut(&mut item)
            .filter(|it| it.is_plural() && it.determiner == Some(Determiner::Any))
            .into_iter()
            .for_each(|it| it.determiner = Some(Determiner::All));
        items.push(if is_zone(&item) { item } else { Term { span: input.since(start), ..item } });
        if is_last {
            break;
        }
        is_last = input.eat(",? and");
        require(is_last || input.eat(","))?;
    }
    require(items.iter().any(is_zone) && !items.iter().all(is_place) && !starts_predicate(input))?;
    Ok(joined(Joiner::And, items))
}

/// `cards from the top of your library until you reveal a land card`
fn top_until(input: &mut Input) -> Parsed<Term> {
    if let Some(library) = input.after("a card from the top of", zone) {
        return Ok(Noun::of(Determiner::Edge(Edge::Top, None), [NounWord::Card]).link(Preposition::Of, library).into());
    }
    let mut count = input.maybe(number);
    let awaits = count.is_none() && input.eat("a number of");
    input.expect("cards")?;
    count = count.or_else(|| input.after("equal to", amount));
    input.expect("from the top of")?;
    let library = zone(input)?;
    if let Some(count) = count.or_else(|| input.after("equal to", amount)) {
        return Ok(Noun { determiner: Some(Determiner::Edge(Edge::Top, Some(count))), ..plural(NounWord::Card) }
            .link(Preposition::Of, library)
            .into());
    }
    require(!awaits)?;
    input.expect("until")?;
    let last = match input.after("you|they reveal|reveals|exile|exiles", noun_phrase) {
        Some(last) => last,
        None => (noun_phrase, |input: &mut Input| input.expect("is|are revealed|exiled")).parse_next(input)?.0,
    };
    let cards = Noun { determiner: Some(Determiner::Edge(Edge::Top, None)), ..plural(NounWord::Card) };
    Ok(cards.link(Preposition::Of, library).link(Preposition::DownTo, last).into())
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
fn pronoun_for(subject: Subject) -> Pronoun {
    if subject.is_none_or(|subject| subject.is(Pronoun::You)) { Pronoun::You } else { Pronoun::They }
}

/// The player who acts chooses anyway, so `of their choice` adds nothing.
fn own_choice(things: &mut Term, subject: Subject) {
    let chooser = pronoun_for(subject);
    let is_own = |modifier: &Modifier| match modifier {
        Modifier::Link { word, object } => word.is(Placeholder::Choice) && object.is(chooser),
        _ => false,
    };
    match &mut things.kind {
        // A pile is chosen by a step of its own.
        TermKind::Noun(noun) if !noun.head().is(NounWord::Pile) => noun.modifiers.retain(|modifier| !is_own(modifier)),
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
            noun.modifiers.push(Modifier::Link { word: Preposition::From.into(), object: place });
        }
        phrase = phrase.adverb(Adverb::AtRandom);
    }
    phrase
}

fn acting_on(input: &mut Input, subject: Subject, name: Verb) -> Parsed<VerbPhrase> {
    let mut things = contents(input)?;
    own_choice(&mut things, subject);
    let mut phrase = at_random(input, verb(name).object(things));
    phrase.arguments.extend(origin(input));
    if phrase.object.as_ref().is_some_and(|it| it.is(Pronoun::This))
        && let Some(Argument { object: Some(zone), .. }) = phrase.arguments.last_mut()
    {
        further_zones(input, zone);
    }
    Ok(phrase)
}

/// A verb whose subject picks its objects, or takes a whole zone.
pub fn picks(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if name == Verb::Discard
        && let Some(kept) = input.after("down to", number)
    {
        let owner = Term { span: input.place(), ..pronoun_for(subject).into() };
        input.expect("card|cards")?;
        input.eat_any(&["in hand", "in your|their hand"]);
        let held = number_of(plural(NounWord::Card).link(Preposition::In, owner.possessing(NounWord::Hand)));
        let surplus = Noun::counted(arithmetic(Operator::Minus, held, kept), [Descriptor::plural(NounWord::Card)]);
        return Ok(says(subject, verb(name).object(surplus)));
    }
    Ok(says(subject, acting_on(input, subject, name)?))
}

pub fn destroy(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let victims = objects(input)?;
    if let TermKind::Joined(Joiner::Or, options) = &victims.kind
        && options.iter().all(is_all)
    {
        let branches = options.iter().map(|option| says(subject, verb(name).object(option.clone()))).collect();
        return Ok(vec![StatementKind::ChooseOne { who: subject.cloned().unwrap_or_else(Term::you), branches }.into()]);
    }
    let mut phrase = verb(name).object(victims);
    phrase
        .arguments
        .extend(input.eat("and it can't be regenerated").then(|| Argument::adverb(Adverb::WithoutRegeneration)));
    phrase.arguments.extend(input.adverb(Adverb::AtRandom));
    Ok(says(subject, phrase))
}

pub fn exile(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let phrase = input
        .maybe(|input| acting_on(input, subject, Verb::Exile))
        .map_or_else(|| Ok(verb(Verb::Exile).object(some_of_them(input)?)), Ok)?;
    Ok(says(subject, manner_of_exile(input, phrase)))
}

/// The older `remove … from the game`.
pub fn remove_from_game(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let mut phrase = acting_on(input, subject, Verb::Exile)?;
    phrase.arguments.extend(input.after("in", zone).map(|place| Argument::new(Preposition::From, place)));
    input.expect("from the game")?;
    Ok(says(subject, manner_of_exile(input, phrase)))
}

fn manner_of_exile(input: &mut Input, mut phrase: VerbPhrase) -> VerbPhrase {
    phrase.arguments.extend(input.adverb(Adverb::FaceDown));
    let counters = input.after("with", counters_as_it_enters).into_iter().flatten();
    phrase.arguments.extend(counters.map(|counted| Argument::new(Preposition::With, counted)));
    phrase
}

/// Counters, tokens or objects.
pub fn put(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    let counters = input.maybe(|input| resource::put_counters(input, subject));
    let counters = counters.or_else(|| input.maybe(|input| super::counters::put(input, subject)));
    let tokens = counters.or_else(|| input.maybe(|input| token::put_onto_battlefield(input, subject)));
    tokens.map_or_else(|| moves(input, subject, name), Ok)
}

/// `put` and `return`, of one lot or several: `one into your hand and the rest on the bottom of your library`.
pub fn moves(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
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
        let library = plural(NounWord::Card).link(
            Preposition::In,
            Term { span: input.place(), ..Term::from(Pronoun::They) }.possessing(NounWord::Library),
        );
        let half = crate::read::grammar::amount::halved(input, number_of(library))?;
        return input
            .expect(", into their graveyard")
            .map(|()| says(subject, verb(Verb::Mill).object(measured(half, plural(NounWord::Card)))));
    }
    if let Some(steps) = input.maybe(|input| to_either_zone(input, subject)) {
        return Ok(steps);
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

fn one_move(input: &mut Input, subject: Subject, name: Verb) -> Parsed<VerbPhrase> {
    let mut phrase = match input.maybe(|input| acting_on(input, subject, name)) {
        Some(phrase) => phrase,
        None => verb(name).object(some_of_them(input)?),
    };
    let is_back = input.eat("back");
    match input.maybe(destination) {
        Some(arguments) => {
            let is_early = late_origin(input, &mut phrase);
            phrase.arguments.extend(arguments);
            if is_early {
                phrase.arguments.extend(arrival(input));
            }
            if let Some(all) = phrase.object.as_mut().filter(|it| is_all(it)).and_then(noun_mut) {
                let spared = input.after(",? except for", objects);
                all.modifiers
                    .extend(spared.map(|object| Modifier::Link { word: Preposition::OtherThan.into(), object }));
            }
        }
        None => {
            let ends = [
                ("on top of it|that|the library?", Preposition::OnTopOf),
                ("on the bottom of that library", Preposition::OnTheBottomOf),
                ("on top", Preposition::OnTopOf),
                ("on the bottom", Preposition::OnTheBottomOf),
            ];
            let end = input.pick(&ends).or(is_back.then_some(Preposition::OnTopOf)).ok_or(NO)?;
            phrase =
                phrase.argument(end, Term::from(Pronoun::It).possessing(NounWord::Owner).possessing(NounWord::Library));
            phrase.arguments.extend(order(input));
        }
    }
    Ok(phrase)
}

/// `put a land card onto the battlefield from your hand` says last where it comes from. Tells whether it did.
fn late_origin(input: &mut Input, phrase: &mut VerbPhrase) -> bool {
    let Some(things) = phrase.object.as_mut().filter(|_| phrase.arguments.is_empty()) else { return false };
    if things.is(Pronoun::This) {
        return origin(input).map(|from| phrase.arguments.push(from)).is_some();
    }
    let Some(cards) = noun_mut(things).filter(|it| lacks_zone(it)) else { return false };
    input
        .after("from", zone)
        .map(|object| cards.modifiers.push(Modifier::Link { word: Preposition::From.into(), object }))
        .is_some()
}

/// `one`, for `one of them`.
pub fn some_of_them(input: &mut Input) -> Parsed<Term> {
    let span = input.place();
    input.expect("one")?;
    let them = Term { span, ..Term::from(Pronoun::Them) };
    Ok(Term { span: input.since(span), ..Noun::counted(1, [""; 0]).link(Preposition::Of, them).into() })
}

/// `puts the top three cards of their library into their graveyard` is the older wording of `mills`.
fn as_mill(phrase: VerbPhrase, subject: Subject) -> VerbPhrase {
    let own = pronoun_for(subject);
    let is_own = |place: &Term, name| head(place).is(name) && possessor_of(place).is_some_and(|it| it.is(own));
    if let Some(Noun { determiner: Some(Determiner::Edge(Edge::Top, count)), modifiers, words }) =
        phrase.object.as_ref().and_then(Term::as_noun)
        && let ([Modifier::Link { object: library, .. }], [Argument { object: Some(place), .. }], [_]) =
            (&modifiers[..], &phrase.arguments[..], &words[..])
        && is_own(library, NounWord::Library)
        && is_own(place, NounWord::Graveyard)
    {
        return verb(Verb::Mill)
            .object(count.clone().map_or_else(|| a(NounWord::Card), |count| measured(count, plural(NounWord::Card))));
    }
    phrase
}

pub fn search(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let is_choice = input.input.iter().take_while(|token| token.word != "for").any(|token| token.word == "and/or");
    let mut phrase = verb(Verb::Search).object(zone(input)?);
    phrase.arguments.extend(is_choice.then(|| Argument::adverb(Adverb::InAnyCombination)));
    input.expect("for")?;
    Ok(says(subject, phrase.argument(Preposition::For, objects(input)?)))
}

pub fn shuffle(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let into = input.maybe(|input| {
        let mut phrase = acting_on(input, subject, Verb::Shuffle)?;
        input.expect("into")?;
        let library = match input.eat("its|their owner|owners 's library|libraries") {
            true => Term::from(Pronoun::It).possessing(NounWord::Owner).possessing(NounWord::Library),
            false => zone(input)?,
        };
        late_origin(input, &mut phrase);
        Ok(phrase.argument(Preposition::Into, library))
    });
    if let Some(phrase) = into {
        return Ok(says(subject, phrase));
    }
    if subject.is_some_and(|it| it.as_noun() == that(NounWord::Player).as_noun()) {
        input.eat("that library");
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
        match library.filter(|owner| !owner.is(own)) {
            Some(owner) => verb(Verb::Shuffle).object(owner.possessing(NounWord::Library)),
            None => verb(Verb::Shuffle),
        },
    ))
}

/// `put it into your hand or graveyard`
fn to_either_zone(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    require(input.sees("it into your hand or"))?;
    let things = noun_phrase(input)?;
    let Some(TermKind::Joined(Joiner::Or, zones)) = input.after("into", zone).map(|it| it.kind) else { return Err(NO) };
    let branch = |zone| says(subject, verb(Verb::Put).object(things.clone()).argument(Preposition::Into, zone));
    Ok(vec![StatementKind::ChooseOne { who: Term::you(), branches: zones.into_iter().map(branch).collect() }.into()])
}

/// `puts it on their choice of the top or bottom of their library`
fn to_either_end(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    require(input.input.iter().take(12).any(|token| token.word == "or"))?;
    let things = noun_phrase(input)?;
    let is_second = input.eat("into their library second from the top or on the bottom");
    if !is_second {
        input.expect("on your|their? choice? of? the? top or on? the? bottom of")?;
        input.expect_any(&["their|your library", "its owner 's library"])?;
    }
    let library = Term::from(Pronoun::It).possessing(NounWord::Owner).possessing(NounWord::Library);
    let put = |end| verb(Verb::Put).object(things.clone()).argument(end, library.clone());
    let top = if is_second {
        put(Preposition::Into).argument(Preposition::AtPosition, 2_u32)
    } else {
        put(Preposition::OnTopOf)
    };
    let who = subject.cloned().unwrap_or_else(Term::you);
    Ok(vec![
        StatementKind::ChooseOne {
            who,
            branches: vec![says(subject, top), says(subject, put(Preposition::OnTheBottomOf))],
        }
        .into(),
    ])
}
