//! Tells of events that have happened: to the log, to the history, and to the abilities that they trigger.

use crate::floors::World;
use crate::state::event::PastEvent;
use crate::state::masks::{Changes, Kinds};
use crate::{Event, LogEntry};

impl<'p> World<'p> {
    /// Completes the history from a position on. Continuous effects must have been applied.
    pub(crate) fn note_traits(&mut self, first: usize) {
        for at in first..self.state.history.len() {
            let PastEvent { event, traits } = self.state.history[at];
            let subject = event.result.or(event.subject).map(|it| self.record(it)).filter(|it| it.is_permanent());
            self.state_mut().history[at].traits = traits.or(subject.map(|it| it.traits));
        }
    }

    /// Tells of events that have already taken effect, and that nothing can replace.
    #[inline]
    pub(crate) fn announce(&mut self, events: &[Event]) {
        if self.state.index.heard.meets(Kinds::of_events(events)) || self.state.log.is_some() {
            self.tell(events);
        }
    }

    #[inline(never)]
    fn tell(&mut self, events: &[Event]) {
        let earlier_events = self.state.history.len();
        self.record_events(events);
        if events.iter().any(|event| self.is_heard(event.kind)) {
            self.refresh();
            self.trigger_on(events, true, earlier_events, None);
            self.trigger_on(events, false, earlier_events, None);
        }
    }

    #[inline]
    pub(crate) fn record_events(&mut self, events: &[Event]) {
        if self.state.log.is_some() || !self.state.concerns.history().is_empty() {
            self.write_down(events);
        }
    }

    #[inline(never)]
    fn write_down(&mut self, events: &[Event]) {
        if let Some(log) = &mut self.state_mut().log {
            log.extend(events.iter().copied().map(LogEntry::Event));
        }
        let remembered = self.state.concerns.history();
        if !remembered.is_empty() && events.iter().any(|event| remembered.hears(event.kind)) {
            let kept = events.iter().filter(|event| remembered.hears(event.kind));
            self.state_mut().history.extend(kept.map(|&event| PastEvent { event, traits: None }));
            self.touch(Changes::HISTORY);
        }
    }
}
