//! The record of a game, from which it can be played again exactly.

mod file;
mod moves;
mod review;

use std::path::Path;

use cardwright_bots::{DeckSource, Matchup, Unbuildable};
use cardwright_engine::{Choice, Game, Player, Pool, Setup};
use serde::Serialize;

pub use file::{Damage, FORMAT_VERSION, MAX_REPLAY_CARDS};
pub use review::{Moment, Review};

/// Who sat on one side of the table, and with what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Seat {
    /// A bot's name, or [`Seat::PERSON`].
    pub player: String,
    /// The deck's name.
    pub deck: String,
}

impl Seat {
    /// The player of a seat that no bot had.
    pub const PERSON: &str = "person";

    /// Both names are only shown to whoever reads the replay.
    pub fn new(player: impl Into<String>, deck: impl Into<String>) -> Self {
        Self { player: player.into(), deck: deck.into() }
    }
}

/// A game as its set-up and its answers. Both are of one [`Pool`], which the file form carries with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// A's, then B's.
    pub seats: [Seat; 2],
    /// How the game began.
    pub setup: Setup,
    /// One for every decision, of either player, in order.
    pub answers: Vec<Choice>,
    /// Who conceded after the last answer.
    pub conceded: Option<Player>,
}

/// Why a replay could not be read or written. The message is complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file is missing, unreadable or too large.
    #[error(transparent)]
    Read(#[from] cardwright_files::ReadError),
    /// The file can't be written.
    #[error(transparent)]
    Write(#[from] cardwright_files::WriteError),
    /// The file was read, and is no usable replay.
    #[error("cannot replay {path}: {damage}")]
    #[non_exhaustive]
    Refused {
        /// The file, as it is shown to the user.
        path: String,
        /// What is wrong with it.
        damage: Damage,
    },
    /// The file's format has no place for something in this game, for the reason given.
    #[error("cannot save the game: {0}")]
    Unrecordable(&'static str),
}

impl Replay {
    /// A game that nobody conceded. The answers are checked only when it is written or played.
    pub fn new(seats: [Seat; 2], setup: Setup, answers: Vec<Choice>) -> Self {
        Self { seats, setup, answers, conceded: None }
    }

    /// Plays the game with this index of a match between bots.
    ///
    /// # Errors
    ///
    /// When a random deck cannot be built.
    pub fn of_match(matchup: &Matchup<'_>, index: u64) -> Result<Self, Unbuildable> {
        let (setup, mut bots) = matchup.prepare(index)?;
        let (mut game, mut answers) = (Game::new(matchup.pool, &setup), Vec::new());
        while let Some(answer) = game.decision().and_then(|decision| bots[decision.player.index()].choose(&game)) {
            game.answer(answer).expect("a bot picks one of the options");
            answers.push(answer);
        }
        let seats = [0, 1].map(|seat| {
            let deck = if let DeckSource::Fixed(deck) = &matchup.decks[seat] { &deck.name } else { "Random deck" };
            Seat::new(matchup.bots[seat].name(), deck)
        });
        Ok(Self::new(seats, setup, answers))
    }

    /// Reads a `.replay` file, and checks that it plays to the end that it records. The pool holds its cards.
    ///
    /// # Errors
    ///
    /// When the file is unreadable, damaged or of a later version.
    pub fn open(path: &Path) -> Result<(Pool, Self), ReplayError> {
        let text = cardwright_files::read_text(path)?;
        Self::from_text(&text).map_err(|damage| ReplayError::Refused { path: path.display().to_string(), damage })
    }

    /// Writes a `.replay` file.
    ///
    /// # Errors
    ///
    /// When the file cannot be written, or [`to_text`](Self::to_text) fails.
    pub fn save(&self, pool: &Pool, path: &Path) -> Result<(), ReplayError> {
        Ok(cardwright_files::write_atomically(path, self.to_text(pool)?)?)
    }

    /// Plays the game again with its log on, showing `watch` each position. It ends early if `watch` returns `false`.
    pub(crate) fn play<'p>(&self, pool: &'p Pool, mut watch: impl FnMut(&Game<'p>) -> bool) -> Game<'p> {
        let mut setup = self.setup.clone();
        setup.settings.keep_log = true;
        let mut game = Game::new(pool, &setup);
        let mut answers = self.answers.iter();
        while watch(&game) {
            if answers.next().is_none_or(|&answer| game.answer(answer).is_err()) {
                self.conceded.into_iter().for_each(|player| game.concede(player));
                break;
            }
        }
        game
    }
}
