//! Finds and reads the files of a set.

use std::path::{Path, PathBuf};

use cardwright_files::{ReadError, read_bytes, read_text};
use cardwright_ir::CardSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

/// The largest `.cardset` that is read: 256 MiB.
const MAX_CARDSET_BYTES: u64 = 256 << 20;

/// The text of one `.card` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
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
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot load {}: {cause}", path.display())]
    CardSet { path: PathBuf, cause: cardwright_ir::LoadError },
    #[error("{} holds no .card files", .0.display())]
    NoCards(PathBuf),
}

/// The file itself, or the `.card` files under a folder in order of name. Hidden files and folders are passed over.
pub fn card_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && has_extension(entry.path(), "card") => {
                files.push(entry.into_path())
            }
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(path).to_owned();
                if path.is_dir() || has_extension(&path, "card") {
                    return Err(ReadError::Io { path, cause: error.into() }.into());
                }
            }
            _ => {}
        }
    }
    Ok(files)
}

/// The nearest folder at or above a path that holds a `set.toml`.
pub fn set_root(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()?.ancestors().find(|folder| folder.join("set.toml").is_file()).map(Path::to_owned)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Reads every `.card` file that some paths name or hold, each once.
pub(crate) fn read_sources(paths: &[impl AsRef<Path>]) -> Result<Vec<Source>, LoadError> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(card_files(path.as_ref())?);
    }
    let mut seen = FxHashSet::default();
    files.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    let read: Vec<_> = files.into_par_iter().map(|path| read_text(&path).map(|text| Source { path, text })).collect();
    Ok(read.into_iter().collect::<Result<_, _>>()?)
}

pub fn read_card_set(path: &Path, is_wanted: impl FnMut(&str) -> bool) -> Result<CardSet, LoadError> {
    let bytes = read_bytes(path, MAX_CARDSET_BYTES)?;
    CardSet::from_bytes_where(&bytes, is_wanted).map_err(|cause| LoadError::CardSet { path: path.into(), cause })
}
