//! Recognises the shapes of ability that the engine treats specially.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Activated, Alteration, Arrival, Body, Change, ColorsOf, Cost, Effect, EventKind,
    EventPattern, Filter, ManaOutput, ManaRange, ManaTypes, Relation, Selector, Slot, Stat, Static, Subtypes, Timing,
    Trigger, Value, Zones, newer_node,
};

use crate::masks::{Layers, Rules};
use crate::stack::prior_choice;

/// How the solver can tell what an activated mana ability adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ManaShape {
    /// `{T}` for one mana of one of these types, and nothing else.
    Plain(ManaTypes),
    /// `{T}` for some amount of mana whose types are written, and nothing else.
    Fixed,
    /// By reading its one step that adds mana.
    Readable,
    /// Only by trying it.
    Irregular,
}

#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn layer_of(change: &Change) -> Layers {
    match change {
        Change::Copy { .. } => Layers::COPY,
        Change::Controller(_) => Layers::CONTROL,
        Change::Reword { .. } => Layers::TEXT,
        Change::AddTypes(_)
        | Change::RemoveTypes(_)
        | Change::SetTypes(_)
        | Change::AddSubtypes(_)
        | Change::SetSubtypes(..) => Layers::TYPE,
        Change::AddColors(_) | Change::SetColors(_) => Layers::COLOR,
        Change::Grant { .. } | Change::GrantActivatedOf(_) | Change::Lose { .. } | Change::LoseAllAbilities => {
            Layers::ABILITY
        }
        Change::SetSize { .. } => Layers::SET_SIZE,
        Change::AddSize { .. } => Layers::ADD_SIZE,
        Change::SwitchSize => Layers::SWITCH_SIZE,
        _ => newer_node(),
    }
}

pub(super) fn removes_abilities(change: &Change) -> bool {
    matches!(change, Change::LoseAllAbilities | Change::Lose { .. } | Change::SetSubtypes(..))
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

/// The pattern and the arrival of a replacement that only has a permanent enter tapped, or with so many counters.
pub(crate) fn fixed_arrival(ability: &Ability) -> Option<(&EventPattern, &Arrival)> {
    let AbilityKind::Replacement { patterns, steps } = &ability.kind else { return None };
    let ([pattern], [Effect::Alter(alterations)], []) = (&patterns[..], &steps[..], &ability.conditions[..]) else {
        return None;
    };
    let [Alteration::Arrive(arrival)] = &alterations[..] else { return None };
    let is_fixed = !(arrival.attacking || arrival.face_down || arrival.turned)
        && arrival.controller.is_none()
        && arrival.attached_to.is_none()
        && arrival.counters.iter().all(|(_, count)| matches!(count, Value::Constant(_)));
    is_fixed.then_some((pattern, arrival))
}

pub(super) fn is_idempotent(ability: &Ability) -> bool {
    let settles = |change: &Change| match change {
        Change::AddTypes(_)
        | Change::SetTypes(_)
        | Change::AddSubtypes(Subtypes::Listed(_))
        | Change::AddColors(ColorsOf::Listed(_))
        | Change::SetColors(ColorsOf::Listed(_))
        | Change::SetSize { power: Some(Value::Constant(_)), toughness: Some(Value::Constant(_)) } => true,
        Change::Grant { abilities, .. } => abilities.is_empty(),
        _ => false,
    };
    // A subtype takes only if its type is already there (205.3d).
    let is_in_order = |changes: &[Change]| {
        let mut later = changes.iter().skip_while(|it| !matches!(it, Change::AddSubtypes(_)));
        !later.any(|it| matches!(it, Change::AddTypes(_) | Change::SetTypes(_)))
    };
    changes_to_this(ability).is_some_and(|changes| changes.iter().all(settles) && is_in_order(changes))
}

/// Whether the ability could decide what a player with priority can do, other than through the layers.
pub(super) fn bears_on_moves(ability: &Ability) -> bool {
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

pub(super) fn lone_step(ability: &Ability) -> Option<&Effect> {
    let body = match &ability.kind {
        AbilityKind::Spell(body) | AbilityKind::Activated(Activated { body, .. }) => body,
        AbilityKind::Triggered { body, .. } => body,
        _ => return None,
    };
    match &body.modes.first()?.steps[..] {
        [step @ (Effect::Do { affected: None, amount: None, .. } | Effect::Establish { .. })] => Some(step),
        _ => None,
    }
}

/// Whether all that a statement forbids is done by, or to, `This` or its host.
pub(super) fn forbids_only_near(statement: &Static) -> bool {
    let host = Filter::Is(Selector::This.related(Relation::Host));
    let is_near = |filter: &Option<Filter>| is_only_this(filter) || filter.as_ref() == Some(&host);
    match statement {
        Static::Forbid(pattern) => is_near(&pattern.subject) || is_near(&pattern.other),
        statement => !matches!(statement, Static::Limit { .. }),
    }
}

/// The rule bits for a statement that shields something.
pub(super) fn guard_rules(statement: &Static) -> Rules {
    let is_for_itself = match statement {
        Static::Protection { of, .. } => *of == Selector::This,
        Static::Forbid(pattern) | Static::Limit { pattern, .. } if pattern.kind == EventKind::Target => {
            is_only_this(&pattern.subject)
        }
        _ => return Rules::empty(),
    };
    if is_for_itself { Rules::GUARD } else { Rules::GUARD | Rules::GUARDS_OTHERS }
}

pub(super) fn rules_own_counters(ability: &Ability) -> bool {
    let is_own = |pattern: &EventPattern| pattern.kind == EventKind::AddCounters && is_only_this(&pattern.subject);
    match &ability.kind {
        AbilityKind::Replacement { patterns, .. } => patterns.iter().all(is_own),
        AbilityKind::Static { statements, .. } => {
            statements.iter().any(|it| matches!(it, Static::Forbid(pattern) if is_own(pattern)))
        }
        _ => false,
    }
}

pub(super) fn designates(ability: &Ability) -> bool {
    let AbilityKind::Triggered { trigger: trigger @ Trigger::Immediate(_), body } = &ability.kind else { return false };
    matches!(trigger.core(), Trigger::State(_))
        && body.modes.iter().flat_map(|mode| &mode.steps).all(|step| matches!(step, Effect::Mark(..)))
}

pub(super) fn sheds_attachments(statement: &Static) -> bool {
    matches!(statement, Static::Protection { .. })
        || matches!(statement, Static::Forbid(pattern) if pattern.kind == EventKind::Attach)
}

pub(super) fn is_announced(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Filter(Filter::Marked(_) | Filter::Related(Relation::Target, _))
            | Node::Selector(Selector::Related(Relation::Target, _))
            | Node::Value(Value::Stat(Stat::Mark(_), _))
    )
}

pub(super) fn is_declaration(pattern: &EventPattern) -> bool {
    matches!(pattern.kind, EventKind::Attack | EventKind::Block)
}

/// Whether the filter picks out `This` by name, perhaps among others.
pub(super) fn names_this(filter: &Filter) -> bool {
    match filter {
        Filter::Is(Selector::This) => true,
        Filter::Is(Selector::Union(parts)) => parts.contains(&Selector::This),
        Filter::And(parts) | Filter::Or(parts) => parts.iter().any(names_this),
        _ => false,
    }
}

pub(super) fn is_only_this(filter: &Option<Filter>) -> bool {
    let this = Filter::Is(Selector::This);
    filter
        .as_ref()
        .is_some_and(|filter| *filter == this || matches!(filter, Filter::And(parts) if parts.contains(&this)))
}

pub(super) fn is_entangled(body: &Body) -> bool {
    let reads_slot = |node| matches!(node, Node::Selector(Selector::Bound(Slot::Local(_))));
    let mut targets = body.modes.iter().flat_map(|mode| &mode.targets);
    targets.any(|target| target.likeness.is_some() || Node::Filter(&target.filter).contains(reads_slot))
        || body.modes.iter().any(|mode| prior_choice(mode).is_some())
}

fn has_mana_step(step: &Effect) -> bool {
    Node::Effect(step).contains(|node| matches!(node, Node::Action(Action::AddMana { .. })))
}

/// Whether the body has no target and could add mana (605.1).
pub(super) fn adds_mana(body: &Body) -> bool {
    body.modes.iter().all(|mode| mode.targets.is_empty())
        && body.modes.iter().flat_map(|mode| &mode.steps).any(has_mana_step)
}

pub(super) fn mana_shape(ability: &Ability, activated: &Activated) -> ManaShape {
    let [mode] = &activated.body.modes[..] else { return ManaShape::Irregular };
    let Some((first, rest)) = mode.steps.split_first() else { return ManaShape::Irregular };
    let Effect::Do { action: Action::AddMana { player: Selector::You, output, amount, only_for }, .. } = first else {
        return ManaShape::Irregular;
    };
    let reads_choice = Node::Effect(first).contains(|node| {
        matches!(node, Node::Value(Value::X | Value::Bound(Slot::Local(_))) | Node::Selector(Selector::Bound(_)))
    });
    if reads_choice || activated.cost.mana.x > 0 || rest.iter().any(has_mana_step) {
        return ManaShape::Irregular;
    }
    let is_bare = rest.is_empty()
        && only_for.is_none()
        && activated.cost == Cost::tapping()
        && activated.timing == Timing::Instant
        && activated.per_turn.is_none()
        && activated.activator.is_none()
        && ability.conditions.is_empty()
        && ability.zones == Zones::BATTLEFIELD;
    let is_plain = is_bare && *amount == Value::Constant(1);
    let minds_payment =
        |node| matches!(node, Node::Filter(Filter::Status(_)) | Node::Value(Value::Stat(..) | Value::History { .. }));
    match output {
        ManaOutput::Exactly(types) if is_plain && types.len() == 1 => ManaShape::Plain(types[0].set()),
        ManaOutput::Exactly(_) if is_bare && !Node::Value(amount).contains(minds_payment) => ManaShape::Fixed,
        ManaOutput::OneOf(ManaRange::Types(types)) | ManaOutput::Mixed(ManaRange::Types(types)) if is_plain => {
            ManaShape::Plain(*types)
        }
        _ => ManaShape::Readable,
    }
}
