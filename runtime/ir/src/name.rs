//! Names of cards, subtypes, counters and keywords.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The hash of a [`Name`]: what a game stores and compares.
///
/// It is the same in every set, so sets link without renumbering. Linking refuses two names with one hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Symbol(u64);

impl Symbol {
    /// The hash, which is the same on every machine.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The 64-bit FNV-1a hash of `text`.
    pub const fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut index = 0;
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }
}

/// A name in its one canonical spelling: subtypes as printed (`Goblin`, `Assembly-Worker`), counters and keywords in
/// lower case (`+1/+1`, `charge`, `first strike`).
///
/// A word that a set defines for itself is [qualified](Self::qualified), so that it differs from a namesake with another
/// meaning.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    text: Arc<str>,
    symbol: Symbol,
}

/// Comes before a qualifier. No name is written on two lines.
const SEPARATOR: char = '\n';

impl Name {
    /// Names with equal text are equal, in any set.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), symbol: Symbol::of(text) }
    }

    /// A name that is shown as `text`, and equals only one with the same qualifier.
    pub fn qualified(text: &str, qualifier: &str) -> Self {
        Self::new(&format!("{text}{SEPARATOR}{qualifier}"))
    }

    /// The text as it was written.
    pub fn as_str(&self) -> &str {
        self.text.split_once(SEPARATOR).map_or(&self.text, |(text, _)| text)
    }

    /// The text with any qualifier, from which [`Self::new`] makes the name again.
    pub fn in_full(&self) -> &str {
        &self.text
    }

    /// What to compare and store in place of the text.
    pub fn symbol(&self) -> Symbol {
        self.symbol
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}
