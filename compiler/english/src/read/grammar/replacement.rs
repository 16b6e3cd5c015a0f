//! Sentences that replace an event: `if … would …, … instead`.

use cardwright_grammar::ast::*;

use super::Steps;
use super::condition::condition;
use super::event::events;
use super::noun::{noun_phrase, objects};
use super::sentence::sentence;
use super::verb::DamageScope;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::{scripts, walk};

/// What follows `if` or `the next time`. `limits` are those that the opening words set.
pub fn replacement(input: &mut Input, limits: Vec<Argument>) -> Parsed<Steps> {
    let replaced = events(input)?;
    replace(input, replaced, None, limits)
}

/// What follows `the first time`: `you would draw a card each turn, …`.
pub fn first_each_turn(input: &mut Input) -> Parsed<Steps> {
    let [event] = <[Clause; 1]>::try_from(events(input)?).map_err(|_| NO)?;
    let [phrase] = &event.phrases[..] else { return Err(NO) };
    require(
        argument(phrase, Preposition::During)
            .is_some_and(|it| it.object.as_ref().is_some_and(|time| head(time).is(NounWord::Turn)))
            || input.eat("each turn"),
    )?;
    let mut earlier = VerbPhrase { arguments: Vec::new(), ..phrase.clone() }.mood(Mood::Plain).in_past();
    earlier.object.iter_mut().for_each(|object| object.span = Default::default());
    let test = not(clause(event.subject.as_ref(), earlier.adverb(Adverb::ThisTurn)).into());
    replace(input, vec![event], Some(test), Vec::new())
}

fn replace(
    input: &mut Input,
    mut replaced: Vec<Clause>,
    test: Option<Condition>,
    mut limits: Vec<Argument>,
) -> Parsed<Steps> {
    for phrase in replaced.iter_mut().flat_map(|event| &mut event.phrases) {
        // `if a land is tapped for mana` and `if you tap a permanent for mana` have no `would`.
        require(
            phrase.mood == Mood::Would
                || argument(phrase, Adverb::ForMana).or(argument(phrase, Preposition::BecauseOf)).is_some(),
        )?;
        phrase.mood = Mood::Would;
        let lasts: Vec<Argument> = phrase.arguments.extract_if(.., |argument| is_duration(argument)).collect();
        if !limits.iter().any(is_duration) {
            limits.extend(lasts);
        }
    }
    // Of damage to several at once, so much is prevented in all, and a script would prevent it of each.
    let mut is_of_several = false;
    for recipients in replaced
        .iter_mut()
        .flat_map(|event| &mut event.phrases)
        .filter(|phrase| phrase.verb.is(Verb::Deal))
        .flat_map(|phrase| &mut phrase.arguments)
        .filter_map(|it| it.object.as_mut())
    {
        is_of_several |= matches!(&recipients.kind, TermKind::Joined(_, all) if all.iter().filter_map(Term::as_noun).any(|it| matches!(it.determiner, Some(Determiner::Count(_)))));
    }
    require(!is_of_several)?;
    let mut fields: Vec<FieldKind> = replaced.into_iter().map(FieldKind::Event).collect();
    fields.extend(test.map(FieldKind::If));
    fields.extend(input.after("while|and", condition).map(FieldKind::If));
    input.expect(",")?;
    // `you may instead search your library`
    let offers = input.sees("you may instead");
    let offered =
        offers.then(|| input.after("you may instead", |input| super::clause::optional(input, &Term::you()))).flatten();
    let mut said = match offered.or_else(|| input.maybe(altered)) {
        Some(steps) => super::sentence::Said { steps, instead: true },
        None => sentence(input)?,
    };
    let first = said.steps.first().ok_or(NO)?;
    let opening = match &first.kind {
        StatementKind::May { steps, .. } => steps.first().and_then(phrase_of),
        _ => phrase_of(first),
    };
    require(said.instead || opening.is_some_and(|phrase| prevents_that(phrase) || phrase.verb.is(Verb::Regenerate)))?;
    if matches!(first.kind, StatementKind::May { .. }) || opening.is_some_and(|phrase| phrase.mood == Mood::May) {
        require(said.steps.len() == 1)?;
        said.steps.push(StatementKind::Otherwise(says(None, verb(Verb::Proceed))).into());
    }
    // Tokens that `are created` are still those of whoever was to create them.
    let is_anyones = |field: &FieldKind| matches!(field, FieldKind::Event(it) if it.phrases[0].verb.is(Verb::Create) && it.subject == Some(a(NounWord::Player).into()));
    if fields.iter().any(is_anyones) {
        let unspoken = said.steps.iter_mut().filter_map(sentence_mut).filter_map(|it| it.clause.subject.as_mut());
        unspoken
            .filter(|it| it.is(Pronoun::You) && it.span.range().is_empty())
            .for_each(|it| *it = Pronoun::They.into());
    }
    if fields.iter().all(is_of_counters) {
        walk::sentences(&mut said.steps, &mut |sentence| sentence.clause.phrases.iter_mut().for_each(same_bearer));
    }
    fields.extend(said.steps.into_iter().map(FieldKind::Instead));
    Ok(vec![establish(limits, AbilityKind::Replacement, fields)])
}

/// With no subject, it is the same source that deals it.
fn deals_it_to(recipient: Term) -> Statement {
    Clause::from(
        verb(Verb::Deal).object(measured(that_much(), bare(NounWord::Damage))).argument(Preposition::To, recipient),
    )
    .into()
}

/// `that damage is dealt to you instead`, `twice that many counters are put on it instead`
fn altered(input: &mut Input) -> Parsed<Steps> {
    if let Some(steps) = input.maybe(more_of_the_same) {
        return Ok(steps);
    }
    if let Some(tokens) = input.maybe(super::verb::token::those_and_more) {
        return input
            .expect("are created instead")
            .map(|()| says(Some(&Term::you()), verb(Verb::Create).object(tokens)));
    }
    let other_tokens = |input: &mut Input| {
        require(input.sees("that many"))?;
        let steps = super::verb::token::create(input, Some(&Term::you()), Verb::Create)?;
        input.expect("are created instead").map(|()| steps)
    };
    if let Some(steps) = input.maybe(other_tokens) {
        return Ok(steps);
    }
    if let Some(counted) = input.maybe(super::counter::counters) {
        input.expect("are put on")?;
        let bearer = noun_phrase(input)?;
        return input
            .expect("instead")
            .map(|()| says(None, verb(Verb::Put).object(counted).argument(Preposition::On, bearer)));
    }
    if let Some(recipient) = input.after("you may have that damage dealt to", noun_phrase) {
        input.expect("instead")?;
        return Ok(vec![StatementKind::May { who: Term::you(), steps: vec![deals_it_to(recipient)] }.into()]);
    }
    input.expect("that damage is dealt to")?;
    let recipient = noun_phrase(input)?;
    input.expect("instead").map(|()| vec![deals_it_to(recipient)])
}

/// `it creates twice that many of those tokens instead`, `that many counters minus one are put on it instead`
fn more_of_the_same(input: &mut Input) -> Parsed<Steps> {
    let is_active = input.eat_any(&["it creates|puts", "they? put"]);
    let mut count = super::amount::number(input)?;
    let mut refers = false;
    walk::term(&mut count, &mut |term| refers |= term.is(Pronoun::ThatMuch));
    require(refers)?;
    if input.eat("of those tokens") {
        require(is_active || input.eat("are created"))?;
        input.expect("onto? the? battlefield? instead")?;
        let tokens = Noun { determiner: Some(Determiner::Count(Quantity::Exactly(count))), ..plural(NounWord::Token) };
        return Ok(says(Some(&Term::you()), verb(Verb::Create).object(tokens)));
    }
    let kind = match input.eat_any(&["of those counters", "of each of those kinds of counters"]) {
        true => plural(NounWord::Counter),
        false => super::counter::counter_noun(input)?,
    };
    if let Some(fewer) = input.after("minus", super::amount::integer) {
        count = arithmetic(Operator::Minus, count, fewer.into());
    }
    require(is_active || input.eat("are put"))?;
    input.expect("on")?;
    let counters = Noun { determiner: Some(Determiner::Count(Quantity::Exactly(count))), ..kind };
    let put = verb(Verb::Put).object(counters).argument(Preposition::On, noun_phrase(input)?);
    input.expect("instead").map(|()| says(None, put))
}

/// `all damage that would be dealt to you is dealt to this instead`
pub fn redirection(input: &mut Input) -> Parsed<Steps> {
    let scope = DamageScope::read(input)?;
    require(!scope.both_ways)?;
    input.expect("is dealt to")?;
    let recipient = objects(input)?;
    input.expect("instead")?;
    let steps = vec![deals_it_to(recipient)];
    Ok(vec![shield(scope, steps)])
}

/// A replacement of the damage in a scope.
pub fn shield(scope: DamageScope, steps: Steps) -> Statement {
    let mut limits = Vec::new();
    if let Some(Determiner::Edge(..)) = scope.damage.determiner {
        limits.push(Argument::new(
            Preposition::For,
            Noun { words: vec![NounWord::Damage.into()], ..scope.damage.clone() },
        ));
    }
    limits.extend(scope.duration);
    let mut phrase = verb(Verb::Deal).mood(Mood::Would).object(Noun { determiner: None, ..scope.damage });
    phrase.arguments.extend(scope.to.map(|to| Argument::new(Preposition::To, to)));
    let event = Clause::new(scope.by.unwrap_or_else(|| a(NounWord::Source).into()), phrase);
    let fields = [FieldKind::Event(event)].into_iter().chain(steps.into_iter().map(FieldKind::Instead));
    establish(limits, AbilityKind::Replacement, fields.collect())
}

/// Makes a shield of a step that prevents damage, so that later words can say what else happens when it does.
pub fn as_shield(step: &Statement) -> Option<Statement> {
    let phrase = phrase_of(step).filter(|phrase| phrase.verb.is(Verb::Prevent) && !prevents_that(phrase))?;
    let party = |word| argument(phrase, word).and_then(|it| it.object.clone());
    let duration = phrase.arguments.iter().find(|it| is_duration(it)).cloned();
    let is_plain = sentence_of(step)?.guard.is_none() && argument(phrase, Preposition::DividedAmong).is_none();
    let damage = phrase.object.as_ref()?.as_noun().filter(|_| is_plain)?.clone();
    let scope =
        DamageScope { damage, to: party(Preposition::To), by: party(Preposition::By), both_ways: false, duration };
    Some(shield(scope, vec![scripts::prevent_that_damage().into()]))
}

fn is_of_counters(field: &FieldKind) -> bool {
    let FieldKind::Event(event) = field else { return false };
    event
        .subject
        .iter()
        .chain(event.phrases.iter().filter_map(|phrase| phrase.object.as_ref()))
        .any(|term| head(term).is(NounWord::Counter))
}

/// Counters that are put `on it` instead go where they were going, which a script leaves unsaid.
fn same_bearer(phrase: &mut VerbPhrase) {
    let refers = |term: &Term| {
        term.is(Pronoun::It) || term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::That))
    };
    if phrase.verb.is(Verb::Put) {
        phrase
            .arguments
            .retain(|argument| !(argument.word.is(Preposition::On) && argument.object.as_ref().is_some_and(refers)));
    }
}
