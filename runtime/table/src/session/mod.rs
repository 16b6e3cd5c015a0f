//! A game among people and bots. The terminal and the browser are two ways to draw it.

mod exchange;
mod history;
mod journal;
mod keywords;
mod naming;
mod preferences;
mod prompt;
mod running;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardwright_bots::{Bot, BotKind};
use cardwright_engine::{Choice, Decision, Game, Player, Pool, Purpose, SavedGame, Setup};
use cardwright_ir::Step;

pub(crate) use exchange::companions;
pub use exchange::{Action, Participant, Rejected, Snapshot};
pub(crate) use history::Bookmark;
pub(crate) use journal::Journal;
pub use journal::Line;
pub use preferences::Preferences;
pub use prompt::{Offer, Prompt, Shape};
pub(crate) use running::Progress;
pub(crate) use words::{describe_draw, listed};

use self::history::{Announcement, Checkpoint};
use self::preferences::Haste;
use crate::{Concession, Replay, Seat};

/// A game with a person or a bot in each seat. The methods that name no player are for the first person.
#[derive(Clone)]
pub struct Session {
    pool: Arc<Pool>,
    participants: Vec<Participant>,
    people: BTreeMap<Player, Person>,
    /// One for each seat. That of a person's has whatever is left to them once they have lost.
    bots: Vec<Bot>,
    replay: Replay,
    game: SavedGame,
    /// How things stood before each move that a person made.
    moves: Vec<Checkpoint>,
    announcement: Option<Announcement>,
    withheld: Arc<BTreeSet<String>>,
    progress: Progress,
    /// How many lines the logs had when the game last waited.
    lines_seen: usize,
    /// The turn and step of the latest pause, and how many that step has had.
    pauses: ((u32, Step), u32),
}

/// What is kept for a seat that a person has.
#[derive(Clone)]
struct Person {
    journal: Journal,
    preferences: Preferences,
    /// How much they are passing, and in which turn they asked to.
    passing: Option<(Haste, u32)>,
    /// They have left the game, and see it played on.
    is_watching: bool,
    notice: Option<String>,
}

impl Session {
    /// Starts a game between a person, who is player A, and bots of one kind. The decks' names are in the seats' order.
    ///
    /// # Panics
    ///
    /// Where [`Game::new`] does.
    pub fn new(pool: Arc<Pool>, setup: Setup, decks: impl IntoIterator<Item = String>, bot: BotKind) -> Self {
        let decks = decks.into_iter().chain(std::iter::repeat(String::new())).take(setup.sides.len());
        Self::seated(pool, setup, one_person(decks, bot))
    }

    /// Starts a game. Which decisions the set-up asks for is overridden.
    ///
    /// # Panics
    ///
    /// Unless there is a participant for each side and a person among them, and where [`Game::new`] does.
    pub fn seated(pool: Arc<Pool>, mut setup: Setup, participants: Vec<Participant>) -> Self {
        // The engine puts every decision, and the preferences pick those that a person sees.
        let settings = &mut setup.settings;
        (settings.every_priority, settings.offer_mana_abilities) = (true, true);
        (settings.choose_payments, settings.order_triggers) = (true, true);
        Self::resume_seated(pool, Replay::new([], setup, Vec::new()), participants)
    }

    /// Goes on from the end of a replay, with the person as player A. If today's rules part from it, the game goes on
    /// from there, and the first [`Snapshot::notice`] says so.
    pub fn resume(pool: Arc<Pool>, replay: Replay, bot: BotKind) -> Self {
        let participants = one_person(replay.seats.iter().map(|seat| seat.deck.clone()), bot);
        Self::resume_seated(pool, replay, participants)
    }

    /// Likewise, with anyone in any seat. The people can undo the moves that were made in their seats.
    ///
    /// # Panics
    ///
    /// Unless there is a participant for each side and a person among them.
    pub fn resume_seated(pool: Arc<Pool>, mut replay: Replay, participants: Vec<Participant>) -> Self {
        replay.conceded = None;
        let mut session = Self::at_end_of(pool, replay, participants);
        session.with_game(|session, game| session.run_on(game, usize::MAX, true));
        session
    }

    /// The same game, with others in its seats.
    pub(crate) fn reseated(&self, participants: Vec<Participant>) -> Self {
        Self::resume_seated(Arc::clone(&self.pool), self.replay.clone(), participants)
    }

    /// Nobody has been asked anything yet.
    fn at_end_of(pool: Arc<Pool>, mut replay: Replay, participants: Vec<Participant>) -> Self {
        assert_eq!(participants.len(), replay.setup.sides.len(), "each side needs a participant");
        let notice = replay.parting.take().map(|parting| format!("{parting} The game goes on from there."));
        let seat = |it: &Participant| Seat::new(it.bot.map_or(Seat::PERSON, BotKind::name), &it.deck);
        replay.seats = participants.iter().map(seat).collect();
        let person = |player| Person {
            journal: Journal::new(Some(player)),
            preferences: Preferences::default(),
            passing: None,
            is_watching: false,
            notice: notice.clone(),
        };
        let seats = Player::ALL.into_iter().zip(&participants);
        let people: BTreeMap<_, _> = seats.filter(|it| it.1.bot.is_none()).map(|it| (it.0, person(it.0))).collect();
        assert!(!people.is_empty(), "a session needs a person");
        let bot = |(seat, it): (usize, &Participant)| {
            Bot::new(it.bot.unwrap_or(BotKind::Greedy), seed_for(replay.setup.seed, seat))
        };
        let mut session = Self {
            bots: participants.iter().enumerate().map(bot).collect(),
            game: Game::new(&pool, &replay.setup).save(),
            pool,
            participants,
            people,
            replay,
            moves: Vec::new(),
            announcement: None,
            withheld: Arc::default(),
            progress: Progress::Thinking,
            lines_seen: usize::MAX,
            pauses: ((0, Step::Untap), 0),
        };
        session.moves = session.play_again();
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
        self.open(&self.game)
    }

    /// Who is in each seat.
    pub fn participants(&self) -> &[Participant] {
        &self.participants
    }

    /// They start as the default.
    pub fn preferences(&self) -> &Preferences {
        &self.people[&self.first_person()].preferences
    }

    /// They hold from the next decision on.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.set_preferences_for(self.first_person(), preferences);
    }

    /// Likewise for any person. A bot has none.
    pub fn set_preferences_for(&mut self, player: Player, preferences: Preferences) {
        if let Some(person) = self.people.get_mut(&player) {
            person.preferences = preferences;
        }
    }

    /// Gives a player another name, in all the log so far too.
    pub(crate) fn rename(&mut self, player: Player, name: &str) {
        name.clone_into(&mut self.participants[player.index()].name);
        self.play_again();
        if let Some(asked) = self.asked() {
            self.progress = self.ask(asked);
        }
    }

    /// What to draw now.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_for(self.first_person())
    }

    /// What to draw for one of the people.
    ///
    /// # Panics
    ///
    /// If no person has that seat.
    pub fn snapshot_for(&self, viewer: Player) -> Snapshot {
        let person = &self.people[&viewer];
        // Another's spell is shown once it is cast: until then it can be cancelled, or turn out to be face down.
        let unseen = self.announcement.as_ref().filter(|it| it.player != viewer && it.is_private);
        let game = self.open(unseen.map_or(&self.game, |it| &*it.before));
        let is_over = self.is_over_for(viewer, &game);
        let has_conceded =
            self.replay.conceded == Some(viewer) || self.replay.concessions.iter().any(|it| it.player == viewer);
        let decision = game.decision().filter(|it| it.player == viewer && self.asked() == Some(viewer));
        Snapshot {
            view: keywords::explained(&game, viewer),
            companions: companions(&game),
            prompt: decision.map(|decision| self.prompt(&game, decision)),
            result: is_over.then(|| words::result(&game, viewer, has_conceded)),
            notice: person.notice.clone(),
            log: person.journal.lines()[..person.journal.lines_within(game.log().len())].to_vec(),
            decks: self.participants.iter().map(|it| it.deck.clone()).collect(),
            bot: self.participants.iter().find_map(|it| it.bot).map(|bot| bot.to_string()).unwrap_or_default(),
            seats: self.participants.clone(),
            waiting_for: self.asked(),
            can_undo: self.latest_move(viewer).is_some(),
            can_watch: is_over && game.outcome().is_none(),
            is_announcing: self.announcement.as_ref().is_some_and(|it| it.player == viewer),
        }
    }

    fn prompt(&self, game: &Game<'_>, decision: &Decision) -> Prompt {
        let (mut prompt, offered) = (Prompt::new(game, decision), self.offered(game, decision));
        let mut positions = 0..;
        prompt.offers.retain(|_| positions.next().is_some_and(|at| offered.binary_search(&at).is_ok()));
        prompt
    }

    /// The person who must decide, if one must.
    pub fn asked(&self) -> Option<Player> {
        if let Progress::Asking(player) = self.progress { Some(player) } else { None }
    }

    /// Takes an action, and runs on until a person must decide, or there is something new to watch.
    ///
    /// # Errors
    ///
    /// When the action is not open to them.
    pub fn act(&mut self, action: Action) -> Result<(), Rejected> {
        self.act_as(self.first_person(), action)
    }

    /// Likewise for any person. [`Action::Undo`] takes back the others' later moves too, so ask
    /// [them](Self::affected_by_undo) first.
    ///
    /// # Errors
    ///
    /// When the action is not open to them.
    pub fn act_as(&mut self, player: Player, action: Action) -> Result<(), Rejected> {
        let goes_on = action == Action::Continue;
        self.take(player, action)?;
        if goes_on || self.progress == Progress::Thinking {
            self.go_on();
        }
        Ok(())
    }

    /// Takes an action, and runs on only as far as no bot has to think.
    pub(crate) fn take(&mut self, player: Player, action: Action) -> Result<(), Rejected> {
        let is_watching = self.people.get(&player).ok_or(Rejected::NotAnOption)?.is_watching;
        // The engine would not offer the move again at this priority.
        if action == Action::Undo || self.is_declining(player, &action) {
            return self.undo(player);
        } else if action == Action::Concede && !self.game().has_lost(player) {
            self.interrupt_announcement(player);
        }
        self.with_game(|session, game| {
            let decision = game.decision().ok_or(Rejected::GameOver)?;
            let (purpose, fighters) = (decision.purpose, prompt::fighters_of(decision.purpose));
            let (lines_seen, is_asked) = (session.lines(), session.asked() == Some(player));
            match action {
                Action::Watch if session.is_over_for(player, game) => {
                    session.play_past_concession();
                    session.person(player).is_watching = true;
                    if session.progress != Progress::Over {
                        return Ok(());
                    }
                }
                Action::Continue if is_watching || !game.has_lost(player) => return Ok(()),
                _ if game.has_lost(player) => return Err(Rejected::HasLeft),
                Action::Concede => session.concede(game, player),
                _ if !is_asked => return Err(Rejected::NotAnOption),
                Action::Answer(position) if fighters.is_none() => {
                    let choice = decision.options
                        [*session.offered(game, decision).get(position).ok_or(Rejected::NotAnOption)?];
                    session.begin_move(game, player);
                    if purpose == Purpose::Priority && choice != Choice::Pass {
                        session.person(player).passing = None;
                    }
                    session.give(game, choice);
                }
                Action::Declare(pairs) => {
                    game.check_declaration(fighters.ok_or(Rejected::NotAnOption)?, &pairs)
                        .map_err(|reason| Rejected::Illegal(game.explain_to(Some(player), reason)))?;
                    session.begin_move(game, player);
                    prompt::declare(game, &pairs, |game, choice| session.give(game, choice));
                }
                Action::EndTurn | Action::Skip if purpose == Purpose::Priority => {
                    session.begin_move(game, player);
                    let haste = if action == Action::Skip { Haste::Skipping } else { Haste::EndingTurn };
                    session.person(player).passing = Some((haste, game.turn()));
                    session.give(game, Choice::Pass);
                }
                _ => return Err(Rejected::NotAnOption),
            }
            session.run_on(game, lines_seen, false);
            Ok(())
        })
    }

    fn concede(&mut self, game: &mut Game<'_>, player: Player) {
        if self.asked() == Some(player) {
            self.begin_move(game, player);
        }
        self.announcement.take_if(|it| it.player == player);
        self.announcement.iter_mut().for_each(|it| it.is_private = false);
        self.replay.conceded = Some(player);
        game.concede(player);
        self.catch_up(game);
        if !self.is_over(game) {
            self.play_past_concession();
        }
    }

    fn play_past_concession(&mut self) {
        let after = self.replay.answers.len();
        self.replay.concessions.extend(self.replay.conceded.take().map(|it| Concession::new(it, after)));
    }

    fn first_person(&self) -> Player {
        *self.people.keys().next().expect("a session has a person")
    }

    fn person(&mut self, player: Player) -> &mut Person {
        self.people.get_mut(&player).expect("only a person acts")
    }

    fn is_over_for(&self, player: Player, game: &Game<'_>) -> bool {
        game.outcome().is_some() || game.has_lost(player) && !self.people[&player].is_watching
    }

    fn is_over(&self, game: &Game<'_>) -> bool {
        self.people.keys().all(|&player| self.is_over_for(player, game))
    }

    fn open(&self, game: &SavedGame) -> Game<'_> {
        Game::resume(&self.pool, game.clone()).expect("it was saved with this pool")
    }

    /// A game borrows its pool, so between calls the session keeps it in its saved form.
    fn with_game<T>(&mut self, work: impl FnOnce(&mut Self, &mut Game<'_>) -> T) -> T {
        let pool = Arc::clone(&self.pool);
        let mut game = Game::resume(&pool, self.game.clone()).expect("it was saved with this pool");
        let result = work(self, &mut game);
        self.game = game.save();
        result
    }
}

fn one_person(decks: impl Iterator<Item = String>, bot: BotKind) -> Vec<Participant> {
    let seat = |(seat, deck)| if seat == 0 { Participant::person("", deck) } else { Participant::bot(bot, deck) };
    decks.enumerate().map(seat).collect()
}

/// A seat's own seed, for its bot or its random deck. Those of neighbouring games' seats are all different.
pub(crate) fn seed_for(seed: u64, seat: usize) -> u64 {
    if seat == 0 { seed } else { !seed ^ (seat as u64 - 1) << 56 }
}
