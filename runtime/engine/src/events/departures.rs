//! What objects leave behind as they change zones.

use std::sync::Arc;

use cardwright_ir::{EventKind, Zone};

use crate::floors::World;
use crate::state::event::Events;
use crate::state::object::Flags;
use crate::{Entity, Event};

fn leaving_battlefield(events: &[Event]) -> impl Iterator<Item = Entity> {
    events.iter().filter(|it| it.kind.moves() && it.from == Some(Zone::Battlefield)).filter_map(|it| it.subject)
}

impl<'p> World<'p> {
    /// Notes what is attached to the permanents that are about to leave, before any of them has (608.2h).
    pub(crate) fn note_last_attached(&mut self, events: &[Event]) {
        for host in leaving_battlefield(events) {
            let object = self.record(host);
            if object.is(Flags::BEARER) && object.exists() {
                let attached = self.attachments_of(host, self.state.battlefield.iter().copied());
                let known = &mut self.state_mut().last_attached;
                known.retain(|pair| pair.0 != host);
                known.extend(attached.into_iter().map(|attachment| (host, attachment)));
            }
        }
    }

    /// Those that have just left the battlefield become unattached by that (701.3d).
    pub(crate) fn unattachments(&self, events: &[Event]) -> Events {
        let unattach = |it| self.record(it).host.map(|host| self.event_of(EventKind::Unattach, it).to(host));
        leaving_battlefield(events).filter_map(unattach).collect()
    }

    /// Lets whatever knew a discarded card in exile find it where madness has put it (400.7k).
    pub(crate) fn follow_discarded(&mut self, exiled: Entity, now: Entity) {
        let state = &mut self.state_mut();
        let stacked = state.stack.iter_mut().map(|item| &mut item.env);
        for env in stacked.chain(state.waiting.iter_mut().map(|it| &mut it.env)) {
            if env.trail.contains(&exiled) {
                env.trail.push(now);
            }
        }
        for at in 0..state.floating.len() {
            if state.floating[at].env.trail.contains(&exiled) {
                Arc::make_mut(&mut state.floating[at].env).trail.push(now);
            }
        }
    }
}
