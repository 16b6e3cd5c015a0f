//! Making objects, and putting them into and out of zones. Nothing here is an event.

use cardwright_ir::{Place, Zone};

use crate::chance::shuffle;
use crate::layers::Floating;
use crate::mana::Known;
use crate::masks::{Concerns, Touch};
use crate::object::{Flags, Form, Identity, Object, PUBLIC};
use crate::storage::List;
use crate::world::World;
use crate::{CardId, Entity, Game, Player};

impl Game<'_> {
    /// The record of a new object.
    #[inline]
    pub(crate) fn blank(
        &mut self,
        identity: Identity,
        base: Form,
        owner: Player,
        zone: Option<Zone>,
        known_to: u8,
    ) -> Object {
        Object {
            zone,
            known_to,
            timestamp: self.world.tick(),
            ..Object::new(identity, base, self.traits_of(base, owner))
        }
    }

    #[inline]
    pub(crate) fn store(&mut self, record: Object) -> Entity {
        let entity = Entity::at(self.world.objects.len());
        self.world.objects.push(record);
        entity
    }

    /// Brings a card into the game.
    pub(crate) fn introduce(&mut self, card: CardId, owner: Player, zone: Zone) -> Entity {
        let info = self.pool.card_info(card);
        self.world.index.stale |= !self.world.concerns.contains(info.concerns);
        self.world.concerns |= info.concerns;
        let face = info.resting_face;
        let record = self.blank(Identity::Card(face), face.into(), owner, Some(zone), seen_in(zone, owner));
        let entity = self.store(record);
        self.insert(entity, Place::FromTop(0));
        entity
    }

    /// Brings many cards into the game at once, the bottom card first.
    pub(crate) fn stock(&mut self, owner: Player, zone: Zone, cards: &[CardId]) {
        let (pool, first, mut concerns) = (self.pool, self.world.objects.len(), self.world.concerns);
        self.world.objects.extend(cards.iter().map(|&card| {
            let info = pool.card_info(card);
            concerns |= info.concerns;
            info.in_library[owner.index()]
        }));
        self.world.concerns = concerns;
        let entities = (first..self.world.objects.len()).map(Entity::at);
        match self.list_mut(owner, zone) {
            Some(list) => entities.clone().for_each(|card| list.push(card)),
            None => self.world.seat_mut(owner).library.edit(|cards| cards.extend(entities.clone())),
        }
        if zone == Zone::Library && !concerns.contains(Concerns::LIBRARY_LISTENERS) {
            return;
        }
        let timestamp = self.world.tick();
        for card in entities {
            let object = self.world.object_mut(card);
            (object.zone, object.known_to, object.timestamp) = (Some(zone), seen_in(zone, owner), timestamp);
            if object.traits.glance.listens.contains(zone.set()) {
                self.listen_to(card);
            }
        }
    }

    /// Stores what an object becomes in another zone (400.7).
    #[inline(always)]
    pub(crate) fn successor(&mut self, old: Entity, zone: Zone) -> Entity {
        let Object { identity, owner, known_to, .. } = *self.record(old);
        let (new, timestamp) = (Entity::at(self.world.objects.len()), self.world.tick());
        match identity {
            Identity::Card(face) => {
                self.world.objects.extend_from_slice(std::slice::from_ref(&self.pool.face_info(face).record))
            }
            _ => self.store_likeness(old),
        }
        self.world.object_mut(new).give(owner, zone, known_to | seen_in(zone, owner), timestamp);
        new
    }

    /// Stores a new record for something that is not a card.
    #[inline(never)]
    fn store_likeness(&mut self, old: Entity) {
        let Object { identity, base, owner, .. } = *self.record(old);
        self.store(Object::new(identity, base, self.traits_of(base, owner)));
    }

    /// Moves an object that is not face down, and keeps nothing of it. Each caller gets a copy for its own two zones.
    #[inline(always)]
    pub(crate) fn shift(&mut self, old: Entity, from: Zone, to: Zone) -> Entity {
        let new = self.successor(old, to);
        self.retire_from(from, old, Some(new));
        self.insert_in(to, new, Place::FromTop(0));
        new
    }

    /// Lists a stored object in its zone. One on the stack gets its item from the caller.
    pub(crate) fn insert(&mut self, entity: Entity, place: Place) {
        if let Some(zone) = self.record(entity).zone {
            self.insert_in(zone, entity, place);
        }
    }

    #[inline(always)]
    pub(crate) fn insert_in(&mut self, zone: Zone, entity: Entity, place: Place) {
        let object = self.record(entity);
        let owner = object.owner;
        let is_stray = !object.is_card() && !matches!(zone, Zone::Battlefield | Zone::Stack);

        if self.is_news(zone, object) {
            self.tell_of_arrival(entity);
        }
        match zone {
            // A token is no card (111.6), so it must not be drawn, discarded or counted while it waits to vanish.
            Zone::Library | Zone::Hand | Zone::Graveyard if self.record(entity).identity == Identity::Token => {}
            Zone::Library => self.place_in_library(entity, owner, place),
            Zone::Hand => {
                let price = self.quick_price(self.record(entity));
                let seat = self.world.seat_mut(owner);
                seat.hand.push(entity);
                seat.readiness.allow_for(price);
            }
            Zone::Graveyard => self.world.seat_mut(owner).graveyard.push(entity),
            Zone::Exile => self.world.tables_mut().exile.push(entity),
            Zone::Battlefield => {
                self.world.battlefield.push(entity);
                if self.record(entity).is_notable() {
                    self.world.notable.push(entity);
                }
                self.world.unsettled |= self.record(entity).could_fall();
                self.count_newcomer(entity);
            }
            Zone::Stack => {}
        }
        if is_stray {
            self.world.tables_mut().vanishing.push(entity);
            self.world.unsettled = true;
        }
        self.world.touch(Touch::zone(zone));
    }

    /// Whether the index must hear that an object comes to a zone, or goes from it.
    #[inline(always)]
    fn is_news(&self, zone: Zone, object: &Object) -> bool {
        (Touch::zones(object.traits.glance.listens) | self.world.index.reaches).intersects(Touch::zone(zone))
            || object.is(Flags::MODIFIED | Flags::FACE_DOWN)
    }

    #[inline(never)]
    fn tell_of_arrival(&mut self, entity: Entity) {
        // Being face down may be hiding abilities that it will have again.
        if self.record(entity).is(Flags::FACE_DOWN) {
            self.listen_to(entity)
        } else {
            self.world.index.note_source(entity)
        }
    }

    pub(crate) fn place_in_library(&mut self, card: Entity, owner: Player, place: Place) {
        self.world.seat_mut(owner).library.edit(|library| match place {
            Place::FromTop(0) | Place::Shuffled => library.push(card),
            Place::FromTop(above) => library.insert(library.len().saturating_sub(usize::from(above)), card),
            Place::Bottom => library.insert(0, card),
        });
        self.world.touch(Touch::zone(Zone::Library));
    }

    /// Takes an object off its zone's list, and says where on it the object was.
    pub(crate) fn unlist(&mut self, entity: Entity) -> usize {
        self.record(entity).zone.map_or(0, |zone| self.unlist_from(zone, entity))
    }

    #[inline(always)]
    fn unlist_from(&mut self, zone: Zone, entity: Entity) -> usize {
        self.world.touch(Touch::zone(zone));
        match zone {
            Zone::Stack => return self.unstack(entity),
            Zone::Battlefield => _ = self.world.notable.take_out(entity),
            _ => {}
        }
        let owner = self.record(entity).owner;
        match self.list_mut(owner, zone) {
            Some(list) => list.take_out(entity),
            None => self.world.seat_mut(owner).library.take_out(entity),
        }
    }

    /// Puts a card back where [`unlist`](Self::unlist) said that it was.
    pub(crate) fn relist_at(&mut self, card: Entity, position: usize) {
        let Object { owner, zone: Some(zone), .. } = *self.record(card) else { return };
        match self.list_mut(owner, zone) {
            Some(list) => {
                let position = position.min(list.len());
                list.insert(position, card)
            }
            None => self.world.seat_mut(owner).library.edit(|cards| cards.insert(position.min(cards.len()), card)),
        }
    }

    /// The list of any zone but a library and the stack.
    #[inline(always)]
    fn list_mut(&mut self, owner: Player, zone: Zone) -> Option<&mut List> {
        match zone {
            Zone::Library | Zone::Stack => None,
            Zone::Hand => Some(&mut self.world.seat_mut(owner).hand),
            Zone::Graveyard => Some(&mut self.world.seat_mut(owner).graveyard),
            Zone::Exile => Some(&mut self.world.tables_mut().exile),
            Zone::Battlefield => Some(&mut self.world.battlefield),
        }
    }

    #[inline(never)]
    fn unstack(&mut self, entity: Entity) -> usize {
        let (stack, tables) = (&self.world.stack, &self.world.tables);
        let is_top = stack.last().is_some_and(|top| top.entity == entity);
        let is_last_of_all = || stack.len() == 1 && tables.floating.is_empty();
        if is_top
            && tables.departed.is_empty()
            && (!self.world.concerns.contains(Concerns::SPELL_COPIES) || is_last_of_all())
        {
            let at = stack.len() - 1;
            self.world.stack.truncate(at);
            return at;
        }
        self.unstack_with_care(entity)
    }

    #[inline(never)]
    fn unstack_with_care(&mut self, entity: Entity) -> usize {
        let Some(at) = self.world.stack.iter().rposition(|item| item.entity == entity) else { return 0 };
        let item = self.world.stack.remove(at);
        // A spell is remembered while something on the stack, or an ability that it left behind, could copy it.
        let is_needed = |world: &World, spell: Entity| {
            let may_copy = |it: &Floating| it.env.this == spell && self.pool.body(it.ability).is_some();
            !world.stack.is_empty()
                || world.waiting.iter().any(|it| it.env.this == spell)
                || world.tables.floating.iter().any(may_copy)
        };
        if self.record(entity).ability().is_none() && is_needed(&self.world, entity) {
            self.world.tables_mut().departed.push(item);
        } else if !self.world.tables.departed.iter().all(|it| is_needed(&self.world, it.entity)) {
            let kept =
                self.world.tables.departed.iter().filter(|it| is_needed(&self.world, it.entity)).cloned().collect();
            self.world.tables_mut().departed = kept;
        }
        at
    }

    /// Takes an object out of its zone, leaving its record as last known information. Says where on the list it was.
    pub(crate) fn retire(&mut self, entity: Entity, successor: Option<Entity>) -> usize {
        self.record(entity).zone.map_or(0, |zone| self.retire_from(zone, entity, successor))
    }

    #[inline(always)]
    pub(crate) fn retire_from(&mut self, zone: Zone, entity: Entity, successor: Option<Entity>) -> usize {
        let position = self.unlist_from(zone, entity);
        let object = self.world.object_mut(entity);
        object.flags |= Flags::GONE;
        object.link = successor;
        let (flags, is_permanent) = (object.flags, zone == Zone::Battlefield);
        if self.is_news(zone, self.record(entity)) || is_permanent && self.world.index.has_ruled_counters {
            self.world.index.note_source(entity);
        }
        if flags.contains(Flags::BEARER) {
            self.world.unsettled = true;
        }
        if is_permanent {
            self.world.index.stale |= !self.world.tables.partners.is_empty();
            self.touch_source(entity);
            if flags.intersects(Flags::IN_COMBAT) {
                self.world.touch(Touch::COMBAT);
            }
        }
        position
    }

    /// Notes that a permanent came, went, or was tapped or untapped, in case it makes mana.
    #[inline]
    pub(crate) fn touch_source(&mut self, permanent: Entity) {
        let object = self.record(permanent);
        if object.traits.glance.makes_mana() {
            let controller = object.controller();
            self.world.seat_mut(controller).tally = Known::STALE;
        }
    }

    pub(crate) fn shuffle_library(&mut self, player: Player) {
        let world = &mut self.world;
        let library = &mut world.seats[player.index()].library;
        library.edit(|cards| shuffle(cards, &mut world.rng));
        for card in library.iter() {
            world.objects[card.index()].known_to = 0;
        }
        world.touch(Touch::zone(Zone::Library));
    }

    pub(crate) fn show(&mut self, card: Entity, to: u8) {
        self.world.object_mut(card).known_to |= to;
    }

    /// A card has left a hand unseen, so the opponent no longer knows which cards are still there.
    pub(crate) fn obscure_hand(&mut self, owner: Player) {
        let world = &mut self.world;
        for card in &world.seats[owner.index()].hand {
            world.objects[card.index()].known_to = owner.bit();
        }
    }
}

/// Who sees a card by its being in a zone (400.2).
fn seen_in(zone: Zone, owner: Player) -> u8 {
    match zone {
        Zone::Library => 0,
        Zone::Hand => owner.bit(),
        _ => PUBLIC,
    }
}
