//! Steps that lock and unlock doors (709.5), and that meld cards (701.42).

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, fail};

use super::actors::Player;
use crate::algebra::*;
use crate::state::{Lowerer, Sort};
use crate::terms::{Habitat, Picking, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn turn_doors(
        &mut self,
        player: Player<'a>,
        rooms: &'a t::Picked,
        unlocks: bool,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let needs = if unlocks { unlocked_doors(Comparison::Less, 2) } else { unlocked_doors(Comparison::Greater, 0) };
        let picking = Picking { needs: Some(needs), ..Picking::new(&player, rooms.things.wanted) };
        self.act_on(rooms, picking, times, |what| {
            if unlocks { Action::Unlock { player, what } } else { Action::Lock { player, what } }
        })
    }

    /// Both are exiled, whatever they are. Only the card that is named then melds, and not a copy of it (701.42b).
    pub(super) fn meld(
        &mut self,
        player: Player<'a>,
        partner: &'a t::Operand,
        tapped: bool,
        attacking: bool,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let described = self.scoped(|this| this.describe(partner, Habitat::Battlefield))?;
        let Some(name) = described.parts.into_iter().find(|part| matches!(part, Filter::Named(_))) else {
            fail!(
                MissingWords,
                partner.span,
                "this doesn't say which card is the other of the pair",
                "add `named \"…\"`"
            );
        };
        let (this, partner) = (self.scope.this.clone(), self.choose(partner, &player)?.selector);
        let both = union(vec![this.clone(), partner.clone()]);
        self.emit(Action::Move { what: both, to: Destination::Exile { face_down: false } });
        let mut arrival = Arrival::default();
        (arrival.controller, arrival.tapped, arrival.attacking) = (Some(player), tapped, attacking);
        self.act(Action::Meld { what: this, with: among(partner, name), arrival }, Sort::of(Kinds::PERMANENT), false);
        Ok(())
    }
}
