//! A game, and the loop that runs it from one decision to the next.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::casting::{Activation, Cast};
use crate::combat::{Declaration, Strike};
use crate::events::{Batch, Draws, Events};
use crate::illegal::Legality;
use crate::loops::{LoopWatch, Ruts};
use crate::mana::Payment;
use crate::script::Script;
use crate::stack::{Resolution, Retargeting, Stacking};
use crate::storage::Overwrite;
use crate::turn::{Cleanup, Opening, StateCheck, Untapping};
use crate::world::{Tables, World};
use crate::{Choice, Decision, Entity, Illegal, Limit, Player, Pool, Purpose, Refused, Settings};

/// A task has stopped for a decision, or because the game is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paused;

pub(crate) type Flow<T> = Result<T, Paused>;

/// Work that may have to wait for a decision. It keeps its progress in itself, and is run again until it returns `Ok`.
pub(crate) trait Task: Into<Frame> {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()>;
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
            fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
                match self {
                    $(Self::$task(task) => task.run(game)),*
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
    Strike,
    Untapping
);

/// How deeply tasks nest on the machine's stack before they wait as frames instead.
const MAX_NESTING: u8 = 24;

/// The work in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    pub settings: Settings,
    /// The settings ask for pauses, or for work, that could otherwise be left out.
    pub is_attentive: bool,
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
    pub ruts: Option<Box<Ruts>>,
    /// Above 0 in a copy on which something is being tried, to see what mana comes of it.
    pub trial_depth: u8,
}

crate::storage::overwritable!(
    Control { frames, decision, steering, shunned, happened, taken_back, ruts },
    copying { settings, is_attentive, is_asking, answer, played, paid, watch, trial_depth, next_page }
);

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    Won(Player),
    /// Both players lost at once, or an effect said so.
    Draw,
    /// A draw by a loop that nobody left (104.4b).
    Loop,
    /// A draw because the game outgrew one of the engine's limits.
    Exceeded(Limit),
}

impl Outcome {
    /// `None` for every kind of draw.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Won(player) => Some(player),
            _ => None,
        }
    }
}

/// A game apart from its [`Pool`], to be kept or serialised. The form is not stable between releases: to store a game
/// for long, keep its [`Setup`](crate::Setup) and its answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pool: [u32; 3],
    world: World,
    control: Control,
}

/// A saved game was given a pool other than the one it was played with.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the game was saved with other cards loaded")]
pub struct WrongPool;

/// A game in progress: a plain value, which can be cloned at any decision. `clone_from` also saves the allocations.
pub struct Game<'p> {
    pub(crate) pool: &'p Pool,
    pub(crate) world: World,
    pub(crate) control: Control,
    nesting: u8,
    /// The limit that a search has passed. Searches only read the game, so they cannot end it themselves.
    pub(crate) exceeded: OnceLock<Limit>,
}

impl Clone for Game<'_> {
    fn clone(&self) -> Self {
        let mut game = Self::blank_table(self.pool, Arc::clone(&self.world.tables), self.control.settings);
        game.clone_from(self);
        game
    }

    /// Reuses this game's memory.
    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        (self.pool, self.nesting, self.exceeded) = (other.pool, other.nesting, OnceLock::new());
        self.world.overwrite(&other.world);
        self.control.overwrite(&other.control);
    }
}

impl<'p> Game<'p> {
    /// A game with nothing in it yet.
    #[inline(always)]
    pub(crate) fn blank_table(pool: &'p Pool, tables: Arc<Tables>, settings: Settings) -> Self {
        let decision = Decision {
            player: Player::A,
            purpose: Purpose::Priority,
            source: None,
            ability: None,
            options: Vec::new(),
            picked: Vec::new(),
            labels: Vec::new(),
            fatal: 0,
        };
        let control = Control {
            settings,
            is_attentive: settings.is_attentive(),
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
            ruts: None,
            trial_depth: 0,
        };
        Self { pool, world: World::empty(tables), control, nesting: 0, exceeded: OnceLock::new() }
    }

    pub fn pool(&self) -> &'p Pool {
        self.pool
    }

    /// Who must decide what. There is always a decision until there is an [`outcome`](Self::outcome).
    pub fn decision(&self) -> Option<&Decision> {
        self.world.outcome.is_none().then_some(&self.control.decision)
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.outcome
    }

    /// Gives one of the decision's options, and runs on to the next decision.
    pub fn answer(&mut self, choice: Choice) -> Result<(), Refused> {
        let decision = self.decision().ok_or(Refused::GameOver)?;
        let position = decision.options.iter().position(|&option| option == choice);
        self.answer_nth(position.ok_or(Refused::NotAnOption)?)
    }

    /// Likewise, giving the option by its position.
    pub fn answer_nth(&mut self, position: usize) -> Result<(), Refused> {
        let decision = self.decision().ok_or(Refused::GameOver)?;
        let choice = *decision.options.get(position).ok_or(Refused::NotAnOption)?;
        if !matches!(choice, Choice::Pass) {
            self.watch_choice(choice);
        }
        self.control.answer = Some(choice);
        self.control.is_asking = false;
        // What a caller asked meanwhile is no part of the game.
        self.exceeded.take();
        self.run();
        Ok(())
    }

    /// The player leaves the game, and loses it (104.3a).
    pub fn concede(&mut self, player: Player) {
        self.world.outcome.get_or_insert(Outcome::Won(player.opponent()));
    }

    pub fn settings(&self) -> Settings {
        self.control.settings
    }

    /// Changes which decisions are put, from the next one on, and lists a priority's options afresh. The log starts
    /// empty when it is switched on.
    pub fn set_settings(&mut self, settings: Settings) {
        (self.control.settings, self.control.is_attentive) = (settings, settings.is_attentive());
        self.world.log = settings.keep_log.then(|| self.world.log.take().unwrap_or_default());
        if let Some(player) = self.decision().filter(|it| it.purpose == Purpose::Priority).map(|it| it.player) {
            self.list_moves(player);
        }
    }

    /// Parts the game from its pool, so that it can outlive the borrow or be serialised.
    pub fn save(self) -> SavedGame {
        SavedGame { pool: self.pool.shape(), world: self.world, control: self.control }
    }

    /// Goes on from a saved game, with the pool that it was played with.
    pub fn resume(pool: &'p Pool, saved: SavedGame) -> Result<Self, WrongPool> {
        let SavedGame { pool: shape, world, control } = saved;
        if shape == pool.shape() {
            Ok(Self { pool, world, control, nesting: 0, exceeded: OnceLock::new() })
        } else {
            Err(WrongPool)
        }
    }

    pub(crate) fn run(&mut self) {
        while self.is_running() {
            if self.control.frames.is_empty() || !self.run_frame() {
                // A pause has already been recorded where it arose.
                self.play_turns().ok();
            }
        }
        if self.control.frames.is_empty() {
            // No task is left to read it, and a clone need not carry it.
            self.control.happened.clear();
        }
        self.refresh();
        if self.control.ruts.is_some() && self.world.outcome.is_none() {
            self.withdraw_worn_choices();
        }
        if let Some(limit) = self.exceeded.take() {
            self.world.outcome = Some(Outcome::Exceeded(limit));
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.control.is_asking && self.world.outcome.is_none()
    }

    /// Runs the innermost waiting task, if there is one.
    pub(crate) fn run_frame(&mut self) -> bool {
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
            flow = task.run(self);
            self.nesting -= 1;
        }
        if flow.is_err() {
            self.suspend(depth, task.into());
        }
        flow
    }

    /// Keeps a frame beneath those that it is waiting for.
    #[inline]
    pub(crate) fn suspend(&mut self, depth: usize, frame: Frame) {
        let frames = &mut self.control.frames;
        if depth == frames.len() { frames.push(frame) } else { frames.insert(depth, frame) }
    }

    pub(crate) fn end(&mut self, outcome: Outcome) -> Paused {
        self.world.outcome.get_or_insert(outcome);
        Paused
    }
}
