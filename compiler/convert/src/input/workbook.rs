//! A spreadsheet program's own file: `.xlsx` or `.ods`.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};

use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use cardwright_files::MAX_TEXT_BYTES;
use csv::StringRecord;
use roxmltree::{Document, Node};
use zip::ZipArchive;

use super::sheet::{Row, Sheets, find_header};
use super::{Input, some_of};

/// How the files of Excel before 2007 begin, and those with a password.
pub const BINARY_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const XLSX_MEMBER: &str = "xl/workbook.xml";
const ODS_MEMBER: &str = "content.xml";
const MAX_UNPACKED_BYTES: u64 = 4 * MAX_TEXT_BYTES;
/// The most cells, counting the empty ones before and between the others.
const MAX_CELLS: u64 = 4_000_000;

/// The cells that are filled, by row and column.
type Grid = BTreeMap<u32, BTreeMap<u32, String>>;

pub fn recognizes(archive: &ZipArchive<impl Read + Seek>) -> bool {
    [XLSX_MEMBER, ODS_MEMBER].iter().any(|name| archive.index_for_name(name).is_some())
}

pub fn read(mut archive: ZipArchive<impl Read + Seek>) -> Result<Input, String> {
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room + 1), &mut io::sink());
        let too_large = || format!("it unpacks to more than {} MiB", MAX_UNPACKED_BYTES >> 20);
        room = room.checked_sub(size.map_err(damaged)?).ok_or_else(too_large)?;
    }
    let grids = if archive.index_for_name(XLSX_MEMBER).is_some() { xlsx_grids(archive) } else { ods_grids(archive) }?;
    let is_alone = grids.len() == 1;
    let (mut sheets, mut hidden, mut refused, mut is_read) = (Sheets::default(), Vec::new(), Vec::new(), false);
    for (Sheet { name, visible, .. }, grid) in grids.into_iter().filter(|(_, grid)| !grid.is_empty()) {
        if visible != SheetVisible::Visible {
            hidden.push(name);
            continue;
        }
        let no_header = || "it has no row of headings with `Name` and `Type`".to_owned();
        let outcome = find_header(rows(&grid)).ok_or_else(no_header).and_then(|(title_rows, header)| {
            let body: Vec<Row> = rows(&grid).skip(title_rows + 1).collect();
            sheets.add((!is_alone).then(|| format!("sheet {name}")).as_deref(), &header, &body)
        });
        is_read |= outcome.is_ok();
        refused.extend(outcome.err().map(|cause| format!("sheet {name}: {cause}")));
    }
    if !is_read && !refused.is_empty() {
        return Err(refused.join("; "));
    }
    let mut input = sheets.finish();
    input.remarks.extend(refused.iter().map(|cause| format!("Passed over {cause}.")));
    input
        .remarks
        .extend((!hidden.is_empty()).then(|| format!("Hidden sheets, which were passed over: {}.", some_of(&hidden))));
    Ok(input)
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is a spreadsheet that cannot be opened: {error}")
}

fn too_large() -> String {
    format!("its sheets reach over more than {MAX_CELLS} cells, or hold more than {} MiB", MAX_TEXT_BYTES >> 20)
}

fn width(grid: &Grid) -> u32 {
    grid.values().filter_map(|row| row.keys().next_back()).max().map_or(0, |last| last.saturating_add(1))
}

fn rows(grid: &Grid) -> impl Iterator<Item = Row> {
    let width = width(grid);
    grid.iter().map(move |(&index, row)| {
        let cells: StringRecord = (0..width).map(|column| row.get(&column).map_or("", String::as_str)).collect();
        Row { line: index as usize + 1, cells }
    })
}

/// A cell as CSV would have it. A formula whose result was not saved is itself, and so is not taken for an empty cell.
fn shown(value: &Data, formula: Option<&str>) -> Option<String> {
    let text = match value {
        Data::Empty => formula.filter(|it| !it.is_empty()).map(|it| format!("={it}"))?,
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    };
    (!text.trim().is_empty()).then_some(text)
}

fn worksheets(all: &[Sheet]) -> Vec<Sheet> {
    all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

fn xlsx_grids(archive: ZipArchive<impl Read + Seek>) -> Result<Vec<(Sheet, Grid)>, String> {
    let mut book = Xlsx::new(archive.into_inner()).map_err(damaged)?;
    let (mut grids, mut bytes, mut cells) = (Vec::new(), 0, 0);
    for sheet in worksheets(book.sheets_metadata()) {
        // Cell by cell, since a whole sheet takes memory for every cell up to its last.
        let (mut reader, mut grid) = (book.worksheet_cells_reader(&sheet.name).map_err(damaged)?, Grid::new());
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            let Some(text) = shown(&cell.value.into(), cell.formula.as_deref()) else { continue };
            bytes += (text.len() + size_of::<String>()) as u64;
            if bytes > MAX_TEXT_BYTES {
                return Err(too_large());
            }
            grid.entry(cell.pos.0).or_default().insert(cell.pos.1, text);
        }
        cells += grid.len() as u64 * u64::from(width(&grid));
        if cells > MAX_CELLS {
            return Err(too_large());
        }
        grids.push((sheet, grid));
    }
    Ok(grids)
}

fn ods_grids(mut archive: ZipArchive<impl Read + Seek>) -> Result<Vec<(Sheet, Grid)>, String> {
    let mut content = String::new();
    archive.by_name(ODS_MEMBER).map_err(damaged)?.take(MAX_TEXT_BYTES).read_to_string(&mut content).map_err(damaged)?;
    if content.len() as u64 == MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let content = Document::parse(&content).map_err(damaged)?;
    if !is_of_a_safe_size(&content) {
        return Err(too_large());
    }
    // Once it is open, such a cell can't be told from one whose result is empty.
    let lacks_result = |cell: Node| {
        let has = |part: &str| cell.attributes().any(|it| it.name().contains(part));
        cell.has_tag_name("table-cell") && has("formula") && !has("value") && !cell.has_children()
    };
    if content.descendants().any(lacks_result) {
        return Err(
            "it has formulas whose results were not saved; open it in a spreadsheet program, and save it".into()
        );
    }
    let mut book = Ods::new(archive.into_inner()).map_err(damaged)?;
    let mut grids = Vec::new();
    for sheet in worksheets(book.sheets_metadata()) {
        let (values, mut grid) = (book.worksheet_range(&sheet.name).map_err(damaged)?, Grid::new());
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            if let Some(text) = shown(value, None) {
                grid.entry(top + row as u32).or_default().insert(left + column as u32, text);
            }
        }
        grids.push((sheet, grid));
    }
    Ok(grids)
}

/// A row or a cell can say that it repeats a million times, and opening the file writes each out.
fn is_of_a_safe_size(content: &Document) -> bool {
    let repeats = |node: Node| {
        let count = node.attributes().find(|it| it.name().ends_with("-repeated"));
        count.and_then(|it| it.value().trim().parse::<u32>().ok()).map_or(1.0, f64::from)
    };
    let is_filled = |cell: Node| {
        cell.has_children() || cell.attributes().any(|it| it.name().contains("value") || it.name() == "formula")
    };
    let (mut cells, mut bytes) = (0.0, 0.0);
    for table in content.descendants().filter(|node| node.has_tag_name("table")) {
        let (mut rows, mut height, mut width) = (0.0, 0.0, 0.0_f64);
        for row in table.descendants().filter(|node| node.has_tag_name("table-row")) {
            rows += repeats(row);
            let mut columns = 0.0;
            for cell in row.children().filter(Node::is_element) {
                columns += repeats(cell);
                if is_filled(cell) {
                    (height, width) = (rows, width.max(columns));
                    let spaces = cell.descendants().flat_map(|node| node.attributes()).filter(|it| it.name() == "c");
                    let spaces: f64 = spaces.filter_map(|it| it.value().parse::<u32>().ok()).map(f64::from).sum();
                    bytes += repeats(row) * repeats(cell) * (cell.range().len() as f64 + spaces);
                }
            }
        }
        cells += height * width;
    }
    cells <= MAX_CELLS as f64 && bytes <= MAX_TEXT_BYTES as f64
}
