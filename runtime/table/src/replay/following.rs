//! Plays a file's moves under today's rules, as far as the two agree.
//!
//! The rules gain and lose questions without changing a game. So a question that the file has no move for gets the
//! answer that was once taken for granted, and a move whose question is gone is passed over if the game does the same
//! by itself. Neither stands unless a later move, or the ending, bears it out.
//!
//! A file does not say which lands paid automatically, and today's choice may leave a later move without its mana. So
//! where the game gets stuck, the other ways to make its latest such payments are tried.

use cardwright_engine::{Choice, Game, Player, Pool, Purpose, Setup};

use super::act::Act;
use super::file::File;
use super::moves::{Spelling, is_idle, moment_of, payment_of, spell_acts};
use super::outcome::{ending, fingerprint, last_turn};
use super::payments::{way_to, way_using};
use super::{Damage, Moment, Parting, Replay};

/// The most questions between two moves. It keeps an answer that is taken for granted from making a loop.
const MAX_UNASKED: usize = 10_000;
/// How many of the latest automatic payments are made in other ways, and the most ways that are tried for one file.
const OPEN_PAYMENTS: usize = 8;
const MAX_DETOURS: usize = 2_000;

/// A game, with the acts that it has had since it was last known to agree.
#[derive(Clone)]
struct Trial<'p> {
    game: Game<'p>,
    acts: Vec<Act>,
}

/// A point in the following of a file.
#[derive(Clone)]
struct Place<'p> {
    trial: Trial<'p>,
    /// How many acts came before the trial's.
    settled: usize,
    moves_made: usize,
    /// The move to try next. Those since the last that was made were needless.
    next: usize,
}

/// How far a file was followed.
#[derive(Default)]
struct Attempt<'p> {
    acts: Vec<Act>,
    parting: Option<Parting>,
    /// Where the latest automatic payments were to be made, in order.
    payments: Vec<Place<'p>>,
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
        self.follow_with(self.pool()?)
    }

    /// The pool must have the file's cards.
    pub fn follow_with(&self, pool: Pool) -> Result<(Pool, Replay), Damage> {
        let mut setup = self.setup(&pool)?;
        let conceded = self.game.conceded.as_deref().map(|letter| self.player(letter)).transpose()?;
        let (acts, parting) = {
            let mut best = self.attempt(Place::start(&pool, &setup), Attempt::default(), conceded);
            if best.parting.is_some() {
                let mut asking = setup.clone();
                asking.settings.choose_payments = true;
                let other = self.search(Place::start(&pool, &asking), conceded);
                if other.progress() > best.progress() {
                    (best, setup) = (other, asking);
                }
            }
            (best.acts, best.parting)
        };
        let mut replay = Replay::new(self.seats(), setup, Vec::new());
        acts.into_iter().for_each(|act| replay.add(act));
        Ok((pool, Replay { conceded: conceded.filter(|_| parting.is_none()), parting, ..replay }))
    }

    /// Changes one automatic payment at a time, for as long as that gets the game further.
    fn search<'p>(&self, start: Place<'p>, conceded: Option<Player>) -> Attempt<'p> {
        let mut best = self.attempt(start, Attempt::default(), conceded);
        let mut budget = 0..MAX_DETOURS;
        while best.parting.is_some() {
            let detours = best.payments.iter().enumerate().rev().flat_map(|(index, place)| {
                let ways = place.trial.game.decision().into_iter().flat_map(|decision| &decision.options[1..]);
                ways.filter(|way| matches!(way, Choice::Payment(_))).map(move |&way| (index, place, way))
            });
            let mut attempts = detours.zip(&mut budget).map(|((index, place, way), _)| {
                let (acts, payments) = (best.acts[..place.settled].to_vec(), best.payments[..=index].to_vec());
                let mut place = place.clone();
                place.trial.give(way);
                self.attempt(place, Attempt { acts, parting: None, payments }, conceded)
            });
            let Some(better) = attempts.find(|it| it.progress() > best.progress()) else { break };
            drop(attempts);
            best = better;
        }
        best
    }

    /// Goes on from a place, with what came before it.
    fn attempt<'p>(&self, mut place: Place<'p>, mut attempt: Attempt<'p>, conceded: Option<Player>) -> Attempt<'p> {
        let (moves, mut miss) = (&self.game.moves, None);
        while place.next < moves.len() && miss.is_none() {
            let mut ahead = place.clone();
            match self.make_move(&mut ahead, &mut attempt) {
                Ok(()) => {
                    attempt.acts.append(&mut ahead.trial.acts);
                    place = Place { settled: attempt.acts.len(), ..ahead };
                }
                Err(Miss::Needless) => place.next += 1,
                Err(cause) => miss = Some(cause),
            }
        }
        if miss.is_none()
            && let Some(acts) = self.finish(place.clone(), &mut attempt, conceded)
        {
            attempt.acts.extend(acts);
            return attempt;
        }
        let Place { mut trial, moves_made, .. } = place;
        match moves.get(moves_made) {
            Some(next) => trial.pass_while_forced(u32::MAX, |now| moment_of(next).is_some_and(|due| now < due)),
            None => trial.pass_while_forced(self.game.forced_passes.unwrap_or(u32::MAX), |_| true),
        }
        attempt.acts.extend(trial.acts);
        attempt.parting = Some(Parting {
            moves_made,
            remaining_moves: moves[moves_made..].to_vec(),
            has_other_outcome: miss != Some(Miss::Impossible),
            recorded_ending: self.game.ending.clone(),
        });
        attempt
    }

    fn make_move<'p>(&self, place: &mut Place<'p>, attempt: &mut Attempt<'p>) -> Result<(), Miss> {
        let (index, recorded) = (place.next, &self.game.moves[place.next]);
        let spelling = if self.record.is_some() { Spelling::Version2 } else { Spelling::Version1 };
        let expected = self.record.as_ref().and_then(|record| record.fingerprints[index]);
        let due = moment_of(recorded).ok_or(Miss::Impossible)?;
        let mut miss =
            if is_idle(recorded) && place.trial.game.outcome().is_none() { Miss::Needless } else { Miss::Impossible };
        let mut unasked = 0..MAX_UNASKED;
        while let Some(decision) = place.trial.game.decision().filter(|_| place.trial.game.turn() <= due.turn) {
            let (is_forced, is_due) = (decision.options.len() == 1, Moment::of(&place.trial.game) == due);
            let options = if is_due { spell_acts(&place.trial.game, spelling) } else { Vec::new() };
            let mut found = match options.into_iter().find(|option| option.1 == *recorded).map(|option| option.0) {
                Some(Act::Answer(choice)) => Some(choice),
                Some(concession) if expected.is_none_or(|it| it == fingerprint(&place.trial.game)) => {
                    (place.moves_made, place.next) = (index + 1, index + 1);
                    place.trial.take(concession);
                    return Ok(());
                }
                _ => None,
            };
            let payment = payment_of(recorded);
            if let Some(way) = payment.filter(|_| is_due && decision.options.contains(&Choice::Payment(0))) {
                let by_effect = match expected {
                    Some(expected) => way_to(&place.trial.game, expected, found),
                    None => way.starts_with('{').then(|| way_using(&place.trial.game, way)).flatten(),
                };
                found = Some(by_effect.or(found).ok_or(Miss::Impossible)?);
            }
            if let Some(choice) = found {
                let agrees = payment.is_some() || expected.is_none_or(|it| it == fingerprint(&place.trial.game));
                match (agrees, is_forced) {
                    (true, false) => {
                        (place.moves_made, place.next) = (index + 1, index + 1);
                        if choice == Choice::Payment(0) && expected.is_none() {
                            attempt.note_payment(place);
                        }
                        place.trial.give(choice);
                        return Ok(());
                    }
                    // Only a position tells such a pass from one that was forced in the recorded game too.
                    (true, true) if expected.is_some() => return Err(Miss::Needless),
                    (false, false) => miss = Miss::OtherOutcome,
                    _ => {}
                }
            }
            if !is_forced && unasked.next().is_none() || !attempt.go_on(place) {
                break;
            }
        }
        Err(miss)
    }

    /// The last acts, if the game goes on from its last move to the ending that the file has.
    fn finish<'p>(
        &self,
        mut place: Place<'p>,
        attempt: &mut Attempt<'p>,
        conceded: Option<Player>,
    ) -> Option<Vec<Act>> {
        let (stored, turns) = (&self.game, last_turn(&self.game.ending)?);
        let expected = self.record.as_ref().and_then(|record| *record.fingerprints.last()?);
        let mut passes = stored.forced_passes;
        let mut unasked = 0..MAX_UNASKED;
        loop {
            let is_forced = place.trial.game.decision().is_some_and(|decision| decision.options.len() == 1);
            if place.trial.game.outcome().is_some() || passes.is_some_and(|left| left == 0 || !is_forced) {
                let mut end = place.trial.game.clone();
                conceded.into_iter().for_each(|player| end.concede(player));
                if ending(&end) == stored.ending && expected.is_none_or(|it| it == fingerprint(&end)) {
                    return Some(place.trial.acts);
                }
            }
            passes = passes.map(|left| left.saturating_sub(u32::from(is_forced)));
            if place.trial.game.turn() > turns || !is_forced && unasked.next().is_none() || !attempt.go_on(&mut place) {
                return None;
            }
        }
    }
}

impl<'p> Place<'p> {
    fn start(pool: &'p Pool, setup: &Setup) -> Self {
        Self { trial: Trial { game: Game::new(pool, setup), acts: Vec::new() }, settled: 0, moves_made: 0, next: 0 }
    }

    fn acts_taken(&self) -> usize {
        self.settled + self.trial.acts.len()
    }
}

impl<'p> Attempt<'p> {
    fn progress(&self) -> usize {
        self.parting.as_ref().map_or(usize::MAX, |parting| parting.moves_made)
    }

    fn note_payment(&mut self, place: &Place<'p>) {
        // After a needless move the same questions come again.
        self.payments.retain(|earlier| earlier.acts_taken() < place.acts_taken());
        self.payments.drain(..self.payments.len().saturating_sub(OPEN_PAYMENTS - 1));
        self.payments.push(place.clone());
    }

    /// Answers as a game did that was not asked, if that is known.
    fn go_on(&mut self, place: &mut Place<'p>) -> bool {
        let Some(answer) = unasked_answer(&place.trial.game) else { return false };
        if answer == Choice::Payment(0) {
            self.note_payment(place);
        }
        place.trial.give(answer);
        true
    }
}

impl Trial<'_> {
    fn give(&mut self, choice: Choice) {
        self.take(Act::Answer(choice));
    }

    fn take(&mut self, act: Act) {
        act.apply(&mut self.game).expect("it was found among those that are open");
        self.acts.push(act);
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
        // Whoever was offered nothing, or could not attack, block or reveal a companion, did not.
        Purpose::Priority => Choice::Pass,
        Purpose::Attack | Purpose::Block | Purpose::Companion => Choice::No,
        Purpose::CostlyPayment if matches!(decision.options[0], Choice::Entity(_)) => decision.options[0],
        Purpose::Payment | Purpose::CostlyPayment => Choice::Payment(0),
        _ => game.customary_answer()?,
    };
    decision.options.contains(&answer).then_some(answer)
}
