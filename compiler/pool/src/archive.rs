//! The pool's file: a zip archive, laid out so that finding a card reads very little of it.
//!
//! | Entry | Holds |
//! |---|---|
//! | `status.json` | The format version, and the [`Status`] |
//! | `names.json` | Every name, with whether its card can be played |
//! | `subtypes.cardset` | The subtypes, with no cards |
//! | `cards/N.cardset` | The cards with a name, or a face's, that hashes to N |
//! | `source` | The file that it was converted from, as it came |

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use cardwright_files::name_key;
use cardwright_ir::{Card, CardSet};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const STATUS: &str = "status.json";
pub(crate) const NAMES: &str = "names.json";
pub(crate) const SUBTYPES: &str = "subtypes.cardset";
pub(crate) const SOURCE: &str = "source";

/// More would make the archive's directory slow to read, and fewer each bucket.
const BUCKETS: u32 = 2048;

/// What a pool holds, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// How many cards its source has.
    pub cards: usize,
    /// How many of them can be played.
    pub playable: usize,
    /// Its source, in words.
    pub source: String,
    /// The version of Cardwright that converted it.
    pub converted_by: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned<T> {
    pub format: u32,
    #[serde(flatten)]
    pub content: T,
}

/// The entry for the cards that go by a [`name_key`].
pub(crate) fn bucket(key: &str) -> String {
    bucket_at(crc32fast::hash(key.as_bytes()) % BUCKETS)
}

pub(crate) fn all_buckets() -> impl Iterator<Item = String> {
    (0..BUCKETS).map(bucket_at)
}

fn bucket_at(number: u32) -> String {
    format!("cards/{number}.cardset")
}

/// A card's own name, and those of its faces.
pub(crate) fn names_of(card: &Card) -> impl Iterator<Item = &str> {
    card.named_faces().iter().map(|face| face.name.as_str()).chain([card.name.as_str()])
}

/// A name, and the halves of a split card's.
pub(crate) fn with_halves(name: &str) -> impl Iterator<Item = &str> {
    name.split(" // ").chain([name])
}

pub(crate) fn write(file: &File, status: &Status, set: &CardSet, source: Option<&Path>) -> io::Result<()> {
    let mut names = BTreeMap::new();
    names.extend(set.unfinished.iter().flat_map(|card| with_halves(card.name.as_str())).map(|name| (name, false)));
    names.extend(set.cards.iter().flat_map(names_of).map(|name| (name, true)));

    let mut archive = ZipWriter::new(BufWriter::new(file));
    let packed = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut add = |name: &str, bytes: &[u8]| {
        archive.start_file(name, packed)?;
        archive.write_all(bytes)
    };
    add(STATUS, &serde_json::to_vec(&Versioned { format: FORMAT_VERSION, content: status })?)?;
    add(NAMES, &serde_json::to_vec(&names)?)?;
    add(SUBTYPES, &CardSet::new(Vec::new(), set.subtypes.clone()).to_bytes())?;
    for (name, cards) in buckets(set) {
        add(&name, &cards.to_bytes())?;
    }
    if let Some(path) = source {
        archive.start_file(SOURCE, packed.compression_level(Some(2)).large_file(true))?;
        io::copy(&mut File::open(path)?, &mut archive)?;
    }
    archive.finish()?.flush()?;
    file.sync_all()
}

fn buckets(set: &CardSet) -> BTreeMap<String, CardSet> {
    fn homes<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
        names.map(|name| bucket(&name_key(name))).collect()
    }
    let mut buckets = BTreeMap::<String, CardSet>::new();
    for card in &set.cards {
        for home in homes(names_of(card)) {
            buckets.entry(home).or_default().cards.push(card.clone());
        }
    }
    for card in &set.unfinished {
        for home in homes(with_halves(card.name.as_str())) {
            buckets.entry(home).or_default().unfinished.push(card.clone());
        }
    }
    buckets
}
