//! What is known of a player's moves between listings, so that one who can only pass is not asked.

use serde::{Deserialize, Serialize};

use crate::masks::{Concerns, Touch};
use crate::world::{Seat, World};
use crate::{Game, Player};

/// What a glance tells of a move whose timing is right.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Legal,
    Illegal,
    /// No mana would make it legal until one of these parts of the game changes, a permanent of its player's untaps or
    /// ages, or some object's traits change.
    Dormant(Touch),
}

impl From<bool> for Verdict {
    fn from(is_legal: bool) -> Self {
        if is_legal { Self::Legal } else { Self::Illegal }
    }
}

/// Lower bounds on the mana that a player's moves cost outside a main phase. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(8))]
pub(crate) struct Readiness {
    cheapest: u16,
    /// It leaves out the dormant moves, and holds until something in `awaits` changes.
    cheapest_awake: u16,
    awaits: Touch,
}

impl Readiness {
    #[inline]
    pub const fn from_price(price: u16) -> Self {
        Self { cheapest: price, cheapest_awake: price, awaits: Touch::empty() }
    }

    #[inline]
    pub fn allow_for(&mut self, price: u16) {
        (self.cheapest, self.cheapest_awake) = (self.cheapest.min(price), self.cheapest_awake.min(price));
    }

    #[inline]
    pub(super) fn note(&mut self, price: u16, verdict: Verdict) {
        match verdict {
            Verdict::Dormant(awaits) => (self.cheapest, self.awaits) = (self.cheapest.min(price), self.awaits | awaits),
            Verdict::Legal | Verdict::Illegal => self.allow_for(price),
        }
    }

    /// Takes the dormant moves to be possible again.
    #[inline]
    pub fn wake(&mut self) {
        self.cheapest_awake = self.cheapest;
    }

    pub fn covers(self, price: u16) -> bool {
        self.cheapest <= price
    }
}

/// What has changed since each player's latest listing: A's in the low half, and B's in the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Changes(u32);

impl Changes {
    #[inline(always)]
    pub fn note(&mut self, touched: Touch) {
        self.0 |= u32::from(touched.bits()) * 0x1_0001;
    }

    #[inline(always)]
    fn of(self, player: Player) -> Touch {
        Touch::from_bits_retain((self.0 >> (16 * player.index())) as u16)
    }
}

impl World {
    #[inline]
    pub(super) fn keep_readiness(&mut self, player: Player, readiness: Readiness) {
        self.seat_mut(player).readiness = readiness;
        if !readiness.awaits.is_empty() {
            self.changes.0 &= 0xffff_0000 >> (16 * player.index());
        }
    }

    pub fn forget_readiness(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.readiness = Readiness::default());
    }
}

impl Game<'_> {
    /// Whether it is already known that the player has no move, apart from those of a main phase.
    #[inline]
    pub(crate) fn has_no_response(&self, player: Player) -> bool {
        let Seat { tally, readiness, .. } = self.world.seat(player);
        tally.is_below(readiness.cheapest)
            || self.world.idle & player.bit() != 0
            || tally.is_below(readiness.cheapest_awake) && !self.world.changes.of(player).intersects(readiness.awaits)
    }

    /// Whether it is already known that the player can only pass.
    #[inline]
    pub(crate) fn is_idle(&self, player: Player) -> bool {
        self.has_no_response(player) && !self.is_sorcery_time(player)
    }

    /// The player has turned out to have no move.
    pub(crate) fn note_idle(&mut self, player: Player) {
        if self.control.taken_back.is_empty() && !self.world.concerns.contains(Concerns::STEPS) {
            self.world.idle |= player.bit();
        }
    }
}
