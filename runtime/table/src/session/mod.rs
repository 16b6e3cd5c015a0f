//! A game between a person and bots. The terminal and the browser are two ways to draw it.

mod exchange;
mod journal;
mod preferences;
mod prompt;
mod words;

use std::sync::Arc;

use cardwright_bots::{Bot, BotKind};
use cardwright_engine::{Choice, Decision, Game, Player, Pool, Purpose, SavedGame, Setup};
use cardwright_ir::Step;

pub(crate) use exchange::companions;
pub use exchange::{Action, Rejected, Snapshot};
pub(crate) use journal::Journal;
pub use journal::Line;
pub use preferences::Preferences;
pub use prompt::{Offer, Prompt, Shape};
pub(crate) use words::{describe_draw, listed};

use self::preferences::Haste;
use crate::{Concession, Replay, Seat};

/// The person's side of the table.
pub(crate) const PERSON: Player = Player::A;
/// The most pauses in one step. Past them the game runs on, so that a long chain of triggers need not be sat through.
const MAX_PAUSES: u32 = 16;

/// A game between a person, who is player A, and a bot in each other seat.
#[derive(Clone)]
pub struct Session {
    pool: Arc<Pool>,
    bot: BotKind,
    /// One for each seat from B on.
    bots: Vec<Bot>,
    replay: Replay,
    game: SavedGame,
    journal: Journal,
    preferences: Preferences,
    /// How things stood before each of the person's moves.
    moves: Vec<Checkpoint>,
    /// The spell or ability that the person is announcing.
    announcing: Option<Choice>,
    /// How much the person is passing, and in which turn they asked to.
    passing: Option<(Haste, u32)>,
    /// The bots play on, though the person has left.
    is_watching: bool,
    is_asking: bool,
    /// The turn and step of the latest pause, and how many that step has had.
    pauses: ((u32, Step), u32),
    notice: Option<String>,
}

/// What it takes to go back to a moment of the replay.
#[derive(Clone)]
struct Checkpoint {
    answers: usize,
    concessions: usize,
    bots: Vec<Bot>,
}

impl Session {
    /// Starts a game, with the decks' names, the person's first. Which decisions the set-up asks for is overridden.
    ///
    /// # Panics
    ///
    /// Where [`Game::new`] does.
    pub fn new(pool: Arc<Pool>, mut setup: Setup, decks: impl IntoIterator<Item = String>, bot: BotKind) -> Self {
        // The engine puts every decision, and the preferences pick those that the person sees.
        let settings = &mut setup.settings;
        (settings.every_priority, settings.offer_mana_abilities) = (true, true);
        (settings.choose_payments, settings.order_triggers) = (true, true);
        let names = decks.into_iter().chain(std::iter::repeat(String::new())).take(setup.sides.len());
        let seats: Vec<Seat> = names.map(|deck| Seat::new(Seat::PERSON, deck)).collect();
        Self::resume(pool, Replay::new(seats, setup, Vec::new()), bot)
    }

    /// Goes on from the end of a replay, with the person as player A. If today's rules part from it, the game goes on
    /// from there, and the first [`Snapshot::notice`] says so.
    pub fn resume(pool: Arc<Pool>, mut replay: Replay, bot: BotKind) -> Self {
        replay.conceded = None;
        let notice = replay.parting.take().map(|parting| format!("{parting} The game goes on from there."));
        replay.seats.iter_mut().skip(1).for_each(|seat| seat.player = bot.to_string());
        let bots = (1..replay.setup.sides.len()).map(|seat| Bot::new(bot, seed_for(replay.setup.seed, seat))).collect();
        let (game, journal) = play_again(&pool, &replay);
        let mut session = Self {
            pool,
            bot,
            bots,
            replay,
            game,
            journal,
            preferences: Preferences::default(),
            moves: Vec::new(),
            announcing: None,
            passing: None,
            is_watching: false,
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
        let is_over = self.is_over(&game);
        let has_conceded =
            self.replay.conceded.is_some() || self.replay.concessions.iter().any(|it| it.player == PERSON);
        Snapshot {
            view: game.view(PERSON),
            companions: companions(&game),
            prompt: game.decision().filter(|_| self.is_asking).map(|decision| Prompt::new(&game, decision)),
            result: is_over.then(|| words::result(&game, PERSON, has_conceded)),
            notice: self.notice.clone(),
            log: self.journal.lines().to_vec(),
            decks: self.replay.seats.iter().map(|seat| seat.deck.clone()).collect(),
            bot: self.bot.to_string(),
            can_undo: !self.moves.is_empty(),
            can_watch: is_over && game.outcome().is_none(),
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
                Action::Watch if session.is_over(game) => {
                    let after = session.replay.answers.len();
                    session
                        .replay
                        .concessions
                        .extend(session.replay.conceded.take().map(|it| Concession::new(it, after)));
                    session.is_watching = true;
                }
                Action::Continue if session.is_watching => {}
                _ if game.has_lost(PERSON) => return Err(Rejected::HasLeft),
                Action::Continue if session.is_asking => return Ok(()),
                Action::Continue => {}
                Action::Concede => {
                    if session.is_asking {
                        session.begin_move();
                    }
                    (session.replay.conceded, session.announcing) = (Some(PERSON), None);
                    game.concede(PERSON);
                    session.journal.catch_up(game);
                }
                _ if !session.is_asking => return Err(Rejected::NotAnOption),
                Action::Answer(position) if fighters.is_none() => {
                    let choice = *decision.options.get(position).ok_or(Rejected::NotAnOption)?;
                    session.begin_move();
                    if purpose == Purpose::Priority && choice != Choice::Pass {
                        (session.announcing, session.passing) = (Some(choice), None);
                    }
                    session.give(game, choice);
                }
                Action::Declare(pairs) => {
                    game.check_declaration(fighters.ok_or(Rejected::NotAnOption)?, &pairs)
                        .map_err(|reason| Rejected::Illegal(game.explain_to(Some(PERSON), reason)))?;
                    session.begin_move();
                    prompt::declare(game, &pairs, |game, choice| session.give(game, choice));
                }
                Action::EndTurn | Action::Skip if purpose == Purpose::Priority => {
                    session.begin_move();
                    let haste = if action == Action::Skip { Haste::Skipping } else { Haste::EndingTurn };
                    session.passing = Some((haste, game.turn()));
                    session.give(game, Choice::Pass);
                }
                _ => return Err(Rejected::NotAnOption),
            }
            session.run_on(game, lines_seen);
            Ok(())
        })
    }

    /// Runs through the pauses, until the person must decide or their game is over.
    pub fn settle(&mut self) {
        self.settle_telling(|_| {});
    }

    /// Likewise, and gives `tell` the whole log at each pause.
    pub(crate) fn settle_telling(&mut self, mut tell: impl FnMut(&[Line])) {
        self.with_game(|session, game| {
            while !session.is_asking && !session.is_over(game) {
                tell(session.journal.lines());
                session.run_on(game, session.journal.lines().len());
            }
        });
    }

    fn is_over(&self, game: &Game<'_>) -> bool {
        game.outcome().is_some() || game.has_lost(PERSON) && !self.is_watching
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
            let (answers, concessions) = (self.replay.answers.len(), self.replay.concessions.len());
            self.moves.push(Checkpoint { answers, concessions, bots: self.bots.clone() });
        }
    }

    fn give(&mut self, game: &mut Game<'_>, choice: Choice) {
        game.answer(choice).expect("it is one of the decision's options");
        self.replay.answers.push(choice);
        self.journal.catch_up(game);
        if (game.has_lost(PERSON) || game.decision().is_none_or(|next| next.purpose == Purpose::Priority))
            && let Some(attempt) = self.announcing.take()
        {
            self.notice = game.taken_back(attempt).map(|reason| prompt::cannot(game, PERSON, attempt, reason));
        }
    }

    /// Plays until the person must decide, or the log has grown past the lines that they have seen.
    fn run_on(&mut self, game: &mut Game<'_>, lines_seen: usize) {
        self.is_asking = false;
        while let Some(decision) = game.decision().filter(|_| !self.is_over(game)) {
            let (is_own, purpose) = (decision.player == PERSON && !self.is_watching, decision.purpose);
            let haste = self.haste(game);
            let automatic = is_own.then(|| self.preferences.automatic_answer(game, haste)).flatten();
            if is_own && automatic.is_none() {
                self.is_asking = true;
                return;
            }
            // Only at priority is nothing half done, such as a spell that the bot may yet take back.
            if purpose == Purpose::Priority && self.journal.lines().len() > lines_seen && self.take_pause(game) {
                return;
            }
            let Some(choice) = automatic.or_else(|| self.ask_bot(game)) else { return };
            self.give(game, choice);
        }
    }

    /// How the person is passing now. That ends when the turn they wait for has come.
    fn haste(&mut self, game: &Game<'_>) -> Option<Haste> {
        let active = game.active_player();
        let is_own_turn = active == PERSON || game.decider_for(active) == PERSON;
        self.passing.take_if(|&mut (haste, turn)| game.turn() > turn && (haste == Haste::EndingTurn || is_own_turn));
        self.passing.map(|(haste, _)| if is_own_turn { Haste::EndingTurn } else { haste })
    }

    fn take_pause(&mut self, game: &Game<'_>) -> bool {
        let now = (game.turn(), game.step());
        self.pauses = (now, if self.pauses.0 == now { self.pauses.1.saturating_add(1) } else { 1 });
        self.pauses.1 <= MAX_PAUSES
    }

    /// A bot gets the decisions that it would get in a match of bots.
    fn ask_bot(&mut self, game: &Game<'_>) -> Option<Choice> {
        let decision = game.decision()?;
        let has_choice = decision.options[1..].iter().any(|&option| !preferences::is_mana_ability(game, option));
        if !has_choice || matches!(decision.purpose, Purpose::Payment | Purpose::OrderTriggers) {
            return decision.options.first().copied();
        }
        // B's bot also has whatever is left to a person who has lost.
        self.bots[decision.player.index().saturating_sub(1)].choose(game)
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
        let Checkpoint { answers, concessions, bots } = self.moves.pop().ok_or(Rejected::NothingToUndo)?;
        (self.bots, self.is_watching) = (bots, false);
        self.replay.answers.truncate(answers);
        self.replay.concessions.truncate(concessions);
        self.replay.conceded = None;
        (self.game, self.journal) = play_again(&self.pool, &self.replay);
        (self.announcing, self.passing, self.notice, self.is_asking) = (None, None, None, true);
        Ok(())
    }
}

/// A seat's own seed, for its bot or its random deck. Those of neighbouring games' seats are all different.
pub(crate) fn seed_for(seed: u64, seat: usize) -> u64 {
    if seat == 0 { seed } else { !seed ^ (seat as u64 - 1) << 56 }
}

fn play_again(pool: &Pool, replay: &Replay) -> (SavedGame, Journal) {
    let mut journal = Journal::new(Some(PERSON));
    let game = replay.play(pool, |game| {
        journal.catch_up(game);
        true
    });
    (game.save(), journal)
}
