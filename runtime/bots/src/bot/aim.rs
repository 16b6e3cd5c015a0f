//! Whether a script helps or harms what it is aimed at.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, Amount, Card, Change, CounterKind, Destination, Effect, EventKind, EventPattern, Relation, Selector,
    Static, Target, Value, Zones,
};

use super::potency::{TYPICAL_AMOUNT, estimate, is_own};

/// What being a target of an ability is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Help,
    Harm,
    /// It kills a creature with this much toughness or less.
    Wound(i32),
}

/// Looks for harm done to some of the things that a script names.
struct HarmReader<'a> {
    card: &'a Card,
    is_victim: &'a dyn Fn(&Selector) -> bool,
    /// Where the victims are.
    zones: Zones,
}

impl HarmReader<'_> {
    fn aim(&self, root: Node<'_>) -> Aim {
        self.aim_within(root, 3)
    }

    /// `depth` bounds the abilities that are followed, for one may establish itself.
    fn aim_within(&self, root: Node<'_>, depth: u8) -> Aim {
        let mut found = Aim::Help;
        root.walk(&mut |node| {
            let aim = match node {
                Node::Action(action) => self.aim_of_action(action),
                Node::Static(statement) => self.aim_of_statement(statement),
                Node::Effect(Effect::Choose { among, .. }) if self.names(Node::Selector(among)) => Aim::Harm,
                Node::Effect(Effect::Establish { ability, .. }) if depth > 0 => {
                    self.aim_within(Node::Ability(&self.card.abilities[usize::from(ability.0)]), depth - 1)
                }
                _ => Aim::Help,
            };
            if found == Aim::Help || aim == Aim::Harm {
                found = aim;
            }
        });
        found
    }

    fn names(&self, node: Node<'_>) -> bool {
        node.contains(|node| matches!(node, Node::Selector(selector) if (self.is_victim)(selector)))
    }

    fn aim_of_action(&self, action: &Action) -> Aim {
        let (victims, aim) = match action {
            Action::Damage { to, amount: Amount::Each(value @ Value::Constant(_)), .. } => {
                (to, Aim::Wound(estimate(value)))
            }
            Action::Damage { to, .. } => (to, Aim::Wound(TYPICAL_AMOUNT + 1)),
            Action::AddCounters { to, kind: CounterKind::Named(kind), .. } if kind.as_str().starts_with('-') => {
                (to, Aim::Harm)
            }
            Action::Move { to: Destination::Battlefield(_), .. } => return Aim::Help,
            Action::Move { to: Destination::Hand | Destination::Library { .. }, .. }
                if Zones::CARDS.contains(self.zones) =>
            {
                return Aim::Help;
            }
            Action::Move { what, .. }
            | Action::Destroy { what, .. }
            | Action::Sacrifice { what, .. }
            | Action::Counter { what, .. }
            | Action::Discard(what)
            | Action::Tap(what)
            | Action::RemoveFromCombat(what)
            | Action::LoseGame(what)
            | Action::ControlPlayers { controlled: what, .. }
            | Action::LoseLife { players: what, .. }
            | Action::Mill { players: what, .. } => (what, Aim::Harm),
            _ => return Aim::Help,
        };
        if self.names(Node::Selector(victims)) { aim } else { Aim::Help }
    }

    fn aim_of_statement(&self, statement: &Static) -> Aim {
        let aim_of_change = |change: &Change| match change {
            Change::AddSize { power, toughness } if estimate(power) + estimate(toughness) < 0 => {
                Some(if estimate(toughness) < 0 { Aim::Wound(-estimate(toughness)) } else { Aim::Harm })
            }
            Change::Controller(_) | Change::Lose { .. } | Change::Withhold { .. } | Change::LoseAllAbilities => {
                Some(Aim::Harm)
            }
            _ => None,
        };
        match statement {
            Static::Modify { affected, changes } if self.names(Node::Selector(affected)) => {
                changes.iter().find_map(aim_of_change).unwrap_or(Aim::Help)
            }
            Static::Forbid(EventPattern {
                kind: EventKind::Attack | EventKind::Block | EventKind::Untap,
                subject,
                ..
            }) if subject.as_ref().is_some_and(|it| self.names(Node::Filter(it))) => Aim::Harm,
            _ => Aim::Help,
        }
    }
}

/// What some steps do to one of their targets.
pub(super) fn at_target(card: &Card, target: &Target, steps: &[Effect]) -> Aim {
    let is_victim = |selector: &Selector| matches!(selector, Selector::Bound(slot) if *slot == target.slot);
    let (zones, _) = target.filter.domain();
    let reader = HarmReader { card, is_victim: &is_victim, zones: if zones.is_empty() { Zones::all() } else { zones } };
    steps.iter().map(|step| reader.aim(Node::Effect(step))).find(|&aim| aim != Aim::Help).unwrap_or(Aim::Help)
}

/// What an Aura does to what it enchants.
pub(super) fn of_aura(card: &Card) -> Aim {
    let is_victim = |selector: &Selector| matches!(selector, Selector::Related(Relation::Host, _));
    let reader = HarmReader { card, is_victim: &is_victim, zones: Zones::BATTLEFIELD };
    let harms = card.abilities.iter().any(|ability| reader.aim(Node::Ability(ability)) != Aim::Help);
    if harms { Aim::Harm } else { Aim::Help }
}

/// Whether a step harms anything but its own source and controller.
pub(super) fn harms_permanents(card: &Card, step: &Effect) -> bool {
    let reader = HarmReader { card, is_victim: &|selector| !is_own(selector), zones: Zones::BATTLEFIELD };
    reader.aim(Node::Effect(step)) != Aim::Help
}
