//! Events, as triggers, replacements and questions about the past word them.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::quantity;
use super::counter::counters;
use super::happening::{passive, takes};
use super::noun::{noun_phrase, objects, parties, possessor, subjects};
use super::ordinal::{not_the_first, nth_event, provided};
use super::time::{during, moment};

use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// `When …`, `Whenever …` or `At …`: the events, any of which sets the ability off.
pub fn trigger(input: &mut Input) -> Parsed<Vec<Condition>> {
    let mut found = if input.eat("at") {
        let first = input.maybe(super::turn::first_of_its_kind);
        vec![Clause::from(first.map_or_else(|| Ok(verb(Verb::BeginningOf).object(moment(input)?)), Ok)?).into()]
    } else {
        input.expect("when|whenever")?;
        let as_events = |input: &mut Input| {
            let all = events(input)?;
            require(input.sees(",|or|and|while") || input.ends_sentence())?;
            Ok(all.into_iter().map(Condition::from).collect())
        };
        let as_state = |input: &mut Input| Ok(vec![super::condition::condition(input)?]);
        alt((as_events, turned, as_state)).parse_next(input)?
    };
    found.extend(input.after("or|and", |input| input.nested(trigger)).into_iter().flatten());
    Ok(found)
}

/// `this is tapped`, which as a state would trigger without end.
fn turned(input: &mut Input) -> Parsed<Vec<Condition>> {
    let subject = subjects(input)?;
    let state =
        input.pick(&[("is|are tapped", Adjective::Tapped), ("is|are untapped", Adjective::Untapped)]).ok_or(NO)?;
    let is_all = subject
        .as_noun()
        .is_some_and(|it| matches!(it.determiner, Some(Determiner::All | Determiner::Each | Determiner::No)));
    require(input.sees(",") && !is_all).map(|()| vec![holds(subject, verb(Verb::Become).object(bare(state)))])
}

/// `this enters or dies`, `you cycle this or it dies`: one clause for each event.
pub fn events(input: &mut Input) -> Parsed<Vec<Clause>> {
    let mut all = event(input)?;
    while let Some(more) = input.after("or", event) {
        all.extend(more);
    }
    Ok(all)
}

fn event(input: &mut Input) -> Parsed<Vec<Clause>> {
    if let Some(passive) = input.maybe(|input| {
        alt((
            damage_would_be_dealt,
            damage_is_prevented,
            nth_event,
            super::energy::getting,
            are_milled,
            super::verb::faces::day_or_night,
        ))
        .parse_next(input)
    }) {
        return Ok(vec![passive]);
    }
    let last_counter = |input: &mut Input| {
        input.expect("the last")?;
        let kind = Noun { determiner: Some(Determiner::A), ..super::counter::counter_noun(input)? };
        require(input.sees("is removed from ~")).map(|()| kind.into())
    };
    let an_effect = |input: &mut Input| input.expect("an effect").map(|()| a(NounWord::Player).into());
    if input.eat("an effect would put one or more") {
        let kind = Noun {
            determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))),
            ..super::counter::counter_noun(input)?
        };
        input.expect("on")?;
        let put = verb(Verb::BePut)
            .mood(Mood::Would)
            .argument(Preposition::On, noun_phrase(input)?)
            .adverb(Adverb::ByAnEffect);
        return Ok(vec![Clause::new(kind, put)]);
    }
    if let Some(creation) = input.maybe(tokens_would_be_created) {
        return Ok(vec![creation]);
    }
    let attacked = |input: &mut Input| {
        require(input.sees("you|~") || input.sees("enchanted player"))?;
        noun_phrase(input).ok().filter(|_| input.eat("is|are attacked")).ok_or(NO)
    };
    if let Some(defender) = input.maybe(attacked) {
        let attackers =
            Noun { determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))), ..plural(NounWord::Creature) };
        return Ok(vec![Clause::new(attackers, verb(Verb::Attack).object(defender))]);
    }
    let either = |input: &mut Input| {
        let start = input.place();
        let pair = input.after("either of", noun_phrase).filter(|pair| head(pair).is(NounWord::Creature)).ok_or(NO)?;
        Ok(Term { span: input.since(start), ..a(NounWord::Creature).link(Preposition::Among, pair).into() })
    };
    let subject = alt((last_counter, an_effect, either, counters.map(Term::from), subjects)).parse_next(input)?;
    if let Some(caused) = input.after("causes", |input| caused(input, &subject)) {
        return Ok(vec![caused]);
    }
    // Only a delayed trigger that happens once says `next`, and it says for how long it waits.
    let is_next = input.eat("next");
    let mood = if input.eat("would") { Mood::Would } else { Mood::Plain };
    let mut phrases = vec![event_phrase(input)?];
    // In `play a land or cast a spell from exile`, the zone is of both.
    let is_unplaced = phrases[0].arguments.is_empty()
        && phrases[0].object.as_ref().and_then(Term::as_noun).is_some_and(|it| it.modifiers.is_empty());
    require(!(is_unplaced && phrases[0].verb.is(Verb::Play) && input.sees("or cast|casts a spell from")))?;
    let more = input.maybe(|input| {
        let mut more = Vec::new();
        while let Some(middle) = input.after(",", event_phrase) {
            more.push(middle);
        }
        input.expect(if more.is_empty() { "or" } else { ", or" })?;
        more.push(event_phrase(input)?);
        Ok(more)
    });
    phrases.extend(more.into_iter().flatten());
    require(!is_next || phrases.iter().any(VerbPhrase::ends_in_window))?;
    share_object(&mut phrases);

    phrases.into_iter().map(|phrase| reoriented(subject.clone(), phrase.mood(mood))).collect()
}

/// In `blocks or becomes blocked by a creature` and `cycles or discards a card`, the last object serves both verbs.
pub fn share_object(phrases: &mut [VerbPhrase]) {
    // So does the time, in `gain or lose life during your turn`.
    if let [first, last] = phrases
        && first.arguments.is_empty()
        && (last.verb.is(Verb::Copy) || (first.verb.is(Verb::Gain) && last.verb.is(Verb::Lose)))
    {
        first.object = first.object.take().or_else(|| last.object.clone());
        first.arguments.extend(argument(last, Preposition::During).cloned());
    }
    if let [first, last] = phrases
        && first.object.is_none()
        && first.arguments.is_empty()
    {
        first.object = match first.verb.verb() {
            Some(Verb::Block) if last.verb.is(Verb::BecomeBlocked) => {
                argument(last, Preposition::By).and_then(|by| by.object.clone())
            }
            Some(Verb::Cast | Verb::Copy | Verb::Create | Verb::Discard | Verb::Play | Verb::Sacrifice) => {
                last.object.clone()
            }
            None if first.verb.is(Standard::Cycle) => last.object.clone(),
            _ => None,
        };
    }
}

/// `a spell an opponent controls causes you to discard a card`
fn caused(input: &mut Input, cause: &Term) -> Parsed<Clause> {
    let subject = noun_phrase(input)?;
    input.expect("to")?;
    Ok(Clause::new(subject, event_phrase(input)?.argument(Preposition::BecauseOf, cause.clone())))
}

/// `one or more artifact tokens would be created under your control`
fn tokens_would_be_created(input: &mut Input) -> Parsed<Clause> {
    let is_active = input.eat("an effect would create|put");
    input.expect("one or more")?;
    let kinds = super::nominal::nominal(input, super::nominal::Reading::One)?;
    let tokens = Noun::of(Determiner::Count(Quantity::OrMore(1.into())), kinds);
    require(
        tokens.head().is(NounWord::Token)
            && input.eat(if is_active { "onto? the? battlefield?" } else { "would be created" }),
    )?;
    let creator = input.after("under", |input| possessor(input).ok().filter(|_| input.eat("control")).ok_or(NO));
    Ok(Clause::new(
        creator.unwrap_or_else(|| a(NounWord::Player).into()),
        verb(Verb::Create).mood(Mood::Would).object(tokens),
    ))
}

/// `damage would be dealt to you by a creature`
fn damage_would_be_dealt(input: &mut Input) -> Parsed<Clause> {
    let dealt = damage(input)?;
    let mood = input.pick(&[("would be dealt", Mood::Would), ("is dealt", Mood::Plain)]).ok_or(NO)?;
    let mut phrase = verb(Verb::Deal).mood(mood).object(dealt);
    let mut source = a(NounWord::Source).into();
    loop {
        if let Some(recipient) = input.after("to", parties) {
            phrase = phrase.argument(Preposition::To, recipient);
        } else if let Some(dealer) = input.after("by", objects) {
            source = dealer;
        } else if input.eat("this turn") {
            phrase = phrase.adverb(Adverb::ThisTurn);
        } else {
            return Ok(Clause::new(source, phrase));
        }
    }
}

/// `damage that would be dealt to you is prevented`
fn damage_is_prevented(input: &mut Input) -> Parsed<Clause> {
    let damage = damage(input)?;
    let recipient = input.after("that would be dealt to", noun_phrase).ok_or(NO)?;
    input.expect("is prevented")?;
    Ok(Clause::new(damage, verb(Verb::BePrevented).argument(Preposition::To, recipient)))
}

/// `damage`, `3 or more combat damage`
pub fn damage(input: &mut Input) -> Parsed<Noun> {
    let determiner = input.maybe(quantity).map(Determiner::Count);
    let excess = input.pick_word(&[Adjective::Excess]).map(Descriptor::from);
    let kind = match input.pick(&[("combat", true), ("noncombat", false)]) {
        Some(true) => Some(NounWord::Combat.into()),
        Some(false) => Some(Descriptor::non(NounWord::Combat)),
        None => None,
    };
    input.expect("damage")?;
    Ok(Noun { determiner, ..Noun::bare(excess.into_iter().chain(kind).chain([NounWord::Damage.into()])) })
}

pub fn window(input: &mut Input) -> Parsed<Word> {
    use Adverb::{DuringYourLastTurn, LastTurn, ThisCombat, ThisGame, ThisTurn};
    let window = input.pick_word(&[ThisTurn, ThisCombat, ThisGame, LastTurn, DuringYourLastTurn]);
    let window = window.or_else(|| input.eat("yet").then_some(ThisGame)).map(Word::from);
    window.or_else(|| input.pick_word(&[Placeholder::ThisWay]).map(Word::from)).ok_or(NO)
}

/// `attacked this turn`, `was dealt damage this turn`, `has not cast a spell this turn`
pub fn past_phrase(input: &mut Input) -> Parsed<VerbPhrase> {
    if let Some(phrase) = input.maybe(super::deed::predicate) {
        return Ok(phrase);
    }
    let is_past = input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.past);
    // `you had a land enter under your control this turn`
    if let Some(entering) = input.after("had", noun_phrase) {
        require(input.sees("enter"))?;
        let mut phrase = event_phrase(input)?.object(entering).in_past();
        phrase.arguments.retain(|it| !it.word.is(Preposition::Under));
        return closed(input, phrase);
    }
    // What happened `this way` can be told in the present tense.
    let is_past =
        is_past || input.input.iter().take(9).take_while(|token| token.word != ",").any(|token| token.word == "way");
    let helped = input.eat("has|have|did");
    require(helped || is_past)?;
    let phrase = if helped && input.eat("not") {
        event_phrase(input)?.mood(Mood::Not)
    } else if input.eat("is|are|was|were not") {
        let mut phrase = passive(input)?.mood(Mood::Not);
        circumstances(input, &mut phrase);
        phrase
    } else {
        event_phrase(input)?
    };
    closed(input, phrase.in_past())
}

/// Requires the window that makes a phrase a question about the past.
pub fn closed(input: &mut Input, mut phrase: VerbPhrase) -> Parsed<VerbPhrase> {
    if !phrase.arguments.iter().any(|argument| argument.word.is_window()) {
        phrase = phrase.adverb(window(input)?);
    }
    // The window ends a relative clause, so it goes last.
    phrase.arguments.sort_by_key(|argument| argument.word.is_window());
    Ok(phrase)
}

/// `dealt damage by this this turn`, `destroyed this way`: a participle with no `that was`.
pub fn reduced_passive(input: &mut Input) -> Parsed<VerbPhrase> {
    if let Some(phrase) = input.maybe(super::deed::participle) {
        return Ok(phrase);
    }
    let form = input.token().and_then(|token| token.senses.verb.as_ref()).filter(|verb| verb.past).ok_or(NO)?;
    if input.word_at(1) == "this" && input.word_at(2) == "way" {
        input.advance(3);
        return Ok(verb(form.lemma.clone()).adverb(Placeholder::ThisWay));
    }
    let phrase = passive(input)?.in_past();
    closed(input, phrase)
}

/// The verb of an event in any of its forms, and all that it takes.
pub fn event_phrase(input: &mut Input) -> Parsed<VerbPhrase> {
    let lemma = input.lemma();
    let senses = input.state.lexicon.senses(lemma);
    require(!lemma.is_empty())?;
    input.advance(1);
    // `become the monarch` begins as a built-in verb does.
    let mut phrase = if let Some(action) = senses.actions.iter().find(|it| !it.rest.is_empty() && input.eat(&it.rest)) {
        VerbPhrase { object: input.maybe(noun_phrase), ..verb(action.name.clone()) }
    } else if !senses.events.is_empty() {
        let wording = senses.events.iter().find(|wording| input.eat(wording.rest)).ok_or(NO)?;
        (wording.parser)(input, wording.verb)?
    } else if lemma == Standard::Cycle.text() {
        takes(input, Standard::Cycle)?
    } else {
        let action = senses.actions.last().filter(|it| it.rest.is_empty() || !it.parameters.is_empty()).ok_or(NO)?;
        let object = input.maybe(noun_phrase);
        let is_find = action.name.is(Standard::Explore) && object.is_some();
        VerbPhrase { object, ..verb(if is_find { Standard::ComeUpon.into() } else { action.name.clone() }) }
    };
    circumstances(input, &mut phrase);
    Ok(phrase)
}

fn circumstances(input: &mut Input, phrase: &mut VerbPhrase) {
    if input.eat("except the first one you|they draw in each of your|their draw steps") {
        phrase.arguments.push(Argument::adverb(Adverb::ExceptTheFirstInADrawStep));
    }
    let is_first_in_own_turn =
        input.sees("for the first time during each of your turns") && input.eat("for the first time");
    phrase.arguments.extend(input.maybe(during));
    phrase.arguments.extend(input.maybe(not_the_first));
    if is_first_in_own_turn || input.eat_any(&["for the first time each turn", "for the first time in a turn"]) {
        phrase.arguments.push(Argument::adverb(Adverb::ForTheFirstTimeEachTurn));
    }
    phrase.arguments.extend(input.pick_word(&[Adverb::ThisTurn, Adverb::ThisCombat]).map(Argument::adverb));
}

fn is_off_the_battlefield(card: &Noun) -> bool {
    let anywhere = Term::from(Noun::of(Determiner::Any, [NounWord::Zone]));
    matches!(card.modifiers.last(), Some(Modifier::Link { object, .. }) if *object == anywhere)
}

/// Makes the subject what an event is about, where the text names the player: `you attack with a Goblin`.
pub fn reoriented(player: Term, mut phrase: VerbPhrase) -> Parsed<Clause> {
    let with = phrase.arguments.iter().position(|argument| argument.word.is(Preposition::With));
    let subject = match (phrase.verb.verb(), with) {
        (Some(Verb::Attack | Verb::Block), Some(index)) => {
            require(!player.is(Pronoun::This))?;
            let mut attackers = phrase.arguments.remove(index).object.ok_or(NO)?;
            let noun = noun_mut(&mut attackers).ok_or(NO)?;
            let is_total = |it: &Modifier| matches!(it, Modifier::Link { object, .. } if object.as_noun().is_some_and(|it| has_word(it, Adjective::Total)));
            require(!noun.modifiers.iter().any(is_total))?;
            if noun.is_plural() {
                noun.determiner.get_or_insert(Determiner::Count(Quantity::OrMore(1.into())));
            }
            noun.modifiers.push(Modifier::relative(player, Verb::Control));
            attackers
        }
        (Some(Verb::Mill), _) if phrase.object.is_none() => {
            phrase.object = Some(player);
            plural(NounWord::Player).into()
        }
        // The event sees the face that is up afterwards.
        (Some(Verb::Transform), _) if let Some(face) = phrase.object.take() => {
            let (mut permanent, face) =
                (player, face.as_noun().filter(|face| face.modifiers.is_empty()).ok_or(NO)?.clone());
            noun_mut(&mut permanent).ok_or(NO)?.words.splice(..0, face.words);
            permanent
        }
        (Some(Verb::Begin), _) => player.possessing(phrase.object.take().as_ref().and_then(head).noun().ok_or(NO)?),
        (Some(Verb::Enter), _) if phrase.arguments.first().is_some_and(|it| it.word.is(Adjective::Untapped)) => {
            phrase.arguments.remove(0);
            let mut entering = player;
            match noun_mut(&mut entering) {
                Some(noun) => noun.words.insert(0, Adjective::Untapped.into()),
                None => phrase
                    .arguments
                    .push(provided(holds(entering.clone(), verb(Verb::Be).object(bare(Adjective::Untapped))))),
            }
            entering
        }
        // A card that is not on the battlefield can only move from elsewhere.
        (Some(Verb::BePut), _)
            if argument(&phrase, Preposition::From).is_none()
                && player.as_noun().is_some_and(is_off_the_battlefield) =>
        {
            let mut card = player;
            // In a list of permanents and cards, it is said of the cards alone.
            let is_listed = |noun: &Noun| matches!(noun.words.last(), Some(Descriptor::Joined(..)));
            noun_mut(&mut card).filter(|noun| !is_listed(noun)).ok_or(NO)?.modifiers.pop();
            phrase = phrase.argument(Preposition::ExceptFrom, the(NounWord::Battlefield));
            card
        }
        (Some(Verb::Enter), _) if phrase.object.is_some() => {
            if argument(&phrase, Preposition::Under).is_none() {
                phrase.arguments.insert(0, Argument::new(Preposition::Under, player.possessing(NounWord::Control)));
            }
            phrase.object.take().ok_or(NO)?
        }
        (Some(Verb::Create), _)
            if let Some(index) = phrase.arguments.iter().position(|it| it.word.is(Preposition::Under)) =>
        {
            match phrase
                .arguments
                .remove(index)
                .object
                .as_ref()
                .and_then(Term::as_noun)
                .and_then(|it| it.determiner.clone())
            {
                Some(Determiner::Possessive(creator)) => creator,
                _ => return Err(NO),
            }
        }
        _ => player,
    };
    Ok(Clause::new(subject, phrase))
}

/// `one or more nonland cards are milled`, by whichever players.
fn are_milled(input: &mut Input) -> Parsed<Clause> {
    require(input.sees("one or more") && input.input.iter().take(8).any(|token| token.word == "milled"))?;
    input.expect("one or more")?;
    let some = Some(Determiner::Count(Quantity::OrMore(1.into())));
    let kinds = super::nominal::qualities(input, super::nominal::Reading::One)?;
    input.expect("are milled")?;
    let cards = Noun { determiner: some.clone(), ..Noun::bare(kinds) };
    Ok(Clause::new(Noun { determiner: some, ..plural(NounWord::Player) }, verb(Verb::Mill).object(cards)))
}
