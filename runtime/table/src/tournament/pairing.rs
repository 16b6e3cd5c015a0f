//! Who meets whom in a round.
//!
//! Eight seats can be paired in only 105 ways, so each is tried. With an odd number there is one more, and whoever meets
//! that has a bye.

use super::Tournament;
use super::matches::Match;

/// Two seats, the lower first.
type Pair = (usize, usize);

impl Tournament {
    /// Begins the next round, if there is one and this one is over.
    pub(super) fn pair(&mut self) {
        let (round, seats) = (self.rounds.len(), self.seats.len());
        if round == self.plan.rounds || !self.is_round_over() {
            return;
        }
        let pair_of = |it: &Match| (it.seats[0], it.seats.get(1).copied().unwrap_or(seats));
        let met: Vec<Pair> = self.rounds.iter().flatten().map(pair_of).collect();
        let everyone: Vec<usize> = (0..seats.next_multiple_of(2)).collect();
        let points: Vec<usize> = (0..seats).map(|seat| self.record(seat).points()).chain([0]).collect();
        let is_person = |seat: usize| seat < seats && !self.seats[seat].is_bot;

        // People meet people, and do not sit out. Then like scores meet.
        let mut ways = pairings(&everyone, &met);
        ways.sort_by_cached_key(|pairs| {
            let idle = pairs.iter().filter(|&&(one, other)| other == seats && is_person(one)).count();
            let apart = pairs.iter().filter(|&&(one, other)| is_person(one) != is_person(other)).count();
            let gaps: usize = pairs.iter().map(|&(one, other)| points[one].abs_diff(points[other]).pow(2)).sum();
            (apart, idle, gaps, self.chance((round, pairs)))
        });
        let leaves_a_way =
            |pairs: &Vec<Pair>| can_pair(&everyone, &[&met[..], pairs].concat(), self.plan.rounds - round - 1);
        let pairs = ways.into_iter().find(leaves_a_way).unwrap_or_else(|| pairings(&everyone, &[]).swap_remove(0));
        let matches = pairs.into_iter().map(|(one, other)| {
            let chooser = usize::from(self.chance(("chooser", round, one)).is_multiple_of(2));
            Match::new([one, other].into_iter().filter(|&seat| seat < seats).collect(), chooser)
        });
        self.rounds.push(matches.collect());
    }
}

/// Each way to pair some seats in which no two meet again.
fn pairings(seats: &[usize], met: &[Pair]) -> Vec<Vec<Pair>> {
    let Some((&first, others)) = seats.split_first() else { return vec![Vec::new()] };
    let mut ways = Vec::new();
    for &opponent in others.iter().filter(|&&it| !met.contains(&(first, it))) {
        let rest: Vec<usize> = others.iter().copied().filter(|&it| it != opponent).collect();
        ways.extend(pairings(&rest, met).into_iter().map(|pairs| [vec![(first, opponent)], pairs].concat()));
    }
    ways
}

fn can_pair(seats: &[usize], met: &[Pair], rounds: usize) -> bool {
    rounds == 0 || pairings(seats, met).iter().any(|pairs| can_pair(seats, &[met, pairs].concat(), rounds - 1))
}
