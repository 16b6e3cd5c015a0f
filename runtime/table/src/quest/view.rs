//! A quest as the page draws it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cardwright_bots::BotKind;
use cardwright_engine::CardId;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::duel::STAKE;
use super::ranks::RANKS;
use super::{Ending, LEVELS, Market, Opponent, Played, Quest, Rank};

/// How many of the latest games are listed.
const LISTED_GAMES: usize = 200;

/// What is always in view. It takes no cards to tell.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    set: String,
    steps: u64,
    credits: u32,
    renown: u32,
    rank: Rank,
    unopened: u32,
    wins: usize,
    losses: usize,
    draws: usize,
    /// That of the game in progress.
    opponent: Option<String>,
    latest: Option<Played>,
}

/// One part of the quest's screen.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    /// The opponents, and what stands in the way of a game.
    Duels,
    /// The deck, for the builder to begin with.
    Deck,
    /// The stock.
    Buy,
    /// The spare cards.
    Sell,
    /// The games so far, and the collection.
    Record,
}

impl Quest {
    /// Its credits, rank and record.
    pub fn standing(&self) -> Standing {
        let count = |ending| self.games.iter().filter(|it| it.ending == ending).count();
        Standing {
            set: self.set.clone(),
            steps: self.steps,
            credits: self.credits,
            renown: self.renown,
            rank: self.rank(),
            unopened: self.unopened,
            wins: count(Ending::Won),
            losses: count(Ending::Lost),
            draws: count(Ending::Drawn),
            opponent: self.opponent().map(str::to_owned),
            latest: self.games.last().cloned(),
        }
    }

    /// The cards that it has and the set now lacks, each with its copies and whether it is there but unfinished.
    pub fn missing(&self, market: &Market) -> Vec<(&str, u32, bool)> {
        let lacking = self.cards.iter().filter(|it| market.find(it.0).is_none());
        lacking
            .map(|(name, &copies)| (name.as_str(), copies, market.pool.unfinished().any(|it| it.0 == name)))
            .collect()
    }

    /// What a page shows. The types in page/quest/quest.js describe it.
    pub fn view(&self, page: Page, market: &Market) -> Value {
        match page {
            Page::Duels => {
                let opponents = if self.duel.is_some() { Ok(Vec::new()) } else { self.opponents(market) };
                let offered =
                    (1..).zip(opponents.iter().flatten()).map(|(renown, it)| view_opponent(it, renown, market));
                json!({
                    "opponents": offered.collect::<Vec<_>>(),
                    "fault": opponents.as_ref().err(),
                    "problems": self.deck_problems(market),
                    "has_deck": !self.deck.is_empty(),
                    "missing": self.missing(market),
                    "served_set": market.set,
                    "is_studying": self.needs_study(0) && !market.is_studied(),
                    "ranks": RANKS,
                    "levels": LEVELS.len(),
                    "stake": STAKE,
                })
            }
            Page::Deck => json!(self.working_deck()),
            Page::Buy => {
                let ware = |card| {
                    let name = market.name(card);
                    let is_sold = self.shop.bought.iter().any(|it| it == name);
                    json!({ "card": describe(card, market), "price": market.price(card), "owned": self.owned(name), "is_sold": is_sold })
                };
                let singles: Vec<Value> = self.stock(market).into_iter().map(ware).collect();
                json!({ "set": market.set, "booster": market.booster_price().ok(), "singles": singles })
            }
            Page::Sell => {
                let sold = self.shop.sold.iter().map(|it| &it.card);
                let names: BTreeSet<&String> = self.cards.keys().filter(|it| self.spare(it) > 0).chain(sold).collect();
                let mut cards: Vec<CardId> = names.into_iter().filter_map(|name| market.find(name)).collect();
                cards.sort_by_key(|&card| Reverse(market.price(card)));
                let spare = |card| {
                    let name = market.name(card);
                    let fetched = self.shop.sold.iter().rfind(|it| it.card == name).map(|it| it.price);
                    json!({ "card": describe(card, market), "price": market.sale_price(card), "spare": self.spare(name), "fetched": fetched })
                };
                cards.into_iter().map(spare).collect()
            }
            Page::Record => json!({
                "games": self.games.iter().rev().take(LISTED_GAMES).collect::<Vec<_>>(),
                "cards": self.size(),
                "collected": market.cards.iter().filter(|&&card| self.owned(market.name(card)) > 0).count(),
                "set_size": market.cards.len(),
                "strongest": self.games.iter().filter(|it| it.ending == Ending::Won).max_by_key(|it| it.level),
                "missing": self.missing(market),
            }),
        }
    }

    /// Some cards that it has just got, each with whether it had none before.
    pub fn view_opened(&self, cards: &[CardId], market: &Market) -> Value {
        let is_new = |at: usize| {
            !cards[..at].contains(&cards[at])
                && cards.iter().filter(|&&it| it == cards[at]).count() == self.owned(market.name(cards[at])) as usize
        };
        (0..cards.len()).map(|at| json!({ "card": describe(cards[at], market), "is_new": is_new(at) })).collect()
    }
}

fn describe(card: CardId, market: &Market) -> Value {
    json!(market.index.describe(market.name(card)))
}

fn view_opponent(opponent: &Opponent, renown: u32, market: &Market) -> Value {
    json!({
        "name": opponent.name,
        "level": opponent.level,
        "colors": opponent.colors,
        "boosters": opponent.strength().boosters,
        "life": opponent.strength().life,
        "plans_ahead": opponent.strength().bot == BotKind::Search,
        "face": describe(opponent.face, market),
        "credits": opponent.prize(),
        "renown": renown,
    })
}
