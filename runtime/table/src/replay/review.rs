//! A replay, played up to some moment.

use cardwright_engine::{Game, Outcome, Player, Pool};
use cardwright_ir::Step;

use super::Replay;
use super::act::Act;
use super::outcome::has_left;
use crate::session::{Journal, Line, describe_draw, listed};

/// A step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Moment {
    /// Counted from 1, over all players' turns.
    pub turn: u32,
    /// Its first occurrence in that turn.
    pub step: Step,
}

impl Moment {
    /// A game that skips this step reaches the moment with the next one.
    pub fn new(turn: u32, step: Step) -> Self {
        Self { turn, step }
    }

    pub(super) fn of(game: &Game<'_>) -> Self {
        Self::new(game.turn(), game.step())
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
        let has_come = |game: &Game<'_>| until.is_some_and(|it| Moment::of(game) >= it);
        let mut acts = self.acts_to_the_end();
        let mut game = self.play(pool, |game| {
            if has_come(game) {
                return false;
            }
            journal.catch_up(game);
            previous = until.and(acts.next()).map(|act| (game.clone(), act));
            true
        });
        if let Some((before, act)) = previous.filter(|_| has_come(&game)) {
            game = act_slowly(before, act, |game| !has_come(game));
        }
        journal.catch_up(&game);
        Review { game, log: journal.lines().to_vec() }
    }
}

/// Takes an act, then passes each priority for as long as `watch` says to. A match of bots leaves out the priorities
/// with nothing to do, and a step may have no others.
pub(super) fn act_slowly<'p>(mut game: Game<'p>, act: Act, mut watch: impl FnMut(&Game<'p>) -> bool) -> Game<'p> {
    let mut settings = game.settings();
    settings.every_priority = true;
    game.set_settings(settings);
    let mut next = Some(act);
    while next.is_some_and(|act| act.apply(&mut game).is_ok()) && watch(&game) {
        next = game.decision().and_then(|decision| decision.options.first().copied()).map(Act::Answer);
    }
    game
}

impl Review<'_> {
    /// How the game stands, as a sentence.
    pub fn standing(&self) -> String {
        standing(&self.game)
    }
}

/// The letters of the players who have left a game of more than two.
pub(super) fn leavers(game: &Game<'_>) -> Vec<String> {
    game.players().filter(|&it| has_left(game, it)).map(|it| it.to_string()).collect()
}

pub(super) fn standing(game: &Game<'_>) -> String {
    let turn = game.turn();
    match game.outcome() {
        None => {
            let without =
                Some(leavers(game)).filter(|it| !it.is_empty()).map(|it| format!(", without {}", listed(&it)));
            format!("The game stands at turn {turn}, {}{}.", game.step().word(), without.unwrap_or_default())
        }
        Some(Outcome::Won(winner)) => format!("{winner} wins in turn {turn}."),
        Some(draw) => describe_draw(draw),
    }
}
