//! Commanders (903), cards outside the game (400.11) and dungeons (309).

use cardwright_ir::{Filter, Procedure, Status, Trigger, Zone, Zones};

use super::triggers::trigger_of;
use super::value::total;
use crate::floors::Position;
use crate::state::command::Venture;
use crate::state::ids::Set;
use crate::state::object::{Flags, Held, Identity, Object};
use crate::{AbilityId, CardId, Entity, Player, Variant};

/// A room of a dungeon.
pub(crate) struct Room<'p> {
    pub ability: AbilityId,
    pub name: &'p str,
    pub leads_to: &'p [u8],
}

impl<'p> Position<'p> {
    pub(crate) fn card_of(&self, object: &Object) -> Option<CardId> {
        if let Identity::Card(face) = object.identity { Some(self.pool.face_info(face).card) } else { None }
    }

    /// Which of the game's commanders an object is, or was.
    pub(crate) fn commander_at(&self, object: &Object) -> Option<usize> {
        let card = object.is(Flags::COMMANDER).then(|| self.card_of(object))??;
        self.state.commanders.iter().position(|it| (it.owner, it.card) == (object.owner, card))
    }

    /// Likewise for a permanent, of which the commander may be only one component (903.3c).
    pub(crate) fn commander_in(&self, permanent: Entity) -> Option<usize> {
        let object = self.record(permanent);
        let part = self.components_of(permanent).iter().find(|it| it.flags.contains(Flags::COMMANDER));
        self.commander_at(&Object { identity: part.map_or(object.identity, |it| it.identity), ..*object })
    }

    /// Which commander a spell is, if it is being cast from the command zone (903.8).
    pub(crate) fn taxed_commander(&self, spell: &Object) -> Option<usize> {
        if spell.cast_from == Some(Zone::Command) { self.commander_at(spell) } else { None }
    }

    /// How often a commander, or any of a player's, has been cast from the command zone.
    pub(crate) fn command_casts(&self, entity: Entity) -> i32 {
        let commanders = &self.state.commanders;
        match entity.player() {
            Some(player) => total(commanders.iter().filter(|it| it.owner == player).map(|it| it.casts)),
            None => self.commander_at(self.record(entity)).map_or(0, |at| commanders[at].casts),
        }
    }

    /// Those of some zones in which a player's effect can find objects. No wish reaches outside a Commander game
    /// (903.11), and one who controls a player cannot see what they have there (723.4).
    pub(crate) fn within_reach(&self, zones: Zones, player: Player) -> Zones {
        let can_wish = self.state.variant != Variant::Commander && self.state.decider_for(player) == player;
        if can_wish { zones.searched() } else { zones - Zones::OUTSIDE }
    }

    /// The cards that a player could reveal as their companion (702.139a).
    pub(crate) fn possible_companions(&self, player: Player) -> Set {
        let is_fulfilled = |card: Entity, held: &Held| {
            self.activated(held.ability).is_some_and(|it| it.procedure == Procedure::Companion)
                && self.held_scope(card, held).all_hold(&self.pool.ability(held.ability).conditions)
        };
        let is_open = |&card: &Entity| {
            self.details_of(self.record(card)).abilities.iter().any(|held| is_fulfilled(card, held))
                && (self.state.variant != Variant::Commander || self.fits_commander_deck(card))
        };
        self.state.seat(player).sideboard.iter().copied().filter(is_open).collect()
    }

    /// 903.11a
    fn fits_commander_deck(&self, outsider: Entity) -> bool {
        let outsider = self.record(outsider);
        let is_namesake =
            |it: &Object| (it.identity, it.owner) == (outsider.identity, outsider.owner) && !it.is_in(Zone::Outside);
        let colors = self.state.seat(outsider.owner).color_identity;
        self.card_of(outsider).is_some_and(|card| colors.contains(self.pool.card(card).color_identity()))
            && !self.state.objects.0.iter().any(is_namesake)
    }

    pub(crate) fn room(&self, Venture { dungeon, room }: Venture) -> Room<'p> {
        let ability = self.details_of(self.record(dungeon)).abilities[usize::from(room)].ability;
        match trigger_of(self.pool.ability(ability)) {
            Some(Trigger::Room { name, leads_to }) => Room { ability, name, leads_to },
            _ => unreachable!("a valid card ventures only into dungeons"),
        }
    }

    /// The dungeon in whose bottommost room a player is.
    pub(crate) fn finished_dungeon(&self, player: Player) -> Option<Entity> {
        self.state.seat(player).venture.filter(|&it| self.room(it).leads_to.is_empty()).map(|it| it.dungeon)
    }

    /// Whether a room's ability has triggered, and not yet left the stack (704.5t).
    pub(crate) fn is_exploring(&self, dungeon: Entity) -> bool {
        let owner = self.record(dungeon).owner;
        self.plain_scope(dungeon, owner).matches(&Filter::Status(Status::Triggering), dungeon)
    }
}
