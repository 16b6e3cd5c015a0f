//! Finding the files in a folder, and the folder of a set.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::ReadError;

/// The file that marks its folder as one set.
pub const SET_MANIFEST: &str = "set.toml";

/// The nearest folder at or above a path that holds a [`SET_MANIFEST`], in canonical form.
pub fn set_root(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()?.ancestors().find(|folder| folder.join(SET_MANIFEST).is_file()).map(Path::to_owned)
}

/// Whether a file's name ends in a dot and `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A path and all that is under it, in order of name. Links are followed; hidden files and folders are passed over.
pub fn visible_entries(path: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible)
}

/// The [visible](visible_entries) files under a folder that have an extension.
///
/// # Errors
///
/// When a folder cannot be listed, or such a file is a link that leads nowhere.
pub fn files_under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = Vec::new();
    for entry in visible_entries(folder) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && has_extension(entry.path(), extension) => {
                files.push(entry.into_path());
            }
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(folder).to_owned();
                if path.is_dir() || has_extension(&path, extension) {
                    return Err(ReadError::Io { path, cause: error.into() });
                }
            }
            _ => {}
        }
    }
    Ok(files)
}
