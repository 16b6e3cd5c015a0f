//! Keeps apart the words that are spelt alike and declared in different places.
//!
//! A word that hides another gets a suffix in its dictionary form. The tree thus says which was meant where each line
//! was parsed, and nothing that looks for the hidden word finds the one that hides it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// The digits of a suffix. Unicode keeps these for a program's own use, and the lexer takes none into a word.
const DIGITS: RangeInclusive<char> = '\u{fdd0}'..='\u{fddf}';

/// The dictionary form of a word that the scope with this number declares again.
pub(super) fn distinct(word: &str, scope: usize) -> String {
    let digits = format!("{scope:x}");
    word.chars().chain(digits.chars().filter_map(|digit| DIGITS.clone().nth(digit.to_digit(16)? as usize))).collect()
}

/// A word in its dictionary form, or a text that quotes some, as people are to read it.
pub fn as_written(text: &str) -> Cow<'_, str> {
    let is_digit = |character| DIGITS.contains(&character);
    if text.is_ascii() || !text.contains(is_digit) { text.into() } else { text.replace(is_digit, "").into() }
}
