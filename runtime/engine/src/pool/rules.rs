//! Which of the rules an ability bears on, and what a game must keep track of for its sake.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityClass, Action, Change, CostChange, EventKind, EventPattern, Filter, Keywords, Pile, Price,
    Privilege, Relation, Selector, Stat, Static, Status, Types, Value, Window, Zones, newer_node,
};

use super::joint::joint_rules;
use super::shapes::{is_declaration, is_only_this};
use crate::state::masks::{Concerns, Rules, TAPPING};

#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn rules_of(ability: &Ability, statement: &Static) -> Rules {
    let grants = |change: &Change| matches!(change, Change::Grant { abilities, .. } if !abilities.is_empty());
    let cheapens = |does: bool| if does { Rules::CHEAPENS_SPELLS } else { Rules::empty() };
    match statement {
        // What is granted may change a cost, and the index cannot know that until the spell is on the stack.
        Static::Modify { affected: Selector::All(filter), changes }
            if filter.domain().0 == Zones::STACK && changes.iter().any(grants) =>
        {
            Rules::ENDOWS_SPELLS | Rules::REPRICE_SPELL | Rules::ASSIST | Rules::CHEAPENS_SPELLS
        }
        Static::Modify { .. } => Rules::empty(),
        Static::Forbid(pattern) => Rules::FORBID | joint_rules(ability, pattern.kind),
        Static::Require(_) => Rules::REQUIRE,
        Static::Limit { .. } => Rules::LIMIT,
        Static::Toll { .. } => Rules::TOLL,
        Static::Disregard { .. } => Rules::DISREGARD,
        Static::Protection { .. } => Rules::PROTECTION,
        Static::Allow { privilege, .. } => Rules::allowing(*privilege),
        Static::Adjust { .. } => Rules::ADJUST,
        Static::Reprice { pattern, change } if pattern.kind == EventKind::Cast => {
            Rules::REPRICE_SPELL | cheapens(is_reduction(change))
        }
        Static::Reprice { .. } => Rules::REPRICE_ABILITY,
        Static::Permit { price, .. } => Rules::PERMIT | cheapens(*price != Price::Normal),
        Static::Assist { .. } => Rules::ASSIST | Rules::CHEAPENS_SPELLS,
        Static::KeepMana { .. } => Rules::allowing(Privilege::KeepMana),
        Static::LifeForMana { .. } => Rules::REPRICE_SPELL | Rules::REPRICE_ABILITY | Rules::CHEAPENS_SPELLS,
        Static::Show { .. } => Rules::SHOW,
        Static::Retrigger { .. } | Static::Silence { .. } | Static::Mute(_) => Rules::RETRIGGER,
        Static::Goad(_) => Rules::GOAD,
        _ => newer_node(),
    }
}

fn is_reduction(change: &CostChange) -> bool {
    matches!(change, CostChange::Less { .. } | CostChange::LessDownToOne(_) | CostChange::LessCostOf(_))
}

/// Whether a filter on abilities says in so many words that it leaves out mana abilities.
fn spares_mana(filter: &Filter) -> bool {
    match filter {
        Filter::And(parts) => parts.iter().any(spares_mana),
        Filter::Not(inner) => **inner == Filter::Ability(AbilityClass::Mana),
        Filter::Ability(class) => *class == AbilityClass::Loyalty,
        _ => false,
    }
}

/// How a statement bears on what mana abilities make.
pub(crate) fn mana_rules(statement: &Static) -> Rules {
    let reaches = |it: &EventPattern| {
        TAPPING.hears(it.kind) && !(it.kind == EventKind::Activate && it.other.as_ref().is_some_and(spares_mana))
    };
    match statement {
        Static::Forbid(pattern) | Static::Limit { pattern, .. } if reaches(pattern) => Rules::HINDERS_MANA,
        Static::Reprice { pattern, change } if reaches(pattern) => match change {
            CostChange::AnyColor | CostChange::Substitute(_) => Rules::HELPS_MANA,
            _ if is_reduction(change) => Rules::empty(),
            _ => Rules::HINDERS_MANA,
        },
        Static::Disregard { pattern, .. } if reaches(pattern) => Rules::HELPS_MANA,
        Static::Allow { privilege: Privilege::SpendAsAnyColor, .. } => Rules::HELPS_MANA,
        _ => Rules::empty(),
    }
}

pub(crate) fn concerns_of(node: Node<'_>) -> Concerns {
    match node {
        Node::Selector(
            Selector::Slice { pile: Pile::GraveyardTop | Pile::GraveyardBottom, .. } | Selector::Topmost { .. },
        ) => Concerns::GRAVEYARD_ORDER,
        Node::Selector(Selector::Past { pattern, window })
        | Node::Filter(Filter::Did { pattern, window, .. })
        | Node::Value(Value::History { pattern, window, .. }) => {
            let mut concerns = Concerns::history_of(pattern.kind);
            concerns.set(Concerns::EARLIER_TURNS, matches!(window, Window::ThisGame | Window::YourLastTurn));
            concerns.set(Concerns::LAST_TURN, matches!(window, Window::LastTurn));
            concerns
        }
        Node::Static(Static::Limit { pattern, .. }) if !is_declaration(pattern) => Concerns::history_of(pattern.kind),
        Node::Filter(Filter::Status(Status::NewSinceLastUpkeep)) => Concerns::UPKEEPS,
        Node::Filter(Filter::Compare(Stat::ManaSpent(_) | Stat::ColorsSpent, ..))
        | Node::Value(Value::Stat(Stat::ManaSpent(_) | Stat::ColorsSpent, _)) => Concerns::MANA_SPENT,
        Node::Value(Value::ManaSpent { .. }) => Concerns::MANA_SPENT,
        Node::Action(Action::Copy { .. })
        | Node::Filter(Filter::Related(Relation::Target, _) | Filter::Compare(Stat::Targets, ..))
        | Node::Selector(Selector::Related(Relation::Target, _)) => Concerns::SPELL_COPIES,
        Node::Change(Change::AddTypes(types) | Change::SetTypes(types)) => {
            Concerns::of_traits(*types, Keywords::empty())
        }
        Node::Change(Change::Grant { keywords, .. }) => Concerns::of_traits(Types::empty(), *keywords),
        Node::Pattern(pattern) if pattern.kind == EventKind::Create && pattern.subject.is_some() => {
            Concerns::TOKEN_KINDS
        }
        Node::Action(Action::SetTimeOfDay(_)) => Concerns::of_day_and_night(),
        Node::Filter(Filter::Compare(Stat::BasePower | Stat::BaseToughness, ..))
        | Node::Value(Value::Stat(Stat::BasePower | Stat::BaseToughness, _)) => Concerns::BASE_SIZES,
        Node::Change(Change::SwitchSize) => Concerns::SIZE_SWITCHES,
        Node::Filter(Filter::Compare(Stat::SpellsCast | Stat::TurnsTaken, ..))
        | Node::Value(Value::Stat(Stat::SpellsCast | Stat::TurnsTaken, _)) => Concerns::TALLIES,
        Node::Filter(Filter::CastFrom(_)) => Concerns::CAST_FROM,
        _ => Concerns::empty(),
    }
}
/// The rule bits for a statement that shields something.
pub(crate) fn guard_rules(statement: &Static) -> Rules {
    let is_for_itself = match statement {
        Static::Protection { of, .. } => *of == Selector::This,
        Static::Forbid(pattern) | Static::Limit { pattern, .. } if pattern.kind == EventKind::Target => {
            is_only_this(&pattern.subject)
        }
        _ => return Rules::empty(),
    };
    if is_for_itself { Rules::GUARD } else { Rules::GUARD | Rules::GUARDS_OTHERS }
}

pub(crate) fn sheds_attachments(statement: &Static) -> bool {
    matches!(statement, Static::Protection { .. })
        || matches!(statement, Static::Forbid(pattern) if pattern.kind == EventKind::Attach)
}
