//! What passes between a session and its front end.

use cardwright_bots::BotKind;
use cardwright_engine::{Entity, Game, Pair, Player, View};
use serde::{Deserialize, Serialize};

use super::{Line, Prompt};

/// Who is in a seat, and with what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Participant {
    /// What the others call them. If it is empty, they go by their seat.
    pub name: String,
    /// The name of their deck.
    pub deck: String,
    /// Absent for a person.
    pub bot: Option<BotKind>,
}

impl Participant {
    /// Someone who is asked for their decisions.
    pub fn person(name: impl Into<String>, deck: impl Into<String>) -> Self {
        Self { name: name.into(), deck: deck.into(), bot: None }
    }

    /// It goes by its seat.
    pub fn bot(kind: BotKind, deck: impl Into<String>) -> Self {
        Self { name: String::new(), deck: deck.into(), bot: Some(kind) }
    }
}

/// Something that a person does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Give one of the prompt's offers, counted from 0.
    Answer(usize),
    /// Declare these attackers or blockers.
    Declare(Vec<Pair>),
    /// Pass until the turn is over, stopping only for the others' spells and for choices.
    EndTurn,
    /// Pass until the person's next turn. In the turns between, stop only for choices, for attacks on the person, and for
    /// what targets them or something of theirs.
    Skip,
    /// Go back to before the person's latest move.
    Undo,
    /// Lose the game at once.
    Concede,
    /// Let the game go on from a pause.
    Continue,
    /// See the others play on, once the person has left a game that is not over.
    Watch,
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
    /// The game goes on without the person.
    #[error("You have left the game.")]
    HasLeft,
}

/// All that one person may know of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The table, as the person sees it.
    pub view: View,
    /// The revealed companions among the view's sideboards.
    pub companions: Vec<Entity>,
    /// Absent when the person's game is over, or has paused to be watched.
    pub prompt: Option<Prompt>,
    /// How the game ended for the person, in words.
    pub result: Option<String>,
    /// Why the latest move was taken back, or why a resumed game is not where it was left.
    pub notice: Option<String>,
    /// The whole game so far, oldest first.
    pub log: Vec<Line>,
    /// The name of each seat's.
    pub decks: Vec<String>,
    /// The name of the first bot's [`BotKind`], if there is a bot.
    pub bot: String,
    /// Who is in each seat.
    pub seats: Vec<Participant>,
    /// The person who is being asked, who may be this one.
    pub waiting_for: Option<Player>,
    /// Whether [`Action::Undo`] would be taken.
    pub can_undo: bool,
    /// Whether [`Action::Watch`] would be.
    pub can_watch: bool,
    /// Whether a spell or ability is being announced, so that to undo is to cancel it.
    pub is_announcing: bool,
}

/// The revealed companions that are still outside the game. No other card there is known to every player.
pub(crate) fn companions(game: &Game<'_>) -> Vec<Entity> {
    let outside = game.players().flat_map(|player| game.sideboard(player)).copied();
    outside.filter(|&card| game.players().all(|player| game.knows(player, card))).collect()
}
