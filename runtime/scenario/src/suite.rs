//! Finds the scenario files under some paths, and the cards that go with each.

use std::path::{Path, PathBuf};

use cardwright_files::{ReadError, read_text};
use walkdir::WalkDir;

use crate::{Parsed, parse};

/// Scenario files that are played with the same cards.
#[derive(Debug)]
#[non_exhaustive]
pub struct Suite {
    /// The folder of their set or, for a file that is in no set, the `.card` files beside it.
    pub cards: Vec<PathBuf>,
    pub files: Vec<ScenarioFile>,
}

#[derive(Debug)]
#[non_exhaustive]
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
        for path in if is_folder { files_in(named, "scenario", usize::MAX)? } else { vec![named.clone()] } {
            if suites.iter().flat_map(|suite| &suite.files).any(|file| file.path == path) {
                continue;
            }
            let text = read_text(&path)?;
            let cards = match set_of(&path) {
                Some(set) => vec![set],
                None if is_folder => vec![named.clone()],
                None => files_in(path.parent().unwrap_or(Path::new("")), "card", 1).unwrap_or_default(),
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

fn set_of(file: &Path) -> Option<PathBuf> {
    let is_set = |folder: &&Path| folder.join("set.toml").is_file();
    match file.ancestors().skip(1).find(is_set) {
        Some(folder) => Some(or_here(folder).to_owned()),
        None => file.canonicalize().ok()?.ancestors().skip(1).find(is_set).map(Path::to_owned),
    }
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Hidden files and folders are passed over.
fn files_in(folder: &Path, extension: &str, depth: usize) -> Result<Vec<PathBuf>, ReadError> {
    let walk = WalkDir::new(or_here(folder)).max_depth(depth).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let path = entry
            .map_err(|error| ReadError::Io { path: error.path().unwrap_or(folder).to_owned(), cause: error.into() })?
            .into_path();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) && !path.is_dir() {
            files.push(path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned));
        }
    }
    Ok(files)
}
