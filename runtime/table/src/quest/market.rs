//! The cards as they now are: what can be played, opened and bought, and for how much.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardwright_bots::{Boosters, Builder, Event, League, LimitedStudy, Ratings};
use cardwright_engine::{CardId, Pool};
use cardwright_ir::{ManaType, ManaTypes, Rarity};

use super::mixed;
use crate::Cards;
use crate::builder::CardIndex;

/// How many single cards the shop has of the rares and better, of the uncommons and of the commons.
const STOCK: [usize; 3] = [4, 4, 4];
/// The shop buys a card for its price divided by this.
const MARKUP: u32 = 5;
/// A booster costs this many times what its cards are likely to fetch, so that nothing is gained by selling them all.
const BOOSTER_MARKUP: u32 = 2;
/// How many boosters are opened to tell that.
const SAMPLE: usize = 50;

/// How many games a study has for each card of the set, and at most.
const STUDY_GAMES: (u64, u64) = (80, 20_000);
/// A study serves until it knows less than this share of the cards as they now are, in percent.
const LEAST_STUDIED: usize = 75;

/// It does not change: edited cards get a new one.
pub struct Market {
    pub(super) pool: Arc<Pool>,
    pub(super) index: Arc<CardIndex>,
    /// The set's name.
    pub set: String,
    /// The cards that are in the pool only for the sake of some deck list.
    borrowed: BTreeSet<CardId>,
    boosters: Result<Boosters, String>,
    /// Those that boosters can hold.
    pub(super) cards: Vec<CardId>,
    /// By their scripts.
    pub(super) ratings: Ratings,
    /// By a study, as far as that goes.
    pub(super) learned: Ratings,
    studied: usize,
    pub(super) builder: Builder,
}

impl Market {
    /// Reads what each card is worth from its script.
    pub fn of(served: &Cards) -> Self {
        let (pool, boosters) = (Arc::clone(&served.pool), served.boosters());
        let cards = boosters.as_ref().map(Boosters::cards).unwrap_or_default();
        let ratings = Ratings::read(&pool, &cards);
        Self {
            index: served.index(),
            set: served.edition.name.clone().unwrap_or_else(|| "The bundled cards".to_owned()),
            borrowed: served.borrowed.clone(),
            learned: ratings.clone(),
            ratings,
            studied: 0,
            builder: Builder::new(&pool),
            pool,
            boosters,
            cards,
        }
    }

    /// Has the stronger opponents go by a study, for each card that has not been edited since.
    #[must_use]
    pub fn with_study(mut self, study: &LimitedStudy) -> Self {
        self.studied = self.learned.recall(&self.pool, study);
        self
    }

    /// Whether it has a study of nearly all its cards.
    pub fn is_studied(&self) -> bool {
        self.studied * 100 >= self.cards.len() * LEAST_STUDIED
    }

    /// Has bots draft and play the set for at most so many games, on rayon's present pool.
    pub fn study(&self, most: u64) -> Option<LimitedStudy> {
        let games = (self.cards.len() as u64 * STUDY_GAMES.0).min(STUDY_GAMES.1).min(most);
        League::new(&self.pool, self.boosters().ok()?.clone(), Event::Draft, 0).play(games, &()).ok()
    }

    /// Whether the cards are still those that it was made of.
    pub fn is_of(&self, served: &Cards) -> bool {
        Arc::ptr_eq(&self.pool, &served.pool)
    }

    /// The cards that games are played with.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The same, as a deck builder takes them.
    pub fn index(&self) -> &CardIndex {
        &self.index
    }

    /// # Errors
    ///
    /// With a sentence that says why the set has none.
    pub fn boosters(&self) -> Result<&Boosters, String> {
        self.boosters.as_ref().map_err(Clone::clone)
    }

    /// The card with just this name, if it can be played.
    pub fn find(&self, name: &str) -> Option<CardId> {
        self.pool.find(name).filter(|&card| self.name(card) == name && !self.borrowed.contains(&card))
    }

    /// What a quest knows a card by.
    pub fn name(&self, card: CardId) -> &str {
        self.pool.card(card).name.as_str()
    }

    /// Its rarity sets it, and how good the bots think it moves that by up to a half.
    pub fn price(&self, card: CardId) -> u32 {
        let usual = match self.pool.card(card).rarity() {
            None | Some(Rarity::Common) => 10.0,
            Some(Rarity::Uncommon) => 25.0,
            Some(Rarity::Rare) => 80.0,
            Some(_) => 140.0,
        };
        (usual * (0.5 + self.ratings.grade(card).unwrap_or(2.5) / 5.0)).round() as u32
    }

    /// What the shop pays for it.
    pub fn sale_price(&self, card: CardId) -> u32 {
        (self.price(card) / MARKUP).max(1)
    }

    /// # Errors
    ///
    /// When the set has no boosters.
    pub fn booster_price(&self) -> Result<u32, String> {
        let fetched: u32 = self.boosters()?.open(SAMPLE, 0).concat().into_iter().map(|it| self.sale_price(it)).sum();
        Ok((fetched * BOOSTER_MARKUP).div_ceil(SAMPLE as u32).next_multiple_of(5))
    }

    /// The dearest first. Each card has its own place in the draw, so an edit to one leaves the others on offer.
    pub(super) fn stock(&self, seed: u64, colors: &str) -> Vec<CardId> {
        let mut open = self.cards.clone();
        open.sort_by_cached_key(|&card| mixed(seed, crc32fast::hash(self.name(card).as_bytes()).into()));
        let colors: ManaTypes = colors.chars().filter_map(ManaType::from_letter).map(ManaType::set).collect();
        let shelf_of = |card: CardId| match self.pool.card(card).rarity() {
            None | Some(Rarity::Common) => 2,
            Some(Rarity::Uncommon) => 1,
            Some(_) => 0,
        };
        let mut stock = Vec::new();
        for (shelf, place) in
            STOCK.into_iter().enumerate().flat_map(|(shelf, size)| (0..size).map(move |it| (shelf, it)))
        {
            let suits = |card: CardId| {
                let own = ManaTypes::of_colors(self.pool.card(card).color_identity());
                place % 2 == 1 || colors.is_empty() || !own.is_empty() && colors.contains(own)
            };
            let best = (0..open.len()).min_by_key(|&at| (shelf_of(open[at]) != shelf, !suits(open[at])));
            stock.extend(best.map(|at| open.remove(at)));
        }
        stock.sort_by_key(|&card| std::cmp::Reverse(self.price(card)));
        stock
    }
}
