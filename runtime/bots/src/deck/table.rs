//! Lists from a spreadsheet, or a site's CSV export: rows under a line of column names.

use cardwright_files::fold_punctuation;
use csv::{ReaderBuilder, StringRecord};

use super::heading::{Heading, heading, role_named, role_of_categories, section_named, section_of_category};
use super::line::{self, CardLine, count_in, leading_count};
use super::list::{ListError, Role, Section, parse_count};
use super::sections::Item;

/// How many lines of titles can come before the column names.
const MAX_TITLE_LINES: usize = 10;

// Each list has the surest name first, in lower case and with only its letters.
const NAME: &[&str] = &["cardname", "name", "card", "cards", "cardtitle", "title"];
const COUNT: &[&str] = &["quantity", "qty", "count", "copies", "amount", "totalqty", "quantityx", "cardcount"];
/// These can also head collector numbers.
const NUMBER: &[&str] = &["#", "number", "no", "num"];
const MAIN: &[&str] = &["main", "maindeck", "mainboard"];
const SIDEBOARD: &[&str] = &["sideboard", "sideboarded", "issideboard", "insideboard", "side", "sb"];
const MAYBEBOARD: &[&str] = &["maybeboard", "ismaybeboard"];
const BOARD: &[&str] = &["board", "section", "zone"];
const CATEGORY: &[&str] = &["category", "categories"];
/// Each says yes or no.
const ROLE_FLAGS: [(Role, &[&str]); 2] =
    [(Role::Commander, &["commander", "iscommander", "cmdr"]), (Role::Companion, &["companion", "iscompanion"])];
/// In any other column, `Commander` could be a set or a format.
const ROLE: &[&str] = &["role", "type", "tag", "tags"];
const YES: &[&str] = &["yes", "y", "true", "1", "x", "sideboard", "side", "sb"];
const NO: &[&str] = &["no", "n", "false", "0", "main"];
/// Boards that are left out, though as headings they could mean something else.
const LEFT_OUT: &[&str] = &["tokens", "acquire"];

/// Which cell of a row holds what.
struct Columns {
    names: Vec<String>,
    name: usize,
    count: Option<usize>,
    /// Counts for the main deck. The sideboard's column then has counts too, and otherwise says yes or no.
    main: Option<usize>,
    sideboard: Option<usize>,
    maybeboard: Option<usize>,
    board: Option<usize>,
    category: Option<usize>,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    // Text that is UTF-8, in rows of any length, gives no errors.
    reader.into_records().flatten()
}

fn tidy(record: &StringRecord) -> Vec<String> {
    record.iter().map(|cell| fold_punctuation(cell).trim().to_owned()).collect()
}

/// The cells of one line.
pub(super) fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let plain = || line.split(char::from(delimiter));
    // Quotation marks around only a part of a cell belong to the name.
    let is_quoted = plain().any(|cell| cell.starts_with('"')) && plain().any(|cell| cell.trim_end().ends_with('"'));
    let record = if is_quoted { records(line, delimiter).next().unwrap_or_default() } else { plain().collect() };
    tidy(&record)
}

/// Whether it is empty, or only there to be seen: `-----`, `|:--|--:|`, a code fence.
pub(super) fn is_rule(text: &str) -> bool {
    text.starts_with("```") || text.chars().all(|it| "-=~`*|:,;\"".contains(it) || it.is_whitespace())
}

/// The rows of a list, or `None` if it has no line of column names.
pub(super) fn parse(text: &str) -> Option<Result<Vec<(usize, Item)>, ListError>> {
    let mut start = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')).take(MAX_TITLE_LINES + 1) {
        start += line.len();
        let readings = [b'\t', b';', b',', b'|'].map(|it| Some((it, Columns::of(&cells(line.trim_end(), it))?)));
        if let Some((delimiter, columns)) = readings.into_iter().flatten().max_by_key(|(_, it)| it.names.len()) {
            let rows = text[start..].replace("\r\n", "\n");
            let board = columns.board.or_else(|| columns.find_board(&rows, delimiter));
            return Some(Columns { board, ..columns }.read(&rows, delimiter, number));
        } else if leading_count(line.trim()).is_some() {
            break;
        }
    }
    None
}

fn key(name: &str) -> String {
    name.to_lowercase().chars().filter(|it| it.is_alphanumeric() || *it == '#').collect()
}

impl Columns {
    fn of(cells: &[String]) -> Option<Self> {
        let names: Vec<String> = cells.iter().map(|cell| key(cell)).collect();
        let find = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
        let is_prose = cells.iter().any(|cell| cell.contains([':', '=']) || cell.starts_with("//"));
        if cells.len() < 2 || is_prose && find(COUNT).is_none() || cells.iter().any(|cell| count_in(cell).is_some()) {
            return None;
        }
        // `Sideboard Qty`, `# Main`
        let counts_of = |boards: &[&str]| {
            names.iter().position(|name| {
                let rests = boards.iter().filter_map(|board| name.strip_prefix(board).or(name.strip_suffix(board)));
                rests.map(|rest| rest.trim_end_matches("in")).any(|it| COUNT.contains(&it) || NUMBER.contains(&it))
            })
        };
        let (count, main) = (find(COUNT).or(find(NUMBER)), counts_of(MAIN).or(find(MAIN)));
        Some(Self {
            name: find(NAME)?,
            count,
            main: if counts_of(SIDEBOARD).is_some() { main.or(count) } else { main.filter(|_| find(COUNT).is_none()) },
            sideboard: counts_of(SIDEBOARD).or(find(SIDEBOARD)),
            maybeboard: find(MAYBEBOARD),
            board: find(BOARD),
            category: find(CATEGORY),
            names,
        })
    }

    /// The columns that their names give no meaning.
    fn others(&self) -> impl Iterator<Item = usize> {
        let known =
            [Some(self.name), self.count, self.main, self.sideboard, self.maybeboard, self.board, self.category];
        (0..self.names.len()).filter(move |&column| !known.contains(&Some(column)))
    }

    /// The column, of any name, whose cells all name boards, and some the sideboard, or some a commander and some not.
    fn find_board(&self, rows: &str, delimiter: u8) -> Option<usize> {
        let is_card = |name: &String| !is_rule(name) && key(name) != self.names[self.name];
        let rows: Vec<Vec<String>> = records(rows, delimiter)
            .map(|it| tidy(&it))
            .filter(|row| row.get(self.name).is_some_and(is_card))
            .collect();
        self.others().chain(self.category).find(|&column| {
            let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !is_rule(cell));
            let places: Option<Vec<_>> = cells.map(|cell| Some((section_named(cell)?, role_named(cell)))).collect();
            let has = |section, role| places.as_ref().is_some_and(|places| places.contains(&(section, role)));
            has(Section::Sideboard, None) || has(Section::Main, Some(Role::Commander)) && has(Section::Main, None)
        })
    }

    /// What a row's cells mark its card as.
    fn role(&self, cells: &[String]) -> Option<Role> {
        (0..).zip(&self.names).zip(cells).find_map(|((column, name), cell)| {
            if let Some(&(role, _)) = ROLE_FLAGS.iter().find(|(_, names)| names.contains(&name.as_str())) {
                return (YES.contains(&&*key(cell)) || role_named(cell) == Some(role)).then_some(role);
            }
            let gives_roles = ROLE.contains(&name.as_str()) || [self.board, self.category].contains(&Some(column));
            role_of_categories(cell).filter(|_| gives_roles)
        })
    }

    /// Reads `rows`, which follow the column names on the line `head`.
    fn read(&self, rows: &str, delimiter: u8, head: usize) -> Result<Vec<(usize, Item)>, ListError> {
        if self.names.iter().filter(|name| **name == self.names[self.name]).count() > 1 {
            return Err(ListError::SideBySide(head));
        }
        let (mut items, mut line, mut counted, mut has_numbers) = (Vec::new(), head + 1, 0, false);
        for record in records(rows, delimiter) {
            // A record's position is before the blank lines that were passed over.
            let position = record.position().map_or(counted, |position| position.byte() as usize);
            let start = rows.len() - rows[position..].trim_start_matches('\n').len();
            line += rows[counted..start].matches('\n').count();
            counted = start;
            items.extend((start > position).then_some((line, Item::Blank)));
            let cells = tidy(&record);
            has_numbers |= cells.iter().any(|cell| count_in(cell).is_some());
            items.extend(self.read_row(cells, line)?.into_iter().map(|item| (line, item)));
        }
        let doubt = match self.count.map(|column| self.names[column].as_str()) {
            Some("totalqty") if self.main == self.count => Some("the totals were taken for the main deck's".to_owned()),
            _ if self.main.is_some() => None,
            None if has_numbers => Some("no column is named Count, so each row is one card".to_owned()),
            Some(name) if NUMBER.contains(&name) && self.names.iter().filter(|it| !it.is_empty()).count() > 2 => {
                Some(format!("the column \"{name}\" was taken for the counts; name the right one Count"))
            }
            _ => None,
        };
        let unread = self.others().find(|&column| self.names[column].contains("sideboard"));
        let unread = unread.filter(|_| self.sideboard.or(self.board).is_none());
        let unread =
            unread.map(|it| format!("column {} was passed over; name it Sideboard, or Sideboard Count", it + 1));
        items.extend(doubt.into_iter().chain(unread).map(|doubt| (head, Item::Doubt(doubt))));
        Ok(items)
    }

    fn read_row(&self, mut cells: Vec<String>, line: usize) -> Result<Vec<Item>, ListError> {
        let filled: Vec<&str> = cells.iter().map(String::as_str).filter(|cell| !is_rule(cell)).collect();
        let whole = filled.join(" ");
        let is_short = filled.iter().filter(|cell| cell.contains(char::is_alphabetic)).count() <= 1;
        match heading(&whole).filter(|_| is_short) {
            _ if filled.is_empty() => return Ok(vec![Item::Blank]),
            _ if cells.get(self.name).is_some_and(|cell| key(cell) == self.names[self.name]) => return Ok(Vec::new()),
            Some(heading) if heading != Heading::About => return Ok(vec![Item::Heading(heading, Some(whole))]),
            _ if filled.len() == 1 && whole.starts_with(['#', '/']) => return Ok(vec![Item::Comment]),
            _ => {}
        }
        // A name with commas that lacks its quotation marks.
        let extra = cells.iter().skip(self.names.len()).filter(|cell| !cell.is_empty()).count();
        if extra > 0 && self.names.len() == 2 {
            let name = cells.drain(self.name..=self.name + extra).collect::<Vec<_>>().join(", ");
            cells.insert(self.name, name);
        }
        let cell = |column: Option<usize>| cells.get(column?).map(String::as_str).filter(|cell| !is_rule(cell));
        let Some(name) = cell(Some(self.name)) else {
            return Ok(vec![Item::Doubt("this row names no card, and was passed over".to_owned())]);
        };
        let copies = |count: &str| line::named(name, parse_count(count_in(count).unwrap_or(count), line)?, line);
        let marked = |mut card: CardLine| {
            card.entry.role = self.role(&cells).or(card.entry.role);
            Item::Card(Box::new(card))
        };
        if self.main.is_some() {
            let boards = [(self.main, Section::Main), (self.sideboard, Section::Sideboard)].into_iter();
            let counts = boards.filter_map(|(column, section)| Some((cell(column)?, Some(section))));
            let item = |(count, section)| Ok(marked(CardLine { section, ..copies(count)? }));
            return counts.map(item).collect();
        }
        let mut card = match cell(self.count) {
            Some(count) => copies(count)?,
            None if self.count.is_some() => {
                CardLine { doubt: Some("it has no count, so it is 1".into()), ..copies("1")? }
            }
            None if leading_count(name).is_some() => line::card(name, line)?,
            None => copies("1")?,
        };
        let is_set = |column| cell(column).is_some_and(|it| YES.contains(&&*key(it)));
        let flags = [self.sideboard, self.maybeboard].into_iter().filter(|&column| !is_set(column)).filter_map(cell);
        let mut unread = flags.filter(|it| !NO.contains(&&*key(it)));
        card.doubt =
            card.doubt.or(unread.next().map(|it| format!("\"{it}\" is neither yes nor no, and was passed over")));
        let (categorized, doubt) = cell(self.category).map_or((None, None), line::categorized);
        let board = cell(self.board).map(|board| (board, section_named(board)));
        let unknown = board
            .filter(|(board, _)| heading(board).is_none() && !LEFT_OUT.contains(&&*key(board)))
            .map(|(board, _)| board);
        card.doubt = card.doubt.or(doubt).or(unknown.map(|it| format!("\"{it}\" was taken to mean the main deck")));
        let mut others =
            self.others().filter(|_| self.sideboard.or(self.board).is_none()).filter_map(|it| cell(Some(it)));
        let stray = others.find_map(|cell| Some((cell, section_of_category(cell)?)));
        card.doubt = card.doubt.or(stray.map(|(it, _)| format!("\"{it}\" was taken for the card's board")));
        card.section = (is_set(self.maybeboard).then_some(Section::Aside))
            .or(is_set(self.sideboard).then_some(Section::Sideboard))
            .or(board
                .and_then(|(board, section)| section.or(LEFT_OUT.contains(&&*key(board)).then_some(Section::Aside))))
            .or(categorized)
            .or(stray.map(|(_, section)| section))
            .or(card.section)
            .or(self.sideboard.or(self.board).map(|_| Section::Main));
        Ok(vec![marked(card)])
    }
}
