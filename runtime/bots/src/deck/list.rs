//! A deck list as it was written, before any name is looked up.

use super::sideboard::Blanks;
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
    pub(super) blanks: Blanks,
    pub(super) doubts: Vec<Doubt>,
}

/// A place where a list could be read in another way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Doubt {
    pub line: usize,
    pub message: String,
    /// There is no doubt unless a card has this name.
    pub if_card: Option<String>,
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
    /// Where the list has it.
    pub section: Section,
    /// What the list marks it as, in whichever section.
    pub role: Option<Role>,
    /// The name joined with the cells after it, longest first. If one of these is a card, it is the one meant.
    pub(super) longer: Vec<String>,
    /// What was taken off the name can be part of it, as if it ends in what looks like a set code.
    pub(super) verbatim: Vec<String>,
    /// The name with its count, for a card whose name starts or ends with a number; and the count that it has then.
    pub(super) uncounted: Option<(String, u32)>,
    /// What to say of the cells after the name, unless they are part of it.
    pub(super) beside: Vec<Doubt>,
    /// With no heading between.
    pub(super) follows_blank: bool,
    /// It stands where a title would, and is not written as the list's cards are.
    pub(super) may_be_title: bool,
    /// Its count is not where the list's others are.
    pub(super) has_odd_count: bool,
}

/// The part of a list that an entry is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    /// The cards that are played. A commander is one of them.
    Main,
    /// Cards outside the game (400.11a).
    Sideboard,
    /// Cards that are in neither: a companion under its own heading, a maybeboard, tokens, avatars.
    Aside,
}

/// A part that a list gives to one of its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Rule 903.3. It means nothing under other rules.
    Commander,
    /// Rule 702.139.
    Companion,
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
    /// This row has several numbers, and its columns have no names.
    #[error("line {0}: more than one column could be the count; name the columns in a first row, with Name and Count")]
    UnclearCount(usize),
    /// This row of column names has several for cards' names.
    #[error("line {0}: there is more than one column of names; put the lists one below the other")]
    SideBySide(usize),
}

impl Entry {
    pub(super) fn new(line: usize, count: u32, name: &str) -> Self {
        Self {
            line,
            count,
            name: name.to_owned(),
            section: Section::Main,
            role: None,
            longer: Vec::new(),
            verbatim: Vec::new(),
            uncounted: None,
            beside: Vec::new(),
            follows_blank: false,
            may_be_title: false,
            has_odd_count: false,
        }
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
            total = total.saturating_add(entry.count.max(entry.uncounted.as_ref().map_or(0, |(_, count)| *count)));
            if total > MAX_DECK_CARDS {
                return Err(ListError::TooManyCards(entry.line));
            }
        }
        Ok(list)
    }

    /// Every text that checking the list could look up as a card's name.
    #[doc(hidden)]
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        let of_entries = self.entries.iter().flat_map(|entry| {
            let uncounted = entry.uncounted.iter().map(|(name, _)| name);
            [&entry.name].into_iter().chain(&entry.longer).chain(&entry.verbatim).chain(uncounted)
        });
        let doubts = self.doubts.iter().chain(self.entries.iter().flat_map(|entry| &entry.beside));
        of_entries.chain(doubts.filter_map(|doubt| doubt.if_card.as_ref())).map(String::as_str)
    }

    /// The name of each entry that has no known spelling.
    #[doc(hidden)]
    pub fn unknown_names(&self, is_known: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let is_unknown = move |entry: &&Entry| {
            ![&entry.name].into_iter().chain(&entry.longer).chain(&entry.verbatim).any(|name| is_known(name))
        };
        self.entries.iter().filter(is_unknown).map(|entry| entry.name.as_str())
    }

    /// The entries that the text marks with a role. A [`Verdict`](super::Verdict) also finds commanders that have no mark.
    pub fn marked(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.role == Some(role))
    }

    /// How many cards a section holds, as far as the text alone can tell. A [`Verdict`](super::Verdict) knows the cards.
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
