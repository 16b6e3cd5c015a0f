//! What each kind of event does.

use cardwright_ir::{Circumstances, EventKind, Keywords, Place, Symbol, Types, Zone};

use crate::floors::World;
use crate::state::event::{Detail, Events};
use crate::state::masks::Changes;
use crate::state::object::{Flags, PUBLIC};
use crate::state::{DEFENSE, LOYALTY, MINUS_ONE, PLUS_ONE, POISON, Phased};
use crate::{Entity, Event, Player};

impl<'p> World<'p> {
    /// Makes an event take effect, and says whether it did. The events that it leads to are added to `results`.
    pub(crate) fn perform(&mut self, event: &mut Event, results: &mut Events) -> bool {
        if !self.is_possible(event) {
            self.abandon(event);
            return false;
        }
        match (event.kind, event.actor, event.subject) {
            (kind, ..) if kind.moves() => self.perform_move(event, results),
            (EventKind::Draw, Some(player), _) => return self.draw(player, event),
            (EventKind::Damage, _, Some(source)) => {
                if self.is_heard(EventKind::Damage) {
                    self.note_excess(source, event, results);
                }
                self.deal_damage(source, event, results);
            }
            (EventKind::GainLife, Some(player), _) => self.change_life(player, event.amount),
            (EventKind::LoseLife, Some(player), _) => self.change_life(player, -event.amount),
            (EventKind::AddCounters | EventKind::RemoveCounters, _, Some(holder)) => {
                self.change_counters(holder, event)
            }
            (EventKind::Tap, _, Some(permanent)) => self.set_tapped(permanent, true),
            (EventKind::Untap, _, Some(permanent)) => self.set_tapped(permanent, false),
            (EventKind::Mana, Some(player), Some(source)) => {
                event.settle_tapping();
                if let Detail::Mana(amounts, restriction) = event.detail {
                    self.add_mana(player, source, amounts, restriction);
                }
            }
            (EventKind::Attach, _, Some(attachment)) if event.detail != Detail::OnEntering => {
                if let Some(before) = self.record(attachment).host {
                    self.announce(&[self.event(EventKind::Unattach).of(attachment).to(before)]);
                }
                // 613.7e
                self.state_mut().object_mut(attachment).timestamp = self.state_mut().tick();
                self.set_host(attachment, event.other);
            }
            (EventKind::Unattach, _, Some(attachment)) => {
                event.other = self.record(attachment).host;
                self.set_host(attachment, None);
            }
            (EventKind::TurnFaceUp, _, Some(object)) => self.set_face_down(object, false),
            (EventKind::Turn, _, Some(permanent)) => self.turn_over(permanent),
            (EventKind::Unlock, _, Some(permanent)) => {
                let object = self.record(permanent);
                let is_named = |&door: &u8| event.name() == Some(self.door_name(object, door).symbol());
                if let Some(door) = self.doors_of(object, false).find(is_named) {
                    self.set_unlocked(permanent, door, true);
                }
            }
            (EventKind::PhaseOut, _, Some(permanent)) => self.phase_out(permanent, self.record(permanent).controller()),
            (EventKind::PhaseIn, _, Some(permanent)) => self.phase_in(permanent),
            (EventKind::Shuffle, Some(player), _) => self.shuffle_library(player),
            (EventKind::Reveal, _, Some(card)) => self.show(card, PUBLIC),
            (EventKind::LoseGame, Some(player), _) => self.state_mut().lost |= player.bit(),
            (EventKind::WinGame, Some(player), _) => self.state_mut().lost |= self.state.present & !player.bit(),
            (EventKind::Action, Some(player), _) => self.designate(player, event.name()),
            (EventKind::CompleteDungeon, Some(player), _) => self.complete_dungeon(player),
            // The other kinds take effect in the hands of whoever proposed them.
            _ => {}
        }
        true
    }

    pub(crate) fn draw(&mut self, player: Player, event: &mut Event) -> bool {
        let Some(&top) = self.state.seat(player).library.last() else {
            self.state_mut().seat_mut(player).drew_from_nothing = true;
            self.state_mut().is_endangered = true;
            return false;
        };
        event.result = Some(self.relocate(top, Zone::Hand, Place::FromTop(0), false));
        true
    }

    fn change_life(&mut self, player: Player, change: i32) {
        let seat = self.state_mut().seat_mut(player);
        seat.life = seat.life.saturating_add(change);
        self.state_mut().is_endangered |= seat.life <= 0;
        self.touch(Changes::LIFE);
    }

    fn change_counters(&mut self, holder: Entity, event: &mut Event) {
        let Some(kind) = event.name() else { return };
        let before = self.state.counter(holder, kind);
        if event.kind == EventKind::AddCounters {
            self.set_counters(holder, kind, before.saturating_add(event.amount));
        } else {
            event.amount = event.amount.min(before);
            self.set_counters(holder, kind, before - event.amount);
        }
    }

    pub(crate) fn set_counters(&mut self, holder: Entity, kind: Symbol, count: i32) {
        let before = self.state_mut().set_counter(holder, kind, count);
        self.touch(Changes::COUNTERS);
        self.note_counters(holder, kind, count.max(0) - before);
        if let Some(player) = holder.player().filter(|_| kind == crate::state::RAD && count > 0) {
            self.irradiate(player);
        }
        // What a change of size does is left to the layers.
        self.state_mut().unsettled |= kind != PLUS_ONE || self.state.has_minus_counters;
    }

    pub(crate) fn set_tapped(&mut self, permanent: Entity, tapped: bool) {
        self.state_mut().object_mut(permanent).flags.set(Flags::TAPPED, tapped);
        self.touch(Changes::TAPPED);
        self.note_source(permanent);
        if !tapped {
            self.enable(self.record(permanent).controller());
        }
    }

    pub(crate) fn set_host(&mut self, attachment: Entity, host: Option<Entity>) {
        self.state_mut().object_mut(attachment).host = host;
        self.note_attachment(attachment);
    }

    /// Notes how much of some damage is excess. `results` are those of the damage that is dealt at the same time (120.10).
    fn note_excess(&self, source: Entity, damage: &mut Event, results: &Events) {
        let Some(recipient) = damage.other else { return };
        let victim = self.record(recipient);
        let due = |kind, counter| {
            let is_due = |it: &&Event| (it.kind, it.subject, it.name()) == (kind, Some(recipient), Some(counter));
            results.iter().filter(is_due).fold(0, |total: i32, it| total.saturating_add(it.amount))
        };
        let to_kill = victim.has_type(Types::CREATURE).then(|| {
            let marked = victim.damage.saturating_add(due(EventKind::AddCounters, MINUS_ONE));
            let is_deadly = self.record(source).has(Keywords::DEATHTOUCH);
            let most = if victim.is(Flags::DEATHTOUCHED) {
                0
            } else if is_deadly {
                1
            } else {
                i32::MAX
            };
            victim.traits.toughness.saturating_sub(marked).min(most)
        });
        let loyalty = || self.state.counter(recipient, LOYALTY) - due(EventKind::RemoveCounters, LOYALTY);
        let lethal = to_kill.into_iter().chain(victim.has_type(Types::PLANESWALKER).then(loyalty)).min();
        if let Some(excess) = lethal.map(|lethal| damage.amount - lethal.max(0)).filter(|&it| it > 0) {
            *damage = Event { detail: Detail::Excess(excess), ..damage.under(Circumstances::EXCESS) };
        }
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
        if victim.has_type(Types::BATTLE) {
            follow(counters(EventKind::RemoveCounters, DEFENSE));
        }
        let withers = dealer.has(Keywords::INFECT | Keywords::WITHER);
        if victim.has_type(Types::CREATURE) && withers {
            follow(counters(EventKind::AddCounters, MINUS_ONE));
        }
        if dealer.has(Keywords::LIFELINK) {
            // Each source is a life gain of its own (702.15e).
            follow(Event { tag: source.index() as u32, ..self.event(EventKind::GainLife).by(dealer.controller()) });
        }
        if dealer.is(Flags::COMMANDER) && damage.circumstances.contains(Circumstances::COMBAT) {
            self.note_commander_damage(source, recipient, damage.amount);
        }
        if is_creature {
            let object = self.state_mut().object_mut(recipient);
            object.damage = object.damage.saturating_add(if withers { 0 } else { damage.amount });
            if is_deadly {
                object.flags |= Flags::DEATHTOUCHED;
            }
            let is_lethal = object.damage >= object.traits.toughness || object.is(Flags::DEATHTOUCHED);
            self.state_mut().unsettled |= is_lethal;
            self.state_mut().turn.has_damage = true;
            self.touch(Changes::DAMAGE);
        }
    }

    pub(crate) fn remove_damage(&mut self, permanent: Entity) {
        let object = self.state_mut().object_mut(permanent);
        object.damage = 0;
        object.flags -= Flags::DEATHTOUCHED;
        self.touch(Changes::DAMAGE);
    }

    pub(crate) fn set_face_down(&mut self, entity: Entity, face_down: bool) {
        self.undefine_face_down(entity);
        // 613.7f
        let timestamp = self.state_mut().tick();
        let object = self.state_mut().object_mut(entity);
        object.flags.set(Flags::FACE_DOWN, face_down);
        (object.known_to, object.timestamp) = (PUBLIC, timestamp);
        self.set_components_face_down(entity, face_down);
        self.redress(entity);
    }

    pub(crate) fn turn_over(&mut self, permanent: Entity) {
        if self.components_of(permanent).iter().any(|it| self.other_side_of(it).is_some()) {
            self.state_mut().object_mut(permanent).timestamp = self.state_mut().tick();
            return self.turn_components_over(permanent);
        }
        let before = *self.record(permanent);
        // The exceptions that a token was copied with hold for both its faces (707.8a).
        let overlays = self.details(before.base).overlays.clone();
        let other = self.other_side(&before).map(|other| self.overlaid(other, overlays));
        let (pool, timestamp) = (self.pool, self.state_mut().tick());
        let object = self.state_mut().object_mut(permanent);
        if let Some(other) = other {
            // 613.7g
            (object.base, object.timestamp) = (other, timestamp);
            object.flags.set(Flags::TURNED, pool.face_info(other.face).is_second);
        } else {
            object.flags |= Flags::TURNED;
        }
        self.redress(permanent);
    }

    /// 702.26b, 702.26g
    pub(crate) fn phase_out(&mut self, permanent: Entity, returns_for: Player) {
        self.remove_from_combat(permanent);
        self.unlist(permanent);
        self.end_prepare_spell(permanent);
        self.state_mut().object_mut(permanent).flags |= Flags::PHASED_OUT;
        self.state_mut().phased.push(Phased { permanent, returns_for: Some(returns_for) });
        self.relist(permanent);
        self.note_presence(permanent);
        self.state_mut().unsettled = true;
        for attachment in self.attachments_of(permanent, self.state.battlefield.iter().copied()) {
            self.phase_out(attachment, returns_for);
        }
    }

    fn phase_in(&mut self, permanent: Entity) {
        self.state_mut().phased.retain(|phased| phased.permanent != permanent);
        self.state_mut().object_mut(permanent).flags -= Flags::PHASED_OUT;
        self.insert(permanent, Place::FromTop(0));
        self.relist(permanent);
        if self.record(permanent).is(Flags::PREPARED) {
            self.copy_prepare_spell(permanent);
        }
        self.state_mut().has_strays |= self.state.lost != 0;
        self.state_mut().unsettled = true;
    }
}
