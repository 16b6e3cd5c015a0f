//! Reading an installed pool.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use cardwright_convert::Source;
use cardwright_files::{WriteError, name_key};
use cardwright_ir::{CardSet, Name};
use rayon::prelude::*;
use serde::de::{DeserializeOwned, IgnoredAny};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::Error;
use crate::archive::{self, FORMAT_VERSION, Status, Versioned, bucket, names_of, with_halves};

/// How many names are given a near one, since each is compared with all of the pool's.
const MAX_SUGGESTIONS: usize = 20;

/// An open pool. It stays as it is while another process installs a new one.
#[derive(Debug)]
pub struct Installed {
    path: PathBuf,
    archive: ZipArchive<BufReader<File>>,
}

impl Installed {
    pub(crate) fn open(path: PathBuf) -> Result<Option<Self>, Error> {
        let opened = match File::open(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            file => file.map_err(ZipError::from).and_then(|file| ZipArchive::new(BufReader::new(file))),
        };
        let archive = opened.map_err(|cause| Error::Unreadable { path: path.clone(), cause: cause.to_string() })?;
        let mut pool = Self { path, archive };
        match pool.json::<Versioned<IgnoredAny>>(archive::STATUS)?.format {
            FORMAT_VERSION => Ok(Some(pool)),
            version => Err(pool.unreadable(format!("it has format version {version}, from a later release"))),
        }
    }

    /// What it holds.
    ///
    /// # Errors
    ///
    /// When it is damaged.
    pub fn status(&mut self) -> Result<Status, Error> {
        self.json(archive::STATUS)
    }

    /// The name of every card and face, with whether the card can be played.
    ///
    /// # Errors
    ///
    /// When it is damaged.
    pub fn names(&mut self) -> Result<BTreeMap<String, bool>, Error> {
        self.json(archive::NAMES)
    }

    /// The cards with these names, however they are spelt, but for those that are [`known`](keys_in).
    ///
    /// # Errors
    ///
    /// When it is damaged.
    pub fn complete<'a>(
        &mut self,
        known: &HashSet<String>,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<CardSet, Error> {
        // A list may name a double-faced card by both faces, and it is filed under each.
        let spellings = names.into_iter().filter(|name| !known.contains(&name_key(name)));
        let keys = spellings.flat_map(|name| name.split('/').take(1).chain([name])).map(name_key);
        let wanted: BTreeSet<String> = keys.filter(|key| !known.contains(key)).collect();
        let is_wanted = |name: &str| with_halves(name).any(|it| wanted.contains(&name_key(it)));

        let mut found = CardSet::default();
        for entry in wanted.iter().map(|key| bucket(key)).collect::<BTreeSet<_>>() {
            let set = self.card_set(&entry, is_wanted)?;
            found.cards.extend(set.cards);
            found.unfinished.extend(set.unfinished);
        }
        found.cards.retain(|card| !known.contains(&name_key(card.name.as_str())));
        found.cards.sort_by(|first, second| first.name.cmp(&second.name));
        found.cards.dedup_by(|first, second| first.name == second.name);
        found.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
        found.unfinished.dedup();
        if !found.cards.is_empty() {
            found.subtypes = self.card_set(archive::SUBTYPES, |_| false)?.subtypes;
            cardwright_driver::bring_up_to_date(&mut found);
        }
        Ok(found)
    }

    /// Every card, to be looked at. They are as they were compiled, and so are not for play.
    ///
    /// # Errors
    ///
    /// When it is damaged.
    pub fn printed(&mut self) -> Result<CardSet, Error> {
        let mut all = self.card_set(archive::SUBTYPES, |_| false)?;
        let entries: Vec<String> =
            archive::all_buckets().filter(|it| self.archive.index_for_name(it).is_some()).collect();
        let stored = entries.iter().map(|entry| self.bytes(entry)).collect::<Result<Vec<_>, _>>()?;
        let sets: Result<Vec<_>, _> = stored.into_par_iter().map(|bytes| CardSet::from_bytes(&bytes)).collect();
        for (set, entry) in sets.map_err(|cause| self.unreadable(cause))?.into_iter().zip(entries) {
            // A card is filed under each of its faces too.
            let is_at_home = |name: &Name| bucket(&name_key(name.as_str())) == entry;
            all.cards.extend(set.cards.into_iter().filter(|card| is_at_home(&card.name)));
            all.unfinished.extend(set.unfinished.into_iter().filter(|card| is_at_home(&card.name)));
        }
        Ok(all)
    }

    /// For some names that no card has, the pool's that are most like them.
    ///
    /// # Errors
    ///
    /// When it is damaged.
    pub fn near<'a>(&mut self, unknown: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>, Error> {
        let keys: BTreeSet<String> = unknown.into_iter().map(name_key).collect();
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let names: Vec<_> = self.names()?.into_keys().map(|name| (name_key(&name), name)).collect();
        let nearest = |key: &String| {
            let longer = names.iter().find(|(known, _)| known.starts_with(key));
            let rivals = names.par_iter().filter(|(known, _)| known.len().abs_diff(key.len()) <= key.len() / 2);
            longer.into_iter().chain(rivals.min_by_key(|(known, _)| strsim::levenshtein(key, known)))
        };
        Ok(keys.iter().take(MAX_SUGGESTIONS).flat_map(nearest).map(|(_, name)| name.clone()).collect())
    }

    /// What it was converted from, for [`Source::with_oracle`].
    ///
    /// # Errors
    ///
    /// When it is damaged, or was not converted from a file.
    pub fn source(&mut self) -> Result<Source, Error> {
        if self.archive.index_for_name(archive::SOURCE).is_none() {
            return Err(Error::NoSource(self.status()?.source));
        }
        let mut copy = tempfile::NamedTempFile::new().map_err(|cause| WriteError::new(&std::env::temp_dir(), cause))?;
        let copied = self.archive.by_name(archive::SOURCE).and_then(|mut entry| Ok(io::copy(&mut entry, &mut copy)?));
        copied.map_err(|cause| self.unreadable(cause))?;
        Ok(Source::read(copy.path())?)
    }

    /// A bucket that no card fell into has no entry.
    fn card_set(&mut self, entry: &str, is_wanted: impl FnMut(&str) -> bool) -> Result<CardSet, Error> {
        if self.archive.index_for_name(entry).is_none() {
            return Ok(CardSet::default());
        }
        CardSet::from_bytes_where(&self.bytes(entry)?, is_wanted).map_err(|cause| self.unreadable(cause))
    }

    fn json<T: DeserializeOwned>(&mut self, entry: &str) -> Result<T, Error> {
        serde_json::from_slice(&self.bytes(entry)?).map_err(|cause| self.unreadable(cause))
    }

    fn bytes(&mut self, entry: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let read = self.archive.by_name(entry).and_then(|mut entry| Ok(entry.read_to_end(&mut bytes)?));
        read.map(|_| bytes).map_err(|cause| self.unreadable(cause))
    }

    fn unreadable(&self, cause: impl Display) -> Error {
        Error::Unreadable { path: self.path.clone(), cause: cause.to_string() }
    }
}

/// The [`name_key`] of every card and face in some sets. Unfinished cards count: an author's draft is not to be swapped
/// for a real card of its name.
pub fn keys_in(sets: &[CardSet]) -> HashSet<String> {
    let unfinished = sets.iter().flat_map(|set| &set.unfinished).flat_map(|card| with_halves(card.name.as_str()));
    sets.iter().flat_map(|set| &set.cards).flat_map(names_of).chain(unfinished).map(name_key).collect()
}
