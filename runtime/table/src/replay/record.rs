//! What happened in a game, as it was shown at the time. To read it takes no rules and no cards.

use serde::{Deserialize, Serialize};

use super::moves::step_called;
use super::{Damage, Moment, Scene};
use crate::session::Line;

/// A position in [`Record::lines`].
pub(super) type LineId = usize;

/// A list of readers has someone who sees everything, and then each seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// Each line of text once, since one position differs little from the next.
    pub lines: Vec<String>,
    /// For each reader, the sentences of the log, each with whether it begins a turn.
    pub logs: Vec<Vec<(LineId, bool)>>,
    /// The first position of each step, in order.
    pub steps: Vec<Position>,
    /// Where the game stopped.
    pub last: Position,
    /// The [fingerprint](super::outcome::fingerprint) of the position before each move that was made with priority and each
    /// concession, after each payment, and at the end.
    pub fingerprints: Vec<Option<u32>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Position {
    pub turn: u32,
    pub step: String,
    pub life: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left: Vec<String>,
    pub over: bool,
    pub winner: Option<String>,
    pub standing: LineId,
    /// For each reader, how many sentences of the log came before it.
    pub logged: Vec<usize>,
    /// For each reader, the table.
    pub tables: Vec<Vec<LineId>>,
    /// It as the set-up of a scenario.
    pub scenario: Vec<LineId>,
}

impl Record {
    pub fn parse(json: &[u8], seats: usize, moves: usize) -> Result<Self, Damage> {
        let fault = |cause: String| Damage::Malformed(format!("its record is malformed: {cause}"));
        let record: Self = serde_json::from_slice(json).map_err(|error| fault(error.to_string()))?;
        let is_line = |&line: &LineId| line < record.lines.len();
        let is_sound = |position: &Position| {
            [position.logged.len(), position.tables.len()] == [record.logs.len(); 2]
                && position.logged.iter().zip(&record.logs).all(|(&count, log)| count <= log.len())
                && position.tables.iter().flatten().chain(&position.scenario).chain([&position.standing]).all(is_line)
        };
        let fits = record.logs.len() == seats + 1
            && record.fingerprints.len() == moves + 1
            && record.logs.iter().flatten().all(|(line, _)| is_line(line))
            && record.steps.iter().chain([&record.last]).all(is_sound);
        if fits { Ok(record) } else { Err(fault("its parts do not fit together".into())) }
    }

    /// The whole log, for someone who sees everything.
    pub fn story(&self) -> impl Iterator<Item = &str> {
        self.logs[0].iter().map(|&(line, _)| self.lines[line].as_str())
    }

    /// The first position at or after `until`, or else the last.
    pub fn scene(&self, until: Option<Moment>, reader: usize, paint: impl Fn(&str) -> String) -> Scene {
        let has_come = |position: &&Position| {
            until.is_some_and(|it| (position.turn, step_called(&position.step)) >= (it.turn, Some(it.step)))
        };
        let position = self.steps.iter().find(has_come).unwrap_or(&self.last);
        let text = |lines: &[LineId]| lines.iter().map(|&line| self.lines[line].clone() + "\n").collect::<String>();
        let log = self.logs[reader][..position.logged[reader]].iter();
        Scene {
            turn: position.turn,
            step: position.step.clone(),
            life: position.life.clone(),
            left: position.left.clone(),
            is_over: position.over,
            winner: position.winner.clone(),
            standing: self.lines[position.standing].clone(),
            log: log.map(|&(line, is_heading)| Line::recorded(&self.lines[line], is_heading)).collect(),
            table: paint(&text(&position.tables[reader])),
            scenario: text(&position.scenario),
        }
    }
}
