//! The definitions that cards can use.

mod identity;

use std::sync::{Arc, OnceLock};

use cardwright_dsl::ast::{AbilityKind, Definition, DefinitionKind, Item, Member, Term, Word};
use cardwright_dsl::{Home, Lexicon, Parsed, Part, as_written};
use cardwright_ir::{BASIC_LAND_TYPES, Definitions, Name, Provenance, SubtypeKind};
use cardwright_typed::{self as typed, DefinitionId};
use rustc_hash::FxHashMap;

use crate::bind;

/// The keywords, actions, tokens, adjectives and subtypes that cards can use. It is cheap to clone and to extend. A
/// later definition hides an earlier one of the same name, and the earlier definitions keep their meaning.
#[derive(Clone)]
pub struct Library {
    /// Says which definition each spelling means. All else is looked up by dictionary form, which is unique.
    lexicon: Lexicon,
    /// The latest first.
    layers: Arc<[Arc<Layer>]>,
    /// The `Define` blocks of each set as they were written, with those of the set that sees it last.
    written: Arc<[(Home, Arc<str>)]>,
}

#[derive(Default)]
struct Layer {
    entries: Vec<Entry>,
    /// Where each word's entry is, with one table for each of [`PARTS`].
    tables: [FxHashMap<String, usize>; PARTS.len()],
    subtypes: FxHashMap<String, (Name, SubtypeKind)>,
    /// The adjectives that keywords' costs declare, such as `kicked`, each with one such keyword.
    marks: FxHashMap<String, String>,
}

struct Entry {
    definition: Definition,
    table: usize,
    /// The dictionary form of its name.
    word: String,
    /// What it was parsed with.
    lexicon: Lexicon,
    source: (Arc<str>, usize),
    /// What is wrong with a line of it that could not be read.
    misreading: Option<String>,
    bound: OnceLock<typed::Definition>,
    /// A hash of what it means, unless that is the standard meaning.
    fingerprint: Option<u64>,
}

/// Keywords, actions, tokens and adjectives.
const PARTS: [Part; 4] = [Part::Keyword, Part::Verb, Part::Subtype, Part::Adjective];
const KEYWORDS: usize = 0;
const ACTIONS: usize = 1;
const TOKENS: usize = 2;
const ADJECTIVES: usize = 3;

impl Default for Library {
    /// The vocabulary and the basic land types.
    fn default() -> Self {
        let basic = BASIC_LAND_TYPES.map(|(name, _)| (Name::new(name), SubtypeKind::Land));
        Self { lexicon: Lexicon::default(), layers: Arc::new([]), written: Arc::new([]) }.with_subtypes(&basic)
    }
}

#[doc(hidden)]
impl Library {
    /// The words that scripts checked against this library may use.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// This library with the standard definitions, which were parsed with `lexicon`.
    pub fn with_standard(&self, lexicon: Lexicon, files: &[Parsed]) -> Self {
        let layer = self.layer(files.iter().map(|parsed| (&lexicon, parsed)));
        self.with_layer(layer).with_lexicon(lexicon)
    }

    /// This library with the definitions of some files, each with the lexicon that it was parsed with. They are out of
    /// sight until [`Self::with_lexicon`] is given one of those.
    pub fn with_definitions<'a>(&self, files: impl IntoIterator<Item = (&'a Lexicon, &'a Parsed)>) -> Self {
        let mut layer = self.layer(files);
        identity::assign(self, &mut layer.entries);
        self.with_layer(layer)
    }

    /// The same definitions, as a set with this lexicon sees them.
    pub fn with_lexicon(&self, lexicon: Lexicon) -> Self {
        Self { lexicon, ..self.clone() }
    }

    /// The same library, which also keeps the text of some sets' definitions. The last set is the one that sees it.
    pub fn with_written(&self, sets: impl IntoIterator<Item = (Home, Arc<str>)>) -> Self {
        Self { written: self.written.iter().cloned().chain(sets).collect(), ..self.clone() }
    }

    /// What a card that is checked against it needs, to be compiled again.
    pub fn provenance(&self) -> Provenance {
        let own = self.written.last().map(|(home, _)| &home.name);
        let sets = self.written.iter().filter(|(_, text)| !text.is_empty());
        Provenance::new(
            sets.map(|(home, text)| Definitions::new(text.clone(), home.is_private && own != Some(&home.name)))
                .collect(),
        )
    }

    /// The same definitions, as they are lent to one more set: those of other sets hide no standard word from it.
    pub fn lent(&self) -> Self {
        self.with_lexicon(self.lexicon.seen_from(None))
    }

    /// This library with those of some subtypes that it lacks, such as a compiled set's.
    pub fn with_subtypes(&self, subtypes: &[(Name, SubtypeKind)]) -> Self {
        let new = || subtypes.iter().filter(|(name, _)| self.subtype(name.as_str()).is_none());
        let lexicon = self.lexicon.with_subtypes(new().map(|(name, _)| name.as_str()));
        let subtypes = new().map(|subtype| (subtype.0.to_string(), subtype.clone())).collect();
        self.with_layer(Layer { subtypes, ..Layer::default() }).with_lexicon(lexicon)
    }

    /// Every keyword, action, token and adjective that is not hidden.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        let is_seen = |it: &&Entry| self.lexicon.word(&as_written(&it.word), PARTS[it.table]) == Some(&it.word);
        self.layers.iter().rev().flat_map(|layer| &layer.entries).filter(is_seen).map(|entry| &entry.definition)
    }

    pub fn keyword(&self, word: &str) -> Option<&Definition> {
        self.entry(KEYWORDS, word).map(|entry| &entry.definition)
    }

    pub fn action(&self, word: &str) -> Option<&Definition> {
        self.entry(ACTIONS, word).map(|entry| &entry.definition)
    }

    /// A token and a subtype share a word, and a set that hides one of them keeps the other.
    pub fn token(&self, word: &str) -> Option<&Definition> {
        self.token_with_id(word).map(|(id, _)| &self.at(id).definition)
    }

    pub fn adjective(&self, word: &str) -> Option<&Definition> {
        self.entry(ADJECTIVES, word).map(|entry| &entry.definition)
    }

    pub fn subtype(&self, word: &str) -> Option<&(Name, SubtypeKind)> {
        let find = |word: &str| self.layers.iter().find_map(|layer| layer.subtypes.get(word));
        find(word).or_else(|| find(&as_written(word)))
    }

    /// Every subtype, sorted by name.
    pub fn subtypes(&self) -> Vec<(Name, SubtypeKind)> {
        let mut all: Vec<_> = self.layers.iter().flat_map(|layer| layer.subtypes.values().cloned()).collect();
        all.sort_by(|first, second| first.0.cmp(&second.0));
        all.dedup_by(|later, earlier| later.0 == earlier.0);
        all
    }

    /// The dictionary form of a definition's name here, and a hash of what that means unless it is standard.
    pub fn identity(&self, definition: &DefinitionKind) -> Option<(&str, Option<u64>)> {
        let table = table_of(definition)?;
        let word = self.lexicon.word(name_of(definition)?.as_str(), PARTS[table])?;
        Some((word, self.entry(table, word)?.fingerprint))
    }
}

impl Library {
    /// The tag of a keyword's abilities, which is spelt `text`.
    pub(crate) fn tag(&self, keyword: &str, text: &str) -> Name {
        identity::name(text, self.entry(KEYWORDS, keyword))
    }

    /// What an action is announced as, which is spelt `text`.
    pub(crate) fn announcement(&self, action: &str, text: &str) -> Name {
        identity::name(text, self.entry(ACTIONS, action))
    }

    /// What a mark, or anything else that is kept on an object, is kept under.
    pub(crate) fn mark(&self, word: &str) -> Name {
        let keyword = || self.layers.iter().rev().find_map(|layer| layer.marks.get(word));
        identity::name(word, self.entry(ADJECTIVES, word).or_else(|| self.entry(KEYWORDS, keyword()?)))
    }

    pub(crate) fn keyword_with_id(&self, word: &str) -> Option<(DefinitionId, &DefinitionKind)> {
        self.with_id(KEYWORDS, word)
    }

    pub(crate) fn action_with_id(&self, word: &str) -> Option<(DefinitionId, &DefinitionKind)> {
        self.with_id(ACTIONS, word)
    }

    pub(crate) fn token_with_id(&self, word: &str) -> Option<(DefinitionId, &DefinitionKind)> {
        self.with_id(TOKENS, word).or_else(|| self.with_id(TOKENS, &as_written(word)))
    }

    pub(crate) fn adjective_id(&self, word: &str) -> Option<DefinitionId> {
        self.id(ADJECTIVES, word)
    }

    /// A definition, and the library as it was where that was written.
    pub(crate) fn as_defined(&self, id: DefinitionId) -> (&Definition, Self) {
        let (entry, layers) = (self.at(id), &self.layers[self.layers.len() - 1 - id.layer as usize..]);
        (&entry.definition, Self { lexicon: entry.lexicon.clone(), layers: layers.into(), written: Arc::new([]) })
    }

    /// The typed tree of a definition, which is made when a card first needs it.
    pub(crate) fn bound(&self, id: DefinitionId) -> &typed::Definition {
        let entry = self.at(id);
        entry.bound.get_or_init(|| {
            let (tree, library) = self.as_defined(id);
            let bound = bind::definition(tree, "", &library).expect("an entry has a name").tree;
            typed::Definition {
                source: entry.source.clone(),
                mistake: entry.misreading.clone().or(bound.mistake),
                ..bound
            }
        })
    }

    pub(crate) fn has_mark(&self, word: &str) -> bool {
        self.layers.iter().any(|layer| layer.marks.contains_key(word))
    }

    fn entry(&self, table: usize, word: &str) -> Option<&Entry> {
        self.id(table, word).map(|id| self.at(id))
    }

    fn with_id(&self, table: usize, word: &str) -> Option<(DefinitionId, &DefinitionKind)> {
        self.id(table, word).map(|id| (id, &self.at(id).definition.kind))
    }

    fn id(&self, table: usize, word: &str) -> Option<DefinitionId> {
        self.layers.iter().rev().enumerate().rev().find_map(|(position, layer)| {
            layer.tables[table].get(word).map(|&index| DefinitionId { layer: position as u32, index: index as u32 })
        })
    }

    fn at(&self, id: DefinitionId) -> &Entry {
        &self.layers[self.layers.len() - 1 - id.layer as usize].entries[id.index as usize]
    }

    fn with_layer(&self, layer: Layer) -> Self {
        let is_empty = layer.subtypes.is_empty() && layer.entries.is_empty();
        let layers = (!is_empty).then(|| Arc::new(layer)).into_iter().chain(self.layers.iter().cloned());
        Self { layers: layers.collect(), ..self.clone() }
    }

    fn layer<'a>(&self, files: impl IntoIterator<Item = (&'a Lexicon, &'a Parsed)>) -> Layer {
        let mut layer = Layer::default();
        for (lexicon, parsed) in files.into_iter().filter(|(_, parsed)| parsed.file.definitions().next().is_some()) {
            let items = parsed.items_with_errors().into_iter();
            let definitions = items.filter_map(|(item, error)| match item {
                Item::Definition(definition) => Some((definition, error.map(|error| error.message.clone()))),
                _ => None,
            });
            for ((definition, misreading), source) in definitions.zip(parsed.definition_texts()) {
                layer.add_subtypes(&definition.kind, lexicon, self);
                layer.add(definition, lexicon, source, misreading);
            }
        }
        layer
    }
}

impl Layer {
    fn add(
        &mut self,
        definition: &Definition,
        lexicon: &Lexicon,
        source: (Arc<str>, usize),
        misreading: Option<String>,
    ) {
        let Some((table, name)) = table_of(&definition.kind).zip(name_of(&definition.kind)) else { return };
        let word = lexicon.word(name.as_str(), PARTS[table]).unwrap_or(name.as_str()).to_owned();
        if let DefinitionKind::Keyword { members, .. } = &definition.kind {
            for mark in marks_of(members) {
                // Which keyword stands for it must not depend on the order of the files.
                let keyword = self.marks.entry(mark.to_owned()).or_insert_with(|| word.clone());
                if word < *keyword {
                    keyword.clone_from(&word);
                }
            }
        }
        if self.tables[table].contains_key(&word) {
            return;
        }
        let (mut definition, lexicon) = (definition.clone(), lexicon.clone());
        // With its meaning lost, an adjective would pass for a mark.
        if let (DefinitionKind::Adjective { means, .. }, Some(_)) = (&mut definition.kind, &misreading) {
            means.get_or_insert_with(Term::this);
        }
        self.tables[table].insert(word.clone(), self.entries.len());
        self.entries.push(Entry {
            definition,
            table,
            word,
            lexicon,
            source,
            misreading,
            bound: OnceLock::new(),
            fingerprint: None,
        });
    }

    /// A subtype that is declared again is the same subtype, unless it is of another kind.
    fn add_subtypes(&mut self, definition: &DefinitionKind, lexicon: &Lexicon, outer: &Library) {
        let DefinitionKind::Subtypes { card_type, names } = definition else { return };
        let kind = subtype_kind(card_type.as_str());
        for text in names.iter().map(|name| name.as_str()) {
            let word = lexicon.word(text, Part::Subtype).unwrap_or(text);
            let name = match self.subtypes.get(text).or_else(|| outer.subtype(text)) {
                Some((name, known)) if *known == kind => name.clone(),
                Some(_) if word != text => Name::qualified(text, card_type.as_str()),
                _ => Name::new(text),
            };
            self.subtypes.insert(word.to_owned(), (name, kind));
        }
    }
}

/// The name of a keyword, action, adjective or token.
pub fn name_of(definition: &DefinitionKind) -> Option<&Word> {
    match definition {
        DefinitionKind::Keyword { name, .. }
        | DefinitionKind::Action { name, .. }
        | DefinitionKind::Adjective { name, .. } => Some(name),
        DefinitionKind::Token(face) => Some(&face.name),
        DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => None,
    }
}

fn table_of(definition: &DefinitionKind) -> Option<usize> {
    match definition {
        DefinitionKind::Keyword { .. } => Some(KEYWORDS),
        DefinitionKind::Action { .. } => Some(ACTIONS),
        DefinitionKind::Token(_) => Some(TOKENS),
        DefinitionKind::Adjective { .. } => Some(ADJECTIVES),
        DefinitionKind::Subtypes { .. } | DefinitionKind::Counters(_) => None,
    }
}

fn subtype_kind(card_type: &str) -> SubtypeKind {
    match card_type {
        "Artifact" => SubtypeKind::Artifact,
        "Battle" => SubtypeKind::Battle,
        "Enchantment" => SubtypeKind::Enchantment,
        "Land" => SubtypeKind::Land,
        "Planeswalker" => SubtypeKind::Planeswalker,
        "Spell" => SubtypeKind::Spell,
        _ => SubtypeKind::Creature,
    }
}

/// The adjectives that alternative and optional costs declare.
pub(crate) fn marks_of(members: &[Member]) -> impl Iterator<Item = &str> {
    members.iter().filter_map(|member| match member {
        Member::Ability(ability) => mark_of(&ability.kind),
        _ => None,
    })
}

pub(crate) fn mark_of(kind: &AbilityKind) -> Option<&str> {
    let (AbilityKind::AlternativeCost(costs) | AbilityKind::OptionalCost(costs)) = kind else { return None };
    costs.last()?.name.as_ref().map(|name| name.as_str()).filter(|name| name.starts_with(char::is_lowercase))
}
