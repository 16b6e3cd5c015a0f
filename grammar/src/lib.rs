//! The tokens, syntax tree and grammar of the card language. It knows no game rules.
//!
//! All but [`Span`] serves Cardwright's own crates, is hidden from these pages, and can change in any release: to
//! compile cards, use [`cardwright-driver`](https://docs.rs/cardwright-driver).

#[doc(hidden)]
pub mod ast;
mod attach;
mod line;
#[doc(hidden)]
pub mod oracle;
mod reduce;
mod span;
#[doc(hidden)]
pub mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::type_complexity, reason = "generated code spells out the type of every rule")]
    card
);

#[doc(hidden)]
pub use line::{Line, Misfit, Problem, parse_line};
pub use span::Span;
