//! The body of version 1, in the postcard encoding, which stores a field or a variant by its position.
//!
//! Each part is rewritten as version 2 would have stored it, and then read as that. So whatever lets a version 2 card
//! open after the IR changes serves these too.

mod schema;
mod transcode;

use std::cell::Cell;

use serde::Deserialize;

use self::transcode::{Next, Shape};
use super::{CardSet, LoadError, Unfinished, malformed, version2};

#[derive(Deserialize)]
struct Contents<'a> {
    #[serde(borrow)]
    subtypes: Vec<(&'a str, u8)>,
    unfinished: Vec<(&'a str, &'a str)>,
    cards: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    name: &'a str,
    faces: Option<[&'a str; 2]>,
    bytes: &'a [u8],
}

const SUBTYPE_KINDS: [&str; 6] = ["Artifact", "Creature", "Enchantment", "Land", "Planeswalker", "Spell"];

pub(super) fn read(body: &[u8], is_wanted: &mut dyn FnMut(&str) -> bool) -> Result<CardSet, LoadError> {
    let contents: Contents<'_> = postcard::from_bytes(body).map_err(malformed)?;
    let mut set = CardSet::default();
    for (name, kind) in contents.subtypes {
        let kind = SUBTYPE_KINDS.get(usize::from(kind)).ok_or_else(|| malformed("a subtype is of no known kind"))?;
        set.subtypes.extend(version2::subtype(name, kind));
    }
    let unfinished = contents.unfinished.into_iter().filter(|(name, _)| is_wanted(name));
    set.unfinished.extend(unfinished.map(|(name, reason)| Unfinished::new(name, reason.into())));
    for entry in contents.cards {
        if is_wanted(entry.name) || entry.faces.into_iter().flatten().any(&mut *is_wanted) {
            let card = version2::decode(&named(&schema::CARD, entry.bytes)?).map_err(LoadError::Malformed)?;
            card.validate()?;
            set.cards.push(card);
        }
    }
    Ok(set)
}

fn named(shape: &'static Shape, bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
    let mut named = Vec::with_capacity(4 * bytes.len());
    rmp_serde::encode::write_named(&mut named, &Next::new(shape, &Cell::new(bytes))).map_err(malformed)?;
    Ok(named)
}
