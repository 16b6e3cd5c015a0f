//! A quest: one person's collection grows from a sealed pool, by winning against ever stronger bots.
//!
//! A [`Quest`] knows its cards only by name, so that it outlasts edits to them. What it is offered follows from its seed,
//! from how many games it has had, and from the cards as they now are, which a [`Market`] holds.

mod duel;
mod file;
mod market;
mod opponents;
mod ranks;
mod view;

use cardwright_bots::SEALED_BOOSTERS;
use cardwright_engine::CardId;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde::{Deserialize, Serialize};

pub use self::duel::{Ending, Played};
pub use self::file::{EXTENSION, QuestFile, Unsaved};
pub use self::market::Market;
pub use self::opponents::{LEVELS, Level, Opponent};
pub use self::ranks::Rank;
pub use self::view::{Page, Standing};
use crate::builder::{Copies, WorkingDeck};

const STARTING_CREDITS: u32 = 150;
/// The most cards in a collection.
const MAX_CARDS: u64 = 50_000;

/// All that a quest's file holds. **The fields are part of its format.**
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    /// The name of the set that it began with.
    pub set: String,
    seed: u64,
    /// How many steps it has had, other than changes to the deck and moves in a game.
    pub steps: u64,
    /// What it has to spend.
    pub credits: u32,
    /// What its wins add up to. Its rank follows from this.
    pub renown: u32,
    /// The boosters that it has yet to open.
    pub unopened: u32,
    opened: u64,
    /// Those of the deck too, and those that the set now lacks.
    pub cards: Copies,
    /// It need not be playable.
    pub deck: Copies,
    shop: Visit,
    /// The oldest first.
    pub games: Vec<Played>,
    duel: Option<duel::Duel>,
}

/// What has been done in the shop since the latest game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Visit {
    /// The letters of that game's colors, which half of the stock has.
    colors: String,
    bought: Vec<String>,
    /// Each can be had back for what it fetched.
    sold: Vec<Trade>,
}

/// One copy of a card, at the price that the person was shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    /// Its name.
    pub card: String,
    /// In credits.
    pub price: u32,
}

/// Something that the person does between games.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Opens so many of the unopened boosters.
    Open(u32),
    /// Buys one at this price, and opens it.
    BuyBooster(u32),
    /// Buys a card of the stock.
    Buy(Trade),
    /// Sells a card that the deck does not need.
    Sell(Trade),
    /// Undoes a sale.
    BuyBack(Trade),
}

/// The things that are left to chance. Each has seeds of its own.
#[derive(Clone, Copy)]
enum Chance {
    Booster = 1,
    Stock = 2,
    Opponent = 3,
    Game = 4,
}

impl Quest {
    /// It has the boosters of a sealed pool to open.
    pub fn new(set: &str, seed: u64) -> Self {
        Self {
            set: set.to_owned(),
            // Tools that read JSON keep no more bits than this.
            seed: seed & ((1 << f64::MANTISSA_DIGITS) - 1),
            steps: 0,
            credits: STARTING_CREDITS,
            renown: 0,
            unopened: SEALED_BOOSTERS as u32,
            opened: 0,
            cards: Copies::new(),
            deck: Copies::new(),
            shop: Visit::default(),
            games: Vec::new(),
            duel: None,
        }
    }

    /// Takes a step, and returns the cards of any boosters that it opened.
    ///
    /// # Errors
    ///
    /// With a sentence that says why it cannot be taken. Nothing has then changed.
    pub fn take(&mut self, step: &Step, market: &Market) -> Result<Vec<CardId>, String> {
        if let Some(opponent) = self.opponent() {
            return Err(format!("Finish your game against {opponent} first."));
        }
        let (mut next, mut opened) = (self.clone(), Vec::new());
        match step {
            &Step::Open(count) => {
                let left = self.unopened.checked_sub(count).filter(|_| count > 0);
                next.unopened = left.ok_or("You do not have so many boosters to open.")?;
                for _ in 0..count {
                    opened.extend(next.open_booster(market)?);
                }
            }
            &Step::BuyBooster(price) => {
                next.pay(agreed(price, market.booster_price()?)?)?;
                opened = next.open_booster(market)?;
            }
            Step::Buy(Trade { card, price }) => {
                let offered = self.stock(market).into_iter().find(|&it| market.name(it) == card);
                let offered =
                    offered.filter(|_| !self.shop.bought.contains(card)).ok_or("That card is not for sale.")?;
                next.pay(agreed(*price, market.price(offered))?)?;
                next.shop.bought.push(card.clone());
                next.add(card)?;
            }
            Step::Sell(trade @ Trade { card, price }) => {
                let sold =
                    market.find(card).filter(|_| self.spare(card) > 0).ok_or("You have no spare copy of that card.")?;
                next.credits = self.credits.saturating_add(agreed(*price, market.sale_price(sold))?);
                next.cards.entry(card.clone()).and_modify(|copies| *copies -= 1);
                next.cards.retain(|_, copies| *copies > 0);
                next.shop.sold.push(trade.clone());
            }
            Step::BuyBack(trade) => {
                let at =
                    self.shop.sold.iter().rposition(|it| it == trade).ok_or("The shop no longer has that card.")?;
                next.pay(trade.price)?;
                next.shop.sold.remove(at);
                next.add(&trade.card)?;
            }
        }
        *self = Self { steps: self.steps.wrapping_add(1), ..next };
        Ok(opened)
    }

    /// Any deck is kept, so that a card which is missing for now can stay in it.
    ///
    /// # Errors
    ///
    /// When it is beyond the limits of a list.
    pub fn set_deck(&mut self, deck: WorkingDeck) -> Result<(), String> {
        self.deck = deck.tidy()?.main;
        Ok(())
    }

    /// The deck as a builder takes it.
    pub fn working_deck(&self) -> WorkingDeck {
        WorkingDeck { name: "Quest deck".to_owned(), main: self.deck.clone(), ..WorkingDeck::default() }
    }

    /// How far it has come.
    pub fn rank(&self) -> Rank {
        Rank::of(self.renown)
    }

    /// The single cards that the shop has had since the latest game, with those that have been bought.
    pub fn stock(&self, market: &Market) -> Vec<CardId> {
        market.stock(self.seed_for(Chance::Stock, self.games.len() as u64), &self.shop.colors)
    }

    fn owned(&self, card: &str) -> u32 {
        self.cards.get(card).copied().unwrap_or(0)
    }

    fn spare(&self, card: &str) -> u32 {
        self.owned(card).saturating_sub(self.deck.get(card).copied().unwrap_or(0))
    }

    fn size(&self) -> u64 {
        self.cards.values().map(|&copies| u64::from(copies)).sum()
    }

    fn pay(&mut self, price: u32) -> Result<(), String> {
        let left = self.credits.checked_sub(price);
        self.credits = left.ok_or_else(|| format!("That costs {price} credits, and you have {}.", self.credits))?;
        Ok(())
    }

    fn add(&mut self, card: &str) -> Result<(), String> {
        if self.size() >= MAX_CARDS {
            return Err(format!("A collection has at most {MAX_CARDS} cards: sell some first."));
        }
        *self.cards.entry(card.to_owned()).or_default() += 1;
        Ok(())
    }

    fn open_booster(&mut self, market: &Market) -> Result<Vec<CardId>, String> {
        let cards = market.boosters()?.open(1, self.seed_for(Chance::Booster, self.opened)).concat();
        self.opened = self.opened.wrapping_add(1);
        cards.iter().try_for_each(|&card| self.add(market.name(card)))?;
        Ok(cards)
    }

    fn seed_for(&self, chance: Chance, index: u64) -> u64 {
        mixed(mixed(self.seed, chance as u64), index)
    }
}

/// A seed that is unrelated to the one that it comes from, and to those for other salts.
fn mixed(seed: u64, salt: u64) -> u64 {
    SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ salt).next_u64()
}

/// An edit to the set can change a price while it is in view.
fn agreed(shown: u32, price: u32) -> Result<u32, String> {
    if shown == price { Ok(price) } else { Err(format!("Its price has changed to {price} credits.")) }
}
