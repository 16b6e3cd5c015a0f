//! Tells findings from luck.

use std::f64::consts::PI;

use crate::Share;

/// The share of findings that may be luck.
const FALSE_FINDINGS: f64 = 0.05;
/// Cards' true win rates lie about five points from their average, which tells as much as this many games do.
pub const PRIOR_GAMES: f64 = 100.0;

/// A win rate with some games at the average added, so that a few lucky games do not lead a ranking.
pub fn adjusted(wins: Share, average: f64) -> f64 {
    let games = wins.whole as f64;
    (wins.rate().unwrap_or(average) * games + average * PRIOR_GAMES) / (games + PRIOR_GAMES)
}

/// How many standard errors a rate is from an average.
pub fn deviation(wins: Share, average: f64) -> f64 {
    wins.rate().map_or(0.0, |rate| in_errors(rate - average, average, 1.0 / wins.whole as f64))
}

/// How many standard errors two rates are apart.
pub fn separation(one: Share, other: Share) -> f64 {
    let (Some(first), Some(second), Some(both)) = (one.rate(), other.rate(), one.plus(other).rate()) else {
        return 0.0;
    };
    in_errors(first - second, both, 1.0 / one.whole as f64 + 1.0 / other.whole as f64)
}

/// Half a `game` is taken off the gap, since wins come whole.
fn in_errors(gap: f64, rate: f64, game: f64) -> f64 {
    let error = (rate * (1.0 - rate) * game).sqrt();
    if error > 0.0 { (gap.abs() - game / 2.0).max(0.0) / error } else { 0.0 }
}

/// Which of some deviations are findings, by the method of Benjamini and Hochberg. Of 300 equal cards, 15 would be
/// outside their own 95% intervals.
pub fn beyond_noise(deviations: &[f64]) -> Vec<bool> {
    let mut sorted = deviations.to_vec();
    sorted.sort_by(|one, other| other.total_cmp(one));
    let passes =
        |(rank, it): &(usize, f64)| chance(*it) <= FALSE_FINDINGS * (rank + 1) as f64 / deviations.len() as f64;
    let least = sorted.into_iter().enumerate().rfind(passes).map_or(f64::INFINITY, |(_, it)| it);
    deviations.iter().map(|&it| it >= least).collect()
}

/// How often luck alone gives such a deviation, either way: Börjesson and Sundberg's formula, which is within 0.3%.
fn chance(deviation: f64) -> f64 {
    let density = (-deviation * deviation / 2.0).exp() / (2.0 * PI).sqrt();
    2.0 * density / (0.661 * deviation + 0.339 * (deviation * deviation + 5.51).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_are_those_of_the_normal_curve() {
        for (deviation, expected) in [(0.0, 1.0), (1.959_964, 0.05), (3.290_527, 0.001)] {
            assert!((chance(deviation) / expected - 1.0).abs() < 0.005, "{deviation}");
        }
    }
}
