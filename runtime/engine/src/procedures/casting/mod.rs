//! Casting spells, playing lands and activating abilities (305, 601, 602).

pub(crate) mod activation;
pub(crate) mod cast;
pub(crate) mod paying;
pub(crate) mod payment;
