//! A game as its caller holds it.

use serde::{Deserialize, Serialize};

use crate::pool::builtin::PROTECTION;
use crate::procedures::loops::is_refusal;
use crate::procedures::{Control, Engine};
use crate::state::State;
use crate::{Choice, Decision, MAX_SEATS, Outcome, Player, Pool, Purpose, Refused, Settings, Setup};

/// A game apart from its [`Pool`], to be kept or serialised. The form is not stable between releases: to store a game
/// for long, keep its [`Setup`](crate::Setup) and its answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pool: [u32; 3],
    state: State,
    control: Control,
}

/// A saved game was given a pool other than the one it was played with.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the game was saved with other cards loaded")]
pub struct WrongPool;

/// A game in progress: a plain value, which can be cloned at any decision.
#[derive(Clone)]
pub struct Game<'p> {
    pub(super) engine: Engine<'p>,
}

impl<'p> Game<'p> {
    /// Starts a game, and runs it to its first decision. The cards must be of this pool.
    ///
    /// # Panics
    ///
    /// If the set-up has fewer than two sides or more than [`MAX_SEATS`], or none for the first player.
    pub fn new(pool: &'p Pool, setup: &Setup) -> Self {
        let seats = setup.sides.len();
        assert!(
            (2..=MAX_SEATS).contains(&seats) && setup.first.index() < seats,
            "a game has 2 to {MAX_SEATS} seats, and one plays first"
        );
        let mut engine = Engine::new(pool, State::new(setup), Control::new(setup.settings));
        engine.begin(setup);
        Self { engine }
    }

    /// The cards that it is played with.
    pub fn pool(&self) -> &'p Pool {
        self.engine.pool
    }

    /// Who must decide what. There is always a decision until there is an [`outcome`](Self::outcome).
    pub fn decision(&self) -> Option<&Decision> {
        self.engine.state.outcome.is_none().then_some(&self.engine.control.decision)
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.engine.state.outcome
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
        if self.engine.control.postponed.is_some() {
            self.engine.take_stand_in(choice);
            return Ok(());
        } else if !matches!(choice, Choice::Pass) {
            self.engine.watch_choice(choice);
        }
        self.engine.control.answer = Some(choice);
        self.engine.control.is_asking = false;
        // What a caller asked meanwhile is no part of the game.
        self.engine.take_exceeded();
        self.engine.run();
        Ok(())
    }

    /// The player leaves the game, and loses it (104.3a). If it goes on without them, the decision may change. While a
    /// spell is being cast or resolved, or the like, they decline what they can, and their cards leave once that is over.
    pub fn concede(&mut self, player: Player) {
        self.engine.concede(player);
    }

    /// Which decisions it puts.
    pub fn settings(&self) -> Settings {
        self.engine.control.settings
    }

    /// Changes which decisions are put, from the next one on, and lists a priority's options afresh. The log starts
    /// empty when it is switched on.
    pub fn set_settings(&mut self, settings: Settings) {
        self.engine.control.settings = settings;
        self.engine.set_shortcuts(settings.take_shortcuts);
        let log = &mut self.engine.state_mut().log;
        *log = settings.keep_log.then(|| log.take().unwrap_or_default());
        if let Some(player) = self.decision().filter(|it| it.purpose == Purpose::Priority).map(|it| it.acting_for) {
            self.engine.list_moves(player);
        }
    }

    /// Has questions, refusals and the log call the players by these names, in the order of their seats. A player with
    /// an empty name, or with none, goes by their seat.
    pub fn set_player_names(&mut self, names: Vec<String>) {
        self.engine.state_mut().player_names = Some(names.into());
    }

    /// Parts the game from its pool, so that it can outlive the borrow or be serialised.
    pub fn save(self) -> SavedGame {
        SavedGame {
            pool: self.engine.pool.shape(),
            state: self.engine.world.into_state(),
            control: self.engine.control,
        }
    }

    /// Goes on from a saved game, with the pool that it was played with.
    pub fn resume(pool: &'p Pool, saved: SavedGame) -> Result<Self, WrongPool> {
        let SavedGame { pool: shape, state, control } = saved;
        if shape == pool.shape() { Ok(Self { engine: Engine::new(pool, state, control) }) } else { Err(WrongPool) }
    }

    /// The answer that players take for granted, where the present decision is one that they seldom think to make.
    pub fn customary_answer(&self) -> Option<Choice> {
        let decision = self.decision()?;
        let first = *decision.options.first()?;
        let is_customary = match decision.purpose {
            Purpose::Replacement => matches!(first, Choice::Ability { ability: PROTECTION, .. }),
            purpose => matches!(
                purpose,
                Purpose::Shield(_)
                    | Purpose::ArrangeGraveyard
                    | Purpose::AssignAhead(_)
                    | Purpose::OrderSplices
                    | Purpose::OrderDoers
                    | Purpose::RevealDrawn
            ),
        };
        is_customary.then_some(first)
    }

    /// Whether the player has made this choice before in this very position, and so is going round a loop that changes
    /// nothing. After some more rounds it will not be an option (732.3).
    pub fn is_repeat(&self, choice: Choice) -> bool {
        self.engine.control.repeats.is_some() && !is_refusal(choice) && self.engine.repeat(choice).is_some()
    }
}
