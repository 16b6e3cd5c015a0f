//! A deck that is being built.

use std::collections::BTreeMap;

use cardwright_bots::{Deck, MAX_DECK_CARDS};
use cardwright_engine::{CardId, Pool, Variant};
use serde::{Deserialize, Serialize};

/// The most letters of a name or a description.
const MAX_LETTERS: usize = 300;
/// The most different cards in a deck.
const MAX_NAMES: usize = 1000;

/// How many there are of each card, by its name.
pub type Copies = BTreeMap<String, u32>;

/// A deck as names, which need not be legal or even known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkingDeck {
    /// It may be empty.
    pub name: String,
    /// That of the list that it was read from.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// What it is checked against, if it is not of owned cards.
    pub rules: Variant,
    /// Without its commanders.
    pub main: Copies,
    /// A deck of owned cards leaves this empty.
    pub sideboard: Copies,
    /// Only a deck for Commander has any.
    pub commanders: Copies,
}

impl WorkingDeck {
    /// The names of a deck's cards.
    pub fn of(deck: &Deck, pool: &Pool) -> Self {
        let [main, sideboard, commanders] =
            [&deck.cards, &deck.sideboard, &deck.commanders].map(|it| copies_of(it, pool));
        let description = deck.description.clone().unwrap_or_default();
        Self { name: deck.name.clone(), description, rules: Variant::Ordinary, main, sideboard, commanders }
    }

    /// The same deck within the limits of a list, and with nothing in its texts that would begin another line of one.
    ///
    /// # Errors
    ///
    /// When it has too many cards, or one with a name that no card could have.
    pub fn tidy(mut self) -> Result<Self, String> {
        for text in [&mut self.name, &mut self.description] {
            let words = text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty());
            *text = words.collect::<Vec<_>>().join(" ").chars().take(MAX_LETTERS).collect();
        }
        for copies in [&mut self.main, &mut self.sideboard, &mut self.commanders] {
            copies.retain(|_, count| *count > 0);
        }
        if self.entries().map(|(_, count)| u64::from(count)).sum::<u64>() > u64::from(MAX_DECK_CARDS) {
            return Err(format!("A deck has at most {MAX_DECK_CARDS} cards."));
        } else if self.entries().count() > MAX_NAMES {
            return Err(format!("The builder takes a deck of at most {MAX_NAMES} different cards."));
        }
        let is_unfit = |name: &str| {
            name.trim().is_empty() || name.chars().count() > MAX_LETTERS || name.contains(char::is_control)
        };
        if let Some((name, _)) = self.entries().find(|(name, _)| is_unfit(name)) {
            return Err(format!("No card could be called {:?}.", String::from_iter(name.chars().take(40))));
        }
        Ok(self)
    }

    /// Each name with its copies, in each section that has it.
    pub fn entries(&self) -> impl Iterator<Item = (&str, u32)> {
        self.commanders.iter().chain(&self.main).chain(&self.sideboard).map(|(name, &count)| (name.as_str(), count))
    }

    /// How many cards it has, with its commanders and without its sideboard.
    pub fn size(&self) -> u32 {
        self.main.values().chain(self.commanders.values()).fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Its main deck, without any card that the pool lacks.
    pub fn cards(&self, pool: &Pool) -> Vec<CardId> {
        cards_of(&self.main, pool)
    }
}

/// Counts some cards.
pub fn copies_of(cards: &[CardId], pool: &Pool) -> Copies {
    let mut copies = Copies::new();
    cards.iter().for_each(|&card| *copies.entry(pool.card(card).name.to_string()).or_default() += 1);
    copies
}

pub(super) fn cards_of(copies: &Copies, pool: &Pool) -> Vec<CardId> {
    let found = copies.iter().filter_map(|(name, &count)| Some(std::iter::repeat_n(pool.find(name)?, count as usize)));
    found.flatten().collect()
}
