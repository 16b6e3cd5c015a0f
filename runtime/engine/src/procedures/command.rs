//! Lets a commander's owner put it back into the command zone (903.9).

use cardwright_ir::{EventKind, Place, Zone};

use super::asking::Question;
use super::{Engine, Flow};
use crate::state::event::Detail;
use crate::state::ids::Set;
use crate::state::index::Active;
use crate::state::object::Flags;
use crate::{Entity, Event, Purpose};

impl Engine<'_> {
    fn offer_command_zone(&mut self, commander: Entity) -> Flow<bool> {
        let owner = self.record(commander).owner;
        self.show(commander, owner.bit());
        self.confirm(Question::new(owner, Purpose::CommandZone).about(commander))
    }

    /// Asks about the commanders that are newly in a graveyard or in exile, and adds those that return (903.9a).
    pub(crate) fn recall_commanders(&mut self, returning: &mut Set) -> Flow<()> {
        loop {
            let (order, fallen) = (self.state.players(), &self.state.fallen_commanders);
            let Some(commander) = fallen.iter().copied().min_by_key(|&it| order.place_of(self.record(it).owner)) else {
                return Ok(());
            };
            if self.record(commander).exists() && self.offer_command_zone(commander)? {
                returning.push(commander);
            }
            self.state_mut().fallen_commanders.retain(|&it| it != commander);
        }
    }

    /// Whether an event would put a commander into a hand or a library, and something else could replace that (616.1).
    pub(crate) fn is_commander_contested(&self, event: &Event, applied: &[Active]) -> bool {
        event.kind.moves()
            && matches!(event.to, Some(Zone::Hand | Zone::Library))
            && event.subject.is_some_and(|it| self.record(it).is(Flags::COMMANDER))
            && !self.replacements_for(event, applied).is_empty()
    }

    /// Asks about an event that would put a commander into a hand or a library (903.9b). It is asked before any
    /// other replacement, and again after them all.
    pub(crate) fn divert_commander(&mut self, event: &mut Event) -> Flow<()> {
        let moving = match (event.kind, event.actor) {
            (EventKind::Draw, Some(player)) => self.state.seat(player).library.last().copied(),
            _ if event.kind.moves() && matches!(event.to, Some(Zone::Hand | Zone::Library)) => {
                event.subject.filter(|_| event.from != event.to)
            }
            _ => None,
        };
        let Some(commander) = moving.filter(|&it| self.record(it).is(Flags::COMMANDER) && self.record(it).exists())
        else {
            return Ok(());
        };
        if self.offer_command_zone(commander)? {
            let place = if let Detail::Library(place) = event.detail { place } else { Place::FromTop(0) };
            event.to.into_iter().for_each(|to| self.send_rest(commander, to, place));
            // A library that it was to be shuffled into is still shuffled.
            let detail = if event.to == Some(Zone::Library) { event.detail } else { Detail::None };
            let kind = if event.kind == EventKind::Draw { EventKind::Move } else { event.kind };
            *event = Event {
                kind,
                detail,
                subject: Some(commander),
                from: self.record(commander).zone,
                to: Some(Zone::Command),
                ..*event
            };
        }
        Ok(())
    }
}
