//! An event's own copy of its cards, so that no edit to the set takes a card out of a pack or a deck.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use cardwright_bots::Ratings;
use cardwright_engine::{CardId, Pool};
use cardwright_ir::{ArtSource, Card, CardSet, Edition};
use serde::{Deserialize, Serialize};

use crate::Cards;
use crate::builder::CardIndex;
use crate::replay::{pack, unpack};

/// About how many cards are kept that no pack holds. They are there so that a player who is asked to name a card does
/// not learn which were opened.
const MAX_UNOPENED: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct KeptCards(Arc<Linked>);

struct Linked {
    pool: Arc<Pool>,
    edition: Edition,
    index: OnceLock<CardIndex>,
    ratings: OnceLock<Ratings>,
    packed: OnceLock<String>,
}

/// How the served cards differ from an event's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Edits {
    /// The names of those that now read or play in another way.
    pub changed: Vec<String>,
    /// Those of the user's set that are now gone or unfinished.
    pub lost: Vec<String>,
}

impl KeptCards {
    pub fn new(cards: &Cards, in_boosters: &[CardId], opened: &[CardId]) -> Result<Self, String> {
        let basics = cards.served().filter(|&card| cards.pool.card(card).is_basic_land());
        let unopened = in_boosters.iter().step_by(in_boosters.len().div_ceil(MAX_UNOPENED));
        let kept: BTreeSet<CardId> = unopened.chain(opened).copied().chain(basics).collect();
        let mut set = cards.set_of(kept);
        // A cube's cards are of many sets.
        if in_boosters.iter().all(|card| !cards.borrowed.contains(card)) {
            (set.edition.name, set.edition.code) = (cards.edition.name.clone(), cards.edition.code.clone());
        }
        Self::link(set)
    }

    fn link(set: CardSet) -> Result<Self, String> {
        let edition = set.edition.clone();
        let pool = Pool::link([set]).map_err(|error| error.to_string())?.into();
        Ok(Self(Arc::new(Linked {
            pool,
            edition,
            index: OnceLock::new(),
            ratings: OnceLock::new(),
            packed: OnceLock::new(),
        })))
    }

    pub fn pool(&self) -> &Arc<Pool> {
        &self.0.pool
    }

    pub fn index(&self) -> &CardIndex {
        self.0.index.get_or_init(|| CardIndex::new(CardSet::default(), self.set(Card::clone)))
    }

    pub fn ratings(&self) -> &Ratings {
        let pool = self.pool();
        let cards = || Vec::from_iter(pool.cards().filter(|&card| !pool.card(card).is_basic_land()));
        self.0.ratings.get_or_init(|| Ratings::read(pool, &cards()))
    }

    /// The cards with these names.
    pub fn find(&self, names: &[String]) -> Vec<CardId> {
        names.iter().filter_map(|name| self.pool().find(name)).collect()
    }

    pub fn edits(&self, cards: &Pool) -> Edits {
        let as_played = |card: &Card| {
            let mut card = card.clone().without_script();
            card.printing = None;
            card
        };
        let mut edits = Edits::default();
        for card in self.pool().cards().map(|card| self.pool().card(card)) {
            match served(card, cards) {
                Some(served) if as_played(served) != as_played(card) => edits.changed.push(card.name.to_string()),
                None if self.0.edition.name.is_some() => edits.lost.push(card.name.to_string()),
                _ => {}
            }
        }
        edits
    }

    pub fn edited(&self, cards: &Pool) -> Result<Self, String> {
        let mut set = self.set(|card| served(card, cards).unwrap_or(card).clone());
        set.subtypes.extend_from_slice(cards.subtypes());
        Self::link(set)
    }

    pub fn find_art(&mut self, cards: &Pool) {
        let with_art = |card: &Card| {
            let mut card = card.clone();
            if let Some(served) = served(&card, cards).filter(|it| it.faces.len() == card.faces.len()) {
                card.printing.clone_from(&served.printing);
            }
            card
        };
        if let Ok(linked) = Self::link(self.set(with_art)) {
            *self = linked;
        }
    }

    fn set(&self, copy: impl Fn(&Card) -> Card) -> CardSet {
        let pool = self.pool();
        let mut set = CardSet::new(pool.cards().map(|card| copy(pool.card(card))).collect(), pool.subtypes().to_vec());
        set.edition = self.0.edition.clone();
        set
    }
}

fn served<'c>(card: &Card, cards: &'c Pool) -> Option<&'c Card> {
    cards.find(card.name.as_str()).map(|found| cards.card(found)).filter(|found| found.name == card.name)
}

impl From<KeptCards> for String {
    /// A `.cardset`, packed as a replay's is.
    fn from(cards: KeptCards) -> Self {
        let without_art = |card: &Card| {
            let mut card = card.clone();
            card.art_mut().for_each(|(_, art)| art.source = ArtSource::Nowhere);
            card
        };
        cards.0.packed.get_or_init(|| pack(&cards.set(without_art).to_bytes())).clone()
    }
}

impl TryFrom<String> for KeptCards {
    type Error = String;

    fn try_from(packed: String) -> Result<Self, String> {
        let bytes = unpack(&packed, "cards").map_err(|damage| damage.to_string())?;
        Self::link(CardSet::from_bytes(&bytes).map_err(|error| format!("the event's cards cannot be read: {error}"))?)
    }
}
