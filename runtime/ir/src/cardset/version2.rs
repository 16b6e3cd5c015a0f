//! The body of version 2, in MessagePack, with every field, variant and flag under its name.
//!
//! A card's bytes are a document of their own, so that a reader can pass over the cards that it does not need. A card
//! with anything that the reader does not know is refused, alone. Outside the cards an unknown field is passed over, so
//! that is the place for what makes no difference to play.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;
use rmp_serde::decode::{Deserializer, ReadRefReader};
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use super::{CardSet, LoadError, MAX_NESTING, Unfinished, malformed};
use crate::{Art, ArtSource, Card, Definitions, Edition, Name, Provenance, REVISION, SubtypeKind};

/// Fewer cards than this are not worth handing to another thread.
const CARDS_PER_TASK: usize = 128;

/// `Kind` is a [`SubtypeKind`], which is read as a word in case it is a later one.
#[derive(Serialize, Deserialize)]
struct Contents<'a, Kind> {
    #[serde(borrow)]
    subtypes: Vec<(&'a str, Kind)>,
    /// Each name with its reason.
    unfinished: Vec<(&'a str, &'a str)>,
    provenances: Vec<StoredProvenance>,
    cards: Vec<Entry<'a>>,
    #[serde(default)]
    edition: Edition,
    /// The name and the bytes of each unfinished card that can be drawn.
    #[serde(default)]
    drafts: Vec<(&'a str, &'a Bytes)>,
    /// A card's name, the position of a face, and its picture.
    #[serde(default)]
    pictures: Vec<(&'a str, usize, &'a Bytes)>,
}

#[derive(Serialize, Deserialize)]
struct StoredProvenance {
    revision: u32,
    definitions: Option<Arc<[Definitions]>>,
}

/// A card's name, those of its faces if it has several, the position of its provenance, and its bytes.
#[derive(Serialize, Deserialize)]
struct Entry<'a>(&'a str, Vec<&'a str>, usize, &'a Bytes);

pub(super) fn write(set: &CardSet) -> Vec<u8> {
    let encoded: Vec<Vec<u8>> = set.cards.iter().map(encode).collect();
    let (mut provenances, mut positions, mut cards) = (Vec::new(), HashMap::new(), Vec::new());
    let mut encoded = encoded.iter();
    for run in set.cards.chunk_by(|first, second| first.provenance == second.provenance) {
        let position = *positions.entry(&run[0].provenance).or_insert_with_key(|it| {
            provenances.push(StoredProvenance { revision: it.revision, definitions: it.definitions.clone() });
            provenances.len() - 1
        });
        for (card, bytes) in run.iter().zip(&mut encoded) {
            let faces = card.faces.iter().filter(|_| card.faces.len() > 1).map(|face| face.name.as_str());
            cards.push(Entry(card.name.as_str(), faces.collect(), position, Bytes::new(bytes)));
        }
    }
    let subtypes = set.subtypes.iter().map(|(name, kind)| (name.in_full(), kind)).collect();
    let unfinished = set.unfinished.iter().map(|card| (card.name.as_str(), card.reason.as_str())).collect();
    let drafts = set.unfinished.iter().filter_map(|card| Some((card.name.as_str(), card.draft.as_deref()?)));
    let pictures = set.cards.iter().chain(drafts.clone().map(|(_, card)| card)).flat_map(pictures_of).collect();
    let drafts: Vec<_> = drafts.map(|(name, card)| (name, encode(card))).collect();
    let drafts = drafts.iter().map(|(name, bytes)| (*name, Bytes::new(bytes))).collect();
    encode(&Contents { subtypes, unfinished, provenances, cards, edition: set.edition.clone(), drafts, pictures })
}

fn pictures_of(card: &Card) -> impl Iterator<Item = (&str, usize, &Bytes)> {
    (0..card.faces.len()).filter_map(|face| match &card.illustration(face).art {
        Some(Art { source: ArtSource::Stored(bytes), .. }) => Some((card.name.as_str(), face, Bytes::new(bytes))),
        _ => None,
    })
}

fn attach_pictures(set: &mut CardSet, pictures: Vec<(&str, usize, &Bytes)>) {
    let pictures: BTreeMap<_, _> = pictures.into_iter().map(|(name, face, bytes)| ((name, face), bytes)).collect();
    for card in set.printed_mut().filter(|card| card.printing.is_some()) {
        let name = card.name.clone();
        for (face, art) in card.art_mut() {
            if let Some(bytes) = pictures.get(&(name.as_str(), face)) {
                art.source = ArtSource::Stored(bytes[..].into());
            }
        }
    }
}

pub(super) fn read(body: &[u8], is_wanted: &mut dyn FnMut(&str) -> bool) -> Result<CardSet, LoadError> {
    let contents = Contents::<&str>::deserialize(&mut reader(body)).map_err(malformed)?;
    let mut set = CardSet { edition: contents.edition, ..CardSet::default() };
    set.subtypes.extend(contents.subtypes.into_iter().filter_map(|(name, kind)| subtype(name, kind)));
    let unfinished = contents.unfinished.into_iter().filter(|(name, _)| is_wanted(name));
    let drafts: BTreeMap<&str, &Bytes> = contents.drafts.into_iter().collect();
    set.unfinished.extend(unfinished.map(|(name, reason)| {
        let draft = drafts.get(name).and_then(|bytes| decode(bytes).ok()).filter(|card| card.validate().is_ok());
        Unfinished { draft: draft.map(Box::new), ..Unfinished::new(name, reason.into()) }
    }));
    let listed = set.unfinished.len();
    let mut entries = contents.cards;
    entries.retain(|Entry(name, faces, ..)| is_wanted(name) || faces.iter().any(|face| is_wanted(face)));
    let checked = |Entry(.., bytes): &Entry<'_>| decode(bytes).map(|card| card.validate().map(|()| card));
    let decoded: Vec<_> = entries.par_iter().with_min_len(CARDS_PER_TASK).map(checked).collect();
    for (Entry(name, _, position, _), card) in entries.into_iter().zip(decoded) {
        let StoredProvenance { revision, definitions } =
            contents.provenances.get(position).ok_or_else(|| malformed("a card's provenance is missing"))?;
        let card = card.and_then(|validated| match validated {
            Err(invalid) if *revision > REVISION => Err(invalid.problem.to_owned()),
            validated => Ok(validated),
        });
        match card {
            Ok(card) => {
                let provenance = Provenance { revision: *revision, definitions: definitions.clone() };
                set.cards.push(Card { provenance, ..card? });
            }
            Err(cause) => {
                let reason = format!("this release cannot read its compiled form ({cause}); update Cardwright");
                set.unfinished.push(Unfinished::new(name, reason));
            }
        }
    }
    if set.unfinished.len() > listed {
        set.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
    }
    attach_pictures(&mut set, contents.pictures);
    Ok(set)
}

/// Nothing, for a kind that only a later release knows. A card that has it also has its card type, and is refused.
pub(super) fn subtype(name: &str, kind: &str) -> Option<(Name, SubtypeKind)> {
    let kind: StrDeserializer<'_, Error> = kind.into_deserializer();
    Some((name.into(), SubtypeKind::deserialize(kind).ok()?))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("the IR holds only what MessagePack can encode")
}

fn reader(bytes: &[u8]) -> Deserializer<ReadRefReader<'_, [u8]>> {
    let mut reader = Deserializer::from_read_ref(bytes);
    // This bounds what is passed over. The IR's own terms have their limit.
    reader.set_max_depth(MAX_NESTING);
    reader
}

/// A card, or why it can't be read in full.
pub(super) fn decode(bytes: &[u8]) -> Result<Card, String> {
    // Serde goes on to list every field or variant that there is.
    Card::deserialize(&mut reader(bytes)).map_err(|error| error.to_string().split(", expected ").take(1).collect())
}
