//! Reads postcard's bytes by a schema, and gives each part its name. It uses none of the IR's structure.

use std::cell::Cell;

use serde::ser::{Error, SerializeMap};
use serde::{Deserialize, Serialize, Serializer};

use crate::cardset::MAX_NESTING;
use crate::flags::Named;

/// What some bytes hold.
pub(super) enum Shape {
    Bool,
    Byte,
    Natural,
    Integer,
    Text,
    Optional(&'static Shape),
    List(&'static Shape),
    Tuple(&'static [&'static Shape]),
    Record(&'static [(&'static str, &'static Shape)]),
    Choice(&'static [(&'static str, Option<&'static Shape>)]),
    Flags(FlagTable),
}

pub(super) struct FlagTable {
    pub is_byte: bool,
    /// From the lowest bit.
    pub names: &'static [&'static str],
    pub spell: fn(&[&str], u32) -> String,
}

/// The flags that some bits stood for, as they are stored today.
pub(super) fn spell_flags<F: Named>(names: &[&str], bits: u32) -> String {
    let among = |bits: u32| {
        let set = names.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        set.map(|(_, name)| F::from_name(name).expect("a stored flag keeps its name")).fold(F::empty(), F::union)
    };
    among(bits).spell(among(u32::MAX))
}

/// The next value of some bytes. To serialise it is to read it.
#[derive(Clone, Copy)]
pub(super) struct Next<'r, 'b> {
    shape: &'static Shape,
    bytes: &'r Cell<&'b [u8]>,
    depth: usize,
}

impl<'r, 'b> Next<'r, 'b> {
    pub fn new(shape: &'static Shape, bytes: &'r Cell<&'b [u8]>) -> Self {
        Self { shape, bytes, depth: 0 }
    }

    fn take<T: Deserialize<'b>, E: Error>(self) -> Result<T, E> {
        let (value, rest) = postcard::take_from_bytes(self.bytes.get()).map_err(E::custom)?;
        self.bytes.set(rest);
        Ok(value)
    }

    fn part(self, shape: &'static Shape) -> Self {
        Self { shape, depth: self.depth + usize::from(matches!(shape, Shape::Record(_) | Shape::Choice(_))), ..self }
    }

    fn list<S: Serializer>(self, item: &'static Shape, serializer: S) -> Result<S::Ok, S::Error> {
        match self.take::<usize, _>()? {
            length if length > self.bytes.get().len() => Err(Error::custom("a list is longer than its card")),
            length => serializer.collect_seq((0..length).map(|_| self.part(item))),
        }
    }

    fn record<S: Serializer>(self, fields: &[(&str, &'static Shape)], serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(Some(fields.len()))?;
        fields.iter().try_for_each(|&(name, shape)| record.serialize_entry(name, &self.part(shape)))?;
        record.end()
    }

    fn choice<S: Serializer>(
        self,
        variants: &[(&'static str, Option<&'static Shape>)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let index: u32 = self.take()?;
        match *variants.get(index as usize).ok_or_else(|| Error::custom("a term is of no known kind"))? {
            (name, None) => serializer.serialize_unit_variant("", index, name),
            (name, Some(content)) => serializer.serialize_newtype_variant("", index, name, &self.part(content)),
        }
    }

    fn scalar<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.shape {
            Shape::Bool => serializer.serialize_bool(self.take()?),
            Shape::Byte => serializer.serialize_u8(self.take()?),
            Shape::Natural => serializer.serialize_u32(self.take()?),
            Shape::Integer => serializer.serialize_i32(self.take()?),
            Shape::Flags(FlagTable { is_byte, names, spell }) => {
                let bits = if *is_byte { self.take::<u8, _>()?.into() } else { self.take()? };
                serializer.serialize_str(&spell(names, bits))
            }
            _ => serializer.serialize_str(self.take()?),
        }
    }
}

impl Serialize for Next<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self.shape {
            _ if self.depth > MAX_NESTING => Err(Error::custom("an ability nests too deeply")),
            Shape::Optional(inner) => self.take::<bool, _>()?.then(|| self.part(inner)).serialize(serializer),
            Shape::List(item) => self.list(item, serializer),
            Shape::Tuple(parts) => serializer.collect_seq(parts.iter().map(|part| self.part(part))),
            Shape::Record(fields) => self.record(fields, serializer),
            Shape::Choice(variants) => self.choice(variants, serializer),
            _ => self.scalar(serializer),
        }
    }
}
