//! The definitions that cards can use.

use std::sync::Arc;

use cardwright_dsl::ast::{AbilityKind, Definition, DefinitionKind, Item, Member, Term};
use cardwright_dsl::{Lexicon, Parsed};
use cardwright_ir::{BASIC_LAND_TYPES, Name, SubtypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// The keywords, actions, tokens, adjectives and subtypes that cards can use. It is cheap to clone and to extend; a
/// later definition hides an earlier one of the same name.
#[derive(Clone)]
pub struct Library {
    lexicon: Lexicon,
    /// The latest first.
    layers: Vec<Arc<Layer>>,
}

#[derive(Default)]
struct Layer {
    keywords: Table,
    actions: Table,
    tokens: Table,
    adjectives: Table,
    subtypes: FxHashMap<String, (Name, SubtypeKind)>,
    /// The adjectives that keywords' costs declare: `kicked`.
    marks: FxHashSet<String>,
    /// The definitions that have a line which could not be read, each with what is wrong.
    misread: Vec<(DefinitionKind, String)>,
}

type Table = FxHashMap<String, Definition>;

impl Default for Library {
    /// The vocabulary and the basic land types.
    fn default() -> Self {
        let basic = BASIC_LAND_TYPES.map(|(name, _)| (Name::new(name), SubtypeKind::Land));
        Self { lexicon: Lexicon::default(), layers: Vec::new() }.with_subtypes(&basic)
    }
}

#[doc(hidden)]
impl Library {
    /// The words that scripts checked against this library may use.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// This library with the definitions of some files, which were parsed with `lexicon`.
    pub fn with_definitions<'a>(&self, lexicon: Lexicon, files: impl IntoIterator<Item = &'a Parsed>) -> Self {
        let mut layer = None;
        for parsed in files {
            let has_definition = parsed.file.definitions().next().is_some();
            for (item, error) in has_definition.then(|| parsed.items_with_errors()).into_iter().flatten() {
                match (item, error) {
                    (Item::Definition(definition), None) => layer.get_or_insert_with(Layer::default).add(definition),
                    (Item::Definition(definition), Some(error)) => {
                        layer.get_or_insert_with(Layer::default).add_misread(definition.clone(), &error.message)
                    }
                    _ => {}
                }
            }
        }
        Self { lexicon, layers: layer.map(Arc::new).into_iter().chain(self.layers.iter().cloned()).collect() }
    }

    /// This library with more subtypes, such as a compiled set's.
    pub fn with_subtypes(&self, subtypes: &[(Name, SubtypeKind)]) -> Self {
        let lexicon = self.lexicon.with_subtypes(subtypes.iter().map(|(name, _)| name.as_str()));
        let subtypes = subtypes.iter().map(|subtype| (subtype.0.to_string(), subtype.clone())).collect();
        let layer = Arc::new(Layer { subtypes, ..Layer::default() });
        Self { lexicon, layers: std::iter::once(layer).chain(self.layers.iter().cloned()).collect() }
    }

    /// Every keyword, action, token and adjective, with the hidden ones before those that hide them.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        let tables = self
            .layers
            .iter()
            .rev()
            .flat_map(|layer| [&layer.keywords, &layer.actions, &layer.tokens, &layer.adjectives]);
        tables.flat_map(Table::values)
    }

    pub fn keyword(&self, name: &str) -> Option<&Definition> {
        self.layers.iter().find_map(|layer| layer.keywords.get(name))
    }

    pub fn action(&self, name: &str) -> Option<&Definition> {
        self.layers.iter().find_map(|layer| layer.actions.get(name))
    }

    pub fn token(&self, name: &str) -> Option<&Definition> {
        self.layers.iter().find_map(|layer| layer.tokens.get(name))
    }

    pub fn adjective(&self, name: &str) -> Option<&Definition> {
        self.layers.iter().find_map(|layer| layer.adjectives.get(name))
    }

    pub fn subtype(&self, name: &str) -> Option<&(Name, SubtypeKind)> {
        self.layers.iter().find_map(|layer| layer.subtypes.get(name))
    }

    /// Every subtype, sorted by name.
    pub fn subtypes(&self) -> Vec<(Name, SubtypeKind)> {
        let mut all: Vec<_> = self.layers.iter().flat_map(|layer| layer.subtypes.values().cloned()).collect();
        all.sort_by(|first, second| first.0.cmp(&second.0));
        all.dedup_by(|later, earlier| later.0 == earlier.0);
        all
    }

    /// What could not be read in a definition, if anything.
    pub(crate) fn misreading(&self, definition: &DefinitionKind) -> Option<&str> {
        let mut misread = self.layers.iter().flat_map(|layer| &layer.misread);
        misread.find(|(own, _)| own == definition).map(|(_, message)| message.as_str())
    }

    pub(crate) fn has_mark(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.marks.contains(name))
    }
}

impl Layer {
    fn add_misread(&mut self, mut definition: Definition, message: &str) {
        // With its meaning lost, an adjective would pass for a mark.
        if let DefinitionKind::Adjective { means, .. } = &mut definition.kind {
            means.get_or_insert_with(Term::this);
        }
        self.add(&definition);
        self.misread.push((definition.kind, message.to_owned()));
    }

    fn add(&mut self, definition: &Definition) {
        let (table, name) = match &definition.kind {
            DefinitionKind::Keyword { name, members, .. } => {
                self.marks.extend(marks_of(members).map(str::to_owned));
                (&mut self.keywords, name)
            }
            DefinitionKind::Action { name, .. } => (&mut self.actions, name),
            DefinitionKind::Token(face) => (&mut self.tokens, &face.name),
            DefinitionKind::Adjective { name, .. } => (&mut self.adjectives, name),
            DefinitionKind::Subtypes { card_type, names } => {
                let kind = subtype_kind(card_type.as_str());
                let entries = names.iter().map(|name| (name.text.to_string(), (Name::new(name.as_str()), kind)));
                return self.subtypes.extend(entries);
            }
            DefinitionKind::Counters(_) => return,
        };
        table.entry(name.text.to_string()).or_insert_with(|| definition.clone());
    }
}

fn subtype_kind(card_type: &str) -> SubtypeKind {
    match card_type {
        "Artifact" => SubtypeKind::Artifact,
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
