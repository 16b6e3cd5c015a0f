//! CSV and TSV, as spreadsheets save them: any separator, a title above the header, free column names.

use csv::{ReaderBuilder, StringRecord};

use super::columns::{Column, Header};
use super::{Input, SourceFormat, filled, plain_punctuation, size_of};
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 50;

/// What a cell keeps from a web page or a chat, and what it stands for.
const MARKUP: &[(&str, &str)] = &[
    ("<b>", ""),
    ("</b>", ""),
    ("<i>", ""),
    ("</i>", ""),
    ("**", ""),
    ("```", ""),
    ("&nbsp;", " "),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("\\n", "\n"),
];

/// `None` if no separator gives a header.
pub fn read(text: &str) -> Option<Result<Input, String>> {
    let headed = |separator| {
        let mut first_rows = rows(text, separator).take(MAX_TITLE_ROWS).enumerate();
        first_rows.find_map(|(index, row)| {
            Some((separator, index, Header::of(row).filter(|header| header.has(Column::Name))?))
        })
    };
    let (separator, title_rows, header) = SEPARATORS
        .into_iter()
        .filter_map(headed)
        .max_by_key(|(_, _, header)| header.columns.iter().flatten().count())?;
    if let Some(rivals) = &header.rivals {
        return Some(Err(format!("its columns {rivals} could each be the one to read; take the remark off that one")));
    }
    let body: Vec<StringRecord> = rows(text, separator).skip(title_rows + 1).collect();
    let unknown = header.unknown(&body);
    if !header.has(Column::Types) || !header.has(Column::Text) && !unknown.is_empty() {
        let missing = if header.has(Column::Types) { "Text" } else { "Type" };
        return Some(Err(format!("it has no `{missing}` column; rename the one that holds it (not read: {unknown})")));
    }
    let mut input =
        Input::new(SourceFormat::Spreadsheet, body.iter().filter_map(|row| header.entry(row, text)).collect());
    if !unknown.is_empty() {
        input.remarks.push(format!("Columns not read: {unknown}."));
    }
    Some(Ok(input))
}

/// Whether it would be a sheet of cards, if one column were headed `Name`.
pub fn lacks_only_names(text: &str) -> bool {
    let mut first_rows = SEPARATORS.into_iter().flat_map(|separator| rows(text, separator).take(MAX_TITLE_ROWS));
    first_rows.any(|row| Header::of(row).is_some_and(|header| header.has(Column::Types)))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    // Reading text from memory with rows of any length cannot fail.
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes()).into_records().flatten()
}

/// A cell's text, without what makes a spreadsheet keep it as text: `'2/1`, `="2/1"`.
fn plain_cell(cell: &str) -> String {
    let cell =
        MARKUP.iter().fold(plain_punctuation(cell).into_owned(), |cell, (mark, plain)| cell.replace(mark, plain));
    let digit =
        |wide: char| ('０'..='９').position(|digit| digit == wide).and_then(|at| char::from_digit(at as u32, 10));
    let cell: String = cell.chars().map(|character| digit(character).unwrap_or(character)).collect();
    let cell = cell.trim();
    // A column of numbers with gaps is saved as `2.0`.
    let cell = cell.strip_suffix(".0").filter(|whole| whole.parse::<i32>().is_ok()).unwrap_or(cell);
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let escaped = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    let padded = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|rest| !rest.contains('"'));
    let text = formula.or(escaped).or(padded).unwrap_or(cell);
    if matches!(text.to_lowercase().as_str(), "-" | "--" | "n/a" | "none") { String::new() } else { text.to_owned() }
}

/// The first of `headings`, one or none to a column, under which `row` has something.
fn first_filled<'a>(row: &StringRecord, headings: impl Iterator<Item = Option<&'a str>>) -> Option<&'a str> {
    row.iter().zip(headings).find_map(|(cell, heading)| heading.filter(|_| !plain_cell(cell).is_empty()))
}

impl Header {
    fn get(&self, row: &StringRecord, column: Column) -> String {
        let cells = row.iter().zip(&self.columns).filter(|(_, kind)| **kind == Some(column));
        cells.filter_map(|(cell, _)| filled(&plain_cell(cell))).collect::<Vec<_>>().join("\n")
    }

    /// `None` for an empty row, an empty slot of a design skeleton, or the header again.
    fn entry(&self, row: &StringRecord, text: &str) -> Option<Entry> {
        let get = |column| self.get(row, column);
        let name = get(Column::Name);
        if name.is_empty() && get(Column::Text).is_empty() || row.iter().eq(&self.cells) {
            return None;
        }
        let mut types = get(Column::Types);
        for (extra, first) in [(get(Column::Supertypes), true), (get(Column::Subtypes), false)] {
            if !types.contains(&extra) {
                types = if first { format!("{extra} {types}") } else { format!("{types} {extra}") };
            }
        }
        let mut size = filled(&get(Column::Size)).or_else(|| size_of(&get(Column::Power), &get(Column::Toughness)));
        let loyalty = filled(&get(Column::Loyalty)).or_else(|| size.take_if(|_| types.contains("Planeswalker")));
        let rules = Rules::Printed(get(Column::Text));
        let colors = get(Column::Indicator).split([' ', ',', '/']).filter_map(filled).collect();
        let face = Face { name, cost: get(Column::Cost), types, size, loyalty, colors, rules, ..Face::default() };

        let position = row.position()?;
        // The reader counts the empty lines before a row as part of it.
        let own_text = text.get(usize::try_from(position.byte()).ok()?..)?;
        let line = usize::try_from(position.line()).ok()? + own_text.bytes().take_while(|&byte| byte == b'\n').count();
        let mut record = Record::single(Origin::line(line), face);
        if row.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            let cells = row.iter().collect::<Vec<_>>().join(" | ");
            record.doubt(format!("its row has more cells than the header; is a separator unquoted? {cells}"));
        } else if let Some(place) = self.overflow(row) {
            record.doubt(format!("column {place}, after its text, has no heading: {}", row[place - 1].trim()));
        } else if let Some(heading) = first_filled(row, self.of_second_face()) {
            record.doubt(format!("its second face, in the column `{heading}`, was not read"));
        } else if let Some(heading) = first_filled(row, self.unsure()) {
            record.doubt(format!("the column `{heading}` may not count; take its remark off, or make that `(old)`"));
        } else if !self.has(Column::Cost) && !record.faces[0].types.contains("Land") {
            record.doubt("the sheet has no `Cost` column");
        } else if self.swallowed_rows(row) {
            record.doubt("a quotation mark in its row is never closed, so it swallowed the rows below");
        }
        Some(if record.name().is_empty() {
            Err(Unreadable { name: "(no name)".into(), ..record.unreadable("the row has no name".into()) })
        } else {
            Ok(record)
        })
    }

    /// Whether a cell has a later line that is cut into as many cells as a row.
    fn swallowed_rows(&self, row: &StringRecord) -> bool {
        let is_row = |line: &str| {
            let cuts = |&separator: &u8| {
                line.match_indices(char::from(separator)).filter(|(at, _)| !line[at + 1..].starts_with(' ')).count()
            };
            SEPARATORS.iter().map(cuts).any(|cuts| cuts >= 2 && cuts + 1 >= self.columns.len())
        };
        row.iter().any(|cell| cell.lines().skip(1).any(is_row))
    }
}
