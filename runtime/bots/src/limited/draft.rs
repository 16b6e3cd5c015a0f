//! A booster draft: who has which pack, and what each has taken. It knows nothing of how picks are chosen.

use std::collections::VecDeque;

use cardwright_engine::CardId;

use super::{Boosters, DRAFT_BOOSTERS};

/// A draft in progress. Seats pick at their own pace, and a round begins once every pack of the last is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    seats: Vec<Seat>,
    unopened: Vec<Vec<CardId>>,
    /// Counted from 1.
    round: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Seat {
    /// The packs that have been passed to it, the oldest first.
    waiting: VecDeque<Vec<CardId>>,
    picks: Vec<CardId>,
}

/// A pick of a card that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that card is not in the pack")]
pub struct NotInPack;

impl Draft {
    /// Opens the first pack for each of some seats.
    pub fn new(boosters: &Boosters, seats: usize, seed: u64) -> Self {
        Self::of_packs(boosters.open(seats * DRAFT_BOOSTERS, seed), seats)
    }

    /// Likewise, with packs that are already filled: as many for each seat, and none empty. The last is opened first.
    pub fn of_packs(unopened: Vec<Vec<CardId>>, seats: usize) -> Self {
        let mut draft = Self { seats: vec![Seat::default(); seats], unopened, round: 0 };
        draft.open_round();
        draft
    }

    fn open_round(&mut self) {
        if !self.unopened.is_empty() && self.seats.iter().all(|seat| seat.waiting.is_empty()) {
            self.round += 1;
            self.seats.iter_mut().for_each(|seat| seat.waiting.extend(self.unopened.pop()));
        }
    }

    /// How many players draft.
    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    /// Which of its packs each player has opened, from 1.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The pack that a seat is to pick from, unless it has to wait or the draft is over.
    pub fn pack(&self, seat: usize) -> Option<&[CardId]> {
        self.seats.get(seat)?.waiting.front().map(Vec::as_slice)
    }

    /// How many packs a seat has before it.
    pub fn packs_waiting(&self, seat: usize) -> usize {
        self.seats.get(seat).map_or(0, |seat| seat.waiting.len())
    }

    /// What a seat has taken, in order.
    pub fn picks(&self, seat: usize) -> &[CardId] {
        self.seats.get(seat).map_or(&[], |seat| &seat.picks)
    }

    /// Whether every card has been taken.
    pub fn is_over(&self) -> bool {
        self.seats.iter().all(|seat| seat.waiting.is_empty())
    }

    /// Takes a card, and passes the rest: to the next seat in odd rounds, and to the one before in even rounds.
    pub fn pick(&mut self, seat: usize, card: CardId) -> Result<(), NotInPack> {
        let position = self.pack(seat).and_then(|pack| pack.iter().position(|&it| it == card)).ok_or(NotInPack)?;
        let mut pack = self.seats[seat].waiting.pop_front().ok_or(NotInPack)?;
        self.seats[seat].picks.push(pack.remove(position));
        let neighbor = (seat + if self.round % 2 == 1 { 1 } else { self.seats.len() - 1 }) % self.seats.len();
        self.seats[neighbor].waiting.extend((!pack.is_empty()).then_some(pack));
        self.open_round();
        Ok(())
    }
}
