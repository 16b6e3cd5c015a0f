//! Every spelling that a script may use: the vocabulary's, and those that definitions declare.

mod builtin;
mod declared;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use cardwright_files::fold_punctuation;
use cardwright_grammar::token::Token;
use rustc_hash::FxHashMap;

use crate::lexer::{Lexeme, lex};
use crate::vocabulary;

/// The words known to a parse. It is cheap to clone and to extend.
#[derive(Clone)]
pub struct Lexicon {
    /// The latest first.
    layers: Vec<Arc<Layer>>,
}

/// The part of speech of a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Verb,
    Adjective,
    Noun,
    Subtype,
    /// A kind of counter.
    Counter,
    Keyword,
    Pronoun,
    Link,
    Preposition,
    Adverb,
    /// A word of the grammar itself: `a`, `if`, `up to`, `can't`.
    Grammar,
}

/// One way to write a word.
#[derive(Clone, Debug)]
pub struct Spelling {
    /// As it is written: `is dealt`, `Elves`.
    pub text: Cow<'static, str>,
    /// Its dictionary form: `be dealt`, `Elf`.
    pub word: Cow<'static, str>,
    pub part: Part,
    pub(crate) form: Form,
    /// The lexemes after the first.
    rest: Vec<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    Plural,
    Verb {
        past: bool,
        negated: bool,
    },
    /// A keyword with parameters.
    TakesArguments,
    Fixed(Token),
}

impl Spelling {
    /// The token that a word of the grammar itself stands for.
    pub fn token(&self) -> Option<&Token> {
        match &self.form {
            Form::Fixed(token) => Some(token),
            _ => None,
        }
    }

    /// Whether it is several words.
    pub fn is_phrase(&self) -> bool {
        self.length() > 1
    }

    pub fn is_plural(&self) -> bool {
        self.form == Form::Plural
    }

    pub fn is_past(&self) -> bool {
        matches!(self.form, Form::Verb { past: true, .. })
    }

    /// How many lexemes it has.
    pub(crate) fn length(&self) -> usize {
        self.rest.len() + 1
    }

    /// Whether the lexemes after the first go on as it does, in any letter case.
    pub(crate) fn begins_in_any_case(&self, lexemes: &[Lexeme<'_>]) -> bool {
        lexemes.len() >= self.length()
            && self.rest.iter().zip(&lexemes[1..]).all(|(own, lexeme)| own.eq_ignore_ascii_case(lexeme.text))
    }

    /// How many of the lexemes, from the first, it shares.
    pub(crate) fn shared_with(&self, lexemes: &[Lexeme<'_>]) -> usize {
        1 + self
            .rest
            .iter()
            .zip(&lexemes[1..])
            .take_while(|(own, lexeme)| ***own == *fold_punctuation(lexeme.text))
            .count()
    }
}

/// Spellings by their first lexeme.
#[derive(Default)]
struct Layer(FxHashMap<Box<str>, Vec<Spelling>>);

static BUILTIN: LazyLock<Arc<Layer>> = LazyLock::new(|| Arc::new(builtin::layer()));

impl Default for Lexicon {
    /// The vocabulary alone.
    fn default() -> Self {
        Self { layers: vec![BUILTIN.clone()] }
    }
}

impl Lexicon {
    /// This lexicon with the words that the `Define` blocks of some files declare.
    pub fn with_declarations<'a>(&self, sources: impl IntoIterator<Item = &'a str>) -> Self {
        let mut layer = Layer::default();
        sources.into_iter().for_each(|source| declared::scan(source, &mut layer));
        let added = (!layer.0.is_empty()).then(|| Arc::new(layer));
        Self { layers: added.into_iter().chain(self.layers.iter().cloned()).collect() }
    }

    /// This lexicon with more subtypes.
    pub fn with_subtypes<'a>(&self, subtypes: impl IntoIterator<Item = &'a str>) -> Self {
        let mut layer = Layer::default();
        subtypes.into_iter().for_each(|subtype| layer.add_noun(subtype.to_owned().into(), Part::Subtype));
        Self { layers: std::iter::once(Arc::new(layer)).chain(self.layers.iter().cloned()).collect() }
    }

    /// Every spelling, in no order.
    pub fn spellings(&self) -> impl Iterator<Item = &Spelling> {
        self.layers.iter().flat_map(|layer| layer.0.values().flatten())
    }

    /// The readings of exactly this text.
    pub fn lookup<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Spelling> {
        let first = lex(text).next().map_or("", |lexeme| lexeme.text);
        self.starting_with(first).filter(move |spelling| spelling.text == text)
    }

    pub(crate) fn starting_with<'a>(&'a self, first: &str) -> impl Iterator<Item = &'a Spelling> {
        let first = fold_punctuation(first);
        self.layers.iter().filter_map(move |layer| layer.0.get(&*first)).flatten()
    }
}

impl Layer {
    fn add(&mut self, text: Cow<'static, str>, word: Cow<'static, str>, part: Part, form: Form) {
        let mut lexemes = lex(&text).map(|lexeme| Box::<str>::from(lexeme.text));
        let Some(first) = lexemes.next() else { return };
        let rest = lexemes.collect();
        let known = self.0.entry(first).or_default();
        // The first of two forms with one spelling wins: `cast` is not past, and `Merfolk` is not plural.
        if !known.iter().any(|other| other.text == text && other.part == part) {
            known.push(Spelling { text, word, part, form, rest });
        }
    }

    fn add_plain(&mut self, word: Cow<'static, str>, part: Part) {
        self.add(word.clone(), word, part, Form::Plain);
    }

    fn add_noun(&mut self, word: Cow<'static, str>, part: Part) {
        self.add_plain(word.clone(), part);
        self.add(vocabulary::plural(&word).into(), word, part, Form::Plural);
    }

    /// Adds every form of a verb that is written `base`.
    fn add_verb(&mut self, base: &str, word: Cow<'static, str>) {
        let mut add = |text: String, past, negated| {
            self.add(text.into(), word.clone(), Part::Verb, Form::Verb { past, negated });
        };
        add(base.to_owned(), false, false);
        let lead = if base.starts_with("there ") { "there " } else { "" };
        match base[lead.len()..].strip_prefix("be").filter(|rest| rest.is_empty() || rest.starts_with(' ')) {
            Some(rest) => {
                for (form, past) in [("is", false), ("are", false), ("was", true), ("were", true)] {
                    add(format!("{lead}{form}{rest}"), past, false);
                    add(format!("{lead}{form}n't{rest}"), past, true);
                }
            }
            None => {
                add(vocabulary::third_person(base), false, false);
                add(vocabulary::past(base), true, false);
            }
        }
    }
}
