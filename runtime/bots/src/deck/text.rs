//! Lists with a card to a line. Their formats differ so little that one reader takes them all.

use cardwright_files::fold_punctuation;

use super::heading::{Heading, board_mentioned, heading};
use super::line::{self, Counted, after, count_in, leading_count};
use super::list::{DeckList, ListError, non_empty};
use super::sections::{self, Item};
use super::table;

/// Labels of lines that say nothing of the cards.
const OTHER_FACTS: [&str; 9] = ["notes", "author", "format", "player", "event", "date", "source", "http", "https"];

#[derive(Default)]
struct Reader {
    list: DeckList,
    items: Vec<(usize, Item)>,
    /// Under a heading of facts about the deck.
    is_about: bool,
}

pub(super) fn parse(text: &str) -> Result<DeckList, ListError> {
    if let Some(items) = table::parse(text) {
        return Ok(sections::assemble(DeckList::default(), items?));
    }
    let text = fold_punctuation(text);
    let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines().map(unadorned)).collect();
    drop_numbering(&mut lines);
    let mut lines = lines.into_iter().peekable();
    let mut reader = Reader::default();
    // Forge's older files open with the deck's name and a comment.
    let is_general = |line: &str| line.eq_ignore_ascii_case("[general]");
    if text.lines().map(str::trim).find(|line| line.starts_with('[')).is_some_and(is_general) {
        while let Some((_, line)) = lines.next_if(|(_, line)| !is_general(line)) {
            let list = &mut reader.list;
            let field = if list.name.is_none() { &mut list.name } else { &mut list.description };
            *field = field.take().or_else(|| non_empty(line));
        }
    }
    for (number, line) in lines {
        let item = reader.read(line, number)?;
        reader.items.extend(item.map(|item| (number, item)));
    }
    Ok(sections::assemble(reader.list, reader.items))
}

/// Without a bullet, or a spreadsheet's empty cells. A rule across the page is a blank line.
fn unadorned(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';', ' ']);
    let line = ["- ", "* ", "•", "-\t"].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    if table::is_rule(line) { "" } else { line.trim_start() }
}

/// Takes `1.`, `2.`, `3.` off a numbered list, and likewise a first column of row numbers before one of counts.
fn drop_numbering(lines: &mut [(usize, &str)]) {
    fn unnumbered(line: &str, number: usize) -> Option<&str> {
        let rest = line.strip_prefix(&number.to_string())?;
        let has_count = |cells: &&str| cells.split(['\t', ',', ';']).any(|cell| count_in(cell.trim()).is_some());
        let listed = rest.strip_prefix(['.', ')']).filter(|rest| rest.starts_with([' ', '\t']));
        let counted = || rest.strip_prefix(['\t', ',', ';']).filter(|it| has_count(it) || leading_count(it).is_some());
        listed.or_else(counted).map(str::trim_start)
    }
    let mut numbered: Vec<&mut &str> = lines
        .iter_mut()
        .map(|(_, line)| line)
        .filter(|line| line.starts_with(|it: char| it.is_ascii_digit()))
        .collect();
    let mut next = 1;
    let rests = numbered.iter().map(|line| {
        // A new part can start again from 1.
        let (number, rest) = [next, 1].into_iter().find_map(|number| Some((number, unnumbered(line, number)?)))?;
        next = number + 1;
        Some((number, rest))
    });
    let Some(rests) = rests.collect::<Option<Vec<_>>>() else { return };
    let ones = rests.iter().filter(|(number, _)| *number == 1).count();
    let has_stops = numbered.first().is_some_and(|line| line[1..].starts_with(['.', ')']));
    // Counts of 1 and 2 before a collector number are no numbering.
    if has_stops || ones * 3 <= rests.len() {
        numbered.iter_mut().zip(rests).for_each(|(line, (_, rest))| **line = rest);
    }
}

impl Reader {
    fn read(&mut self, line: &str, number: usize) -> Result<Option<Item>, ListError> {
        if line.is_empty() {
            return Ok(Some(Item::Blank));
        } else if let Some(comment) = ["//", "#", ";"].iter().find_map(|mark| line.strip_prefix(mark)) {
            return Ok(self.read_comment(comment.trim()));
        } else if let Some(description) = line.strip_prefix('>') {
            self.list.description = non_empty(description);
            return Ok(None);
        }
        Ok(match heading(line) {
            _ if self.read_fact(line) => None,
            Some(heading) => Some(self.enter(heading, Some(line))),
            None if self.is_about && !line.starts_with(|it: char| it.is_ascii_digit()) => None,
            None => {
                let card = line::card(line, number)?;
                let is_title = card.counted == Counted::Not && card.section.is_none() && card.beside.is_empty();
                let heads_board = board_mentioned(line).is_some_and(|(_, is_first)| is_first);
                Some(if is_title && heads_board && !line.contains(|it: char| it.is_ascii_digit()) {
                    self.enter(Heading::Category, Some(line))
                } else {
                    Item::Card(Box::new(card))
                })
            }
        })
    }

    fn read_comment(&mut self, comment: &str) -> Option<Item> {
        // A comment needs no care over cards' names, so a count before it changes nothing.
        match heading(comment.trim_start_matches(|it: char| it.is_ascii_digit())) {
            _ if self.read_fact(comment) => None,
            None | Some(Heading::Category) if board_mentioned(comment).is_some() => {
                Some(Item::Mention(comment.to_owned()))
            }
            None | Some(Heading::About | Heading::Total) => Some(Item::Comment),
            Some(heading) => Some(self.enter(heading, None)),
        }
    }

    /// Takes a line about the deck as a whole, and says whether it was one.
    fn read_fact(&mut self, line: &str) -> bool {
        let value = |key: &str| after(key, line).and_then(|rest| rest.strip_prefix([':', '=']));
        let titled = || value("deck").filter(|_| heading(line).is_none());
        let name = value("name").or_else(|| value("deck name")).or_else(titled);
        if let Some(name) = name.or_else(|| after("name ", line).filter(|_| self.is_about)) {
            self.list.name = non_empty(name);
        } else if let Some(description) = value("description") {
            self.list.description = non_empty(description);
        } else {
            return OTHER_FACTS.into_iter().any(|key| value(key).is_some()) || line.starts_with("LAYOUT ");
        }
        true
    }

    fn enter(&mut self, heading: Heading, line: Option<&str>) -> Item {
        if !matches!(heading, Heading::Category | Heading::Total) {
            self.is_about = heading == Heading::About;
        }
        Item::Heading(heading, line.map(str::to_owned))
    }
}
