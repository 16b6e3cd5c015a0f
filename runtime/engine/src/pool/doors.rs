//! The doors of a Room: a split card that is a permanent (709.5).

use cardwright_ir::{
    Ability, AbilityKind, Action, Activated, Body, Card, Cost, Face, Layout, Procedure, Selector, Timing, Types,
};

use super::builtin;
use crate::state::object::Flags;
use crate::{AbilityId, FaceId, Pool};

pub(crate) struct Doors {
    /// What the permanent is with neither door unlocked, with the left, with the right, and with both.
    pub faces: [FaceId; 4],
    /// The special action that unlocks each. A door with no mana cost has none.
    pub unlock: [Option<AbilityId>; 2],
}

impl Doors {
    pub fn shown(&self, flags: Flags) -> FaceId {
        let [left, right] = Flags::DOORS.map(|door| usize::from(flags.contains(door)));
        self.faces[left + 2 * right]
    }

    pub fn whole(&self) -> FaceId {
        self.faces[3]
    }
}

pub(crate) fn has_doors(card: &Card) -> bool {
    card.layout == Layout::Split && card.faces[0].types.intersects(Types::PERMANENT)
}

/// Only the shared type line is left when both doors are locked.
pub(crate) fn locked(whole: &Face) -> Face {
    let mut locked = Face::new("", whole.types);
    locked.subtypes.clone_from(&whole.subtypes);
    locked
}

/// 709.5e
pub(crate) fn unlocking(door: &Face) -> Option<Ability> {
    let mut cost = Cost::default();
    cost.mana = door.cost.clone()?;
    let text = format!("{}: Unlock {}.", cost.mana, door.name);
    let unlock = Action::Unlock { player: Selector::You, what: Selector::This };
    let mut action = Activated::new(cost, Body::of_steps(vec![unlock.into()]));
    (action.timing, action.procedure) = (Timing::Sorcery, Procedure::SpecialAction);
    Some(builtin::ability(AbilityKind::Activated(action), text))
}

impl Pool {
    /// The doors of the card that a face is of.
    #[inline]
    pub(crate) fn doors(&self, face: FaceId) -> Option<&Doors> {
        let info = self.face_info(face);
        if info.layout == Layout::Split { self.card_info(info.card).doors.as_ref() } else { None }
    }

    /// Which door an ability unlocks, if it is that special action: 0 is the left (709.5e).
    pub fn door_unlocked_by(&self, ability: AbilityId) -> Option<u8> {
        self.info(ability).door
    }
}
