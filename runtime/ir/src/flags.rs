//! How a set of flags is stored: by the names of its members, so that a bit's position is no part of any file.
//!
//! A set that stands for all of something is stored as that whole, and so gains the members that a later release adds:
//! `ANY`, or `ANY -HAND` for anywhere but a hand. Formats for people, such as JSON, list the members.

use std::fmt;
use std::marker::PhantomData;

use bitflags::Flags;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Circumstances, Colors, Keywords, ManaTypes, Steps, Types, Zones};

pub(crate) trait Named: Flags + Copy {
    /// Each whole with its name, and how many of its members a set may lack and still mean "all but those".
    const WHOLES: &[(&str, Self, usize)];

    /// The stored form, as written by a release that knew only the flags in `known`.
    fn spell(self, known: Self) -> String {
        let as_whole = Self::WHOLES.iter().find_map(|&(name, whole, most_lacking)| {
            let lacking = whole.intersection(known).difference(self);
            (whole.contains(self) && lacking.iter_names().count() <= most_lacking).then_some((name, lacking))
        });
        match as_whole {
            Some((name, lacking)) => lacking.iter_names().fold(name.to_owned(), |text, (it, _)| text + " -" + it),
            None => self.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join(" "),
        }
    }
}

struct Spelling<F>(PhantomData<F>);

impl<F: Named> Visitor<'_> for Spelling<F> {
    type Value = F;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the names of some flags")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<F, E> {
        let named = |name: &str| {
            let whole = F::WHOLES.iter().find(|whole| whole.0 == name).map(|whole| whole.1);
            whole.or_else(|| F::from_name(name)).ok_or_else(|| E::custom(format_args!("unknown flag `{name}`")))
        };
        text.split_ascii_whitespace().try_fold(F::empty(), |set, word| match word.strip_prefix('-') {
            Some(lacking) => Ok(set.difference(named(lacking)?)),
            None => Ok(set.union(named(word)?)),
        })
    }
}

macro_rules! store_by_name {
    ($($set:ident: $wholes:expr;)*) => {$(
        impl Named for $set {
            const WHOLES: &[(&str, Self, usize)] = &$wholes;
        }

        impl Serialize for $set {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match serializer.is_human_readable() {
                    true => bitflags::serde::serialize(self, serializer),
                    false => serializer.serialize_str(&self.spell(Self::all())),
                }
            }
        }

        impl<'de> Deserialize<'de> for $set {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match deserializer.is_human_readable() {
                    true => bitflags::serde::deserialize(deserializer),
                    false => deserializer.deserialize_str(Spelling(PhantomData)),
                }
            }
        }
    )*};
}

store_by_name! {
    Zones: [("ANY", Self::all(), 2)];
    Steps: [("ANY", Self::all(), 2)];
    Types: [("CARD_TYPES", Self::CARD_TYPES, 0), ("PERMANENT", Self::PERMANENT, 0)];
    Colors: [];
    ManaTypes: [];
    Keywords: [];
    Circumstances: [];
}
