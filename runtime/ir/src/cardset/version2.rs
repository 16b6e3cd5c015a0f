//! The body of version 2, in MessagePack, with every field, variant and flag under its name.
//!
//! A card's bytes are a document of their own, so that a reader can pass over the cards that it does not need. A card
//! with anything that the reader does not know is refused, alone. Outside the cards an unknown field is passed over, so
//! that is the place for what makes no difference to play.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;
use rmp_serde::decode::{Deserializer, ReadRefReader};
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use super::{CardSet, LoadError, MAX_NESTING, Unfinished, malformed};
use crate::{Card, Definitions, Name, Provenance, REVISION, SubtypeKind};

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
    encode(&Contents { subtypes, unfinished, provenances, cards })
}

pub(super) fn read(body: &[u8], is_wanted: &mut dyn FnMut(&str) -> bool) -> Result<CardSet, LoadError> {
    let contents = Contents::<&str>::deserialize(&mut reader(body)).map_err(malformed)?;
    let mut set = CardSet::default();
    set.subtypes.extend(contents.subtypes.into_iter().filter_map(|(name, kind)| subtype(name, kind)));
    let unfinished = contents.unfinished.into_iter().filter(|(name, _)| is_wanted(name));
    set.unfinished.extend(unfinished.map(|(name, reason)| Unfinished::new(name, reason.into())));
    let drafts = set.unfinished.len();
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
    if set.unfinished.len() > drafts {
        set.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
    }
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
