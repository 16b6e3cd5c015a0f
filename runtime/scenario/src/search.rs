//! Looks for a line of play that reaches the end of a scenario.
//!
//! The search is depth first, and is repeated with a growing allowance for departures from the first option of each
//! decision. Most decisions do not bear on the outcome, so a line that works is usually a few departures away.

use crate::play::{Fault, Play};

/// How many positions a search visits before it gives up.
pub(crate) const MAX_POSITIONS: u32 = 30_000;
/// How many open decisions one line of play may hold: more is a loop that somebody should leave.
const MAX_DEPTH: u32 = 1_000;
const MAX_ALLOWANCE: u32 = 100;

/// The line of play that came nearest to passing.
pub(crate) struct Miss<'a> {
    pub play: Play<'a>,
    pub fault: Fault,
    /// Some lines of play were never tried.
    pub gave_up: bool,
    pub had_choices: bool,
}

struct Search<'a> {
    positions: u32,
    /// A branch was left out for want of allowance.
    has_more: bool,
    was_cut: bool,
    nearest: Option<(Play<'a>, Fault)>,
}

pub(crate) fn search<'a>(start: &Play<'a>) -> Result<(), Box<Miss<'a>>> {
    let mut search = Search { positions: 0, has_more: false, was_cut: false, nearest: None };
    for allowance in 0..=MAX_ALLOWANCE {
        search.has_more = false;
        if search.explore(start.clone(), allowance, 0) {
            return Ok(());
        } else if !search.has_more || search.positions >= MAX_POSITIONS {
            break;
        }
    }
    let (play, fault) = search.nearest.expect("the first line of play passes or fails");
    Err(Box::new(Miss { play, fault, gave_up: search.has_more || search.was_cut, had_choices: search.positions > 0 }))
}

impl<'a> Search<'a> {
    fn explore(&mut self, mut play: Play<'a>, allowance: u32, mut depth: u32) -> bool {
        let fault = loop {
            let mut branches = match play.advance() {
                Ok(None) => return true,
                Ok(Some(branches)) => branches,
                Err(fault) => break fault,
            };
            (self.positions, depth) = (self.positions + 1, depth + 1);
            if depth > MAX_DEPTH || self.positions >= MAX_POSITIONS {
                self.was_cut = true;
                break play.fault("the choices go on without end");
            }
            for branch in branches.drain(1..) {
                let Some(left) = allowance.checked_sub(branch.cost).filter(|_| self.positions < MAX_POSITIONS) else {
                    self.has_more = true;
                    continue;
                };
                self.positions += 1;
                let mut other = play.clone();
                other.take(branch);
                if self.explore(other, left, depth) {
                    return true;
                }
            }
            branches.into_iter().for_each(|first| play.take(first));
        };
        if self.nearest.as_ref().is_none_or(|(nearest, _)| play.progress() > nearest.progress()) {
            self.nearest = Some((play, fault));
        }
        false
    }
}
