//! Lists with a card to a line. Their formats differ so little that one reader takes them all.

use cardwright_files::fold_punctuation;

use super::line::{self, Heading, after};
use super::list::{DeckList, ListError, Section, non_empty, total};

const FULL_SIDEBOARD: u32 = 15;
const LIMITED_DECK: u32 = 40;
const CONSTRUCTED_DECK: u32 = 60;

#[derive(Default)]
struct Reader {
    list: DeckList,
    /// The latest heading that was not a category.
    under: Option<Heading>,
    /// The first entry after each run of blank lines.
    groups: Vec<usize>,
    follows_blank: bool,
    /// Something other than a blank line has parted the cards, so that blank lines are only for looks.
    is_signposted: bool,
}

pub(super) fn parse(text: &str) -> Result<DeckList, ListError> {
    let text = fold_punctuation(text);
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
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
    lines.try_for_each(|(number, line)| reader.read(line, number))?;
    reader.find_unmarked_sideboard();
    Ok(reader.list)
}

impl Reader {
    fn read(&mut self, line: &str, number: usize) -> Result<(), ListError> {
        if line.is_empty() {
            self.follows_blank = true;
        } else if let Some(comment) = ["//", "#", ";"].iter().find_map(|mark| line.strip_prefix(mark)) {
            self.read_comment(comment.trim());
        } else if let Some(description) = line.strip_prefix('>') {
            self.list.description = non_empty(description);
        } else if !self.read_fact(line) {
            match line::heading(line) {
                Some(heading) => self.enter(heading),
                None => self.read_card(line, number)?,
            }
        }
        Ok(())
    }

    fn read_comment(&mut self, comment: &str) {
        match line::heading(comment) {
            _ if self.read_fact(comment) => {}
            Some(heading @ (Heading::Cards(_) | Heading::Category)) => self.enter(heading),
            _ => self.is_signposted |= self.follows_blank && !self.list.entries.is_empty(),
        }
    }

    /// Takes a line about the deck as a whole, and says whether it was one.
    fn read_fact(&mut self, line: &str) -> bool {
        let value = |key| after(key, line).and_then(|rest| rest.strip_prefix([':', '=']));
        let is_about = self.under == Some(Heading::About);
        if let Some(name) = value("name").or_else(|| after("name ", line).filter(|_| is_about)) {
            self.list.name = non_empty(name);
        } else if let Some(description) = value("description") {
            self.list.description = non_empty(description);
        } else {
            return value("author").is_some() || line.starts_with("LAYOUT ");
        }
        true
    }

    fn enter(&mut self, heading: Heading) {
        self.is_signposted = true;
        if heading != Heading::Category {
            self.under = Some(heading);
        }
    }

    fn read_card(&mut self, line: &str, number: usize) -> Result<(), ListError> {
        let section = match self.under {
            Some(Heading::Cards(section)) => section,
            Some(Heading::About) if !line.starts_with(|it: char| it.is_ascii_digit()) => return Ok(()),
            _ => Section::Main,
        };
        let entry = line::entry(line, number, section)?;
        self.is_signposted |= entry.section != Section::Main;
        if std::mem::take(&mut self.follows_blank) && !self.list.entries.is_empty() {
            self.groups.push(self.list.entries.len());
        }
        self.list.entries.push(entry);
        Ok(())
    }

    /// In a list with no headings, the cards after the last blank line are the sideboard, if the sizes bear that out.
    fn find_unmarked_sideboard(&mut self) {
        let Some(&start) = self.groups.last().filter(|_| !self.is_signposted) else { return };
        let (main, side) = self.list.entries.split_at_mut(start);
        let (main_size, side_size) = (total(&*main), total(&*side));
        let is_sideboard = match self.groups.len() {
            1 => side_size <= FULL_SIDEBOARD || main_size >= LIMITED_DECK,
            _ => side_size == FULL_SIDEBOARD && main_size >= CONSTRUCTED_DECK,
        };
        if is_sideboard {
            side.iter_mut().for_each(|entry| entry.section = Section::Sideboard);
        }
    }
}
