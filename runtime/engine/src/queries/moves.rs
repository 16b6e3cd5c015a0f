//! Where a move would take an object, and whether it can be made.

use cardwright_ir::{Arrival, Destination, EventKind, Keywords, Layout, Symbol, Types, Zone, Zones};

use super::Scope;
use crate::floors::Position;
use crate::state::event::Detail;
use crate::state::ids::Set;
use crate::state::object::{Flags, Identity, Object};
use crate::{Entity, Event, Player};

/// A [`Destination`], worked out for one object.
#[derive(Clone, Debug)]
pub(crate) struct Landing {
    pub zone: Zone,
    pub detail: Detail,
    pub controller: Option<Player>,
    pub flags: Flags,
    /// It undoes whatever has said that it enters tapped.
    pub is_untapped: bool,
    /// `UNSTACKED` where it was to be attached to something that is not there.
    pub host: Option<Entity>,
    /// What it may attack, if not anything.
    pub defenders: Option<Vec<Entity>>,
    pub counters: Vec<(Symbol, i32)>,
}

impl From<Zone> for Landing {
    fn from(zone: Zone) -> Self {
        Self {
            zone,
            detail: Detail::None,
            controller: None,
            flags: Flags::empty(),
            is_untapped: false,
            host: None,
            defenders: None,
            counters: Vec::new(),
        }
    }
}

impl Landing {
    pub fn battlefield(controller: Player) -> Self {
        Self { controller: Some(controller), ..Zone::Battlefield.into() }
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn landing(&self, destination: &Destination) -> Landing {
        let detail = match destination {
            Destination::Battlefield(arrival) => {
                let landing = self.arrival(arrival);
                return Landing { controller: landing.controller.or(Some(self.you)), ..landing };
            }
            Destination::Exile { face_down: true } => Detail::FaceDown,
            Destination::Library { place, .. } => Detail::Library(*place),
            _ => Detail::None,
        };
        Landing { detail, ..destination.zone().into() }
    }

    pub(crate) fn arrival(&self, arrival: &Arrival) -> Landing {
        let mut flags = Flags::empty();
        flags.set(Flags::TAPPED, arrival.tapped);
        flags.set(Flags::ATTACKING, arrival.attacking);
        flags.set(Flags::FACE_DOWN, arrival.face_down);
        flags.set(Flags::TURNED, arrival.turned);
        flags.set(Flags::PREPARED, arrival.prepared);
        let first = |selector| self.found(selector).first().copied().unwrap_or(Entity::UNSTACKED);
        Landing {
            controller: arrival.controller.as_ref().and_then(|player| self.player(player)),
            flags,
            is_untapped: arrival.untapped,
            host: arrival.attached_to.as_ref().map(first),
            defenders: arrival.defender.as_ref().map(|it| self.found(it).into_vec()),
            counters: arrival.counters.iter().map(|(kind, count)| (kind.symbol(), self.amount(count))).collect(),
            ..Zone::Battlefield.into()
        }
    }
}

impl<'p> Position<'p> {
    /// An event that moves an object to any zone but the battlefield.
    pub(crate) fn departure(&self, kind: EventKind, object: Entity, to: Zone) -> Event {
        let record = self.record(object);
        let actor = if kind == EventKind::Move { record.owner } else { record.controller() };
        Event { from: record.zone, to: Some(to), ..self.event(kind).of(object).by(actor) }
    }

    pub(crate) fn entering_at(&self, entity: Entity) -> Option<usize> {
        self.state.entering.binary_search_by_key(&entity, |entering| entering.entity).ok()
    }

    /// The events of milling some cards, from the top.
    pub(crate) fn mills(&self, player: Player, count: usize) -> impl Iterator<Item = Event> {
        let top = self.state.seat(player).library.iter().rev().take(count);
        top.map(|&card| self.departure(EventKind::Mill, card, Zone::Graveyard))
    }

    pub(crate) fn possible_hosts(&self, aura: Entity) -> Set {
        let object = self.record(aura);
        let mut hosts = Set::new();
        if let Some(filter) = self.enchant_filters(object).next() {
            self.plain_scope(aura, object.controller()).each_match(filter, |host| hosts.push(host));
        }
        hosts.retain(|host| self.can_attach(aura, *host) && Some(*host) != object.link);
        hosts
    }

    /// Whether the card or token itself is double-faced, whatever it copies (712.9).
    pub(crate) fn has_two_sides(&self, object: &Object) -> bool {
        match object.identity {
            Identity::Card(face) => matches!(self.pool.face_info(face).layout, Layout::Transforming | Layout::Modal),
            _ => object.is(Flags::DOUBLE_FACED),
        }
    }

    /// Whether a move can be made at all.
    pub(crate) fn can_move(&self, event: &Event) -> bool {
        // Nothing enters under the control of a player who has left the game (800.4b).
        let becomes_permanent = event
            .result
            .map(|it| self.record(it))
            .is_none_or(|it| it.has_type(Types::PERMANENT) && self.state.is_present(it.base_controller));
        let Some(subject) = event.subject else { return event.result.is_some() && becomes_permanent };
        let object = self.record(subject);
        // A token that has left the battlefield stays where it is (111.8).
        let is_stranded = object.identity == Identity::Token && !object.is_in(Zone::Battlefield);
        let is_a_change =
            event.from != event.to || event.to.is_some_and(|to| (Zones::LIBRARY | Zones::EXILE).contains(to.set()));
        // 712.14a
        let lacks_back =
            event.result.is_some_and(|it| self.record(it).is(Flags::TURNED) && !self.has_two_sides(self.record(it)));
        let resists = lacks_back || event.kind == EventKind::Destroy && object.has(Keywords::INDESTRUCTIBLE);
        object.exists()
            && !object.is(Flags::ENTERING)
            && object.zone.is_some()
            && is_a_change
            && becomes_permanent
            && !is_stranded
            && !resists
    }
}
