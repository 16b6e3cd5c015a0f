//! How long games took, and how they ended.

use std::collections::BTreeMap;

use crate::Share;

#[derive(Clone, Debug)]
pub struct Speed {
    /// How many games took each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    first_player: Share,
    draws: u64,
    cut_short: u64,
}

impl Speed {
    pub fn new(lengths: &BTreeMap<u32, u64>, first_player: Share, draws: u64, cut_short: u64) -> Self {
        Self { lengths: lengths.clone(), first_player, draws, cut_short }
    }

    pub fn games(&self) -> f64 {
        self.lengths.values().map(|&games| games as f64).sum()
    }

    /// The average of a function of the games' lengths.
    pub fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.lengths.iter().map(|(&turns, &games)| of(turns.into()) * games as f64).sum();
        total / self.games().max(1.0)
    }

    /// The turn by which a share of the games had ended.
    pub fn turn_by(&self, share: f64) -> u32 {
        let mut left = share * self.games();
        let mut ends = self.lengths.iter().filter(|&(_, &games)| {
            left -= games as f64;
            left <= 0.0
        });
        ends.next().map_or(0, |(&turns, _)| turns)
    }

    pub fn spread(&self) -> String {
        let [early, half, late] = [0.1, 0.5, 0.9].map(|share| self.turn_by(share));
        format!(
            "Half of the games were over by turn {half}, counting every player's: a tenth by turn {early}, and nine tenths by turn {late}."
        )
    }

    pub fn endings(&self) -> String {
        let cut_short = match self.cut_short {
            0 => String::new(),
            games => format!(" ({games} by an endless loop or a limit of the engine)"),
        };
        format!("Draws: {}{cut_short}. Won by whoever played first: {}.", self.draws, self.first_player)
    }
}
