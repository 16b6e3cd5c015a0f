//! What has happened this turn, as it was then.

use serde::{Deserialize, Serialize};

use super::Event;
use crate::Game;
use crate::object::Traits;

/// An event that some card asks about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastEvent {
    pub event: Event,
    /// What its subject was like just after it, if that was a permanent. A later change does not rewrite this (608.2i).
    pub traits: Option<Traits>,
}

impl Game<'_> {
    /// Completes the history from a position on. Continuous effects must have been applied.
    #[inline(never)]
    pub(super) fn note_traits(&mut self, first: usize) {
        for at in first..self.world.tables.history.len() {
            let PastEvent { event, traits } = self.world.tables.history[at];
            let subject = event.result.or(event.subject).map(|it| self.record(it)).filter(|it| it.is_permanent());
            self.world.tables_mut().history[at].traits = traits.or(subject.map(|it| it.traits));
        }
    }
}
