//! Describes events, and says whether they can happen.

use cardwright_ir::{Circumstances, EventKind, Keywords, Layout, Symbol, Types, Zone};

use crate::floors::Position;
use crate::state::event::Detail;
use crate::state::object::{Flags, Object};
use crate::{Entity, Event, FaceId, Player};

impl<'p> Position<'p> {
    pub(crate) fn event(&self, kind: EventKind) -> Event {
        Event {
            kind,
            circumstances: Circumstances::empty(),
            step: self.state.turn.step,
            actor: None,
            subject: None,
            result: None,
            other: None,
            cause: None,
            amount: 1,
            from: None,
            to: None,
            detail: Detail::None,
            tag: 0,
            is_vetted: false,
            is_further_mana: false,
        }
    }

    /// An event whose actor is its subject's controller.
    pub(crate) fn event_of(&self, kind: EventKind, subject: Entity) -> Event {
        self.event(kind).of(subject).by(self.record(subject).controller())
    }

    pub(crate) fn counters_event(&self, kind: EventKind, on: Entity, counter: Symbol, amount: i32) -> Event {
        Event { detail: Detail::Name(counter), ..self.event_of(kind, on).sized(amount) }
    }

    pub(crate) fn action_event(&self, player: Player, action: Symbol) -> Event {
        Event { detail: Detail::Name(action), ..self.event(EventKind::Action).by(player) }
    }

    /// The event that adds so many counters, or removes them if that is negative.
    pub(crate) fn counters_change(&self, on: Entity, counter: Symbol, change: i32) -> Event {
        let kind = if change > 0 { EventKind::AddCounters } else { EventKind::RemoveCounters };
        self.counters_event(kind, on, counter, change.saturating_abs())
    }

    /// Whether anything could forbid, replace, notice or remember such an event.
    pub(crate) fn is_heard(&self, kind: EventKind) -> bool {
        self.state.index.heard.hears(kind)
    }

    /// Whether an event can happen and would change something, effects aside (609.3).
    pub(crate) fn is_possible(&self, event: &Event) -> bool {
        if event.kind.moves() {
            return self.can_move(event);
        }
        if self.state.lost != 0 && self.needs_absent_player(event) {
            return false;
        }
        let subject = event.subject.map(|subject| self.record(subject));
        let permanent = subject.filter(|it| it.is_permanent());
        match event.kind {
            EventKind::Damage => {
                let can_be_damaged = |recipient: Entity| {
                    let object = self.record(recipient);
                    recipient.player().is_some() || object.is_permanent() && object.has_type(Types::DAMAGEABLE)
                };
                event.amount > 0 && event.other.is_some_and(can_be_damaged)
            }
            EventKind::GainLife | EventKind::LoseLife | EventKind::Mana | EventKind::Create | EventKind::Action => {
                event.amount > 0
            }
            EventKind::DrawCards | EventKind::MillCards => event.amount > 0,
            EventKind::AddCounters => event.amount > 0 && subject.is_some_and(|it| it.exists()),
            EventKind::RemoveCounters => {
                let held = event.subject.zip(event.name()).map_or(0, |(holder, kind)| self.state.counter(holder, kind));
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
            EventKind::Unlock => permanent.is_some(),
            // 702.145b, 702.145e
            EventKind::Turn if permanent.is_some_and(|it| it.has(Keywords::DAYBOUND | Keywords::NIGHTBOUND)) => false,
            EventKind::Turn
                if permanent
                    .and(event.subject)
                    .is_some_and(|it| self.components_of(it).iter().any(|it| self.other_side_of(it).is_some())) =>
            {
                true
            }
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

    /// Whether an event would happen to a player who has left the game.
    #[cold]
    fn needs_absent_player(&self, event: &Event) -> bool {
        let player = match event.kind {
            EventKind::Damage => event.other.and_then(Entity::player),
            // The actor of these is only whose object it is, or whose effect.
            _ if event.subject.is_some() && event.kind != EventKind::Mana => None,
            _ => event.actor,
        };
        player.is_some_and(|it| !self.state.is_present(it))
    }

    /// The face that a permanent would transform into (701.27a).
    pub(crate) fn other_side(&self, permanent: &Object) -> Option<FaceId> {
        let info = self.pool.face_info(permanent.base.face);
        info.other
            .filter(|_| matches!(info.layout, Layout::Transforming | Layout::Modal) && self.has_two_sides(permanent))
    }

    pub(crate) fn attachments_of(&self, host: Entity, among: impl Iterator<Item = Entity>) -> Vec<Entity> {
        among.filter(|&other| self.record(other).host == Some(host)).collect()
    }

    pub(crate) fn targeting(&self, item: Entity, controller: Player, target: Entity) -> Event {
        self.event(EventKind::Target).by(controller).of(target).to(item)
    }

    pub(crate) fn untap_event(&self, permanent: Entity) -> Event {
        self.event_of(EventKind::Untap, permanent).under(Circumstances::TURN_BASED)
    }
}
