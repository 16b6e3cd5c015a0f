//! What objects leave behind as they change zones.

use std::sync::Arc;

use cardwright_ir::{EventKind, Zone};

use super::{Event, Events};
use crate::decision::Question;
use crate::game::Flow;
use crate::ids::Set;
use crate::masks::Touch;
use crate::object::Flags;
use crate::{Entity, Game, Purpose};

fn leaving_battlefield(events: &[Event]) -> impl Iterator<Item = Entity> {
    events.iter().filter(|it| it.kind.moves() && it.from == Some(Zone::Battlefield)).filter_map(|it| it.subject)
}

impl Game<'_> {
    /// Notes what is attached to the permanents that are about to leave, before any of them has (608.2h).
    pub(super) fn note_last_attached(&mut self, events: &[Event]) {
        for host in leaving_battlefield(events) {
            let object = self.record(host);
            if object.is(Flags::BEARER) && object.exists() {
                let attached = self.attachments_of(host, self.world.notable.iter().copied());
                let known = &mut self.world.tables_mut().last_attached;
                known.retain(|pair| pair.0 != host);
                known.extend(attached.into_iter().map(|attachment| (host, attachment)));
            }
        }
    }

    /// Those that have just left the battlefield become unattached by that (701.3d).
    pub(super) fn unattachments(&self, events: &[Event]) -> Events {
        let unattach = |it| self.record(it).host.map(|host| self.event_of(EventKind::Unattach, it).to(host));
        leaving_battlefield(events).filter_map(unattach).collect()
    }

    /// Has each player arrange the cards that these events put into their graveyard (404.3). `placed` are those that
    /// have been given their place.
    pub(super) fn arrange_graveyards(&mut self, events: &[Event], placed: &mut Set) -> Flow<()> {
        for player in self.world.players() {
            loop {
                let is_new = |card: &Entity| !placed.contains(card) && events.iter().any(|it| it.result == Some(*card));
                let graveyard = &self.world.seat(player).graveyard;
                let Some(highest) = graveyard.iter().rposition(is_new) else { break };
                let mut options = Set::new();
                for card in graveyard.iter().rev().copied().filter(is_new) {
                    if options.iter().all(|&other| self.record(other).identity != self.record(card).identity) {
                        options.push(card);
                    }
                }
                let question = Question::new(player, Purpose::ArrangeGraveyard);
                let Some(card) = self.ask_entity(question, &options)? else { break };
                self.unlist(card);
                self.relist_at(card, highest);
                self.world.touch(Touch::zone(Zone::Graveyard));
                placed.push(card);
            }
        }
        Ok(())
    }

    /// Lets whatever knew a discarded card in exile find it where madness has put it (400.7k).
    pub(crate) fn follow_discarded(&mut self, exiled: Entity, now: Entity) {
        let world = &mut self.world;
        let stacked = world.stack.iter_mut().map(|item| &mut item.env);
        for env in stacked.chain(world.waiting.iter_mut().map(|it| &mut it.env)) {
            if env.trail.contains(&exiled) {
                env.trail.push(now);
            }
        }
        for at in 0..world.tables.floating.len() {
            if world.tables.floating[at].env.trail.contains(&exiled) {
                Arc::make_mut(&mut world.tables_mut().floating[at].env).trail.push(now);
            }
        }
    }
}
