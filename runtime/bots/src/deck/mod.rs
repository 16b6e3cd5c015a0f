//! Decks: read from lists, or generated.

mod catalog;
mod check;
mod commander;
mod companion;
mod cube;
mod designation;
mod generate;
mod heading;
mod line;
mod list;
mod partner;
mod sections;
mod sideboard;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod verdict;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use cardwright_engine::{CardId, Pool, Side};
use cardwright_files::{ReadError, name_key, read_text_within};
use cardwright_ir::{Card, Types};

pub use catalog::Catalog;
pub use commander::copies_allowed;
pub use cube::Cube;
pub use generate::{Generator, Recipe, Unbuildable, mana_made};
pub(crate) use generate::{mana_added, mana_used};
pub use list::{DeckList, Entry, ListError, MAX_DECK_BYTES, MAX_DECK_CARDS, Role, Section};
pub use verdict::{Problem, Sizes, Verdict};

/// The cards that one player brings to a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// For reports. It may be empty.
    pub name: String,
    /// What its list's author says of it.
    pub description: Option<String>,
    /// One for each copy.
    pub cards: Vec<CardId>,
    /// Its commanders, which are not among `cards`. Only a deck for Commander has any.
    pub commanders: Vec<CardId>,
    /// Its cards outside the game, a companion among them.
    pub sideboard: Vec<CardId>,
}

/// Why a deck cannot be played. The message is complete: it names the deck and each cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// There is no such file, and no bundled list of that name.
    #[error("\"{deck}\" is neither a file nor a bundled deck ({})", bundled.join(", "))]
    #[non_exhaustive]
    NotFound {
        /// What was asked for.
        deck: String,
        /// The names that would have done.
        bundled: Vec<String>,
    },
    /// The file can't be read, or is larger than [`MAX_DECK_BYTES`].
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The text is not a list.
    #[error("cannot read the deck {deck}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// What was asked for.
        deck: String,
        /// The first fault in it.
        cause: ListError,
    },
    /// The main deck is empty, has cards that are unknown or unfinished, or lacks the commander that the rules call for.
    #[error(
        "the deck {deck} cannot be played ({sizes}):{}{}",
        problems.iter().map(|it| format!("\n  {it}")).collect::<String>(),
        warnings.iter().map(|it| format!("\n  warning: {it}")).collect::<String>()
    )]
    #[non_exhaustive]
    Unplayable {
        /// The list's name.
        deck: String,
        /// Every fault, in the list's order.
        problems: Vec<Problem>,
        /// What would not have kept it from being played.
        warnings: Vec<Problem>,
        /// How large the list is.
        sizes: Sizes,
    },
}

impl DeckList {
    /// Reads the file at the path `deck` or, if there is none, the list of that name among `bundled`, which pairs names
    /// with texts. A list that does not name itself is named after its file.
    pub fn open(deck: &str, bundled: &[(&str, &str)]) -> Result<Self, DeckError> {
        let path = Path::new(deck);
        let key = |name: &str| name_key(name).replace(['-', '_'], " ");
        let text = match bundled.iter().find(|(name, _)| key(name) == key(deck)) {
            Some((_, text)) if !path.is_file() => (*text).to_owned(),
            None if path.try_exists().is_ok_and(|exists| !exists) => {
                let bundled = bundled.iter().map(|(name, _)| (*name).to_owned()).collect();
                return Err(DeckError::NotFound { deck: deck.to_owned(), bundled });
            }
            _ => read_text_within(path, MAX_DECK_BYTES)?,
        };
        let mut list = Self::parse(&text).map_err(|cause| DeckError::Malformed { deck: deck.to_owned(), cause })?;
        list.name.get_or_insert_with(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        Ok(list)
    }
}

impl Deck {
    /// The playable deck that [`DeckList::open`] finds.
    pub fn open(deck: &str, bundled: &[(&str, &str)], pool: &Pool) -> Result<Self, DeckError> {
        Self::from_list(&DeckList::open(deck, bundled)?, pool)
    }

    /// The deck of a list under the ordinary rules, if all the cards of its main deck can be played.
    pub fn from_list(list: &DeckList, pool: &Pool) -> Result<Self, DeckError> {
        Ok(Catalog::new(pool).check(list).playable()?.deck)
    }

    /// What its player starts a game with.
    pub fn side(&self) -> Side {
        let mut side = Side::default();
        (side.library, side.commanders, side.sideboard) =
            (self.cards.clone(), self.commanders.clone(), self.sideboard.clone());
        side
    }

    /// How many copies there are of each card in the deck, its commanders among them, in order of name.
    pub fn counts(&self) -> BTreeMap<CardId, u32> {
        counts(self.cards.iter().chain(&self.commanders))
    }

    /// The deck as a plain list: creatures, other spells and lands, each by mana value.
    pub fn to_list(&self, pool: &Pool) -> String {
        let rows = |cards: &[CardId]| {
            let cards = counts(cards).into_iter().map(|(card, count)| (pool.card(card), count));
            cards.map(|(card, count)| (count, card.name.as_str(), Some(card))).collect()
        };
        format!("// Name: {}\n{}", self.name, list_of([&self.commanders[..], &self.cards, &self.sideboard].map(rows)))
    }
}

/// A count and a name, with the card if it is known.
pub type Row<'a> = (u32, &'a str, Option<&'a Card>);

/// The lines of a plain list of some commanders, a main deck and a sideboard.
pub fn list_of(sections: [Vec<Row<'_>>; 3]) -> String {
    let [commanders, mut text, sideboard] = sections.map(|mut rows| {
        rows.sort_by_key(|(.., card)| {
            let face = &(*card)?.faces[0];
            let mana_value = face.cost.as_ref().map(|cost| cost.mana_value());
            Some((face.types.contains(Types::LAND), !face.types.contains(Types::CREATURE), mana_value))
        });
        rows.into_iter().map(|(count, name, _)| format!("{count} {name}\n")).collect::<String>()
    });
    if !commanders.is_empty() {
        text = format!("Commander\n{commanders}\nDeck\n{text}");
    }
    if !sideboard.is_empty() {
        text += &format!("\nSideboard\n{sideboard}");
    }
    text
}

fn counts<'a>(cards: impl IntoIterator<Item = &'a CardId>) -> BTreeMap<CardId, u32> {
    let mut counts = BTreeMap::new();
    cards.into_iter().for_each(|&card| *counts.entry(card).or_default() += 1);
    counts
}
