//! What each card is worth in limited: first as its script reads, and then as its games show.
//!
//! A worth is how much drawing the card, in place of an average one, adds to the chance of winning. It is learned by
//! regression on the cards that both players drew, so a card gets no credit for the rest of its deck. Only arithmetic
//! that is exact on every machine is used.

use cardwright_engine::{CardId, Pool};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::{LimitedCard, LimitedStudy};
use crate::bot::appraise;

/// How many games' worth of trust the reading of a script gets.
const TRUST_IN_READING: f32 = 60.0;
/// The spread of one game's result, which is 0 or 1.
const NOISE: f32 = 0.48;
const MILLION: f32 = 1_000_000.0;

/// What some games showed of one card. Evidence adds up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The games in which one player drew more copies than the other.
    pub games: u64,
    /// Its worth in millionths, times `games`.
    pub total: i64,
}

impl Evidence {
    /// How much drawing the card adds to the chance of winning, or `None` with no games.
    pub fn worth(self) -> Option<f64> {
        (self.games > 0).then(|| self.total as f64 / self.games as f64 / f64::from(MILLION))
    }

    pub(super) fn add(&mut self, other: Self) {
        (self.games, self.total) = (self.games.saturating_add(other.games), self.total.saturating_add(other.total));
    }
}

/// The worth of each card of a set.
#[derive(Clone, Debug)]
pub struct Ratings {
    positions: FxHashMap<CardId, usize>,
    /// In order of name.
    rated: Vec<Rated>,
    /// What playing first is worth.
    initiative: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Rated {
    pub outline: Outline,
    pub worth: f32,
    pub games: u64,
}

impl Rated {
    /// How far off its worth is likely to be.
    pub fn doubt(&self) -> f32 {
        NOISE / (TRUST_IN_READING + self.games as f32).sqrt()
    }
}

impl Ratings {
    /// Rates some cards by their scripts alone.
    pub fn read(pool: &Pool, cards: &[CardId]) -> Self {
        let rate = |&card: &CardId| {
            let card = pool.card(card);
            Rated { outline: Outline::of(card), worth: appraise(card), games: 0 }
        };
        let positions = cards.iter().copied().zip(0..).collect();
        let mut ratings = Self { positions, rated: cards.iter().map(rate).collect(), initiative: 0.0 };
        ratings.center();
        ratings
    }

    /// Takes what a study showed in place of its readings, as far as the study's games go. Returns how many cards that
    /// is: one that is not in the study, or has been edited since, keeps its reading.
    pub fn recall(&mut self, pool: &Pool, study: &LimitedStudy) -> usize {
        let mut recalled = 0;
        for LimitedCard { record, evidence, .. } in &study.cards {
            let card = pool.find(&record.name).filter(|&card| record.describes(pool.card(card)));
            let Some(&position) = card.and_then(|card| self.positions.get(&card)) else { continue };
            if let Some(worth) = evidence.worth() {
                let (rated, games) = (&mut self.rated[position], evidence.games as f32);
                rated.worth += (worth.clamp(-1.0, 1.0) as f32 - rated.worth) * games / (games + TRUST_IN_READING);
                rated.games = evidence.games;
            }
            recalled += 1;
        }
        recalled
    }

    /// A card's worth on the drafters' scale of 0 to 5, in tenths. An average spell has 2.5, and an average land 1.
    pub fn grade(&self, card: CardId) -> Option<f32> {
        let rated = self.get(card)?;
        let average = if rated.outline.is_land { 1.0 } else { 2.5 };
        Some(((average + 15.0 * rated.worth).clamp(0.0, 5.0) * 10.0).round() / 10.0)
    }

    /// How much drawing a card adds to the chance of winning: from about -0.1 to 0.2.
    pub fn worth(&self, card: CardId) -> Option<f32> {
        self.get(card).map(|rated| rated.worth)
    }

    pub(super) fn get(&self, card: CardId) -> Option<&Rated> {
        self.positions.get(&card).map(|&position| &self.rated[position])
    }

    pub(super) fn position(&self, card: CardId) -> Option<usize> {
        self.positions.get(&card).copied()
    }

    pub(super) fn mean_games(&self) -> u64 {
        self.rated.iter().map(|it| it.games).sum::<u64>() / self.rated.len().max(1) as u64
    }

    pub(super) fn evidence(&self, card: CardId) -> Evidence {
        let evidence = |it: &Rated| Evidence { games: it.games, total: (it.worth * MILLION) as i64 * it.games as i64 };
        self.get(card).map(evidence).unwrap_or_default()
    }

    /// Learns from one game, given what its first and its second player drew.
    pub(super) fn learn(&mut self, drawn: [&[CardId]; 2], has_first_won: bool) {
        let mut surplus: Vec<(usize, f32)> = Vec::new();
        for (cards, sign) in drawn.into_iter().zip([1.0, -1.0]) {
            for &position in cards.iter().filter_map(|card| self.positions.get(card)) {
                match surplus.iter_mut().find(|it| it.0 == position) {
                    Some((_, copies)) => *copies += sign,
                    None => surplus.push((position, sign)),
                }
            }
        }
        surplus.retain(|it| it.1 != 0.0);
        let lead = self.initiative + surplus.iter().map(|&(at, copies)| copies * self.rated[at].worth).sum::<f32>();
        let expected = 0.5 + lead / (1.0 + 4.0 * lead * lead).sqrt();
        let surprise = f32::from(u8::from(has_first_won)) - expected;
        // Cards that are all still in doubt share the surprise among them.
        let step = |rated: &Rated| 1.0 / (TRUST_IN_READING + rated.games as f32);
        let shared = 1.0 + surplus.iter().map(|&(at, copies)| copies * copies * step(&self.rated[at])).sum::<f32>();
        for (position, copies) in surplus {
            let rated = &mut self.rated[position];
            rated.worth += surprise * copies * step(rated) / shared;
            rated.games += 1;
        }
        self.initiative += surprise / 1_000.0;
    }

    /// Makes the average spell worth nothing. Otherwise the gain from drawing extra cards would go to those that are
    /// drawn, and not to the card that draws them.
    pub(super) fn center(&mut self) {
        let spells = || self.rated.iter().filter(|it| !it.outline.is_land).map(|it| (it.worth, it.games as f32 + 1.0));
        let mean = spells().map(|(worth, games)| worth * games).sum::<f32>() / spells().map(|it| it.1).sum::<f32>();
        self.rated.iter_mut().filter(|it| !it.outline.is_land).for_each(|it| it.worth -= mean);
    }
}
