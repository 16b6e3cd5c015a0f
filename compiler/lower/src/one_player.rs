//! Finds several players where the IR has room for one, and would take the first.

use cardwright_ir::walk::Node;
use cardwright_ir::*;

fn are_several(players: &Selector) -> bool {
    match players {
        Selector::Related(relation, _) => *relation == Relation::Opponent,
        Selector::Among(all, _) => are_several(all),
        Selector::All(filter) => match &**filter {
            Filter::And(parts) => parts.contains(&Filter::Opponent),
            other => matches!(other, Filter::Player | Filter::Opponent),
        },
        _ => false,
    }
}

fn controller(destination: &Destination) -> Option<&Selector> {
    if let Destination::Battlefield(arrival) = destination { arrival.controller.as_ref() } else { None }
}

/// The one player that a node names, and what they do.
fn only_player(node: Node<'_>) -> Option<(&Selector, &'static str)> {
    const CONTROL: &str = "control a permanent";
    Some(match node {
        Node::Effect(
            Effect::Choose { player, .. }
            | Effect::ChooseQuality { player, .. }
            | Effect::ChooseNumber { player, .. }
            | Effect::ChooseBranch { player, .. },
        ) => (player, "make a choice"),
        Node::Effect(Effect::Establish {
            duration: Duration::Until(_, Some(player)) | Duration::Through(_, Some(player)),
            ..
        }) => (player, "have the turn in which this ends"),
        Node::Action(Action::PayMana { player, .. }) => (player, "make a payment"),
        Node::Action(Action::Attach { to, .. }) => (to, "be what a permanent is attached to"),
        Node::Action(Action::Move { to, .. }) | Node::Alteration(Alteration::Destination(to)) => {
            (controller(to)?, CONTROL)
        }
        Node::Action(Action::Create { arrival, .. }) | Node::Alteration(Alteration::Arrive(arrival)) => {
            (arrival.controller.as_ref()?, CONTROL)
        }
        Node::Change(Change::Controller(player)) => (player, CONTROL),
        Node::Alteration(Alteration::Actor(player) | Alteration::Recipient(player)) => {
            (player, "take another's place in an event")
        }
        _ => return None,
    })
}

/// What some abilities have several players do, though only one can.
pub(crate) fn deed_of_several(abilities: &[Ability]) -> Option<&'static str> {
    let mut deed = None;
    for ability in abilities {
        Node::Ability(ability)
            .walk(&mut |node| deed = deed.or(only_player(node).filter(|it| are_several(it.0)).map(|it| it.1)));
    }
    deed
}
