//! Where the host's decks are saved.

use std::path::{Path, PathBuf};

use cardwright_files::{has_extension, read_text, write_atomically};
use cardwright_render::{Panel, Side, file_stems};
use serde::Serialize;

use super::sentence;

/// The folder `decks` among the saved games.
#[derive(Clone, Debug)]
pub struct DeckFolder(PathBuf);

/// What came of saving a deck.
#[derive(Debug, Serialize)]
pub struct Saving {
    /// Its file.
    pub path: String,
    /// It is not, if another list is there and the person has not agreed to replace that.
    pub is_saved: bool,
}

impl DeckFolder {
    /// It is made when the first deck is saved.
    pub fn within(saves: &Path) -> Self {
        Self(saves.join("decks"))
    }

    /// The paths of its lists, in order.
    pub fn decks(&self) -> Vec<String> {
        let paths = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let lists = paths.filter(|path| has_extension(path, "txt") && path.is_file());
        let mut decks: Vec<String> = lists.filter_map(|path| path.into_os_string().into_string().ok()).collect();
        decks.sort();
        decks
    }

    /// # Errors
    ///
    /// When the deck has no name, or the file cannot be written.
    pub fn save(&self, name: &str, list: &str, may_replace: bool) -> Result<Saving, String> {
        if name.is_empty() {
            return Err("Give the deck a name first.".to_owned());
        }
        // It is named as a card's picture is, which suits every system.
        let stem = file_stems(&[Side::of_panel(Panel { name: name.to_owned(), ..Panel::default() })]).concat();
        save_deck_as(&self.0.join(format!("{stem}.txt")), list, may_replace)
    }
}

/// Whether a plain list can take a deck file's place. Another program could no longer read its XML, its table or its
/// `[sections]`.
pub(crate) fn is_plain_list(path: &Path) -> bool {
    ["txt", "dck", "dec", "deck"].iter().any(|extension| has_extension(path, extension))
        && read_text(path).is_ok_and(|text| !text.trim_start().starts_with(['<', '[']))
}

pub(crate) fn save_deck_as(path: &Path, list: &str, may_replace: bool) -> Result<Saving, String> {
    let is_saved = may_replace || path.symlink_metadata().is_err() || read_text(path).is_ok_and(|old| old == list);
    if is_saved {
        write_atomically(path, list).map_err(|error| sentence(&error.to_string()))?;
    }
    Ok(Saving { path: path.display().to_string(), is_saved })
}
