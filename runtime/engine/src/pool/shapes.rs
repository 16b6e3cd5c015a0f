//! Recognises the shapes of ability that the engine treats specially.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Body, Change, Cost, Effect, EventKind, EventPattern, Filter, ManaCost, Mode, Name,
    Pip, Privilege, QualityRange, Relation, Role, Selector, Slot, Stat, Static, Status, Trigger, Value, newer_node,
};

use crate::state::masks::Layers;

#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn layer_of(change: &Change) -> Layers {
    match change {
        Change::Copy { .. } => Layers::COPY,
        Change::Controller(_) => Layers::CONTROL,
        Change::Reword { .. } | Change::Rename(_) => Layers::TEXT,
        Change::AddTypes(_)
        | Change::RemoveTypes(_)
        | Change::SetTypes(_)
        | Change::AddSubtypes(_)
        | Change::SetSubtypes(..) => Layers::TYPE,
        Change::AddColors(_) | Change::SetColors(_) => Layers::COLOR,
        Change::Grant { .. }
        | Change::GrantActivatedOf(_)
        | Change::Lose { .. }
        | Change::Withhold { .. }
        | Change::LoseListed(_)
        | Change::LoseAllAbilities => Layers::ABILITY,
        Change::SetSize { .. } => Layers::SET_SIZE,
        Change::AddSize { .. } => Layers::ADD_SIZE,
        Change::SwitchSize => Layers::SWITCH_SIZE,
        _ => newer_node(),
    }
}

/// The changes of an ability that does nothing but change its own object.
fn changes_to_this(ability: &Ability) -> Option<&[Change]> {
    let AbilityKind::Static { statements, .. } = &ability.kind else { return None };
    match &statements[..] {
        [Static::Modify { affected: Selector::This, changes }] if ability.conditions.is_empty() => Some(changes),
        _ => None,
    }
}

/// The power and the toughness that an ability defines (604.3), if that is all it does.
pub(crate) fn defined_size(ability: &Ability) -> Option<[Option<&Value>; 2]> {
    match (&ability.kind, changes_to_this(ability)?) {
        (AbilityKind::Static { defining: true, .. }, [Change::SetSize { power, toughness }]) => {
            Some([power.as_ref(), toughness.as_ref()])
        }
        _ => None,
    }
}

/// Whether the ability could decide what a player with priority can do, other than through the layers.
pub(crate) fn bears_on_moves(ability: &Ability) -> bool {
    match &ability.kind {
        AbilityKind::Triggered { .. } | AbilityKind::Replacement { .. } => false,
        AbilityKind::Static { statements, .. } => statements.iter().any(|statement| match statement {
            Static::Forbid(pattern) | Static::Require(pattern) | Static::Toll { pattern, .. } => {
                !is_declaration(pattern)
            }
            _ => true,
        }),
        _ => true,
    }
}

/// Whether all that a statement forbids is done by, or to, `This` or its host.
pub(crate) fn forbids_only_near(statement: &Static) -> bool {
    let host = Filter::Is(Selector::This.related(Relation::Host));
    let is_near = |filter: &Option<Filter>| is_only_this(filter) || filter.as_ref() == Some(&host);
    match statement {
        Static::Forbid(pattern) => is_near(&pattern.subject) || is_near(&pattern.other),
        statement => !matches!(statement, Static::Limit { .. }),
    }
}

pub(crate) fn rules_own_counters(ability: &Ability) -> bool {
    let is_own = |pattern: &EventPattern| pattern.kind == EventKind::AddCounters && is_only_this(&pattern.subject);
    match &ability.kind {
        AbilityKind::Replacement { patterns, .. } => patterns.iter().all(is_own),
        AbilityKind::Static { statements, .. } => {
            statements.iter().any(|it| matches!(it, Static::Forbid(pattern) if is_own(pattern)))
        }
        _ => false,
    }
}

pub(crate) fn designates(ability: &Ability) -> bool {
    let AbilityKind::Triggered { trigger: trigger @ Trigger::Immediate(_), body } = &ability.kind else { return false };
    matches!(trigger.core(), Trigger::State(_))
        && body.modes.iter().flat_map(|mode| &mode.steps).all(|step| matches!(step, Effect::Mark(..)))
}

pub(crate) fn is_announced(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Filter(Filter::Marked(_) | Filter::Related(Relation::Target, _) | Filter::Compare(Stat::Targets, ..))
            | Node::Selector(Selector::Related(Relation::Target, _))
            | Node::Value(Value::Stat(Stat::Mark(_), _))
    )
}

/// The keyword, or other tag, of the abilities whose activation a pattern is about.
pub(crate) fn keyword_priced_by(pattern: &EventPattern) -> Option<&Name> {
    let parts = match pattern.other.as_ref()? {
        Filter::And(parts) => &parts[..],
        only => std::slice::from_ref(only),
    };
    parts.iter().find_map(|part| if let Filter::Tagged(tag) = part { Some(tag) } else { None })
}

/// Whether an ability only says what another of its object's costs, and so is in truth a part of that one.
pub(crate) fn prices(rule: &Ability, priced: &Ability) -> bool {
    let is_of_it = |statement: &Static| {
        matches!(statement, Static::Reprice { pattern, .. }
    if is_only_this(&pattern.subject) && keyword_priced_by(pattern).is_some_and(|tag| priced.tags.contains(tag)))
    };
    matches!(&rule.kind, AbilityKind::Static { statements, .. } if !statements.is_empty() && statements.iter().all(is_of_it))
}

pub(crate) fn is_declaration(pattern: &EventPattern) -> bool {
    matches!(pattern.kind, EventKind::Attack | EventKind::Block)
}

/// Whether the filter picks out `This` by name, perhaps among others.
pub(crate) fn names_this(filter: &Filter) -> bool {
    match filter {
        Filter::Is(Selector::This) => true,
        Filter::Is(Selector::Union(parts)) => parts.contains(&Selector::This),
        Filter::And(parts) | Filter::Or(parts) => parts.iter().any(names_this),
        _ => false,
    }
}

pub(crate) fn is_only_this(filter: &Option<Filter>) -> bool {
    filter.as_ref().is_some_and(is_this)
}

fn is_this(filter: &Filter) -> bool {
    let this = Filter::Is(Selector::This);
    *filter == this || matches!(filter, Filter::And(parts) if parts.contains(&this))
}

pub(crate) fn is_entangled(body: &Body) -> bool {
    let reads_slot = |node| matches!(node, Node::Selector(Selector::Bound(Slot::Local(_))));
    let mut targets = body.modes.iter().flat_map(|mode| &mode.targets);
    targets.any(|target| target.likeness.is_some() || Node::Filter(&target.filter).contains(reads_slot))
        || body.modes.iter().any(|mode| prior_choice(mode).is_some())
}

pub(crate) fn has_mana_step(step: &Effect) -> bool {
    Node::Effect(step).contains(|node| matches!(node, Node::Action(Action::AddMana { .. })))
}

/// Whether the body has no target and could add mana (605.1).
pub(crate) fn adds_mana(body: &Body) -> bool {
    body.modes.iter().all(|mode| mode.targets.is_empty())
        && body.modes.iter().flat_map(|mode| &mode.steps).any(has_mana_step)
}

/// The mode's first step, if it is such a choice: what is chosen among, and the local slot that it sets.
pub(crate) fn prior_choice(mode: &Mode) -> Option<(&QualityRange, u8)> {
    let Effect::ChooseQuality { player: Selector::You, range, into: into @ Slot::Local(slot) } = mode.steps.first()?
    else {
        return None;
    };
    let reads_it = |node| matches!(node, Node::Filter(Filter::Quality(read)) if read == into);
    mode.targets.iter().any(|target| Node::Filter(&target.filter).contains(reads_it)).then_some((range, *slot))
}

/// Whether a static ability is only about casting its own card, so that nothing else need consult it.
pub(crate) fn is_own_term(ability: &Ability) -> bool {
    let AbilityKind::Static { statements, .. } = &ability.kind else { return false };
    let is_own = |statement: &Static| match statement {
        Static::Reprice { pattern, .. } => pattern.kind == EventKind::Cast && is_only_this(&pattern.subject),
        Static::Assist { spells: cards, .. } | Static::Allow { who: cards, privilege: Privilege::CastAsInstant } => {
            is_this(cards)
        }
        _ => false,
    };
    !statements.is_empty() && ability.zones.is_all() && statements.iter().all(is_own)
}

/// Whether tapping for mana cannot make the rest of a cost unpayable.
pub(crate) fn outlasts_mana(cost: &Cost) -> bool {
    !Node::Cost(cost).contains(|node| {
        matches!(
            node,
            Node::Filter(Filter::Status(Status::Tapped))
                | Node::Action(Action::Tap(_) | Action::Untap(_) | Action::PayMana { .. })
                | Node::Effect(Effect::Play { .. })
        )
    })
}

/// The least mana that a cost can come to by itself.
pub(crate) fn least_mana(cost: &ManaCost) -> u8 {
    let pips = cost.pips.iter().filter(|pip| !matches!(pip, Pip::OrLife(_))).count();
    u8::try_from(pips.saturating_add(cost.generic as usize)).unwrap_or(u8::MAX)
}

/// Likewise, where permanents may be tapped in place of mana.
pub(crate) fn least_mana_of(cost: &cardwright_ir::Cost) -> u8 {
    if cost.aided.is_some() { 0 } else { least_mana(&cost.mana) }
}

/// Whether a filter matches nothing but what `This` is attached to.
pub(crate) fn is_only_host(filter: &Option<Filter>) -> bool {
    let is_host =
        |it: &Filter| matches!(it, Filter::Is(Selector::Related(Relation::Host, of)) if matches!(**of, Selector::This));
    filter.as_ref().is_some_and(|it| is_host(it) || matches!(it, Filter::And(parts) if parts.iter().any(is_host)))
}

/// Damage from several sources at once is one event to such a replacement.
pub(crate) fn ignores_sources(patterns: &[EventPattern], steps: &[Effect]) -> bool {
    let asks = |node: Node<'_>| {
        matches!(
            node,
            Node::Value(Value::EventAmount | Value::Bound(_))
                | Node::Selector(Selector::Event(Role::Subject | Role::Actor))
        )
    };
    let is_any = |source: &Filter| matches!(source, Filter::Zone(_) | Filter::Not(_));
    patterns.iter().all(|it| it.subject.as_ref().is_none_or(is_any))
        && !steps.iter().any(|step| Node::Effect(step).contains(asks))
}
