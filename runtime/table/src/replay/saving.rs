//! Saves a game under a name that the user gave, and loses no other game by it.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use cardwright_engine::Pool;
use cardwright_files::{OutputKind, WriteError, read_text, write_numbered};

use super::file::{FORMAT_NAME, File};
use super::recorder::Recorder;
use super::{Replay, ReplayError};

/// The only kind of file that a replay takes the place of.
pub(super) const REPLAY_FILE: OutputKind = OutputKind {
    name: "a replay",
    recognizes: |start| {
        let start = start.trim_start_matches('\u{feff}').trim_start();
        start.starts_with('{') && start.contains(&format!("\"{FORMAT_NAME}\""))
    },
};

/// Where one game is saved, as often as it changes.
pub struct SaveFile {
    path: PathBuf,
    recorder: Option<Recorder>,
    /// What was last written there, which may be replaced whatever has been undone since.
    written: Option<String>,
}

/// A replay of another game, which was moved out of the way. It is displayed as a note.
#[derive(Debug)]
pub struct Displaced {
    from: PathBuf,
    to: PathBuf,
}

impl fmt::Display for Displaced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} held another game, which is kept as {}", self.from.display(), self.to.display())
    }
}

impl SaveFile {
    /// Refuses one of a command's inputs, and a file that is no replay.
    pub fn new(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, WriteError> {
        REPLAY_FILE.check(path, inputs)?;
        Ok(Self { path: path.into(), recorder: None, written: None })
    }

    /// Saves the game as it is left.
    pub fn save(&mut self, pool: &Pool, replay: &Replay) -> Result<Option<Displaced>, ReplayError> {
        self.write(pool, replay, true)
    }

    /// Saves a game that is still going on, in case nothing more can be done.
    pub fn keep_up(&mut self, pool: &Pool, replay: &Replay) -> Result<Option<Displaced>, ReplayError> {
        // A pipe or a device would get one file after another.
        if self.path.exists() && !self.path.is_file() { Ok(None) } else { self.write(pool, replay, false) }
    }

    fn write(&mut self, pool: &Pool, replay: &Replay, is_final: bool) -> Result<Option<Displaced>, ReplayError> {
        let recorder = match &mut self.recorder {
            Some(recorder) => recorder,
            none => none.insert(Recorder::new(pool, &replay.setup)?),
        };
        let new = recorder.record(pool, replay)?;
        let text = new.game.to_text();
        let old = self.path.is_file().then(|| read_text(&self.path).ok());
        let mut displaced = None;
        match old {
            Some(Some(old)) if old == text => {
                self.written = Some(text);
                return Ok(None);
            }
            Some(old) if old.as_ref().is_none_or(|old| !old.is_empty() && Some(old) != self.written.as_ref()) => {
                match old.and_then(|old| File::parse(&old).ok()) {
                    Some(old) if new.continues(&old) => {}
                    // A script that is run again plays the game that is there already.
                    Some(old) if !is_final && old.continues(&new) => return Ok(None),
                    _ => displaced = Some(self.displace()?),
                }
            }
            _ => {}
        }
        REPLAY_FILE.write(&self.path, &text)?;
        self.written = Some(text);
        Ok(displaced)
    }

    /// Copies `game.replay` to the first of `game-1.replay`, `game-2.replay` and so on that is free.
    fn displace(&self) -> Result<Displaced, WriteError> {
        REPLAY_FILE.check(&self.path, [""; 0])?;
        let bytes = fs::read(&self.path).map_err(|cause| WriteError::new(&self.path, cause))?;
        let (folder, stem) = (self.path.parent().unwrap_or(Path::new("")), self.path.file_stem().unwrap_or_default());
        let to = write_numbered(folder, &stem.to_string_lossy(), "replay", &bytes)?;
        Ok(Displaced { from: self.path.clone(), to })
    }
}

impl File {
    /// Whether this holds all of the other's game.
    fn continues(&self, other: &Self) -> bool {
        let (Some(record), Some(earlier)) = (&self.record, &other.record) else { return false };
        let start = |it: &Self| {
            (it.game.seats.clone(), it.game.first.clone(), it.game.rules.variant.clone(), it.game.seed.clone())
        };
        let mut story = record.story();
        start(self) == start(other)
            && self.game.moves.starts_with(&other.game.moves)
            && earlier.story().all(|line| story.next() == Some(line))
    }
}
