//! What a count can still find of the players who have left the game (800.4i).

use cardwright_ir::walk::Node;
use cardwright_ir::{Comparison, Condition, Filter, Relation, Selector, Value};

use super::Scope;
use crate::Player;

/// Whether a player can match only by having done something, or had it done to them.
fn asks_for_deed(filter: &Filter) -> bool {
    match filter {
        Filter::And(parts) => parts.iter().any(asks_for_deed),
        Filter::Or(parts) => parts.iter().all(asks_for_deed),
        Filter::Did { .. } => true,
        Filter::PlayerSatisfies(_, condition) => tells_of_deed(condition),
        _ => false,
    }
}

fn tells_of_deed(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) => parts.iter().any(tells_of_deed),
        Condition::Or(parts) => parts.iter().all(tells_of_deed),
        Condition::Matches(_, filter) => asks_for_deed(filter),
        Condition::Compare(number, Comparison::AtLeast | Comparison::Greater, _) => {
            Node::Value(number).contains(|it| matches!(it, Node::Value(Value::History { .. })))
        }
        _ => false,
    }
}

impl Scope<'_> {
    /// How many members a set has besides those in the game: players who left after doing what it asks about, or the
    /// cards and permanents that one particular player last had.
    #[cold]
    pub(crate) fn departed_among(&self, members: &Selector) -> usize {
        let (among, filter) = match members {
            Selector::All(filter) => (None, filter),
            Selector::Among(among, filter) => (Some(among), filter),
            _ => return 0,
        };
        let state = &self.game.state;
        let found = |player: Player| {
            if asks_for_deed(filter) && self.matches(filter, player.entity()) {
                usize::from(among.is_none_or(|among| self.contains(among, player.entity())))
            } else if among.is_none() && self.singles_out(filter, player) {
                state.seat(player).last_held.iter().filter(|&&it| self.matches(filter, it)).count()
            } else {
                0
            }
        };
        Player::seated(state.seats.len()).filter(|&it| !state.is_present(it)).map(found).sum()
    }

    /// Whether a filter asks for what this one player owns or controls.
    fn singles_out(&self, filter: &Filter, player: Player) -> bool {
        match filter {
            Filter::And(parts) => parts.iter().any(|part| self.singles_out(part, player)),
            Filter::Related(Relation::Owner | Relation::Controller, whose) => {
                matches!(&**whose, Filter::Is(whose) if self.select(whose)[..] == [player.entity()])
            }
            _ => false,
        }
    }
}
