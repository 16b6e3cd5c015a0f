//! The `.card` files that are in the output folder, and the set that they are a part of.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use cardwright_driver::{check_manifest, in_style_of};
use cardwright_files::{WriteError, files_under, is_same_file, read_text, set_root};
use rayon::prelude::*;

use super::blocks::{Block, blocks, text_of};
use super::changes::{Changes, Contents};
use super::way_between;
use crate::Error;

/// The `.card` files of a folder's set.
#[derive(Default)]
pub struct Survey {
    /// The way to the folder from that of a larger set, if it is inside one.
    pub prefix: Option<String>,
    /// Those in the folder, each by its path from there.
    pub files: Vec<(String, PathBuf)>,
    /// The text of those of the larger set.
    pub neighbors: Vec<String>,
}

impl Survey {
    /// The folder need not be there yet.
    pub fn of(folder: &Path) -> Result<Self, Error> {
        let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let whole = Path::new(".").join(folder);
        let root = whole.ancestors().find(|path| path.exists()).and_then(set_root);
        root.iter().try_for_each(|root| check_manifest(root))?;
        let is_of_set = |path: &PathBuf| path.parent().and_then(set_root).is_none_or(|own| Some(own) == root);
        let mut paths = if folder.is_dir() { files_under(folder, "card")? } else { Vec::new() };
        // A file that has two names is taken under its own.
        let (home, mut seen) = (canonical(folder), HashSet::new());
        let within = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        paths.sort_by_cached_key(|path| canonical(path) != home.join(within(path)));
        paths.retain(|path| is_of_set(path) && seen.insert(canonical(path)));
        let name = |path: &Path| within(path).iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let mut survey = Self { files: paths.into_iter().map(|path| (name(&path), path)).collect(), ..Self::default() };
        if let Some(root) = root.as_ref().filter(|root| **root != home) {
            survey.prefix = way_between(root, folder);
            let paths = files_under(root, "card")?.into_iter();
            let paths = paths.filter(|path| is_of_set(path) && seen.insert(canonical(path)));
            survey.neighbors = paths.map(|path| read_text(&path)).collect::<Result<_, _>>()?;
        }
        Ok(survey)
    }
}

/// One file, and what is to become of it.
#[derive(Default)]
pub struct Shelf {
    pub name: String,
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// New blocks, by the position of the block that they go before.
    pub arrivals: BTreeMap<usize, Vec<Block>>,
    /// The positions of the blocks that go to other files.
    pub departures: HashSet<usize>,
    pub is_changed: bool,
    /// Whether it is written with no regard to what it held.
    is_fresh: bool,
}

pub struct Shelves {
    folder: PathBuf,
    pub files: Vec<Shelf>,
}

impl Shelves {
    /// Those that are to be overwritten are taken to be empty.
    pub fn read(folder: &Path, survey: &Survey, is_overwritten: impl Fn(&str) -> bool + Sync) -> Result<Self, Error> {
        let shelf = |(name, path): &(String, PathBuf)| {
            let is_fresh = is_overwritten(name);
            let blocks = if is_fresh { Vec::new() } else { blocks(&read_text(path)?) };
            Ok(Shelf {
                name: name.clone(),
                path: path.clone(),
                blocks,
                is_changed: is_fresh,
                is_fresh,
                ..Shelf::default()
            })
        };
        Ok(Self { folder: folder.into(), files: survey.files.par_iter().map(shelf).collect::<Result<_, Error>>()? })
    }

    /// The position of the file at a path, which is made if need be.
    pub fn position(&mut self, name: &str) -> Result<usize, WriteError> {
        let path = self.folder.join(name);
        let named = self.files.iter().position(|shelf| shelf.name == name);
        match named.or_else(|| self.files.iter().position(|shelf| is_same_file(&shelf.path, &path))) {
            Some(position) => Ok(position),
            None if path.exists() => Err(WriteError::new(&path, io::Error::other("it is no file of this set"))),
            None => {
                self.files.push(Shelf { name: name.into(), path, is_fresh: true, ..Shelf::default() });
                Ok(self.files.len() - 1)
            }
        }
    }

    /// Whether a file is there, and keeps what it holds.
    pub fn has(&self, name: &str) -> bool {
        self.files.iter().any(|shelf| shelf.name == name && !shelf.is_fresh)
    }

    /// Every block that the folder will have.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.files.iter().flat_map(|shelf| shelf.in_order(false))
    }

    /// A card that moves is in its new file before it leaves the old, so that an interruption loses none.
    pub fn write(&self, changes: &mut Changes) -> Result<(), WriteError> {
        let changed = || self.files.iter().filter(|shelf| shelf.is_changed);
        let gaining = changed().filter(|shelf| !shelf.arrivals.is_empty());
        let losing = changed().filter(|shelf| shelf.arrivals.is_empty() || !shelf.departures.is_empty());
        for (shelf, with_departures) in gaining.map(|it| (it, true)).chain(losing.map(|it| (it, false))) {
            match text_of(shelf.in_order(with_departures)) {
                text if text.is_empty() => changes.empty(shelf.path.clone()),
                text if shelf.is_fresh => changes.write(shelf.path.clone(), Contents::Text(text)),
                text => changes.write(shelf.path.clone(), Contents::Text(in_style_of(&shelf.path, &text)?)),
            }
        }
        Ok(())
    }
}

impl Shelf {
    fn in_order(&self, with_departures: bool) -> impl Iterator<Item = &Block> {
        (0..=self.blocks.len()).flat_map(move |position| {
            let own = self.blocks.get(position).filter(|_| with_departures || !self.departures.contains(&position));
            self.arrivals.get(&position).into_iter().flatten().chain(own)
        })
    }
}
