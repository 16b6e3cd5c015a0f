//! Reads and runs `.scenario` files: a board, some moves, and what must then be true.
//!
//! [`parse`] needs no cards. A [`Runner`] plays scenarios with the cards of a pool, and can be shared between threads.
//!
//! ```
//! use cardwright_engine::Pool;
//! use cardwright_scenario::{Runner, Verdict, parse};
//!
//! let parsed = parse(
//!     "Scenario: Drawing from an empty library loses
//!      A library: nothing
//!      B library: nothing
//!      Stop: turn 2, draw
//!      Expect: B has lost",
//! );
//! assert!(parsed.diagnostics.is_empty());
//! let pool = Pool::link([])?;
//! assert_eq!(Runner::new(&pool).run(&parsed.scenarios[0]), Verdict::Passed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items that are hidden from these pages serve Cardwright's own crates, and can change in any release.

#![warn(missing_docs)]

mod answers;
mod arranging;
mod catalog;
mod expect;
mod parse;
mod play;
mod reference;
mod runner;
mod saving;
mod search;
mod suite;
mod syntax;

pub use parse::{Parsed, parse};
pub use runner::{Failure, Runner, Verdict};
pub use saving::SavedPosition;
pub use syntax::Scenario;

#[doc(hidden)]
pub use {
    parse::labels,
    saving::{Deed, save_position, write_set_up},
    suite::{ScenarioFile, Suite, gather},
    syntax::Name,
};
