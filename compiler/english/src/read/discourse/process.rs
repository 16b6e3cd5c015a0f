//! `Repeat this process`: all the steps so far become the rounds of a loop.

use cardwright_grammar::Span;
use cardwright_grammar::ast::*;

use super::referent::StepId;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

fn repeats(step: &Statement) -> bool {
    verb_of(step).is(Placeholder::RepeatThisProcess)
}

/// The last step, under any conditions.
fn last_step(steps: &mut Steps) -> Option<&mut Statement> {
    let last = steps.last_mut()?;
    match last.kind {
        StatementKind::If { .. } | StatementKind::Otherwise(_) => last_step(walk::inner_steps(last)?),
        _ => Some(last),
    }
}

/// Makes a loop of some steps, if they end by asking for one, and tells whether it did.
pub fn repeat(steps: &mut Steps) -> Settled<bool> {
    let mut count = 0;
    walk::statements(steps, &mut |step| count += usize::from(repeats(step)));
    if count == 0 {
        return Ok(false);
    }
    let is_unconditional = steps.last().is_some_and(repeats);
    let again =
        last_step(steps).filter(|it| count == 1 && repeats(it) && sentence_of(it).is_some_and(|it| it.guard.is_none()));
    let again = again.ok_or_else(|| unclear("this process"))?;
    let phrase = phrase_of(again).cloned().unwrap_or_default();
    let is_endless = phrase.object == Some(Quantity::AnyNumber.into());
    let kind = match (phrase.mood, phrase.object) {
        (Mood::May, _) if is_unconditional && is_endless => {
            *again = Clause::new(Term::you(), verb(Standard::GoAgain).mood(Mood::May)).into();
            StatementKind::RepeatWhile { condition: holds(Term::you(), verb(Verb::Do)), steps: std::mem::take(steps) }
        }
        (Mood::Plain, Some(more)) if is_unconditional && !is_endless => {
            steps.pop();
            let times = match more.kind {
                TermKind::Number(more) => more.saturating_add(1).into(),
                _ => arithmetic(Operator::Plus, more, 1.into()),
            };
            StatementKind::Repeat { times, steps: std::mem::take(steps) }
        }
        (Mood::Plain, None) if !is_unconditional => {
            // The test is made once, before any steps that it guards can change the answer.
            *again = Sentence { name: Some("M".into()), ..Clause::from(verb(Verb::Note).object(1)).into() }.into();
            let only_repeats = |it: &mut Statement| matches!(&it.kind, StatementKind::If { steps, .. } if matches!(&steps[..], [only] if verb_of(only).is(Verb::Note)));
            let condition = match steps.pop_if(only_repeats).map(|it| it.kind) {
                Some(StatementKind::If { condition, .. }) => condition,
                _ => holds(TermKind::Variable('M'), verb(Verb::Be).object(Quantity::OrMore(1.into()))),
            };
            StatementKind::RepeatWhile { condition, steps: std::mem::take(steps) }
        }
        _ => return Err(unclear("this process")),
    };
    // No later sentence falls under it.
    steps.push(Statement { kind, span: Span { start: StepId::MAX, end: StepId::MAX } });
    Ok(true)
}
