//! Takes simultaneous events through the pipeline.

use std::collections::VecDeque;

use cardwright_ir::{EventKind, Types, Zone};
use serde::{Deserialize, Serialize};

use super::replace::Vetting;
use super::{Entering, Event, Events};
use crate::game::{Flow, Task};
use crate::ids::Set;
use crate::layers::Active;
use crate::masks::{Concerns, Kinds, Rules, Touch};
use crate::script::Script;
use crate::{Game, LogEntry, Outcome, Player};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Vet,
    /// Permanents that are entering choose what to enchant or attack; this many have.
    Arrive(usize),
    /// The counters that they enter with are vetted; these have been.
    Count(Vec<Event>),
    Perform,
    /// The events have taken effect, and lead to these.
    Results(Vec<Event>),
    /// The cards that went to a graveyard are arranged; these have been.
    Arrange(Set),
    Trigger,
    Sequels,
}

/// Work that a replacement or a mana trigger leaves until the events have happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Sequel {
    Script(Box<Script>),
    Draws(Box<Draws>),
}

/// Events that happen at once. When it is done, those that really did are in `control.happened`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    stage: Stage,
    events: Events,
    vetting: Option<Box<Vetting>>,
    sequels: Vec<Sequel>,
    earlier_events: usize,
}

impl Game<'_> {
    pub(crate) fn happen(&mut self, events: Events) -> Flow<()> {
        self.happen_after(events, &[])
    }

    pub(crate) fn happen_one(&mut self, event: Event) -> Flow<()> {
        self.happen_after(Events::from_buf_and_len([event; 2], 1), &[])
    }

    /// The same, for a caller that will not ask what happened.
    #[inline(always)]
    pub(crate) fn happen_alone(&mut self, event: Event) -> Flow<()> {
        if self.try_unseen(&event) { Ok(()) } else { self.happen_one(event) }
    }

    /// Lets an event change a life total, if that is all it does and nothing could notice. Says whether it did.
    #[inline(always)]
    pub(crate) fn try_unseen(&mut self, event: &Event) -> bool {
        let index = &self.world.index;
        let is_unseen = !index.is_behind()
            && !index.heard.meets(Kinds::of(event.kind))
            && !self.has_rule(Rules::GUARDS_OTHERS | Rules::STATE_TRIGGER)
            && (self.strikes_player_unseen(event) || self.changes_life_unseen(event));
        if is_unseen {
            self.refresh();
        }
        is_unseen
    }

    /// Proposes events, to which these replacements have already been applied.
    pub(crate) fn happen_after(&mut self, mut events: Events, applied: &[Active]) -> Flow<()> {
        self.refresh();
        let (mut kinds, mut is_contested) = (Kinds::default(), false);
        for event in &events {
            kinds |= Kinds::of_event(event);
            is_contested |= self.needs_vetting(event);
        }
        let hooks = &self.world.index.hooks;
        if (hooks.replaces | hooks.forbids).meets(kinds) {
            is_contested = true;
        } else if is_contested && let ([entry], []) = (&mut events[..], applied) {
            is_contested = !self.arrange_own_entry(entry);
        }
        if kinds.is_empty() {
            self.control.happened.clear();
            Ok(())
        } else if is_contested || self.needs_batch(kinds) {
            self.start_batch(&mut events, is_contested.then_some(applied))
        } else {
            self.happen_at_once(&mut events, kinds)
        }
    }

    #[inline(never)]
    fn start_batch(&mut self, events: &mut Events, to_vet: Option<&[Active]>) -> Flow<()> {
        let vetting = to_vet.map(|applied| Box::new(Vetting::new(std::mem::take(events), applied)));
        let stage = if vetting.is_some() { Stage::Vet } else { Stage::Arrive(0) };
        self.start(Batch { stage, events: std::mem::take(events), vetting, sequels: Vec::new(), earlier_events: 0 })
    }

    /// Whether events that nothing replaces could still need a decision, or leave work for afterwards.
    #[inline]
    fn needs_batch(&self, kinds: Kinds) -> bool {
        let needs_choices = |it: &Entering| {
            let object = self.record(it.entity);
            it.attacks
                || object.host.is_some()
                || object.has_type(Types::ENCHANTMENT)
                || self.has_contested_counters(it)
        };
        self.world.entering.iter().any(needs_choices)
            || self.world.concerns.contains(Concerns::IMMEDIATE_TRIGGERS)
            || self.world.concerns.contains(Concerns::GRAVEYARD_ORDER)
            || kinds.meets(Kinds::of(EventKind::Mana)) && self.has_rule(Rules::MANA_TRIGGER)
            || !self.control.settings.take_shortcuts
    }

    /// The pipeline, without the stages that would find nothing to do.
    #[inline]
    fn happen_at_once(&mut self, events: &mut Events, kinds: Kinds) -> Flow<()> {
        self.spend_work()?;
        self.note_last_attached(events);
        let mut results = Events::new();
        let mut at = 0;
        while let Some(event) = events.get_mut(at) {
            if self.perform(event, &mut results) {
                at += 1;
            } else {
                events.remove(at);
            }
        }
        let earlier_events = self.world.tables.history.len();
        self.record_events(events);
        if !self.world.index.hooks.looks_back.is_empty() {
            self.look_back(events, earlier_events, None);
        }
        self.judge()?;
        if !results.is_empty() && !self.follow_unnoticed(&mut results) {
            let (stage, events) = (Stage::Results(results.into_vec()), std::mem::take(events));
            return self.start(Batch { stage, events, vetting: None, sequels: Vec::new(), earlier_events });
        }
        self.refresh();
        if self.world.index.hooks.triggers.meets(kinds) || self.world.tables.history.len() > earlier_events {
            self.trigger_on(events, false, earlier_events, None);
        }
        self.trigger_on_states(false);
        std::mem::swap(&mut self.control.happened, events);
        Ok(())
    }

    /// Triggers the abilities that see the game as it was before these events. The index must still be that of the
    /// moment before (603.10).
    fn look_back(&mut self, events: &[Event], earlier_events: usize, mut sequels: Option<&mut Vec<Sequel>>) {
        self.trigger_on(events, true, earlier_events, sequels.as_deref_mut());
        if self.world.index.hooks.looks_back.hears(EventKind::Unattach) {
            self.trigger_on(&self.unattachments(events), true, earlier_events, sequels);
        }
    }

    /// Lets the results of some events take effect, if nothing could notice them. Says whether it did.
    #[inline]
    fn follow_unnoticed(&mut self, results: &mut [Event]) -> bool {
        self.refresh();
        if self.world.index.heard.meets(Kinds::of_events(results)) {
            return false;
        }
        // No result leads to more.
        let mut none = Events::new();
        for result in results {
            if self.perform(result, &mut none) {
                self.world.log(|| LogEntry::Event(*result));
            }
        }
        true
    }

    /// Tells of events that have already taken effect, and that nothing can replace.
    #[inline]
    pub(crate) fn announce(&mut self, events: &[Event]) {
        if self.world.index.heard.meets(Kinds::of_events(events)) || self.world.log.is_some() {
            self.tell(events);
        }
    }

    #[inline(never)]
    fn tell(&mut self, events: &[Event]) {
        let earlier_events = self.world.tables.history.len();
        self.record_events(events);
        if events.iter().any(|event| self.is_heard(event.kind)) {
            self.refresh();
            self.trigger_on(events, true, earlier_events, None);
            self.trigger_on(events, false, earlier_events, None);
        }
    }

    #[inline]
    pub(super) fn record_events(&mut self, events: &[Event]) {
        if self.world.log.is_some() || !self.world.concerns.history().is_empty() {
            self.write_down(events);
        }
    }

    #[inline(never)]
    fn write_down(&mut self, events: &[Event]) {
        if let Some(log) = &mut self.world.log {
            log.extend(events.iter().copied().map(LogEntry::Event));
        }
        let remembered = self.world.concerns.history();
        if !remembered.is_empty() && events.iter().any(|event| remembered.hears(event.kind)) {
            let kept = events.iter().filter(|event| remembered.hears(event.kind));
            self.world.tables_mut().history.extend(kept.map(|&event| super::PastEvent { event, traits: None }));
            self.world.touch(Touch::HISTORY);
        }
    }

    /// Ends the game if anyone has lost it (104.2a, 104.4a).
    #[inline]
    pub(crate) fn judge(&mut self) -> Flow<()> {
        match [self.world.seats[0].lost, self.world.seats[1].lost] {
            [false, false] => Ok(()),
            [true, true] => Err(self.end(Outcome::Draw)),
            [a_lost, _] => Err(self.end(Outcome::Won(if a_lost { Player::B } else { Player::A }))),
        }
    }
}

impl Task for Batch {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        if matches!(self.stage, Stage::Vet) {
            if let Some(vetting) = &mut self.vetting {
                vetting.run(game, &mut self.events, &mut self.sequels)?;
            }
            (self.vetting, self.stage) = (None, Stage::Arrive(0));
        }
        while let Stage::Arrive(done) = self.stage {
            match self.events.get_mut(done).filter(|_| !game.world.entering.is_empty()) {
                Some(event) => {
                    if !event.is_entry() || game.settle_arrival(event)? {
                        self.stage = Stage::Arrive(done + 1);
                    } else {
                        self.events.remove(done);
                    }
                }
                None => {
                    let counters = game.propose_entry_counters(&self.events);
                    self.vetting = (!counters.is_empty()).then(|| Box::new(Vetting::new(counters, &[])));
                    self.stage = Stage::Count(Vec::new());
                }
            }
        }
        if let Stage::Count(vetted) = &mut self.stage {
            if let Some(vetting) = &mut self.vetting {
                let mut ready = Events::new();
                let flow = vetting.run(game, &mut ready, &mut self.sequels);
                vetted.extend(ready);
                flow?;
                game.settle_entry_counters(vetted);
            }
            (self.vetting, self.stage) = (None, Stage::Perform);
        }
        if matches!(self.stage, Stage::Perform) {
            self.stage = Stage::Arrange(Set::new());
            self.perform(game)?;
        }
        if let Stage::Results(results) = &mut self.stage {
            let results = Events::from_vec(std::mem::take(results));
            self.stage = Stage::Trigger;
            game.judge()?;
            game.happen(results)?;
        }
        if let Stage::Arrange(placed) = &mut self.stage {
            if self.events.len() > 1 && game.world.concerns.contains(Concerns::GRAVEYARD_ORDER) {
                game.arrange_graveyards(&self.events, placed)?;
            }
            self.stage = Stage::Trigger;
        }
        if matches!(self.stage, Stage::Trigger) {
            self.stage = Stage::Sequels;
            game.refresh();
            game.trigger_on(&self.events, false, self.earlier_events, Some(&mut self.sequels));
            game.trigger_on_states(false);
            for sequel in &mut self.sequels {
                if let Sequel::Script(script) = sequel {
                    script.follow_moves(&self.events);
                }
            }
        }
        while let Some(sequel) = self.sequels.first_mut() {
            match sequel {
                Sequel::Script(script) => script.finish(game)?,
                Sequel::Draws(draws) => {
                    draws.run(game)?;
                    self.events.extend(game.control.happened.drain(..));
                }
            }
            self.sequels.remove(0);
        }
        std::mem::swap(&mut game.control.happened, &mut self.events);
        Ok(())
    }
}

impl Batch {
    fn perform(&mut self, game: &mut Game<'_>) -> Flow<()> {
        game.spend_work()?;
        game.refresh();
        let mut results = Events::new();
        game.note_last_attached(&self.events);
        self.events.retain(|event| game.perform(event, &mut results));
        self.earlier_events = game.world.tables.history.len();
        game.record_events(&self.events);
        game.look_back(&self.events, self.earlier_events, Some(&mut self.sequels));
        game.judge()?;
        if results.is_empty() { Ok(()) } else { game.happen(results) }
    }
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
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        loop {
            if std::mem::take(&mut self.is_drawing) {
                self.drawn.extend(game.control.happened.drain(..));
            }
            let Some(next) = self.queue.front_mut() else { break };
            let draw = next.sized(1);
            let is_futile = !game.world.index.hooks.replaces.hears(EventKind::Draw)
                && draw.actor.is_none_or(|player| game.world.pile(player, Zone::Library).is_empty());
            next.amount -= 1;
            if next.amount == 0 || is_futile {
                self.queue.pop_front();
            }
            self.is_drawing = true;
            game.happen_after(Events::from_buf_and_len([draw; 2], 1), &self.applied)?;
        }
        game.control.happened = std::mem::take(&mut self.drawn);
        Ok(())
    }
}
