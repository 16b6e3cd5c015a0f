//! `.converted`: what the last conversion gave, by which the next tells who changed what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use cardwright_files::{MAX_TEXT_BYTES, name_key, read_bytes};
use serde::{Deserialize, Serialize};

pub const MANIFEST: &str = ".converted";
const SOURCE_LABEL: &str = "source";
const ITEM_LABEL: &str = "item";

/// The checksum of each part of an item that can change by itself.
pub type Sums = BTreeMap<String, u32>;

/// The first release wrote no items, and passes over their lines.
#[derive(Default)]
pub struct Manifest {
    /// The way from the folder to the input, so that the two can move together.
    pub source: Option<String>,
    /// The path and checksum of each text file, as it is when no one has edited it.
    pub files: BTreeSet<(String, u32)>,
    pub items: BTreeMap<Key, Item>,
}

/// What is merged as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ItemKind {
    /// A card, with both its faces.
    Card,
    /// A `Define` block.
    Definition,
    /// A picture, `set.toml`, or the list of failed records.
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub ItemKind, pub String);

#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    pub kind: ItemKind,
    /// A card's name, a definition's heading, or a file's path.
    pub name: String,
    /// The file that a conversion put it in, for as long as it stays there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The version that both the source's and the folder's came from.
    pub base: Sums,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dispute: Option<Dispute>,
}

/// A conflict, which lasts as long as its note is there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dispute {
    /// The file with the source's version.
    pub note: String,
    pub checksum: u32,
    /// The base once it is settled. Empty if the source no longer has the item.
    pub settled: Sums,
}

impl Key {
    pub fn new(kind: ItemKind, name: &str) -> Self {
        Self(kind, if kind == ItemKind::File { name.into() } else { name_key(name) })
    }

    /// Whether a user means it by a name. That of a definition can lack its `Define …:`.
    pub fn answers_to(&self, name: &str) -> bool {
        let Self(kind, own) = self;
        let Self(_, name) = Self::new(*kind, name);
        *own == name || *kind == ItemKind::Definition && own.split_once(": ").is_some_and(|(_, word)| word == name)
    }
}

impl Item {
    pub fn new(kind: ItemKind, name: &str, base: Sums) -> Self {
        Self { kind, name: name.into(), file: None, base, dispute: None }
    }

    pub fn key(&self) -> Key {
        Key::new(self.kind, &self.name)
    }

    fn stays_inside(&self) -> bool {
        (self.kind != ItemKind::File || stays_inside(&self.name))
            && self.file.iter().chain(self.dispute.iter().map(|dispute| &dispute.note)).all(|path| stays_inside(path))
    }
}

impl Manifest {
    /// A line that can't be read is passed over. Its item then has no base, and is never overwritten.
    pub fn read(folder: &Path) -> Self {
        let bytes = read_bytes(&folder.join(MANIFEST), 4 * MAX_TEXT_BYTES).unwrap_or_default();
        let mut manifest = Self::default();
        for (label, value) in String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once(' ')) {
            match (label, u32::from_str_radix(label, 16)) {
                (_, Ok(sum)) if stays_inside(value) => _ = manifest.files.insert((value.to_owned(), sum)),
                (SOURCE_LABEL, _) => manifest.source = serde_json::from_str(value).ok(),
                (ITEM_LABEL, _) => {
                    let item = serde_json::from_str(value).ok().filter(Item::stays_inside);
                    manifest.items.extend(item.map(|item| (item.key(), item)));
                }
                _ => {}
            }
        }
        manifest.items.retain(|_, item| match item.dispute.take_if(|dispute| !folder.join(&dispute.note).exists()) {
            Some(dispute) => {
                item.base = dispute.settled;
                !item.base.is_empty()
            }
            None => true,
        });
        manifest
    }

    pub fn text(&self) -> String {
        let source = self.source.iter().map(|way| format!("{SOURCE_LABEL} {}\n", serde_json::json!(way)));
        let files = self.files.iter().map(|(name, sum)| format!("{sum:08x} {name}\n"));
        let items = self.items.values().map(|item| format!("{ITEM_LABEL} {}\n", serde_json::json!(item)));
        source.chain(files).chain(items).collect()
    }

    /// The checksums that a file has had as a conversion wrote it.
    pub fn sums_of(&self, name: &str) -> impl Iterator<Item = u32> {
        self.files.range((name.to_owned(), 0)..=(name.to_owned(), u32::MAX)).map(|&(_, sum)| sum)
    }

    pub fn lists(&self, name: &str) -> bool {
        self.sums_of(name).next().is_some()
    }

    /// Whether a file is just as a conversion wrote it.
    pub fn vouches_for(&self, folder: &Path, name: &str) -> bool {
        self.lists(name) && on_disk(&folder.join(name)).is_some_and(|sum| self.files.contains(&(name.into(), sum)))
    }
}

fn stays_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Line ends don't count as an edit, since version control changes them.
pub fn checksum(contents: impl AsRef<[u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    contents.as_ref().split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// The checksum of what is at a path, if anything is. What can't be read is like nothing that we wrote.
pub fn on_disk(path: &Path) -> Option<u32> {
    path.symlink_metadata().ok()?;
    Some(path.is_file().then(|| read_bytes(path, MAX_TEXT_BYTES).ok()).flatten().map_or(u32::MAX, checksum))
}
