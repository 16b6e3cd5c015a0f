//! Computer players.

mod aim;
mod appraisal;
mod attack;
mod combat;
mod declaration;
mod foresight;
mod greedy;
mod instinct;
mod judge;
mod mulligan;
mod potency;
mod preference;
mod puppet;
mod race;
mod random;
mod reading;
mod search;
mod stamina;
mod timing;
mod weights;

use std::fmt;
use std::str::FromStr;

use cardwright_engine::{Choice, Decision, Game};
use serde::{Deserialize, Serialize};

pub(crate) use self::appraisal::appraise;
use self::greedy::Greedy;
use self::random::Random;
use self::search::Search;
#[doc(hidden)]
pub use self::weights::Weights;

/// The ways in which a [`Bot`] can play, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BotKind {
    /// Makes legal moves by chance.
    Random,
    /// Plays each option out to the end of the turn, and takes the best.
    Greedy,
    /// Plays the likeliest options out for several turns, on many deals of the cards that it cannot see.
    Search,
}

impl BotKind {
    /// Every kind, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Greedy, Self::Search];

    /// The word by which it is displayed, parsed and stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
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
#[error("there is no bot called \"{0}\": the bots are {names}", names = bot_names())]
pub struct UnknownBot(String);

fn bot_names() -> String {
    BotKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for BotKind {
    type Err = UnknownBot;

    fn from_str(name: &str) -> Result<Self, UnknownBot> {
        let kind = Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        kind.ok_or_else(|| UnknownBot(name.to_owned()))
    }
}

/// A computer player for one seat of one game. It answers the decisions whose [`player`](Decision::player) is that seat.
#[derive(Clone)]
pub struct Bot(Mind);

#[derive(Clone)]
enum Mind {
    Random(Random),
    Greedy(Box<Greedy>),
    Search(Box<Search>),
}

impl Bot {
    /// Bots with one kind and one seed play alike.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self::with_weights(kind, seed, Weights::TUNED)
    }

    /// Likewise, judging by other weights.
    #[doc(hidden)]
    pub fn with_weights(kind: BotKind, seed: u64, weights: Weights) -> Self {
        Self(match kind {
            BotKind::Random => Mind::Random(Random::new(seed)),
            BotKind::Greedy => Mind::Greedy(Box::new(Greedy::new(seed, greedy::ATTENTION, weights))),
            BotKind::Search => Mind::Search(Box::new(Search::new(seed, weights))),
        })
    }

    /// Has a [`Search`](BotKind::Search) bot make at most so many playouts for a decision. Others make none.
    pub fn limit_playouts(&mut self, playouts: usize) {
        if let Mind::Search(search) = &mut self.0 {
            search.playouts = playouts;
        }
    }

    /// A new bot of the same kind, for another game with the same pool. It need not read the cards again.
    pub(crate) fn rematch(&mut self, seed: u64) {
        let mut fresh = Self::new(self.kind(), seed);
        if let (Mind::Greedy(new), Mind::Greedy(old)) = (&mut fresh.0, &mut self.0) {
            new.judge.take_readings(&mut old.judge);
        }
        *self = fresh;
    }

    fn kind(&self) -> BotKind {
        match self.0 {
            Mind::Random(_) => BotKind::Random,
            Mind::Greedy(_) => BotKind::Greedy,
            Mind::Search(_) => BotKind::Search,
        }
    }

    /// One of the options of the game's present decision, or `None` if the game is over.
    pub fn choose(&mut self, game: &Game<'_>) -> Option<Choice> {
        let decision = game.decision()?;
        decision.options.get(self.pick(game, decision)).copied()
    }

    /// The position of its choice among the options of the game's present decision, for [`Game::answer_nth`].
    #[inline]
    pub fn pick(&mut self, game: &Game<'_>, decision: &Decision) -> usize {
        let choice = match &mut self.0 {
            Mind::Random(random) => return random.pick(game, decision),
            Mind::Greedy(greedy) => greedy.choose(game, decision),
            Mind::Search(search) => search.choose(game, decision),
        };
        puppet::acceptable(game, decision).iter().position(|&option| option == choice).unwrap_or(0)
    }
}
