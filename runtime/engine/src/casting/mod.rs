//! Casting spells, playing lands and activating abilities (305, 601, 602).

mod activation;
mod bill;
mod cast;
mod glance;
mod hand;
mod legality;
mod offer;
mod paying;
mod readiness;
mod ways;

pub(crate) use activation::Activation;
pub(crate) use bill::Bill;
pub(crate) use cast::Cast;
pub(crate) use offer::SURPRISES;
pub(crate) use readiness::{Changes, Readiness};
pub(crate) use ways::Grant;
