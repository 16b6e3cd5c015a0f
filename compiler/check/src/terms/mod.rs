//! Lowers terms: descriptions, references, choices, places, times and numbers.

mod describe;
mod modifiers;
mod numbers;
mod pick;
mod places;
mod pronouns;
mod quantities;
mod references;

pub(crate) use describe::{Description, Habitat};
pub(crate) use modifiers::{VARIANTS, expect};
pub(crate) use numbers::{Counters, is_number};
pub(crate) use pick::{Picking, is_choice};
pub(crate) use places::{is_place, is_time};
pub(crate) use quantities::Bounds;
pub(crate) use references::{attribute_of, is_reference};
