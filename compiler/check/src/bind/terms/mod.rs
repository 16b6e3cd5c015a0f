//! Binds a term as the type that its slot asks for.

mod amounts;
mod characteristics;
mod costs;
mod descriptions;
mod keywords;
mod mana;
mod numbers;
mod places;
mod qualities;
mod things;
mod tokens;

pub(super) use characteristics::{is_size, printed_size};
pub(super) use mana::{is_mana, mana_cost};
pub(super) use numbers::is_number;
pub(super) use places::{is_time, is_zone};
pub(super) use qualities::{attribute_of, is_quality};
pub(super) use things::{is_host, pronoun};
