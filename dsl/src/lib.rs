//! The vocabulary, parser, printer and diagnostics of the card language.

pub mod vocabulary;

pub use cardwright_grammar::{Span, ast};
