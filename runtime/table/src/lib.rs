//! Games between a person and a bot, and the replays of any game.
//!
//! A [`Shelf`] holds the cards and decks, and deals a [`Session`]. The session decides what the person is asked and what
//! they may see; [`terminal`] and [`server`] only draw its [`Snapshot`] and send it [`Action`]s. A [`Replay`] stores a
//! game, and [`position_as_scenario`] writes out one moment of it.

mod position;
mod replay;
pub mod server;
mod session;
mod shelf;
pub mod terminal;

pub use position::position_as_scenario;
pub use replay::{Damage, FORMAT_VERSION, MAX_REPLAY_CARDS, Moment, Replay, ReplayError, Review, Seat};
pub use session::{Action, Line, Offer, Preferences, Prompt, Rejected, Session, Shape, Snapshot};
pub use shelf::{Cards, Deal, DealError, Loader, RANDOM_DECK, Shelf};
