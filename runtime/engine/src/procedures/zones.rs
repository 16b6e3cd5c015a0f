//! The choices that a move to another zone leaves open.

use cardwright_ir::{Types, Zone};

use super::asking::Question;
use super::{Engine, Flow};
use crate::state::ids::Set;
use crate::state::masks::Changes;
use crate::{Entity, Event, Purpose};

impl<'p> Engine<'p> {
    /// Has each player arrange the cards that these events put into their graveyard (404.3). `placed` are those that
    /// have been given their place.
    pub(crate) fn arrange_graveyards(&mut self, events: &[Event], placed: &mut Vec<Entity>) -> Flow<()> {
        for player in self.state.players() {
            loop {
                let is_new = |card: &Entity| !placed.contains(card) && events.iter().any(|it| it.result == Some(*card));
                let graveyard = &self.state.seat(player).graveyard;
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
                self.touch(Changes::zone(Zone::Graveyard));
                placed.push(card);
            }
        }
        Ok(())
    }

    /// Settles what an entering permanent is attached to and attacks, and who protects it.
    /// Says whether the event can go on.
    pub(crate) fn settle_arrival(&mut self, event: &mut Event) -> Flow<bool> {
        let Some(entity) = event.result else { return Ok(false) };
        self.refresh();
        let object = *self.record(entity);
        let question = |purpose| Question::new(object.controller(), purpose).about(entity);
        if object.has_type(Types::BATTLE) {
            self.protect(entity)?;
        }
        if self.is_aura(&object) {
            let host = match object.host {
                Some(host) => Some(host).filter(|&host| self.can_attach(entity, host)),
                // 303.4f
                None => self.ask_entity(question(Purpose::Enchant), &self.possible_hosts(entity))?,
            };
            self.state_mut().object_mut(entity).host = host;
            if host.is_none() {
                // 303.4g
                self.direct(event, Zone::Graveyard.into());
                return Ok(event.from == Some(Zone::Stack));
            }
        } else if object.host.is_some_and(|host| !self.can_attach(entity, host)) {
            self.state_mut().object_mut(entity).host = None;
        }
        if let Some(at) = self.entering_at(entity).filter(|&at| self.state.entering[at].attacks) {
            // 508.4, 508.4a
            let mut open = if self.could_join_attack(&object) { self.defenders() } else { Set::new() };
            open.retain(|defender| self.state.entering[at].defenders.as_ref().is_none_or(|it| it.contains(defender)));
            self.state_mut().entering[at].defender = self.ask_entity(question(Purpose::Defender), &open)?;
        }
        Ok(true)
    }
}
