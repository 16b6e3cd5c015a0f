//! A draft of one person and seven bots.

use cardwright_engine::CardId;
use rand::Rng;

use super::{Boosters, DRAFT_SEATS, Draft, Drafter, NotInPack, Ratings};
use crate::sim::seeds;

const PERSON: usize = 0;

/// A draft that waits for one person. The same seed and picks give the same draft, and a copy is a way back.
#[derive(Clone, Debug)]
pub struct SoloDraft<'r> {
    draft: Draft,
    /// One for each seat. That of the person's only advises.
    drafters: Vec<Drafter<'r>>,
    earlier_picks: usize,
}

impl<'r> SoloDraft<'r> {
    /// Opens the first packs.
    pub fn new(boosters: &Boosters, ratings: &'r Ratings, seed: u64) -> Self {
        let drafters = (0..DRAFT_SEATS as u64).map(|seat| Drafter::new(ratings, seeds(seed, seat).next_u64()));
        Self { draft: Draft::new(boosters, DRAFT_SEATS, seed), drafters: drafters.collect(), earlier_picks: 0 }
    }

    /// What the person picks from. It is empty once the draft is over.
    pub fn pack(&self) -> &[CardId] {
        self.draft.pack(PERSON).unwrap_or_default()
    }

    /// What the person has taken, in order.
    pub fn picks(&self) -> &[CardId] {
        self.draft.picks(PERSON)
    }

    /// The round, and which pick of it is next. Both are counted from 1.
    pub fn place(&self) -> (usize, usize) {
        (self.draft.round(), self.picks().len() - self.earlier_picks + 1)
    }

    /// What a bot would take in the person's seat.
    pub fn suggestion(&self) -> Option<CardId> {
        self.choice(PERSON)
    }

    /// Takes a card, and has the bots pick until the person has another pack.
    pub fn pick(&mut self, card: CardId) -> Result<(), NotInPack> {
        let round = self.draft.round();
        self.draft.pick(PERSON, card)?;
        while self.pack().is_empty() && !self.draft.is_over() {
            for seat in (0..DRAFT_SEATS).filter(|&seat| seat != PERSON) {
                self.choice(seat).map_or(Ok(()), |card| self.draft.pick(seat, card))?;
            }
        }
        if self.draft.round() != round {
            self.earlier_picks = self.picks().len();
        }
        Ok(())
    }

    /// Has a bot make the rest of the person's picks.
    pub fn finish(&mut self) {
        while self.suggestion().is_some_and(|card| self.pick(card).is_ok()) {}
    }

    fn choice(&self, seat: usize) -> Option<CardId> {
        self.drafters[seat].pick(self.draft.pack(seat)?, self.draft.picks(seat))
    }
}
