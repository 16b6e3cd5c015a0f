//! The small ids that a game is made of.

use std::fmt;
use std::hash::Hash;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// The ids from 1 to this are kept for players, and a set of players is a byte.
const MAX_SEATS: usize = 8;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Player {
    /// The first seat.
    A,
    /// The second seat.
    B,
}

impl Player {
    /// In the order of their seats.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The other player.
    pub const fn opponent(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// 0 for A and 1 for B.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The player as a target, or as a party to an event.
    pub const fn entity(self) -> Entity {
        Entity::at(self as usize + 1)
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["A", "B"][self.index()])
    }
}

/// A player or an object. An object gets a new id whenever it changes zones (400.7), and the old id goes on naming it
/// as it last was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entity(NonZeroU32);

impl Entity {
    /// Stands for an ability that is being considered, or that will not use the stack. It is in no zone.
    pub(crate) const UNSTACKED: Self = Self::at(MAX_SEATS + 1);

    pub(crate) const fn at(index: usize) -> Self {
        match NonZeroU32::new(index as u32) {
            Some(id) => Self(id),
            None => Self(NonZeroU32::MAX),
        }
    }

    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize
    }

    /// The player that this is, if it is one.
    pub const fn player(self) -> Option<Player> {
        match self.0.get() {
            1 => Some(Player::A),
            2 => Some(Player::B),
            _ => None,
        }
    }
}

/// An id that names nothing in any zone.
impl Default for Entity {
    fn default() -> Self {
        Self::UNSTACKED
    }
}

/// A card of a [`Pool`](crate::Pool).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub(crate) u32);

/// A face of a card or token in a [`Pool`](crate::Pool).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(C, packed)]
pub struct FaceId(pub(crate) u32);

/// An ability in a [`Pool`](crate::Pool).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(C, packed)]
pub struct AbilityId(pub(crate) u32);

/// Some entities, in order and without repeats.
pub(crate) type Set = SmallVec<[Entity; 4]>;

pub(crate) fn set_of(only: Entity) -> Set {
    Set::from_buf_and_len([only; 4], 1)
}

/// Orders things by when they came to be (613.7). It also names a floating effect.
pub(crate) type Timestamp = NonZeroU32;
