//! Lowers the typed tree to the IR. It cannot see the syntax tree, and matches every form of the typed one.
//!
//! Keywords and actions are written out where they are used. What `it` or `that creature` means depends on what the steps
//! before it did, and in a definition on the use, so references are resolved here, and each answer is kept.
//!
//! It serves Cardwright's own crates, and can change in any release: to compile cards, use
//! [`cardwright-driver`](https://docs.rs/cardwright-driver).

#![doc(hidden)]

mod algebra;
mod blocks;
mod card;
mod conditions;
mod costs;
mod definitions;
mod effects;
mod events;
mod keywords;
mod loops;
mod one_player;
mod players;
mod quantifiers;
mod rounds;
mod state;
mod statements;
mod steps;
mod terms;
mod whole_face;

use cardwright_ir::{Ability, AbilityIndex, Face, Name};
use cardwright_typed::{Definition, DefinitionId, Diagnostic, Resolution, Span, Todo};

pub use card::card;
pub use definitions::definition;
pub use state::MAX_EXPANSION_DEPTH;

/// What lowering needs to know that is not in the tree.
pub trait Context {
    fn definition(&self, id: DefinitionId) -> &Definition;

    fn creature_types(&self) -> Vec<Name>;

    /// The rules text of a part of the card, whose references have been resolved.
    fn text(&self, passage: Passage, resolutions: &[Resolution]) -> String;
}

/// A part of a script that has rules text of its own.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub kind: PassageKind,
    /// Of its first line, or of its first keyword.
    pub span: Span,
    /// The definition that it is in, if it is not the card's own.
    pub definition: Option<DefinitionId>,
    /// The position of the card's face that it is part of.
    pub face: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    Block,
    Mode,
    Statement,
    KeywordLine,
    Keyword,
}

/// What a card comes to. If it is broken or unfinished, its parts are good for nothing.
pub struct LoweredCard {
    pub faces: Vec<Face>,
    pub tokens: Vec<Face>,
    pub abilities: Vec<Ability>,
    /// Where the keyword line or block begins that each ability of the card's own faces is from.
    pub origins: Vec<(AbilityIndex, Span)>,
    /// In order of position.
    pub resolutions: Vec<Resolution>,
    pub diagnostics: Vec<Diagnostic>,
    pub is_broken: bool,
    pub todo: Option<Todo>,
}
