//! Which words the grammar allows next in a half-typed line. It knows parts of speech, and no meanings.

use std::ops::Range;

use cardwright_grammar::ast::{COMPARISONS, WINDOWS};
use cardwright_grammar::token::{Goal, Token};
use rustc_hash::FxHashMap;

use crate::Scope;
use crate::lexer::{Shape, lex};
use crate::lexicon::{Part, Spelling};

/// The place after the whole words that a value begins with.
pub struct Cursor<'a> {
    scope: Scope<'a>,
    goal: Goal,
    before: &'a str,
    /// The grammar sees only a word's class, so one word answers for the others.
    classes: FxHashMap<(Part, bool), bool>,
}

impl<'a> Cursor<'a> {
    pub fn new(scope: Scope<'a>, goal: Goal, before: &'a str) -> Self {
        Self { scope, goal, before, classes: FxHashMap::default() }
    }

    /// Whether some value goes on with these words.
    pub fn allows_text(&self, words: &str) -> bool {
        self.scope.can_begin(self.goal, &format!("{} {words}", self.before))
    }

    /// Whether some value goes on with this word.
    pub fn allows(&mut self, spelling: &Spelling) -> bool {
        self.class_verdict(spelling).unwrap_or_else(|| self.tries(spelling))
    }

    /// Whether it may, as far as its class tells. That takes one parse for all the words of a class.
    pub fn allows_class_of(&mut self, spelling: &Spelling) -> bool {
        self.class_verdict(spelling).unwrap_or(true)
    }

    fn class_verdict(&mut self, spelling: &Spelling) -> Option<bool> {
        let variant = match spelling.part {
            Part::Grammar => return None,
            // Only a subtype has a capital, so it has no other reading.
            Part::Subtype => false,
            // The tagger reads these by their neighbors.
            Part::Link if matches!(&*spelling.word, "of" | "with") => return None,
            _ if self.scope.lexicon.lookup(&spelling.text).nth(1).is_some() => return None,
            Part::Link => COMPARISONS.contains(&&*spelling.word),
            Part::Adverb => WINDOWS.contains(&&*spelling.word),
            _ => spelling.is_past(),
        };
        let known = self.classes.get(&(spelling.part, variant)).copied();
        let allowed = known.unwrap_or_else(|| self.tries(spelling));
        self.classes.insert((spelling.part, variant), allowed);
        Some(allowed)
    }

    /// Tries a word with what must follow it, since some mistakes show only once a phrase is whole.
    fn tries(&self, spelling: &Spelling) -> bool {
        let endings: &[&str] = match (spelling.part, spelling.token()) {
            (Part::Counter, _) => &["counter"],
            (Part::Link | Part::Preposition, _) => &["this"],
            (_, Some(Token::As(_))) => &["name"],
            (_, Some(Token::Where(_))) => &["X is"],
            (_, Some(Token::ChooseOne)) => &[":"],
            (_, Some(Token::Operator(_))) => &["1", ":"],
            (_, Some(Token::Mood(_))) => &["be", ":"],
            _ => &[""],
        };
        endings.iter().any(|ending| self.allows_text(&format!("{} {ending}", spelling.text)))
    }
}

/// Where the words, numbers and symbols of a value are. Punctuation and quoted names are left out.
pub fn word_ranges(value: &str) -> impl Iterator<Item = Range<usize>> {
    let is_word = |shape| {
        matches!(shape, Shape::Word | Shape::Number | Shape::Slashed | Shape::Braced | Shape::Loyalty | Shape::Signed)
    };
    lex(value).filter(move |lexeme| is_word(lexeme.shape)).map(|lexeme| lexeme.start..lexeme.end())
}
