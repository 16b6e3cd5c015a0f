//! A compiled set, and its `.cardset` file.
//!
//! The file is the 8 bytes `CARDSET\0`, the format version, the length of the body and the body's CRC-32 (each 4 bytes,
//! little-endian), then the body: a [`CardSet`] in the postcard encoding.

use serde::{Deserialize, Serialize};

use crate::{Card, InvalidCard, Name, SubtypeKind};

/// The version of the file that this release writes.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"CARDSET\0";

/// Compiled cards, with the names that they use. Every list is sorted by name, so one source gives one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardSet {
    pub cards: Vec<Card>,
    /// Cards that cannot be played, kept so that a deck that names one is refused with the reason.
    pub unfinished: Vec<Unfinished>,
    /// Every subtype that the set knows, whether or not a card has it: a player may name any of them.
    pub subtypes: Vec<(Name, SubtypeKind)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unfinished {
    pub name: Name,
    pub reason: String,
}

/// Why some bytes are not a usable set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("it is not a .cardset file")]
    NotACardSet,
    #[error("it has format version {0}, and this release reads version {FORMAT_VERSION}")]
    Version(u32),
    #[error("it is truncated or has bytes added")]
    Length,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("its content is malformed: {0}")]
    Malformed(#[from] postcard::Error),
    #[error(transparent)]
    Invalid(#[from] InvalidCard),
}

impl CardSet {
    /// Whether the bytes begin as a `.cardset` file does.
    pub fn is_cardset(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The content of the set's `.cardset` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("the IR holds only what postcard can encode");
        let header = [FORMAT_VERSION, body.len() as u32, crc32fast::hash(&body)];
        MAGIC.iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(body).collect()
    }

    /// Reads and validates a `.cardset` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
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
        let set: Self = postcard::from_bytes(rest)?;
        set.cards.iter().try_for_each(Card::validate)?;
        Ok(set)
    }
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, LoadError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(LoadError::Length)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}
