//! A replay, played up to some moment.

use cardwright_engine::{Game, Outcome, Player, Pool};
use cardwright_ir::Step;

use super::Replay;
use crate::session::{Journal, Line, describe_draw};

/// A step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Moment {
    /// Counted from 1, over both players' turns.
    pub turn: u32,
    /// Its first occurrence in that turn.
    pub step: Step,
}

impl Moment {
    /// A game that skips this step reaches the moment with the next one.
    pub fn new(turn: u32, step: Step) -> Self {
        Self { turn, step }
    }
}

/// A position of a replay, and the log that leads to it.
#[non_exhaustive]
pub struct Review<'p> {
    /// It holds every card, whoever the viewer is.
    pub game: Game<'p>,
    /// Oldest first.
    pub log: Vec<Line>,
}

impl Replay {
    /// Plays to the end, or to the first priority at or after `until`. The log tells what `viewer` knew, or everything.
    pub fn review<'p>(&self, pool: &'p Pool, until: Option<Moment>, viewer: Option<Player>) -> Review<'p> {
        let mut journal = Journal::new(viewer);
        let mut previous = None;
        let has_come = |game: &Game<'_>| until.is_some_and(|it| Moment::new(game.turn(), game.step()) >= it);
        let mut answers = self.answers.iter();
        let mut game = self.play(pool, |game| {
            if has_come(game) {
                return false;
            }
            journal.catch_up(game);
            previous = until.and(answers.next()).map(|&answer| (game.clone(), answer));
            true
        });
        // A match of bots leaves out the priorities with nothing to do, and the moment may lie among those.
        if let Some((mut slow, answer)) = previous.filter(|_| has_come(&game)) {
            let mut settings = slow.settings();
            settings.every_priority = true;
            slow.set_settings(settings);
            let mut next = Some(answer);
            while !has_come(&slow) && next.is_some_and(|answer| slow.answer(answer).is_ok()) {
                next = slow.decision().and_then(|decision| decision.options.first().copied());
            }
            game = slow;
        }
        journal.catch_up(&game);
        Review { game, log: journal.lines().to_vec() }
    }
}

impl Review<'_> {
    /// How the game stands, as a sentence.
    pub fn standing(&self) -> String {
        let turn = self.game.turn();
        match self.game.outcome() {
            None => format!("The game stands at turn {turn}, {}.", self.game.step().word()),
            Some(Outcome::Won(winner)) => format!("{winner} wins in turn {turn}."),
            Some(draw) => describe_draw(draw),
        }
    }
}
