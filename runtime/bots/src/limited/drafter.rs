//! A bot that drafts: it takes the best card at first, and then more and more the best for its colors.

use cardwright_engine::CardId;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::Ratings;
use super::outline::pairs;
use super::ratings::Rated;

/// The worth of a card that would be the last to make a deck, negated.
const FILLER: f32 = 0.045;
/// How much bots differ over a card that is well known.
const TASTE: f32 = 0.008;
/// How far behind the best pair of colors another is still considered: at first, and by how much less after each pick.
const OPENNESS: (f32, f32) = (0.55, 0.012);
const LEAST_OPENNESS: f32 = 0.12;

/// One bot, with its own opinion of each card.
#[derive(Clone, Copy, Debug)]
pub struct Drafter<'r> {
    pub(super) ratings: &'r Ratings,
    seed: u64,
    explores: bool,
}

impl<'r> Drafter<'r> {
    /// Bots with one seed pick alike.
    pub fn new(ratings: &'r Ratings, seed: u64) -> Self {
        Self { ratings, seed, explores: false }
    }

    /// One that learns from its games. Its opinion strays further the less is known, so that a card that was misjudged
    /// still gets played.
    pub(super) fn exploring(ratings: &'r Ratings, seed: u64) -> Self {
        Self { ratings, seed, explores: true }
    }

    pub(super) fn worth(&self, card: CardId, rated: &Rated) -> f32 {
        let position = self.ratings.position(card).unwrap_or_default() as u64;
        let whim: f32 = SplitMix64::seed_from_u64(self.seed ^ position.wrapping_mul(0x9e37_79b9_7f4a_7c15)).random();
        rated.worth + (2.0 * whim - 1.0) * 1.7 * (TASTE + if self.explores { rated.doubt() } else { 0.0 })
    }

    /// What a card adds to a deck that can play it. Any spell is better than too few.
    fn gain(&self, card: CardId, rated: &Rated) -> f32 {
        let worth = self.worth(card, rated);
        if rated.outline.is_land { (worth + 0.012).max(0.0) } else { (worth + FILLER).max(0.01 + worth / 20.0) }
    }

    /// The card that it takes from a pack, or `None` if that is empty.
    pub fn pick(&self, pack: &[CardId], picks: &[CardId]) -> Option<CardId> {
        let rated = |&card: &CardId| self.ratings.get(card).map(|rated| (rated, self.gain(card, rated)));
        let held: Vec<_> = picks.iter().filter_map(rated).collect();
        let strength = |pair| held.iter().filter(|it| it.0.outline.fits(pair)).map(|it| it.1).sum::<f32>();
        let mut chances: Vec<_> = pairs().map(|pair| (pair, strength(pair))).collect();
        let best = chances.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        let openness = (OPENNESS.0 - OPENNESS.1 * picks.len() as f32).max(LEAST_OPENNESS);
        for (_, chance) in &mut chances {
            let nearness = (1.0 - (best - *chance) / openness).max(0.0);
            *chance = nearness * nearness * nearness + 0.002;
        }
        let all: f32 = chances.iter().map(|it| it.1).sum();
        let appeal = |card: &CardId| {
            let Some((rated, gain)) = rated(card) else { return 0.0 };
            let chance = chances.iter().filter(|it| rated.outline.fits(it.0)).map(|it| it.1).sum::<f32>() / all;
            // A strong card draws its drafter toward its colors, so it is likelier to be played than they are now.
            gain * (chance + 0.02).sqrt()
        };
        pack.iter().map(|card| (*card, appeal(card))).max_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
    }
}
