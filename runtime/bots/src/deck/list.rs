//! A deck list as it was written, before any name is looked up.

use super::{text, xml};

/// The largest deck file that is read: 1 MiB.
pub const MAX_DECK_BYTES: u64 = 1 << 20;
/// The most cards that a list can hold, its sideboard included.
pub const MAX_DECK_CARDS: u32 = 10_000;

/// The names and counts in a deck file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    pub name: Option<String>,
    pub description: Option<String>,
    pub entries: Vec<Entry>,
}

/// Some copies of one card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Counted from 1.
    pub line: usize,
    pub count: u32,
    /// Without set codes, collector numbers and tags.
    pub name: String,
    pub section: Section,
    /// The name with all that follows it, for a card whose real name ends in what looks like a set code.
    pub(super) verbatim: String,
}

/// The part of a list that an entry is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    /// The cards that are played. A commander is one of them.
    Main,
    Sideboard,
    /// Cards that are in neither: a maybeboard, tokens, avatars.
    Aside,
}

/// Why some text is not a deck list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    #[error("line {0}: the list has more than the limit of {MAX_DECK_CARDS} cards")]
    TooManyCards(usize),
    #[error("line {line}: \"{count}\" is not a number of cards")]
    BadCount { line: usize, count: String },
    #[error("line {0}: a card has no name")]
    NoName(usize),
    #[error("line {line}: the XML is broken: {cause}")]
    BrokenXml { line: usize, cause: String },
    #[error("it is XML that starts with <{0}>, and not a deck of Cockatrice, Magic Online or LackeyCCG")]
    OtherXml(String),
}

impl DeckList {
    /// Reads a list in any of the known formats, which is told from the text.
    ///
    /// ```
    /// use cardwright_bots::{DeckList, Section};
    ///
    /// let list = DeckList::parse("4x Shock (M19) 156\nSB: 2 [APC] Fire/Ice").unwrap();
    /// assert_eq!((list.entries[0].name.as_str(), list.entries[1].name.as_str()), ("Shock", "Fire/Ice"));
    /// assert_eq!((list.size(Section::Main), list.size(Section::Sideboard)), (4, 2));
    /// ```
    pub fn parse(text: &str) -> Result<Self, ListError> {
        let mut list = if text.trim_start().starts_with('<') { xml::parse(text) } else { text::parse(text) }?;
        list.entries.retain(|entry| entry.count > 0);
        let mut total = 0_u32;
        for entry in &list.entries {
            total = total.saturating_add(entry.count);
            if total > MAX_DECK_CARDS {
                return Err(ListError::TooManyCards(entry.line));
            }
        }
        Ok(list)
    }

    /// How many cards a section holds.
    pub fn size(&self, section: Section) -> u32 {
        total(self.entries.iter().filter(|entry| entry.section == section))
    }
}

pub(super) fn total<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u32 {
    entries.into_iter().fold(0, |sum, entry| sum.saturating_add(entry.count))
}

pub(super) fn parse_count(count: &str, line: usize) -> Result<u32, ListError> {
    let count = count.trim();
    // Spreadsheets write a whole number as `4.0`.
    let digits = count.split_once('.').filter(|(_, rest)| rest.bytes().all(|it| it == b'0')).map_or(count, |it| it.0);
    if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
        return Err(ListError::BadCount { line, count: count.to_owned() });
    }
    digits.parse().map_err(|_| ListError::TooManyCards(line))
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
