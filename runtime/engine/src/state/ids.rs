//! The small ids that a game is made of.

use std::fmt;
use std::hash::Hash;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// The most players that a game can have. The ids from 1 to this are kept for them, and a set of players is a byte.
pub const MAX_SEATS: usize = 8;

/// A player, named by their seat. Turn order is that of the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is a seat")]
pub enum Player {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

impl Player {
    /// Every seat that a game could have. [`Game::players`](crate::Game::players) has those of one game.
    pub const ALL: [Self; MAX_SEATS] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The players of a game with so many seats.
    pub fn seated(seats: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self::ALL.into_iter().take(seats)
    }

    /// 0 for A, 1 for B, and so on.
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
        formatter.pad(["A", "B", "C", "D", "E", "F", "G", "H"][self.index()])
    }
}

/// Some players in turn order (101.4).
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnOrder {
    /// Their bits, rotated so that the lowest is that of `first`.
    left: u8,
    first: Player,
}

impl TurnOrder {
    /// Those who have a bit in `players`, from one seat on.
    pub fn new(players: u8, first: Player) -> Self {
        Self { left: players.rotate_right(first as u32), first }
    }

    /// Likewise, from the seat after one.
    pub fn after(players: u8, last: Player) -> Self {
        Self::new(players, Player::ALL[(last.index() + 1) % MAX_SEATS])
    }

    /// How many seats come before a player's.
    pub fn place_of(self, player: Player) -> usize {
        (player.index() + MAX_SEATS - self.first.index()) % MAX_SEATS
    }
}

impl Iterator for TurnOrder {
    type Item = Player;

    fn next(&mut self) -> Option<Player> {
        let offset = std::num::NonZeroU8::new(self.left)?.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(Player::ALL[(self.first.index() + offset) % MAX_SEATS])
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
        if self.index() <= MAX_SEATS { Some(Player::ALL[self.index() - 1]) } else { None }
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
