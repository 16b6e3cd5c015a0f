//! Games among people and bots, and the replays of any game.
//!
//! A [`Session`] decides what each person is asked and what they may see. A front end only draws its [`Snapshot`] and
//! sends it [`Action`]s, as Cardwright's terminal and browser tables do. A [`Replay`] stores a game, and
//! [`Replay::position`] writes out one moment of it.
//!
//! ```
//! use cardwright_bots::BotKind;
//! use cardwright_engine::{Pool, Setup};
//! use cardwright_ir::{Card, CardSet, Face, Layout, Types};
//! use cardwright_table::{Action, Replay, Session};
//!
//! // Sets usually come from `cardwright_driver::load`.
//! let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
//! let pool = Pool::link([CardSet::new(vec![card], Vec::new())])?;
//! let deck = vec![pool.find("Wastes").expect("it was just linked"); 40];
//!
//! let setup = Setup::duel([deck.clone(), deck], 7);
//! let mut session = Session::new(pool.into(), setup, ["Mine".into(), "Theirs".into()], BotKind::Greedy);
//! assert!(session.snapshot().prompt.is_some());
//! session.act(Action::Concede)?;
//!
//! // A replay carries its cards with it.
//! let (pool, replay) = Replay::from_text(&session.replay().to_text(session.pool())?)?;
//! assert!(replay.review(&pool, None, None).standing().starts_with("B wins"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items that are hidden from these pages serve Cardwright's own crates, and can change in any release.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod builder;
mod position;
#[doc(hidden)]
pub mod quest;
mod replay;
#[doc(hidden)]
pub mod server;
mod session;
mod shelf;
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod tournament;

pub use cardwright_scenario::SavedPosition;
pub use position::position_as_scenario;
pub use replay::{
    Concession, Damage, FORMAT_VERSION, MAX_REPLAY_CARDS, Moment, Parting, Replay, ReplayError, Review, Seat,
};
pub use session::{Action, Line, Offer, Participant, Preferences, Prompt, Rejected, Session, Shape, Snapshot};

#[doc(hidden)]
pub use {
    replay::{Displaced, SaveFile, Scene, Showing},
    shelf::{Cards, Deal, DealError, Lists, Loader, RANDOM_DECK, Shelf},
};
