//! A game between a person and a bot. The terminal and the browser are two ways to draw it.

mod journal;
mod preferences;
mod prompt;

use std::sync::Arc;

use cardwright_bots::{Bot, BotKind};
use cardwright_engine::{Choice, Decision, Game, Outcome, Pair, Player, Pool, Purpose, SavedGame, Setup, View};
use cardwright_ir::Step;
use serde::{Deserialize, Serialize};

pub(crate) use journal::Journal;
pub use journal::Line;
pub use preferences::Preferences;
pub use prompt::{Offer, Prompt, Shape};

use crate::{Replay, Seat};

/// The person's side of the table.
pub(crate) const PERSON: Player = Player::A;
/// The most pauses in one step. Past them the game runs on, so that a long chain of triggers need not be sat through.
const MAX_PAUSES: u32 = 16;

/// Something that the person does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Give one of the prompt's offers, counted from 0.
    Answer(usize),
    /// Declare these attackers or blockers.
    Declare(Vec<Pair>),
    /// Pass until the turn is over, stopping only for the bot's spells and for choices.
    EndTurn,
    /// Go back to before the person's latest move.
    Undo,
    /// Lose the game at once.
    Concede,
    /// Let the game go on from a pause.
    Continue,
}

/// Why an action was not taken. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejected {
    /// The prompt has no such offer, or asks for something else.
    #[error("That is not one of your options now.")]
    NotAnOption,
    /// It would break the rule that is given.
    #[error("That is not allowed: {0}.")]
    Illegal(String),
    /// The person has made no move yet.
    #[error("There is nothing to undo.")]
    NothingToUndo,
    /// Nothing more can be decided.
    #[error("The game is over.")]
    GameOver,
}

/// All that the person may know of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The table, as the person sees it.
    pub view: View,
    /// Absent when the game is over, or has paused to be watched.
    pub prompt: Option<Prompt>,
    /// How the game ended, in words.
    pub result: Option<String>,
    /// Why the latest move was taken back, or why a resumed game is not where it was left.
    pub notice: Option<String>,
    /// The whole game so far, oldest first.
    pub log: Vec<Line>,
    /// The person's, then the bot's.
    pub decks: [String; 2],
    /// The name of the opponent's [`BotKind`].
    pub bot: String,
    /// Whether [`Action::Undo`] would be taken.
    pub can_undo: bool,
    /// Whether a spell or ability is being announced, so that to undo is to cancel it.
    pub is_announcing: bool,
}

/// A game between a person, who is player A, and a bot.
#[derive(Clone)]
pub struct Session {
    pool: Arc<Pool>,
    bot: Bot,
    replay: Replay,
    game: SavedGame,
    journal: Journal,
    preferences: Preferences,
    /// For each of the person's moves, how many answers came before it, and the bot as it was then.
    moves: Vec<(usize, Bot)>,
    /// The spell or ability that the person is announcing.
    announcing: Option<Choice>,
    /// The turn whose end the person is passing to.
    ending_turn: Option<u32>,
    is_asking: bool,
    /// The turn and step of the latest pause, and how many that step has had.
    pauses: ((u32, Step), u32),
    notice: Option<String>,
}

impl Session {
    /// Starts a game, with the decks' names, the person's first. Which decisions the set-up asks for is overridden.
    pub fn new(pool: Arc<Pool>, mut setup: Setup, decks: [String; 2], bot: BotKind) -> Self {
        // The engine puts every decision, and the preferences pick those that the person sees.
        let settings = &mut setup.settings;
        (settings.every_priority, settings.offer_mana_abilities) = (true, true);
        (settings.choose_payments, settings.order_triggers) = (true, true);
        let seats = decks.map(|deck| Seat::new(Seat::PERSON, deck));
        Self::resume(pool, Replay::new(seats, setup, Vec::new()), bot)
    }

    /// Goes on from the end of a replay, with the person as player A. If today's rules part from it, the game goes on
    /// from there, and the first [`Snapshot::notice`] says so.
    pub fn resume(pool: Arc<Pool>, mut replay: Replay, bot: BotKind) -> Self {
        replay.conceded = None;
        let notice = replay.parting.take().map(|parting| format!("{parting} The game goes on from there."));
        replay.seats[1].player = bot.to_string();
        let (game, journal) = play_again(&pool, &replay);
        let mut session = Self {
            pool,
            bot: Bot::new(bot, !replay.setup.seed),
            replay,
            game,
            journal,
            preferences: Preferences::default(),
            moves: Vec::new(),
            announcing: None,
            ending_turn: None,
            is_asking: false,
            pauses: ((0, Step::Untap), 0),
            notice,
        };
        session.with_game(|session, game| session.run_on(game, usize::MAX));
        session
    }

    /// The cards that the game and its [`replay`](Self::replay) are of.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The game so far, without the moves that were undone.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// A copy of the whole game, hidden cards too.
    pub fn game(&self) -> Game<'_> {
        Game::resume(&self.pool, self.game.clone()).expect("it was saved with this pool")
    }

    /// They start as the default.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// They hold from the next decision on.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
    }

    /// What to draw now.
    pub fn snapshot(&self) -> Snapshot {
        let game = self.game();
        Snapshot {
            view: game.view(PERSON),
            prompt: game.decision().filter(|_| self.is_asking).map(|decision| Prompt::new(&game, decision)),
            result: game.outcome().map(|outcome| self.result(outcome)),
            notice: self.notice.clone(),
            log: self.journal.lines().to_vec(),
            decks: self.replay.seats.clone().map(|seat| seat.deck),
            bot: self.replay.seats[1].player.clone(),
            can_undo: !self.moves.is_empty(),
            is_announcing: self.announcing.is_some(),
        }
    }

    /// Takes an action, and runs on until the person must decide, or there is something new for them to watch.
    ///
    /// # Errors
    ///
    /// When the action is not open to them.
    pub fn act(&mut self, action: Action) -> Result<(), Rejected> {
        // The engine would not offer the move again at this priority.
        if action == Action::Undo || self.is_declining(&action) {
            return self.undo();
        }
        self.with_game(|session, game| {
            let decision = game.decision().ok_or(Rejected::GameOver)?;
            let (purpose, fighters) = (decision.purpose, prompt::fighters_of(decision.purpose));
            let lines_seen = session.journal.lines().len();
            match action {
                Action::Continue if session.is_asking => return Ok(()),
                Action::Continue => {}
                Action::Concede => {
                    if session.is_asking {
                        session.begin_move();
                    }
                    session.replay.conceded = Some(PERSON);
                    game.concede(PERSON);
                }
                _ if !session.is_asking => return Err(Rejected::NotAnOption),
                Action::Answer(position) if fighters.is_none() => {
                    let choice = *decision.options.get(position).ok_or(Rejected::NotAnOption)?;
                    session.begin_move();
                    if purpose == Purpose::Priority && choice != Choice::Pass {
                        (session.announcing, session.ending_turn) = (Some(choice), None);
                    }
                    session.give(game, choice);
                }
                Action::Declare(pairs) => {
                    game.check_declaration(fighters.ok_or(Rejected::NotAnOption)?, &pairs)
                        .map_err(|reason| Rejected::Illegal(game.explain_to(Some(PERSON), reason)))?;
                    session.begin_move();
                    prompt::declare(game, &pairs, |game, choice| session.give(game, choice));
                }
                Action::EndTurn if purpose == Purpose::Priority => {
                    session.begin_move();
                    session.ending_turn = Some(game.turn());
                    session.give(game, Choice::Pass);
                }
                _ => return Err(Rejected::NotAnOption),
            }
            session.run_on(game, lines_seen);
            Ok(())
        })
    }

    /// Runs through the pauses, until the person must decide or the game is over.
    pub fn settle(&mut self) {
        self.with_game(|session, game| {
            while !session.is_asking && game.outcome().is_none() {
                session.run_on(game, session.journal.lines().len());
            }
        });
    }

    /// A game borrows its pool, so between calls the session keeps it in its saved form.
    fn with_game<T>(&mut self, work: impl FnOnce(&mut Self, &mut Game<'_>) -> T) -> T {
        let pool = Arc::clone(&self.pool);
        let mut game = Game::resume(&pool, self.game.clone()).expect("it was saved with this pool");
        let result = work(self, &mut game);
        self.game = game.save();
        result
    }

    fn begin_move(&mut self) {
        (self.notice, self.pauses.1) = (None, 0);
        if self.announcing.is_none() {
            self.moves.push((self.replay.answers.len(), self.bot.clone()));
        }
    }

    fn give(&mut self, game: &mut Game<'_>, choice: Choice) {
        game.answer(choice).expect("it is one of the decision's options");
        self.replay.answers.push(choice);
        self.journal.catch_up(game);
        if game.decision().is_none_or(|next| next.purpose == Purpose::Priority)
            && let Some(attempt) = self.announcing.take()
        {
            self.notice = game.taken_back(attempt).map(|reason| prompt::cannot(game, attempt, reason));
        }
    }

    /// Plays until the person must decide, or the log has grown past the lines that they have seen.
    fn run_on(&mut self, game: &mut Game<'_>, lines_seen: usize) {
        self.is_asking = false;
        while let Some((player, purpose)) = game.decision().map(|it| (it.player, it.purpose)) {
            let is_ending_turn = self.ending_turn == Some(game.turn());
            let automatic = self.preferences.automatic_answer(game, is_ending_turn);
            if player == PERSON && automatic.is_none() {
                self.is_asking = true;
                return;
            }
            // Only at priority is nothing half done, such as a spell that the bot may yet take back.
            if purpose == Purpose::Priority && self.journal.lines().len() > lines_seen && self.take_pause(game) {
                return;
            }
            let Some(choice) = (if player == PERSON { automatic } else { self.ask_bot(game) }) else { return };
            self.give(game, choice);
        }
    }

    fn take_pause(&mut self, game: &Game<'_>) -> bool {
        let now = (game.turn(), game.step());
        self.pauses = (now, if self.pauses.0 == now { self.pauses.1.saturating_add(1) } else { 1 });
        self.pauses.1 <= MAX_PAUSES
    }

    /// The bot gets the decisions that it would get in a match of bots.
    fn ask_bot(&mut self, game: &Game<'_>) -> Option<Choice> {
        let decision = game.decision()?;
        let has_choice = decision.options[1..].iter().any(|&option| !preferences::is_mana_ability(game, option));
        if !has_choice || matches!(decision.purpose, Purpose::Payment | Purpose::OrderTriggers) {
            return decision.options.first().copied();
        }
        self.bot.choose(game)
    }

    /// Whether an action refuses to pay for what the person is announcing.
    fn is_declining(&self, action: &Action) -> bool {
        let (&Action::Answer(position), Some(_), true) = (action, self.announcing, self.is_asking) else {
            return false;
        };
        let is_refusal =
            |it: &Decision| it.purpose == Purpose::CostlyPayment && it.options.get(position) == Some(&Choice::No);
        self.game().decision().is_some_and(is_refusal)
    }

    fn undo(&mut self) -> Result<(), Rejected> {
        let (length, bot) = self.moves.pop().ok_or(Rejected::NothingToUndo)?;
        self.bot = bot;
        self.replay.answers.truncate(length);
        self.replay.conceded = None;
        (self.game, self.journal) = play_again(&self.pool, &self.replay);
        (self.announcing, self.ending_turn, self.notice, self.is_asking) = (None, None, None, true);
        Ok(())
    }

    fn result(&self, outcome: Outcome) -> String {
        match outcome {
            _ if self.replay.conceded.is_some() => "You concede.".to_owned(),
            Outcome::Won(PERSON) => "You win!".to_owned(),
            Outcome::Won(_) => "You lose.".to_owned(),
            _ => describe_draw(outcome),
        }
    }
}

pub(crate) fn describe_draw(outcome: Outcome) -> String {
    match outcome {
        Outcome::Loop => "The game is a draw: it is in a loop that nobody leaves.".to_owned(),
        Outcome::Exceeded(limit) => format!("The game is a draw: it reached {limit}."),
        _ => "The game is a draw.".to_owned(),
    }
}

fn play_again(pool: &Pool, replay: &Replay) -> (SavedGame, Journal) {
    let mut journal = Journal::new(Some(PERSON));
    let game = replay.play(pool, |game| {
        journal.catch_up(game);
        true
    });
    (game.save(), journal)
}
