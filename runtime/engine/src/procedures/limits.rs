//! Cuts a game short that outgrows a limit.

use super::{Engine, Flow};
use crate::{Limit, MAX_OBJECTS, MAX_PERMANENTS, MAX_STACK, MAX_WORK, Outcome};

impl<'p> Engine<'p> {
    /// Counts one piece of work, and ends a game that has outgrown a limit.
    pub(crate) fn spend_work(&mut self) -> Flow<()> {
        self.control.watch.work += 1;
        let limit = if self.control.watch.work > self.control.settings.max_work.min(MAX_WORK) {
            Limit::Work
        } else if self.state.objects.0.len() > MAX_OBJECTS {
            Limit::Objects
        } else {
            return Ok(());
        };
        Err(self.end(Outcome::Exceeded(limit)))
    }

    pub(crate) fn make_room_on_stack(&mut self, more: usize) -> Flow<()> {
        let fits = self.state.stack.len().saturating_add(more) <= MAX_STACK;
        if fits { Ok(()) } else { Err(self.end(Outcome::Exceeded(Limit::Stack))) }
    }

    pub(crate) fn make_room_on_battlefield(&mut self, more: usize) -> Flow<()> {
        let fits = (self.state.battlefield.len() + self.state.entering.len()).saturating_add(more) <= MAX_PERMANENTS;
        if fits { Ok(()) } else { Err(self.end(Outcome::Exceeded(Limit::Permanents))) }
    }
}
