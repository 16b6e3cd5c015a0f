//! Computer players.

mod random;

use std::fmt;
use std::str::FromStr;

use cardwright_engine::{Choice, Game};
use serde::{Deserialize, Serialize};

use self::random::Random;

/// The ways in which a [`Bot`] can play, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BotKind {
    /// Makes legal moves by chance.
    Random,
}

impl BotKind {
    pub const ALL: [Self; 1] = [Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
        }
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that is no [`BotKind`]'s.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no bot called \"{0}\": the bots are {names}", names = BotKind::ALL.map(BotKind::name).join(", "))]
pub struct UnknownBot(String);

impl FromStr for BotKind {
    type Err = UnknownBot;

    fn from_str(name: &str) -> Result<Self, UnknownBot> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        kind.ok_or_else(|| UnknownBot(name.to_owned()))
    }
}

/// A computer player for one seat of one game.
#[derive(Clone)]
pub struct Bot(Mind);

#[derive(Clone)]
enum Mind {
    Random(Random),
}

impl Bot {
    /// Bots with one kind and one seed play alike.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self(match kind {
            BotKind::Random => Mind::Random(Random::new(seed)),
        })
    }

    /// One of the options of the game's present decision, or `None` if the game is over.
    #[inline]
    pub fn choose(&mut self, game: &Game<'_>) -> Option<Choice> {
        let decision = game.decision()?;
        Some(match &mut self.0 {
            Mind::Random(random) => random.choose(game, decision),
        })
    }
}

/// Counts a bot's moves in a turn, so that an ability that costs nothing cannot make a game endless.
#[derive(Clone, Copy, Default)]
struct Stamina {
    turn: u32,
    moves: u32,
}

impl Stamina {
    const MOVES_IN_A_TURN: u32 = 100;

    /// Counts a move, and says whether it may be made.
    fn spend(&mut self, game: &Game<'_>) -> bool {
        if self.turn != game.turn() {
            *self = Self { turn: game.turn(), moves: 0 };
        }
        self.moves += 1;
        self.moves <= Self::MOVES_IN_A_TURN
    }
}
