//! Plays a file's moves under today's rules, as far as the two agree.
//!
//! The rules gain and lose questions without changing a game. So a question that the file has no move for gets the
//! answer that was once taken for granted, and a move whose question is gone is passed over if the game does the same
//! by itself. Neither stands unless a later move, or the ending, bears it out.

use std::fmt;

use cardwright_engine::{Choice, Game, Player, Pool, Purpose};

use super::file::File;
use super::moves::{Spelling, is_idle, moment_of, payment_of, spell_options};
use super::outcome::{ending, fingerprint, last_turn};
use super::payments::{way_to, way_using};
use super::start::read_player;
use super::{Damage, Moment, Replay};

/// The most questions between two moves. It keeps an answer that is taken for granted from making a loop.
const MAX_UNASKED: usize = 10_000;

/// Where today's rules part from a recorded game. It is displayed as a sentence that names no card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parting {
    /// How many of the file's moves were made.
    pub moves_made: usize,
    /// The others, as the file spells them. They can name hidden cards.
    pub remaining_moves: Vec<String>,
    /// Whether the moves that were made have led to another position. Otherwise the next one is not possible.
    pub has_other_outcome: bool,
    /// How the recorded game ended, in words.
    pub recorded_ending: String,
}

impl Parting {
    /// The move at which they part, counted from 1: the first that was not made, or else the last.
    pub fn move_number(&self) -> usize {
        self.moves_made + usize::from(!self.remaining_moves.is_empty())
    }

    /// The turn in which the recorded game ended.
    pub fn recorded_turns(&self) -> Option<u32> {
        last_turn(&self.recorded_ending)
    }
}

impl fmt::Display for Parting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, moves) = (self.move_number(), self.moves_made + self.remaining_moves.len());
        let cause = match (self.has_other_outcome, self.remaining_moves.is_empty()) {
            (_, true) => "every move can be made, but they lead to another ending",
            (true, false) => "the moves before it lead to another position",
            (false, false) => "it is not possible when its time comes",
        };
        write!(formatter, "Today's rules part from this game at move {number} of {moves}: {cause}.")
    }
}

/// A game, with the answers that it has had since it was last known to agree.
#[derive(Clone)]
struct Trial<'p> {
    game: Game<'p>,
    answers: Vec<Choice>,
}

/// Why a move was not made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Miss {
    /// The game no longer asks, and does the same by itself.
    Needless,
    Impossible,
    /// Its time came, in another position.
    OtherOutcome,
}

impl File {
    pub fn follow(&self) -> Result<(Pool, Replay), Damage> {
        let pool = self.pool()?;
        let setup = self.setup(&pool)?;
        let conceded = self.game.conceded.as_deref().map(read_player).transpose()?;
        let (answers, parting) = self.answers(Game::new(&pool, &setup), conceded);
        let seats = self.seats().try_into().expect("the set-up has as many sides");
        Ok((pool, Replay { seats, setup, answers, conceded: conceded.filter(|_| parting.is_none()), parting }))
    }

    fn answers(&self, mut game: Game<'_>, conceded: Option<Player>) -> (Vec<Choice>, Option<Parting>) {
        let (moves, mut answers, mut moves_made) = (&self.game.moves, Vec::new(), 0);
        let mut miss = None;
        for index in 0..moves.len() {
            let mut trial = Trial { game: game.clone(), answers: Vec::new() };
            match self.make_move(&mut trial, index) {
                Ok(()) => {
                    answers.append(&mut trial.answers);
                    (game, moves_made) = (trial.game, index + 1);
                }
                Err(Miss::Needless) => {}
                Err(cause) => {
                    miss = Some(cause);
                    break;
                }
            }
        }
        let mut trial = Trial { game, answers };
        if miss.is_none()
            && let Some(answers) = self.finish(trial.clone(), conceded)
        {
            return (answers, None);
        }
        match moves.get(moves_made) {
            Some(next) => trial.pass_while_forced(u32::MAX, |now| moment_of(next).is_some_and(|due| now < due)),
            None => trial.pass_while_forced(self.game.forced_passes.unwrap_or(u32::MAX), |_| true),
        }
        let parting = Parting {
            moves_made,
            remaining_moves: moves[moves_made..].to_vec(),
            has_other_outcome: miss != Some(Miss::Impossible),
            recorded_ending: self.game.ending.clone(),
        };
        (trial.answers, Some(parting))
    }

    fn make_move(&self, trial: &mut Trial<'_>, index: usize) -> Result<(), Miss> {
        let recorded = &self.game.moves[index];
        let spelling = if self.record.is_some() { Spelling::Version2 } else { Spelling::Version1 };
        let expected = self.record.as_ref().and_then(|record| record.fingerprints[index]);
        let due = moment_of(recorded).ok_or(Miss::Impossible)?;
        let mut miss =
            if is_idle(recorded) && trial.game.outcome().is_none() { Miss::Needless } else { Miss::Impossible };
        let mut unasked = 0..MAX_UNASKED;
        while let Some(decision) = trial.game.decision().filter(|_| trial.game.turn() <= due.turn) {
            let (is_forced, is_due) = (decision.options.len() == 1, Moment::of(&trial.game) == due);
            let options = if is_due { spell_options(&trial.game, spelling) } else { Vec::new() };
            let mut found = options.into_iter().find(|option| option.1 == *recorded).map(|option| option.0);
            let payment = payment_of(recorded);
            if let Some(way) = payment.filter(|_| is_due && decision.options.contains(&Choice::Payment(0))) {
                let by_effect = match expected {
                    Some(expected) => way_to(&trial.game, expected, found),
                    None => way.starts_with('{').then(|| way_using(&trial.game, way)).flatten(),
                };
                found = Some(by_effect.or(found).ok_or(Miss::Impossible)?);
            }
            if let Some(choice) = found {
                let agrees = payment.is_some() || expected.is_none_or(|it| it == fingerprint(&trial.game));
                match (agrees, is_forced) {
                    (true, false) => {
                        trial.give(choice);
                        return Ok(());
                    }
                    // Only a position tells such a pass from one that was forced in the recorded game too.
                    (true, true) if expected.is_some() => return Err(Miss::Needless),
                    (false, false) => miss = Miss::OtherOutcome,
                    _ => {}
                }
            }
            if !is_forced && unasked.next().is_none() || !trial.go_on() {
                break;
            }
        }
        Err(miss)
    }

    /// All the answers, if the game goes on from its last move to the ending that the file has.
    fn finish(&self, mut trial: Trial<'_>, conceded: Option<Player>) -> Option<Vec<Choice>> {
        let (stored, turns) = (&self.game, last_turn(&self.game.ending)?);
        let expected = self.record.as_ref().and_then(|record| *record.fingerprints.last()?);
        let mut passes = stored.forced_passes;
        let mut unasked = 0..MAX_UNASKED;
        loop {
            let is_forced = trial.game.decision().is_some_and(|decision| decision.options.len() == 1);
            if trial.game.outcome().is_some() || passes.is_some_and(|left| left == 0 || !is_forced) {
                let mut end = trial.game.clone();
                conceded.into_iter().for_each(|player| end.concede(player));
                if ending(&end) == stored.ending && expected.is_none_or(|it| it == fingerprint(&end)) {
                    return Some(trial.answers);
                }
            }
            passes = passes.map(|left| left.saturating_sub(u32::from(is_forced)));
            if trial.game.turn() > turns || !is_forced && unasked.next().is_none() || !trial.go_on() {
                return None;
            }
        }
    }
}

impl Trial<'_> {
    fn give(&mut self, choice: Choice) {
        self.game.answer(choice).expect("it is one of the decision's options");
        self.answers.push(choice);
    }

    /// Answers as a game did that was not asked, if that is known.
    fn go_on(&mut self) -> bool {
        unasked_answer(&self.game).map(|choice| self.give(choice)).is_some()
    }

    fn pass_while_forced(&mut self, most: u32, is_early: impl Fn(Moment) -> bool) {
        for _ in 0..most {
            match self.game.decision().map(|decision| &decision.options[..]) {
                Some(&[only]) if is_early(Moment::of(&self.game)) => self.give(only),
                _ => return,
            }
        }
    }
}

fn unasked_answer(game: &Game<'_>) -> Option<Choice> {
    let decision = game.decision()?;
    let answer = match decision.purpose {
        _ if decision.options.len() == 1 => decision.options[0],
        // Whoever was offered nothing, or could not attack or block, did not.
        Purpose::Priority => Choice::Pass,
        Purpose::Attack | Purpose::Block => Choice::No,
        Purpose::CostlyPayment if matches!(decision.options[0], Choice::Entity(_)) => decision.options[0],
        Purpose::Payment | Purpose::CostlyPayment => Choice::Payment(0),
        _ => game.customary_answer()?,
    };
    decision.options.contains(&answer).then_some(answer)
}
