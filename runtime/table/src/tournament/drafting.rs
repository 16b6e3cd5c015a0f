//! An event's picks, and its bots' decks.

use cardwright_bots::{Builder, DRAFT_BOOSTERS, Draft, Drafter};
use cardwright_engine::CardId;

use super::{Format, Tournament};
use crate::builder::{DeckBuilder, copies_of};

/// 100.2b
const DECK_SIZE: usize = 40;

impl Tournament {
    /// Takes a card from a person's pack. `number` is how many picks they had made when they saw it, so that a pick that
    /// is sent twice takes nothing from the next pack.
    ///
    /// # Errors
    ///
    /// When that pack is not before them, or lacks the card.
    pub fn pick(&mut self, seat: usize, number: usize, name: &str) -> Result<(), String> {
        self.require_person(seat)?;
        let draft = self.draft().filter(|_| number == self.seats[seat].cards.len());
        let pack = draft.as_ref().and_then(|draft| draft.pack(seat)).ok_or("That pack is not before you now.")?;
        if !pack.iter().any(|&card| self.cards.pool().card(card).name.as_str() == name) {
            return Err("That card is not in your pack.".to_owned());
        }
        self.seats[seat].cards.push(name.to_owned());
        self.go_on();
        Ok(())
    }

    /// Whether some pack still has a card.
    pub fn is_drafting(&self) -> bool {
        self.seats.iter().map(|seat| seat.cards.len()).sum::<usize>() < self.packs.iter().map(Vec::len).sum()
    }

    /// The draft as the picks so far have left it.
    pub(super) fn draft(&self) -> Option<Draft> {
        (self.plan.format == Format::Draft).then(|| self.first_rounds(DRAFT_BOOSTERS))
    }

    /// A draft of so many packs for each seat, with the picks so far. Their order among the seats changes nothing.
    pub(super) fn first_rounds(&self, rounds: usize) -> Draft {
        let packs = self.packs[self.packs.len() - rounds * self.seats.len()..].iter().map(|pack| self.cards.find(pack));
        let picks: Vec<Vec<CardId>> = self.seats.iter().map(|seat| self.cards.find(&seat.cards)).collect();
        let mut draft = Draft::of_packs(packs.collect(), self.seats.len());
        pick_on(&mut draft, |draft, seat| picks[seat].get(draft.picks(seat).len()).copied());
        draft
    }

    pub(super) fn are_picks_possible(&self) -> bool {
        let has_all =
            |draft: Draft| self.seats.iter().zip(0..).all(|(it, seat)| draft.picks(seat).len() == it.cards.len());
        self.draft().map_or(!self.is_drafting(), has_all)
    }

    pub(super) fn let_bots_pick(&mut self) {
        let Some(mut draft) = self.is_drafting().then(|| self.draft()).flatten() else { return };
        pick_on(&mut draft, |draft, seat| {
            let pack = draft.pack(seat).filter(|_| self.seats[seat].is_bot)?;
            Drafter::new(self.cards.ratings(), self.chance(("drafter", seat))).pick(pack, draft.picks(seat))
        });
        for (it, seat) in self.seats.iter_mut().zip(0..) {
            let new = &draft.picks(seat)[it.cards.len()..];
            it.cards.extend(new.iter().map(|&card| self.cards.pool().card(card).name.to_string()));
        }
    }

    pub(super) fn let_bots_build(&mut self) {
        for seat in 0..self.seats.len() {
            if !self.seats[seat].is_bot || self.deck_fault(seat).is_none() {
                continue;
            }
            let pool = self.cards.pool();
            let built = Builder::new(pool).build(&self.cards.find(&self.seats[seat].cards), self.cards.ratings());
            // With no spell to cast, it still turns up to its games.
            let lands = || pool.cards().filter(|&card| pool.card(card).is_basic_land()).take(1).collect::<Vec<_>>();
            let cards = built.map_or_else(|_| lands().repeat(DECK_SIZE), |built| built.deck.cards);
            self.seats[seat].deck.main = copies_of(&cards, pool);
        }
    }

    /// The first reason why a seat's deck cannot be played.
    pub(super) fn deck_fault(&self, seat: usize) -> Option<String> {
        let faults = DeckBuilder::limited(self.index(), &self.owned(seat)).problems(&self.seats[seat].deck);
        faults.into_iter().next().map(|fault| fault.message)
    }
}

/// Goes round the table until no seat has both a pack and a card that it wants from that.
fn pick_on(draft: &mut Draft, choice: impl Fn(&Draft, usize) -> Option<CardId>) {
    let mut has_picked = true;
    while std::mem::take(&mut has_picked) {
        for seat in 0..draft.seats() {
            has_picked |= choice(draft, seat).is_some_and(|card| draft.pick(seat, card).is_ok());
        }
    }
}
