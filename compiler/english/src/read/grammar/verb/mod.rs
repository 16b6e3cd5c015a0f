//! A verb and all that it takes.

pub mod change;
pub mod choice;
pub mod copy;
pub mod counters;
pub mod damage;
pub mod double;
pub mod faces;
mod keyword;
pub mod mana;
pub mod movement;
pub mod resource;
pub mod retarget;
pub mod rule;
pub mod size;
pub mod token;

use cardwright_grammar::ast::*;

use super::Steps;
use super::amount::{counted, number};
use super::noun::{noun_phrase, objects};
use super::time::{Duration, delay, duration};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

pub use change::{Kept, keeping};
pub use damage::DamageScope;
pub use rule::{cost_change, permission};

/// Who a verb is said of. An imperative has no subject.
pub type Subject<'a> = Option<&'a Term>;

pub fn predicate(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    input.nested(|input| {
        input.eat("also");
        let mut steps = bare_predicate(input, subject)?;
        while !input.ends_sentence() {
            if let Some(lasts) = input.maybe(duration) {
                permit(&mut steps);
                last_for(&mut steps, &lasts)?;
            } else if let Some(end) = input.adverb(Adverb::ForTheRestOfTheGame) {
                last_for(&mut steps, &Duration::Until(end))?;
            } else if input.sees(", rounded") && input.maybe(super::fraction::awaited_rounding).is_some() {
                // It may stand in the middle of its sentence.
                input.maybe(|input| require(input.eat(",") && input.sees("to|from|on|into|instead|if|unless")));
            } else if let Some(times) = input.after("once? for each", counted) {
                multiply(&mut steps, times)?;
            } else if let Some(later) = input.maybe(super::turn::Appointment::read) {
                steps = vec![later.keep(steps)];
            } else if let Some(time) = input.maybe(delay) {
                steps = delayed(steps, time);
            } else {
                break;
            }
        }
        Ok(if subject.is_none() { super::places::from_each_zone(steps) } else { steps })
    })
}

fn bare_predicate(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let word = input.word();
    if matches!(word, "can't" | "can" | "must") {
        input.advance(1);
        let subject = subject.ok_or(NO)?;
        return match word {
            "can't" => rule::restriction(input, subject),
            "can" => rule::ability(input, subject),
            _ => rule::obligation(input, subject),
        };
    }
    if let Some(steps) = input.after("copy", super::next_spell::copy_next_spell) {
        return Ok(steps);
    }
    if subject.is_none() && input.eat("repeat this process") {
        let more = |input: &mut Input| number(input).ok().filter(|_| input.eat("more time|times")).ok_or(NO);
        let times = input.pick(&[("once", 1.into()), ("any number of times", Quantity::AnyNumber.into())]);
        return Ok(says(
            None,
            VerbPhrase { object: times.or_else(|| input.maybe(more)), ..verb(Placeholder::RepeatThisProcess) },
        ));
    }
    if word == "support" && subject.is_none() {
        return resource::support(input);
    }
    // The target goes without saying (701.66a).
    if word == "earthbend" && subject.is_none() {
        let land = Noun::bare([NounWord::Target, NounWord::Land]).with(Modifier::relative(Term::you(), Verb::Control));
        return library_action(input, Some(&Term { span: input.place(), ..land.into() }));
    }
    if let Some(steps) = subject.and_then(|subject| input.maybe(|input| keyword::said_of(input, subject))) {
        return Ok(steps);
    }
    if let Some(steps) = input.maybe(|input| library_action(input, subject)) {
        return Ok(steps);
    }
    require(input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.present))?;
    let wordings = &input.state.lexicon.senses(input.lemma()).steps;
    input.advance(1);
    let wording = wordings.iter().find(|wording| input.eat(wording.rest)).ok_or(NO)?;
    (wording.parser)(input, subject, wording.verb)
}

/// A verb that takes nothing.
pub fn alone(_: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    Ok(says(subject, verb(name)))
}

/// Likewise, where it makes no difference who does it.
pub fn impersonal(input: &mut Input, _: Subject, name: Verb) -> Parsed<Steps> {
    alone(input, None, name)
}

pub fn acts_on(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    Ok(says(subject, verb(name).object(objects(input)?)))
}

pub fn acts_on_one(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    Ok(says(subject, verb(name).object(noun_phrase(input)?)))
}

/// `gain`, `lose` and `have`.
pub fn gain_or_lose(input: &mut Input, subject: Subject, name: Verb) -> Parsed<Steps> {
    if name == Verb::Have
        && subject.is_none_or(is_player)
        && let Some(steps) = input.maybe(super::clause::caused)
    {
        return Ok(steps);
    }
    if name == Verb::Lose && input.eat("all unspent mana") {
        return Ok(says(subject, verb(Verb::LoseAllUnspentMana)));
    }
    if let Some(player) = subject.filter(|it| name == Verb::Lose && is_player(it) && input.sees("all"))
        && let Some(all) = input.maybe(super::counter::counters)
    {
        return Ok(says(None, verb(Verb::Remove).object(all).argument(Preposition::From, player.clone())));
    }
    if name == Verb::Lose && input.eat("the game") {
        return Ok(says(subject, verb(Verb::Lose).object(the(NounWord::Game))));
    }
    if name != Verb::Have
        && let Some(life) = input.maybe(resource::life)
    {
        return Ok(says(subject, verb(name).object(life)));
    }
    // `has +2/+2` is a slip for `gets`.
    if name == Verb::Have && input.word().starts_with(['+', '-']) {
        return change::get(input, subject, Verb::Get);
    }
    change::abilities(input, subject.ok_or(NO)?, name)
}

/// `scry 2`, `fights target creature`: an action that a definition gives.
fn library_action(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let actions = &input.state.lexicon.senses(input.lemma()).actions;
    require(!actions.is_empty())?;
    input.advance(1);
    let action = actions.iter().find(|action| input.eat(&action.rest)).ok_or(NO)?;
    let phrase = verb(action.name.clone());
    let steps = says(
        subject,
        match action.parameters[..] {
            [] => phrase,
            [ParameterKind::Number]
                if let Some(count) = input.after("a number of cards equal to", super::amount::amount) =>
            {
                phrase.object(count)
            }
            [ParameterKind::Number] if action.has_default => VerbPhrase { object: input.maybe(number), ..phrase },
            [ParameterKind::Number] => phrase.object(number(input)?),
            [ParameterKind::Cost] => phrase.object(super::cost::mana(input)?),
            [ParameterKind::Things | ParameterKind::Description] => phrase.object(noun_phrase(input)?),
            _ => return Err(NO),
        },
    );
    input.eat_any(&["again", "an additional time"]);
    let times = input.pick(&[("twice", 2.into())]).or_else(|| {
        input.maybe(|input| {
            let times = number(input)?;
            input.expect("times").map(|()| times)
        })
    });
    Ok(match times {
        Some(times) => vec![StatementKind::Repeat { times, steps }.into()],
        None => steps,
    })
}

/// Gives a duration to each effect that has none. It fails if there is no such effect.
pub fn last_for(steps: &mut Steps, lasts: &Duration) -> Parsed<()> {
    let mut applied = false;
    for step in steps {
        if let Some(inner) = walk::inner_steps(step) {
            applied |= last_for(inner, lasts).is_ok();
        }
        if let StatementKind::ChooseOne { branches, .. } = &mut step.kind {
            branches.iter_mut().for_each(|branch| applied |= last_for(branch, lasts).is_ok());
        }
        match (&mut step.kind, lasts) {
            (StatementKind::Sentence(sentence), _) => applied |= sentence_lasts(sentence, lasts),
            (StatementKind::Establish { limits, .. }, Duration::Until(end)) if !limits.iter().any(is_duration) => {
                limits.push(end.clone());
                applied = true;
            }
            (StatementKind::Establish { lasting: lasting @ None, .. }, Duration::While(test)) => {
                *lasting = Some(test.clone());
                applied = true;
            }
            _ => {}
        }
    }
    require(applied)
}

fn sentence_lasts(sentence: &mut Sentence, lasts: &Duration) -> bool {
    let Some(phrase) = sentence.clause.phrases.last_mut() else { return false };
    let returns = matches!(lasts, Duration::Until(end) if end.word.is(Adverb::UntilThisLeavesTheBattlefield));
    if !(is_continuous(phrase) || (returns && phrase.verb.is(Verb::Exile))) || phrase.arguments.iter().any(is_duration)
    {
        return false;
    }
    super::places::narrow_permission(phrase);
    match lasts {
        Duration::Until(end) => phrase.arguments.push(end.clone()),
        Duration::While(test) if sentence.guard.is_none() => sentence.guard = Some(Guard::While(test.clone())),
        Duration::While(_) => return false,
    }
    true
}

/// `for each …`. `times` is a number, which the discourse turns back into a description where it can.
fn multiply(steps: &mut Steps, times: Term) -> Parsed<()> {
    let [step] = &mut steps[..] else { return Err(NO) };
    let phrase = sentence_mut(step).and_then(|sentence| sentence.clause.phrases.last_mut()).ok_or(NO)?;
    // In `until you reveal a creature card for each …`, it is not the step that is multiplied.
    let ends_at = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::DownTo));
    require(!phrase.object.as_ref().and_then(Term::as_noun).is_some_and(|cards| cards.modifiers.iter().any(ends_at)))?;
    let position = phrase.arguments.iter().position(is_duration).unwrap_or(phrase.arguments.len());
    phrase.arguments.insert(position, Argument::new(Preposition::ForEach, times));
    Ok(())
}

fn delayed(mut steps: Steps, time: Term) -> Steps {
    if let [step] = &mut steps[..]
        && let Some(sentence) = sentence_mut(step)
        && let [phrase] = &mut sentence.clause.phrases[..]
    {
        phrase.arguments.push(Argument::new(Preposition::At, time));
        return steps;
    }
    vec![at_next(time, steps)]
}

/// A trigger that waits for a step to begin.
pub fn at_next(time: Term, steps: Steps) -> Statement {
    let trigger = FieldKind::Trigger(Clause::from(verb(Verb::BeginningOf).object(time)).into());
    let fields = [trigger].into_iter().chain(steps.into_iter().map(FieldKind::Resolve)).collect();
    establish(vec![Argument::adverb(Adverb::Once)], AbilityKind::Triggered, fields)
}

/// With a duration, `play` and `cast` are a permission, and can only have followed `may`.
fn permit(steps: &mut Steps) {
    for sentence in steps.iter_mut().filter_map(sentence_mut) {
        let plays = |phrase: &&mut VerbPhrase| {
            phrase.mood == Mood::Plain && phrase.verb.is_any(&[Verb::Cast, Verb::Play, Verb::LookAt])
        };
        for phrase in sentence.clause.phrases.iter_mut().filter(plays) {
            phrase.mood = Mood::May;
            sentence.clause.subject.get_or_insert_with(Term::you);
        }
    }
}
