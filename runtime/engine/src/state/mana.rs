//! Mana in a pool.

use cardwright_ir::{ManaType, ManaTypes};
use serde::{Deserialize, Serialize};

use crate::Entity;
use crate::pool::RestrictionId;

/// Some mana in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mana {
    pub kind: ManaType,
    pub amount: u32,
    pub source: Entity,
    pub is_snow: bool,
    pub restriction: Option<RestrictionId>,
}

pub(crate) fn first_type(types: ManaTypes) -> ManaType {
    ManaType::ALL[(types.bits().trailing_zeros() as usize).min(ManaType::ALL.len() - 1)]
}
