//! Reads rules text into the syntax tree. Every word of a paragraph is understood, or the paragraph is refused.
//!
//! A paragraph is split into [`token`]s, in today's [`spelling`]. The [`grammar`] builds statements that still hold
//! English references: `target creature`, `it`, `destroyed this way`. Then [`discourse`] decides what each refers to,
//! and [`face`] gathers the paragraphs into blocks.

mod discourse;
mod face;
mod grammar;
mod input;
mod lexicon;
mod spelling;
mod token;
mod tree;
mod walk;

use std::fmt;

use cardwright_grammar::ast::{Definition, Member};

use lexicon::Lexicon;

/// Reads rules text with the keywords, actions and subtypes of some definitions. Make one, and use it for every card.
#[derive(Debug)]
pub struct Reader {
    lexicon: Lexicon,
}

/// What is printed on one face.
#[derive(Clone, Copy, Debug)]
pub struct FaceText<'a> {
    pub name: &'a str,
    /// `Legendary Creature — Human Wizard`, with any dash or none.
    pub type_line: &'a str,
    /// One paragraph on each line. The card may call itself by name, `CARDNAME`, `~` or `this creature`.
    pub text: &'a str,
}

/// Some paragraphs, and what was made of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// The paragraphs as they were given, one on each line. Those of a spell, its modes or a level are read together.
    pub text: String,
    /// Reminder text alone reads as no members.
    pub reading: Result<Vec<Member>, Refusal>,
}

/// Why a paragraph was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    pub obstacle: Obstacle,
    /// The few words at which reading stopped.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The grammar has no place for the words.
    Wording,
    /// It is not certain what the words refer to.
    Reference,
    /// The paragraph is too long, or its phrases nest too deeply.
    Size,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = &self.words;
        match self.obstacle {
            Obstacle::Wording => write!(formatter, "cannot read \"{words}\""),
            Obstacle::Reference => write!(formatter, "cannot tell what \"{words}\" refers to"),
            Obstacle::Size => write!(formatter, "too long or too deeply nested: \"{words}\""),
        }
    }
}

impl std::error::Error for Refusal {}

impl Reader {
    /// `definitions` are those of `cards/std` and of the set being read.
    pub fn new<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> Self {
        Self { lexicon: Lexicon::new(definitions) }
    }

    /// Reads a face. Each paragraph is in exactly one piece, and the pieces are in the order of their first paragraphs.
    pub fn read_face(&self, face: &FaceText) -> Vec<Piece> {
        face::read(&self.lexicon, face)
    }
}
