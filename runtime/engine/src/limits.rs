//! The limits past which a game is cut short.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Flow;
use crate::{Game, Outcome};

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
    Permanents,
    Stack,
    Objects,
    Work,
    Abilities,
    Dependencies,
    Declarations,
    Selections,
    Payment,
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

impl Game<'_> {
    /// How many steps of abilities, and batches of events, this turn has had.
    pub fn work(&self) -> u32 {
        self.control.watch.work
    }

    /// Counts one piece of work, and ends a game that has outgrown a limit.
    pub(crate) fn spend_work(&mut self) -> Flow<()> {
        self.control.watch.work += 1;
        let limit = if self.control.watch.work > self.control.settings.max_work.min(MAX_WORK) {
            Limit::Work
        } else if self.world.objects.len() > MAX_OBJECTS {
            Limit::Objects
        } else {
            return Ok(());
        };
        Err(self.end(Outcome::Exceeded(limit)))
    }

    /// Counts one step of a search, and says whether it may go on. If not, its answer is unsure, and so the game is cut
    /// short before the next decision.
    pub(crate) fn spend_search(&self, steps_left: &mut u32, limit: Limit) -> bool {
        match steps_left.checked_sub(1) {
            Some(left) => *steps_left = left,
            None => _ = self.exceeded.set(limit),
        }
        self.exceeded.get().is_none()
    }

    pub(crate) fn make_room_on_stack(&mut self, more: usize) -> Flow<()> {
        let fits = self.world.stack.len().saturating_add(more) <= MAX_STACK;
        if fits { Ok(()) } else { Err(self.end(Outcome::Exceeded(Limit::Stack))) }
    }

    pub(crate) fn make_room_on_battlefield(&mut self, more: usize) -> Flow<()> {
        let fits = (self.world.battlefield.len() + self.world.entering.len()).saturating_add(more) <= MAX_PERMANENTS;
        if fits { Ok(()) } else { Err(self.end(Outcome::Exceeded(Limit::Permanents))) }
    }
}
