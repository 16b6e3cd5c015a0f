//! `--watch`: runs a command again whenever one of its files changes.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use cardwright_driver::set_root;
use cardwright_files::terminal_safe;
use walkdir::WalkDir;

use crate::commands::Outcome;
use crate::{Options, output};

/// Looking, unlike asking the system for notice, also works on shared drives and with editors that save by renaming.
const INTERVAL: Duration = Duration::from_millis(200);
const EXTENSIONS: [&str; 4] = ["card", "cardset", "scenario", "toml"];
const CLEAR_SCREEN: &str = "\u{1b}[2J\u{1b}[H";

/// Runs `command` until the user stops it or the output is closed. Only its first run must be able to start.
pub fn repeat(paths: &[PathBuf], options: &Options, mut command: impl FnMut() -> Result<Outcome>) -> Result<Outcome> {
    let paths: &Vec<PathBuf> = &paths.iter().chain(&options.cards).flat_map(|path| with_its_set(path)).collect();
    let mut seen = stamps(paths);
    command()?;
    loop {
        writeln!(io::stderr(), "Watching for changes. Press Ctrl-C to stop.")?;
        while stamps(paths) == seen {
            sleep(INTERVAL);
        }
        // A save can take several writes.
        sleep(INTERVAL / 4);
        seen = stamps(paths);
        if io::stdout().is_terminal() {
            output::print_verbatim(CLEAR_SCREEN)?;
        }
        match command() {
            Err(error)
                if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) =>
            {
                return Err(error);
            }
            Err(error) => writeln!(io::stderr(), "error: {}", terminal_safe(&format!("{error:#}")))?,
            Ok(_) => {}
        }
    }
}

/// A path, and the files that a command reads along with it.
fn with_its_set(path: &Path) -> Vec<PathBuf> {
    let beside = || {
        let folder = std::path::absolute(path).ok().filter(|_| path.is_file())?.parent()?.read_dir().ok()?;
        Some(
            folder
                .flatten()
                .map(|entry| entry.path())
                .filter(|other| other.extension().is_some_and(|it| it == "card"))
                .collect(),
        )
    };
    [set_root(path).map(|root| vec![root]).or_else(beside).unwrap_or_default(), vec![path.into()]].concat()
}

/// The time and length of each file at or under the paths.
fn stamps(paths: &[PathBuf]) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries =
        paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown));
    let is_read = |entry: &walkdir::DirEntry| {
        let extension = entry.path().extension().unwrap_or_default();
        entry.file_type().is_file()
            && (entry.depth() == 0 || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    };
    let stamp = |entry: walkdir::DirEntry| {
        let stamp = entry.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
        (entry.into_path(), stamp)
    };
    entries.flatten().filter(is_read).map(stamp).collect()
}
