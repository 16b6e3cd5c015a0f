//! The file in which a room outlasts its server.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use cardwright_files::{decode_verbatim, plain_cause, read_bytes, write_atomically, write_numbered};
use serde::{Deserialize, Serialize};

use super::activities::Activities;
use super::game::{Game, GameId, StoredGame};
use super::lobby::Lobby;
use super::people::{HOST, Person};
use super::room::Room;
use crate::Shelf;

/// Among the saved games. No command looks for cards in a hidden folder.
pub(super) const FOLDER: &str = ".cardwright-table";
const FORMAT_NAME: &str = "cardwright table";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;

/// The sole right to one such file, for as long as the server runs.
pub struct Store {
    path: PathBuf,
    _lock: File,
    written: String,
    /// What the server was started with.
    pub launch: Launch,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The game that the command asked for.
    pub game: String,
    pub port: Option<u16>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored<P, L, A> {
    format: String,
    version: u32,
    launch: Launch,
    people: P,
    invited: u32,
    lobby: L,
    games: BTreeMap<GameId, StoredGame>,
    activities: A,
}

impl Store {
    /// A plain table and one among friends have a file each.
    pub fn open(saves: &Path, is_among_friends: bool) -> Result<Self, String> {
        let (folder, stem) = (saves.join(FOLDER), if is_among_friends { "friends" } else { "solo" });
        let fault =
            |error: io::Error| format!("cannot keep the table in {}: {}", folder.display(), plain_cause(&error));
        fs::create_dir_all(&folder).and_then(|()| keep_private(&folder, 0o700)).map_err(fault)?;
        let lock = open_or_create(&folder.join(format!("{stem}.lock"))).map_err(fault)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                let advice = "stop it, or name another folder with --saves";
                return Err(format!("another server keeps its table in {}: {advice}", folder.display()));
            }
            // Some network drives have no locks.
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => return Err(fault(error)),
            _ => {}
        }
        // The links are secrets, and this is often a set's folder.
        if !folder.join(".gitignore").exists() {
            write_atomically(&folder.join(".gitignore"), "*\n").map_err(|error| error.to_string())?;
        }
        // Each new file gets the permissions of the one that it replaces.
        let path = folder.join(format!("{stem}.json"));
        open_or_create(&path).and_then(|_| keep_private(&path, 0o600)).map_err(fault)?;
        Ok(Self { path, _lock: lock, written: String::new(), launch: Launch::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Copies what is stored to a file of its own, if there is anything.
    pub fn set_aside(&self) -> Result<Option<PathBuf>, String> {
        let bytes =
            fs::read(&self.path).map_err(|it| format!("cannot read {}: {}", self.path.display(), plain_cause(&it)))?;
        let folder = self.path.parent().filter(|_| !bytes.is_empty());
        folder.map(|it| write_numbered(it, "earlier", "json", &bytes).map_err(|it| it.to_string())).transpose()
    }

    /// Fills a new room with what is stored, and says whether there was anything. A failure leaves it as it was.
    pub fn load(&mut self, room: &mut Room, shelf: &Shelf) -> Result<bool, String> {
        let bytes = read_bytes(&self.path, MAX_BYTES).map_err(|error| error.to_string())?;
        if bytes.is_empty() {
            return Ok(false);
        }
        let fault = |cause: String| {
            format!("cannot restore the table from {}: {cause}; --new sets it aside", self.path.display())
        };
        // To compose accents would join one in a guest's text to the `\n` before it.
        let text = decode_verbatim(&bytes).map_err(|cause| fault(cause.to_string()))?.text;
        let blame = |error: serde_json::Error| match error.is_eof() {
            true => fault("it is cut short".to_owned()),
            false => fault(format!("it is damaged at line {}, column {}", error.line(), error.column())),
        };
        match serde_json::from_str(&text).map_err(blame)? {
            Header { format, .. } if format != FORMAT_NAME => return Err(fault("it is another kind of file".into())),
            Header { version: VERSION, .. } => {}
            Header { version, .. } => return Err(fault(format!("it is of version {version}, from a later release"))),
        }
        let stored: Stored<Vec<Person>, Lobby, Activities> = serde_json::from_str(&text).map_err(blame)?;
        let is_sound = |it: &Person| it.token.len() > 20 && it.picture_token.len() > 20;
        if stored.people.first().is_none_or(|it| it.id != HOST) || !stored.people.iter().all(is_sound) {
            return Err(fault("its links are damaged".into()));
        } else if !(2..=cardwright_engine::MAX_SEATS).contains(&stored.lobby.plan.seats.len()) {
            return Err(fault("its seats are damaged".into()));
        }
        let games = stored.games.into_iter().map(|(id, game)| Ok((id, Game::restore(game, shelf.pool())?)));
        room.games = games.collect::<Result<_, String>>().map_err(fault)?;
        (room.people, room.invited, room.lobby) = (stored.people, stored.invited, stored.lobby);
        (room.activities, self.launch) = (stored.activities, stored.launch);
        room.apply_settings();
        Ok(true)
    }

    pub fn save(&mut self, room: &mut Room) -> Result<(), String> {
        let games = room.games.iter_mut().map(|(&id, game)| Ok((id, game.store()?)));
        let stored = Stored {
            format: FORMAT_NAME.to_owned(),
            version: VERSION,
            launch: self.launch.clone(),
            games: games.collect::<Result<_, crate::ReplayError>>().map_err(|error| error.to_string())?,
            people: &room.people,
            invited: room.invited,
            lobby: &room.lobby,
            activities: &room.activities,
        };
        let text = serde_json::to_string(&stored).map_err(|error| error.to_string())? + "\n";
        if text != self.written {
            write_atomically(&self.path, &text).map_err(|error| error.to_string())?;
            self.written = text;
        }
        Ok(())
    }
}

fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).read(true).open(path)
}

#[cfg(unix)]
fn keep_private(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// Elsewhere a file has the permissions of the folder that it is in.
#[cfg(not(unix))]
fn keep_private(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
