//! Finds and reads the files of a set.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cardwright_files::{ReadError, files_under, read_bytes, read_text, set_root};
use cardwright_ir::CardSet;
use rayon::prelude::*;

use crate::check_manifest;

/// The largest `.cardset` that is read: 256 MiB.
const MAX_CARDSET_BYTES: u64 = 256 << 20;

/// The text of one `.card` file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// Where it is from. Compiling only quotes this, and does not open it.
    pub path: PathBuf,
    /// Spans count bytes of this. `cardwright_files::decode` makes it from bytes in any usual encoding.
    pub text: String,
}

impl Source {
    /// Some text, and the path that messages give for it.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Its path, as messages show it.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// Why some cards could not be loaded at all. The message is complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A file or folder could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A `.cardset` is damaged, or of a later format.
    #[error("cannot load {}: {cause}", path.display())]
    #[non_exhaustive]
    CardSet {
        /// The `.cardset` file.
        path: PathBuf,
        /// What is wrong with it.
        cause: cardwright_ir::LoadError,
    },
    /// A `set.toml` is damaged, or of a later format.
    #[error("cannot load {}: {reason}", path.display())]
    #[non_exhaustive]
    Manifest {
        /// The `set.toml` file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// There is nothing to check in this folder.
    #[error("{} holds no .card files", .0.display())]
    NoCards(PathBuf),
}

/// The `.card` files that a path names or holds, if their sets are in a format that can be read.
pub(crate) fn find_sources(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let files = if path.is_dir() { files_under(path, "card")? } else { vec![path.into()] };
    check_manifests(&files.iter().filter_map(|file| file.parent()).chain([path]).collect())?;
    Ok(files)
}

pub(crate) fn read_files(files: Vec<PathBuf>) -> Result<Vec<Source>, LoadError> {
    let read: Vec<_> = files.into_par_iter().map(|path| read_text(&path).map(|text| Source { path, text })).collect();
    Ok(read.into_iter().collect::<Result<_, _>>()?)
}

fn check_manifests(paths: &BTreeSet<&Path>) -> Result<(), LoadError> {
    let roots: BTreeSet<PathBuf> = paths.iter().filter_map(|path| set_root(path)).collect();
    roots.iter().try_for_each(|root| check_manifest(root))
}

/// Reads the cards of a `.cardset` that have a wanted name, as this release compiles them.
pub fn read_card_set(path: &Path, is_wanted: impl FnMut(&str) -> bool) -> Result<CardSet, LoadError> {
    let bytes = read_bytes(path, MAX_CARDSET_BYTES)?;
    let read = CardSet::from_bytes_where(&bytes, is_wanted);
    let mut set = read.map_err(|cause| LoadError::CardSet { path: path.into(), cause })?;
    crate::stored::bring_up_to_date(&mut set);
    Ok(set)
}
