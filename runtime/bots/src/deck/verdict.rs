//! What is found when a list is checked.

use std::collections::BTreeSet;
use std::fmt;

use cardwright_engine::Pool;
use cardwright_ir::Colors;
use serde::Serialize;

use super::{Deck, DeckError};

/// Something that is wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1. A fault of the whole list has none.
    pub line: Option<usize>,
    /// The name as the list has it.
    pub card: Option<String>,
    /// For the user to read. It displays with its line and suggestion.
    pub message: String,
    /// A playable card with a like name.
    pub suggestion: Option<String>,
    /// The number of the rule of deck construction that is broken, such as `903.5c`. The message has it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
}

/// What a [`Catalog`](super::Catalog) makes of a list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The cards that were found, and that a game would start with.
    pub deck: Deck,
    /// The deck can be played only if there are none.
    pub errors: Vec<Problem>,
    /// Faults in the sideboard, lines that could be read in another way, a deck too small for any format, and broken rules of
    /// deck construction.
    pub warnings: Vec<Problem>,
    /// How large the list is, with the cards that were not found.
    pub sizes: Sizes,
    /// The names of its commanders, even of one that cannot be played. There are none under the ordinary rules.
    pub commanders: Vec<String>,
    /// Their color identity (903.4), if they can all be played.
    pub color_identity: Option<Colors>,
    /// The name of the card that the list gives as its companion.
    pub companion: Option<String>,
    /// Whether some name was not found, so that a larger pool could give another verdict.
    #[doc(hidden)]
    pub has_unknown_names: bool,
}

/// How many cards a list has. It displays as `main deck 60, sideboard 15`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// The deck, with its commanders.
    pub main: u32,
    /// A maybeboard is in neither, nor is a companion under its own heading.
    pub sideboard: u32,
}

impl Problem {
    pub(super) fn new(message: String) -> Self {
        Self { line: None, card: None, message, suggestion: None, rule: None }
    }

    /// `fault` says what is wrong with the card, and follows its name.
    pub(super) fn of_card(line: usize, name: &str, fault: &str) -> Self {
        Self { line: Some(line), card: Some(name.to_owned()), ..Self::new(format!("\"{name}\" {fault}")) }
    }

    pub(super) fn breaking(self, rule: &'static str) -> Self {
        Self { message: format!("{} (rule {rule})", self.message), rule: Some(rule), ..self }
    }
}

impl Verdict {
    /// Itself, if the deck can be played.
    pub fn playable(self) -> Result<Self, DeckError> {
        if self.errors.is_empty() {
            return Ok(self);
        }
        let Self { deck, errors, warnings, sizes, .. } = self;
        Err(DeckError::Unplayable { deck: deck.name, problems: errors, warnings, sizes })
    }

    /// Refuses the cards that are [only for two](cardwright_ir::Card::is_for_two), if the game has more seats.
    #[must_use]
    pub fn among(mut self, seats: usize, pool: &Pool) -> Self {
        let Deck { cards, commanders, sideboard, .. } = &self.deck;
        let all = cards.iter().chain(commanders).chain(sideboard).map(|&card| pool.card(card));
        let names: BTreeSet<&str> =
            all.filter(|card| seats > 2 && card.is_for_two).map(|card| card.name.as_str()).collect();
        let refusal = |name| format!("\"{name}\" is only for games of two; see `cardwright explain two-players`");
        self.errors.extend(names.into_iter().map(refusal).map(Problem::new));
        self
    }

    /// Makes an error of each warning that has a [rule](Problem::rule).
    pub fn enforce_rules(&mut self) {
        self.errors.extend(self.warnings.extract_if(.., |warning| warning.rule.is_some()));
        self.errors.sort_by_key(|error| (error.line.is_none(), error.line));
    }
}

impl From<Deck> for Verdict {
    /// For a deck that was built, and not read.
    fn from(deck: Deck) -> Self {
        let main = (deck.cards.len() + deck.commanders.len()) as u32;
        Self { sizes: Sizes { main, sideboard: deck.sideboard.len() as u32 }, deck, ..Self::default() }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "main deck {}, sideboard {}", self.main, self.sideboard)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)?;
        self.suggestion.iter().try_for_each(|name| write!(formatter, "; did you mean \"{name}\"?"))
    }
}

impl std::error::Error for Problem {}
