//! Decks, computer players, and matches between them.
//!
//! A [`DeckList`] is read from any common format, and a [`Catalog`] turns it into a [`Deck`] of a pool's cards. A
//! [`Bot`] answers a game's decisions. A [`Matchup`] plays many games among two to eight decks, and sums them up in a
//! [`Study`]. A [`League`] drafts a set and plays it, and a [`Report`] tells what either found.
//!
//! Nothing here knows a card by name or reads a clock: one seed gives one result.
//!
//! ```
//! use cardwright_bots::{BotKind, Deck, DeckList, DeckSource, Matchup};
//! use cardwright_engine::{Player, Pool};
//! use cardwright_ir::{Card, CardSet, Face, Layout, Types};
//!
//! // Sets usually come from `cardwright_driver::load`.
//! let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
//! let pool = Pool::link([CardSet::new(vec![card], Vec::new())])?;
//!
//! let deck = |list| Ok::<_, Box<dyn std::error::Error>>(Deck::from_list(&DeckList::parse(list)?, &pool)?);
//! let decks = [deck("20 Wastes")?, deck("10x wastes")?].map(DeckSource::Fixed);
//! let study = Matchup::new(&pool, decks, [BotKind::Random, BotKind::Greedy], 7).play(0..4, &())?;
//!
//! // The smaller deck always runs out first.
//! assert_eq!(study.win_rate(Player::A).to_string(), "100.0%");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bot;
mod deck;
mod limited;
mod report;
mod sim;

#[doc(hidden)]
pub use bot::Weights;
pub use bot::{Bot, BotKind, UnknownBot};
pub use deck::{
    Catalog, Cube, Deck, DeckError, DeckList, Entry, Generator, ListError, MAX_DECK_BYTES, MAX_DECK_CARDS, Problem,
    Recipe, Role, Section, Sizes, Unbuildable, Verdict,
};
#[doc(hidden)]
pub use deck::{Row, copies_allowed, list_of, mana_made};
pub use limited::*;
pub use report::{Comparison, Report};
pub use sim::{
    AbilityRecord, Audit, CardRecord, DeckSource, Entrant, Fault, Matchup, MergeError, Run, Share, Spectator, Study,
    WrongSeats,
};
