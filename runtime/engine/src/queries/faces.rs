//! Questions about doors (709.5), Adventures (715), prepare spells (722), battles (310) and merged permanents (730).

use cardwright_ir::{EventKind, Layout, Name, Types, Zone};

use super::Scope;
use super::value::{length, total};
use crate::floors::Position;
use crate::state::event::Detail;
use crate::state::faces::{Castable, Component};
use crate::state::ids::{Set, set_of};
use crate::state::object::{Flags, Identity, Object};
use crate::state::{PROTECTOR, SIEGE};
use crate::{AbilityId, Entity, Event, FaceId, Player};

impl<'p> Position<'p> {
    /// The doors of a permanent that are unlocked, or else those that are locked.
    pub(crate) fn doors_of(&self, object: &Object, unlocked: bool) -> impl Iterator<Item = u8> + use<> {
        let has_doors = object.is_in(Zone::Battlefield) && self.pool.doors(object.traits.form.face).is_some();
        let flags = object.flags;
        (0..2).filter(move |&door| has_doors && flags.contains(Flags::DOORS[usize::from(door)]) == unlocked)
    }

    pub(crate) fn door_name(&self, object: &Object, door: u8) -> &'p Name {
        &self.pool.face(self.pool.nth_face(self.face_of(object).card, door)).name
    }

    pub(crate) fn unlock_event(&self, player: Player, permanent: Entity, door: u8) -> Event {
        let detail = Detail::Name(self.door_name(self.record(permanent), door).symbol());
        Event { detail, ..self.event(EventKind::Unlock).by(player).of(permanent) }
    }

    /// The special action for each locked door of a permanent, with the door (709.5e).
    pub(crate) fn unlockings(&self, object: &Object) -> impl Iterator<Item = (u8, AbilityId)> + use<'p> {
        let doors = self.pool.doors(object.traits.form.face);
        self.doors_of(object, false).filter_map(move |door| Some((door, doors?.unlock[usize::from(door)]?)))
    }

    /// 722.2a
    pub(crate) fn prepare_spell_of(&self, object: &Object) -> Option<FaceId> {
        let info = self.face_of(object);
        info.other.filter(|_| info.layout == Layout::Preparation && !info.is_second)
    }

    /// Who may play something from exile by the rules alone.
    pub(crate) fn caster_of(&self, castable: Castable) -> Player {
        match castable {
            Castable::Adventure { player, .. } => player,
            Castable::Preparation { permanent, .. } => self.record(permanent).controller(),
        }
    }

    /// 310.8
    pub(crate) fn protector_of(&self, battle: Entity) -> Option<Player> {
        let index = usize::try_from(self.state.recall_number(battle, PROTECTOR) - 1).ok()?;
        Player::ALL.get(index).copied()
    }

    /// 310.8a, 310.11a
    pub(crate) fn possible_protectors(&self, battle: &Object) -> Set {
        match self.has_subtype(battle, SIEGE) {
            true => self.state.opponents(battle.controller()).map(Player::entity).collect(),
            false => set_of(battle.controller().entity()),
        }
    }

    /// The defending player, for an attack on a player, a planeswalker or a battle (508.5, 310.8d).
    pub(crate) fn defender_behind(&self, attacked: Entity) -> Player {
        let object = self.record(attacked);
        let protector = object.has_type(Types::BATTLE).then(|| self.protector_of(attacked));
        protector.flatten().unwrap_or(object.controller())
    }

    /// What a permanent is made of, the topmost first. It is empty unless that is several things.
    pub(crate) fn components_of(&self, permanent: Entity) -> &[Component] {
        self.state.merged.iter().find(|it| it.permanent == permanent).map_or(&[], |it| &it.components)
    }

    /// The face that a component would transform into (730.2i).
    pub(crate) fn other_side_of(&self, component: &Component) -> Option<FaceId> {
        let base = component.base.filter(|_| !component.flags.contains(Flags::FACE_DOWN))?;
        let alone = Object::new(component.identity, base, self.traits_of(base, Player::A));
        self.other_side(&Object { flags: component.flags, ..alone })
    }

    /// Whether a permanent is melded, or is merged with a double-faced card.
    pub(crate) fn is_partly_double_faced(&self, permanent: Entity) -> bool {
        self.components_of(permanent).iter().any(|it| it.base.is_none() || self.other_side_of(it).is_some())
    }

    pub(crate) fn mutations_of(&self, permanent: Entity) -> i32 {
        length(self.components_of(permanent).iter().filter(|it| it.base.is_some()).skip(1).count())
    }

    /// That of the two front faces. A copy has none (712.8g).
    pub(crate) fn melded_mana_value(&self, permanent: Entity) -> i32 {
        let components = self.components_of(permanent);
        let pair = components.windows(2).find(|pair| pair[1].base.is_none()).unwrap_or_default();
        total(
            pair.iter().map(|it| {
                if let Identity::Card(front) = it.identity { self.pool.face_info(front).mana_value } else { 0 }
            }),
        )
    }
}

impl Scope<'_> {
    /// Adds the other cards that a merged permanent became, where a reference follows it off the battlefield (730.3c).
    #[cold]
    pub(crate) fn add_unmerged(&self, references: &mut Set) {
        for &(top, other) in self.game.state.unmerged.iter().filter(|pair| self.env.trail.contains(&pair.0)) {
            let leads_there = |&it: &Entity| it == top || self.game.record(it).link == Some(top);
            if references.iter().any(leads_there) && !references.contains(&other) {
                references.push(other);
            }
        }
    }
}
