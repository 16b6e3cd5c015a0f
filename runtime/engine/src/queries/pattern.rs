//! Matches events against patterns.

use cardwright_ir::{EventKind, EventPattern, Filter, Window, Zone, Zones, newer_node};

use super::{Proposal, Scope};
use crate::floors::Position;
use crate::state::event::PastEvent;
use crate::state::object::{Flags, Object};
use crate::{Entity, Event, Player};

/// Which record of a moving subject a pattern tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// The event is about to happen: as the subject is, or as it would be on the battlefield.
    Pending,
    Before,
    After,
}

impl Moment {
    pub fn of_trigger(pattern: &EventPattern) -> Self {
        if pattern.looks_back() { Self::Before } else { Self::After }
    }

    pub fn subject(self, event: &Event) -> Option<Entity> {
        match self {
            Self::Before => event.subject,
            Self::Pending | Self::After => event.result.or(event.subject),
        }
    }
}

pub(crate) fn admits(zones: Zones, zone: Option<Zone>) -> bool {
    zones.is_all() || zone.is_some_and(|zone| zones.contains(zone.set()))
}

impl<'p> Position<'p> {
    /// Whether a permanent, which may still be entering, is what a spell became by resolving.
    pub(crate) fn was_spell(&self, permanent: Entity, spell: Entity) -> bool {
        let object = self.record(permanent);
        let (linked, link) = if object.is(Flags::ENTERING) { (object, spell) } else { (self.record(spell), permanent) };
        object.is_in(Zone::Battlefield) && object.cast_from.is_some() && linked.link == Some(link)
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn matches_event(&self, pattern: &EventPattern, event: &Event, moment: Moment) -> bool {
        let is_of_kind = pattern.kind == event.kind || pattern.kind == EventKind::Move && event.kind.moves();
        if !is_of_kind
            || !admits(pattern.from, event.from)
            || !admits(pattern.to, event.to)
            || !pattern.steps.contains(event.step.set())
            || !event.circumstances.contains(pattern.with)
            || event.circumstances.intersects(pattern.without)
            || pattern.name.as_ref().is_some_and(|name| event.name() != Some(name.symbol()))
            || event.is_rearrangement()
        {
            return false;
        }
        // A filter on one role can speak of another, unless the scope already has an event of its own.
        let events = if self.events.is_empty() { std::slice::from_ref(event) } else { self.events };
        let scope = Scope { events, ..*self };
        let fits = |filter: &Option<Filter>, entity: Option<Entity>| {
            filter.as_ref().is_none_or(|filter| entity.is_some_and(|entity| scope.matches(filter, entity)))
        };
        // An ability of a permanent means by "this" the spell that the permanent was (400.7d).
        if let (EventKind::Cast, Some(spell)) = (event.kind, event.subject)
            && self.game.was_spell(self.this, spell)
        {
            return Scope { this: spell, ..scope }.matches_event(pattern, event, moment);
        }
        fits(&pattern.subject, moment.subject(event))
            && fits(&pattern.actor, event.actor.map(Player::entity))
            && fits(&pattern.other, event.other)
            && fits(&pattern.cause, event.cause)
    }

    /// Like [`Self::matches_event`], with the subject as it was at the time.
    pub(crate) fn matches_past(&self, pattern: &EventPattern, past: &PastEvent, moment: Moment) -> bool {
        let PastEvent { event, traits } = past;
        match event.result.or(event.subject).zip(*traits) {
            Some((subject, traits)) if self.record(subject).traits != traits => {
                let as_it_was = Proposal::new(subject, Object { traits, ..*self.record(subject) });
                self.proposing(Some(&as_it_was)).matches_event(pattern, event, moment)
            }
            _ => self.matches_event(pattern, event, moment),
        }
    }

    /// The events of a stretch of the past that fit a pattern.
    pub(crate) fn past_events(&self, pattern: &EventPattern, window: Window) -> impl Iterator<Item = &'a Event> {
        let moment = Moment::of_trigger(pattern);
        self.history(window).filter(move |past| self.matches_past(pattern, past, moment)).map(|past| &past.event)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn history(&self, window: Window) -> impl Iterator<Item = &'a PastEvent> + use<'a> {
        let (state, cause) = (&self.game.state, self.env.cause);
        let earlier = if window == Window::ThisGame { &state.earlier_turns[..] } else { &[] };
        let events = match window {
            Window::ThisTurn | Window::ThisGame | Window::ThisResolution => &state.history,
            Window::BeforeTrigger => &state.history[..self.env.earlier_events.min(state.history.len())],
            Window::LastTurn => &state.last_turn,
            Window::YourLastTurn => &state.earlier_turns[state.seat(self.you).last_turn.clone()],
            Window::ThisCombat => &state.history[state.before_combat.min(state.history.len())..],
            _ => newer_node(),
        };
        let is_within =
            move |past: &&PastEvent| window != Window::ThisResolution || cause.is_some() && past.event.cause == cause;
        earlier.iter().chain(events).filter(is_within)
    }
}
