//! The compiled form of a card, and the `.cardset` file that stores it.
//!
//! A [`Card`] has faces and a table of [`Ability`]s. An ability is built from five kinds of term:
//!
//! - a [`Selector`] names a set of objects and players, and a [`Filter`] tests one of them;
//! - a [`Value`] is a number, and a [`Condition`] is true or false;
//! - an [`EventPattern`] describes something that happens, for triggers, replacements, "can't" and history;
//! - an [`Effect`] is one step of a program;
//! - a [`Static`] is something that holds continuously.
//!
//! Only effects choose or change anything: every other term is pure. There is no "unknown" node, and no node for one
//! card. Numbers in comments are those of the Comprehensive Rules.

#![deny(missing_docs)]

mod ability;
mod action;
mod booster;
mod card;
mod cardset;
mod continuous;
mod effect;
mod event;
mod flags;
mod identity;
mod mana;
mod name;
mod nesting;
mod printing;
mod provenance;
mod quality;
mod query;
mod terms;
mod validate;
pub mod walk;

pub use ability::*;
pub use action::*;
pub use booster::*;
pub use card::*;
pub use cardset::*;
pub use continuous::*;
pub use effect::*;
pub use event::*;
pub use mana::*;
pub use name::*;
pub use printing::*;
pub use provenance::*;
pub use quality::*;
pub use query::*;
pub use terms::*;
pub use validate::{InvalidCard, MAX_DEPTH};

/// The last arm of a match that names every variant of a non-exhaustive enum, in Cardwright's own crates.
///
/// They depend on this exact version, and each such match denies `clippy::wildcard_enum_match_arm`, so a new variant
/// fails the lint instead of arriving here.
#[doc(hidden)]
#[cold]
#[track_caller]
pub fn newer_node() -> ! {
    unreachable!("the IR has a node that this crate was not built for")
}
