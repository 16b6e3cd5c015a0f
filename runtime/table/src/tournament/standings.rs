//! How an event's players rank.

use std::cmp::{Ordering, Reverse};

use serde::Serialize;

use super::Tournament;

/// The points for a match that is won, and for one that is drawn.
const POINTS: (usize, usize) = (3, 1);
/// No opponent's share counts for less than this, in thousandths, so that one who lost every match weighs little.
const LEAST_SHARE: usize = 333;

/// A seat's finished matches. A bye is a win.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Record {
    wins: usize,
    losses: usize,
    draws: usize,
    games_won: usize,
    games_lost: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct Standing {
    seat: usize,
    /// From 1. Those whom nothing tells apart have the same.
    place: usize,
    points: usize,
    #[serde(flatten)]
    record: Record,
    /// The mean share of their points that its opponents have taken, in thousandths.
    opponents: Option<usize>,
}

impl Record {
    pub fn points(self) -> usize {
        self.wins * POINTS.0 + self.draws * POINTS.1
    }

    fn matches(self) -> usize {
        self.wins + self.losses + self.draws
    }

    fn share(self) -> usize {
        (self.points() * 1000 / (POINTS.0 * self.matches()).max(1)).max(LEAST_SHARE)
    }
}

impl Tournament {
    pub(super) fn record(&self, seat: usize) -> Record {
        let mut record = Record::default();
        for it in self.rounds.iter().flatten().filter(|it| it.is_over(self.plan.best_of)) {
            let Some(side) = it.side_of(seat) else { continue };
            let (won, lost) = (it.wins(side), it.wins(1 - side));
            match won.cmp(&lost) {
                Ordering::Less => record.losses += 1,
                Ordering::Equal if it.seats.len() == 2 => record.draws += 1,
                _ => record.wins += 1,
            }
            (record.games_won, record.games_lost) = (record.games_won + won, record.games_lost + lost);
        }
        record
    }

    /// By points, then by how the opponents did, and then by the share of games won.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let standing = |seat| {
            let played = self.rounds.iter().flatten().filter(|it| it.is_over(self.plan.best_of));
            let opponents = played.filter_map(|it| it.seats.get(1 - it.side_of(seat)?));
            let shares: Vec<usize> = opponents.map(|&opponent| self.record(opponent).share()).collect();
            let (record, opponents) = (self.record(seat), shares.iter().sum::<usize>().checked_div(shares.len()));
            Standing { seat, place: 0, points: record.points(), record, opponents }
        };
        let rank = |it: &Standing| {
            let games = (it.record.games_won * 1000).checked_div(it.record.games_won + it.record.games_lost);
            // Within a round, one who has yet to play is ahead of one who has lost.
            Reverse((it.points, Reverse(it.record.matches()), it.opponents, games))
        };
        let mut standings: Vec<Standing> = (0..self.seats.len()).map(standing).collect();
        standings.sort_by_key(rank);
        let ranks: Vec<_> = standings.iter().map(rank).collect();
        for it in &mut standings {
            it.place = 1 + ranks.iter().filter(|&&other| other < rank(it)).count();
        }
        standings
    }
}
