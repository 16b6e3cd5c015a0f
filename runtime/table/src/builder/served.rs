//! The served cards as a set: to be searched, and to be opened in boosters.

use std::sync::Arc;

use cardwright_bots::{Boosters, Catalog, DeckList};
use cardwright_engine::CardId;
use cardwright_ir::{BoosterLayout, CardSet, Unfinished};

use super::{CardIndex, sentence};
use crate::Cards;

/// How many faulty lines of a cube's list are told.
const FAULTS_SHOWN: usize = 20;
const UNFINISHED: &str = "its script has a mistake, or a part that is yet to be written";

impl Cards {
    /// The bundled cards and the user's. Those that were found for a list are left out, since they would tell what it holds.
    pub fn index(&self) -> Arc<CardIndex> {
        let make = || {
            let (own, bundled): (Vec<_>, Vec<_>) = self.served().partition(|card| self.own.contains(card));
            let mut own = self.set_of(own);
            // A card's own reason can name the host's files, and guests search these cards too.
            let unfinished = self.unfinished.iter().filter(|name| self.pool.find(name).is_none());
            own.unfinished = unfinished.map(|name| Unfinished::new(name, UNFINISHED.to_owned())).collect();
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

    /// Packs of a cube, with what should be known of its list. These cards must have been loaded for that list.
    ///
    /// # Errors
    ///
    /// When it has a name that is no card's, or no card that can be played.
    pub fn cube(&self, list: &DeckList) -> Result<(Boosters, Vec<String>), String> {
        let cube = Catalog::new(&self.pool).cube(list);
        if !cube.errors.is_empty() {
            let faults: String = cube.errors.iter().take(FAULTS_SHOWN).map(|it| format!("\n{it}")).collect();
            return Err(format!("The list has names that are no card's ({}):{faults}", cube.errors.len()));
        }
        let own = Some(self.edition.layout([]).map_err(|it| sentence(&it))?);
        let layout = own.filter(|it| matches!(it, BoosterLayout::Cube(_))).unwrap_or(BoosterLayout::USUAL_CUBE);
        let boosters = Boosters::new(&self.pool, cube.cards, layout).map_err(|error| sentence(&error.to_string()))?;
        let count = cube.unfinished.len();
        let left_out = cube.unfinished.first().map(|it| format!("Unfinished cards left out: {count}, such as {it}."));
        let doubts = cube.warnings.iter().take(FAULTS_SHOWN).map(|it| sentence(&it.to_string()));
        Ok((boosters, left_out.into_iter().chain(doubts).collect()))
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
