//! What became of each card, and what blocked the most.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::blocker::Blocker;
use crate::input::SourceFormat;
use crate::record::Origin;

/// How many blockers and failed records the summary lists.
const SUMMARY_ROWS: usize = 10;

/// The outcome of a conversion. It serialises as the JSON report, and displays as the summary.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the input was taken to be.
    pub format: SourceFormat,
    /// How many cards are [`Status::Converted`].
    pub converted: usize,
    /// How many are [`Status::Unfinished`].
    pub unfinished: usize,
    /// How many are [`Status::Failed`].
    pub failed: usize,
    /// What the user should know of the run as a whole.
    pub remarks: Vec<String>,
    /// The commonest first.
    pub blockers: Vec<RankedBlocker>,
    /// In the input's order.
    pub cards: Vec<CardReport>,
}

/// What became of one record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardReport {
    /// As the record spells it.
    pub name: String,
    /// How far it got.
    pub status: Status,
    /// Why it is not converted, then its notes. Empty when there is nothing to say.
    pub reason: String,
    /// The file that it came from, in a folder or archive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Where its record starts, from 1, in a format that has lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is worth a look.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(skip)]
    causes: BTreeSet<String>,
}

/// How far a record got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Every word was understood, and the script checks.
    Converted,
    /// Written with what was understood, and the rest on `Todo:` lines.
    Unfinished,
    /// Not a card that could be written.
    Failed,
}

/// Something about a card that is worth a look, even if it converted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// For a program to sort by.
    pub kind: NoteKind,
    /// For the user to read.
    pub message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// Its script was not understood, so its description or `Oracle:` line was read.
    Fallback,
    /// Its script and its text say different things.
    Disagreement,
    /// Its record differs from the Oracle card whose rules it took.
    DiffersFromOracle,
    /// The Oracle data lacks it, so it was read from its record.
    NotInOracle,
    /// Part of the record was set aside, for a stated reason.
    SetAside,
    /// Its picture, number, flavor or artist could not be kept. Its rules are not affected.
    Printing,
}

/// One reason that cards are unfinished.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedBlocker {
    /// Worded alike for every card that it blocks.
    pub cause: String,
    /// How many cards it blocks.
    pub cards: usize,
    /// The name of the first of them.
    pub example: String,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }
}

impl CardReport {
    pub(crate) fn new(name: String, origin: &Origin, blockers: &[Blocker], mut notes: Vec<Note>) -> Self {
        notes.dedup();
        let mut reasons: Vec<String> = blockers.iter().map(Blocker::to_string).collect();
        reasons.dedup();
        reasons.extend(notes.iter().map(|note| note.message.clone()));
        Self {
            name,
            status: if blockers.is_empty() { Status::Converted } else { Status::Unfinished },
            reason: reasons.join("; "),
            file: origin.file.clone(),
            line: origin.line,
            notes,
            causes: blockers.iter().map(|blocker| blocker.cause.clone()).collect(),
        }
    }

    pub(crate) fn failed(name: String, origin: &Origin, cause: &str) -> Self {
        let reason = if *origin == Origin::default() { cause.into() } else { format!("{origin}: {cause}") };
        Self { status: Status::Failed, reason, ..Self::new(name, origin, &[], Vec::new()) }
    }
}

impl Report {
    pub(crate) fn new(format: SourceFormat, cards: Vec<CardReport>, remarks: Vec<String>) -> Self {
        let count = |status| cards.iter().filter(|card| card.status == status).count();
        Self {
            format,
            converted: count(Status::Converted),
            unfinished: count(Status::Unfinished),
            failed: count(Status::Failed),
            remarks,
            blockers: rank(&cards),
            cards,
        }
    }

    fn write_notes(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, heading) in [
            (NoteKind::Fallback, "Read from their text, where the script was not understood"),
            (NoteKind::Disagreement, "Script and text disagree"),
            (NoteKind::DiffersFromOracle, "The record differs from Oracle"),
            (NoteKind::NotInOracle, "Not in the Oracle data, so read from their records"),
        ] {
            let mut noted = self.cards.iter().filter(|card| card.notes.iter().any(|note| note.kind == kind));
            if let Some(first) = noted.next() {
                writeln!(formatter, "{heading}: {}, such as {}.", noted.count() + 1, first.name)?;
            }
        }
        let notes = self.cards.iter().flat_map(|card| card.notes.iter().map(move |note| (card, note)));
        let losses = notes.filter(|(_, note)| note.kind == NoteKind::Printing);
        let losses: Vec<String> = losses.map(|(card, note)| format!("{}: {}", card.name, note.message)).collect();
        write_rows(formatter, "Left out", &losses)
    }
}

/// The first few of some rows under a heading, if there are any.
pub(crate) fn write_rows(formatter: &mut fmt::Formatter<'_>, heading: &str, rows: &[String]) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(formatter, "\n{heading}:")?;
    }
    rows.iter().take(SUMMARY_ROWS).try_for_each(|row| writeln!(formatter, "  {row}"))?;
    if rows.len() > SUMMARY_ROWS {
        writeln!(formatter, "  and {} more", rows.len() - SUMMARY_ROWS)?;
    }
    Ok(())
}

fn rank(cards: &[CardReport]) -> Vec<RankedBlocker> {
    let mut by_cause = BTreeMap::new();
    for card in cards {
        for cause in &card.causes {
            let first = || RankedBlocker { cause: cause.clone(), cards: 0, example: card.name.clone() };
            by_cause.entry(cause).or_insert_with(first).cards += 1;
        }
    }
    let mut ranked: Vec<RankedBlocker> = by_cause.into_values().collect();
    ranked.sort_by_key(|blocker| std::cmp::Reverse(blocker.cards));
    ranked
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { converted, unfinished, failed, .. } = self;
        let (total, source) = (self.cards.len(), self.format.description());
        let noun = if total == 1 { "card" } else { "cards" };
        writeln!(
            formatter,
            "{total} {noun} from {source}: {converted} converted, {unfinished} unfinished, {failed} failed."
        )?;
        self.write_notes(formatter)?;
        if !self.blockers.is_empty() {
            writeln!(formatter, "\nWhat blocked the most cards:")?;
        }
        for RankedBlocker { cause, cards, example } in self.blockers.iter().take(SUMMARY_ROWS) {
            writeln!(formatter, "{cards:>6}  {cause} ({example})")?;
        }
        let failures = self.cards.iter().filter(|card| card.status == Status::Failed);
        let failures: Vec<String> = failures.map(|card| format!("{}: {}", card.name, card.reason)).collect();
        write_rows(formatter, "Failed", &failures)?;
        self.remarks.iter().try_for_each(|remark| writeln!(formatter, "\n{remark}"))
    }
}
