//! Finds the scenario files under some paths, and the cards that go with each.

use std::path::{Path, PathBuf};

use cardwright_files::{ReadError, files_under, has_extension, read_text, set_root};

use crate::{Parsed, parse};

/// Scenario files that are played with the same cards.
#[derive(Debug)]
#[doc(hidden)]
pub struct Suite {
    /// The folder of their set or, for a file that is in no set, the `.card` files beside it.
    pub cards: Vec<PathBuf>,
    pub files: Vec<ScenarioFile>,
}

#[derive(Debug)]
#[doc(hidden)]
pub struct ScenarioFile {
    pub path: PathBuf,
    pub text: String,
    pub parsed: Parsed,
}

/// Reads the files that are named, and the `.scenario` files in the folders that are, in order of path.
///
/// A file's set is the nearest folder above it that has a `set.toml`, or else the folder that was named.
///
/// # Errors
///
/// When a file or folder cannot be read.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Suite>, ReadError> {
    let mut suites: Vec<Suite> = Vec::new();
    for named in paths {
        let is_folder = named.is_dir();
        for path in if is_folder { files_under(named, "scenario")? } else { vec![named.clone()] } {
            let path = without_dot(&path);
            if suites.iter().flat_map(|suite| &suite.files).any(|file| file.path == path) {
                continue;
            }
            let text = read_text(&path)?;
            let cards = match set_of(&path) {
                Some(set) => vec![set],
                None if is_folder => vec![named.clone()],
                None => cards_beside(&path),
            };
            let file = ScenarioFile { parsed: parse(&text), path, text };
            match suites.iter_mut().find(|suite| suite.cards == cards) {
                Some(suite) => suite.files.push(file),
                None => suites.push(Suite { cards, files: vec![file] }),
            }
        }
    }
    Ok(suites)
}

/// The folder of a file's set: as the file's own path spells it, if that leads through it.
fn set_of(file: &Path) -> Option<PathBuf> {
    let mut folders = file.ancestors().skip(1).map(or_here).peekable();
    let root = set_root(folders.peek()?)?;
    Some(folders.find(|folder| folder.canonicalize().is_ok_and(|own| own == root)).map_or(root, Path::to_owned))
}

/// The `.card` files in a file's own folder, other than hidden ones.
fn cards_beside(file: &Path) -> Vec<PathBuf> {
    let entries = file.parent().and_then(|folder| or_here(folder).read_dir().ok()).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut cards: Vec<PathBuf> = visible.map(|entry| without_dot(&entry.path())).collect();
    cards.retain(|path| has_extension(path, "card") && !path.is_dir());
    cards.sort();
    cards
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// `a.scenario` for `./a.scenario`.
fn without_dot(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
