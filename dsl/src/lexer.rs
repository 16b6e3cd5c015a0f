//! Cuts a line into words, numbers and punctuation. The lexicon says what the words are.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\u{a0}\u{2000}-\u{200b}\u{202f}\u{205f}\u{3000}]+")]
pub(crate) enum Shape {
    #[regex(r"[A-Za-zÀ-ÖØ-ɏ]+([\-‐‑–][A-Za-zÀ-ÖØ-ɏ]+)*(['’]t)?")]
    Word,
    #[regex(r"non[\-‐‑–]")]
    Non,
    #[regex("[0-9]+")]
    Number,
    /// A size or a hybrid mana symbol.
    #[regex(r"[+\-‐-―−]?([0-9]+|[A-Z*])/[+\-‐-―−]?([0-9]+|[A-Z*])(/P)?")]
    Slashed,
    /// `+1`, `-X`
    #[regex(r"[+\-‐-―−]([0-9]+|X)")]
    Signed,
    #[regex(r"\{[0-9A-Z/]+\}")]
    Braced,
    #[regex(r"\[[+\-‐-―−]?([0-9]+|X)\]")]
    Loyalty,
    #[regex(r#""([^"\\]|\\")*""#)]
    #[regex("[“”„][^“”]*[“”]")]
    Quoted,
    #[regex("['’]s?")]
    Apostrophe,
    #[token("*")]
    Star,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme<'a> {
    pub shape: Shape,
    pub text: &'a str,
    /// The offset in the line.
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The letter, if it is one capital: a variable or a mana symbol.
    pub fn capital(&self) -> Option<char> {
        match self.text.as_bytes() {
            &[letter] if letter.is_ascii_uppercase() => Some(letter as char),
            _ => None,
        }
    }

    /// The mana symbol that it is, other than a bare number or X.
    pub fn mana_symbol(&self) -> Option<&str> {
        match self.shape {
            Shape::Word if matches!(self.text, "W" | "U" | "B" | "R" | "G" | "C" | "S") => Some(self.text),
            Shape::Slashed if self.text.ends_with(['W', 'U', 'B', 'R', 'G', 'P']) => Some(self.text),
            Shape::Braced if !matches!(self.text, "{T}" | "{Q}") => Some(&self.text[1..self.text.len() - 1]),
            _ => None,
        }
    }

    /// Whether it can be part of a mana cost.
    pub fn is_mana(&self) -> bool {
        self.shape == Shape::Number || self.text == "X" || self.mana_symbol().is_some()
    }
}

pub(crate) fn lex(line: &str) -> impl Iterator<Item = Lexeme<'_>> {
    Shape::lexer(line).spanned().map(|(shape, range)| {
        let range = line.floor_char_boundary(range.start)..line.ceil_char_boundary(range.end);
        Lexeme { shape: shape.unwrap_or(Shape::Stray), start: range.start, text: &line[range] }
    })
}
