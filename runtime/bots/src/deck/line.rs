//! One card's line of a text list: a count and a name, with whatever its program puts around them.

use super::heading::{heading, role_named, role_of_categories, section_named, section_of_category};
use super::list::{Entry, ListError, Section, parse_count};
use super::table;

const TIMES: [char; 3] = ['x', 'X', '×'];
/// A longer number at the end of a line is part of the name.
const MAX_TRAILING_DIGITS: usize = 3;
const MAX_CELLS_IN_A_NAME: usize = 8;

/// A card's line, before it has a place in the list.
pub(super) struct CardLine {
    /// Its section is not yet set.
    pub entry: Entry,
    pub counted: Counted,
    /// The section that the line itself names.
    pub section: Option<Section>,
    pub doubt: Option<String>,
    /// The names in the cells that were not read.
    pub beside: Vec<String>,
}

/// How a line gives its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counted {
    /// `4 Shock`, `Shock x4`
    Plainly,
    InAColumn,
    /// `Shock 4`: the number could be something else.
    AtTheEnd,
    /// `Shock (4)` or `Shock: 4`, which is also how a heading looks.
    LikeAHeading,
    Not,
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(prefix: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then(|| rest.trim())
}

pub(super) fn card(text: &str, line: usize) -> Result<CardLine, ListError> {
    let labelled = text.split_once(':').and_then(|(label, rest)| Some((label, section_named(label)?, rest.trim())));
    let text = labelled.map_or(text, |(.., rest)| rest);
    let mut card = match cells(text) {
        Some((cells, joint)) => row(&cells, joint, line)?,
        None => phrase(text, line)?,
    };
    card.entry.role = labelled.and_then(|(label, ..)| role_named(label)).or(card.entry.role);
    Ok(CardLine { section: labelled.map(|(_, section, _)| section).or(card.section), ..card })
}

/// The cells of a line that has columns, and what stood between two of them if they are really one name.
fn cells(text: &str) -> Option<(Vec<String>, &'static str)> {
    let split = |delimiter| table::cells(text, delimiter);
    if text.contains('\t') {
        return Some((split(b'\t'), " "));
    } else if text.starts_with('|') {
        return Some((split(b'|'), " "));
    } else if leading_count(text).is_some_and(|(_, rest)| !rest.starts_with([',', ';'])) {
        return None;
    } else if text.contains(" | ") {
        return Some((split(b'|'), " "));
    }
    // Names have commas too. Digits after one that begin with a zero are thousands.
    let has_count = |cells: &[String]| cells.iter().any(|it| count_in(it).is_some_and(|it| !it.starts_with("00")));
    let rows = [b';', b','].map(split).into_iter();
    let row = rows
        .filter(|cells| has_count(cells) && cells.len() > 1 || text.starts_with('"') && text.ends_with('"'))
        .max_by_key(Vec::len);
    row.map(|cells| (cells, ", "))
}

/// Reads a row that has no headings above it: `4⇥Shock`, `Shock,4`, `M19⇥Shock⇥4⇥Sideboard`.
fn row(cells: &[String], joint: &str, line: usize) -> Result<CardLine, ListError> {
    let cells: Vec<&str> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let is_text = |cell: &&str| count_in(cell).is_none() && cell.contains(char::is_alphabetic);
    let first = cells.iter().position(is_text).ok_or(ListError::NoName(line))?;
    let is_code = |cell: &str| cell.len() <= 5 && cell.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    let is_name = |cell: &&str| is_text(cell) && !is_code(cell) && heading(cell).is_none();
    let at = cells.iter().position(is_name).unwrap_or(first);
    let mut card = phrase(cells[at], line)?;

    let counts: Vec<(usize, &str)> = (0..).zip(&cells).filter_map(|(at, it)| Some((at, count_in(it)?))).collect();
    let count = match counts[..] {
        [(0, count), ..] => Some(count),
        _ if card.counted == Counted::Plainly => {
            if let (Some((_, otherwise)), [(_, count)]) = (&mut card.entry.uncounted, &counts[..]) {
                *otherwise = parse_count(count, line)?;
            }
            None
        }
        [] => {
            let next = cells.get(at + 1).filter(|cell| is_numeric(cell));
            card.doubt = next.map(|cell| format!("\"{cell}\" is not a number of cards, so the count is 1"));
            None
        }
        [(column, count)] => {
            card.doubt = (column.abs_diff(at) > 1).then(|| format!("{count} was taken for the number of copies"));
            Some(count)
        }
        _ => return Err(ListError::UnclearCount(line)),
    };
    if let Some(count) = count {
        card = CardLine {
            doubt: card.doubt,
            counted: Counted::InAColumn,
            ..named(cells[at], parse_count(count, line)?, line)?
        };
    }
    let others = cells.iter().enumerate().filter(|(column, _)| *column != at);
    let beside = cells[at + 1..].iter().map(|cell| leading_count(cell).map_or(*cell, |(_, name)| name));
    card.beside = beside.filter(is_name).map(|cell| bare_name(cell).to_owned()).collect();
    card.entry.role = others.clone().find_map(|(_, cell)| role_named(cell)).or(card.entry.role);
    card.section = others.filter_map(|(_, cell)| section_named(cell)).next_back().or(card.section);
    // `Shock⇥Troops` is not a Shock.
    let start = leading_count(cells[first]).filter(|_| count.is_none()).map_or(cells[first], |(_, name)| name);
    let parts: Vec<&str> = [start].into_iter().chain(cells[first + 1..].iter().copied()).collect();
    let joined = (2..=parts.len().min(MAX_CELLS_IN_A_NAME)).rev().map(|length| parts[..length].join(joint));
    card.entry.longer = joined.map(|text| bare_name(&text).to_owned()).collect();
    card.entry.verbatim.extend((first != at).then(|| cells[first].to_owned()));
    Ok(card)
}

/// Reads a line, or a cell, that has no columns.
fn phrase(text: &str, line: usize) -> Result<CardLine, ListError> {
    let leading = leading_count(text).map(|(count, name)| (count, name, Counted::Plainly));
    let Some((count, name, counted)) = leading.or_else(|| trailing_count(text)) else {
        return Ok(CardLine { counted: Counted::Not, ..named(text, 1, line)? });
    };
    let mut card = named(name, parse_count(count, line)?, line)?;
    card.entry.uncounted = Some((text.to_owned(), 1));
    Ok(CardLine { counted, ..card })
}

/// Some copies of the card that `text` names, with any tags around the name.
pub(super) fn named(text: &str, count: u32, line: usize) -> Result<CardLine, ListError> {
    let mut entry = match bare_name(text) {
        "" => return Err(ListError::NoName(line)),
        name => Entry::new(line, count, name),
    };
    entry.verbatim.extend((text != entry.name).then(|| text.to_owned()));
    let categories = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0)).last();
    let (section, doubt) = categories.map_or((None, None), categorized);
    let tags = text.split(['(', '*', '#']).skip(1).map(|tag| tag.trim_end_matches([')', ' ']));
    // Deckstats puts its flags in one comment: `# !Foil !Commander`.
    let flagged = || tags.clone().flat_map(|tag| tag.split('!')).find_map(role_named);
    entry.role = categories.and_then(role_of_categories).or_else(flagged);
    let tagged = || tags.filter_map(section_named).find(|&section| section == Section::Sideboard);
    Ok(CardLine { entry, counted: Counted::Plainly, section: section.or_else(tagged), doubt, beside: Vec::new() })
}

/// The section of a card with these categories, of which Archidekt heeds the first; and any doubt of that.
pub(super) fn categorized(categories: &str) -> (Option<Section>, Option<String>) {
    let mut sections = categories.split(',').map(section_of_category);
    let section = sections.next().flatten();
    let is_unclear = section.is_none() && sections.any(|other| other.is_some());
    (section, is_unclear.then(|| format!("only the first of the categories \"{categories}\" places the card")))
}

/// Whether it is meant as a number, even one that is no count: `-4`, `1.5`.
fn is_numeric(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.starts_with(|it: char| it.is_ascii_digit()) && digits.chars().all(|it| it.is_ascii_digit() || it == '.')
}

/// The count that is all of a cell: `4`, `4x`, `x4`, `4.0`.
pub(super) fn count_in(cell: &str) -> Option<&str> {
    Some(cell.trim_matches(TIMES).trim()).filter(|it| !matches!(parse_count(it, 0), Err(ListError::BadCount { .. })))
}

/// Parts `4 Shock`, `4x Shock`, `4 x Shock`, `x4 Shock`, `4xShock` or `4 - Shock`.
pub(super) fn leading_count(text: &str) -> Option<(&str, &str)> {
    let unmarked = text.strip_prefix(TIMES).unwrap_or(text);
    let end = unmarked.find(|it: char| !it.is_ascii_digit() && !matches!(it, '.' | '-')).unwrap_or(unmarked.len());
    let (count, rest) = unmarked.split_at(end);
    let rest = match rest.strip_prefix(TIMES) {
        Some(name) if !name.starts_with(char::is_lowercase) => name,
        _ => Some(rest.strip_prefix(':').unwrap_or(rest)).filter(|it| it.is_empty() || it.starts_with(' '))?,
    };
    let rest = rest.trim_start();
    let name = ["x ", "X ", "× ", "- ", "* "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    is_numeric(count).then_some((count, name.trim()))
}

/// Parts `Shock x4`, `Shock x 4`, `Shock 4x`, `Shock (x4)`, `Shock (4)`, `Shock: 4` or `Shock 4`.
fn trailing_count(text: &str) -> Option<(&str, &str, Counted)> {
    let (name, last) = text.rsplit_once(' ')?;
    let bracketed = last.strip_prefix(['(', '[']).and_then(|it| it.strip_suffix([')', ']']));
    let marked = bracketed.unwrap_or(last);
    let count = Some(marked.trim_matches(TIMES)).filter(|count| is_numeric(count) && !count.starts_with('-'))?;
    let unmarked = [" x", " ×", " -", " =", ":"].iter().find_map(|mark| name.trim_end().strip_suffix(mark));
    let counted = match bracketed {
        _ if count != marked || name.ends_with(TIMES) && unmarked.is_some() => Counted::Plainly,
        _ if unmarked.is_some() => Counted::LikeAHeading,
        // After a set's code, it is a collector number.
        _ if count.len() > MAX_TRAILING_DIGITS
            || count.contains(['.', '-'])
            || count == "0"
            || bare_name(name) != name.trim() =>
        {
            return None;
        }
        Some(_) => Counted::LikeAHeading,
        None => Counted::AtTheEnd,
    };
    Some((count, unmarked.unwrap_or(name).trim(), counted))
}

/// Without `[SET]` before it; `|SET|1`, `(SET) 12`, `[tag]`, `<art>`, `*F*`, `#tag`, `^label^`, a price or the `+` of a
/// foil after it; or quotation marks or a link around it.
fn bare_name(text: &str) -> &str {
    let linked = text.strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
    let text = match linked.or_else(|| text.strip_prefix('[')?.split_once(']')) {
        Some((name, rest)) if linked.is_some() || rest.starts_with('(') => name,
        Some((_, name)) => name.trim_start(),
        None => text,
    };
    let end = ["|", " (", "[", " <", " *", " #", " ^", " $", " €"].iter().filter_map(|mark| text.find(mark)).min();
    let name = text[..end.unwrap_or(text.len())].trim_end_matches([' ', '+']);
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}
