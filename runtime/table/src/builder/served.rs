//! The served cards as a set: to be searched, and to be opened in boosters.

use std::sync::Arc;

use cardwright_bots::Boosters;
use cardwright_engine::CardId;
use cardwright_ir::{CardSet, Unfinished};

use super::{CardIndex, sentence};
use crate::Cards;

impl Cards {
    /// The bundled cards and the user's. Those that were found for a list are left out, since they would tell what it holds.
    pub fn index(&self) -> Arc<CardIndex> {
        let make = || {
            let (own, bundled): (Vec<_>, Vec<_>) = self.served().partition(|card| self.own.contains(card));
            let mut own = self.set_of(own);
            let unfinished = self.pool.unfinished().filter(|(name, _)| self.unfinished.iter().any(|it| it == name));
            own.unfinished = unfinished.map(|(name, reason)| Unfinished::new(name, reason.to_owned())).collect();
            own.edition = self.edition.clone();
            Arc::new(CardIndex::new(self.set_of(bundled), own))
        };
        Arc::clone(self.index.get_or_init(make))
    }

    /// Packs of the user's cards or, if they gave no paths, of the bundled ones.
    ///
    /// # Errors
    ///
    /// With a sentence that says why there can be none.
    pub fn boosters(&self) -> Result<Boosters, String> {
        let is_of_set = |card: &CardId| self.edition.name.is_none() || self.own.contains(card);
        let cards: Vec<CardId> = self.served().filter(is_of_set).collect();
        let layout = self.edition.layout(cards.iter().map(|&card| self.pool.card(card))).map_err(|it| sentence(&it))?;
        Boosters::new(&self.pool, cards, layout).map_err(|error| sentence(&error.to_string()))
    }

    pub(crate) fn served(&self) -> impl Iterator<Item = CardId> {
        self.pool.cards().filter(|card| !self.borrowed.contains(card))
    }

    pub(crate) fn set_of(&self, cards: impl IntoIterator<Item = CardId>) -> CardSet {
        CardSet::new(
            cards.into_iter().map(|card| self.pool.card(card).clone()).collect(),
            self.pool.subtypes().to_vec(),
        )
    }
}
