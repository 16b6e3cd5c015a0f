//! Finds cards in a pool, however their names are spelt.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use cardwright_engine::{CardId, Pool};
use cardwright_files::name_key;

use super::{Entry, Problem};

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LIKENESS: f64 = 0.6;
const MAX_NAME_SHOWN: usize = 150;
/// A line that is this like a card's name is a slip, and not a title.
const SLIP_LIKENESS: f64 = 0.8;

/// The names of a pool's cards, playable or not.
pub struct Catalog<'p> {
    pub(super) pool: &'p Pool,
    by_key: OnceCell<BTreeMap<String, Listing<'p>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Listing<'p> {
    Playable(CardId),
    Unfinished { name: &'p str, reason: &'p str },
}

impl<'p> Catalog<'p> {
    /// This costs nothing: an index is built only when a name is not spelt exactly.
    pub fn new(pool: &'p Pool) -> Self {
        Self { pool, by_key: OnceCell::new() }
    }

    /// The playable card of this name, whatever its case, its accents, and how its halves are joined.
    pub fn find(&self, name: &str) -> Result<CardId, Problem> {
        match self.look_up(name) {
            Some(Listing::Playable(card)) => Ok(card),
            listing => Err(self.refusal(name, listing, true)),
        }
    }

    pub(super) fn look_up_entry(&self, entry: &Entry) -> Option<Listing<'p>> {
        let exact = entry.verbatim.iter().find_map(|text| self.pool.find(text)).map(Listing::Playable);
        let mut names = entry.longer.iter().chain([&entry.name]).chain(&entry.verbatim);
        exact.or_else(|| names.find_map(|name| self.look_up(name)))
    }

    /// The entry's card, if it is known and finished.
    pub(super) fn card_of(&self, entry: &Entry) -> Option<CardId> {
        if let Listing::Playable(card) = self.look_up_entry(entry)? { Some(card) } else { None }
    }

    /// The name of the entry's card as it is printed or, if it is not known, as the list has it.
    pub(super) fn name_of(&self, entry: &Entry) -> String {
        match self.look_up_entry(entry) {
            Some(Listing::Playable(card)) => self.pool.card(card).name.to_string(),
            Some(Listing::Unfinished { name, .. }) => name.to_owned(),
            None => shown(&entry.name),
        }
    }

    pub(super) fn is_slip(&self, name: &str) -> bool {
        let key = name_key(&shown(name));
        self.by_key().keys().any(|known| strsim::normalized_damerau_levenshtein(&key, known) >= SLIP_LIKENESS)
    }

    pub(super) fn look_up(&self, name: &str) -> Option<Listing<'p>> {
        self.pool.find(name).map(Listing::Playable).or_else(|| self.by_key().get(&name_key(name)).copied())
    }

    /// Later entries win: a card's own name over another's face, and a playable card over an unfinished one.
    fn by_key(&self) -> &BTreeMap<String, Listing<'p>> {
        self.by_key.get_or_init(|| {
            let pool = self.pool;
            let mut by_key = BTreeMap::new();
            for (name, reason) in pool.unfinished() {
                let spellings = name.split(" // ").chain([name]);
                by_key.extend(spellings.map(|it| (name_key(it), Listing::Unfinished { name, reason })));
            }
            for card in pool.cards().filter(|&card| pool.card(card).faces.len() > 1) {
                let faces: Vec<&str> = pool.card(card).faces.iter().map(|face| face.name.as_str()).collect();
                let joined = faces.join("/");
                by_key.extend(
                    faces
                        .into_iter()
                        .take(pool.card(card).named_faces().len())
                        .chain([&*joined])
                        .map(|it| (name_key(it), Listing::Playable(card))),
                );
            }
            by_key.extend(pool.cards().map(|card| (name_key(pool.card(card).name.as_str()), Listing::Playable(card))));
            by_key
        })
    }

    pub(super) fn refusal(&self, name: &str, listing: Option<Listing<'_>>, suggests: bool) -> Problem {
        let shown = shown(name);
        let (message, suggestion) = match listing {
            Some(Listing::Unfinished { name, reason }) => (format!("\"{name}\" is unfinished: {reason}"), None),
            _ => (format!("\"{shown}\" is not a known card"), suggests.then(|| self.nearest(&shown)).flatten()),
        };
        Problem { card: Some(shown), suggestion, ..Problem::new(message) }
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let key = name_key(name);
        let rated = self.by_key().iter().filter_map(|(known, listing)| {
            let Listing::Playable(card) = *listing else { return None };
            let is_start = key.len() > 3 && known.starts_with(&key);
            let likeness = strsim::normalized_levenshtein(&key, known).max(if is_start { LIKENESS } else { 0.0 });
            (likeness >= LIKENESS).then_some((likeness, card))
        });
        rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, card)| self.pool.card(card).name.to_string())
    }
}

pub(super) fn shown(name: &str) -> String {
    name.chars().take(MAX_NAME_SHOWN).collect()
}
