//! Mana: pools, costs, and the one solver that says both whether a cost can be paid and how.

mod payment;
mod probe;
mod solver;
mod supply;
mod tally;

use cardwright_ir::{EventKind, ManaCost, ManaType, ManaTypes, Pip, Privilege, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use payment::Payment;
pub(crate) use supply::Purse;
pub(crate) use tally::{Known, Need, Tally};

use crate::masks::{Kinds, Touch};
use crate::pool::RestrictionId;
use crate::{Entity, Game, Player};

/// The events of tapping a permanent for mana.
pub(crate) const TAPPING: Kinds = Kinds::of(EventKind::Tap).with(EventKind::Mana).with(EventKind::Activate);

/// More colored symbols than this in one total cost make it unpayable.
const MAX_PIPS: usize = 200;

/// Some mana in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mana {
    pub kind: ManaType,
    pub amount: u32,
    pub source: Entity,
    pub is_snow: bool,
    pub restriction: Option<RestrictionId>,
}

/// Mana that has to be paid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Due {
    pub generic: u32,
    pub pips: SmallVec<[Pip; 8]>,
}

impl Due {
    pub fn of(cost: &ManaCost, x: i32) -> Self {
        let generic = cost.generic.saturating_add(u32::from(cost.x).saturating_mul(x.max(0).unsigned_abs()));
        Self { generic, pips: SmallVec::from_slice(&cost.pips) }
    }

    pub fn is_nothing(&self) -> bool {
        self.generic == 0 && self.pips.is_empty()
    }

    /// How much mana it is, with one for each symbol.
    pub fn size(&self) -> u32 {
        self.generic.saturating_add(self.pips.len() as u32)
    }

    pub fn add(&mut self, other: &Self, times: i32) {
        let times = times.max(0).unsigned_abs();
        self.generic = self.generic.saturating_add(other.generic.saturating_mul(times));
        if self.pips.len().saturating_add(other.pips.len().saturating_mul(times as usize)) > MAX_PIPS {
            self.generic = u32::MAX;
        } else if !other.pips.is_empty() {
            (0..times).for_each(|_| self.pips.extend_from_slice(&other.pips));
        }
    }

    /// 118.7
    pub fn reduce(&mut self, by: &Self) {
        for reduction in &by.pips {
            let exact = self.pips.iter().position(|pip| pip == reduction);
            let hybrid = || self.pips.iter().position(|pip| pip.colors().intersects(reduction.colors()));
            if let Some(at) = exact.or_else(hybrid) {
                self.pips.remove(at);
            }
        }
        let mut left = by.generic.saturating_sub(self.generic);
        self.generic = self.generic.saturating_sub(by.generic);
        while let Some(at) = self.pips.iter().position(|pip| matches!(pip, Pip::OrTwo(_))).filter(|_| left >= 2) {
            self.pips.remove(at);
            left -= 2;
        }
    }
}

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
