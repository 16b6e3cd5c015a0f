//! Every built-in word of the language, with its signature, a sentence of help and an example.
//!
//! The lexer, the checker's messages, completion, hover and the reference page all read this table. A word has one row
//! for each way it is used. In a signature, CAPITALS are terms, `[…]` is optional and `|` separates alternatives. An
//! example is one or more lines of a block, and a test compiles each.

/// Rows of the form `"word" "signature"` and, on the next lines, `"help"` and `"example";`.
macro_rules! rows {
    ($class:expr; $($word:literal $signature:literal $help:literal $example:literal;)*) => {
        &[$(super::Entry { word: $word, class: $class, signature: $signature, help: $help, example: $example }),*]
    };
}

/// Declares the words of one part of speech as an enum, with a row for each.
macro_rules! words {
    ($name:ident $(, $class:path: $($variant:ident $word:literal $signature:literal $help:literal $example:literal;)*)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($($variant,)*)+ }

        impl $name {
            pub const ENTRIES: &[Entry] = &[$($(
                Entry { word: $word, class: $class, signature: $signature, help: $help, example: $example },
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

mod continuous;
mod events;
mod inflect;
mod modifiers;
mod nouns;
mod steps;
mod structure;
mod typed;
mod verbs;

pub use inflect::{past, plural, third_person};
pub use modifiers::{Adverb, Preposition};
pub use nouns::{Adjective, Keyword, Noun, Pronoun};
pub use typed::{BuiltIn, Typed};
pub use verbs::Verb;

/// One use of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The dictionary form, as the syntax tree holds it.
    pub word: &'static str,
    pub class: Class,
    /// How it combines with other words. Empty for a word that takes nothing.
    pub signature: &'static str,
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

const TABLES: [&[Entry]; 12] = [
    steps::STEPS,
    continuous::CONTINUOUS,
    continuous::STATES,
    events::EVENTS,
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
    ("postcombat main phase", "second main phase"),
    ("precombat main phase", "first main phase"),
    ("that many", "that much"),
    ("tribal", "kindred"),
    ("without paying their mana costs", "without paying its mana cost"),
];

/// Every row.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLES.into_iter().flatten()
}

/// The rows of one word, given in its dictionary form.
pub fn rows_of(word: &str) -> impl Iterator<Item = &'static Entry> {
    entries().filter(move |entry| entry.word == word)
}
