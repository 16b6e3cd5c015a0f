//! What a permanent is said to be, by the effect that puts it onto the battlefield, it is as it enters (611.2e).

use std::mem::take;

use cardwright_grammar::ast::*;

use super::finish::each_list;
use crate::read::grammar::Steps;
use crate::read::tree::*;

/// Makes one step of `Return it to the battlefield. It's an enchantment.`
pub fn enter_as_described(steps: &mut Steps) {
    each_list(steps, &mut |list| {
        for mut step in take(list) {
            let mut is_absorbed = |it: &Statement| list.last_mut().is_some_and(|last| absorb(last, it));
            let is_spent = match &mut step.kind {
                StatementKind::If { condition, steps } if is_if_done(condition) => {
                    let absorbed = steps.iter().take_while(|it| is_absorbed(it)).count();
                    steps.drain(..absorbed);
                    absorbed > 0 && steps.is_empty()
                }
                _ => is_absorbed(&step),
            };
            if !is_spent {
                list.push(step);
            }
        }
    });
}

fn is_if_done(condition: &Condition) -> bool {
    matches!(condition, Condition::Clause(test) if test.phrases.iter().all(|it| it.verb.is(Verb::Do) && it.mood == Mood::Plain))
}

/// Adds a step to the move that `last` ends with, under the same conditions, if it describes what that brings.
fn absorb(last: &mut Statement, step: &Statement) -> bool {
    let Some(subject) = described(step) else { return false };
    let span = last.span;
    match &mut last.kind {
        StatementKind::If { steps, .. } | StatementKind::May { steps, .. } => {
            steps.last_mut().is_some_and(|last| absorb(last, step))
        }
        StatementKind::AtOnce(steps) if steps.first().and_then(sentence_of).is_some_and(|it| brings(it, subject)) => {
            steps.push(step.clone());
            true
        }
        StatementKind::Sentence(sentence) if brings(sentence, subject) => {
            let is_optional = std::mem::replace(&mut sentence.clause.phrases[0].mood, Mood::Plain) == Mood::May;
            let who = sentence.clause.subject.clone().unwrap_or_else(Term::you);
            *last = Statement { span, ..StatementKind::AtOnce(vec![last.clone(), step.clone()]).into() };
            if is_optional {
                *last = Statement { span, ..StatementKind::May { who, steps: vec![last.clone()] }.into() };
            }
            true
        }
        _ => false,
    }
}

/// The subject of a step that says what it is or has for good. What it `becomes` or `gains` comes after it has entered.
fn described(step: &Statement) -> Option<&Term> {
    let Clause { subject, phrases, .. } = &sentence_of(step).filter(|it| it.guard.is_none())?.clause;
    let lasts = |it: &VerbPhrase| it.mood == Mood::Plain && is_continuous(it) && !it.arguments.iter().any(is_duration);
    let states = |it: &VerbPhrase| it.verb.is_any(&[Verb::Be, Verb::Have]);
    subject
        .as_ref()
        .map(|it| each_of(it).unwrap_or(it))
        .filter(|_| phrases.iter().all(lasts) && phrases.iter().any(states))
}

/// Whether a sentence puts these things onto the battlefield now.
fn brings(sentence: &Sentence, things: &Term) -> bool {
    let [phrase] = &sentence.clause.phrases[..] else { return false };
    let is_named = matches!(&things.kind, TermKind::Name(name) if sentence.name.as_ref() == Some(name));
    phrase.verb.is_any(&[Verb::Put, Verb::Return])
        && matches!(phrase.mood, Mood::Plain | Mood::May)
        && sentence.guard.is_none()
        && argument(phrase, Preposition::At).is_none()
        && phrase.arguments.iter().filter_map(|it| it.object.as_ref()).any(|it| head(it).is(NounWord::Battlefield))
        && (is_named || phrase.object.as_ref() == Some(things))
}
