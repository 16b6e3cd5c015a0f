//! Events that move an object to another zone.

use cardwright_ir::{
    Arrival, Circumstances, Destination, EventKind, Keywords, Layout, Place, Symbol, Types, Zone, Zones,
};
use serde::{Deserialize, Serialize};

use super::{Detail, Event, Events};
use crate::decision::Question;
use crate::game::Flow;
use crate::ids::Set;
use crate::masks::Touch;
use crate::object::{Flags, Form, Identity, Marks, Object, PUBLIC};
use crate::query::Scope;

use crate::{Entity, Game, Player, Purpose};

/// A permanent that is about to enter. Its record is already stored, for replacements to look at and to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entering {
    pub entity: Entity,
    pub counters: Vec<(Symbol, i32)>,
    /// Those have been vetted, a planeswalker's loyalty among them.
    pub has_final_counters: bool,
    pub attacks: bool,
    pub defender: Option<Entity>,
}

/// A [`Destination`], worked out for one object.
#[derive(Clone, Debug)]
pub(crate) struct Landing {
    pub zone: Zone,
    pub detail: Detail,
    pub controller: Option<Player>,
    pub flags: Flags,
    /// `UNSTACKED` where it was to be attached to something that is not there.
    pub host: Option<Entity>,
    /// What it is told to attack: likewise `UNSTACKED` where that is not there.
    pub defender: Option<Entity>,
    pub counters: Vec<(Symbol, i32)>,
}

impl From<Zone> for Landing {
    fn from(zone: Zone) -> Self {
        Self {
            zone,
            detail: Detail::None,
            controller: None,
            flags: Flags::empty(),
            host: None,
            defender: None,
            counters: Vec::new(),
        }
    }
}

impl Landing {
    pub fn battlefield(controller: Player) -> Self {
        Self { controller: Some(controller), ..Zone::Battlefield.into() }
    }
}

impl Scope<'_> {
    pub fn landing(&self, destination: &Destination) -> Landing {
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

    pub fn arrival(&self, arrival: &Arrival) -> Landing {
        let mut flags = Flags::empty();
        flags.set(Flags::TAPPED, arrival.tapped);
        flags.set(Flags::ATTACKING, arrival.attacking);
        flags.set(Flags::FACE_DOWN, arrival.face_down);
        flags.set(Flags::TURNED, arrival.turned);
        let first = |selector| self.found(selector).first().copied().unwrap_or(Entity::UNSTACKED);
        Landing {
            controller: arrival.controller.as_ref().and_then(|player| self.player(player)),
            flags,
            host: arrival.attached_to.as_ref().map(first),
            defender: arrival.defender.as_ref().map(first),
            counters: arrival.counters.iter().map(|(kind, count)| (kind.symbol(), self.amount(count))).collect(),
            ..Zone::Battlefield.into()
        }
    }
}

impl Game<'_> {
    /// An event that moves an object to any zone but the battlefield.
    pub(crate) fn departure(&self, kind: EventKind, object: Entity, to: Zone) -> Event {
        let record = self.record(object);
        let actor = if kind == EventKind::Move { record.owner } else { record.controller() };
        Event { from: record.zone, to: Some(to), ..self.event(kind).of(object).by(actor) }
    }

    pub(crate) fn move_event(&mut self, kind: EventKind, object: Entity, landing: Landing) -> Event {
        let mut event = self.departure(kind, object, landing.zone);
        self.direct(&mut event, landing);
        event
    }

    pub(crate) fn token_event(&mut self, form: Form, creator: Player, landing: Landing) -> Event {
        let record = self.blank(Identity::Token, form, creator, Some(Zone::Battlefield), PUBLIC);
        let token = self.store(record);
        self.begin_entry(token, None);
        let mut event = Event { result: Some(token), ..self.event(EventKind::Move) };
        self.direct(&mut event, landing);
        event
    }

    /// Sends a move somewhere, or adds to how its permanent enters.
    pub(crate) fn direct(&mut self, event: &mut Event, landing: Landing) {
        (event.to, event.detail) = (Some(landing.zone), landing.detail);
        if landing.zone != Zone::Battlefield {
            self.abandon(event);
            event.result = None;
            return;
        }
        let entity = match (event.result, event.subject) {
            (Some(entering), _) => entering,
            (None, Some(old)) => self.entry_of(old, event.circumstances.contains(Circumstances::RESOLVED)),
            (None, None) => return,
        };
        let object = self.world.object_mut(entity);
        object.flags |= landing.flags - Flags::ATTACKING;
        object.host = landing.host.or(object.host);
        object.base_controller = landing.controller.unwrap_or(object.base_controller);
        object.traits.controller = object.base_controller;
        event.result = Some(entity);
        if event.kind == EventKind::Move {
            event.actor = Some(object.base_controller);
        }
        if landing.flags.intersects(Flags::FACE_DOWN | Flags::TURNED) {
            self.show_side(entity, landing.flags);
        }
        self.world.touch(Touch::zone(Zone::Battlefield));
        if self.world.index.reaches.contains(Touch::zone(Zone::Battlefield))
            || self.record(entity).is_marked(Marks::MODIFIES)
        {
            self.world.index.note_change(entity);
        }
        if let Some(entering) = self.world.entering.iter_mut().rfind(|entering| entering.entity == entity) {
            entering.counters.extend(landing.counters);
            entering.attacks |= landing.flags.contains(Flags::ATTACKING);
            entering.defender = landing.defender.or(entering.defender);
        }
    }

    fn show_side(&mut self, entity: Entity, flags: Flags) {
        let Object { base, base_controller, link, .. } = *self.record(entity);
        if flags.contains(Flags::FACE_DOWN) {
            let known_before = link.map_or(0, |old| self.record(old).known_to);
            self.world.object_mut(entity).known_to = known_before | base_controller.bit();
        }
        let info = self.pool.face_info(base.face);
        if flags.contains(Flags::TURNED)
            && matches!(info.layout, Layout::Transforming | Layout::Modal)
            && !info.is_second
        {
            self.world.object_mut(entity).base = info.other.unwrap_or(base.face).into();
        }
        self.redress(entity);
    }

    /// Stores the permanent that an object would become. A resolving spell passes on how it was cast (400.7).
    fn entry_of(&mut self, old: Entity, resolves: bool) -> Entity {
        let permanent = self.successor(old, Zone::Battlefield);
        let before = *self.record(old);
        self.begin_entry(permanent, Some(old));
        let second_face = self.pool.face_info(before.base.face).is_second;
        let record = self.world.object_mut(permanent);
        if before.identity == Identity::Copy {
            // 707.10f
            record.identity = Identity::Token;
            record.flags |= before.flags & Flags::DOUBLE_FACED;
        }
        if !resolves {
            return permanent;
        }
        (record.cast_from, record.known_to) = (before.cast_from, before.known_to);
        record.flags |= before.flags & Flags::FACE_DOWN;
        record.flags.set(Flags::TURNED, second_face);
        if second_face {
            record.base = before.base.face.into();
        }
        if let Some(listed) = self.details(before.base).face_down {
            self.define_face_down(permanent, listed);
        } else if self.record(permanent).is(Flags::FACE_DOWN | Flags::TURNED) {
            self.redress(permanent);
        }
        self.world.copy_memories(old, permanent);
        self.carry_effects(old, permanent);
        permanent
    }

    fn begin_entry(&mut self, entity: Entity, old: Option<Entity>) {
        let record = self.world.object_mut(entity);
        (record.flags, record.link) = (record.flags | Flags::ENTERING, old);
        self.world.entering.push_back(Entering {
            entity,
            counters: Vec::new(),
            has_final_counters: false,
            attacks: false,
            defender: None,
        });
    }

    fn take_entering(&mut self, entity: Entity) -> Option<Entering> {
        self.world.entering.remove(self.entering_at(entity)?)
    }

    pub(super) fn entering_at(&self, entity: Entity) -> Option<usize> {
        self.world.entering.binary_search_by_key(&entity, |entering| entering.entity).ok()
    }

    /// Forgets the permanent that an event would have made.
    pub(crate) fn abandon(&mut self, event: &Event) {
        if let Some(entering) = event.result.and_then(|entity| self.take_entering(entity)) {
            let object = self.world.object_mut(entering.entity);
            (object.flags, object.link) = (Flags::GONE, None);
        }
    }

    /// Settles what an entering permanent is attached to and attacks. Says whether the event can go on.
    pub(super) fn settle_arrival(&mut self, event: &mut Event) -> Flow<bool> {
        let Some(entity) = event.result else { return Ok(false) };
        self.refresh();
        let object = *self.record(entity);
        let question = |purpose| Question::new(object.controller(), purpose).about(entity);
        if self.is_aura(&object) {
            let host = match object.host {
                Some(host) => Some(host).filter(|&host| self.can_attach(entity, host)),
                // 303.4f
                None => self.ask_entity(question(Purpose::Enchant), &self.possible_hosts(entity))?,
            };
            self.world.object_mut(entity).host = host;
            if host.is_none() {
                // 303.4g
                self.direct(event, Zone::Graveyard.into());
                return Ok(event.from == Some(Zone::Stack));
            }
        } else if object.host.is_some_and(|host| !self.can_attach(entity, host)) {
            self.world.object_mut(entity).host = None;
        }
        if let Some(at) = self.entering_at(entity).filter(|&at| self.world.entering[at].attacks) {
            // 508.4, 508.4a
            let mut open = if self.could_join_attack(&object) { self.defenders() } else { Set::new() };
            open.retain(|defender| self.world.entering[at].defender.is_none_or(|stated| stated == *defender));
            self.world.entering[at].defender = self.ask_entity(question(Purpose::Defender), &open)?;
        }
        Ok(true)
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
    pub(super) fn can_move(&self, event: &Event) -> bool {
        let becomes_permanent = event.result.is_none_or(|it| self.record(it).has_type(Types::PERMANENT));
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

    pub(super) fn perform_move(&mut self, event: &mut Event, results: &mut Events) {
        let (Some(to), old) = (event.to, event.subject) else { return };
        if let (Zone::Battlefield, Some(permanent)) = (to, event.result) {
            old.into_iter().for_each(|old| _ = self.retire(old, Some(permanent)));
            self.enter(permanent, event, results);
        } else if let Some(old) = old {
            let owner = self.record(old).owner;
            let place = if let Detail::Library(place) = event.detail { place } else { Place::FromTop(0) };
            if event.is_rearrangement() {
                self.unlist(old);
                self.place_in_library(old, owner, place);
                event.result = Some(old);
            } else if self.record(old).ability().is_some() {
                self.retire(old, None);
            } else {
                event.result = Some(self.relocate(old, to, place, event.detail == Detail::FaceDown));
            }
            let is_due = |result: &Event| result.kind == EventKind::Shuffle && result.actor == Some(owner);
            if place == Place::Shuffled && !results.iter().any(is_due) {
                results.push(self.event(EventKind::Shuffle).by(owner));
            }
        }
    }

    pub(crate) fn relocate(&mut self, old: Entity, to: Zone, place: Place, face_down: bool) -> Entity {
        let new = self.successor(old, to);
        if face_down || to == Zone::Library || self.record(old).is(Flags::FACE_DOWN) {
            self.conceal(old, new, face_down);
        }
        self.retire(old, Some(new));
        self.insert(new, place);
        new
    }

    /// Settles who knows a card that goes to, or comes from, where it is hidden.
    #[inline(never)]
    fn conceal(&mut self, old: Entity, new: Entity, face_down: bool) {
        let before = *self.record(old);
        let record = self.world.object_mut(new);
        if face_down {
            record.flags |= Flags::FACE_DOWN;
            record.known_to = before.known_to;
        } else if before.is(Flags::FACE_DOWN) && !before.is_in(Zone::Exile) {
            // 708.9
            record.known_to = PUBLIC;
        }
        if before.is_in(Zone::Hand) && (face_down || record.is_in(Zone::Library)) {
            record.known_to = before.owner.bit();
            self.obscure_hand(before.owner);
            self.world.object_mut(old).known_to = before.known_to;
        }
    }

    fn enter(&mut self, permanent: Entity, event: &Event, results: &mut Events) {
        let Some(entering) = self.take_entering(permanent) else { return };
        let timestamp = self.world.tick();
        let object = self.world.object_mut(permanent);
        object.flags = (object.flags - Flags::ENTERING) | Flags::NEW_THIS_TURN;
        (object.link, object.timestamp) = (None, timestamp);
        let object = *object;

        self.insert(permanent, Place::FromTop(0));
        if let Some(defender) = entering.defender {
            self.join_attack(permanent, defender);
        }
        if let Some(host) = object.host {
            self.note_attachment(permanent);
            results.push(Event { detail: Detail::OnEntering, ..self.event(EventKind::Attach).of(permanent).to(host) });
        }
        if !entering.counters.is_empty() || object.has_type(Types::PLANESWALKER) {
            results.extend(self.entry_counters(&entering, event).into_iter().map(|it| Event { is_vetted: true, ..it }));
        }
    }
}
