//! What is kept about cards that wait in exile to be cast (715, 722), and about permanents made of several (730).

use cardwright_ir::{Place, Zone};
use serde::{Deserialize, Serialize};

use super::object::{Flags, Form, Identity};
use crate::state::ids::Timestamp;
use crate::{Entity, Player};

/// Something in exile that the rules themselves let a player play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Castable {
    /// A card that this player cast as an Adventure (715.3d).
    Adventure { card: Entity, player: Player },
    /// The copy of a prepared permanent's spell (722.3c).
    Preparation { copy: Entity, permanent: Entity },
}

impl Castable {
    pub fn card(self) -> Entity {
        match self {
            Self::Adventure { card, .. } | Self::Preparation { copy: card, .. } => card,
        }
    }
}

/// One of the cards or tokens that a merged or melded permanent is made of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Component {
    pub identity: Identity,
    /// Its copiable values. The second card of a melded pair has none of its own.
    pub base: Option<Form>,
    /// Some of [`Self::OWN_FLAGS`].
    pub flags: Flags,
    /// When it was merged with the rest. The first has no such time.
    pub merged_at: Option<Timestamp>,
}

impl Component {
    /// What is true of one component, and need not be of the others.
    pub const OWN_FLAGS: Flags =
        Flags::FACE_DOWN.union(Flags::DOUBLE_FACED).union(Flags::TURNED).union(Flags::COMMANDER);
}

/// A merged or melded permanent. It is kept after the permanent has left, as last known information.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Merged {
    pub permanent: Entity,
    /// The topmost first.
    pub components: Vec<Component>,
    /// Where the rest of it goes, if its commander is going to the command zone instead (903.9c).
    pub rest_to: Option<(Zone, Place)>,
}
