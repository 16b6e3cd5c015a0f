//! Mana: pools, costs, and the one solver that says both whether a cost can be paid and how.
//!
//! [`supply`] lists the uses of each source, [`model`] groups them, [`solver`] finds how often to make each, [`order`]
//! when, and [`matching`] where each mana goes. [`plan`] chooses among ways by their [`harm`], and [`payment`] pays.

mod claims;
mod due;
mod harm;
mod matching;
mod model;
mod order;
mod payment;
mod plan;
mod probe;
mod solver;
mod supply;
mod tally;

use cardwright_ir::{EventKind, ManaType, ManaTypes, Privilege, Types};
use serde::{Deserialize, Serialize};

pub(crate) use claims::Claims;
pub(crate) use due::Due;
pub(crate) use payment::{Payment, Warning};
pub(crate) use supply::Purse;
pub(crate) use tally::{Known, Need, Tally};

use crate::masks::{Kinds, Touch};
use crate::pool::RestrictionId;
use crate::{Entity, Game, Player};

/// The events of tapping a permanent for mana.
pub(crate) const TAPPING: Kinds = Kinds::of(EventKind::Tap).with(EventKind::Mana).with(EventKind::Activate);

/// Some mana in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mana {
    pub kind: ManaType,
    pub amount: u32,
    pub source: Entity,
    pub is_snow: bool,
    pub restriction: Option<RestrictionId>,
}

/// The mana in a pool that is meant for one cost.
pub(crate) type Earmarks = Vec<plan::Earmark>;

fn first_type(types: ManaTypes) -> ManaType {
    ManaType::ALL[(types.bits().trailing_zeros() as usize).min(ManaType::ALL.len() - 1)]
}

impl Game<'_> {
    pub(crate) fn add_mana(
        &mut self,
        player: Player,
        source: Entity,
        amounts: [u16; 6],
        restriction: Option<RestrictionId>,
    ) {
        let is_snow = self.record(source).has_type(Types::SNOW);
        let pool = &mut self.world.seat_mut(player).mana;
        for (kind, amount) in ManaType::ALL.into_iter().zip(amounts).filter(|&(_, amount)| amount > 0) {
            let mana = Mana { kind, amount: amount.into(), source, is_snow, restriction };
            match pool.iter_mut().find(|known| Mana { amount: mana.amount, ..**known } == mana) {
                Some(known) => known.amount = known.amount.saturating_add(mana.amount),
                None => pool.push(mana),
            }
        }
        self.world.touch(Touch::MANA);
    }

    /// 500.5
    #[inline]
    pub(crate) fn empty_mana_pools(&mut self) {
        for player in Player::BOTH {
            if !self.world.seat(player).mana.is_empty() && !self.allows(player.entity(), Privilege::KeepMana, None) {
                self.world.seat_mut(player).mana.clear();
                self.world.touch(Touch::MANA);
            }
        }
    }
}
