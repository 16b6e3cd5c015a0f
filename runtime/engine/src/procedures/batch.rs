//! Takes simultaneous events through the pipeline: can it happen, what replaces it, do it, and what triggers.

use std::collections::VecDeque;

use cardwright_ir::{EventKind, Zone};
use serde::{Deserialize, Serialize};

use super::replace::Vetting;
use super::script::Script;
use super::{Engine, Flow, Task};
use crate::floors::Position;
use crate::state::event::Events;
use crate::state::index::Active;
use crate::state::masks::{Concerns, Kinds, Rules};
use crate::state::stack::Waiting;
use crate::{Entity, Event};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Stage {
    Vet,
    /// Commanders may go to the command zone instead.
    Divert,
    /// Permanents that are entering choose what to enchant or attack.
    Arrive,
    /// The counters that they enter with are vetted.
    Count,
    Perform,
    /// The cards that went to a graveyard are arranged, and abilities trigger.
    Trigger,
    FollowUps,
}

/// Work that a replacement or a mana trigger leaves until the events have happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum FollowUp {
    Script(Box<Script>),
    Draws(Box<Draws>),
}

/// Draws, which happen one card at a time (121.2). When it is done, they are all in `control.happened`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draws {
    /// Each with how many cards are left to draw as its amount.
    queue: VecDeque<Event>,
    applied: Vec<Active>,
    drawn: Events,
    is_drawing: bool,
}

impl Draws {
    pub fn new(events: impl IntoIterator<Item = Event>, applied: &[Active]) -> Self {
        let queue = events.into_iter().filter(|event| event.amount > 0).collect();
        Self { queue, applied: applied.to_vec(), drawn: Events::new(), is_drawing: false }
    }
}

impl Task for Draws {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            if std::mem::take(&mut self.is_drawing) {
                self.drawn.extend(game.control.happened.drain(..));
            }
            let Some(next) = self.queue.front_mut() else { break };
            let draw = next.sized(1);
            let is_futile = !game.state.index.hooks.replaces.hears(EventKind::Draw)
                && draw.actor.is_none_or(|player| game.state.pile(player, Zone::Library).is_empty());
            next.amount -= 1;
            if next.amount == 0 || is_futile {
                self.queue.pop_front();
            }
            self.is_drawing = true;
            game.happen_after(Events::from_buf([draw]), &self.applied)?;
        }
        game.control.happened = std::mem::take(&mut self.drawn);
        Ok(())
    }
}

/// Events that happen at once. When it is done, those that really did are in `control.happened`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    stage: Stage,
    events: Events,
    pub vetting: Option<Box<Vetting>>,
    /// How many of the events the present stage has seen to.
    seen: usize,
    /// The counters to enter with that have been vetted.
    counters: Vec<Event>,
    /// The cards that have their place in a graveyard.
    placed: Vec<Entity>,
    pub follow_ups: Vec<FollowUp>,
    earlier_events: usize,
}

impl Engine<'_> {
    pub(crate) fn happen(&mut self, events: Events) -> Flow<()> {
        self.happen_after(events, &[])
    }

    pub(crate) fn happen_one(&mut self, event: Event) -> Flow<()> {
        self.happen_after(Events::from_buf([event]), &[])
    }

    /// Proposes events, to which these replacements have already been applied.
    pub(crate) fn happen_after(&mut self, mut events: Events, applied: &[Active]) -> Flow<()> {
        self.refresh();
        if events.is_empty() {
            self.control.happened.clear();
            return Ok(());
        }
        let is_contested = !self.takes_shortcuts || events.iter().any(|event| self.needs_vetting(event));
        let vetting = is_contested.then(|| Box::new(Vetting::new(std::mem::take(&mut events), applied)));
        let (counters, placed, follow_ups) = Default::default();
        self.start(Batch {
            stage: Stage::Vet,
            events,
            vetting,
            seen: 0,
            counters,
            placed,
            follow_ups,
            earlier_events: 0,
        })
    }

    /// Taps or untaps permanents as a turn-based action. That is an event only if something could notice.
    pub(crate) fn tap_or_untap(
        &mut self,
        kind: EventKind,
        permanents: &[Entity],
        event: impl Fn(&Position<'_>, Entity) -> Event,
    ) -> Flow<()> {
        if self.is_heard(kind) {
            let events = permanents.iter().map(|&it| event(self, it)).collect();
            return self.happen(events);
        }
        permanents.iter().for_each(|&it| self.set_tapped(it, kind == EventKind::Tap));
        Ok(())
    }
}

impl Task for Batch {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        if self.stage < Stage::Perform
            && (self.vetting.is_some() || !game.state.entering.is_empty() || !game.state.commanders.is_empty())
        {
            self.prepare(game)?;
        }
        if self.stage <= Stage::Perform {
            self.stage = Stage::Trigger;
            self.perform(game)?;
        }
        if self.stage == Stage::Trigger {
            if game.state.concerns.contains(Concerns::GRAVEYARD_ORDER) && self.events.len() > 1 {
                game.arrange_graveyards(&self.events, &mut self.placed)?;
            }
            self.stage = Stage::FollowUps;
            game.refresh();
            if game.state.concerns.contains(Concerns::DAY_AND_NIGHT) {
                game.follow_time_of_day();
            }
            self.trigger(game, false);
            game.trigger_on_states(false);
            for follow_up in &mut self.follow_ups {
                if let FollowUp::Script(script) = follow_up {
                    script.follow_moves(&self.events);
                }
            }
        }
        while let Some(follow_up) = self.follow_ups.first_mut() {
            match follow_up {
                FollowUp::Script(script) => script.finish(game)?,
                FollowUp::Draws(draws) => {
                    draws.run(game)?;
                    self.events.extend(game.control.happened.drain(..));
                }
            }
            self.follow_ups.remove(0);
        }
        game.see_off_losers()?;
        std::mem::swap(&mut game.control.happened, &mut self.events);
        Ok(())
    }
}

impl Batch {
    /// Settles what is to happen.
    #[inline(never)]
    fn prepare(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        if self.stage == Stage::Vet {
            if let Some(vetting) = &mut self.vetting {
                vetting.run(game, &mut self.events, &mut self.follow_ups)?;
            }
            (self.vetting, self.stage) = (None, Stage::Divert);
        }
        if self.stage == Stage::Divert {
            while let Some(event) = self.events.get_mut(self.seen).filter(|_| !game.state.commanders.is_empty()) {
                game.divert_commander(event)?;
                self.seen += 1;
            }
            (self.seen, self.stage) = (0, Stage::Arrive);
        }
        if self.stage == Stage::Arrive {
            while let Some(event) = self.events.get_mut(self.seen) {
                if !event.is_entry() || game.settle_arrival(event)? {
                    self.seen += 1;
                } else {
                    self.events.remove(self.seen);
                }
            }
            let counters = game.propose_entry_counters(&self.events);
            self.vetting = (!counters.is_empty()).then(|| Box::new(Vetting::new(counters, &[])));
            self.stage = Stage::Count;
        }
        if let Some(vetting) = &mut self.vetting {
            let mut ready = Events::new();
            let flow = vetting.run(game, &mut ready, &mut self.follow_ups);
            self.counters.extend(ready);
            flow?;
            game.settle_entry_counters(&self.counters);
            self.vetting = None;
        }
        Ok(())
    }

    fn perform(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        game.spend_work()?;
        game.refresh();
        let mut results = Events::new();
        game.note_last_attached(&self.events);
        if game.state.index.hooks.looks_back.meets(Kinds::of_events(&self.events)) {
            game.state_mut().foreseen = game.foresee(&self.events);
        }
        self.events.retain(|event| game.perform(event, &mut results));
        self.earlier_events = game.state.history.len();
        game.record_events(&self.events);
        // The index is still that of the moment before (603.10).
        self.trigger(game, true);
        game.state_mut().foreseen.clear();
        game.judge()?;
        if results.is_empty() { Ok(()) } else { game.happen(results) }
    }

    #[inline]
    fn trigger(&mut self, game: &mut Engine<'_>, looking_back: bool) {
        let state = &game.state;
        let may_trigger = match looking_back {
            true => !state.index.hooks.looks_back.is_empty(),
            false => {
                state.index.hooks.triggers.meets(Kinds::of_events(&self.events))
                    || state.history.len() > self.earlier_events
                    || game.has_rule(Rules::STATE_TRIGGER)
            }
        };
        if may_trigger {
            self.find_triggers(game, looking_back);
        }
    }

    #[inline(never)]
    fn find_triggers(&mut self, game: &mut Engine<'_>, looking_back: bool) {
        let mut immediate = Vec::new();
        game.trigger_on(&self.events, looking_back, self.earlier_events, Some(&mut immediate));
        if looking_back && game.state.index.hooks.looks_back.hears(EventKind::Unattach) {
            let unattachments = game.unattachments(&self.events);
            game.trigger_on(&unattachments, true, self.earlier_events, Some(&mut immediate));
        }
        for Waiting { ability, env } in immediate {
            self.follow_ups.push(FollowUp::Script(Box::new(Script::of_immediate(game.pool, ability, env))));
        }
    }
}
