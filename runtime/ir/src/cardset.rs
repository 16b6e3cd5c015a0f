//! A compiled set, and its `.cardset` file.
//!
//! The file is the 8 bytes `CARDSET\0`, the format version, the length of the body and the body's CRC-32 (each 4 bytes,
//! little-endian), then the body in the postcard encoding: the subtypes, the unfinished cards, and each card's names
//! and bytes. A card's bytes are a postcard encoding of their own, so that a reader can pass over the cards it does not
//! need.
//!
//! Postcard stores a variant by its position and a field by its order. So a new variant goes at the end of its enum,
//! and any other change to the IR needs a new format version and a migration.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Card, InvalidCard, Name, SubtypeKind};

/// The version of the file that this release writes.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"CARDSET\0";

/// Compiled cards, with the names that they use. Every list is sorted by name, so one source gives one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardSet {
    pub cards: Vec<Card>,
    /// Cards that cannot be played, kept so that a deck that names one is refused with the reason.
    pub unfinished: Vec<Unfinished>,
    /// Every subtype that the set knows, whether or not a card has it: a player may name any of them.
    pub subtypes: Vec<(Name, SubtypeKind)>,
}

/// A card whose script has a mistake or a `Todo:` line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unfinished {
    pub name: Name,
    pub reason: String,
}

impl Unfinished {
    /// A card that is refused with this reason.
    pub fn new(name: &str, reason: String) -> Self {
        Self { name: name.into(), reason }
    }
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    subtypes: Cow<'a, [(Name, SubtypeKind)]>,
    /// Each name with its reason.
    #[serde(borrow)]
    unfinished: Vec<(&'a str, &'a str)>,
    cards: Vec<Entry<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    name: &'a str,
    /// The names of its faces, if it has two.
    faces: Option<[&'a str; 2]>,
    bytes: &'a [u8],
}

/// Why some bytes are not a usable set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not begin as the file does.
    #[error("it is not a .cardset file")]
    NotACardSet,
    /// The file is of this later version.
    #[error("it has format version {0}, and this release reads version {FORMAT_VERSION}")]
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
        Self { cards, unfinished: Vec::new(), subtypes }
    }

    /// Whether the bytes begin as a `.cardset` file does.
    pub fn is_cardset(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The content of the set's `.cardset` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encoded: Vec<Vec<u8>> = self.cards.iter().map(encode).collect();
        let cards = self.cards.iter().zip(&encoded).map(|(card, bytes)| {
            let faces = if let [first, second] = &card.faces[..] {
                Some([first.name.as_str(), second.name.as_str()])
            } else {
                None
            };
            Entry { name: card.name.as_str(), faces, bytes }
        });
        let unfinished = self.unfinished.iter().map(|card| (card.name.as_str(), card.reason.as_str())).collect();
        let body = encode(&Contents { subtypes: Cow::Borrowed(&self.subtypes), unfinished, cards: cards.collect() });
        let header = [FORMAT_VERSION, body.len() as u32, crc32fast::hash(&body)];
        MAGIC.iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(body).collect()
    }

    /// Reads and validates a `.cardset` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_bytes_where(bytes, |_| true)
    }

    /// Likewise, keeping only the cards that have a wanted name, or a face with one. The others cost almost nothing.
    pub fn from_bytes_where(bytes: &[u8], mut is_wanted: impl FnMut(&str) -> bool) -> Result<Self, LoadError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::NotACardSet)?;
        let version = take_number(&mut rest)?;
        if version != FORMAT_VERSION {
            return Err(LoadError::Version(version));
        }
        let (length, checksum) = (take_number(&mut rest)?, take_number(&mut rest)?);
        if rest.len() != length as usize {
            return Err(LoadError::Length);
        }
        if crc32fast::hash(rest) != checksum {
            return Err(LoadError::Checksum);
        }
        let contents: Contents<'_> = decode(rest)?;
        let mut cards = Vec::new();
        for entry in contents.cards {
            if is_wanted(entry.name) || entry.faces.into_iter().flatten().any(&mut is_wanted) {
                let card: Card = decode(entry.bytes)?;
                card.validate()?;
                cards.push(card);
            }
        }
        let unfinished = contents.unfinished.into_iter().filter(|(name, _)| is_wanted(name));
        let unfinished =
            unfinished.map(|(name, reason)| Unfinished { name: name.into(), reason: reason.into() }).collect();
        Ok(Self { cards, unfinished, subtypes: contents.subtypes.into_owned() })
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("the IR holds only what postcard can encode")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, LoadError> {
    postcard::from_bytes(bytes).map_err(|cause| LoadError::Malformed(cause.to_string()))
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, LoadError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(LoadError::Length)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}
