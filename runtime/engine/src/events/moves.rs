//! Carries out the events that move an object to another zone.

use cardwright_ir::{Circumstances, EventKind, Keywords, Layout, Place, TimeOfDay, Types, Zone};

use crate::floors::World;
use crate::queries::moves::Landing;
use crate::state::event::{Detail, Entering, Events};
use crate::state::masks::Changes;
use crate::state::object::{Features, Flags, Form, Identity, Object, PUBLIC};
use crate::{Entity, Event, Player};

impl<'p> World<'p> {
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

    /// The record of a token that is yet to be created, for abilities that ask what is. It is never on the battlefield.
    pub(crate) fn model_token(&mut self, form: Form, sides: Flags, creator: Player) -> Entity {
        let mut record = self.blank(Identity::Token, form, creator, Some(Zone::Battlefield), PUBLIC);
        record.flags |= sides | Flags::GONE;
        self.store(record)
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
        let object = self.state_mut().object_mut(entity);
        object.flags |= landing.flags - Flags::ATTACKING;
        if landing.is_untapped {
            object.flags -= Flags::TAPPED;
        }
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
        // 702.145b
        if self.state.time_of_day == Some(TimeOfDay::Night)
            && self.record(entity).has(Keywords::DAYBOUND)
            && self.has_two_sides(self.record(entity))
        {
            self.state_mut().object_mut(entity).flags |= Flags::TURNED;
            self.show_side(entity, Flags::TURNED);
        }
        let reaches = self.state.continuous.reaches.contains(Changes::zone(Zone::Battlefield));
        if reaches || self.record(entity).has_feature(Features::MODIFIES) {
            self.outdate(entity);
        }
        if let Some(entering) = self.state_mut().entering.iter_mut().rfind(|entering| entering.entity == entity) {
            entering.counters.extend(landing.counters);
            entering.attacks |= landing.flags.contains(Flags::ATTACKING);
            entering.defenders = landing.defenders.or(entering.defenders.take());
        }
    }

    fn show_side(&mut self, entity: Entity, flags: Flags) {
        let Object { base, base_controller, link, .. } = *self.record(entity);
        if flags.contains(Flags::FACE_DOWN) {
            let known_before = link.map_or(0, |old| self.record(old).known_to);
            self.state_mut().object_mut(entity).known_to = known_before | base_controller.bit();
        }
        let info = self.pool.face_info(base.face);
        if flags.contains(Flags::TURNED)
            && matches!(info.layout, Layout::Transforming | Layout::Modal)
            && !info.is_second
        {
            self.state_mut().object_mut(entity).base = info.other.unwrap_or(base.face).into();
        }
        self.redress(entity);
    }

    /// Stores the permanent that an object would become. A resolving spell passes on how it was cast (400.7).
    fn entry_of(&mut self, old: Entity, resolves: bool) -> Entity {
        let permanent = self.successor(old, Zone::Battlefield);
        let before = *self.record(old);
        self.begin_entry(permanent, Some(old));
        let cast_as = self.pool.face_info(before.base.face);
        let record = self.state_mut().object_mut(permanent);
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
        if cast_as.layout == Layout::Split {
            // 709.5d
            self.set_unlocked(permanent, cast_as.is_second.into(), true);
        } else if before.base.face != record.base.face || cast_as.is_second {
            // It is a back face, or it is prototyped (712.13, 718.3b).
            record.flags.set(Flags::TURNED, cast_as.is_second);
            record.base = before.base.face.into();
            self.redress(permanent);
        }
        // What was granted so that it could be cast stays with the permanent (611.3d).
        let granted: Vec<_> =
            self.details(before.base).abilities.iter().filter(|it| it.granter.is_some()).copied().collect();
        if !granted.is_empty() {
            let base = self.edited(self.record(permanent).base, |details| details.abilities.extend(granted));
            self.state_mut().object_mut(permanent).base = base;
            self.redress(permanent);
        }
        if let Some(listed) = self.details(before.base).face_down {
            self.define_face_down(permanent, listed);
        } else if self.record(permanent).is(Flags::FACE_DOWN) {
            self.redress(permanent);
        }
        self.copy_memories(old, permanent);
        self.carry_effects(old, permanent);
        permanent
    }

    fn begin_entry(&mut self, entity: Entity, old: Option<Entity>) {
        let record = self.state_mut().object_mut(entity);
        (record.flags, record.link) = (record.flags | Flags::ENTERING, old);
        self.state_mut().entering.push_back(Entering {
            entity,
            counters: Vec::new(),
            has_final_counters: false,
            attacks: false,
            defenders: None,
            defender: None,
            melded_with: None,
        });
        if self.record(entity).has_feature(Features::TWO_FACES)
            && self.pool.doors(self.record(entity).base.face).is_some()
        {
            self.redress(entity);
        }
    }

    fn take_entering(&mut self, entity: Entity) -> Option<Entering> {
        let at = self.entering_at(entity)?;
        self.state_mut().entering.remove(at)
    }

    /// Forgets the permanent that an event would have made.
    pub(crate) fn abandon(&mut self, event: &Event) {
        if let Some(entering) = event.result.and_then(|entity| self.take_entering(entity)) {
            let object = self.state_mut().object_mut(entering.entity);
            (object.flags, object.link) = (Flags::GONE | object.flags & Flags::OUTDATED, None);
        }
    }

    pub(crate) fn perform_move(&mut self, event: &mut Event, results: &mut Events) {
        let old = event.subject;
        let Some(to) = event.to else { return old.into_iter().for_each(|old| _ = self.retire(old, None)) };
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
            } else if !self.components_of(old).is_empty() {
                event.result = Some(self.unmerge(old, (to, place), event.detail == Detail::FaceDown, results));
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
        if face_down {
            self.dress(new, self.record(new).base);
        }
        self.retire(old, Some(new));
        self.insert(new, place);
        new
    }

    /// Settles who knows a card that goes to, or comes from, where it is hidden.
    fn conceal(&mut self, old: Entity, new: Entity, face_down: bool) {
        let before = *self.record(old);
        let record = self.state_mut().object_mut(new);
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
            self.state_mut().object_mut(old).known_to = before.known_to;
        }
    }

    pub(crate) fn enter(&mut self, permanent: Entity, event: &Event, results: &mut Events) {
        let Some(entering) = self.take_entering(permanent) else { return };
        let timestamp = self.state_mut().tick();
        let object = self.state_mut().object_mut(permanent);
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
        if let Some(partner) = entering.melded_with {
            self.finish_melding(permanent, partner);
        }
        if object.is(Flags::PREPARED) {
            self.state_mut().object_mut(permanent).flags -= Flags::PREPARED;
            self.prepare(permanent);
        }
        if object.is(Flags::LEFT_UNLOCKED | Flags::RIGHT_UNLOCKED) {
            // 709.5h
            results.extend(
                self.doors_of(&object, true).map(|door| self.unlock_event(object.controller(), permanent, door)),
            );
        }
        if !entering.counters.is_empty() || object.has_type(Types::PLANESWALKER | Types::BATTLE) {
            results.extend(self.entry_counters(&entering, event).into_iter().map(|it| Event { is_vetted: true, ..it }));
        }
    }
}
