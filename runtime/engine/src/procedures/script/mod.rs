//! Runs the steps of an ability.
//!
//! A script has one iteration to begin with, and "for each" gives every member one of its own. The iterations of a
//! block take each step together, so that what they do happens at once (101.4).

pub(crate) mod actions;
pub(crate) mod alter;
pub(crate) mod chance;
pub(crate) mod choices;
pub(crate) mod creation;
pub(crate) mod division;
pub(crate) mod faces;
pub(crate) mod flow;
pub(crate) mod mana;
pub(crate) mod piles;
pub(crate) mod place;
pub(crate) mod venture;
pub(crate) mod vote;

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Circumstances, Effect, EventKind, Slot, Trigger, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::batch::Draws;
use super::{Engine, Flow, Task};
use crate::pool::CostRef;
use crate::pool::program::Span;
use crate::state::env::{Binding, Env, SlotKey};
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::{AbilityId, Choice, Entity, Event, Fate, Pool};

pub(crate) type Iterations = SmallVec<[u32; 4]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    /// Those that are left.
    steps: Span,
    iterations: Iterations,
    /// Its steps were undertaken in full, so it chooses only things that the following step can act on.
    careful: bool,
    /// Its events wait for the end of the block.
    together: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    Block(Block),
    /// Runs the block again for each iteration that has rounds left.
    Repeat(Block, Vec<i32>),
    /// Runs the block again for each iteration in which the condition of the loop at this place holds.
    Again(u32, Block),
    /// Folds the iterations from `first` on back into their parents.
    Merge {
        first: usize,
        parents: Vec<usize>,
    },
    /// Puts the "may" that is the block's next step to its iterations one after another. These are the answers so far.
    Offers(Block, Vec<bool>),
    /// Runs the block for one iteration after another. These are the objects whose iterations are left.
    Turns(Block, Vec<Entity>),
    /// Likewise, in the order that the script's controller chooses among each player's (608.2f).
    Singly(Block, Vec<Entity>),

    /// Makes the gathered events happen.
    Commit,
}

/// How far one iteration has got with the current step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    phase: u8,
    count: usize,
    picked: Set,
    results: Set,
    votes: Vec<Choice>,
    mana: [u16; 6],
}

/// Where the outcome of one iteration's step goes. An event's tag is a position in the list of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Receiver {
    iteration: usize,
    affected: Option<SlotKey>,
    amount: Option<SlotKey>,
}

impl Receiver {
    fn is_unread(&self) -> bool {
        self.affected.is_none() && self.amount.is_none()
    }
}

/// What a replacement made of its event.
#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    /// With any events that it has added.
    Goes(Event, Vec<Event>),
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Script {
    pub ability: AbilityId,

    iterations: SmallVec<[Env; 1]>,
    /// The block that is being run, and what comes after it, the next last.
    block: Block,
    work: Vec<Work>,
    /// For each iteration that has taken the current step: which of the step's blocks it goes on to, or how many rounds.
    routes: SmallVec<[i32; 2]>,
    progress: Progress,
    gathered: Events,
    receivers: SmallVec<[Receiver; 1]>,
    /// Events are happening, and their outcome is yet to be received.
    is_committing: bool,
    /// The event that a replacement has been given, and has not yet let go on.
    replacing: Option<Box<Replaced>>,
    circumstances: Circumstances,
    has_added_mana: bool,
    /// How much damage a replacement has prevented.
    pub prevented: i32,
    /// A step of a cost could not be carried out in full.
    pub fell_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Replaced {
    event: Event,
    is_altered: bool,
    is_cancelled: bool,
    /// More tokens for the same effect to create.
    additions: Vec<Event>,
}

/// Whether a step is done before an event that has been altered already. A permanent can enter in one more way, on a
/// condition.
fn alters_further(step: &Effect, event: &Event) -> bool {
    let alters = |node: Node<'_>| matches!(node, Node::Effect(Effect::Alter(_)));
    matches!(step, Effect::Alter(_)) || event.is_entry() && Node::Effect(step).contains(alters)
}

/// One iteration's turn at one step.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'p> {
    iteration: usize,
    /// The step after this one.
    next: Option<&'p Effect>,
    fate: Fate,
    careful: bool,
}

impl Progress {
    fn reset(&mut self) {
        (self.phase, self.count, self.mana) = (0, 0, [0; 6]);
        self.picked.clear();
        self.results.clear();
        self.votes.clear();
    }
}

impl Task for Script {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        self.finish(game)
    }
}

impl Script {
    #[inline(always)]
    fn new(ability: AbilityId, steps: Span, env: Env, circumstances: Circumstances) -> Self {
        let careful = circumstances.contains(Circumstances::COST);
        let block = Block { steps, iterations: Iterations::from_buf_and_len([0; 4], 1), careful, together: false };
        Self {
            ability,
            iterations: SmallVec::from_buf([env]),
            block,
            work: Vec::new(),
            routes: SmallVec::new(),
            progress: Progress::default(),
            gathered: Events::new(),
            receivers: SmallVec::new(),
            is_committing: false,
            replacing: None,
            circumstances,
            has_added_mana: false,
            prevented: 0,
            fell_short: false,
        }
    }

    #[inline(always)]
    pub(crate) fn of_mode(pool: &Pool, ability: AbilityId, mode: u8, env: Env) -> Self {
        let steps = pool.info(ability).program.modes.get(usize::from(mode)).copied().unwrap_or_default();
        Self::new(ability, steps, env, Circumstances::empty())
    }

    fn is_cost(&self) -> bool {
        self.circumstances.contains(Circumstances::COST)
    }

    pub(crate) fn finish(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let instructions = &game.pool.info(self.ability).program.instructions[..];
        loop {
            if std::mem::take(&mut self.is_committing) {
                self.receive(game);
            }
            let Span { start, end } = self.block.steps;
            let Some(instruction) = instructions.get(start as usize).filter(|_| start < end && !self.fell_short) else {
                self.block.steps = Span::default();
                match self.work.pop() {
                    Some(Work::Block(block)) => self.block = block,
                    Some(work) => self.wrap_up(game, work)?,
                    None => return Ok(()),
                }
                continue;
            };
            if self
                .replacing
                .as_ref()
                .is_some_and(|it| it.is_altered && !alters_further(&instruction.effect, &it.event))
            {
                return Ok(());
            } else if self.block.iterations.len() > 1 && self.routes.is_empty() && self.line_up(game, instruction) {
                continue;
            }
            let next = instructions.get(start as usize + 1).filter(|_| start + 1 < end).map(|it| &it.effect);
            while let Some(&iteration) = self.block.iterations.get(self.routes.len()) {
                game.refresh();
                let visit =
                    Visit { iteration: iteration as usize, next, fate: instruction.fate, careful: self.block.careful };
                let route = self.visit(game, &instruction.effect, visit)?;
                self.routes.push(route);
                self.progress.reset();
            }
            game.spend_work()?;
            self.block.steps.start += 1;
            if !instruction.blocks.is_empty() {
                self.branch(game, instruction)?;
                continue;
            }
            self.routes.clear();
            match instruction.effect {
                Effect::Do { .. } if self.block.together => self.name_entrants(game),
                Effect::Do { .. } => self.commit(game)?,
                _ => {}
            }
        }
    }

    /// A trigger that skips the stack. As a step begins, it is a turn-based action (703.1, 714.3b).
    pub fn of_immediate(pool: &Pool, ability: AbilityId, env: Env) -> Self {
        let is_turn_based = env.events.iter().any(|event| event.kind == EventKind::BeginStep);
        let mut script = Self::of_mode(pool, ability, 0, env);
        script.circumstances.set(Circumstances::TURN_BASED, is_turn_based);
        script
    }

    pub fn of_cost(pool: &Pool, cost: CostRef, env: Env) -> Self {
        Self::new(cost.ability, pool.info(cost.ability).program.costs[usize::from(cost.nth)], env, Circumstances::COST)
    }

    pub fn of_replacement(pool: &Pool, ability: AbilityId, env: Env, event: Event) -> Self {
        let replacing = Replaced { event, is_altered: false, is_cancelled: false, additions: Vec::new() };
        Self { replacing: Some(Box::new(replacing)), ..Self::of_mode(pool, ability, 0, env) }
    }

    /// Marks the mana that it adds as coming from a permanent tapped for mana.
    pub fn tapping_for_mana(mut self) -> Self {
        self.circumstances |= Circumstances::TAPPED_FOR_MANA;
        self
    }

    pub fn env_mut(&mut self) -> &mut Env {
        &mut self.iterations[0]
    }

    /// Runs a replacement up to where it lets its event go on, or to its end.
    pub fn replace(&mut self, game: &mut Engine<'_>) -> Flow<Verdict> {
        self.finish(game)?;
        Ok(match self.replacing.take() {
            Some(it) if it.is_altered && !it.is_cancelled => Verdict::Goes(it.event, it.additions),
            _ => Verdict::Cancelled,
        })
    }

    pub(crate) fn has_steps_left(&self) -> bool {
        !self.block.steps.is_empty()
            || self.work.iter().any(|work| !matches!(work, Work::Block(block) if block.steps.is_empty()))
    }

    /// Lets the script's references follow these moves.
    pub fn follow_moves(&mut self, events: &[Event]) {
        for moved in events.iter().filter_map(|event| event.result) {
            self.iterations.iter_mut().for_each(|iteration| iteration.trail.push(moved));
        }
    }

    pub(crate) fn write(&mut self, game: &mut Engine<'_>, iteration: usize, slot: SlotKey, mut value: Binding) {
        let env = &mut self.iterations[iteration];
        match slot {
            SlotKey::Local(slot) => env.set_local(slot, value),
            SlotKey::Linked(name) => {
                // Another ability will read it, and that one cannot follow this one's moves.
                let scope = game.scope(env);
                if let Binding::Set(set) = &mut value {
                    if !game.state.unmerged.is_empty() {
                        scope.add_unmerged(set);
                    }
                    set.iter_mut().for_each(|member| *member = scope.follow(*member));
                }
                let (holder, present) = (scope.read(env.this), scope.follow(env.this));
                // What is set after the source's own move is for it where it now is, as haunt needs (702.55b).
                if present != holder {
                    game.remember(present, name, value.clone());
                }
                game.remember(holder, name, value);
            }
        }
    }

    pub(crate) fn bind(&mut self, game: &mut Engine<'_>, iteration: usize, slot: &Slot, value: Binding) {
        self.write(game, iteration, slot.into(), value);
    }

    /// Adds an event of the current step to those that will happen together.
    pub(crate) fn propose(&mut self, iteration: usize, event: Event) {
        let mut circumstances = self.circumstances;
        if event.kind != EventKind::Mana {
            circumstances -= Circumstances::TAPPED_FOR_MANA;
        }
        let tag = self.receivers.len() as u32 - 1;
        let event = Event { cause: self.iterations[iteration].cause, tag, ..event.under(circumstances) };
        match self.same_change_of_life(&event) {
            Some(earlier) => earlier.amount = earlier.amount.saturating_add(event.amount),
            None => self.gathered.push(event),
        }
    }

    /// Life that one step gives or takes "for each" of some things is one gain or loss (119.9). Payments stay apart,
    /// and so do changes whose outcome a later step reads.
    fn same_change_of_life(&mut self, event: &Event) -> Option<&mut Event> {
        let is_of_life = matches!(event.kind, EventKind::GainLife | EventKind::LoseLife);
        let is_unread = |it: &Event| self.receivers[it.tag as usize].is_unread();
        if !is_of_life || event.circumstances.contains(Circumstances::COST) || !is_unread(event) {
            return None;
        }
        self.gathered.iter_mut().find(|it| **it == Event { amount: it.amount, tag: it.tag, ..*event } && is_unread(it))
    }

    pub(crate) fn commit(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let events = std::mem::take(&mut self.gathered);
        let applied = &self.iterations[0].applied;
        self.is_committing = true;
        let is_one_card = matches!(events[..], [Event { amount: 1, .. }]);
        if !is_one_card && !events.is_empty() && events.iter().all(|event| event.kind == EventKind::Draw) {
            game.start(Draws::new(events, applied))
        } else {
            game.happen_after(events, applied)
        }
    }

    /// Lets the steps that happen at once with a move to the battlefield speak of the cards that it is to bring.
    fn name_entrants(&mut self, game: &mut Engine<'_>) {
        for (tag, receiver) in (0..).zip(self.receivers.clone()) {
            let entries = self.gathered.iter().filter(|event| event.tag == tag && event.is_entry());
            let cards: Set = entries.filter_map(|event| event.subject).collect();
            if let Some(slot) = receiver.affected.filter(|_| !cards.is_empty()) {
                self.write(game, receiver.iteration, slot, Binding::Set(cards));
            }
        }
    }

    /// Tells others where a trigger that a discard's replacement set up has put the exiled card (702.35c).
    fn follow_madness(&self, game: &mut Engine<'_>) {
        let is_reflexive =
            matches!(game.pool.ability(self.ability).kind, AbilityKind::Triggered { trigger: Trigger::Reflexive, .. });
        let is_put_away = |it: &&Event| is_reflexive && (it.from, it.to) == (Some(Zone::Exile), Some(Zone::Graveyard));
        if let Some((exiled, now)) =
            game.control.happened.iter().find(is_put_away).and_then(|it| it.subject.zip(it.result))
        {
            game.follow_discarded(exiled, now);
        }
    }

    /// Tells each iteration what its step really did.
    fn receive(&mut self, game: &mut Engine<'_>) {
        self.follow_moves(&game.control.happened);
        if self.iterations[0].events.first().is_some_and(|it| it.kind == EventKind::Discard) {
            self.follow_madness(game);
        }
        if self.receivers.iter().all(Receiver::is_unread) {
            return self.receivers.clear();
        }
        let happened = std::mem::take(&mut game.control.happened);
        for (tag, receiver) in (0..).zip(std::mem::take(&mut self.receivers)) {
            let own = happened.iter().filter(|event| event.tag == tag);
            if let Some(slot) = receiver.affected {
                let mut set = Set::new();
                for event in own.clone() {
                    let affected = match event.kind {
                        EventKind::Damage => event.other.filter(|recipient| !set.contains(recipient)),
                        // It is to be read as it last was there, and can be followed from there.
                        _ if matches!(event.from, Some(Zone::Battlefield | Zone::Stack)) => event.subject,
                        _ => event.result.or(event.subject).or(event.actor.map(|actor| actor.entity())),
                    };
                    set.extend(affected);
                }
                self.write(game, receiver.iteration, slot, Binding::Set(set));
            }
            if let Some(slot) = receiver.amount {
                let amount = own.fold(0, |total: i32, event| total.saturating_add(event.amount));
                self.write(game, receiver.iteration, slot, Binding::Number(amount));
            }
        }
    }
}
