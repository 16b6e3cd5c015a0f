//! The syntax tree's words, as the built-in words that they are.

use cardwright_grammar::ast::{Term, TermKind, Word};

use super::{Adjective, Adverb, Keyword, Noun, Preposition, Pronoun, Verb};

/// A word that code can name, such as the built-in words of one part of speech.
pub trait BuiltIn: Copy + Into<Word> {
    /// The dictionary form.
    fn text(self) -> &'static str;
}

macro_rules! parts_of_speech {
    ($($method:ident $part:ident),*) => {
        /// Asks a word of the tree which built-in word it is. A defined word is none, even if it hides one.
        pub trait Typed {
            fn is(&self, word: impl BuiltIn) -> bool;

            fn is_any(&self, words: &[impl BuiltIn]) -> bool {
                words.iter().any(|&word| self.is(word))
            }

            $(fn $method(&self) -> Option<$part>;)*
        }

        impl Typed for Word {
            fn is(&self, word: impl BuiltIn) -> bool {
                self.as_str() == word.text()
            }

            $(fn $method(&self) -> Option<$part> {
                $part::of(self.as_str())
            })*
        }

        /// A word that is not there is no built-in word.
        impl Typed for Option<&Word> {
            fn is(&self, word: impl BuiltIn) -> bool {
                self.is_some_and(|own| own.is(word))
            }

            $(fn $method(&self) -> Option<$part> {
                self.and_then(Word::$method)
            })*
        }

        $(
            impl BuiltIn for $part {
                fn text(self) -> &'static str {
                    $part::text(self)
                }
            }

            impl From<$part> for Word {
                fn from(word: $part) -> Self {
                    word.text().into()
                }
            }
        )*
    };
}

parts_of_speech!(
    adjective Adjective, adverb Adverb, keyword Keyword, noun Noun, preposition Preposition, pronoun Pronoun, verb Verb
);

impl From<Pronoun> for Term {
    fn from(pronoun: Pronoun) -> Self {
        TermKind::Pronoun(pronoun.into()).into()
    }
}
