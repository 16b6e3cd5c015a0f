//! A deck list as it was written, before any name is looked up.

use super::line::{unadorned, without_tags};
use super::{text, xml};

/// The largest deck file that is read: 1 MiB.
pub const MAX_DECK_BYTES: u64 = 1 << 20;
/// The most cards that a list can hold, its sideboard included.
pub const MAX_DECK_CARDS: u32 = 10_000;

/// The names and counts in a deck file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    /// What the list calls itself, if its format has a place for that.
    pub name: Option<String>,
    /// Its author's comment, likewise.
    pub description: Option<String>,
    /// In the file's order. A card can have several.
    pub entries: Vec<Entry>,
}

/// Some copies of one card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Counted from 1.
    pub line: usize,
    /// At least 1.
    pub count: u32,
    /// Without set codes, collector numbers and tags.
    pub name: String,
    /// Only the main deck is played.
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
    /// These are looked up, and never played.
    Sideboard,
    /// Cards that are in neither: a maybeboard, tokens, avatars.
    Aside,
}

/// Why some text is not a deck list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// With this line, the list holds more than [`MAX_DECK_CARDS`].
    #[error("line {0}: the list has more than the limit of {MAX_DECK_CARDS} cards")]
    TooManyCards(usize),
    /// A count is negative, a fraction, or no number.
    #[error("line {line}: \"{count}\" is not a number of cards")]
    #[non_exhaustive]
    BadCount {
        /// Counted from 1.
        line: usize,
        /// As it was written.
        count: String,
    },
    /// This line has a count and nothing else.
    #[error("line {0}: a card has no name")]
    NoName(usize),
    /// It starts as XML, and is not well formed.
    #[error("line {line}: the XML is broken: {cause}")]
    #[non_exhaustive]
    BrokenXml {
        /// Counted from 1.
        line: usize,
        /// The XML reader's complaint.
        cause: String,
    },
    /// It is XML with this root element, which is no known deck's.
    #[error("it is XML that starts with <{0}>, and not a deck of Cockatrice, Magic Online or LackeyCCG")]
    OtherXml(String),
}

impl Entry {
    /// Every text that could be the card's name, longest first.
    #[doc(hidden)]
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [self.verbatim.as_str()].into_iter().chain(self.names_across_tabs()).chain([self.name.as_str()])
    }

    /// A tab usually starts another column, but can stand for a space: `Shock⇥Troops` is not a Shock.
    pub(super) fn names_across_tabs(&self) -> impl Iterator<Item = &str> {
        const MAX_TABS_IN_A_NAME: usize = 8;
        let text = without_tags(&self.verbatim);
        let ends = text.match_indices('\t').map(|(at, _)| at).chain([text.len()]).skip(1).take(MAX_TABS_IN_A_NAME);
        ends.map(|end| unadorned(&text[..end])).collect::<Vec<_>>().into_iter().rev()
    }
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
