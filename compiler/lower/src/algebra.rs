//! Builds IR terms in their simplest form, so that one meaning tends to have one IR.

use cardwright_ir::*;

pub(crate) const ZERO: Value = Value::Constant(0);
pub(crate) const ONE: Value = Value::Constant(1);
pub(crate) const ON_BATTLEFIELD: Filter = Filter::Zone(Zones::BATTLEFIELD);

fn only_or<T>(parts: Vec<T>, several: fn(Vec<T>) -> T) -> T {
    match <[T; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => several(parts),
    }
}

pub(crate) fn all_of(filters: impl IntoIterator<Item = Filter>) -> Filter {
    let mut parts = Vec::new();
    for filter in filters {
        match filter {
            Filter::And(inner) => parts.extend(inner),
            other if !parts.contains(&other) => parts.push(other),
            _ => {}
        }
    }
    only_or(parts, Filter::And)
}

pub(crate) fn any_of(filters: impl IntoIterator<Item = Filter>) -> Filter {
    let mut parts = Vec::new();
    for filter in filters {
        match (parts.last_mut(), filter) {
            (Some(Filter::Type(known)), Filter::Type(more)) => *known |= more,
            (Some(Filter::Color(known)), Filter::Color(more)) => *known |= more,
            (Some(Filter::Keyword(known)), Filter::Keyword(more)) => *known |= more,
            (_, Filter::Or(inner)) => parts.extend(inner),
            (_, other) => parts.push(other),
        }
    }
    only_or(parts, Filter::Or)
}

pub(crate) fn not(filter: Filter) -> Filter {
    match filter {
        Filter::Not(inner) => *inner,
        other => Filter::Not(Box::new(other)),
    }
}

/// Is a member.
pub(crate) fn is(selector: Selector) -> Filter {
    match selector {
        Selector::All(filter) => *filter,
        Selector::Related(Relation::Opponent, of) if *of == Selector::You => Filter::Opponent,
        other => Filter::Is(other),
    }
}

pub(crate) fn related(relation: Relation, filter: Filter) -> Filter {
    Filter::Related(relation, Box::new(filter))
}

pub(crate) fn unlocked_doors(how: Comparison, count: i32) -> Filter {
    Filter::Compare(Stat::UnlockedDoors, how, Box::new(Value::Constant(count)))
}

pub(crate) fn satisfies(condition: Condition) -> Filter {
    match condition {
        Condition::Matches(Selector::Candidate, filter) => filter,
        other => Filter::Satisfies(Box::new(other)),
    }
}

/// Adds a test to a role of a pattern.
pub(crate) fn narrow(role: &mut Option<Filter>, filter: Filter) {
    *role = Some(all_of(role.take().into_iter().chain([filter])));
}

pub(crate) fn among(selector: Selector, filter: Filter) -> Selector {
    match selector {
        _ if filter == Filter::And(Vec::new()) => selector,
        Selector::All(own) => Selector::all(all_of([*own, filter])),
        other => Selector::Among(Box::new(other), Box::new(filter)),
    }
}

pub(crate) fn union(selectors: Vec<Selector>) -> Selector {
    only_or(selectors, Selector::Union)
}

/// Whether a selector names the same things for as long as its ability lasts.
pub(crate) fn is_stable(selector: &Selector) -> bool {
    matches!(selector, Selector::This | Selector::You | Selector::Granter | Selector::Bound(Slot::Local(_)))
}

pub(crate) fn both(conditions: Vec<Condition>) -> Condition {
    only_or(conditions, Condition::And)
}

pub(crate) fn either(conditions: Vec<Condition>) -> Condition {
    only_or(conditions, Condition::Or)
}

pub(crate) fn negated(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        other => Condition::Not(Box::new(other)),
    }
}

pub(crate) fn is_positive(value: Value) -> Condition {
    Condition::Compare(value, Comparison::Greater, ZERO)
}

pub(crate) fn is_on_battlefield(selector: Selector) -> Condition {
    Condition::Exists(among(selector, ON_BATTLEFIELD))
}

/// 1 if it holds, and otherwise 0.
pub(crate) fn truth(condition: Condition) -> Value {
    Value::If { condition: Box::new(condition), then: Box::new(ONE), otherwise: Box::new(ZERO) }
}

pub(crate) fn product(left: Value, right: Value) -> Value {
    match (left, right) {
        (Value::Constant(left), Value::Constant(right)) => Value::Constant(left.saturating_mul(right)),
        (Value::Constant(0), _) | (_, Value::Constant(0)) => ZERO,
        (Value::Constant(1), other) | (other, Value::Constant(1)) => other,
        (left, right) => Value::Product(vec![left, right]),
    }
}

pub(crate) fn sum(left: Value, right: Value) -> Value {
    match (left, right) {
        (Value::Constant(left), Value::Constant(right)) => Value::Constant(left.saturating_add(right)),
        (Value::Constant(0), other) | (other, Value::Constant(0)) => other,
        (left, right) => Value::Sum(vec![left, right]),
    }
}

pub(crate) fn negative(value: Value) -> Value {
    product(Value::Constant(-1), value)
}

pub(crate) fn when(condition: Condition, then: Vec<Effect>) -> Effect {
    Effect::If { condition, then, otherwise: Vec::new() }
}

pub(crate) fn statics(statements: Vec<Static>) -> AbilityKind {
    AbilityKind::Static { statements, defining: false }
}

pub(crate) fn moving(from: Zones, to: Zones, subject: Filter) -> EventPattern {
    EventPattern::new(EventKind::Move).between(from, to).with_role(Role::Subject, subject)
}
