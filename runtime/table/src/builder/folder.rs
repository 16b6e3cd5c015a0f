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
    /// The file that is named after it.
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
        let path = self.0.join(format!("{stem}.txt"));
        let is_free = path.symlink_metadata().is_err() || read_text(&path).is_ok_and(|old| old == list);
        if is_free || may_replace {
            write_atomically(&path, list).map_err(|error| sentence(&error.to_string()))?;
        }
        Ok(Saving { path: path.display().to_string(), is_saved: is_free || may_replace })
    }
}
