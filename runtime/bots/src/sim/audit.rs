//! Plays games to find faults in the engine or the bots, and goes on after each.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cardwright_engine::{Game, Outcome};
use rayon::prelude::*;
use serde::Serialize;

use super::{Matchup, Spectator};
use crate::Unbuildable;

/// What [`Matchup::audit`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many games were begun.
    pub games: u64,
    /// Those in which every position was checked.
    pub audited: u64,
    /// The indices of the draws by an endless loop or a limit. They are no faults, but may hide one.
    pub cut_short: Vec<u64>,
    /// In the order of their games.
    pub faults: Vec<Fault>,
}

/// A panic, or a position that failed [`Game::audit`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The index of the game.
    pub game: u64,
    /// What went wrong.
    pub message: String,
}

impl Matchup<'_> {
    /// Plays the games with these indices as [`play`](Self::play) would, and lists those that panic. In each whose index
    /// is a multiple of `stride`, unless that is 0, every position must also pass [`Game::audit`], which is slow.
    pub fn audit(&self, games: Range<u64>, stride: u64, spectator: &impl Spectator) -> Result<Audit, Unbuildable> {
        let audits = games.into_par_iter().map(|index| {
            let is_audited = stride > 0 && index.is_multiple_of(stride);
            let mut audit = Audit { games: 1, audited: is_audited.into(), ..Audit::default() };
            let ending = catch_unwind(AssertUnwindSafe(|| self.try_out(index, is_audited, spectator)));
            match ending.unwrap_or_else(|panic| Ok(Err(format!("a panic: {}", message_of(&*panic)))))? {
                Ok(Some(Outcome::Won(_) | Outcome::Draw)) => {}
                Ok(_) => audit.cut_short.push(index),
                Err(message) => audit.faults.push(Fault { game: index, message }),
            }
            Ok(audit)
        });
        audits.try_reduce(Audit::default, |one, other| Ok(one.plus(other)))
    }

    fn try_out(
        &self,
        index: u64,
        is_audited: bool,
        spectator: &impl Spectator,
    ) -> Result<Result<Option<Outcome>, String>, Unbuildable> {
        let (setup, mut bots) = self.prepare(index)?;
        let mut game = Game::new(self.pool, &setup);
        while let Some(decision) = game.decision() {
            if is_audited && let Err(fault) = game.audit() {
                return Ok(Err(format!("in turn {}, {fault}", game.turn())));
            }
            let position = bots[decision.player.index()].pick(&game, decision);
            game.answer_nth(position).expect("a bot picks one of the options");
        }
        spectator.game_over(index, &game);
        Ok(Ok(game.outcome()))
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("it gave no message")
}

impl Audit {
    fn plus(mut self, mut other: Self) -> Self {
        self.games += other.games;
        self.audited += other.audited;
        self.cut_short.append(&mut other.cut_short);
        self.faults.append(&mut other.faults);
        self
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "Games: {}. Audited: {}. Faults: {}.", self.games, self.audited, self.faults.len())?;
        self.faults.iter().try_for_each(|fault| writeln!(formatter, "  game {}: {}", fault.game, fault.message))?;
        if !self.cut_short.is_empty() {
            let games: Vec<String> = self.cut_short.iter().map(u64::to_string).collect();
            writeln!(formatter, "Games cut short by an endless loop or a limit: {}.", games.join(", "))?;
        }
        Ok(())
    }
}
