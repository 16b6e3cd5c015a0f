//! Lists of painted text, laid out in labelled rows.

use anstream::adapter::strip_str;

use super::paint;
use crate::Line;

/// How many characters fit beside a row's label, on a screen of 100 columns.
const ROW_WIDTH: usize = 86;

pub fn log(lines: &[Line]) -> String {
    let draw = |line: &Line| if line.is_heading { paint::strong(&line.text) } else { paint::plain(&line.text) };
    lines.iter().map(|line| format!("{}{}\n", if line.is_heading { "" } else { "  " }, draw(line))).collect()
}

pub fn rows(label: &str, entries: impl IntoIterator<Item = String>) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(entries).map(|(label, entry)| format!("  {}{entry}\n", paint::faint(&format!("{label:<11}")))).collect()
}

/// Entries in the order that they first appear, with a count for repeats.
pub fn counted(entries: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for entry in entries {
        match counts.iter_mut().find(|known| known.0 == entry) {
            Some(known) => known.1 += 1,
            None => counts.push((entry, 1)),
        }
    }
    counts.into_iter().map(|(entry, count)| if count == 1 { entry } else { format!("{count} {entry}") }).collect()
}

/// One row, or none for no entries.
pub fn in_a_line(entries: Vec<String>) -> Vec<String> {
    if entries.is_empty() { entries } else { vec![entries.join("; ")] }
}

/// As few rows as hold the entries, none of which is broken.
pub fn flowed(entries: Vec<String>) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for entry in entries {
        let width: usize = strip_str(&entry).map(|piece| piece.chars().count()).sum();
        match lines.last_mut().filter(|_| used + 2 + width <= ROW_WIDTH) {
            Some(line) => {
                *line += &format!("; {entry}");
                used += 2 + width;
            }
            None => {
                lines.push(entry);
                used = width;
            }
        }
    }
    lines
}
