//! Cards to be searched, described and drawn.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::sync::OnceLock;

use cardwright_bots::mana_made;
use cardwright_files::name_key;
use cardwright_gallery::{Entry, Gallery, Glossary, Query};
use cardwright_ir::{CardSet, Edition, ManaType, Name, SubtypeKind, Types};
use cardwright_render::Side;
use serde::Serialize;

use super::sentence;

/// Some cards, by name. It does not change: edited cards get a new one.
pub struct CardIndex {
    gallery: Gallery,
    subtypes: Vec<(Name, SubtypeKind)>,
    /// The position of each entry, by the [`hashed`] name of it and of its faces.
    positions: HashMap<u64, usize>,
    basics: [Option<String>; 6],
    /// The user's set, and the names of its cards.
    edition: Edition,
    own: HashSet<String>,
    /// It ends each picture's key, so that a browser keeps no picture of a card that has changed.
    version: String,
}

/// What the page is told of a card.
#[derive(Clone, Debug, Serialize)]
pub struct CardInfo {
    /// As `search --format json` prints it.
    #[serde(flatten)]
    summary: serde_json::Value,
    /// The keys of its front and of any back.
    pictures: Vec<String>,
    /// Those of its front.
    types: Vec<&'static str>,
    /// The letters of the mana that it can add.
    makes: String,
}

impl CardIndex {
    /// The cards of `own` hide those of `others`.
    pub fn new(others: CardSet, own: CardSet) -> Self {
        let (edition, subtypes) = (own.edition.clone(), [&others.subtypes[..], &own.subtypes].concat());
        let names = own.cards.iter().map(|it| &it.name).chain(own.unfinished.iter().map(|it| &it.name));
        let names = names.map(ToString::to_string).collect();
        let gallery = Gallery::new([others, own], Glossary::default());
        let (mut positions, mut basics) = (HashMap::new(), <[Option<String>; 6]>::default());
        for (position, entry) in gallery.entries().iter().enumerate() {
            let card = entry.printed().card;
            positions.insert(hashed(entry.name()), position);
            for face in card.named_faces().iter().filter(|face| face.name != card.name) {
                positions.entry(hashed(face.name.as_str())).or_insert(position);
            }
            if card.faces[0].types == Types::BASIC | Types::LAND && entry.printed().unfinished.is_none() {
                // The first by name, as the bots take.
                for basic in mana_made(card).types().map(|mana| mana as usize) {
                    basics[basic] = basics[basic].take().into_iter().chain([entry.name().to_owned()]).min();
                }
            }
        }
        let version = format!("{:08x}", RandomState::new().hash_one(()) as u32);
        Self { gallery, subtypes, positions, basics, edition, own: names, version }
    }

    /// The card with a name, finished or not.
    pub fn describe(&self, name: &str) -> Option<CardInfo> {
        self.find(name).map(|entry| self.info(entry))
    }

    /// What a picture's key stands for, as the card is in this index. No game or draft has a say in the answer.
    pub fn side(&self, key: &str) -> Option<Side> {
        let mut parts = key.split('-');
        let position = self.positions.get(&u64::from_str_radix(parts.next()?, 16).ok()?)?;
        self.sides(&self.gallery.entries()[*position]).into_iter().nth(parts.next()?.parse().ok()?)
    }

    /// Whether a picture's key came from this index.
    pub fn has_issued(&self, key: &str) -> bool {
        key.ends_with(&self.version)
    }

    /// No other index has the same.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub(super) fn info(&self, entry: &Entry) -> CardInfo {
        let (card, name) = (entry.printed().card, hashed(entry.name()));
        CardInfo {
            summary: serde_json::to_value(entry.summary()).expect("it holds only strings, numbers and lists"),
            pictures: (0..self.sides(entry).len()).map(|side| format!("{name:016x}-{side}-{}", self.version)).collect(),
            types: card.faces[0].types.words().collect(),
            makes: mana_made(card).types().map(ManaType::letter).collect(),
        }
    }

    fn sides(&self, entry: &Entry) -> Vec<Side> {
        let none = Edition::default();
        Side::of_card(entry.printed(), if self.is_own(entry) { &self.edition } else { &none })
    }

    pub(super) fn find(&self, name: &str) -> Option<&Entry> {
        let front = || self.positions.get(&hashed(name.split('/').next()?));
        self.positions.get(&hashed(name)).or_else(front).map(|&position| &self.gallery.entries()[position])
    }

    pub(super) fn entries(&self) -> &[Entry] {
        self.gallery.entries()
    }

    pub(super) fn search(&self, query: &Query) -> Vec<&Entry> {
        self.gallery.search(query)
    }

    pub(super) fn subtypes(&self) -> &[(Name, SubtypeKind)] {
        &self.subtypes
    }

    /// The basic land for each type of mana that has one.
    pub(super) fn basics(&self) -> impl Iterator<Item = (ManaType, &str)> {
        ManaType::ALL.into_iter().zip(&self.basics).filter_map(|(mana, name)| Some((mana, name.as_deref()?)))
    }

    pub(super) fn is_own(&self, entry: &Entry) -> bool {
        self.own.contains(entry.name())
    }

    /// The name of the user's set, if it has any cards.
    pub(super) fn set_name(&self) -> Option<&str> {
        (!self.own.is_empty()).then(|| self.edition.name.as_deref().unwrap_or("Your cards"))
    }
}

fn hashed(name: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(name_key(name))
}

/// The installed pool, which takes a moment to read, and so is read when it is first needed.
#[derive(Default)]
pub struct RealCards {
    read: Option<Reader>,
    index: OnceLock<Result<CardIndex, String>>,
}

type Reader = fn() -> Result<CardSet, String>;

impl RealCards {
    /// For a user who has installed it. The default is for one who has not.
    pub fn installed(read: Reader) -> Self {
        Self { read: Some(read), index: OnceLock::new() }
    }

    /// Its cards, unless nothing has needed them yet.
    pub fn if_read(&self) -> Option<&CardIndex> {
        self.index.get()?.as_ref().ok()
    }

    pub(crate) fn is_installed(&self) -> bool {
        self.read.is_some()
    }

    /// # Errors
    ///
    /// When it is not installed, or cannot be read.
    pub fn index(&self) -> Result<&CardIndex, String> {
        let read = self.read.ok_or("The real cards are not installed. `cardwright pool update` installs them.")?;
        let index = self.index.get_or_init(|| read().map(|set| CardIndex::new(set, CardSet::default())));
        index.as_ref().map_err(|reason| sentence(reason))
    }
}
