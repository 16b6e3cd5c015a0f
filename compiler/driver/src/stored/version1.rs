//! Whether the script of a version 1 card means by itself what it meant in its set.
//!
//! The file lacks the set's own definitions. Those could hide a standard word, or be of a word that has since become
//! standard or built in, and the script would then compile to another card.

use std::sync::{LazyLock, OnceLock};

use cardwright_check::Library;
use cardwright_dsl::{Part, outline};
use cardwright_ir::{Card, Face, Name, SubtypeKind};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::compile_again;
use crate::load::library_of;
use crate::{RulesText, standard_library};

/// The verbs, keywords and adjectives that were built in, which no set could define.
const BUILT_IN: &str = include_str!("version1-words.txt");

static STANDARD: LazyLock<Library> = LazyLock::new(|| library_of(&[include_str!("version1.card")]));

/// Today's words that a set could have defined for itself.
static DEFINABLE: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let (library, built_in) = (standard_library(), BUILT_IN.lines().collect::<FxHashSet<_>>());
    let spellings = library.lexicon().spellings().filter(|spelling| match spelling.part {
        Part::Verb | Part::Keyword | Part::Adjective => !built_in.contains(&*spelling.word),
        _ => library.token(&spelling.word).is_some(),
    });
    spellings.map(|spelling| &*spelling.word).collect()
});

pub(super) struct Witness<'s> {
    subtypes: &'s [(Name, SubtypeKind)],
    /// The standard library of version 1, with the set's subtypes. Most cards do not need it.
    standard: OnceLock<Library>,
}

impl<'s> Witness<'s> {
    pub fn new(subtypes: &'s [(Name, SubtypeKind)]) -> Self {
        Self { subtypes, standard: OnceLock::new() }
    }

    /// Whether `new`, which today's standard library makes of the stored card's script, is what that script meant.
    pub fn vouches_for(&self, stored: &Card, new: &Card) -> bool {
        stored == new || uses_no_definition(stored, new) || self.used_the_standard_ones(stored)
    }

    fn used_the_standard_ones(&self, stored: &Card) -> bool {
        let library = self.standard.get_or_init(|| STANDARD.with_subtypes(self.subtypes));
        let as_data = |card: &Card| serde_json::to_value(card).expect("the IR holds only what JSON can");
        compile_again(stored, library, RulesText::Script).is_some_and(|old| agree(&as_data(stored), &as_data(&old)))
    }
}

fn uses_no_definition(stored: &Card, new: &Card) -> bool {
    // A set's token can have the name of a subtype.
    let outline_of = |token: &Face| (token.types, token.subtypes.clone(), token.keywords, token.abilities.len());
    let words = outline::words_used(&stored.script, standard_library().lexicon());
    words.iter().all(|word| !DEFINABLE.contains(word.as_str()))
        && stored.tokens.iter().map(outline_of).eq(new.tokens.iter().map(outline_of))
}

/// Whether two cards are the same, but for their texts and for what version 1 had no way to say.
fn agree(stored: &Value, compiled: &Value) -> bool {
    match (stored, compiled) {
        (Value::Array(own), Value::Array(other)) => {
            own.len() == other.len() && own.iter().zip(other).all(|(own, other)| agree(own, other))
        }
        (Value::Object(own), Value::Object(other)) => own.iter().all(|(key, own)| {
            matches!(key.as_str(), "text" | "label") || other.get(key).is_some_and(|other| agree(own, other))
        }),
        (Value::String(own), Value::String(other)) => own == Name::new(other).as_str(),
        _ => stored == compiled,
    }
}
