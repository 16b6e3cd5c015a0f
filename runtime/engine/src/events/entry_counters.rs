//! Holds back the counters that a permanent enters with, while effects are applied to them.

use crate::Event;
use crate::floors::World;
use crate::state::event::Events;

impl<'p> World<'p> {
    /// Takes the contested counters off the permanents that these events bring in, as events to be vetted.
    pub(crate) fn propose_entry_counters(&mut self, entries: &[Event]) -> Events {
        let mut events = Events::new();
        for entry in entries.iter().filter(|event| event.is_entry()) {
            let Some(at) = entry.result.and_then(|permanent| self.entering_at(permanent)) else { continue };
            if self.has_contested_counters(&self.state.entering[at]) {
                events.extend(self.entry_counters(&self.state.entering[at], entry));
                let entering = &mut self.state_mut().entering[at];
                (entering.counters, entering.has_final_counters) = (Vec::new(), true);
            }
        }
        events
    }

    /// Gives them back as vetting has left them.
    pub(crate) fn settle_entry_counters(&mut self, events: &[Event]) {
        for event in events {
            if let Some((at, kind)) = event.subject.and_then(|it| self.entering_at(it)).zip(event.name()) {
                self.state_mut().entering[at].counters.push((kind, event.amount));
            }
        }
    }
}
