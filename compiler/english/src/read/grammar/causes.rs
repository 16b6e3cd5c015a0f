//! What causes abilities to trigger again.

use cardwright_grammar::ast::*;

use super::Steps;
use super::condition::condition;
use super::event::share_object;
use super::happening::passive;
use super::noun::subjects;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;
use crate::read::verbs::english;

/// `if a triggered ability of a Wizard you control triggers, it triggers an additional time`
pub fn triggers_again(input: &mut Input) -> Parsed<Steps> {
    input.expect("if")?;
    let mut phrase = verb(Verb::TriggerAgain);
    let sources = match input.after("a|an triggered? ability of", sources) {
        Some(sources) => input.expect("triggers").map(|()| sources)?,
        None => {
            phrase = phrase.argument(Preposition::For, cause(input)?);
            let sources = input.after("causes a triggered ability of", subjects).ok_or(NO)?;
            input.expect("to trigger").map(|()| sources)?
        }
    };
    let test = input.after("while", condition);
    input.expect(", it|that ability? triggers an additional time")?;
    let steps = says(Some(&plural(NounWord::Ability).link(Preposition::Of, sources).into()), phrase);
    Ok(match test {
        Some(test) => vec![when(test, steps)],
        None => steps,
    })
}

/// In `a Shaman or another Wizard you control`, you control both.
fn sources(input: &mut Input) -> Parsed<Term> {
    let mut all = subjects(input)?;
    if let TermKind::Joined(_, parts) = &mut all.kind
        && let Some((last, others)) = parts.split_last_mut()
        && let Some([control @ Modifier::Relative { .. }]) = last.as_noun().map(|noun| &noun.modifiers[..])
    {
        let is_open = |noun: &&mut Noun| noun.determiner == Some(Determiner::A) && noun.modifiers.is_empty();
        others.iter_mut().filter_map(noun_mut).filter(is_open).for_each(|noun| noun.modifiers.push(control.clone()));
    }
    Ok(all)
}

/// `a creature entering or dying`, as the events that it speaks of.
fn cause(input: &mut Input) -> Parsed<Term> {
    let mut subject = subjects(input)?;
    if let Some(noun) = noun_mut(&mut subject).filter(|noun| noun.determiner.is_none() && noun.is_plural()) {
        noun.determiner = Some(Determiner::A);
        set_plural(noun, false);
    }
    let mut phrases: Vec<VerbPhrase> = [gerund(input)?].into_iter().chain(input.after("or", gerund)).collect();
    share_object(&mut phrases);
    let joiner = if phrases.len() == 1 { Joiner::And } else { Joiner::Or };
    let either = Clause { subject: Some(subject), phrases, joiner, ..Clause::default() };
    Ok(TermKind::Clause(Box::new(either.into())).into())
}

fn gerund(input: &mut Input) -> Parsed<VerbPhrase> {
    if input.eat("being") {
        return passive(input);
    }
    let gerunds = [
        ("attacking", Verb::Attack),
        ("becoming the target of", Verb::BecomeTheTargetOf),
        ("casting", Verb::Cast),
        ("copying", Verb::Copy),
        ("dealing", Verb::Deal),
        ("drawing", Verb::Draw),
        ("dying", Verb::Die),
        ("entering the? battlefield?", Verb::Enter),
        ("leaving", Verb::Leave),
    ];
    let name = input.pick(&gerunds).ok_or(NO)?;
    let wording = english(&name.into()).and_then(|verb| verb.events.first()).ok_or(NO)?;
    (wording.parser)(input, name)
}
