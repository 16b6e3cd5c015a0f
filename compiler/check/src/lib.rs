//! Checks a syntax tree and lowers it to the IR. It reads no files, and knows no card by name.
//!
//! Every word of a phrase is either used or reported: see `phrase`. A mistake costs its line, and checking goes on.
//!
//! All but [`Library`] serves Cardwright's own crates, is hidden from these pages, and can change in any release: to
//! compile cards, use [`cardwright-driver`](https://docs.rs/cardwright-driver).

/// Returns a diagnostic. The message and the help are format strings.
macro_rules! fail {
    ($code:ident, $span:expr, $message:literal, $help:literal $(,)?) => {
        return Err(Box::new(fault!($code, $span, $message, $help)))
    };
}

macro_rules! fault {
    ($code:ident, $span:expr, $message:literal, $help:literal $(,)?) => {
        cardwright_dsl::Diagnostic::new(cardwright_dsl::Code::$code, $span, format!($message), format!($help))
    };
}

mod abilities;
mod algebra;
mod attachment;
mod blocks;
mod card;
mod checker;
mod conditions;
mod continuous;
mod costs;
mod definitions;
mod events;
mod library;
mod lint;
mod optional_targets;
mod phrase;
mod scope;
mod slots;
mod statements;
mod steps;
mod terms;
mod wording;

use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Diagnostic, Span};

#[doc(hidden)]
pub use definitions::name_of;
pub use library::Library;
#[doc(hidden)]
pub use wording::Wording;

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct CheckedCard {
    /// For a split card, both halves' names joined by ` // `.
    pub name: String,
    /// Of the first face's name.
    pub span: Span,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Verdict {
    Playable(cardwright_ir::Card),
    /// It has a `Todo:` line, with these words.
    Unfinished(String),
    /// It has an error.
    Broken,
}

/// The mistakes of every card and definition of a file, which was parsed from `source`. The library must hold the
/// file's own definitions.
#[doc(hidden)]
pub fn check_file(file: &ast::File, source: &str, library: &Library) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for item in &file.items {
        match item {
            Item::Card(card) => _ = check_card(card, source, library, None, &mut diagnostics),
            Item::Definition(definition) => diagnostics.extend(check_definition(definition, source, library)),
            Item::Comment(_) => {}
        }
    }
    diagnostics
}

/// Checks one card, and adds its mistakes to `diagnostics`. Without a `wording`, rules text is the script's own lines.
#[doc(hidden)]
pub fn check_card(
    card: &ast::Card,
    source: &str,
    library: &Library,
    wording: Option<&dyn Wording>,
    diagnostics: &mut Vec<Diagnostic>,
) -> CheckedCard {
    card::check(card, checker::Input { source, library, wording }, diagnostics)
}

/// Checks one definition by itself, with stand-ins for its arguments.
#[doc(hidden)]
pub fn check_definition(definition: &ast::Definition, source: &str, library: &Library) -> Vec<Diagnostic> {
    definitions::check(definition, checker::Input { source, library, wording: None })
}
