//! A game's moves, from which it can be played again while the rules agree, and the record that shows it in any case.

mod act;
mod damage;
mod file;
mod following;
mod in_progress;
mod moves;
mod outcome;
mod parting;
mod payments;
mod record;
mod recorder;
mod review;
mod saving;
mod showing;
mod start;
#[cfg(test)]
mod tests;

use std::path::Path;

use cardwright_bots::{DeckSource, Matchup, Unbuildable};
use cardwright_engine::{Choice, Game, Player, Pool, Setup};
use serde::Serialize;

use self::file::File;
use self::recorder::Recorder;
use self::saving::REPLAY_FILE;
pub use act::Concession;
pub use damage::Damage;
pub use file::FORMAT_VERSION;
pub(crate) use file::{pack, unpack};
pub(crate) use in_progress::InProgress;
pub use parting::Parting;
pub use review::{Moment, Review};
pub use saving::{Displaced, SaveFile};
pub use showing::{Scene, Showing};
pub use start::MAX_REPLAY_CARDS;

/// Who sat in one seat, and with what.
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
    /// A's, B's and so on: one for each side of the set-up.
    pub seats: Vec<Seat>,
    /// How the game began.
    pub setup: Setup,
    /// One for every decision, of any player, in order.
    pub answers: Vec<Choice>,
    /// The concessions that the game was played on from.
    pub concessions: Vec<Concession>,
    /// Who conceded after the last answer. To resume the game takes that back.
    pub conceded: Option<Player>,
    /// Where today's rules part from the file that it was read from, if they do. The answers stop there.
    pub parting: Option<Parting>,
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
    /// A player's view was asked for, and the game has fewer seats.
    #[error("the replay has no player {player}: its players are A to {last}")]
    #[non_exhaustive]
    NoSuchPlayer {
        /// Who was asked for.
        player: Player,
        /// The game's last seat.
        last: Player,
    },
    /// The file's format has no place for something in this game, for the reason given.
    #[error("cannot save the game: {0}")]
    Unrecordable(&'static str),
}

impl ReplayError {
    fn refused(path: &Path, damage: Damage) -> Self {
        Self::Refused { path: path.display().to_string(), damage }
    }
}

impl Replay {
    /// A game that nobody conceded. The answers are checked only when it is written or played.
    pub fn new(seats: impl Into<Vec<Seat>>, setup: Setup, answers: Vec<Choice>) -> Self {
        Self { seats: seats.into(), setup, answers, concessions: Vec::new(), conceded: None, parting: None }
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
        let seats = matchup.seating(index).into_iter().map(|entrant| {
            let (deck, bot) = (&matchup.decks[entrant], matchup.bots[entrant]);
            Seat::new(bot.name(), if let DeckSource::Fixed(deck) = deck { &deck.name } else { "Random deck" })
        });
        Ok(Self::new(seats.collect::<Vec<_>>(), setup, answers))
    }

    /// Reads a `.replay` file, and plays it as far as today's rules agree with it: see [`parting`](Self::parting). The
    /// pool holds its cards.
    ///
    /// # Errors
    ///
    /// When the file is unreadable or damaged, or needs a later release.
    pub fn open(path: &Path) -> Result<(Pool, Self), ReplayError> {
        read_with(path, Self::from_text)
    }

    /// Likewise, from the file's content.
    ///
    /// # Errors
    ///
    /// When it is damaged, or needs a later release.
    pub fn from_text(text: &str) -> Result<(Pool, Self), Damage> {
        File::parse(text)?.follow()
    }

    /// Writes a `.replay` file, in place of any replay that is there.
    ///
    /// # Errors
    ///
    /// When the file is of another kind or cannot be written, or [`to_text`](Self::to_text) fails.
    pub fn save(&self, pool: &Pool, path: &Path) -> Result<(), ReplayError> {
        Ok(REPLAY_FILE.write(path, self.to_text(pool)?)?)
    }

    /// The content of a `.replay` file of these answers.
    ///
    /// # Errors
    ///
    /// When the game began with cards in hand, in play, in a graveyard or in exile, or its seats, answers or concessions do
    /// not fit it.
    pub fn to_text(&self, pool: &Pool) -> Result<String, ReplayError> {
        Ok(Recorder::new(pool, &self.setup)?.record(pool, self)?.game.to_text())
    }

    /// Plays the game again with its log on, showing `watch` each position. It ends early if `watch` returns `false`.
    pub(crate) fn play<'p>(&self, pool: &'p Pool, mut watch: impl FnMut(&Game<'p>) -> bool) -> Game<'p> {
        let mut setup = self.setup.clone();
        setup.settings.keep_log = true;
        let mut game = Game::new(pool, &setup);
        let mut acts = self.acts_to_the_end();
        while watch(&game) && acts.next().is_some_and(|act| act.apply(&mut game).is_ok()) {}
        game
    }
}

fn read_with<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, Damage>) -> Result<T, ReplayError> {
    let text = cardwright_files::read_text(path)?;
    read(&text).map_err(|damage| ReplayError::refused(path, damage))
}
