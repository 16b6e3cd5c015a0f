//! How a game ends, and the limits past which it is cut short.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Player;

/// The most permanents there can be at once.
pub const MAX_PERMANENTS: usize = 5_000;

/// The most spells and abilities there can be on the stack, or waiting to go there.
pub const MAX_STACK: usize = 5_000;

/// The most objects there can be in a whole game, counting one for each zone change.
pub const MAX_OBJECTS: usize = 500_000;

/// The most steps of abilities, and batches of events, in one turn.
pub const MAX_WORK: u32 = 200_000;

/// The most abilities that one object can have.
pub(crate) const MAX_ABILITIES: usize = 1_000;

/// The most times that one effect is tried against another in one layer, to find which depends on which.
pub(crate) const MAX_DEPENDENCY_TESTS: u32 = 50_000;

/// The most partial declarations of attackers or blockers that one search looks at.
pub(crate) const MAX_DECLARATIONS: u32 = 200_000;

/// The most partial selections of targets that one search looks at.
pub(crate) const MAX_SELECTIONS: u32 = 50_000;

/// The most steps of one search for a way to pay mana.
pub(crate) const MAX_PAYMENT_EFFORT: u32 = 200_000;

/// A limit past which a game is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// [`Settings::max_turns`](crate::Settings::max_turns).
    Turns,
    /// [`MAX_PERMANENTS`].
    Permanents,
    /// [`MAX_STACK`].
    Stack,
    /// [`MAX_OBJECTS`].
    Objects,
    /// [`MAX_WORK`].
    Work,
    /// The abilities of one object.
    Abilities,
    /// The search for which continuous effect depends on which.
    Dependencies,
    /// The search for a legal attack or block.
    Declarations,
    /// The search for legal targets.
    Selections,
    /// The search for a way to pay mana.
    Payment,
    /// The mana in a pool.
    Mana,
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns => formatter.write_str("the limit on turns"),
            Self::Permanents => write!(formatter, "the limit of {MAX_PERMANENTS} permanents"),
            Self::Stack => write!(formatter, "the limit of {MAX_STACK} spells and abilities on the stack"),
            Self::Objects => write!(formatter, "the limit of {MAX_OBJECTS} objects in a game"),
            Self::Work => write!(formatter, "the limit of {MAX_WORK} steps in a turn"),
            Self::Abilities => write!(formatter, "the limit of {MAX_ABILITIES} abilities on one object"),
            Self::Dependencies => {
                write!(formatter, "the limit of {MAX_DEPENDENCY_TESTS} tests of which effect depends on which")
            }
            Self::Declarations => {
                write!(formatter, "the limit of {MAX_DECLARATIONS} attacks or blocks tried for a legal one")
            }
            Self::Payment => formatter.write_str("the limit on the search for a way to pay mana"),
            Self::Mana => write!(formatter, "the limit of {} mana added at once", u16::MAX),
            Self::Selections => {
                write!(formatter, "the limit of {MAX_SELECTIONS} sets of targets tried for a legal one")
            }
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// Every other player has lost (104.2a).
    Won(Player),
    /// All who were left lost at once, or an effect said so.
    Draw,
    /// A draw by a loop that nobody left (104.4b).
    Loop,
    /// A draw because the game outgrew one of the engine's limits.
    Exceeded(Limit),
}

impl Outcome {
    /// `None` for every kind of draw.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Won(player) => Some(player),
            _ => None,
        }
    }
}
