//! The tokens, syntax tree and grammar of the card language. It knows no game rules.

pub mod ast;
mod span;

pub use span::Span;
