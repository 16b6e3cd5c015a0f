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
pub(crate) use numbers::X;
pub(crate) use pick::Picking;
pub(crate) use places::Time;

pub(crate) use quantities::{Bounds, Times};
