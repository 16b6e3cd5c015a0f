//! What a number can still tell of the players who have left the game (800.4i).

use cardwright_ir::walk::Node;
use cardwright_ir::{Comparison, Condition, Filter, Relation, Selector, Value, Zone};

use super::Scope;
use crate::Player;
use crate::state::ids::Set;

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
    /// The members that a set has besides those in the game: players who left after doing what it asks about, or the
    /// cards and permanents that one particular player last had.
    #[cold]
    pub(crate) fn departed_among(&self, members: &Selector) -> Set {
        let (among, filter) = match members {
            Selector::All(filter) => (None, filter),
            Selector::Among(among, filter) => (Some(among), filter),
            _ => return Set::new(),
        };
        let state = &self.game.state;
        let mut found = Set::new();
        for player in Player::seated(state.seats.len()).filter(|&it| !state.is_present(it)) {
            if asks_for_deed(filter) && self.matches(filter, player.entity()) {
                found.extend(Some(player.entity()).filter(|&it| among.is_none_or(|among| self.contains(among, it))));
            } else if among.is_none() && self.singles_out(filter, player) {
                found.extend(state.seat(player).last_held.iter().copied().filter(|&it| self.matches(filter, it)));
            }
        }
        found
    }

    /// The members whose numbers are read.
    pub(crate) fn measured(&self, members: &Selector) -> Set {
        let mut all = self.read_all(members);
        if !self.game.state.unmerged.is_empty() {
            // The cards of a merged permanent that have come back are all of them what it became (730.3c).
            let mut cards = self.select(members);
            let known = cards.len();
            self.add_unmerged(&mut cards);
            all.extend(
                cards[known..].iter().map(|&it| self.read(it)).filter(|&it| self.record(it).is_in(Zone::Battlefield)),
            );
        }
        if self.game.state.lost != 0 {
            all.extend(self.departed_among(members));
        }
        all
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
