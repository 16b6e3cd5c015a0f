//! What the words of a script are and mean, read from half-typed text as well as from whole cards.

pub(crate) mod forms;
mod marks;
mod meaning;
mod situation;
pub(crate) mod sorts;

pub(crate) use marks::{Kind, Mark, known_tokens, marks, parts};
pub(crate) use meaning::{Meaning, label_row, meanings, narrow};
pub(crate) use situation::{Clause, Governor, Phrase, Reader, Situation, word_of};
