//! Games that would never end: loops, and the limits on size.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use cardwright_ir::Zone;
use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHasher};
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

/// How many resolutions in a row, with nothing but passes between, before positions are compared.
const QUIET_RESOLUTIONS: u32 = 16;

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
            Self::Selections => {
                write!(formatter, "the limit of {MAX_SELECTIONS} sets of targets tried for a legal one")
            }
        }
    }
}

/// Finds a repeated position by Brent's method, which keeps only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoopWatch {
    resolutions: u32,
    /// The outline and the hash of the position that is kept.
    landmark: (u64, u64),
    /// This turn's work.
    pub work: u32,
}

impl LoopWatch {
    /// A player has made a choice, so whatever repeats from here is not yet known to be forced.
    pub fn forget_positions(&mut self) {
        self.resolutions = 0;
    }
}

impl Game<'_> {
    /// Counts one piece of work, and ends a game that has outgrown a limit.
    pub(crate) fn spend_work(&mut self) -> Flow<()> {
        self.control.watch.work += 1;
        let limit = if self.control.watch.work > MAX_WORK {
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

    /// Called before each resolution: a position that recurs with no choice made is a draw (104.4b).
    pub(crate) fn watch_for_loop(&mut self) -> Flow<()> {
        self.control.watch.resolutions += 1;
        let LoopWatch { resolutions, landmark, .. } = self.control.watch;
        if resolutions < QUIET_RESOLUTIONS {
            return Ok(());
        }
        let outline = self.position_outline();
        if resolutions > QUIET_RESOLUTIONS && outline == landmark.0 && self.position_hash() == landmark.1 {
            return Err(self.end(Outcome::Loop));
        }
        if resolutions.is_power_of_two() {
            self.control.watch.landmark = (outline, self.position_hash());
        }
        Ok(())
    }

    /// A hash of a few numbers, which tells most positions apart without looking at every object.
    fn position_outline(&self) -> u64 {
        let world = &self.world;
        FxBuildHasher.hash_one((
            world.stack.len(),
            world.battlefield.len(),
            world.seats.each_ref().map(|seat| seat.life),
        ))
    }

    /// A hash of the position that leaves out ids and timestamps.
    fn position_hash(&self) -> u64 {
        let world = &self.world;
        let mut hasher = FxHasher::default();
        (world.turn.number, world.turn.step, world.rng.clone().next_u64()).hash(&mut hasher);
        (world.tables.floating.len(), world.tables.extra_turns.len()).hash(&mut hasher);
        let mut add = |entity| {
            let object = world.object(entity);
            let traits = &object.traits;
            (object.identity, object.zone, object.flags, object.damage, traits.form.face).hash(&mut hasher);
            (traits.controller, traits.types, traits.keywords, traits.power, traits.toughness).hash(&mut hasher);
            world.counters_on(entity).iter().for_each(|it| (it.kind, it.count).hash(&mut hasher));
        };
        world.players().into_iter().for_each(|player| add(player.entity()));
        Zone::ALL.into_iter().for_each(|zone| world.each_in(zone, &mut add));
        for seat in &world.seats {
            (seat.life, seat.mana.iter().map(|mana| u64::from(mana.amount)).sum::<u64>()).hash(&mut hasher);
        }
        hasher.finish()
    }
}
