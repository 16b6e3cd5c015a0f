//! Plays compiled cards under the Comprehensive Rules, whose numbers the comments cite.
//!
//! The engine knows no card by name, and has no I/O, clock or global state. A [`Pool`] links compiled sets, and any
//! number of [`Game`]s share it. The caller drives: [`Game::decision`] says who must decide what, and [`Game::answer`]
//! runs on to the next decision. A game is a plain value, so it can be cloned or saved at any decision.
//!
//! Inside, it is built in floors, each of which uses only those beneath it: see `floors.rs`.
//!
//! ```
//! use cardwright_engine::{Game, Outcome, Player, Pool, Setup};
//! use cardwright_ir::{Card, CardSet, Face, Layout, Types};
//!
//! // Sets usually come from the compiler, or from `CardSet::from_bytes`.
//! let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
//! let pool = Pool::link([CardSet::new(vec![card], Vec::new())])?;
//!
//! let deck = vec![pool.find("Wastes").expect("it was just linked"); 40];
//! let mut game = Game::new(&pool, &Setup::duel([deck.clone(), deck], 7));
//! while let Some(decision) = game.decision() {
//!     game.answer(decision.options[0])?;
//! }
//! // B draws first, and so runs out of cards first.
//! assert_eq!(game.outcome(), Some(Outcome::Won(Player::A)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]

mod door;
mod events;
mod floors;
mod pool;
mod procedures;
mod queries;
mod state;

pub use door::game::{Game, SavedGame, WrongPool};
pub use door::keywords::KeywordView;
pub use door::object::ObjectRef;
#[doc(hidden)]
pub use door::position;
pub use door::view::{CardView, CommanderView, EffectView, ObjectView, PlayerView, View};
pub use door::wording::{Label, Mark, Wording};
pub use pool::{LinkError, Pool};
pub use state::combat::{Fighters, Pair};
pub use state::command::Commander;
pub use state::decision::{Choice, Decision, Fate, Purpose, Refused};
pub use state::env::Quality;
pub use state::event::{Event, LogEntry};
pub use state::ids::{AbilityId, CardId, Entity, FaceId, MAX_SEATS, Player};
pub use state::illegal::{Illegal, Obstacle};
pub use state::limits::{Limit, MAX_OBJECTS, MAX_PERMANENTS, MAX_STACK, MAX_WORK, Outcome};
pub use state::setup::{Placed, Settings, Setup, Side, Stops, Variant};
