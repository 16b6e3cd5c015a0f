//! Whether the script of a version 1 card means by itself what it meant in its set.
//!
//! The file lacks the set's own definitions. Those could hide a standard word, or be of a word that has since become
//! standard or built in, and the script would then compile to another card.

use std::sync::{LazyLock, OnceLock};

use cardwright_check::Library;
use cardwright_dsl::{Part, outline};
use cardwright_ir::{Card, Face, Name, Relation, Selector, SubtypeKind};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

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

static ITS_CONTROLLER: LazyLock<Value> = LazyLock::new(|| json!(Selector::This.related(Relation::Controller)));
static OPPONENT: LazyLock<Value> = LazyLock::new(|| json!(Selector::You.related(Relation::Opponent)));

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
    data.get_mut("abilities")?.as_array_mut()?.iter_mut().for_each(name_the_opponent);
    simplify(&mut data);
    serde_json::from_value(data).ok()
}

/// Version 1 named the one opponent where there is now a loop over opponents, a choice of one, or a test of each.
fn name_the_opponent(ability: &mut Value) {
    let mut aliases = Vec::new();
    unquantify(ability, &mut aliases);
    replace(ability, &aliases, &OPPONENT);
    replace(ability, &[json!({ "Is": *OPPONENT })], &json!("Opponent"));
}

/// Takes those nodes out, and gives the selectors that they bound.
fn unquantify(data: &mut Value, aliases: &mut Vec<Value>) {
    let is_opponent = |node: &Value, path: &str| node.pointer(path) == Some(&*OPPONENT);
    match data {
        Value::Object(fields) => fields.values_mut().for_each(|field| unquantify(field, aliases)),
        Value::Array(items) => {
            for mut item in std::mem::take(items) {
                unquantify(&mut item, aliases);
                let binders = [
                    ("/ForEach/over", "/ForEach/each"),
                    ("/Choose/among", "/Choose/into"),
                    ("/BindSet/1", "/BindSet/0"),
                ];
                let slot = binders
                    .into_iter()
                    .find(|(set, _)| is_opponent(&item, set))
                    .and_then(|(_, slot)| item.pointer(slot));
                match slot.filter(|slot| slot.get("Local").is_some()) {
                    Some(slot) => {
                        aliases.push(json!({ "Bound": slot }));
                        items.extend(item["ForEach"]["steps"].as_array().into_iter().flatten().cloned());
                    }
                    None => items.push(item),
                }
            }
        }
        _ => {}
    }
    if let Some(test) = data.pointer("/Exists/Among/1/PlayerSatisfies").filter(|_| is_opponent(data, "/Exists/Among/0"))
    {
        let (variable, mut condition) = (json!({ "TestedPlayer": test[0] }), test[1].clone());
        replace(&mut condition, &[variable], &OPPONENT);
        *data = condition;
    }
}

fn replace(data: &mut Value, old: &[Value], new: &Value) {
    match data {
        _ if old.contains(data) => data.clone_from(new),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace(field, old, new)),
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
        _ => {}
    }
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
            cast_without_choosing(items);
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

/// `you may cast them` now has the player choose among them first.
fn cast_without_choosing(steps: &mut Vec<Value>) {
    let is_for_casting = |pair: &[Value]| {
        let choice = &pair[0]["Choose"];
        choice["count"]["max"].is_null() && pair[1]["Play"]["what"] == json!({ "Bound": choice["into"] })
    };
    while let Some(at) = steps.windows(2).position(is_for_casting) {
        let choice = steps.remove(at);
        steps[at]["Play"]["what"] = choice["Choose"]["among"].clone();
    }
}
