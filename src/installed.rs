//! The cards that a command takes from the installed pool.

use anyhow::Result;
use cardwright_bots::DeckList;
use cardwright_files::name_key;
use cardwright_ir::CardSet;
use cardwright_pool::{Home, Installed, keys_in};
use cardwright_table::builder::RealCards;

/// Follows a message about an unknown card, where no pool is installed.
pub const NO_POOL: &str = "For the real cards, run `cardwright pool update`.";

/// This user's pool, if there is one.
pub fn open() -> Result<Option<Installed>> {
    Ok(Home::of_user().map(|home| home.open()).transpose()?.flatten())
}

/// The cards that a command's input names.
#[derive(Default)]
pub struct Wanted<'a> {
    pub lists: &'a [&'a DeckList],
    /// Each is meant for a card's name.
    pub names: Vec<String>,
    /// Each may be a card's name, or another word.
    pub words: Vec<String>,
}

impl<'a> Wanted<'a> {
    pub fn in_lists(lists: &'a [&'a DeckList]) -> Self {
        Self { lists, ..Self::default() }
    }

    pub fn named(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Those that the pool has and `sets` lack. A name that is no card's brings the cards most like it, so that the
    /// message about it can suggest one.
    pub fn lacking_in(&self, sets: &[CardSet]) -> Result<CardSet> {
        let listed = self.lists.iter().flat_map(|list| list.spellings());
        let spellings: Vec<&str> = self.names.iter().chain(&self.words).map(String::as_str).chain(listed).collect();
        let mut known = keys_in(sets);
        if spellings.iter().all(|name| known.contains(&name_key(name))) {
            return Ok(CardSet::default());
        }
        let Some(mut pool) = open()? else { return Ok(CardSet::default()) };
        let found = pool.complete(&known, spellings.iter().copied())?;

        let local = known.clone();
        known.extend(keys_in(std::slice::from_ref(&found)));
        let is_known = |name: &str| name.split('/').take(1).chain([name]).any(|it| known.contains(&name_key(it)));
        let unknown = self.names.iter().map(String::as_str).filter(|name| !is_known(name));
        let near = pool.near(unknown.chain(self.lists.iter().flat_map(|list| list.unknown_names(is_known))))?;
        if near.is_empty() {
            return Ok(found);
        }
        Ok(pool.complete(&local, spellings.into_iter().chain(near.iter().map(String::as_str)))?)
    }
}

/// The real cards for the deck builder. Guests see its errors, so they name no file.
pub fn for_builder() -> RealCards {
    let read = || {
        let cards = open().ok().flatten().and_then(|mut pool| pool.printed().ok());
        cards.ok_or_else(|| "the installed cards cannot be read; `cardwright pool status` says why".to_owned())
    };
    if matches!(open(), Ok(None)) { RealCards::default() } else { RealCards::installed(read) }
}
