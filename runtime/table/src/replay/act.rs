//! What moves a game on: an answer, or a concession, which no decision asks for.

use cardwright_engine::{Choice, Game, Player, Refused};
use cardwright_scenario::Deed;

use super::Replay;

/// A player's leaving of a game that went on without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Concession {
    /// Who conceded.
    pub player: Player,
    /// How many answers came before it.
    pub after: usize,
}

impl Concession {
    /// It is checked only when its replay is written or played.
    pub fn new(player: Player, after: usize) -> Self {
        Self { player, after }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    Answer(Choice),
    Concede(Player),
}

impl From<Act> for Deed {
    fn from(act: Act) -> Self {
        match act {
            Act::Answer(choice) => Self::Answer(choice),
            Act::Concede(player) => Self::Concede(player),
        }
    }
}

impl Act {
    pub fn apply(self, game: &mut Game<'_>) -> Result<(), Refused> {
        match self {
            Self::Answer(choice) => game.answer(choice),
            Self::Concede(player) if can_concede(game, player) => {
                game.concede(player);
                Ok(())
            }
            Self::Concede(_) => Err(Refused::NotAnOption),
        }
    }
}

pub(super) fn can_concede(game: &Game<'_>, player: Player) -> bool {
    game.outcome().is_none() && game.players().any(|it| it == player) && !game.has_lost(player)
}

impl Replay {
    /// The answers, and the concessions among them, in order.
    pub(crate) fn acts(&self) -> Vec<Act> {
        let mut acts: Vec<Act> = self.answers.iter().copied().map(Act::Answer).collect();
        let mut concessions = self.concessions.clone();
        concessions.sort_by_key(|it| it.after);
        for concession in concessions.into_iter().rev() {
            acts.insert(concession.after.min(self.answers.len()), Act::Concede(concession.player));
        }
        acts
    }

    /// Likewise, with the concession that it ends in.
    pub(super) fn acts_to_the_end(&self) -> impl Iterator<Item = Act> + use<> {
        self.acts().into_iter().chain(self.conceded.map(Act::Concede))
    }

    pub(super) fn add(&mut self, act: Act) {
        match act {
            Act::Answer(choice) => self.answers.push(choice),
            Act::Concede(player) => self.concessions.push(Concession::new(player, self.answers.len())),
        }
    }
}
