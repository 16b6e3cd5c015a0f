//! Questions about what has happened.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Span, fail};

use super::{Event, Purpose, damage_of_kind};
use crate::algebra::*;
use crate::players::is_some_player;
use crate::state::{Lowerer, Sort};
use crate::terms::{Bounds, Description};

fn history(event: &Event<'_>, window: Window, amounts: bool) -> Value {
    let each =
        event.patterns().into_iter().map(|pattern| Value::History { pattern: Box::new(pattern), window, amounts });
    each.fold(ZERO, sum)
}

/// Whether it is of `a token` or `a counter`, and not of `1 or more`, so that each of several counts.
fn is_of_one_item(happening: &t::Happening) -> bool {
    use t::Event::{CountersPut, CountersRemoved, Create, PutCounters, RemoveCounters};
    match &happening.kind {
        t::HappeningKind::Event(Create { tokens, .. }) => !tokens.is_plural,
        t::HappeningKind::Event(
            CountersPut { counters, .. }
            | CountersRemoved { counters, .. }
            | PutCounters { counters, .. }
            | RemoveCounters { counters, .. },
        ) => !counters.threshold.is_plural,
        _ => false,
    }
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
    if let Selector::Union(parts) = set {
        return Selector::Union(parts.into_iter().map(with_the_gone).collect());
    }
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
pub(crate) fn count_in_history(description: &Description<'_>) -> Checked<Option<Value>> {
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

impl<'a> Lowerer<'a> {
    fn window(&self, window: &t::Window, span: Span) -> Checked<Window> {
        let has_done_something = self.scope.in_steps && self.has_written();
        Ok(match window {
            t::Window::ThisTurn {} => Window::ThisTurn,
            t::Window::ThisCombat {} => Window::ThisCombat,
            t::Window::ThisGame {} => Window::ThisGame,
            t::Window::LastTurn {} => Window::LastTurn,
            t::Window::YourLastTurn {} => Window::YourLastTurn,
            t::Window::BeforeTrigger {} => Window::BeforeTrigger,
            t::Window::JustNow {} if has_done_something => Window::ThisResolution,
            t::Window::JustNow {} => {
                fail!(
                    Misplaced,
                    span,
                    "this ability has done nothing yet",
                    "`just now` asks about its own earlier steps"
                )
            }
        })
    }

    /// `a creature died this turn`, `you gained 3 or more life this turn`
    pub(crate) fn happened(&mut self, tree: &'a t::Happening, when: &t::Window) -> Checked<Condition> {
        let mut event = self.event(tree, Purpose::History, None)?;
        if event.amount.is_some() || event.counted.is_some_and(|term| term.quantity().is_some()) {
            event = self.of_one_player(tree, event, None)?;
        }
        // One creature can attack, or deal damage, many times.
        let recurs = matches!(event.pattern.kind, EventKind::Attack | EventKind::Block | EventKind::Damage);
        let is_of_several = |term: &t::Things| term.quantity().is_some() && !term.is_one_or_more();
        let counts_things = recurs && event.amount.is_none() && event.counted.is_some_and(is_of_several);
        let (bounds, amounts) = match event.amount.take() {
            Some(bounds) => (bounds, true),
            None => (event.counted.take().map_or(Ok(Bounds::some()), |term| self.bounds_of(term))?, false),
        };
        self.finish_event(&event)?;
        let window = self.window(when, tree.span)?;
        if !counts_things {
            return Ok(bounds.test(history(&event, window, amounts)));
        }
        if event.counted_role != Some(Role::Subject) {
            let help = "count those that did it, or write `the number of … that …`";
            fail!(WrongType, tree.span, "this would count events, and not different things", "{help}");
        }
        Ok(bounds.test(Value::Count(Selector::Past { pattern: Box::new(event.pattern), window })))
    }

    /// An event that is counted or added up, read again with `an opponent` as the same one each time.
    fn of_one_player(&mut self, tree: &'a t::Happening, event: Event<'a>, gap: Option<Sort>) -> Checked<Event<'a>> {
        if event.anyone.is_empty() {
            return Ok(event);
        }
        event.anyone.iter().try_for_each(|(term, _)| self.single_out(term))?;
        self.event(tree, Purpose::History, gap)
    }

    /// `that attacked this turn`, `you cast this turn`
    pub(crate) fn did(&mut self, tree: &'a t::Happening, when: &t::Window, sort: Sort) -> Checked<Filter> {
        let (event, window) = (self.event(tree, Purpose::History, Some(sort))?, self.window(when, tree.span)?);
        self.finish_event(&event)?;
        let Some(role) = event.gap_role else { return event.lacks("to be about the thing described") };
        Ok(any_of(event.patterns().into_iter().map(|pattern| Filter::Did { role, pattern: Box::new(pattern), window })))
    }

    /// `the life you gained this turn`, `the damage that was dealt to you this turn`
    pub(crate) fn total_in_history(&mut self, total: &'a t::Total, span: Span) -> Checked<Value> {
        let t::Total { damage, is_excess, happening, window: when } = total;
        let window = self.window(when, span)?;
        let event = self.event(happening, Purpose::History, Some(Sort::default()))?;
        let mut event = self.of_one_player(happening, event, Some(Sort::default()))?;
        let is_of_it = match damage {
            Some(_) => event.pattern.kind == EventKind::Damage,
            None => matches!(event.pattern.kind, EventKind::GainLife | EventKind::LoseLife),
        };
        if !is_of_it || event.gap_role.is_some() || event.gap.is_some() {
            let words = self.words(span);
            fail!(
                WrongType,
                span,
                "`{words}` is not the amount of that event",
                "write it like `the life you gained this turn`"
            );
        }
        damage.iter().for_each(|kind| damage_of_kind(*kind, &mut event.pattern));
        event.pattern.with.set(Circumstances::EXCESS, *is_excess);
        self.finish_event(&event).map(|()| history(&event, window, true))
    }

    /// What follows `the number of times`.
    pub(crate) fn occurrences(&mut self, condition: &'a t::Condition) -> Checked<Value> {
        let test = match &condition.kind {
            // Each time counts, whichever player it was.
            t::ConditionKind::Clause { subject: Some(subject), tests, .. }
                if is_some_player(subject)
                    && let [t::Test { kind: t::TestKind::Happened(event, when), is_denied: false, .. }] =
                        &tests[..] =>
            {
                self.happened(event, when)?
            }
            _ => self.condition(condition)?,
        };
        let counts_each = matches!(&condition.kind, t::ConditionKind::Clause { tests, .. }
            if matches!(&tests[..], [t::Test { kind: t::TestKind::Happened(event, _), .. }] if is_of_one_item(event)));
        Ok(match test {
            Condition::Matches(selector, Filter::Marked(mark)) => Value::Stat(Stat::Mark(mark), selector),
            // Tokens or counters that come or go together are one event.
            Condition::Compare(Value::History { pattern, window, .. }, Comparison::AtLeast, Value::Constant(1))
                if counts_each =>
            {
                Value::History { pattern, window, amounts: true }
            }
            Condition::Compare(
                count @ Value::History { amounts: false, .. },
                Comparison::AtLeast,
                Value::Constant(1),
            ) => count,
            other => truth(other),
        })
    }
}
