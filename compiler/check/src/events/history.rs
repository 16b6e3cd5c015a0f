//! Questions about what has happened.

use cardwright_dsl::ast::{self, Modifier, Mood};
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::Selector;
use cardwright_ir::*;

use super::{Event, Purpose, combat_or_not};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase};
use crate::scope::Sort;
use crate::terms::{Bounds, Description};

fn window(phrase: &Phrase<'_>) -> Lowered<Window> {
    let windows = ast::WINDOWS.into_iter().zip([Window::ThisTurn, Window::LastTurn, Window::BeforeTrigger]);
    windows
        .into_iter()
        .find(|(word, _)| phrase.flag(word))
        .map_or_else(|| phrase.missing("`this turn` or `last turn`"), |found| Ok(found.1))
}

fn history(event: &Event<'_>, window: Window, amounts: bool) -> Value {
    let each =
        event.patterns().into_iter().map(|pattern| Value::History { pattern: Box::new(pattern), window, amounts });
    each.fold(ZERO, sum)
}

/// Whether a test is of having been cast, drawn or moved, after which a thing does not stay what it was.
fn is_gone(part: &Filter) -> bool {
    match part {
        Filter::Did { role: Role::Subject, pattern, .. } => {
            matches!(pattern.kind, EventKind::Cast | EventKind::Draw)
                || (pattern.kind.moves() && pattern.to != Zones::BATTLEFIELD)
        }
        _ => false,
    }
}

/// Makes a set whose members are only read take in the spells and permanents that have gone: `among spells you cast
/// this turn`.
pub(crate) fn with_the_gone(set: Selector) -> Selector {
    let Selector::All(filter) = &set else { return set };
    let Filter::And(parts) = &**filter else { return set };
    let Some(did @ Filter::Did { pattern, window, .. }) = parts.iter().find(|part| is_gone(part)) else { return set };
    let home = if pattern.kind == EventKind::Cast { Filter::Spell } else { Filter::Zone(Zones::BATTLEFIELD) };
    if !parts.contains(&home) {
        return set;
    }
    let mut pattern = pattern.clone();
    parts
        .iter()
        .filter(|part| *part != did && **part != home)
        .for_each(|part| narrow(&mut pattern.subject, part.clone()));
    Selector::Past { pattern, window: *window }
}

/// Counts events, for things that are no longer what they were: `creatures that died this turn`.
pub(crate) fn count_in_history(description: &Description<'_>) -> Lowered<Option<Value>> {
    let placed = description.zones.is_some() || description.within.is_some();
    let Some(index) = description.parts.iter().position(is_gone).filter(|_| !placed) else { return Ok(None) };
    let mut rest = description.clone();
    let Filter::Did { role, mut pattern, window } = rest.parts.remove(index) else { return Ok(None) };
    let mut rest = rest.unplaced();
    if pattern.kind == EventKind::Draw {
        rest.parts.retain(|part| *part != Filter::Status(Status::Card));
    }
    if !rest.parts.is_empty() {
        narrow(pattern.role_mut(role), rest.filter()?);
    }
    Ok(Some(Value::History { pattern, window, amounts: false }))
}

impl<'a> Checker<'a> {
    /// `a creature died this turn`, `you gained 3 or more life this turn`
    pub(crate) fn happened(&mut self, phrase: &Phrase<'a>) -> Lowered<Condition> {
        let window = window(phrase)?;
        let mut event = self.event(phrase, Purpose::History, None)?;
        let (bounds, amounts) = match (event.amount.take(), event.counted) {
            (Some(bounds), _) => (bounds, true),
            (None, Some(term)) => {
                event.counted = None;
                (self.bounds_of_noun(term)?, false)
            }
            (None, None) => (Bounds::some(), false),
        };
        event.finish(phrase)?;
        Ok(bounds.test(history(&event, window, amounts)))
    }

    /// `that attacked this turn`, `you cast this turn`
    pub(crate) fn did(&mut self, phrase: &Phrase<'a>, sort: Sort) -> Lowered<Filter> {
        let window = window(phrase)?;
        let event = self.event(phrase, Purpose::History, Some(sort))?;
        event.finish(phrase)?;
        let Some(role) = event.gap_role else { return phrase.missing("to be about the thing described") };
        Ok(any_of(event.patterns().into_iter().map(|pattern| Filter::Did { role, pattern: Box::new(pattern), window })))
    }

    /// `the life you gained this turn`, `the damage that was dealt to you this turn`
    pub(crate) fn total_in_history(&mut self, parts: &Parts<'a>) -> Lowered<Value> {
        let clause = parts.modifier(|modifier| match modifier {
            Modifier::Relative { subject, phrase } if phrase.mood == Mood::Plain => Some((Some(subject), phrase)),
            Modifier::That(phrase) if phrase.mood == Mood::Plain => Some((None, phrase)),
            _ => None,
        });
        let Some((subject, tree)) = clause else {
            fail!(
                MissingWords,
                parts.term.span,
                "this doesn't say which",
                "write it like `the life you gained this turn`"
            );
        };
        let phrase = Phrase::new(subject, tree, Usage::Event);
        let window = window(&phrase)?;
        let mut event = self.event(&phrase, Purpose::History, Some(Sort::default()))?;
        let of_damage = crate::phrase::head(parts.term) == "damage";
        if !event.has_amount() || event.gap_role.is_some() || of_damage != (event.pattern.kind == EventKind::Damage) {
            return phrase.unfit(parts.term);
        }
        if of_damage {
            combat_or_not(parts, &mut event.pattern);
        }
        event.finish(&phrase)?;
        phrase.finish().map(|()| history(&event, window, true))
    }

    /// What follows `the number of times`.
    pub(crate) fn occurrences(&mut self, condition: &'a ast::Condition) -> Lowered<Value> {
        Ok(match self.condition(condition)? {
            Condition::Matches(selector, Filter::Marked(mark)) => Value::Stat(Stat::Mark(mark), selector),
            Condition::Compare(
                count @ Value::History { amounts: false, .. },
                Comparison::AtLeast,
                Value::Constant(1),
            ) => count,
            other => truth(other),
        })
    }
}
