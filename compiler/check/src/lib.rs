//! Checks a syntax tree and lowers it to the IR. It reads no files, and knows no card by name.
//!
//! Every word of a phrase is either used or reported: see `phrase`. A mistake costs its line, and checking goes on.
//!
//! ```
//! use cardwright_check::{Library, Verdict, check_file};
//!
//! let source = "Spark\nR\nInstant\nSpell\nTarget: any target\nResolve: this deals 1 damage to target\n";
//! let library = Library::default();
//! let parsed = cardwright_dsl::parse(source, library.lexicon());
//! let checked = check_file(&parsed.file, source, &library, None);
//! assert!(matches!(checked.cards[0].verdict, Verdict::Playable(_)));
//! ```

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
mod blocks;
mod card;
mod checker;
mod conditions;
mod continuous;
mod costs;
mod definitions;
mod events;
mod library;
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

pub use definitions::name_of;
pub use library::Library;
pub use wording::Wording;

/// The cards of one file, and its mistakes.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    pub cards: Vec<CheckedCard>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct CheckedCard {
    /// For a split card, both halves' names joined by ` // `.
    pub name: String,
    /// Of the first face's name.
    pub span: Span,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Playable(cardwright_ir::Card),
    /// It has a `Todo:` line, with these words.
    Unfinished(String),
    /// It has an error.
    Broken,
}

/// Checks every card and definition of a file, which was parsed from `source`. The library must hold the file's own
/// definitions. Without a `wording`, rules text is the script's own lines.
pub fn check_file(file: &ast::File, source: &str, library: &Library, wording: Option<&dyn Wording>) -> Checked {
    let mut checked = Checked::default();
    for item in &file.items {
        match item {
            Item::Card(card) => {
                checked.cards.push(check_card(card, source, library, wording, &mut checked.diagnostics))
            }
            Item::Definition(definition) => checked.diagnostics.extend(check_definition(definition, source, library)),
            Item::Comment(_) => {}
        }
    }
    checked
}

/// Checks one card, and adds its mistakes to `diagnostics`.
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
pub fn check_definition(definition: &ast::Definition, source: &str, library: &Library) -> Vec<Diagnostic> {
    definitions::check(definition, checker::Input { source, library, wording: None })
}
