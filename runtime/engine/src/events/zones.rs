//! Making objects, and putting them into and out of zones. Nothing here is an event.

use cardwright_ir::{Place, Zone};

use crate::floors::World;
use crate::state::masks::{Changes, Concerns};
use crate::state::object::{Features, Flags, Form, Identity, Object, PUBLIC};
use crate::{CardId, Entity, Player};

impl World<'_> {
    /// The record of a new object.
    pub(crate) fn blank(
        &mut self,
        identity: Identity,
        base: Form,
        owner: Player,
        zone: Option<Zone>,
        known_to: u8,
    ) -> Object {
        let timestamp = self.state_mut().tick();
        Object { zone, known_to, timestamp, ..Object::new(identity, base, self.traits_of(base, owner)) }
    }

    pub(crate) fn store(&mut self, record: Object) -> Entity {
        self.state_mut().store(record)
    }

    /// Brings cards into the game, the bottom card first. Returns the last.
    pub(crate) fn introduce(&mut self, owner: Player, zone: Zone, cards: &[CardId]) -> Entity {
        let (pool, state) = (self.pool, self.state_mut());
        let (first, timestamp, mut concerns) = (state.objects.0.len(), state.tick(), state.concerns);
        state.objects.0.extend(cards.iter().map(|&card| {
            let info = pool.card_info(card);
            let mut record = pool.face_info(info.resting_face).record;
            record.give(owner, zone, seen_in(zone, owner), timestamp);
            concerns |= info.concerns;
            record
        }));
        (state.concerns, state.index.heard) = (concerns, state.index.heard | concerns.history());
        let entities = (first..state.objects.0.len()).map(Entity::at);
        state.list_mut(owner, zone).into_iter().for_each(|list| list.extend(entities.clone()));
        let is_reached = state.continuous.reaches.intersects(Changes::zone(zone));
        for card in entities {
            if is_reached || self.record(card).traits.summary.listens.contains(zone.set()) {
                self.note_move(card, zone);
            }
        }
        self.touch(Changes::zone(zone));
        Entity::at(self.state.objects.0.len() - 1)
    }

    /// Stores what an object becomes in another zone (400.7).
    pub(crate) fn successor(&mut self, old: Entity, zone: Zone) -> Entity {
        let Object { identity, base, owner, known_to, flags, .. } = *self.record(old);
        let mut record = match identity {
            Identity::Card(face) => self.pool.face_info(face).record,
            _ => Object::new(identity, base, self.traits_of(base, owner)),
        };
        record.give(owner, zone, known_to | seen_in(zone, owner), self.state_mut().tick());
        record.flags |= flags & Flags::COMMANDER;
        self.store(record)
    }

    /// Lists a stored object in its zone. One on the stack gets its item from the caller.
    pub(crate) fn insert(&mut self, entity: Entity, place: Place) {
        let state = self.state_mut();
        let Object { identity, owner, zone: Some(zone), .. } = *state.object(entity) else { return };
        if zone == Zone::Battlefield {
            state.unsettled |= state.object(entity).could_fall();
        } else if zone != Zone::Stack
            && !matches!(identity, Identity::Card(_))
            && !state.object(entity).is(Flags::PREPARED)
        {
            state.vanishing.push(entity);
            state.unsettled = true;
        } else if matches!(zone, Zone::Graveyard | Zone::Exile) && state.object(entity).is(Flags::COMMANDER) {
            state.fallen_commanders.push(entity);
            state.unsettled = true;
        }
        // A token is no card (111.6), so it must not be drawn, discarded or counted while it waits to vanish.
        let is_listed = identity != Identity::Token || matches!(zone, Zone::Battlefield | Zone::Exile);
        if zone == Zone::Library && is_listed {
            self.place_in_library(entity, owner, place);
        } else if let Some(list) = state.list_mut(owner, zone).filter(|_| is_listed) {
            list.push(entity);
        }
        if matches!(zone, Zone::Hand | Zone::Command) {
            self.enable(owner);
        }
        self.note_move(entity, zone);
        self.touch(Changes::zone(zone));
    }

    /// Tells the layers and the caches that an object came to its zone, or went from it.
    #[inline]
    fn note_move(&mut self, entity: Entity, zone: Zone) {
        let object = self.record(entity);
        let listens = object.traits.summary.listens.contains(zone.set());
        let is_layered = listens && object.has_feature(Features::MODIFIES)
            || self.state.continuous.reaches.intersects(Changes::zone(zone))
            || object.is(Flags::MODIFIED | Flags::FACE_DOWN);
        if zone == Zone::Battlefield {
            self.note_presence(entity);
        }
        if is_layered {
            self.relist(entity);
        } else if listens {
            self.reindex(entity);
        }
    }

    pub(crate) fn place_in_library(&mut self, card: Entity, owner: Player, place: Place) {
        let library = &mut self.state_mut().seat_mut(owner).library;
        match place {
            Place::FromTop(0) | Place::Shuffled => library.push(card),
            Place::FromTop(above) => library.insert(library.len().saturating_sub(usize::from(above)), card),
            Place::Bottom => library.insert(0, card),
        }
        self.touch(Changes::zone(Zone::Library));
    }

    /// Takes an object off its zone's list, and says where on it the object was.
    pub(crate) fn unlist(&mut self, entity: Entity) -> usize {
        let Object { owner, zone: Some(zone), .. } = *self.record(entity) else { return 0 };
        self.touch(Changes::zone(zone));
        let Some(list) = self.state_mut().list_mut(owner, zone) else { return self.unstack(entity) };
        // A long list is mostly in the order of the ids.
        let sorted = (list.len() > 100).then(|| list.binary_search(&entity).ok()).flatten();
        let Some(at) = sorted.or_else(|| list.iter().rposition(|&listed| listed == entity)) else { return 0 };
        list.remove(at);
        at
    }

    /// Puts a card back where [`unlist`](Self::unlist) said that it was.
    pub(crate) fn relist_at(&mut self, card: Entity, position: usize) {
        let Object { owner, zone: Some(zone), .. } = *self.record(card) else { return };
        if let Some(list) = self.state_mut().list_mut(owner, zone) {
            list.insert(position.min(list.len()), card);
        }
        self.touch(Changes::zone(zone));
    }

    fn unstack(&mut self, entity: Entity) -> usize {
        let (pool, state) = (self.pool, self.state_mut());
        let Some(at) = state.stack.iter().rposition(|item| item.entity == entity) else { return 0 };
        if !state.concerns.contains(Concerns::SPELL_COPIES) && at + 1 == state.stack.len() {
            state.stack.truncate(at);
            return at;
        }
        let item = state.stack.remove(at);
        // A spell is remembered while something on the stack, or an ability that it left behind, could copy it.
        let is_needed = |spell: Entity| {
            !state.stack.is_empty()
                || state.waiting.iter().any(|it| it.env.this == spell)
                || state.floating.iter().any(|it| it.env.this == spell && pool.body(it.ability).is_some())
        };
        if state.objects.0[entity.index()].ability().is_none() && is_needed(entity) {
            state.departed.push(item);
        } else {
            state.departed.retain(|it| is_needed(it.entity));
        }
        at
    }

    /// Takes an object out of its zone, leaving its record as last known information. Says where on the list it was.
    pub(crate) fn retire(&mut self, entity: Entity, successor: Option<Entity>) -> usize {
        let Some(zone) = self.record(entity).zone else { return 0 };
        let position = self.unlist(entity);
        let state = self.state_mut();
        let object = state.object_mut(entity);
        (object.flags, object.link) = (object.flags | Flags::GONE, successor);
        let flags = object.flags;
        // A battle can be waiting for its ability to leave the stack (704.5v).
        state.unsettled |=
            flags.contains(Flags::BEARER) || zone == Zone::Stack && state.concerns.contains(Concerns::BATTLES);
        if zone == Zone::Battlefield && state.index.has_ruled_counters {
            self.relist(entity);
        }
        self.note_move(entity, zone);
        if flags.contains(Flags::PREPARED) {
            self.end_prepare_spell(entity);
        }
        if flags.intersects(Flags::IN_COMBAT) {
            self.touch(Changes::COMBAT);
        }
        position
    }

    pub(crate) fn shuffle_library(&mut self, player: Player) {
        self.state_mut().shuffle_library(player);
        self.touch(Changes::zone(Zone::Library));
    }

    pub(crate) fn show(&mut self, card: Entity, to: u8) {
        self.state_mut().object_mut(card).known_to |= to;
    }

    /// A card has left a hand unseen, so the others no longer know which cards are still there.
    pub(crate) fn obscure_hand(&mut self, owner: Player) {
        let state = self.state_mut();
        for card in &state.seats[owner.index()].hand {
            state.objects.0[card.index()].known_to = owner.bit();
        }
    }

    /// Takes in that a permanent came, went or phased, for what it makes and for what it is attached to or bears.
    pub(crate) fn note_presence(&mut self, permanent: Entity) {
        let object = self.record(permanent);
        if object.host.is_some() || object.is(Flags::BEARER) {
            self.touch(Changes::ATTACHMENT);
        }
        self.note_source(permanent);
    }
}

/// Who sees a card by its being in a zone (400.2).
pub(crate) fn seen_in(zone: Zone, owner: Player) -> u8 {
    match zone {
        Zone::Library => 0,
        Zone::Hand | Zone::Outside => owner.bit(),
        _ => PUBLIC,
    }
}
