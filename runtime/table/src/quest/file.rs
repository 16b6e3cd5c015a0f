//! A quest's file. It is written whole after each step, and only over what was last read or written here.

use std::path::{Path, PathBuf};

use cardwright_files::{FolderLock, read_text, write_atomically, write_numbered};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MAX_CARDS, Quest};
use crate::Session;
use crate::builder::sentence;
use crate::replay::InProgress;

/// That of a quest's file.
pub const EXTENSION: &str = "quest";
const FORMAT_NAME: &str = "cardwright quest";
const VERSION: u64 = 1;

/// A quest that is always as its file has it.
pub struct QuestFile {
    path: PathBuf,
    text: String,
    quest: Quest,
    writer: InProgress,
}

/// Why a change was not made. Each has a sentence for the person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsaved {
    /// The quest's rules do not allow it.
    #[error("{0}")]
    Refused(String),
    /// The file cannot be written, or is no longer what was read. It should be opened again.
    #[error("{0}")]
    File(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Q> {
    format: String,
    version: u64,
    quest: Q,
}

impl QuestFile {
    /// Saves a new quest as the first of `quest-1.quest`, `quest-2.quest` and so on that a folder lacks.
    ///
    /// # Errors
    ///
    /// With a sentence, when the folder cannot be written.
    pub fn create(folder: &Path, quest: Quest) -> Result<Self, String> {
        let text = text_of(&quest);
        let _turn = FolderLock::acquire(folder).map_err(|it| sentence(&it.to_string()))?;
        let path =
            write_numbered(folder, "quest", EXTENSION, text.as_bytes()).map_err(|it| sentence(&it.to_string()))?;
        Ok(Self { path, text, quest, writer: InProgress::default() })
    }

    /// # Errors
    ///
    /// With a sentence that names the file, when it is unreadable, damaged or of a later release.
    pub fn open(path: &Path) -> Result<Self, String> {
        let text = read_text(path).map_err(|it| sentence(&it.to_string()))?;
        let quest = parse(&text)
            .map_err(|cause| format!("{} cannot be opened: {cause}. It is left as it is.", name_of(path)))?;
        Ok(Self { path: path.into(), text, quest, writer: InProgress::default() })
    }

    /// As it is saved.
    pub fn quest(&self) -> &Quest {
        &self.quest
    }

    /// That of the file, without its folder.
    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    /// Changes the quest and its file, or else neither.
    ///
    /// # Errors
    ///
    /// When the work fails, or its result cannot be saved.
    pub fn change<T>(&mut self, work: impl FnOnce(&mut Quest) -> Result<T, String>) -> Result<T, Unsaved> {
        let mut next = self.quest.clone();
        let result = work(&mut next).map_err(Unsaved::Refused)?;
        self.save(next).map_err(Unsaved::File)?;
        Ok(result)
    }

    /// Saves where the game in progress has got to, or else its result.
    ///
    /// # Errors
    ///
    /// With a sentence, when it cannot be saved.
    pub fn follow(&mut self, session: &Session) -> Result<(), String> {
        let mut next = self.quest.clone();
        next.follow(session, &mut self.writer).map_err(|it| sentence(&it))?;
        self.save(next)
    }

    fn save(&mut self, quest: Quest) -> Result<(), String> {
        if quest == self.quest {
            return Ok(());
        }
        let folder = self.path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let unwritten = |cause: cardwright_files::WriteError| format!("Your latest step is not saved: {cause}.");
        // No other server can write between the look and the write.
        let _turn = FolderLock::acquire(folder).map_err(unwritten)?;
        if read_text(&self.path).ok().as_ref() != Some(&self.text) {
            let name = self.name();
            return Err(format!(
                "Something else has changed or moved {name}, such as another server, so your latest step is not saved."
            ));
        }
        let text = text_of(&quest);
        write_atomically(&self.path, &text).map_err(unwritten)?;
        if quest.duel.is_none() {
            self.writer = InProgress::default();
        }
        (self.text, self.quest) = (text, quest);
        Ok(())
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn text_of(quest: &Quest) -> String {
    let stored = Stored { format: FORMAT_NAME.to_owned(), version: VERSION, quest };
    serde_json::to_string_pretty(&stored).expect("it is plain data") + "\n"
}

fn parse(text: &str) -> Result<Quest, String> {
    let blame = |error: serde_json::Error| match error.is_eof() {
        true => "it is cut short".to_owned(),
        false => format!("it is damaged ({error})"),
    };
    let header: Value = serde_json::from_str(text).map_err(blame)?;
    match header["version"].as_u64() {
        _ if header["format"] != FORMAT_NAME => return Err("it is another kind of file".to_owned()),
        Some(VERSION) => {}
        Some(version @ 2..) => return Err(format!("it is of version {version}, from a later release of Cardwright")),
        _ => return Err("it is damaged (it has no version)".to_owned()),
    }
    let Stored::<Quest> { quest, .. } = serde_json::from_str(text).map_err(blame)?;
    if quest.size() > MAX_CARDS || u64::from(quest.unopened) > MAX_CARDS {
        return Err(format!("it is damaged (it has more than {MAX_CARDS} cards or boosters)"));
    }
    quest.working_deck().tidy().map_err(|_| "it is damaged (its deck is beyond the limits of a list)")?;
    Ok(quest)
}
