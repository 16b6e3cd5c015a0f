//! Reads rules text into the syntax tree. Every word of a paragraph is understood, or the paragraph is refused.
//!
//! A paragraph is split into [`token`]s, in today's [`spelling`]. The [`grammar`] builds statements that still hold
//! English references: `target creature`, `it`, `destroyed this way`. Then [`discourse`] decides what each refers to,
//! and [`face`] gathers the paragraphs into blocks. What they know of each verb is in [`verbs`].
//! A paragraph that the grammar refuses is tried once more, in the words that [`loose`] gives it.

mod cleave;
mod discourse;
mod face;
mod grammar;
mod headings;
mod input;
mod lexicon;
mod loose;
mod own_words;
mod reminder;
mod slips;
mod spelling;
mod token;
mod tree;
mod verbs;

use std::fmt;

use cardwright_grammar::ast::{Definition, Member};

use lexicon::Lexicon;
use own_words::OwnWords;
use reminder::Reminders;

/// Reads rules text with the keywords, actions and subtypes of some definitions. Make one, and use it for every card.
#[derive(Debug)]
pub struct Reader {
    /// All but the words in `own`.
    lexicon: Lexicon,
    own: Option<OwnWords>,
    reminders: Reminders,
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
    /// The words are in brackets, and are no known reminder text.
    Brackets,
    /// A change has no duration, and is not said to last for good.
    Duration,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = &self.words;
        match self.obstacle {
            Obstacle::Wording => write!(formatter, "cannot read \"{words}\""),
            Obstacle::Reference => write!(formatter, "cannot tell what \"{words}\" refers to"),
            Obstacle::Duration => write!(
                formatter,
                "cannot tell how long \"{words}\" lasts: add \"until end of turn\" or \"(This effect lasts indefinitely.)\""
            ),
            Obstacle::Size => write!(formatter, "too long or too deeply nested: \"{words}\""),
            Obstacle::Brackets => write!(formatter, "words in brackets that are no known reminder: \"{words}\""),
        }
    }
}

impl std::error::Error for Refusal {}

impl Reader {
    /// A reader for a set that defines nothing.
    pub fn new<'a>(standard: impl IntoIterator<Item = &'a Definition>) -> Self {
        Self::of_set(&Vec::from_iter(standard), &[])
    }

    /// `standard` are the definitions of `cards/std`, and `own` those of the set being read.
    pub fn of_set(standard: &[&Definition], own: &[&Definition]) -> Self {
        let all = || standard.iter().chain(own).copied();
        let lexicon = Lexicon::new(standard.iter().copied());
        let (at_once, later): (Vec<_>, Vec<_>) = own.iter().copied().partition(|it| own_words::is_sure(it, &lexicon));
        Self {
            lexicon: lexicon.with(at_once),
            own: (!later.is_empty()).then(|| OwnWords::new(Lexicon::new(all()), later)),
            reminders: Reminders::new(all()),
        }
    }

    /// Reads a face. Each paragraph is in exactly one piece, and the pieces are in the order of their first paragraphs.
    pub fn read_face(&self, face: &FaceText) -> Vec<Piece> {
        face::read(self, face, face::Author::Publisher)
    }

    /// Reads a face that no editor has seen. What is more likely a slip than meant is refused.
    pub fn read_design(&self, face: &FaceText) -> Vec<Piece> {
        face::read(self, face, face::Author::Designer)
    }

    /// Refuses a paragraph of a face if it has words in brackets that are no known reminder text.
    ///
    /// # Errors
    ///
    /// The first such words.
    pub fn check_brackets(&self, paragraph: &str, face: &FaceText) -> Result<(), Refusal> {
        if !paragraph.contains('(') {
            return Ok(());
        }
        let (outside, bracketed) = reminder::part_brackets(paragraph);
        // A reminder that stands alone can be of anything on the card.
        let outside = if outside.trim().is_empty() { reminder::part_brackets(face.text).0 } else { outside };
        let context = format!("{outside} {}", face.type_line);
        let is_known = |words: &&str| {
            let unnamed = (!face.name.is_empty() && words.contains(face.name)).then(|| words.replace(face.name, "~"));
            self.reminders.explain(words, &context) || unnamed.is_some_and(|it| self.reminders.explain(&it, &context))
        };
        match bracketed.into_iter().find(|words| !is_known(words)) {
            Some(words) => Err(Refusal { obstacle: Obstacle::Brackets, words: words.to_owned() }),
            None => Ok(()),
        }
    }
}
