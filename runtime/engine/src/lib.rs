//! Plays compiled cards under the Comprehensive Rules, whose numbers the comments cite.
//!
//! The engine knows no card by name, and has no I/O, clock or global state. A [`Pool`] links compiled sets, and any
//! number of [`Game`]s share it. The caller drives: [`Game::decision`] says who must decide what, and [`Game::answer`]
//! runs on to the next decision. A game is a plain value, so it can be cloned or saved at any decision.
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

mod casting;
mod chance;
mod combat;
mod decision;
mod env;
mod events;
mod forms;
mod game;
mod ids;
mod illegal;
mod layers;
mod limits;
mod loops;
mod mana;
mod masks;
mod numbers;
mod object;
mod pool;
mod query;
mod report;
mod script;
mod setup;
mod stack;
mod storage;
mod turn;
mod world;
mod zones;

pub use combat::{Fighters, Pair};
pub use decision::{Choice, Decision, Fate, Purpose, Refused};
pub use env::Quality;
pub use events::Event;
pub use game::{Game, Outcome, SavedGame, WrongPool};
pub use ids::{AbilityId, CardId, Entity, FaceId, Player};
pub use illegal::{Illegal, Obstacle};
pub use limits::{Limit, MAX_OBJECTS, MAX_PERMANENTS, MAX_STACK, MAX_WORK};
pub use pool::{LinkError, Pool};
pub use report::{CardView, LogEntry, ObjectRef, ObjectView, PlayerView, View};
pub use setup::{Placed, Settings, Setup, Side};
