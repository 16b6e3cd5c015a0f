//! The cards of some sets, as one list.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cardwright_files::name_key;
use cardwright_ir::{Card, CardSet, Face, Layout, Name, Types};

use crate::{Entry, Glossary, Query};

/// Every card of some sets, finished or not.
#[derive(Debug, Default)]
pub struct Gallery {
    entries: Vec<Entry>,
}

impl Gallery {
    /// A card of a later set hides an earlier one of its name. The glossary learns the sets' own words.
    pub fn new(sets: impl IntoIterator<Item = CardSet>, mut glossary: Glossary) -> Self {
        let sets = Vec::from_iter(sets);
        sets.iter().for_each(|set| glossary.learn(set));
        let glossary = Arc::new(glossary);
        let mut entries: Vec<Entry> = Vec::new();
        for set in sets {
            let own = entries_of(set, &glossary);
            if !entries.is_empty() {
                let names: HashSet<String> = own.iter().map(|entry| name_key(entry.name())).collect();
                entries.retain(|entry| !names.contains(&name_key(entry.name())));
            }
            entries.extend(own);
        }
        Self { entries }
    }

    /// Set by set, in order of collector number and then of name.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The cards that match, in the query's order.
    pub fn search(&self, query: &Query) -> Vec<&Entry> {
        let mut found: Vec<&Entry> = self.entries.iter().filter(|entry| query.matches(entry)).collect();
        query.sort(&mut found);
        found
    }
}

fn entries_of(mut set: CardSet, glossary: &Arc<Glossary>) -> Vec<Entry> {
    for card in &mut set.unfinished {
        let name = card.name.as_str();
        card.draft.get_or_insert_with(|| Card::new(name, Layout::Normal, vec![Face::new(name, Types::empty())]).into());
    }
    let places: HashMap<Name, usize> = set.printed().iter().map(|it| it.card.name.clone()).zip(0..).collect();
    let edition = Arc::new(set.edition);
    let drafts = set.unfinished.into_iter().filter_map(|it| Some((*it.draft?, Some(it.reason))));
    let mut cards: Vec<_> = set.cards.into_iter().map(|card| (card, None)).chain(drafts).collect();
    cards.sort_by_cached_key(|(card, _)| places.get(&card.name).copied());
    cards.into_iter().map(|(card, reason)| Entry::new(card, reason, edition.clone(), glossary.clone())).collect()
}
