//! Every built-in word of the language, with its signature, a sentence of help and an example.
//!
//! The lexer, the checker's messages, completion, hover and the reference page all read this table. A word has one row
//! for each way it is used, and a verb's rows are its [forms](crate::signatures). An example is one or more lines of a
//! block, and a test compiles each.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::signatures::{Form, tables};

macro_rules! signature {
    ($word:literal) => { super::Signature::None };
    ($word:literal [$($ty:expr),+]) => { super::Signature::Term($word, &[$($ty),+]) };
    ($word:literal ($value:expr)) => { super::Signature::Line($word, $value) };
}

/// Rows of the form `"Label" (value) "help" "example";`. A heading has no value.
macro_rules! rows {
    ($class:expr; $($word:literal $(($value:expr))? $help:literal $example:literal;)*) => {
        &[$(super::Entry {
            word: $word, class: $class, signature: signature!($word $(($value))?), help: $help, example: $example,
        }),*]
    };
}

/// Declares the words of one part of speech as an enum, with a row for each: `Variant "word" [types] "help" "example";`.
macro_rules! words {
    ($name:ident $(, $class:path: $($variant:ident $word:literal $([$($ty:expr),+])? $help:literal $example:literal;)*)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($($variant,)*)+ }

        impl $name {
            pub const ENTRIES: &[Entry] = &[$($(
                Entry { word: $word, class: $class, signature: signature!($word $([$($ty),+])?), help: $help, example: $example },
            )*)+];

            /// The word with this dictionary form. A set's word that hides it is another.
            pub fn of(text: &str) -> Option<Self> {
                match text {
                    $($($word => Some(Self::$variant),)*)+
                    _ => None,
                }
            }

            pub const fn entry(self) -> &'static Entry {
                &Self::ENTRIES[self as usize]
            }

            pub const fn text(self) -> &'static str {
                self.entry().word
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.text())
            }
        }
    };
}

mod inflect;
mod modifiers;
mod nouns;
mod signature;
mod structure;
mod typed;
mod verbs;

pub use inflect::{past, plural, third_person};
pub use modifiers::{Adverb, Preposition};
pub use nouns::{Adjective, Keyword, Noun, Pronoun};
pub use signature::{Signature, Value};
pub use typed::{BuiltIn, Typed};
pub use verbs::Verb;

/// One use of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The dictionary form, as the syntax tree holds it.
    pub word: &'static str,
    pub class: Class,
    pub signature: Signature,
    pub help: &'static str,
    pub example: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Verb(Usage),
    Adjective,
    Noun,
    Pronoun,
    /// A keyword that the core rules consult. The others are in `cards/std`.
    Keyword,
    /// A preposition that belongs to the nearest noun that can take it, or else to the verb.
    Link,
    /// A preposition that always belongs to the verb.
    Preposition,
    Adverb,
    /// The heading of a block or definition.
    Block,
    /// The label before a colon.
    Field,
}

/// Where a verb is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// Something done: after `Resolve:`, `Instead:` or `Cost:`.
    Step,
    /// Something that holds: after `Effect:`, or as a step, for a duration.
    Continuous,
    /// Something that happens: after `Trigger:` or `Event:`, with `can't` or `must`, or in a condition with `this turn`.
    Event,
    /// Something true or false: in a condition.
    State,
}

const VERBS: [(Usage, &[Form]); 6] = [
    (Usage::Step, tables::Step::FORMS),
    (Usage::Step, tables::Alteration::FORMS),
    (Usage::Continuous, tables::Effect::FORMS),
    (Usage::State, tables::Fact::FORMS),
    (Usage::State, tables::Predicate::FORMS),
    (Usage::Event, tables::Event::FORMS),
];

const TABLES: [&[Entry]; 8] = [
    Noun::ENTRIES,
    Adjective::ENTRIES,
    Pronoun::ENTRIES,
    Keyword::ENTRIES,
    Preposition::ENTRIES,
    Adverb::ENTRIES,
    structure::BLOCKS,
    structure::FIELDS,
];

/// Other spellings, each with the word that it stands for.
pub const ALIASES: &[(&str, &str)] = &[
    ("as though they had", "as though it had"),
    ("at the beginning of", "at"),
    ("come into play", "enter"),
    ("converted mana cost", "mana value"),
    ("enter the battlefield", "enter"),
    ("for each of", "for each"),
    ("from among", "among"),
    ("precombat main phase", "first main phase"),
    ("that many", "that much"),
    ("tribal", "kindred"),
    ("until the beginning of", "until"),
    ("until the end of", "through"),
    ("until the end of combat", "until end of combat"),
    ("until the end of the turn", "until end of turn"),
    ("until the end of turn", "until end of turn"),
    ("without paying their mana costs", "without paying its mana cost"),
];

/// Every row.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    static VERB_ROWS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let row = |usage, form: &'static Form| {
            let Form { verb: word, help, example, .. } = *form;
            Entry { word, class: Class::Verb(usage), signature: Signature::Verb(form), help, example }
        };
        VERBS.into_iter().flat_map(|(usage, forms)| forms.iter().map(move |form| row(usage, form))).collect()
    });
    VERB_ROWS.iter().chain(TABLES.into_iter().flatten())
}

/// The rows of one word, given in its dictionary form.
pub fn rows_of(word: &str) -> impl Iterator<Item = &'static Entry> + use<> {
    static ROWS: LazyLock<FxHashMap<&str, Vec<&Entry>>> = LazyLock::new(|| {
        let mut rows: FxHashMap<&str, Vec<&Entry>> = FxHashMap::default();
        entries().for_each(|entry| rows.entry(entry.word).or_default().push(entry));
        rows
    });
    ROWS.get(word).into_iter().flatten().copied()
}
