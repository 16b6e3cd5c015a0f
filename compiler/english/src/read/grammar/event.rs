//! Events, as triggers, replacements and questions about the past word them.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::amount::quantity;
use super::counter::counters;
use super::modifier::THIS_WAY;
use super::nominal::{Reading, nominal};
use super::noun::{noun_phrase, objects, possessor, subjects};
use super::time::{during, moment};
use super::zone::{arrival, origin, zone};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// `When …`, `Whenever …` or `At …`: the events, any of which sets the ability off.
pub fn trigger(input: &mut Input) -> Parsed<Vec<Condition>> {
    let mut found = if input.eat("at") {
        vec![Clause::from(verb("beginning of").object(moment(input)?)).into()]
    } else {
        input.expect("when|whenever")?;
        let as_events = |input: &mut Input| {
            let all = events(input)?;
            require(input.sees(",|or|and|while"))?;
            Ok(all.into_iter().map(Condition::from).collect())
        };
        let as_state = |input: &mut Input| Ok(vec![super::condition::condition(input)?]);
        alt((as_events, as_state)).parse_next(input)?
    };
    found.extend(input.after("or|and", |input| input.nested(trigger)).into_iter().flatten());
    Ok(found)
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
    if let Some(passive) = input.maybe(damage_would_be_dealt) {
        return Ok(vec![passive]);
    }
    let last_counter = |input: &mut Input| {
        input.expect("the last")?;
        let kind = Noun { determiner: Some(Determiner::A), ..super::counter::counter_noun(input)? };
        require(input.sees("is removed from ~")).map(|()| kind.into())
    };
    let an_effect = |input: &mut Input| input.expect("an effect").map(|()| a("player").into());
    if input.eat("an effect would put one or more") {
        let kind = Noun {
            determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))),
            ..super::counter::counter_noun(input)?
        };
        input.expect("on")?;
        let put = verb("be put").mood(Mood::Would).argument("on", noun_phrase(input)?).adverb("by an effect");
        return Ok(vec![Clause::new(kind, put)]);
    }
    if let Some(creator) = input
        .after("an effect would create|put one or more tokens onto? the? battlefield? under", possessor)
        .or_else(|| input.after("one or more tokens would be created under", possessor))
    {
        input.expect("control")?;
        let tokens = Noun { determiner: Some(Determiner::Count(Quantity::OrMore(1.into()))), ..plural("token") };
        return Ok(vec![Clause::new(creator, verb("create").mood(Mood::Would).object(tokens))]);
    }
    let subject = alt((last_counter, an_effect, counters.map(Term::from), subjects)).parse_next(input)?;
    if let Some(caused) = input.after("causes", |input| caused(input, &subject)) {
        return Ok(vec![caused]);
    }
    // Only a delayed trigger that happens once says `next`, and it says for how long it waits.
    let is_next = input.eat("next");
    let mood = if input.eat("would") { Mood::Would } else { Mood::Plain };
    let mut phrases = vec![event_phrase(input)?];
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
fn share_object(phrases: &mut [VerbPhrase]) {
    if let [first, last] = phrases
        && first.object.is_none()
        && first.arguments.is_empty()
    {
        first.object = match (first.verb.as_str(), last.verb.as_str()) {
            ("block", "become blocked") => argument(last, "by").and_then(|by| by.object.clone()),
            ("cast" | "cycle" | "discard" | "play" | "sacrifice", _) => last.object.clone(),
            _ => None,
        };
    }
}

/// `a spell an opponent controls causes you to discard a card`
fn caused(input: &mut Input, cause: &Term) -> Parsed<Clause> {
    let subject = noun_phrase(input)?;
    input.expect("to")?;
    Ok(Clause::new(subject, event_phrase(input)?.argument("because of", cause.clone())))
}

/// `damage would be dealt to you by a creature`
fn damage_would_be_dealt(input: &mut Input) -> Parsed<Clause> {
    let dealt = damage(input)?;
    let mood = input.pick(&[("would be dealt", Mood::Would), ("is dealt", Mood::Plain)]).ok_or(NO)?;
    let mut phrase = verb("deal").mood(mood).object(dealt);
    let mut source = a("source").into();
    loop {
        if let Some(recipient) = input.after("to", objects) {
            phrase = phrase.argument("to", recipient);
        } else if let Some(dealer) = input.after("by", objects) {
            source = dealer;
        } else if input.eat("this turn") {
            phrase = phrase.adverb("this turn");
        } else {
            return Ok(Clause::new(source, phrase));
        }
    }
}

/// `damage`, `3 or more combat damage`
pub fn damage(input: &mut Input) -> Parsed<Noun> {
    let determiner = input.maybe(quantity).map(Determiner::Count);
    let kind = match input.pick(&[("combat", true), ("noncombat", false)]) {
        Some(true) => Some("combat".into()),
        Some(false) => Some(Descriptor::non("combat")),
        None => None,
    };
    input.expect("damage")?;
    Ok(Noun { determiner, ..Noun::bare(kind.into_iter().chain(["damage".into()])) })
}

pub fn window(input: &mut Input) -> Parsed<&'static str> {
    input.pick(&[("this turn", "this turn"), ("last turn", "last turn"), ("this way", THIS_WAY)]).ok_or(NO)
}

/// `attacked this turn`, `was dealt damage this turn`, `has not cast a spell this turn`
pub fn past_phrase(input: &mut Input) -> Parsed<VerbPhrase> {
    let is_past = input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.past);
    // `you had a land enter under your control this turn`
    if let Some(entering) = input.after("had", noun_phrase) {
        require(input.sees("enter"))?;
        let mut phrase = event_phrase(input)?.object(entering).in_past();
        phrase.arguments.retain(|it| it.word.text != "under");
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
fn closed(input: &mut Input, mut phrase: VerbPhrase) -> Parsed<VerbPhrase> {
    if argument(&phrase, "this turn").is_none() {
        phrase = phrase.adverb(window(input)?);
    }
    // The window ends a relative clause, so it goes last.
    phrase.arguments.sort_by_key(|argument| argument.word.is_window());
    Ok(phrase)
}

/// `dealt damage by this this turn`, `destroyed this way`: a participle with no `that was`.
pub fn reduced_passive(input: &mut Input) -> Parsed<VerbPhrase> {
    let form = input.token().and_then(|token| token.senses.verb.as_ref()).filter(|verb| verb.past).ok_or(NO)?;
    if input.word_at(1) == "this" && input.word_at(2) == "way" {
        input.advance(3);
        return Ok(verb(form.lemma.clone()).adverb(THIS_WAY));
    }
    let phrase = passive(input)?.in_past();
    closed(input, phrase)
}

/// The verb of an event in any of its forms, and all that it takes.
pub fn event_phrase(input: &mut Input) -> Parsed<VerbPhrase> {
    let lemma = input.lemma();
    let action = input.state.lexicon.senses(lemma).actions.last();
    require(!lemma.is_empty())?;
    input.advance(1);
    let mut phrase = match lemma {
        "be" => passive(input)?,
        "enter" => {
            let mut phrase = verb("enter");
            phrase.arguments.extend(origin(input));
            phrase.arguments.extend(arrival(input));
            phrase
        }
        "die" | "leave" => {
            let phrase = if lemma == "die" { verb("die") } else { verb("leave").object(zone(input)?) };
            match input.eat("under your control") {
                true => phrase.argument("under", Term::you().possessing("control")),
                false => phrase,
            }
        }
        "attack" if input.eat("and is|are not blocked") => verb("go unblocked"),
        "attack" | "block" => {
            let mut phrase = verb(if lemma == "attack" { "attack" } else { "block" });
            phrase.object = input.maybe(objects);
            if lemma == "attack" {
                phrase
                    .arguments
                    .extend(input.after("with", noun_phrase).map(|attackers| Argument::new("with", attackers)));
            }
            if input.eat("alone") { phrase.adverb("alone") } else { phrase }
        }
        "become" => becoming(input)?,
        "deal" => {
            let mut phrase = verb("deal").object(damage(input)?);
            phrase.arguments.extend(input.eat("this turn").then(|| Argument::adverb("this turn")));
            phrase.arguments.extend(input.after("to", objects).map(|recipient| Argument::new("to", recipient)));
            phrase
        }
        "gain" | "lose" if input.eat("control of") => verb(format!("{lemma} control of")).object(noun_phrase(input)?),
        "gain" | "lose" | "win" => verb(lemma.to_owned()).object(stake(input)?),
        "cast" | "play" | "draw" | "discard" | "sacrifice" | "mill" | "reveal" | "counter" | "create" | "untap"
        | "cycle" => {
            let mut phrase = verb(lemma.to_owned());
            phrase.object = input.maybe(|input| alt((ordinal, objects)).parse_next(input));
            let needs_object = !input.sees("or") && lemma != "untap";
            require(phrase.object.is_some() || !needs_object)?;
            // Until 2009, spells were played.
            if lemma == "play" && phrase.object.as_ref().is_some_and(|played| head(played) == "spell") {
                phrase.verb = "cast".into();
            }
            phrase.arguments.extend(origin(input));
            phrase
        }
        "activate" => verb("activate").object(noun_phrase(input)?),
        "expend" => verb("expend").object(super::amount::integer(input)?),
        "tap" => {
            // Only what is untapped can be tapped, and the event sees it afterwards.
            let mut tapped = noun_phrase(input)?;
            noun_mut(&mut tapped).into_iter().for_each(|noun| noun.words.retain(|word| *word != "untapped".into()));
            let phrase = verb("tap").object(tapped);
            if input.eat("for mana") { phrase.adverb("for mana") } else { phrase }
        }
        "put"
            if let Some(entering) = input.maybe(|input| {
                let entering = objects(input)?;
                input.expect("onto the battlefield").map(|()| entering)
            }) =>
        {
            verb("enter").object(entering)
        }
        "kick" => {
            let mut spell = noun_phrase(input)?;
            noun_mut(&mut spell).ok_or(NO)?.words.insert(0, "kicked".into());
            verb("cast").object(spell)
        }
        "put" | "remove" => {
            let preposition = if lemma == "put" { "on" } else { "from" };
            let phrase = verb(lemma.to_owned()).object(counters(input)?);
            input.expect(preposition)?;
            phrase.argument(preposition, noun_phrase(input)?)
        }
        "search" => verb("search").object(zone(input)?),
        "shuffle" => input.expect("their|your library").map(|()| verb("shuffle"))?,
        "phase" => verb(input.pick(&[("in", "phase in"), ("out", "phase out")]).ok_or(NO)?),
        "flip" => input.expect("a coin").map(|()| verb("flip").object(a("coin")))?,
        "transform" => {
            // Only the face that is up afterwards has the ability.
            input.eat("into ~");
            verb("transform")
        }
        _ => {
            let action = action.ok_or(NO)?;
            input.eat(&action.rest);
            let mut phrase = verb(action.name.clone());
            phrase.object = input.maybe(noun_phrase);
            phrase
        }
    };
    circumstances(input, &mut phrase);
    Ok(phrase)
}

fn circumstances(input: &mut Input, phrase: &mut VerbPhrase) {
    if input.eat("except the first one you|they draw in each of your|their draw steps") {
        phrase.arguments.push(Argument::adverb("except the first in a draw step"));
    }
    phrase.arguments.extend(input.maybe(during));
    if input.eat_any(&["for the first time each turn", "for the first time in a turn"]) {
        phrase.arguments.push(Argument::adverb("for the first time each turn"));
    }
    if input.eat("this turn") {
        phrase.arguments.push(Argument::adverb("this turn"));
    }
}

/// `your second spell each turn`
fn ordinal(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    if let Some(words) = input.after("your next", |input| nominal(input, Reading::One)) {
        require(input.sees("this turn") || input.sees("from your hand this turn"))?;
        return Ok(Term { span: input.since(start), ..Noun::of(Determiner::A, words).into() });
    }
    let owner = possessor(input)?;
    let position = input.pick(&[("first", "first"), ("second", "second"), ("third", "third")]).ok_or(NO)?;
    let words = nominal(input, Reading::One)?;
    input.expect_any(&["each turn", "in a turn"])?;
    let owner = Term::pronoun(if owner.is_pronoun("you") { "you" } else { "they" });
    let nth = Noun::of(Determiner::Possessive(owner), [position.into()].into_iter().chain(words));
    Ok(Term { span: input.since(start), ..nth.into() })
}

/// What is gained, lost or won.
fn stake(input: &mut Input) -> Parsed<Noun> {
    if input.eat("the game") {
        return Ok(the("game"));
    }
    if input.eat("a coin? flip") {
        return Ok(a("flip"));
    }
    let determiner = input.maybe(quantity).map(Determiner::Count);
    input.expect("life")?;
    Ok(Noun { determiner, ..bare("life") })
}

fn with_optional(input: &mut Input, phrase: VerbPhrase, preposition: &'static str) -> VerbPhrase {
    match input.after(preposition, objects) {
        Some(object) => {
            let other = input.after("or", |input| input.after(preposition, objects).ok_or(NO));
            phrase.argument(preposition, joined(Joiner::Or, [object].into_iter().chain(other).collect()))
        }
        None => phrase,
    }
}

fn becoming(input: &mut Input) -> Parsed<VerbPhrase> {
    if let Some(state) = input.pick(&["tapped", "untapped", "monstrous", "renowned"].map(|state| (state, state))) {
        return Ok(verb("become").object(bare(state)));
    }
    if input.eat("the target of") {
        return Ok(verb("become the target of").object(objects(input)?));
    }
    let states = [
        ("blocked", ("become blocked", "by")),
        ("attached", ("become attached", "to")),
        ("unattached", ("become unattached", "from")),
    ];
    let (name, preposition) = input.pick(&states).ok_or(NO)?;
    Ok(with_optional(input, verb(name), preposition))
}

/// What follows a form of `be`.
fn passive(input: &mut Input) -> Parsed<VerbPhrase> {
    let participle = input.word();
    input.advance(1);
    let from = |input: &mut Input, mut phrase: VerbPhrase| {
        phrase.arguments.extend(origin(input));
        phrase
    };
    Ok(match participle {
        "dealt" => {
            let mut phrase = verb("be dealt").object(damage(input)?);
            phrase.arguments.extend(input.eat("this turn").then(|| Argument::adverb("this turn")));
            with_optional(input, phrase, "by")
        }
        "put" if input.eat("on") => verb("be put").argument("on", noun_phrase(input)?),
        "put" if input.eat("onto the battlefield") => VerbPhrase { arguments: arrival(input), ..verb("enter") },
        "put" if input.eat("there") => from(input, verb("be put").argument("into", a("graveyard"))),
        "put" => {
            input.expect("into")?;
            let phrase = verb("be put").argument("into", zone(input)?);
            from(input, phrase)
        }
        "returned" => {
            input.expect("to")?;
            let phrase = verb("be returned").argument("to", zone(input)?);
            from(input, phrase)
        }
        "removed" => {
            input.expect("from")?;
            verb("be removed").argument("from", noun_phrase(input)?)
        }
        "attached" => with_optional(input, verb("be attached"), "to"),
        "turned" => input.expect("face up").map(|()| verb("be turned face up"))?,
        "tapped" => input.expect("for mana").map(|()| verb("be").object(bare("tapped")).adverb("for mana"))?,
        "exiled" => from(input, verb("be exiled")),
        "revealed" | "milled" | "prevented" if input.sees("this way") => {
            verb(input.state.lexicon.senses(participle).verb.as_ref().ok_or(NO)?.lemma.clone())
        }
        "blocked" => with_optional(input, verb("become blocked"), "by"),
        "cast" | "countered" | "destroyed" | "discarded" | "sacrificed" | "activated" | "played" => {
            let mut phrase = verb(format!("be {participle}"));
            phrase.arguments.extend(input.eat("this turn").then(|| Argument::adverb("this turn")));
            with_optional(input, phrase, "by")
        }
        _ => return Err(NO),
    })
}

/// Makes the subject what an event is about, where the text names the player: `you attack with a Goblin`.
pub fn reoriented(player: Term, mut phrase: VerbPhrase) -> Parsed<Clause> {
    let with = phrase.arguments.iter().position(|argument| argument.word.text == "with");
    let subject = match (phrase.verb.as_str(), with) {
        ("attack", Some(index)) => {
            let mut attackers = phrase.arguments.remove(index).object.ok_or(NO)?;
            noun_mut(&mut attackers).ok_or(NO)?.modifiers.push(Modifier::relative(player, "control"));
            attackers
        }
        ("enter", _) if phrase.object.is_some() => {
            if argument(&phrase, "under").is_none() {
                phrase.arguments.insert(0, Argument::new("under", player.possessing("control")));
            }
            phrase.object.take().ok_or(NO)?
        }
        ("create", _) if let Some(index) = phrase.arguments.iter().position(|it| it.word.text == "under") => {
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
