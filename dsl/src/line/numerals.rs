//! Reads a number, in digits or in words, and the ranges that begin with one.

use cardwright_grammar::token::Token;

use super::tag::Tagger;
use super::{MAX_NUMBER, Read};
use crate::lexer::{Lexeme, Shape};
use crate::lexicon::Spelling;
use crate::{Code, Diagnostic};

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// `three`, `twenty`, `ninety-nine`
fn number_in_words(text: &str) -> Option<u32> {
    let small = |text: &str| SMALL.iter().zip(0..).find(|(word, _)| **word == text).map(|(_, number)| number);
    match TENS.iter().zip(2..).find_map(|(word, tens)| Some((10 * tens, text.strip_prefix(word)?))) {
        None => small(text),
        Some((tens, "")) => Some(tens),
        Some((tens, unit)) => Some(tens + small(unit.strip_prefix('-')?).filter(|unit| (1..10).contains(unit))?),
    }
}

impl Tagger<'_> {
    /// The number that the word at `index` is, unless a set or the card has given that word a meaning.
    pub(super) fn number_word(&self, index: usize) -> Option<u32> {
        let text = self.text(index);
        let is_other = |spelling: &Spelling| spelling.is_phrase() || !spelling.standing.is_standard;
        let is_free = || {
            // `any one color` counts nothing.
            let after_any = index > 0 && self.text(index - 1) == "any" && text == "one";
            !after_any && self.local(text).is_none() && !self.readings(index).any(is_other)
        };
        number_in_words(text).filter(|_| is_free())
    }

    pub(super) fn number_in_digits(&self, text: &str) -> Read<u32> {
        text.parse().ok().filter(|&number| number <= MAX_NUMBER).ok_or_else(|| {
            let help = format!("numbers go up to {MAX_NUMBER}");
            Diagnostic::new(Code::TooLarge, self.span(1), "this number is too large", help).into()
        })
    }

    /// The number at `index`, unless it begins a mana cost.
    fn number_at(&self, index: usize) -> Read<Option<u32>> {
        if self.shape(index) != Some(Shape::Number) {
            return Ok(self.number_word(index));
        }
        let is_mana = self.lexemes.get(index + 1).is_some_and(Lexeme::is_mana);
        (!is_mana).then(|| self.number_in_digits(self.text(index))).transpose()
    }

    /// Takes the number that is next, or the range that it begins: `1 or 2`, `1 to 3`, `one, two, or three`.
    pub(super) fn take_number(&mut self, least: u32) -> Read<()> {
        let word = |ahead: usize| self.text(self.index + ahead);
        let number = |ahead: usize| self.number_at(self.index + ahead);
        let range = match word(1) {
            "to" => number(2)?.map(|most| (3, most)),
            "or" if least == 1 && word(2) == "both" => Some((3, 2)),
            "or" => number(2)?.filter(|&most| most == least + 1).map(|most| (3, most)),
            "," if (word(3), word(4)) == (",", "or") && number(2)? == Some(least + 1) => {
                number(5)?.filter(|&most| most == least + 2).map(|most| (6, most))
            }
            _ => None,
        };
        match range {
            Some((count, most)) => self.take(count, |_| Token::Range((least, most))),
            None => self.take(1, |_| Token::Number(least)),
        }
        Ok(())
    }
}
