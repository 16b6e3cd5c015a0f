//! Matches between bots.

mod audit;
mod narration;

mod share;
mod source;
mod study;

mod tally;

use std::ops::Range;

use cardwright_engine::{Choice, Game, MAX_SEATS, Player, Pool, Purpose, Setup, Variant};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;

pub use audit::{Audit, Fault};
pub use share::Share;
pub use source::DeckSource;
pub use study::{AbilityRecord, CardRecord, Entrant, MergeError, Run, Study};

pub(crate) use self::narration::listed;
pub(crate) use self::study::add;
pub(crate) use self::tally::{Notes, Tally};
use crate::{Bot, BotKind, Unbuildable};

/// A game is a draw once there have been this many turns for each seat.
pub(crate) const TURNS_FOR_EACH_SEAT: u32 = 500;

/// Watches a [`Matchup`] being played, from any of its threads. Every method does nothing by default, as will any
/// that is added.
pub trait Spectator: Sync {
    /// The game with this index has ended. Games end in no particular order.
    fn game_over(&self, _index: u64, _game: &Game<'_>) {}

    /// The game is being abandoned by a panic, which goes on after this.
    fn game_panicked(&self, _index: u64) {}
}

/// Nobody watches.
impl Spectator for () {}

/// An endless series of games between two to eight bots. Each game depends only on this and on its index, and the decks
/// take turns to play first.
#[non_exhaustive]
pub struct Matchup<'p> {
    /// The cards that the decks are of.
    pub pool: &'p Pool,
    /// In the order given. With more than two, that is not the order of the seats: see [`seating`](Self::seating).
    pub decks: Box<[DeckSource<'p>]>,
    /// One for each deck.
    pub bots: Box<[BotKind]>,
    /// The rules that the games are played by.
    pub variant: Variant,
    /// With an index, it decides all that is left to chance in a game.
    pub seed: u64,
    /// Whether to record what each card did, which is slower.
    pub counts_cards: bool,
}

/// A number of decks that no game can seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game has 2 to {MAX_SEATS} players, not {0}")]
pub struct WrongSeats(usize);

impl WrongSeats {
    fn check(seats: usize) -> Result<(), Self> {
        if (2..=MAX_SEATS).contains(&seats) { Ok(()) } else { Err(Self(seats)) }
    }
}

/// Tells the spectator which game a panic came from.
pub(crate) struct Alarm<'s, S: Spectator>(pub &'s S, pub u64);

impl<S: Spectator> Drop for Alarm<'_, S> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.game_panicked(self.1);
        }
    }
}

impl<'p> Matchup<'p> {
    /// A matchup under the ordinary rules, which does not count what cards do. `N` is from 2 to 8.
    pub fn new<const N: usize>(pool: &'p Pool, decks: [DeckSource<'p>; N], bots: [BotKind; N], seed: u64) -> Self {
        const { assert!(2 <= N && N <= MAX_SEATS, "a game has 2 to 8 players") };
        Self::among(pool, decks.into_iter().zip(bots), seed).expect("the number has been checked")
    }

    /// Likewise, for any number of decks, each with its bot.
    pub fn among(
        pool: &'p Pool,
        entrants: impl IntoIterator<Item = (DeckSource<'p>, BotKind)>,
        seed: u64,
    ) -> Result<Self, WrongSeats> {
        let (decks, bots): (Vec<_>, Vec<_>) = entrants.into_iter().unzip();
        WrongSeats::check(decks.len())?;
        Ok(Self { pool, decks: decks.into(), bots: bots.into(), variant: Variant::Ordinary, seed, counts_cards: false })
    }

    /// The position among [`decks`](Self::decks) of the deck in each seat of a game, A's first.
    ///
    /// The first deck is always A's. The others are seated at random (806.3) for a round of games, in which each deck
    /// has each place in the turn order once.
    pub fn seating(&self, index: u64) -> Vec<usize> {
        let mut seating: Vec<usize> = (0..self.decks.len()).collect();
        let round = index / seating.len() as u64;
        seating[1..].shuffle(&mut seeds(self.seed, !round));
        seating
    }

    /// How the game with this index starts, and its bots in the order of their seats.
    pub fn prepare(&self, index: u64) -> Result<(Setup, Vec<Bot>), Unbuildable> {
        let (seating, mut seeds) = (self.seating(index), seeds(self.seed, index));
        let sides = seating.iter().map(|&deck| self.decks[deck].side(self.pool, self.variant, seeds.next_u64()));
        let sides = sides.collect::<Result<Vec<_>, _>>()?;
        let mut setup = Setup::new(self.variant, sides, seeds.next_u64());
        setup.first = Player::ALL[(index % seating.len() as u64) as usize];
        setup.settings.keep_log = self.counts_cards;
        setup.settings.max_turns = TURNS_FOR_EACH_SEAT * seating.len() as u32;
        Ok((setup, seating.iter().map(|&deck| Bot::new(self.bots[deck], seeds.next_u64())).collect()))
    }

    /// Plays the games with these indices on rayon's present pool. The result is the same on any number of threads.
    pub fn play(&self, games: Range<u64>, spectator: &impl Spectator) -> Result<Study, Unbuildable> {
        let run = Run { seed: self.seed, start: games.start, games: games.end.saturating_sub(games.start) };
        let tallies = games.into_par_iter().try_fold(Tally::default, |mut tally, index| {
            self.play_one(index, &mut tally, spectator)?;
            Ok(tally)
        });
        Ok(tallies.try_reduce(Tally::default, |one, other| Ok(one.plus(other)))?.into_study(self, run))
    }

    fn play_one(&self, index: u64, tally: &mut Tally, spectator: &impl Spectator) -> Result<(), Unbuildable> {
        let _alarm = Alarm(spectator, index);
        let (setup, mut bots) = self.prepare(index)?;
        let (game, notes) = play_noting(self.pool, &setup, &mut bots);
        let seating = self.seating(index);
        tally.count_game(&game, setup.first, &seating);
        if self.counts_cards {
            tally.count_cards(&game, &setup, &seating, notes);
        }
        spectator.game_over(index, &game);
        Ok(())
    }
}

/// The seed is scrambled first, so that the series of neighbouring seeds share no game.
pub(crate) fn seeds(seed: u64, index: u64) -> SplitMix64 {
    SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ index)
}

/// Plays a game to its end. If it keeps a log, what that does not tell is noted.
pub(crate) fn play_noting<'p>(pool: &'p Pool, setup: &Setup, bots: &mut [Bot]) -> (Game<'p>, Notes) {
    let (mut game, mut notes) = (Game::new(pool, setup), Notes::default());
    while let Some(decision) = game.decision() {
        let position = bots[decision.player.index()].pick(&game, decision);
        if setup.settings.keep_log {
            match (decision.purpose, decision.options[position]) {
                (Purpose::Mulligan, _) => notes.see_hand(&game, decision.acting_for),
                (_, Choice::Activate { ability, .. }) => notes.see_activation(decision.acting_for, ability),
                _ => {}
            }
        }
        game.answer_nth(position).expect("a bot picks one of the options");
    }
    (game, notes)
}
