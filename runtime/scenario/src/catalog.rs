//! The names that a pool knows, however a scenario spells them.

use cardwright_dsl::nearest;
use cardwright_engine::{CardId, Pool};
use cardwright_files::name_key;
use cardwright_ir::{Keywords, Types};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
enum Entry<'p> {
    Card(&'p str, CardId),
    Token(&'p str),
    Unfinished(&'p str, &'p str),
}

pub(crate) struct Catalog<'p> {
    entries: FxHashMap<String, Entry<'p>>,
    pub keywords: FxHashSet<&'p str>,
    pub types: FxHashSet<&'p str>,
}

impl<'p> Catalog<'p> {
    pub fn new(pool: &'p Pool) -> Self {
        let mut entries = FxHashMap::default();
        let mut keywords: FxHashSet<&str> = Keywords::all().words().collect();
        let mut types: FxHashSet<&str> = Types::all().words().collect();
        let mut add = |name: &str, entry| _ = entries.entry(name_key(name)).or_insert(entry);
        let cards = || pool.cards().map(|id| (id, pool.card(id)));
        // Where names clash, the earlier of these wins.
        cards().for_each(|(id, card)| add(card.name.as_str(), Entry::Card(card.name.as_str(), id)));
        pool.unfinished().for_each(|(name, reason)| add(name, Entry::Unfinished(name, reason)));
        for (id, card) in cards().filter(|(_, card)| card.faces.len() > 1) {
            card.named_faces().iter().for_each(|face| add(face.name.as_str(), Entry::Card(face.name.as_str(), id)));
            add(&format!("{}/{}", card.faces[0].name, card.faces[1].name), Entry::Card(card.name.as_str(), id));
        }
        for (name, reason) in pool.unfinished().filter(|(name, _)| name.contains(" // ")) {
            name.split(" // ").for_each(|half| add(half, Entry::Unfinished(name, reason)));
        }
        for (_, card) in cards() {
            // A prepare spell is only ever a copy.
            let spells = &card.faces[card.named_faces().len()..];
            spells.iter().for_each(|spell| add(spell.name.as_str(), Entry::Token(spell.name.as_str())));
            card.tokens.iter().for_each(|token| add(token.name.as_str(), Entry::Token(token.name.as_str())));
            keywords.extend(card.abilities.iter().flat_map(|ability| &ability.tags).map(|tag| tag.as_str()));
            types.extend(card.faces.iter().chain(&card.tokens).flat_map(|face| &face.subtypes).map(|it| it.as_str()));
        }
        Self { entries, keywords, types }
    }

    /// The playable card with this name, or why there is none.
    pub fn card(&self, name: &str) -> Result<CardId, String> {
        match self.entries.get(&name_key(name)) {
            Some(&Entry::Card(_, card)) => Ok(card),
            Some(Entry::Token(name)) => Err(format!("`{name}` is a token, and only the battlefield holds those")),
            _ => Err(self.lack(name)),
        }
    }

    /// How a card or token with this name spells it.
    pub fn spelling(&self, name: &str) -> Option<&'p str> {
        match self.entries.get(&name_key(name)) {
            Some(&(Entry::Card(spelling, _) | Entry::Token(spelling))) => Some(spelling),
            _ => None,
        }
    }

    pub fn is_token(&self, name: &str) -> bool {
        match self.entries.get(&name_key(name)) {
            Some(entry) => matches!(entry, Entry::Token(_)),
            None => name.to_lowercase().ends_with(" token"),
        }
    }

    pub fn is_unfinished(&self, name: &str) -> bool {
        matches!(self.entries.get(&name_key(name)), Some(Entry::Unfinished(..)))
    }

    /// Why a name has no spelling.
    pub fn lack(&self, name: &str) -> String {
        if let Some(Entry::Unfinished(name, reason)) = self.entries.get(&name_key(name)) {
            return format!("`{name}` is unfinished: {reason}");
        }
        let names = self.entries.values().map(|entry| match *entry {
            Entry::Card(name, _) | Entry::Token(name) | Entry::Unfinished(name, _) => name,
        });
        match nearest(name, names) {
            Some(near) => format!("no card is named `{name}`; did you mean `{near}`?"),
            None => format!("no card is named `{name}`"),
        }
    }
}
