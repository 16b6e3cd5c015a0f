//! The words that have a meaning in some sets.

use std::collections::{BTreeMap, HashSet};

use cardwright_ir::{CardSet, Keywords, Name};

use crate::mechanics::{Kind, actions_of, printed_name, tags_of};
use crate::text::folded;

/// The keywords and actions that have no definition, and are not among the IR's [`Keywords`].
const BUILT_IN: [(Kind, &str); 7] = [
    (Kind::Keyword, "enchant"),
    (Kind::Keyword, "companion"),
    (Kind::Keyword, "gift"),
    (Kind::Keyword, "max speed"),
    (Kind::Keyword, "spree"),
    (Kind::Keyword, "tiered"),
    (Kind::Action, "mill"),
];

/// Tells the mechanics in the text of an unfinished card, which has no abilities to tell them by.
///
/// The default knows the built-in keywords. A [`Gallery`](crate::Gallery) adds those that its finished cards have.
#[derive(Clone, Debug)]
pub struct Glossary {
    /// Each with whether it is a set's own.
    keywords: BTreeMap<String, bool>,
    actions: BTreeMap<String, bool>,
    subtypes: HashSet<String>,
}

impl Default for Glossary {
    fn default() -> Self {
        let mut glossary = Self { keywords: BTreeMap::new(), actions: BTreeMap::new(), subtypes: HashSet::new() };
        let flags = Keywords::all().words().map(|word| (Kind::Keyword, word));
        flags.chain(BUILT_IN).for_each(|(kind, word)| glossary.add(kind, word, false));
        glossary
    }
}

impl Glossary {
    /// Adds a keyword: one that a set made up, or one that every set can use.
    pub fn add_keyword(&mut self, name: &str, is_own: bool) {
        self.add(Kind::Keyword, name, is_own);
    }

    /// Likewise, an action.
    pub fn add_action(&mut self, name: &str, is_own: bool) {
        self.add(Kind::Action, name, is_own);
    }

    fn add(&mut self, kind: Kind, name: &str, is_own: bool) {
        match kind {
            Kind::Action => self.actions.insert(folded(name), is_own),
            Kind::Keyword | Kind::AbilityWord => self.keywords.insert(printed_name(name), is_own),
        };
    }

    pub(crate) fn learn(&mut self, set: &CardSet) {
        self.subtypes.extend(set.subtypes.iter().map(|(name, _)| folded(name.as_str())));
        for card in &set.cards {
            let keywords = card.abilities.iter().flat_map(tags_of).map(|name| (Kind::Keyword, name));
            let names = keywords.chain(actions_of(card).into_iter().map(|name| (Kind::Action, name)));
            names.filter(|(_, name)| is_own(name)).for_each(|(kind, name)| self.add(kind, name.as_str(), true));
        }
    }

    /// The longest keyword that some folded words begin with, and whether it is a set's own.
    pub(crate) fn keyword_at(&self, words: &str) -> Option<(&str, bool)> {
        let ends = words.match_indices(|it: char| !it.is_alphanumeric()).map(|(end, _)| end).chain([words.len()]);
        let known = ends.take(4).filter_map(|end| self.keywords.get_key_value(&words[..end]));
        known.last().map(|(name, &is_own)| (name.as_str(), is_own))
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = (&str, bool)> {
        self.actions.iter().map(|(name, &is_own)| (name.as_str(), is_own))
    }

    pub(crate) fn is_subtype(&self, folded: &str) -> bool {
        self.subtypes.contains(folded)
    }
}

/// Whether a set defined the word for itself.
pub(crate) fn is_own(name: &Name) -> bool {
    name.in_full() != name.as_str()
}
