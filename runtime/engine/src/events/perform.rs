//! What each kind of event does.

use cardwright_ir::{Circumstances, EventKind, Keywords, Layout, Place, Symbol, Types, Zone};

use super::{Detail, Event, Events};
use crate::masks::Touch;
use crate::object::{Flags, Object, PUBLIC};
use crate::world::{LOYALTY, MINUS_ONE, PLUS_ONE, POISON, Phased};
use crate::{Entity, FaceId, Game, Player};

impl Game<'_> {
    /// Whether an event can happen and would change something, effects aside (609.3).
    pub(crate) fn is_possible(&self, event: &Event) -> bool {
        if event.kind.moves() {
            return self.can_move(event);
        }
        let subject = event.subject.map(|subject| self.record(subject));
        let permanent = subject.filter(|it| it.is_permanent());
        match event.kind {
            EventKind::Damage => {
                let can_be_damaged = |recipient: Entity| {
                    let object = self.record(recipient);
                    recipient.player().is_some()
                        || object.is_permanent() && object.has_type(Types::CREATURE | Types::PLANESWALKER)
                };
                event.amount > 0 && event.other.is_some_and(can_be_damaged)
            }
            EventKind::GainLife | EventKind::LoseLife | EventKind::Mana | EventKind::Create | EventKind::Action => {
                event.amount > 0
            }
            EventKind::AddCounters => event.amount > 0 && subject.is_some_and(|it| it.exists()),
            EventKind::RemoveCounters => {
                let held = event.subject.zip(event.name()).map_or(0, |(holder, kind)| self.world.counter(holder, kind));
                event.amount > 0 && held > 0 && subject.is_some_and(|it| it.exists())
            }
            EventKind::Tap => permanent.is_some_and(|it| !it.is(Flags::TAPPED)),
            EventKind::Untap => permanent.is_some_and(|it| it.is(Flags::TAPPED)),
            EventKind::Attach => {
                let is_new = permanent.is_some_and(|it| it.host != event.other);
                event.detail == Detail::OnEntering
                    || is_new && event.subject.zip(event.other).is_some_and(|(it, host)| self.can_attach(it, host))
            }
            EventKind::Unattach => permanent.is_some_and(|it| it.host.is_some()),
            EventKind::TurnFaceUp => subject.is_some_and(|it| {
                let could_stay =
                    self.pool.face(it.base.face).types.intersects(Types::PERMANENT) || it.is_in(Zone::Exile);
                it.exists() && it.is(Flags::FACE_DOWN) && could_stay
            }),
            EventKind::Turn => permanent.is_some_and(|it| match self.other_side(it) {
                // 701.27d
                Some(other) => !it.is(Flags::FACE_DOWN) && self.pool.face(other).types.intersects(Types::PERMANENT),
                None => self.face_of(it).layout == Layout::Flip && !it.is(Flags::TURNED),
            }),
            EventKind::PhaseOut => permanent.is_some(),
            EventKind::PhaseIn => subject.is_some_and(|it| it.is(Flags::PHASED_OUT)),
            EventKind::Reveal => subject.is_some_and(|it| it.exists()),
            _ => true,
        }
    }

    /// Makes an event take effect, and says whether it did. The events that it leads to are added to `results`.
    #[inline(always)]
    pub(super) fn perform(&mut self, event: &mut Event, results: &mut Events) -> bool {
        self.strikes_player_unseen(event) || self.perform_any(event, results)
    }

    /// Deals damage to a player, if its only result is a loss of life that nothing could notice. Says whether it did.
    #[inline]
    pub(super) fn strikes_player_unseen(&mut self, event: &Event) -> bool {
        let (EventKind::Damage, Some(source), Some(player)) =
            (event.kind, event.subject, event.other.and_then(Entity::player))
        else {
            return false;
        };
        let is_unseen = event.amount > 0
            && !self.record(source).has(Keywords::INFECT | Keywords::LIFELINK)
            && !self.is_heard(EventKind::LoseLife)
            && self.world.log.is_none()
            && self.control.settings.take_shortcuts;
        if is_unseen {
            self.change_life(player, -event.amount);
        }
        is_unseen
    }

    /// Makes a gain or a loss of life that the caller knows nothing hears, unless it must be logged. Says whether it did.
    #[inline]
    pub(super) fn changes_life_unseen(&mut self, event: &Event) -> bool {
        let (EventKind::GainLife | EventKind::LoseLife, Some(player), 1..) = (event.kind, event.actor, event.amount)
        else {
            return false;
        };
        let is_unseen = self.world.log.is_none() && self.control.settings.take_shortcuts;
        if is_unseen {
            self.change_life(player, if event.kind == EventKind::GainLife { event.amount } else { -event.amount });
        }
        is_unseen
    }

    #[inline(never)]
    fn perform_any(&mut self, event: &mut Event, results: &mut Events) -> bool {
        if !self.is_possible(event) {
            self.abandon(event);
            return false;
        }
        match (event.kind, event.actor, event.subject) {
            (kind, ..) if kind.moves() => self.perform_move(event, results),
            (EventKind::Draw, Some(player), _) => return self.draw(player, event),
            (EventKind::Damage, _, Some(source)) => self.deal_damage(source, event, results),
            (EventKind::GainLife, Some(player), _) => self.change_life(player, event.amount),
            (EventKind::LoseLife, Some(player), _) => self.change_life(player, -event.amount),
            (EventKind::AddCounters | EventKind::RemoveCounters, _, Some(holder)) => {
                self.change_counters(holder, event)
            }
            (EventKind::Tap, _, Some(permanent)) => self.set_tapped(permanent, true),
            (EventKind::Untap, _, Some(permanent)) => self.set_tapped(permanent, false),
            (EventKind::Mana, Some(player), Some(source)) => {
                if let Detail::Mana(amounts, restriction) = event.detail {
                    self.add_mana(player, source, amounts, restriction);
                }
            }
            (EventKind::Attach, _, Some(attachment)) if event.detail != Detail::OnEntering => {
                if let Some(before) = self.record(attachment).host {
                    self.announce(&[self.event(EventKind::Unattach).of(attachment).to(before)]);
                }
                // 613.7e
                self.world.object_mut(attachment).timestamp = self.world.tick();
                self.set_host(attachment, event.other);
            }
            (EventKind::Unattach, _, Some(attachment)) => {
                event.other = self.record(attachment).host;
                self.set_host(attachment, None);
            }
            (EventKind::TurnFaceUp, _, Some(object)) => self.set_face_down(object, false),
            (EventKind::Turn, _, Some(permanent)) => self.turn_over(permanent),
            (EventKind::PhaseOut, _, Some(permanent)) => self.phase_out(permanent, self.record(permanent).controller()),
            (EventKind::PhaseIn, _, Some(permanent)) => self.phase_in(permanent),
            (EventKind::Shuffle, Some(player), _) => self.shuffle_library(player),
            (EventKind::Reveal, _, Some(card)) => self.show(card, PUBLIC),
            (EventKind::LoseGame, Some(player), _) => self.world.seat_mut(player).lost = true,
            (EventKind::WinGame, Some(player), _) => self.world.seat_mut(player.opponent()).lost = true,
            // The other kinds take effect in the hands of whoever proposed them.
            _ => {}
        }
        true
    }

    pub(crate) fn draw(&mut self, player: Player, event: &mut Event) -> bool {
        let Some(&top) = self.world.seat(player).library.last() else {
            self.world.seat_mut(player).drew_from_nothing = true;
            self.world.is_endangered = true;
            return false;
        };
        event.result = Some(self.shift(top, Zone::Library, Zone::Hand));
        true
    }

    fn change_life(&mut self, player: Player, change: i32) {
        let seat = self.world.seat_mut(player);
        seat.life = seat.life.saturating_add(change);
        self.world.is_endangered |= seat.life <= 0;
        self.world.touch(Touch::LIFE);
    }

    fn change_counters(&mut self, holder: Entity, event: &mut Event) {
        let Some(kind) = event.name() else { return };
        let before = self.world.counter(holder, kind);
        if event.kind == EventKind::AddCounters {
            self.set_counters(holder, kind, before.saturating_add(event.amount));
        } else {
            event.amount = event.amount.min(before);
            self.set_counters(holder, kind, before - event.amount);
        }
    }

    pub(crate) fn set_counters(&mut self, holder: Entity, kind: Symbol, count: i32) {
        let before = self.world.set_counter(holder, kind, count);
        self.world.touch(Touch::COUNTERS);
        self.note_counters(holder, kind, count.max(0) - before);
        // What a change of size does is left to the layers.
        self.world.unsettled |= kind != PLUS_ONE || self.world.has_minus_counters;
    }

    pub(crate) fn set_tapped(&mut self, permanent: Entity, tapped: bool) {
        self.world.object_mut(permanent).flags.set(Flags::TAPPED, tapped);
        self.world.touch(Touch::TAPPED);
        self.touch_source(permanent);
        if !tapped {
            self.world.seat_mut(self.record(permanent).controller()).readiness.wake();
        }
    }

    fn set_host(&mut self, attachment: Entity, host: Option<Entity>) {
        self.world.object_mut(attachment).host = host;
        self.note_attachment(attachment);
    }

    /// 120.3
    fn deal_damage(&mut self, source: Entity, damage: &Event, results: &mut Events) {
        let Some(recipient) = damage.other else { return };
        let (dealer, victim) = (self.record(source), self.record(recipient));
        let (is_deadly, is_creature) = (dealer.has(Keywords::DEATHTOUCH), victim.has_type(Types::CREATURE));
        let circumstances = Circumstances::FROM_DAMAGE | (damage.circumstances & Circumstances::COMBAT);
        let mut follow = |result: Event| {
            let result = Event { cause: damage.cause, ..result.sized(damage.amount).under(circumstances) };
            match results.iter_mut().rfind(|known| Event { amount: result.amount, ..**known } == result) {
                Some(known) => known.amount = known.amount.saturating_add(result.amount),
                None => results.push(result),
            }
        };
        let counters = |kind, counter| self.counters_event(kind, recipient, counter, 0).by(dealer.controller());
        match recipient.player() {
            Some(_) if dealer.has(Keywords::INFECT) => follow(counters(EventKind::AddCounters, POISON)),
            Some(player) => follow(self.event(EventKind::LoseLife).by(player)),
            None => {}
        }
        if victim.has_type(Types::PLANESWALKER) {
            follow(counters(EventKind::RemoveCounters, LOYALTY));
        }
        let withers = dealer.has(Keywords::INFECT | Keywords::WITHER);
        if victim.has_type(Types::CREATURE) && withers {
            follow(counters(EventKind::AddCounters, MINUS_ONE));
        }
        if dealer.has(Keywords::LIFELINK) {
            // Each source is a life gain of its own (702.15e).
            follow(Event { tag: source.index() as u32, ..self.event(EventKind::GainLife).by(dealer.controller()) });
        }
        if is_creature {
            let object = self.world.object_mut(recipient);
            object.damage = object.damage.saturating_add(if withers { 0 } else { damage.amount });
            if is_deadly {
                object.flags |= Flags::DEATHTOUCHED;
            }
            let is_lethal = object.damage >= object.traits.toughness || object.is(Flags::DEATHTOUCHED);
            self.world.unsettled |= is_lethal;
            self.world.turn.has_damage = true;
            self.world.touch(Touch::DAMAGE);
        }
    }

    pub(crate) fn remove_damage(&mut self, permanent: Entity) {
        let object = self.world.object_mut(permanent);
        object.damage = 0;
        object.flags -= Flags::DEATHTOUCHED;
        self.world.touch(Touch::DAMAGE);
    }

    pub(crate) fn set_face_down(&mut self, entity: Entity, face_down: bool) {
        self.undefine_face_down(entity);
        // 613.7f
        let timestamp = self.world.tick();
        let object = self.world.object_mut(entity);
        object.flags.set(Flags::FACE_DOWN, face_down);
        (object.known_to, object.timestamp) = (PUBLIC, timestamp);
        self.redress(entity);
    }

    fn turn_over(&mut self, permanent: Entity) {
        let before = *self.record(permanent);
        // The exceptions that a token was copied with hold for both its faces (707.8a).
        let overlays = self.details(before.base).overlays.clone();
        let other = self.other_side(&before).map(|other| self.overlaid(other, overlays));
        let timestamp = self.world.tick();
        let object = self.world.object_mut(permanent);
        if let Some(other) = other {
            // 613.7g
            (object.base, object.timestamp) = (other, timestamp);
            object.flags.set(Flags::TURNED, self.pool.face_info(other.face).is_second);
        } else {
            object.flags |= Flags::TURNED;
        }
        self.redress(permanent);
    }

    /// The face that a permanent would transform into (701.27a).
    fn other_side(&self, permanent: &Object) -> Option<FaceId> {
        let info = self.pool.face_info(permanent.base.face);
        info.other
            .filter(|_| matches!(info.layout, Layout::Transforming | Layout::Modal) && self.has_two_sides(permanent))
    }

    pub(super) fn attachments_of(&self, host: Entity, among: impl Iterator<Item = Entity>) -> Vec<Entity> {
        among.filter(|&other| self.record(other).host == Some(host)).collect()
    }

    /// 702.26b, 702.26g
    fn phase_out(&mut self, permanent: Entity, returns_for: Player) {
        self.remove_from_combat(permanent);
        self.unlist(permanent);
        self.world.object_mut(permanent).flags |= Flags::PHASED_OUT;
        self.world.tables_mut().phased.push(Phased { permanent, returns_for });
        self.world.index.stale = true;
        for attachment in self.attachments_of(permanent, self.world.battlefield.iter().copied()) {
            self.phase_out(attachment, returns_for);
        }
    }

    fn phase_in(&mut self, permanent: Entity) {
        self.world.tables_mut().phased.retain(|phased| phased.permanent != permanent);
        self.world.object_mut(permanent).flags -= Flags::PHASED_OUT;
        self.insert(permanent, Place::FromTop(0));
        self.world.index.stale = true;
    }
}
