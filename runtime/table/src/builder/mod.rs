//! The deck builder: what the page asks while a person puts a deck together.
//!
//! It keeps nothing between questions. A deck comes with each, by its cards' names, so it outlasts edits to the cards.

mod advice;
mod deck;
mod folder;
mod index;
mod review;
mod served;

use cardwright_engine::Variant;
use cardwright_gallery::{Entry, Query};
use serde::{Deserialize, Serialize};

pub use self::deck::{Copies, WorkingDeck, copies_of};
pub use self::folder::{DeckFolder, Saving};
pub(crate) use self::folder::{is_plain_list, save_deck_as};
pub use self::index::{CardIndex, CardInfo, RealCards};
pub use self::review::{Fault, Review};

/// How many cards a search gives at a time.
const PAGE: usize = 60;
/// The longest query, in bytes.
const MAX_QUERY: usize = 500;

/// Answers questions about decks of some cards.
#[derive(Clone, Copy)]
pub struct DeckBuilder<'a> {
    cards: &'a CardIndex,
    supply: Supply<'a>,
}

#[derive(Clone, Copy)]
enum Supply<'a> {
    /// These cards, and any number of basic lands (100.2b).
    Owned(&'a Copies),
    /// Any card, and a real one if the index lacks its name.
    Any(&'a RealCards),
}

/// What the page can ask.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// What there is to build with.
    Supply,
    /// The cards that match a query, from the `offset`th on. Of owned cards, it gives all that match.
    Search {
        /// In Scryfall's words.
        query: String,
        /// Where to look.
        scope: Scope,
        /// How many have been seen.
        offset: usize,
    },
    /// What is wrong with a deck.
    Review(WorkingDeck),
    /// The deck with basic lands to fit its spells.
    Lands(WorkingDeck),
    /// The best deck of the owned cards, or else this one with its gaps filled.
    Complete(WorkingDeck),
    /// The deck of a list in any format.
    Read {
        /// The list.
        text: String,
        /// The rules that it is for, unless it marks a commander.
        rules: Variant,
    },
}

/// Where a search looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The user's own set.
    Own,
    /// That, and the bundled cards.
    Served,
    /// The installed pool.
    Real,
}

/// The answer to a [`Request`].
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Reply {
    /// To [`Request::Supply`].
    Supply {
        /// Each owned card with its copies, or `None` if any card can be had.
        pool: Option<Vec<(u32, CardInfo)>>,
        /// One for each type of mana.
        basics: Vec<CardInfo>,
        /// Where it is worth searching, with what each place is called.
        scopes: Vec<(Scope, String)>,
    },
    /// To [`Request::Search`].
    Found {
        /// In the query's order.
        cards: Vec<CardInfo>,
        /// How many match in all.
        count: usize,
        /// The names of some that match and cannot be played.
        unfinished: Vec<String>,
    },
    /// To [`Request::Review`].
    Review(Review),
    /// To the others.
    Deck {
        /// What takes the old one's place.
        deck: WorkingDeck,
        /// Lines of a list that could be read in another way.
        notes: Vec<String>,
    },
}

impl<'a> DeckBuilder<'a> {
    /// For decks of 40 or more of the owned cards and basic lands. The rest of them are the sideboard (100.4b).
    pub fn limited(cards: &'a CardIndex, owned: &'a Copies) -> Self {
        Self { cards, supply: Supply::Owned(owned) }
    }

    /// For any deck.
    pub fn constructed(cards: &'a CardIndex, real: &'a RealCards) -> Self {
        Self { cards, supply: Supply::Any(real) }
    }

    /// # Errors
    ///
    /// With a sentence for the person, when a query, a list or a deck cannot be read, or no deck can be built.
    pub fn answer(&self, request: Request) -> Result<Reply, String> {
        let reply = |deck| Reply::Deck { deck, notes: Vec::new() };
        match request {
            Request::Supply => Ok(self.supply()),
            Request::Search { query, scope, offset } => self.search(&query, scope, offset),
            Request::Review(deck) => Ok(Reply::Review(self.review(&deck.tidy()?))),
            Request::Lands(deck) => self.with_lands(deck.tidy()?).map(reply),
            Request::Complete(deck) => self.complete(deck.tidy()?).map(reply),
            Request::Read { text, rules } => self.read(&text, rules).map(|(deck, notes)| Reply::Deck { deck, notes }),
        }
    }

    fn supply(&self) -> Reply {
        let basics = self.cards.basics().filter_map(|(_, name)| self.cards.describe(name)).collect();
        match self.supply {
            Supply::Owned(owned) => {
                let pool = owned.iter().filter_map(|(name, &copies)| Some((copies, self.cards.describe(name)?)));
                Reply::Supply { pool: Some(pool.collect()), basics, scopes: Vec::new() }
            }
            Supply::Any(real) => {
                let own = self.cards.set_name().map(|name| (Scope::Own, name.to_owned()));
                let served = if own.is_some() { "With the bundled cards" } else { "The bundled cards" };
                let real = real.is_installed().then(|| (Scope::Real, "All real cards".to_owned()));
                let scopes = own.into_iter().chain([(Scope::Served, served.to_owned())]).chain(real).collect();
                Reply::Supply { pool: None, basics, scopes }
            }
        }
    }

    fn search(&self, query: &str, scope: Scope, offset: usize) -> Result<Reply, String> {
        if query.len() > MAX_QUERY {
            return Err(format!("A search has at most {MAX_QUERY} letters."));
        }
        let query = query.parse::<Query>().map_err(|error| sentence(&error.message))?;
        let (index, page) = match (self.supply, scope) {
            (Supply::Owned(_), _) => (self.cards, usize::MAX),
            (Supply::Any(real), Scope::Real) => (real.index()?, PAGE),
            (Supply::Any(_), _) => (self.cards, PAGE),
        };
        let is_wanted = |entry: &&Entry| match self.supply {
            Supply::Owned(owned) => owned.contains_key(entry.name()),
            Supply::Any(_) => scope != Scope::Own || index.is_own(entry),
        };
        let (found, unfinished): (Vec<&Entry>, Vec<&Entry>) =
            index.search(&query).into_iter().filter(is_wanted).partition(|it| it.printed().unfinished.is_none());
        // A served card hides a real one of its name, here as in a game.
        let described = found.iter().skip(offset).take(page).filter_map(|entry| self.describe(entry.name()));
        let unfinished = unfinished.iter().take(PAGE).map(|entry| entry.name().to_owned()).collect();
        Ok(Reply::Found { cards: described.collect(), count: found.len(), unfinished })
    }

    /// The card with a name, however that is spelt, and the index that has it.
    fn find(&self, name: &str) -> Option<(&'a CardIndex, &'a Entry)> {
        let within = |index: &'a CardIndex| Some((index, index.find(name)?));
        within(self.cards).or_else(|| within(self.real()?))
    }

    fn real(&self) -> Option<&'a CardIndex> {
        if let Supply::Any(real) = self.supply { real.index().ok() } else { None }
    }

    fn describe(&self, name: &str) -> Option<CardInfo> {
        self.find(name).map(|(index, entry)| index.info(entry))
    }
}

/// A message of the command line's, as the page shows it.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let text: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if text.ends_with(['.', '?']) { text } else { text + "." }
}
