//! What the words of a script are and mean, read from half-typed text as well as from whole cards.

mod marks;
mod meaning;
pub(crate) mod pattern;
mod situation;

pub(crate) use marks::{Kind, Mark, known_tokens, marks, parts};
pub(crate) use meaning::{Meaning, label_row, meanings, narrow};
pub(crate) use situation::{Clause, Governor, Situation, word_of};
