//! The fourth floor: whatever may have to wait for a player. That is scripts, casting, the stack, combat and turns.

pub(crate) mod asking;
pub(crate) mod batch;
pub(crate) mod battles;
pub(crate) mod casting;
pub(crate) mod combat;
pub(crate) mod command;
pub(crate) mod deciders;
pub(crate) mod leaving;
pub(crate) mod limits;
pub(crate) mod loops;
pub(crate) mod numbers;
pub(crate) mod priority;
pub(crate) mod replace;
pub(crate) mod script;
pub(crate) mod stack;
pub(crate) mod turn;
pub(crate) mod waiting;
pub(crate) mod zones;

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use self::batch::{Batch, Draws};
use self::loops::{LoopWatch, Repeats};
use self::script::Script;
use crate::floors::World;
use crate::procedures::casting::activation::Activation;
use crate::procedures::casting::cast::Cast;
use crate::procedures::casting::payment::Payment;
use crate::procedures::combat::damage::DamageStep;
use crate::procedures::combat::declaration::Declaration;
use crate::procedures::stack::resolve::Resolution;
use crate::procedures::stack::retargeting::Retargeting;
use crate::procedures::stack::stacking::Stacking;
use crate::procedures::turn::actions::{Cleanup, Untapping};
use crate::procedures::turn::opening::Opening;
use crate::procedures::turn::state_check::StateCheck;
use crate::state::State;
use crate::state::event::Events;
use crate::state::illegal::Legality;
use crate::{Choice, Decision, Entity, Illegal, Outcome, Player, Pool, Purpose, Settings};

/// A task has stopped for a decision, or because the game is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paused;

pub(crate) type Flow<T> = Result<T, Paused>;

/// Work that may have to wait for a decision. It keeps its progress in itself, and is run again until it returns `Ok`.
pub(crate) trait Task: Into<Frame> {
    /// It is casting, activating or paying, so nothing may be taken off the stack meanwhile.
    const IS_ANNOUNCEMENT: bool = false;

    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()>;
}

macro_rules! frames {
    ($($task:ident),*) => {
        /// A task that is waiting.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Frame {
            $($task(Box<$task>)),*
        }

        $(impl From<$task> for Frame {
            fn from(task: $task) -> Self {
                Self::$task(Box::new(task))
            }
        })*

        impl Frame {
            fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
                match self {
                    $(Self::$task(task) => game.run_task(&mut **task)),*
                }
            }

            fn is_announcement(&self) -> bool {
                match self {
                    $(Self::$task(_) => $task::IS_ANNOUNCEMENT),*
                }
            }
        }
    };
}

frames!(
    Activation,
    Batch,
    Cast,
    Cleanup,
    Declaration,
    Draws,
    Opening,
    Payment,
    Resolution,
    Retargeting,
    Script,
    Stacking,
    StateCheck,
    DamageStep,
    Untapping
);
/// How deeply tasks nest on the machine's stack before they wait as frames instead.
const MAX_NESTING: u8 = 24;

/// The work in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    pub settings: Settings,

    /// The innermost is last.
    pub frames: Vec<Frame>,
    pub decision: Decision,
    pub is_asking: bool,
    pub answer: Option<Choice>,
    /// The answers that an automatic payment needs its mana abilities to get.
    pub steering: Vec<Choice>,
    /// The objects that they must not pick, sorted.
    pub shunned: Vec<Entity>,
    /// Where the numbers on offer begin, if the player has asked for higher ones.
    pub next_page: Option<i32>,
    /// What the latest batch of events really did.
    pub happened: Events,
    /// The spell or land that the latest cast put in play, if it succeeded.
    pub played: Option<Entity>,
    /// Whether the latest payment of mana was made.
    pub paid: Legality,
    /// Moves that were begun and had to be taken back (733.1), and are not offered again at this priority.
    pub taken_back: Vec<(Choice, Illegal)>,
    pub watch: LoopWatch,
    pub repeats: Option<Box<Repeats>>,
    /// A bit for each player who has conceded. Undoing a payment does not undo that.
    pub conceded: u8,
    /// A decision that waits while it is asked who will make it.
    pub postponed: Option<Box<Decision>>,
    /// The latest answer to that: the spell or ability, the player who has left, and who chooses for them.
    pub stand_in: Option<(Entity, Player, Player)>,
}

/// A game with its work in progress.
#[derive(Clone)]
pub(crate) struct Engine<'p> {
    pub world: World<'p>,
    pub control: Control,
    nesting: u8,
    /// How many announcements are among the tasks on the machine's stack.
    announcements: u8,
}

impl<'p> Deref for Engine<'p> {
    type Target = World<'p>;

    fn deref(&self) -> &World<'p> {
        &self.world
    }
}

impl DerefMut for Engine<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.world
    }
}

impl Control {
    pub(crate) fn new(settings: Settings) -> Self {
        let decision = Decision {
            player: Player::A,
            acting_for: Player::A,
            purpose: Purpose::Priority,
            source: None,
            ability: None,
            options: Vec::with_capacity(16),
            picked: Vec::new(),
            labels: Vec::new(),
            fatal: 0,
        };
        Self {
            settings,
            frames: Vec::new(),
            decision,
            is_asking: false,
            answer: None,
            steering: Vec::new(),
            shunned: Vec::new(),
            next_page: None,
            happened: Events::new(),
            played: None,
            paid: Ok(()),
            taken_back: Vec::new(),
            watch: LoopWatch::default(),
            repeats: None,
            conceded: 0,
            postponed: None,
            stand_in: None,
        }
    }
}

impl<'p> Engine<'p> {
    pub(crate) fn new(pool: &'p Pool, state: State, control: Control) -> Self {
        Self { world: World::new(pool, state, control.settings.take_shortcuts), control, nesting: 0, announcements: 0 }
    }

    pub(crate) fn run(&mut self) {
        while self.is_running() || self.control.conceded != 0 && self.act_on_concession() {
            if self.control.conceded != 0 && self.can_take_concessions() {
                self.take_concessions().ok();
            } else if self.control.frames.is_empty() || !self.run_frame() {
                // A pause has already been recorded where it arose.
                self.play_turns().ok();
            }
        }
        if self.control.frames.is_empty() {
            // No task is left to read it, and a clone need not carry it.
            self.control.happened.clear();
        }
        self.refresh();
        if self.control.repeats.is_some() && self.state.outcome.is_none() {
            self.withdraw_worn_choices();
        }
        if self.state.lost != 0 || self.state.turn.controller.is_some() || self.has_rule(deciders::COMMANDS_COMBAT) {
            self.appoint_decider();
        }
        if let Some(limit) = self.take_exceeded() {
            self.state_mut().outcome = Some(Outcome::Exceeded(limit));
        }
        if self.state.outcome.is_some() {
            // Whose moves were listed last depends on the caches, and must not tell two ends of one game apart.
            self.control.decision.options.clear();
        }
    }

    fn is_running(&self) -> bool {
        !self.control.is_asking && self.state.outcome.is_none()
    }

    /// Runs the innermost waiting task, if there is one.
    fn run_frame(&mut self) -> bool {
        let Some(mut frame) = self.control.frames.pop() else { return false };
        let depth = self.control.frames.len();
        if frame.run(self).is_err() {
            self.suspend(depth, frame);
        }
        true
    }

    /// Runs a task, which becomes a frame only if it has to wait. The caller must already have moved to its next
    /// stage, for it will be run again once the task is done.
    #[inline]
    pub(crate) fn start(&mut self, mut task: impl Task) -> Flow<()> {
        let depth = self.control.frames.len();
        let mut flow = Err(Paused);
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            flow = self.run_task(&mut task);
            self.nesting -= 1;
        }
        if flow.is_err() {
            self.suspend(depth, task.into());
        }
        flow
    }

    #[inline(always)]
    fn run_task<T: Task>(&mut self, task: &mut T) -> Flow<()> {
        self.announcements += u8::from(T::IS_ANNOUNCEMENT);
        let flow = task.run(self);
        self.announcements -= u8::from(T::IS_ANNOUNCEMENT);
        flow
    }

    /// Whether a spell is being cast, an ability activated, or mana paid.
    fn is_announcing(&self) -> bool {
        self.announcements > 0 || self.control.frames.iter().any(Frame::is_announcement)
    }

    /// Keeps a frame beneath those that it is waiting for.
    #[inline]
    fn suspend(&mut self, depth: usize, frame: Frame) {
        let frames = &mut self.control.frames;
        if depth == frames.len() { frames.push(frame) } else { frames.insert(depth, frame) }
    }

    pub(crate) fn end(&mut self, outcome: Outcome) -> Paused {
        self.state_mut().end(outcome);
        Paused
    }
}
