//! Refuses what is far larger than any card, before time is spent on its lines.

use super::Row;
use crate::{Code, Diagnostic, Span};

/// The longest line of any kind.
const MAX_LINE_BYTES: usize = 16 << 10;
/// The most lines of one face or definition.
const MAX_LINES: usize = 2_000;
/// How many mistakes a file can have before the rest of its cards are passed over. Each costs a search for a near word.
const MAX_MISTAKES: usize = 1_000;
/// How much of a line that is too long is marked.
const SHOWN_BYTES: usize = 40;

/// Reports a face or a definition that is too large.
pub(super) fn oversized(rows: &[Row<'_>]) -> Option<Diagnostic> {
    let start_of = |row: &Row<'_>| Span::new(row.offset, row.offset + row.text.floor_char_boundary(SHOWN_BYTES));
    let (row, message) = match (rows.iter().find(|row| row.text.len() > MAX_LINE_BYTES), rows.get(MAX_LINES)) {
        (Some(row), _) => (row, format!("this line is longer than {} KiB", MAX_LINE_BYTES >> 10)),
        (_, Some(row)) => (row, format!("this card has more than {MAX_LINES} lines")),
        _ => return None,
    };
    Some(Diagnostic::new(Code::TooLarge, start_of(row), message, "if this is a script, split it up"))
}

/// Says, at the next card, that a file has too many mistakes to go on, if it does.
pub(super) fn too_many(errors: usize, next: &Row<'_>) -> Option<Diagnostic> {
    (errors >= MAX_MISTAKES).then(|| {
        let message = format!("this file has {MAX_MISTAKES} errors, so its cards from here on were not read");
        Diagnostic::new(Code::TooLarge, next.span(), message, "mend those first")
    })
}
