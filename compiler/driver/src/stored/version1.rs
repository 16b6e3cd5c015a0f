//! Whether the script of a version 1 card means by itself what it meant in its set.
//!
//! The file lacks the set's own definitions. Those could hide a standard word, or be of a word that has since become
//! standard or built in, and the script would then compile to another card.

use std::sync::{LazyLock, OnceLock};

use cardwright_check::Library;
use cardwright_dsl::{Part, outline};
use cardwright_ir::{Card, Face, Name, Relation, Selector, SubtypeKind};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::compile_again;
use crate::load::library_of;
use crate::{RulesText, same_meaning, standard_library};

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

static ITS_CONTROLLER: LazyLock<Value> =
    LazyLock::new(|| serde_json::json!(Selector::This.related(Relation::Controller)));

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
        let old = compile_again(stored, library, RulesText::Script).and_then(|old| simplified(&old));
        old.zip(simplified(stored)).is_some_and(|(old, stored)| same_meaning(&old, &stored))
    }
}

fn uses_no_definition(stored: &Card, new: &Card) -> bool {
    // A set's token can have the name of a subtype.
    let outline_of = |token: &Face| (token.types, token.subtypes.clone(), token.keywords, token.abilities.len());
    let words = outline::words_used(&stored.script, standard_library().lexicon());
    words.iter().all(|word| !DEFINABLE.contains(word.as_str()))
        && stored.tokens.iter().map(outline_of).eq(new.tokens.iter().map(outline_of))
}

/// A card without the distinctions that the checker has made since version 1.
fn simplified(card: &Card) -> Option<Card> {
    let mut data = serde_json::to_value(card).ok()?;
    simplify(&mut data);
    serde_json::from_value(data).ok()
}

fn simplify(data: &mut Value) {
    match data {
        Value::String(text) => *text = Name::new(text).as_str().to_owned(),
        // An object's action is now done by whoever controls it by then.
        _ if *data == *ITS_CONTROLLER => *data = "You".into(),
        Value::Object(fields) => {
            fields.remove("provided");
            fields.values_mut().for_each(simplify);
        }
        Value::Array(items) => {
            items.iter_mut().for_each(simplify);
            let parts = |item: &Value| match (item.pointer("/AsSpell/And"), item.get("AsSpell")) {
                (Some(Value::Array(parts)), _) => parts.clone(),
                (_, inner) => vec![inner.unwrap_or(item).clone()],
            };
            *items = items.iter().flat_map(parts).collect();
            // A mark is now set under two names.
            items.dedup_by(|later, earlier| {
                later == earlier && later.get("BindSet").or(later.get("BindNumber")).is_some()
            });
        }
        _ => {}
    }
}
