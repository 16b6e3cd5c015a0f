//! The vocabulary, parser, printer and diagnostics of the card language.
//!
//! All but the diagnostics serves Cardwright's own crates, is hidden from these pages, and can change in any release:
//! to compile cards, use [`cardwright-driver`](https://docs.rs/cardwright-driver).

mod cursor;
mod diagnostic;
mod fix;
mod format;
mod lexer;
mod lexicon;
mod line;
mod nearest;
#[doc(hidden)]
pub mod print;
#[doc(hidden)]
pub mod reference;
#[doc(hidden)]
pub mod signatures;
mod structure;
#[doc(hidden)]
pub mod vocabulary;

pub use cardwright_grammar::Span;
pub use diagnostic::{Code, Diagnostic, Fix, LineIndex, Renderer, Severity};

#[doc(hidden)]
pub use {
    cardwright_grammar::{ast, token},
    cursor::{Cursor, word_ranges},
    fix::apply_fixes,
    format::format,
    lexicon::{Home, Lexicon, Part, Spelling, as_written},
    line::{Local, MAX_NUMBER, Scope},
    nearest::{is_label_slip, is_slip, nearest},
    structure::labels::is_prose,
    structure::{NUMERALS, Parsed, chapter_of, labels::may_define, local_words, outline, parse},
};
