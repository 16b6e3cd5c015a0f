//! Every spelling that a script may use: the vocabulary's, and those that definitions declare.

mod builtin;
mod declared;
mod hygiene;
mod scopes;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use cardwright_files::fold_punctuation;
use cardwright_grammar::token::Token;
use rustc_hash::FxHashMap;

use crate::lexer::{Lexeme, lex};
use crate::vocabulary;
pub use hygiene::as_written;
pub use scopes::Home;
use scopes::{Scope, Standing};

/// The words known to a parse. It is cheap to clone and to extend.
#[derive(Clone)]
pub struct Lexicon {
    /// All that has been declared, the latest last.
    scopes: Arc<[Arc<Scope>]>,
    /// The spellings that are seen from here, by their first lexeme, the nearest first.
    words: Arc<FxHashMap<Arc<str>, Arc<[Spelling]>>>,
    /// Whether any of them hides one of another part of speech.
    pub(crate) has_rivals: bool,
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
    /// Its dictionary form: `be dealt`, `Elf`. To show it, use [`as_written`].
    pub word: Cow<'static, str>,
    pub part: Part,
    pub(crate) form: Form,
    pub(crate) standing: Standing,
    /// Whether it is an adjective that a cost or a step sets.
    is_mark: bool,
    /// The card type that a subtype is declared for.
    pub(crate) carrier: Option<&'static str>,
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

/// Spellings being declared, by their first lexeme.
#[derive(Default)]
struct Layer(FxHashMap<Arc<str>, Vec<Spelling>>);

static BUILTIN: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::empty().with_layer(builtin::layer(), None));

impl Default for Lexicon {
    /// The vocabulary alone.
    fn default() -> Self {
        BUILTIN.clone()
    }
}

impl Lexicon {
    /// Every spelling, in no order.
    pub fn spellings(&self) -> impl Iterator<Item = &Spelling> {
        self.words.values().flat_map(|spellings| spellings.iter())
    }

    /// The readings of exactly this text, the nearest first.
    pub fn lookup<'a, 't>(&'a self, text: &'t str) -> impl Iterator<Item = &'a Spelling> + use<'a, 't> {
        let first = lex(text).next().map_or("", |lexeme| lexeme.text);
        self.starting_with(first).filter(move |spelling| spelling.text == text)
    }

    /// The dictionary form of the word that a name in a definition's heading stands for here.
    pub fn word(&self, name: &str, part: Part) -> Option<&str> {
        let mut words = self.lookup(name).filter(|spelling| spelling.part == part).map(|spelling| &*spelling.word);
        words.find(|word| as_written(word) == name)
    }

    pub(crate) fn starting_with(&self, first: &str) -> std::slice::Iter<'_, Spelling> {
        self.words.get(&*fold_punctuation(first)).map_or(&[][..], |spellings| spellings).iter()
    }
}

impl Layer {
    fn add(
        &mut self,
        text: Cow<'static, str>,
        word: Cow<'static, str>,
        part: Part,
        form: Form,
    ) -> Option<&mut Spelling> {
        let mut lexemes = lex(&text).map(|lexeme| lexeme.text);
        let known = self.0.entry(lexemes.next()?.into()).or_default();
        let rest = lexemes.map(Box::from).collect();
        // The first of two forms with one spelling wins: `cast` is not past, and `Merfolk` is not plural.
        let index = known.iter().position(|other| other.text == text && other.part == part).unwrap_or(known.len());
        if index == known.len() {
            let standing = Standing::default();
            known.push(Spelling { text, word, part, form, standing, is_mark: false, carrier: None, rest });
        }
        known.get_mut(index)
    }

    /// Adds a subtype, or with no `carrier` the name of a token.
    fn add_noun(&mut self, name: &str, word: Cow<'static, str>, carrier: Option<&'static str>) {
        if let Some(spelling) = self.add(name.to_owned().into(), word.clone(), Part::Subtype, Form::Plain) {
            spelling.carrier = spelling.carrier.or(carrier);
        }
        self.add(vocabulary::plural(name).into(), word, Part::Subtype, Form::Plural);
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
