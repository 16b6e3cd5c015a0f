//! Finds the files of a workspace, and the set that each belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardwright_files::SET_MANIFEST;
use walkdir::{DirEntry, WalkDir};

use super::Language;

/// The most files and folders looked at under one root, so that opening a home folder does not stall the editor.
const MAX_ENTRIES: usize = 50_000;

/// What shows that a file has changed: its time and its length.
pub(super) type Stamp = Option<(SystemTime, u64)>;

/// Where a set's files are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Root {
    pub path: PathBuf,
    /// Whether it takes in the folders under it.
    pub is_deep: bool,
}

impl Root {
    /// The nearest folder above a file that has a `set.toml`; or else its workspace folder; or else its own folder.
    pub fn of(file: &Path, folders: &[PathBuf]) -> Self {
        if !file.is_absolute() {
            return Self { path: file.into(), is_deep: false };
        }
        let above = || file.ancestors().skip(1);
        let with_manifest = above().find(|folder| folder.join(SET_MANIFEST).is_file());
        match with_manifest.or_else(|| above().find(|folder| folders.iter().any(|known| known == folder))) {
            Some(folder) => Self { path: folder.into(), is_deep: true },
            None => Self { path: file.parent().unwrap_or(file).into(), is_deep: false },
        }
    }

    /// Adds the files under it, and tells whether all were looked at.
    pub fn list(&self, files: &mut BTreeMap<PathBuf, Stamp>) -> bool {
        if !self.path.is_absolute() {
            return true;
        }
        let walk = WalkDir::new(&self.path).max_depth(if self.is_deep { usize::MAX } else { 1 }).follow_links(true);
        let mut entries = walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_foreign(entry)).flatten();
        for entry in entries.by_ref().take(MAX_ENTRIES) {
            if entry.file_type().is_file() && Language::of(entry.path()).is_some() {
                let stamp = entry.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
                files.insert(entry.into_path(), stamp);
            }
        }
        entries.next().is_none()
    }
}

/// Whether an entry is hidden, or holds what another tool made.
fn is_foreign(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.')
        || name == "node_modules"
        || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists()
}

/// Where the bundled files are copied for an editor to show.
pub(super) fn cache_folder() -> PathBuf {
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let home = || named("HOME").map(|home| home.join(".cache"));
    let base =
        named("XDG_CACHE_HOME").or_else(|| named("LOCALAPPDATA")).or_else(home).unwrap_or_else(std::env::temp_dir);
    base.join("cardwright").join(env!("CARGO_PKG_VERSION"))
}
