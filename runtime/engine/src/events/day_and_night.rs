//! Day and night (731), and the permanents that follow them (702.145).

use cardwright_ir::{EventKind, Keywords, TimeOfDay};

use crate::floors::World;
use crate::state::event::Events;
use crate::state::masks::Changes;
use crate::state::object::Flags;
use crate::{Entity, LogEntry};

impl World<'_> {
    /// It becomes day, or night.
    pub(crate) fn set_time_of_day(&mut self, time: TimeOfDay) {
        let before = self.state_mut().time_of_day.replace(time);
        if before == Some(time) {
            return;
        }
        self.state_mut().log(|| LogEntry::TimeOfDay(time));
        self.touch(Changes::MEMORY);
        self.follow_time_of_day();
        if before.is_some() {
            self.announce(&[self.event(EventKind::DayOrNight)]);
        }
    }

    fn permanents_with(&self, keyword: Keywords) -> impl Iterator<Item = Entity> {
        self.state.battlefield.iter().copied().filter(move |&it| self.record(it).has(keyword))
    }

    /// The check of the untap step (731.2).
    pub(crate) fn check_last_turn(&mut self) {
        let Some(player) = self.state.turn.previous else { return };
        let events = self.state.last_turn.iter().map(|past| &past.event);
        match (
            self.state.time_of_day,
            events.filter(|it| it.kind == EventKind::Cast && it.actor == Some(player)).count(),
        ) {
            (Some(TimeOfDay::Day), 0) => self.set_time_of_day(TimeOfDay::Night),
            (Some(TimeOfDay::Night), 2..) => self.set_time_of_day(TimeOfDay::Day),
            _ => {}
        }
    }

    /// Does what daybound and nightbound do "any time" that they are out of step with the game.
    #[inline(never)]
    pub(crate) fn follow_time_of_day(&mut self) {
        self.refresh();
        let (keyword, is_turned) = match self.state.time_of_day {
            Some(TimeOfDay::Day) => (Keywords::NIGHTBOUND, true),
            Some(TimeOfDay::Night) => (Keywords::DAYBOUND, false),
            None if self.permanents_with(Keywords::DAYBOUND).next().is_some() => {
                return self.set_time_of_day(TimeOfDay::Day);
            }
            None if self.permanents_with(Keywords::NIGHTBOUND).next().is_some() => {
                return self.set_time_of_day(TimeOfDay::Night);
            }
            None => return,
        };
        let is_due =
            |&it: &Entity| self.record(it).is(Flags::TURNED) == is_turned && self.other_side(self.record(it)).is_some();
        let turns = self.permanents_with(keyword).filter(is_due).map(|it| self.event_of(EventKind::Turn, it));
        let turns: Events = turns.filter(|event| self.permits(event, None).is_ok()).collect();
        turns.iter().filter_map(|event| event.subject).for_each(|permanent| self.turn_over(permanent));
        self.refresh();
        self.announce(&turns);
    }
}
