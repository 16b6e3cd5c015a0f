//! The parts of an object's traits, finely enough to tell whether one effect could depend on another (613.8a).

use bitflags::bitflags;
use cardwright_ir::{Keywords, Types};
use serde::{Deserialize, Serialize};

use super::masks::Layers;
use super::object::Traits;

bitflags! {
    /// Unlike things can share a bit, so two sets that do not meet have nothing in common, and two that do may have.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Aspects: u64 {
        const TYPES = 0xffff;
        const SUBTYPES = 0xffff << 16;
        const KEYWORDS = 0xff_ffff << 32;
        const COLORS = 1 << 56;
        const ABILITIES = 1 << 57;
        const CONTROLLER = 1 << 58;
        const SIZE = 1 << 59;
        /// What only copying changes, such as the name and the mana cost.
        const FACE = 1 << 60;
    }
}

/// Some aspects for each layer.
pub(crate) type ByLayer = [Aspects; Layers::COUNT];

impl Aspects {
    pub(crate) fn types(types: Types) -> Self {
        Self::from_bits_retain(types.bits().into())
    }

    /// The subtypes that have these [hints](super::object::hint_of).
    pub(crate) fn subtypes(hints: u16) -> Self {
        Self::from_bits_retain(u64::from(hints) << 16)
    }

    pub(crate) fn keywords(keywords: Keywords) -> Self {
        Self::from_bits_retain(u64::from(keywords.bits() | keywords.bits() >> 24) << 32) & Self::KEYWORDS
    }

    /// Those in which two sets of traits may differ.
    pub(crate) fn between(one: &Traits, other: &Traits) -> Self {
        let mut aspects = Self::types(one.types ^ other.types) | Self::keywords(one.keywords ^ other.keywords);
        aspects.set(Self::SUBTYPES | Self::ABILITIES | Self::FACE, one.form != other.form);
        aspects.set(Self::COLORS, one.colors != other.colors);
        aspects.set(Self::CONTROLLER, one.controller != other.controller);
        aspects.set(Self::SIZE, (one.power, one.toughness) != (other.power, other.toughness));
        aspects
    }
}

/// Whether they have an aspect in common in some layer.
pub(crate) fn meet(one: &ByLayer, other: &ByLayer) -> bool {
    !one.iter().zip(other).fold(Aspects::empty(), |common, (one, other)| common | *one & *other).is_empty()
}

pub(crate) fn unite(all: &mut ByLayer, more: &ByLayer) {
    all.iter_mut().zip(more).for_each(|(all, more)| *all |= *more);
}
