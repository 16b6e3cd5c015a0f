//! The stream of words that the grammar's parsers read.
//!
//! A *pattern* is words with a space between them. `a|an` is either word, and `then?` is a word that may be absent.

use std::cell::{Cell, RefCell};

use cardwright_grammar::Span;
use cardwright_grammar::ast::{Argument, Noun};
use winnow::combinator::opt;
use winnow::error::EmptyError;
use winnow::{Parser, Stateful};

use super::lexicon::Lexicon;
use super::token::Token;
use crate::known::{Adverb, KnownWord, Verb};

pub type Input<'a> = Stateful<&'a [Token<'a>], &'a Scope<'a>>;
pub type Parsed<T> = Result<T, EmptyError>;
pub const NO: EmptyError = EmptyError;

/// How deep phrases may nest, and how many a paragraph may try, so that no text can exhaust the stack or the clock.
const MOST_DEPTH: u32 = 24;
const MOST_ATTEMPTS: u32 = 20_000;

/// What the parsers know besides the words.
#[derive(Debug)]
pub struct Scope<'a> {
    pub lexicon: &'a Lexicon,
    pub card_name: &'a str,
    /// Whether the paragraph begins `As long as this is paired`.
    pub text_pairs: bool,
    /// Whether the paragraph could not be read as a printed card's, so that small words may be missing.
    pub is_loose: bool,
    /// The words that the paragraph has players vote for.
    pub ballot: Vec<String>,
    /// Whether the words being read are an ability given to another object, in which the card's name is the granter.
    pub granted: Cell<bool>,
    /// Whether a keyword was given its cost from a later sentence: `The flashback cost is equal to its mana cost.`
    pub priced: Cell<bool>,
    /// A condition has asked that one player have more of something than all others.
    pub has_leader: Cell<bool>,
    /// Where the words start that told how to round an earlier `half`.
    pub rounding: Cell<Option<u32>>,
    /// The other card of a meld pair, as a condition has described it.
    pub meld_partner: RefCell<Option<Noun>>,
    /// Where the last word that any parser accepted starts.
    furthest: Cell<Option<u32>>,
    depth: Cell<u32>,
    attempts: Cell<u32>,
}

impl<'a> Scope<'a> {
    pub fn new(lexicon: &'a Lexicon, card_name: &'a str) -> Self {
        let (granted, priced, furthest, depth, attempts) = Default::default();
        Self {
            lexicon,
            card_name,
            text_pairs: false,
            is_loose: false,
            ballot: Vec::new(),
            rounding: Cell::default(),
            meld_partner: RefCell::default(),
            granted,
            priced,
            has_leader: Cell::default(),
            furthest,
            depth,
            attempts,
        }
    }

    pub fn furthest(&self) -> Option<u32> {
        self.furthest.get()
    }

    /// Whether a limit was reached, so that a reading may have been passed over.
    pub fn is_exhausted(&self) -> bool {
        self.attempts.get() > MOST_ATTEMPTS
    }
}

pub trait Words<'a>: Sized {
    fn token(&self) -> Option<&'a Token<'a>>;
    /// The word this far ahead, or nothing past the end.
    fn word_at(&self, ahead: usize) -> &'a str;
    fn advance(&mut self, count: usize);
    /// How many words match the pattern here.
    fn matched(&self, pattern: &str) -> Option<usize>;
    /// Runs a parser that may fail, and takes nothing if it does.
    fn maybe<T>(&mut self, parser: impl FnMut(&mut Self) -> Parsed<T>) -> Option<T>;
    /// Runs a parser that can come back to itself, within the limits.
    fn nested<T>(&mut self, parser: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T>;

    fn word(&self) -> &'a str {
        self.word_at(0)
    }

    /// The dictionary form of the next word, if it can be a verb.
    fn lemma(&self) -> &'a str {
        self.token().and_then(|token| token.senses.verb.as_ref()).map_or("", |verb| &verb.lemma)
    }

    /// The built-in verb that the next word is a form of.
    fn verb(&self) -> Option<Verb> {
        Verb::of(self.lemma())
    }

    /// A span that is different for every word, and is never the default.
    fn place(&self) -> Span {
        self.token().map_or(Span::default(), |token| Span { start: token.start, end: token.start + 1 })
    }

    /// From a place to the next word.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.token().map_or(u32::MAX, |token| token.start + 1) }
    }

    fn sees(&self, pattern: &str) -> bool {
        self.matched(pattern).is_some()
    }

    fn eat(&mut self, pattern: &str) -> bool {
        self.matched(pattern).map(|count| self.advance(count)).is_some()
    }

    fn expect(&mut self, pattern: &str) -> Parsed<()> {
        require(self.eat(pattern))
    }

    fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    fn expect_any(&mut self, patterns: &[&str]) -> Parsed<()> {
        require(self.eat_any(patterns))
    }

    /// Takes the first pattern that matches, and gives what stands beside it.
    fn pick<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(pattern, _)| self.eat(pattern)).map(|(_, value)| value.clone())
    }

    /// Takes the first of some words that English spells as a script does.
    fn pick_word<W: KnownWord>(&mut self, words: &[W]) -> Option<W> {
        words.iter().copied().find(|word| self.eat(word.text()))
    }

    /// Likewise an adverb.
    fn adverb(&mut self, adverb: Adverb) -> Option<Argument> {
        self.pick_word(&[adverb]).map(Argument::adverb)
    }

    /// Takes a pattern and then what the parser reads, or else nothing.
    fn after<T>(&mut self, pattern: &str, mut parser: impl FnMut(&mut Self) -> Parsed<T>) -> Option<T> {
        let count = self.matched(pattern)?;
        self.maybe(|input| {
            input.advance(count);
            parser(input)
        })
    }

    fn ends_sentence(&self) -> bool {
        matches!(self.word(), "" | ".")
    }
}

impl<'a> Words<'a> for Input<'a> {
    fn token(&self) -> Option<&'a Token<'a>> {
        self.input.first()
    }

    fn word_at(&self, ahead: usize) -> &'a str {
        self.input.get(ahead).map_or("", |token| token.word)
    }

    fn advance(&mut self, count: usize) {
        let (taken, rest) = self.input.split_at(count.min(self.input.len()));
        self.state.furthest.set(self.state.furthest.get().max(taken.last().map(|token| token.start)));
        self.input = rest;
    }

    fn matched(&self, pattern: &str) -> Option<usize> {
        let (mut pattern, mut count) = (pattern.as_bytes(), 0);
        while !pattern.is_empty() {
            let word = self.word_at(count).as_bytes();
            let (mut found, mut start, mut end) = (false, 0, 0);
            let optional = loop {
                let byte = pattern.get(end).copied().unwrap_or(b' ');
                if matches!(byte, b' ' | b'|' | b'?') {
                    found |= pattern[start..end] == *word;
                    start = end + 1;
                    if byte != b'|' {
                        break byte == b'?';
                    }
                }
                end += 1;
            };
            if !found && !optional {
                return None;
            }
            count += usize::from(found);
            pattern = pattern.get(start + usize::from(optional)..).unwrap_or_default();
        }
        Some(count)
    }

    fn maybe<T>(&mut self, parser: impl FnMut(&mut Self) -> Parsed<T>) -> Option<T> {
        opt(parser).parse_next(self).ok().flatten()
    }

    fn nested<T>(&mut self, parser: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let scope = self.state;
        let too_deep = scope.depth.get() >= MOST_DEPTH;
        scope.attempts.set(scope.attempts.get().saturating_add(if too_deep { u32::MAX } else { 1 }));
        require(!scope.is_exhausted())?;
        scope.depth.set(scope.depth.get() + 1);
        let result = parser(self);
        scope.depth.set(scope.depth.get() - 1);
        result
    }
}

pub fn require(holds: bool) -> Parsed<()> {
    if holds { Ok(()) } else { Err(NO) }
}

/// A pattern as a parser, for the combinators.
pub fn words<'a>(pattern: &'static str) -> impl FnMut(&mut Input<'a>) -> Parsed<()> {
    move |input| input.expect(pattern)
}
