//! CSV and TSV, as spreadsheets save them: any separator, and a title above the header.

use csv::ReaderBuilder;

use super::Input;
use super::columns::{Column, Header};
use super::sheet::{MAX_TITLE_ROWS, Row, Sheets, find_header};

pub const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// `None` if no separator gives a header.
pub fn read(text: &str) -> Option<Result<Input, String>> {
    let headed = |separator| Some((separator, find_header(rows(text, separator))?));
    let (separator, (title_rows, header)) = SEPARATORS
        .into_iter()
        .filter_map(headed)
        .max_by_key(|(_, (_, header))| header.columns.iter().flatten().count())?;
    let mut sheets = Sheets::default();
    Some(
        sheets
            .add(None, &header, &rows(text, separator).skip(title_rows + 1).collect::<Vec<_>>())
            .map(|()| sheets.finish()),
    )
}

/// Whether it would be a sheet of cards, if one column were headed `Name`.
pub fn lacks_only_names(text: &str) -> bool {
    let mut first_rows = SEPARATORS.into_iter().flat_map(|separator| rows(text, separator).take(MAX_TITLE_ROWS));
    first_rows.any(|row| Header::of(row.cells).is_some_and(|header| header.has(Column::Types)))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Reading text from memory with rows of any length cannot fail.
    reader.into_records().flatten().map(|cells| {
        let (byte, line) = cells.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        // The reader counts the empty lines before a row as part of it.
        let empty_lines = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        Row { line: line + empty_lines, cells }
    })
}
