//! The lists of characteristics, which objects share.

use std::hash::Hash;
use std::sync::Arc;

use cardwright_ir::{Keywords, Symbol, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::object::{Form, Held, Summary};
use crate::pool::builtin::{is_land_ability, land_ability};
use crate::{AbilityId, FaceId, Quality};

/// The characteristics that are lists. They are shared between objects, so that an object's record has a fixed size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Details {
    /// Exceptions to copying, which are themselves copiable (707.9b).
    pub overlays: Vec<FaceId>,
    /// What the ability that put it face down lists for it, while it stays so (708.2).
    pub face_down: Option<FaceId>,
    /// The face whose name it has in place of its own.
    pub namesake: Option<FaceId>,
    /// The keywords that it can't gain (113.11), built in and not.
    pub withheld: (Keywords, Vec<Symbol>),
    /// The power and toughness that a token was created with, where its face leaves them open.
    pub size: Option<(i32, i32)>,
    /// The components that are merged under it, whose abilities it has (702.140e).
    pub under: Vec<Form>,
    /// The power and toughness that effects have set, if any card asks.
    pub set_size: Option<[i32; 2]>,
    pub subtypes: SmallVec<[Symbol; 3]>,
    pub every_creature_type: bool,
    pub abilities: SmallVec<[Held; 2]>,
    /// Words of its text that stand for others, oldest change first (612).
    pub rewording: Vec<(Quality, Quality)>,
    pub digest: Digest,
}

/// What follows from the lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest {
    pub summary: Summary,
    /// What it does, or what it targets, as a spell.
    pub spell: Option<AbilityId>,
}

impl Details {
    pub fn add_subtype(&mut self, subtype: Symbol) {
        if !self.subtypes.contains(&subtype) {
            self.subtypes.push(subtype);
        }
    }

    /// Gives a land the mana abilities of its basic land types, and no others of the kind (305.6).
    pub fn renew_land_abilities(&mut self, types: Types) {
        self.abilities.retain(|held| !is_land_ability(held.ability));
        if types.contains(Types::LAND) {
            self.abilities.extend(self.subtypes.iter().filter_map(|&subtype| land_ability(subtype)).map(Held::from));
        }
    }
}

/// The lists that a game's objects have had, other than those of faces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forms {
    /// Each with its hash.
    pub details: Vec<(u64, Arc<Details>)>,
}
