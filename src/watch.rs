//! `--watch`: runs a command again whenever one of its files changes.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use cardwright_files::{has_extension, set_root, visible_entries};

use crate::commands::Outcome;
use crate::{Options, output};

/// Looking, unlike asking the system for notice, also works on shared drives and with editors that save by renaming.
const INTERVAL: Duration = Duration::from_millis(200);
const EXTENSIONS: [&str; 4] = ["card", "cardset", "scenario", "toml"];
const CLEAR_SCREEN: &str = "\u{1b}[2J\u{1b}[H";

/// Runs `command` until the user stops it or the output is closed. Only its first run must be able to start.
pub fn repeat(paths: &[PathBuf], options: &Options, mut command: impl FnMut() -> Result<Outcome>) -> Result<Outcome> {
    let look = || look_at(paths.iter().chain(&options.cards));
    let mut seen = look();
    command()?;
    loop {
        writeln!(io::stderr(), "Watching for changes. Press Ctrl-C to stop.")?;
        while look() == seen {
            sleep(INTERVAL);
        }
        // A save can take several writes.
        sleep(INTERVAL / 4);
        seen = look();
        if io::stdout().is_terminal() {
            output::print_verbatim(CLEAR_SCREEN)?;
        }
        match command() {
            Err(error) if output::is_closed_pipe(&error) => return Err(error),
            Err(error) => output::print_error(&error)?,
            Ok(_) => {}
        }
    }
}

/// What changes whenever one of the files does that a command reads for these paths.
pub fn look_at<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> impl Eq + Hash {
    stamps(paths.into_iter().flat_map(|path| with_its_set(path)))
}

/// A path, and the files that a command reads along with it.
fn with_its_set(path: &Path) -> Vec<PathBuf> {
    let beside = || {
        let entries = std::path::absolute(path).ok().filter(|_| path.is_file())?.parent()?.read_dir().ok()?;
        Some(entries.flatten().map(|entry| entry.path()).filter(|other| has_extension(other, "card")).collect())
    };
    [set_root(path).map(|root| vec![root]).or_else(beside).unwrap_or_default(), vec![path.into()]].concat()
}

/// The time and length of each file at or under the paths.
fn stamps(paths: impl Iterator<Item = PathBuf>) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let mut stamps = BTreeMap::new();
    for entry in paths.flat_map(|path| visible_entries(&path)).flatten() {
        let is_read = entry.depth() == 0 || EXTENSIONS.iter().any(|known| has_extension(entry.path(), known));
        if is_read && entry.file_type().is_file() {
            let stamp = entry.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
            stamps.insert(entry.into_path(), stamp);
        }
    }
    stamps
}
