//! Runs the steps of an ability.
//!
//! A script runs in *lanes*. There is one lane to begin with, and "for each" gives every member a lane of its own. The
//! lanes of a block take each step together, so that what they do happens at once (101.4).

mod actions;
mod alter;
mod choices;
mod creation;
mod feasible;
mod flow;
mod mana;
mod plain;

use cardwright_ir::{AbilityKind, Action, Circumstances, Effect, EventKind, Slot, Trigger, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::env::{Binding, Env, SlotKey};
use crate::events::{Draws, Event, Events};
use crate::game::{Flow, Task};
use crate::ids::Set;
use crate::pool::CostRef;
use crate::{AbilityId, Entity, Game, Pool};

type Lanes = SmallVec<[usize; 2]>;

/// The way down to a nested block: at each level, which step and which of its blocks.
type Path = SmallVec<[(u16, u16); 4]>;

/// Which of an ability's lists of steps a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Root {
    Mode(u8),
    Cost(u16),
    Replacement,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Block {
    path: Path,
    next: u16,
    lanes: Lanes,
    /// Its steps were undertaken in full, so it chooses only things that the following step can act on.
    careful: bool,
    /// Its events wait for the end of the block.
    together: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Work {
    Block(Block),
    /// Runs the block again for each lane that has rounds left.
    Repeat(Block, Vec<i32>),
    /// Runs the block again for each lane in which its loop's condition holds.
    Again(Block),
    /// Folds the lanes from `first` on back into their parents.
    Merge {
        first: usize,
        parents: Vec<usize>,
    },
    /// Puts the "may" that is the block's next step to its lanes one after another. These are the answers so far.
    Offers(Block, Vec<bool>),
    /// Runs the block for one lane after another. These are the objects whose lanes are left.
    Turns(Block, Vec<Entity>),
    /// Makes the gathered events happen.
    Commit,
}

/// How far one lane has got with the current step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    phase: u8,
    count: usize,
    picked: Set,
    results: Set,
    mana: [u16; 6],
}

/// Where the outcome of one lane's step goes. An event's tag is a position in the list of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Receiver {
    lane: usize,
    affected: Option<SlotKey>,
    amount: Option<SlotKey>,
}

/// What a replacement made of its event.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict {
    Goes(Event),
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Script {
    ability: AbilityId,
    root: Root,
    lanes: SmallVec<[Env; 1]>,
    work: SmallVec<[Work; 1]>,
    /// For each lane that has taken the current step: which of the step's blocks it goes on to, or how many rounds.
    routes: SmallVec<[i32; 2]>,
    progress: Progress,
    gathered: Events,
    receivers: SmallVec<[Receiver; 1]>,
    /// Events are happening, and their outcome is yet to be received.
    is_committing: bool,
    /// The event that a replacement has been given, and has not yet let go on.
    replacing: Option<Box<Replacing>>,
    circumstances: Circumstances,
    /// A step of a cost could not be carried out in full.
    pub fell_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Replacing {
    event: Event,
    is_altered: bool,
    is_cancelled: bool,
}

/// One lane's turn at one step.
#[derive(Clone, Copy)]
struct Visit<'p> {
    lane: usize,
    /// The step after this one.
    next: Option<&'p Effect>,
    careful: bool,
}

fn inner_block(effect: &Effect, which: u16) -> &[Effect] {
    match (effect, which) {
        (Effect::May { steps, .. }, 0)
        | (Effect::If { then: steps, .. }, 0)
        | (Effect::May { then: steps, .. }, 1)
        | (Effect::If { otherwise: steps, .. } | Effect::May { otherwise: steps, .. }, _)
        | (Effect::ForEach { steps, .. } | Effect::Repeat { steps, .. } | Effect::Loop { steps, .. }, _)
        | (Effect::Together(steps), _) => steps,
        (Effect::ChooseBranch { branches, .. }, _) => &branches[usize::from(which)].steps,
        _ => &[],
    }
}

impl Task for Script {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        self.finish(game)
    }
}

impl Script {
    #[inline(always)]
    fn new(ability: AbilityId, root: Root, env: Env) -> Self {
        let careful = matches!(root, Root::Cost(_));
        let block =
            Block { path: Path::new(), next: 0, lanes: Lanes::from_buf_and_len([0; 2], 1), careful, together: false };
        Self {
            ability,
            root,
            lanes: SmallVec::from_buf([env]),
            work: SmallVec::from_buf([Work::Block(block)]),
            routes: SmallVec::new(),
            progress: Progress::default(),
            gathered: Events::new(),
            receivers: SmallVec::new(),
            is_committing: false,
            replacing: None,
            circumstances: if careful { Circumstances::COST } else { Circumstances::empty() },
            fell_short: false,
        }
    }

    #[inline(always)]
    pub fn of_mode(ability: AbilityId, mode: u8, env: Env) -> Self {
        Self::new(ability, Root::Mode(mode), env)
    }

    /// A trigger that skips the stack. As a step begins, it is a turn-based action (703.1, 714.3b).
    pub fn of_immediate(ability: AbilityId, env: Env) -> Self {
        let is_turn_based = env.events.iter().any(|event| event.kind == EventKind::BeginStep);
        let mut script = Self::of_mode(ability, 0, env);
        script.circumstances.set(Circumstances::TURN_BASED, is_turn_based);
        script
    }

    pub fn of_cost(cost: CostRef, env: Env) -> Self {
        Self::new(cost.ability, Root::Cost(cost.nth), env)
    }

    pub fn of_replacement(ability: AbilityId, env: Env, event: Event) -> Self {
        let replacing = Replacing { event, is_altered: false, is_cancelled: false };
        Self { replacing: Some(Box::new(replacing)), ..Self::new(ability, Root::Replacement, env) }
    }

    /// Leaves out its first steps, which have been taken.
    #[inline(always)]
    pub fn after_steps(mut self, taken: usize) -> Self {
        if let Some(Work::Block(block)) = self.work.last_mut() {
            block.next = taken as u16;
        }
        self
    }

    /// Marks the mana that it adds as coming from a permanent tapped for mana.
    pub fn tapping_for_mana(mut self) -> Self {
        self.circumstances |= Circumstances::TAPPED_FOR_MANA;
        self
    }

    pub fn env_mut(&mut self) -> &mut Env {
        &mut self.lanes[0]
    }

    /// Runs a replacement up to where it lets its event go on, or to its end.
    pub fn replace(&mut self, game: &mut Game<'_>) -> Flow<Verdict> {
        self.finish(game)?;
        Ok(match self.replacing.take() {
            Some(it) if it.is_altered && !it.is_cancelled => Verdict::Goes(it.event),
            _ => Verdict::Cancelled,
        })
    }

    pub fn has_steps_left(&self, game: &Game<'_>) -> bool {
        self.work.iter().any(|work| match work {
            Work::Block(block) => usize::from(block.next) < self.steps(game.pool, &block.path).len(),
            _ => true,
        })
    }

    /// Lets the script's references follow these moves.
    pub fn follow_moves(&mut self, events: &[Event]) {
        for moved in events.iter().filter_map(|event| event.result) {
            self.lanes.iter_mut().for_each(|lane| lane.trail.push(moved));
        }
    }

    fn steps<'p>(&self, pool: &'p Pool, path: &[(u16, u16)]) -> &'p [Effect] {
        let root: &[Effect] = match (self.root, &pool.ability(self.ability).kind) {
            (Root::Cost(nth), _) => &pool.cost(CostRef { ability: self.ability, nth }).steps,
            (Root::Replacement, AbilityKind::Replacement { steps, .. }) => steps,
            (Root::Mode(mode), _) => pool.body(self.ability).map_or(&[], |body| &body.modes[usize::from(mode)].steps),
            _ => &[],
        };
        path.iter().fold(root, |steps, &(step, which)| inner_block(&steps[usize::from(step)], which))
    }

    pub fn finish(&mut self, game: &mut Game<'_>) -> Flow<()> {
        loop {
            if std::mem::take(&mut self.is_committing) {
                self.receive(game);
            }
            let Some(Work::Block(block)) = self.work.last() else {
                match self.work.pop() {
                    Some(work) => self.wrap_up(game, work)?,
                    None => return Ok(()),
                }
                continue;
            };
            let steps = self.steps(game.pool, &block.path);
            let Some(effect) = steps.get(usize::from(block.next)).filter(|_| !self.fell_short) else {
                self.work.pop();
                continue;
            };
            if self.replacing.as_ref().is_some_and(|it| it.is_altered) && !matches!(effect, Effect::Alter(_)) {
                return Ok(());
            }
            if let (Effect::Do { action, affected: None, amount: None }, &[lane]) = (effect, &block.lanes[..])
                && !block.careful
                && !block.together
                && self.progress.phase == 0
                && game.control.settings.take_shortcuts
                && self.do_at_once(game, action, lane)?
            {
                continue;
            }
            if self.lanes.len() > 1 && self.routes.is_empty() && self.line_up(game, effect) {
                continue;
            }
            let Some(Work::Block(block)) = self.work.last() else { continue };
            let (next, careful) = (steps.get(usize::from(block.next) + 1), block.careful);
            while let Some(lane) = self.current_lane() {
                game.refresh();
                let route = self.visit(game, effect, Visit { lane, next, careful })?;
                self.routes.push(route);
                self.progress = Progress::default();
            }
            game.spend_work()?;
            self.branch(game, effect)?;
        }
    }

    /// Takes a lone lane's step without gathering its events, if it needs no decision. Says whether it did.
    fn do_at_once(&mut self, game: &mut Game<'_>, action: &Action, lane: usize) -> Flow<bool> {
        game.refresh();
        let env = &self.lanes[lane];
        let Some(mut events) = game.scope(env).simultaneous_events(action).filter(|_| self.gathered.is_empty()) else {
            return Ok(false);
        };
        let circumstances = self.circumstances - Circumstances::TAPPED_FOR_MANA;
        events
            .iter_mut()
            .for_each(|event| (event.cause, event.circumstances) = (env.cause, event.circumstances | circumstances));
        if let Some(Work::Block(block)) = self.work.last_mut() {
            block.next += 1;
        }
        self.is_committing = true;
        game.spend_work()?;
        game.happen_after(events, &self.lanes[0].applied).map(|()| true)
    }

    fn current_lane(&self) -> Option<usize> {
        match self.work.last()? {
            Work::Block(block) => block.lanes.get(self.routes.len()).copied(),
            _ => None,
        }
    }

    fn write(&mut self, game: &mut Game<'_>, lane: usize, slot: SlotKey, mut value: Binding) {
        let env = &mut self.lanes[lane];
        match slot {
            SlotKey::Local(slot) => env.set_local(slot, value),
            SlotKey::Linked(name) => {
                // Another ability will read it, and that one cannot follow this one's moves.
                let scope = game.scope(env);
                if let Binding::Set(set) = &mut value {
                    set.iter_mut().for_each(|member| *member = scope.follow(*member));
                }
                let (holder, present) = (scope.read(env.this), scope.follow(env.this));
                // What is set after the source's own move is for it where it now is, as haunt needs (702.55b).
                if present != holder {
                    game.world.remember(present, name, value.clone());
                }
                game.world.remember(holder, name, value);
            }
        }
    }

    fn bind(&mut self, game: &mut Game<'_>, lane: usize, slot: &Slot, value: Binding) {
        self.write(game, lane, slot.into(), value);
    }

    /// Adds an event of the current step to those that will happen together.
    fn propose(&mut self, lane: usize, event: Event) {
        let mut circumstances = self.circumstances;
        if event.kind != EventKind::Mana {
            circumstances -= Circumstances::TAPPED_FOR_MANA;
        }
        let tag = self.receivers.len() as u32 - 1;
        self.gathered.push(Event { cause: self.lanes[lane].cause, tag, ..event.under(circumstances) });
    }

    fn commit(&mut self, game: &mut Game<'_>) -> Flow<()> {
        let events = std::mem::take(&mut self.gathered);
        let applied = &self.lanes[0].applied;
        self.is_committing = true;
        if !events.is_empty() && events.iter().all(|event| event.kind == EventKind::Draw) {
            game.start(Draws::new(events, applied))
        } else {
            game.happen_after(events, applied)
        }
    }

    /// Tells others where a trigger that a discard's replacement set up has put the exiled card (702.35c).
    fn follow_madness(&self, game: &mut Game<'_>) {
        let is_reflexive =
            matches!(game.pool.ability(self.ability).kind, AbilityKind::Triggered { trigger: Trigger::Reflexive, .. });
        let is_put_away = |it: &&Event| is_reflexive && (it.from, it.to) == (Some(Zone::Exile), Some(Zone::Graveyard));
        if let Some((exiled, now)) =
            game.control.happened.iter().find(is_put_away).and_then(|it| it.subject.zip(it.result))
        {
            game.follow_discarded(exiled, now);
        }
    }

    /// Tells each lane what its step really did.
    fn receive(&mut self, game: &mut Game<'_>) {
        self.follow_moves(&game.control.happened);
        if self.lanes[0].events.first().is_some_and(|it| it.kind == EventKind::Discard) {
            self.follow_madness(game);
        }
        if self.receivers.iter().all(|receiver| receiver.affected.is_none() && receiver.amount.is_none()) {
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
                self.write(game, receiver.lane, slot, Binding::Set(set));
            }
            if let Some(slot) = receiver.amount {
                let amount = own.fold(0, |total: i32, event| total.saturating_add(event.amount));
                self.write(game, receiver.lane, slot, Binding::Number(amount));
            }
        }
    }
}
