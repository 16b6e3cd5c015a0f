//! Decks, computer players, and matches between them.
//!
//! A [`DeckList`] is read from any common format, and a [`Catalog`] turns it into a [`Deck`] of a pool's cards. A
//! [`Bot`] answers a game's decisions. A [`Matchup`] plays many games, and sums them up in a [`Study`].
//!
//! Nothing here knows a card by name or reads a clock: one seed gives one result.

mod bot;
mod deck;
mod sim;

pub use bot::{Bot, BotKind, UnknownBot};
pub use deck::{
    Catalog, Deck, DeckError, DeckList, Entry, Generator, ListError, MAX_DECK_BYTES, MAX_DECK_CARDS, Problem, Recipe,
    Section, Unbuildable, Verdict,
};
pub use sim::{AbilityRecord, CardRecord, DeckSource, Entrant, Matchup, MergeError, Run, Share, Spectator, Study};
