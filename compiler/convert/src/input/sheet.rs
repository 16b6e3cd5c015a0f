//! From a spreadsheet's rows to cards, whatever file they were saved in.

use csv::StringRecord;

use super::columns::{Column, Header};
use super::layouts::{self, Said, is, is_spell};
use super::printings::{Printings, flavor};
use super::table::SEPARATORS;
use super::{Input, SourceFormat, filled, pattern, plain_punctuation, size_of};
use crate::blocker::Blocker;
use crate::record::{Entry, Face, Layout, Origin, Record, Rules, Unreadable};

/// How far down the header may be.
pub const MAX_TITLE_ROWS: usize = 50;
/// What a `Layout` column can say of a card with one face.
const ONE_FACE: &str = "normal regular standard single saga class case leveler planeswalker battle mutate prototype";

/// What a cell keeps from a web page or a chat, and what it stands for.
const MARKUP: &[(&str, &str)] = &[
    ("<b>", ""),
    ("</b>", ""),
    ("<i>", "[i]"),
    ("</i>", "[/i]"),
    ("**", ""),
    ("```", ""),
    ("&nbsp;", " "),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("\\n", "\n"),
];

pub struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

/// The cards of the sheets that have been read.
#[derive(Default)]
pub struct Sheets {
    entries: Vec<Entry>,
    printings: Printings,
    definitions: Vec<String>,
    remarks: Vec<String>,
}

/// The header, and how many rows are above it.
pub fn find_header(rows: impl Iterator<Item = Row>) -> Option<(usize, Header)> {
    let header = |(index, row): (usize, Row)| Some((index, Header::of(row.cells).filter(|it| it.has(Column::Name))?));
    rows.take(MAX_TITLE_ROWS).enumerate().find_map(header)
}

impl Sheets {
    /// `sheet` is its name, in a file that can have several.
    pub fn add(&mut self, sheet: Option<&str>, header: &Header, body: &[Row]) -> Result<(), String> {
        if let Some(rivals) = &header.rivals {
            return Err(format!("its columns {rivals} could each be the one to read; take the remark off that one"));
        }
        let unknown = header.unknown(body);
        if !header.has(Column::Types) || !header.has(Column::Text) && !unknown.is_empty() {
            let missing = if header.has(Column::Types) { "Text" } else { "Type" };
            return Err(format!("it has no `{missing}` column; rename the one that holds it (not read: {unknown})"));
        }
        let mut rows = body.iter().filter(|row| header.is_card(&row.cells)).peekable();
        while let Some(row) = rows.next() {
            let back = rows.next_if(|next| header.are_one_card(&row.cells, &next.cells));
            let origin = Origin { file: sheet.map(str::to_owned), line: Some(row.line) };
            self.entries.push(header.entry(origin, &row.cells, back.map(|row| &row.cells), &mut self.printings));
        }
        if let Some(column) = header.columns.iter().position(|column| *column == Some(Column::Definitions)) {
            self.definitions
                .extend(body.iter().filter_map(|row| filled(row.cells.get(column)?)).map(|block| block + "\n"));
        }
        let place = sheet.map(|name| format!(" in {name}")).unwrap_or_default();
        self.remarks.extend((!unknown.is_empty()).then(|| format!("Columns not read{place}: {unknown}.")));
        Ok(())
    }

    pub fn finish(self) -> Input {
        let mut input = Input { remarks: self.remarks, ..Input::new(SourceFormat::Spreadsheet, self.entries) };
        input.definitions = self.definitions.join("\n");
        self.printings.finish(&mut input);
        input
    }
}

fn without_markup(cell: &str) -> String {
    MARKUP.iter().fold(cell.to_owned(), |cell, (mark, plain)| cell.replace(mark, plain))
}

/// A cell's text, without what makes a spreadsheet keep it as text: `'2/1`, `="2/1"`.
fn plain_cell(cell: &str) -> String {
    let cell = without_markup(&plain_punctuation(cell));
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

/// A cell of words for people, with its own dashes and quotation marks.
fn prose_cell(cell: &str) -> String {
    let cell = cell.trim();
    let unescaped = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠']))
        .unwrap_or(cell);
    if plain_cell(cell).is_empty() { String::new() } else { without_markup(unescaped) }
}

/// The parts of a cell that has both faces.
fn halves(cell: &str, column: Column) -> Option<[String; 2]> {
    let between = match column {
        Column::Text | Column::Flavor => pattern!(r"(?m)//+|^ *-{3,} *$"),
        Column::Art => pattern!(r"(^|\s)//(\s|$)"),
        _ => pattern!("//+"),
    };
    let found = between.find(cell)?;
    let half = |words: &str| if plain_cell(words).is_empty() { String::new() } else { words.trim().to_owned() };
    Some([half(&cell[..found.start()]), half(&cell[found.end()..])])
}

/// A face, from what `get` gives for each column.
fn face(get: impl Fn(Column) -> String, printings: &mut Printings) -> Face {
    let mut types = get(Column::Types);
    for (extra, first) in [(get(Column::Supertypes), true), (get(Column::Subtypes), false)] {
        if !types.contains(&extra) {
            types = if first { format!("{extra} {types}") } else { format!("{types} {extra}") };
        }
    }
    Face {
        name: get(Column::Name),
        cost: get(Column::Cost),
        types,
        size: filled(&get(Column::Size)).or_else(|| size_of(&get(Column::Power), &get(Column::Toughness))),
        loyalty: filled(&get(Column::Loyalty)).or_else(|| filled(&get(Column::Defense))),
        colors: get(Column::Indicator).split([' ', ',', '/']).filter_map(filled).flat_map(color_words).collect(),
        rules: Rules::Printed(get(Column::Text)),
        flavor: flavor(&get(Column::Flavor)),
        artist: filled(&get(Column::Artist)),
        art: printings.art(&get(Column::Art)),
        ..Face::default()
    }
}

/// `WU` is two colors.
fn color_words(word: String) -> Vec<String> {
    if word.chars().all(|letter| "WUBRG".contains(letter)) {
        word.chars().map(String::from).collect()
    } else {
        vec![word]
    }
}

impl Header {
    fn get_for(&self, row: &StringRecord, column: Column, is_back: bool) -> String {
        let is_prose = matches!(column, Column::Flavor | Column::Artist | Column::Art | Column::SetName);
        let cells =
            row.iter().zip(self.columns.iter().zip(&self.backs)).filter(|(_, own)| *own == (&Some(column), &is_back));
        let plain = cells.map(|(cell, _)| if is_prose { prose_cell(cell) } else { plain_cell(cell) });
        plain.filter_map(|cell| filled(&cell)).collect::<Vec<_>>().join("\n")
    }

    fn get(&self, row: &StringRecord, column: Column) -> String {
        self.get_for(row, column, false)
    }

    /// Not an empty row, an empty slot of a design skeleton, or the header again.
    fn is_card(&self, row: &StringRecord) -> bool {
        !(self.get(row, Column::Name).is_empty() && self.get(row, Column::Text).is_empty()
            || row.iter().eq(&self.cells))
    }

    fn has_back_columns(&self, row: &StringRecord) -> bool {
        let mut cells = row.iter().zip(self.columns.iter().zip(&self.backs));
        cells.any(|(cell, (column, &is_back))| {
            is_back && column.is_some_and(Column::is_of_rules) && !plain_cell(cell).is_empty()
        })
    }

    /// Whether each has one face, and the first a layout of two that the second shares or leaves empty.
    fn are_one_card(&self, row: &StringRecord, next: &StringRecord) -> bool {
        let is_single = |row| !self.get(row, Column::Name).contains("//") && !self.has_back_columns(row);
        let [layout, next_layout] = [row, next].map(|row| self.get(row, Column::Layout).to_lowercase());
        !matches!(Said::by(&layout), Said::Nothing | Said::Layout(Layout::Meld))
            && (layout == next_layout || next_layout.contains("back") && !layout.contains("back"))
            && is_single(row)
            && is_single(next)
    }

    fn entry(
        &self,
        origin: Origin,
        row: &StringRecord,
        below: Option<&StringRecord>,
        printings: &mut Printings,
    ) -> Entry {
        let get = |column| self.get(row, column);
        let mut doubts = Vec::new();
        let mut faces = if let Some(below) = below {
            vec![face(get, printings), face(|column| self.get(below, column), printings)]
        } else if self.has_back_columns(row) {
            self.faces_in_columns(row, printings, &mut doubts)
        } else if get(Column::Name).contains("//") {
            self.faces_in_cells(row, printings, &mut doubts)
        } else {
            vec![face(get, printings)]
        };
        let layout = get(Column::Layout).to_lowercase();
        if matches!(layout.as_str(), "token" | "emblem") {
            faces[0].types.insert_str(0, "Token ");
        }
        let mut record = layouts::record(origin, Said::by(&layout), faces);
        if Said::by(&layout) == Said::Nothing
            && !layout.is_empty()
            && !ONE_FACE.split(' ').any(|word| layout.starts_with(word))
        {
            record.doubts.push(Blocker::unknown("layout", &layout));
        }
        let once = |column| halves(&get(column), column).map_or_else(|| get(column), |[front, _]| front);
        record.rarity = printings.rarity(&once(Column::Rarity));
        record.number = printings.number(&once(Column::Number));
        let (set, name) = (get(Column::SetCode), get(Column::SetName));
        let is_code = set.len() <= 6 && !set.contains(' ') && (set == set.to_uppercase() || set == set.to_lowercase());
        if is_code || !name.is_empty() {
            printings.set(&set, &name)
        } else {
            printings.set("", &set)
        }
        doubts.extend([row].into_iter().chain(below).find_map(|row| self.damage(row, &record)));
        doubts.into_iter().for_each(|doubt| record.doubt(doubt));
        if record.faces.iter().any(|face| face.name.is_empty()) {
            let name = filled(&record.faces[0].name).unwrap_or_else(|| "(no name)".into());
            let cause =
                if record.faces[0].name.is_empty() { "the row has no name" } else { "its second face has no name" };
            return Err(Unreadable { name, ..record.unreadable(cause.into()) });
        }
        Ok(record)
    }

    fn faces_in_columns(&self, row: &StringRecord, printings: &mut Printings, doubts: &mut Vec<String>) -> Vec<Face> {
        let front = face(|column| self.get(row, column), printings);
        let mut back = face(|column| self.get_for(row, column, true), printings);
        for (column, heading) in [(Column::Types, "Type 2"), (Column::Text, "Text 2")] {
            doubts.extend(
                (!self.has_for(column, true))
                    .then(|| format!("the sheet has no `{heading}` column for its second face")),
            );
        }
        if !self.has_for(Column::Types, true) {
            back.types.clone_from(&front.types);
        }
        vec![front, back]
    }

    /// What a cell says once is of the face that can have it.
    fn faces_in_cells(&self, row: &StringRecord, printings: &mut Printings, doubts: &mut Vec<String>) -> Vec<Face> {
        let kinds = [0, 1].map(|index| {
            let cell = |column| {
                halves(&self.get(row, column), column).map_or_else(|| self.get(row, column), |it| it[index].clone())
            };
            Face { types: format!("{} {}", cell(Column::Types), cell(Column::Subtypes)), ..Face::default() }
        });
        let first_that_is =
            |words: &[&str]| kinds.iter().position(|face| words.iter().any(|word| is(face, word))).unwrap_or(0);
        let get = |column, index: usize| {
            let cell = self.get(row, column);
            let owner = match column {
                Column::Types | Column::Artist => index,
                Column::Size | Column::Power | Column::Toughness => {
                    first_that_is(&["creature", "vehicle", "spacecraft"])
                }
                Column::Loyalty | Column::Defense => first_that_is(&["planeswalker", "battle"]),
                Column::Indicator => 1,
                _ => 0,
            };
            match halves(&cell, column) {
                Some(halves) => halves[index].clone(),
                None if owner == index => cell,
                None => String::new(),
            }
        };
        let is_once = |column| filled(&self.get(row, column)).is_some_and(|cell| halves(&cell, column).is_none());
        // A back face with no cost, or no subtype, is common.
        let shared = [
            (Column::Text, "text", true),
            (Column::Cost, "cost", is_spell(&kinds[1])),
            (Column::Supertypes, "supertype", true),
            (Column::Subtypes, "subtype", !is_spell(&kinds[1]) || is_spell(&kinds[0])),
        ];
        for (_, what, _) in shared.into_iter().filter(|&(column, _, matters)| matters && is_once(column)) {
            doubts.push(format!("it has two names and one {what}; put `//` between those of its faces"));
        }
        [0, 1].map(|index| face(|column| get(column, index), printings)).into()
    }

    /// Why a row may not say what its author meant.
    fn damage(&self, row: &StringRecord, record: &Record) -> Option<String> {
        let unsure = || {
            row.iter().zip(self.unsure()).find_map(|(cell, heading)| heading.filter(|_| !plain_cell(cell).is_empty()))
        };
        if row.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            let cells = row.iter().collect::<Vec<_>>().join(" | ");
            Some(format!("its row has more cells than the header; is a separator unquoted? {cells}"))
        } else if let Some(place) = self.overflow(row) {
            Some(format!("column {place}, after its text, has no heading: {}", row[place - 1].trim()))
        } else if let Some(heading) = unsure() {
            Some(format!("the column `{heading}` may not count; take its remark off, or make that `(old)`"))
        } else if !self.has(Column::Cost) && !is(&record.faces[0], "land") {
            Some("the sheet has no `Cost` column".into())
        } else if record.faces.iter().any(|face| face.name.contains("//")) {
            Some("it has more than two names".into())
        } else {
            self.swallowed_rows(row)
                .then(|| "a quotation mark in its row is never closed, so it swallowed the rows below".into())
        }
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
