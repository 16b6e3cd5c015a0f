//! A compiled set, and its `.cardset` file.
//!
//! The file is the 8 bytes `CARDSET\0`, the format version, the length of the body and the body's CRC-32 (each 4 bytes,
//! little-endian), then the body. Since version 2 that names all that it holds, so the IR can grow within one version:
//!
//! - a variant or a flag can be added anywhere;
//! - a new field needs `#[serde(default)]`, and `skip_serializing_if` lets earlier releases read the cards without it;
//! - a type with named fields has `#[serde(deny_unknown_fields)]`, so that no part of a later card is passed over;
//! - what is renamed keeps its old name as a `#[serde(alias)]`.

mod version1;
mod version2;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Card, Edition, InvalidCard, MAX_DEPTH, Name, Printed, SubtypeKind};

/// The version of the file that this release writes.
pub const FORMAT_VERSION: u32 = 2;

const MAGIC: &[u8; 8] = b"CARDSET\0";
/// Terms that nest as deeply as the IR allows stay within this many records, lists and variants.
const MAX_NESTING: usize = 4 * (MAX_DEPTH + 2);

/// Compiled cards, with the names that they use. Every list is sorted by name, so one source gives one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardSet {
    /// Those that can be played.
    pub cards: Vec<Card>,
    /// Cards that cannot be played, kept so that a deck that names one is refused with the reason.
    pub unfinished: Vec<Unfinished>,
    /// Every subtype that the set knows, whether or not a card has it: a player may name any of them.
    pub subtypes: Vec<(Name, SubtypeKind)>,
    /// Its name and code.
    #[serde(default)]
    pub edition: Edition,
}

/// A card whose script has a mistake or a `Todo:` line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// What a deck would call it.
    pub name: Name,
    /// Why it cannot be played, for people to read.
    pub reason: String,
    /// Its faces and printing, with rules text and no abilities: enough to draw it, and never to be played.
    #[serde(default)]
    pub draft: Option<Box<Card>>,
}

impl Unfinished {
    /// A card that is refused with this reason.
    pub fn new(name: &str, reason: String) -> Self {
        Self { name: name.into(), reason, draft: None }
    }
}

/// Why some bytes are not a usable set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not begin as the file does.
    #[error("it is not a .cardset file")]
    NotACardSet,
    /// The file is of this later version.
    #[error("it has format version {0}, and this release reads up to version {FORMAT_VERSION}")]
    Version(u32),
    /// The body is not as long as the header says.
    #[error("it is truncated or has bytes added")]
    Length,
    /// The body was changed after it was written.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// The body can't be decoded, for the reason given.
    #[error("its content is malformed: {0}")]
    Malformed(String),
    /// A card decodes, and breaks a rule of the IR.
    #[error(transparent)]
    Invalid(#[from] InvalidCard),
}

impl CardSet {
    /// A set with no unfinished cards.
    pub fn new(cards: Vec<Card>, subtypes: Vec<(Name, SubtypeKind)>) -> Self {
        Self { cards, subtypes, ..Self::default() }
    }

    /// Every card that can be drawn, finished or not, in order of collector number and then of name.
    pub fn printed(&self) -> Vec<Printed<'_>> {
        let drafts = self
            .unfinished
            .iter()
            .filter_map(|it| Some(Printed { card: it.draft.as_deref()?, unfinished: Some(it.reason.as_str()) }));
        let mut printed: Vec<_> = self.cards.iter().map(Printed::finished).chain(drafts).collect();
        printed.sort_by_cached_key(Printed::order);
        printed
    }

    /// The same cards, to be changed, in no order.
    pub fn printed_mut(&mut self) -> impl Iterator<Item = &mut Card> {
        self.cards.iter_mut().chain(self.unfinished.iter_mut().filter_map(|it| it.draft.as_deref_mut()))
    }

    /// Whether the bytes begin as a `.cardset` file does.
    pub fn is_cardset(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The content of the set's `.cardset` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = version2::write(self);
        let header = [FORMAT_VERSION, body.len() as u32, crc32fast::hash(&body)];
        MAGIC.iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(body).collect()
    }

    /// Reads and validates a `.cardset` file of this version or an earlier one. A card that needs a later release is
    /// listed as unfinished, with the reason.
    ///
    /// The cards are as they were compiled. `cardwright_driver::load` also compiles again those of an earlier
    /// [`REVISION`](crate::REVISION).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_bytes_where(bytes, |_| true)
    }

    /// Likewise, keeping only the cards that have a wanted name, or a face with one. The others cost almost nothing.
    pub fn from_bytes_where(bytes: &[u8], mut is_wanted: impl FnMut(&str) -> bool) -> Result<Self, LoadError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::NotACardSet)?;
        let read = match take_number(&mut rest)? {
            1 => version1::read,
            2 => version2::read,
            version => return Err(LoadError::Version(version)),
        };
        let (length, checksum) = (take_number(&mut rest)?, take_number(&mut rest)?);
        if rest.len() != length as usize {
            return Err(LoadError::Length);
        }
        if crc32fast::hash(rest) != checksum {
            return Err(LoadError::Checksum);
        }
        read(rest, &mut is_wanted)
    }
}

fn malformed(cause: impl Display) -> LoadError {
    LoadError::Malformed(cause.to_string())
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, LoadError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(LoadError::Length)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}
