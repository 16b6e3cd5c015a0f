//! A game's log as sentences, each written with what its reader knew at the time.

use cardwright_engine::{Game, LogEntry, Player};
use cardwright_ir::{EventKind, Types};
use serde::Serialize;

/// One sentence of a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// It names only the cards that its reader could see.
    pub text: String,
    /// Whether it begins a turn.
    pub is_heading: bool,
    /// Where its entry is in the engine's log.
    #[serde(skip)]
    entry: usize,
}

impl Line {
    /// A sentence that a replay stored.
    pub(crate) fn recorded(text: &str, is_heading: bool) -> Self {
        Self { text: text.to_owned(), is_heading, entry: 0 }
    }
}

/// The sentences so far, for one player or for someone who sees everything.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    reader: Option<Player>,
    lines: Vec<Line>,
    entries_read: usize,
}

impl Journal {
    pub fn new(reader: Option<Player>) -> Self {
        Self { reader, lines: Vec::new(), entries_read: 0 }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// How many of its lines come from the engine's first `entries`.
    pub fn lines_within(&self, entries: usize) -> usize {
        self.lines.partition_point(|line| line.entry < entries)
    }

    /// Adds what has happened since the last call. It must be called after every answer.
    pub fn catch_up(&mut self, game: &Game<'_>) {
        let log = game.log();
        // A move that is taken back takes its entries with it (733.1).
        self.lines.truncate(self.lines_within(log.len()));
        let mut entry = self.entries_read;
        while let Some(logged) = log.get(entry) {
            let (text, told) =
                if is_clutter(game, logged) { (None, 1) } else { game.narrate_next(&log[entry..], self.reader) };
            let is_heading = matches!(logged, LogEntry::Turn(..));
            self.lines.extend(text.map(|text| Line { text, is_heading, entry }));
            entry += told;
        }
        self.entries_read = log.len();
    }
}

/// Mana, the resolving of abilities and permanents, and what a player takes along as they leave, would bury the lines
/// that matter.
fn is_clutter(game: &Game<'_>, entry: &LogEntry) -> bool {
    match entry {
        LogEntry::Event(event) if event.kind == EventKind::Move && event.to.is_none() => {
            event.subject.map(|it| game.object(it)).is_some_and(|it| it.owner() == it.controller())
        }
        LogEntry::Event(event) => event.kind == EventKind::Mana,
        LogEntry::Resolves(entity) => !game.object(*entity).types().intersects(Types::INSTANT | Types::SORCERY),
        _ => false,
    }
}
