//! Matches between bots.

mod report;
mod share;
mod study;
mod table;
mod tally;

use std::ops::Range;

use cardwright_engine::{Choice, Game, LogEntry, Outcome, Player, Pool, Purpose, Setup};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;

pub use share::Share;
pub use study::{AbilityRecord, CardRecord, Entrant, MergeError, Run, Study};

use self::tally::{Notes, Tally};
use crate::{Bot, BotKind, Deck, Generator, Recipe, Unbuildable};

/// Where a player's cards come from.
#[non_exhaustive]
pub enum DeckSource<'p> {
    /// The same deck in every game.
    Fixed(Deck),
    /// A new deck for every game.
    Random(Box<Generator<'p>>),
}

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

/// An endless series of games between two bots. Each game depends only on this and on its index, and the bots take
/// turns to play first.
#[non_exhaustive]
pub struct Matchup<'p> {
    /// The cards that the decks are of.
    pub pool: &'p Pool,
    /// A's, then B's.
    pub decks: [DeckSource<'p>; 2],
    /// A's, then B's.
    pub bots: [BotKind; 2],
    /// With an index, it decides all that is left to chance in a game.
    pub seed: u64,
    /// Whether to record what each card did, which is slower.
    pub counts_cards: bool,
}

/// Tells the spectator which game a panic came from.
struct Alarm<'s, S: Spectator>(&'s S, u64);

impl<S: Spectator> Drop for Alarm<'_, S> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.game_panicked(self.1);
        }
    }
}

impl<'p> Matchup<'p> {
    /// A matchup that does not count what cards do.
    pub fn new(pool: &'p Pool, decks: [DeckSource<'p>; 2], bots: [BotKind; 2], seed: u64) -> Self {
        Self { pool, decks, bots, seed, counts_cards: false }
    }

    /// How the game with this index starts, and its bots.
    pub fn prepare(&self, index: u64) -> Result<(Setup, [Bot; 2]), Unbuildable> {
        // The seed is scrambled first, so that the series of neighbouring seeds share no game.
        let mut seeds = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(self.seed).next_u64() ^ index);
        let [a, b] = self.decks.each_ref().map(|source| match (source, seeds.next_u64()) {
            (DeckSource::Fixed(deck), _) => Ok(deck.cards.clone()),
            (DeckSource::Random(generator), seed) => generator.deck(&Recipe::default(), seed).map(|deck| deck.cards),
        });
        let mut setup = Setup::duel([a?, b?], seeds.next_u64());
        setup.first = if index.is_multiple_of(2) { Player::A } else { Player::B };
        setup.settings.keep_log = self.counts_cards;
        Ok((setup, self.bots.map(|kind| Bot::new(kind, seeds.next_u64()))))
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

    /// Plays one game, and tells it a line at a time as it goes: the decks, the log and the result.
    pub fn narrate(&self, index: u64, mut tell: impl FnMut(String)) -> Result<(), Unbuildable> {
        let (mut setup, mut bots) = self.prepare(index)?;
        setup.settings.keep_log = true;
        for player in Player::BOTH {
            let deck = Deck { cards: setup.sides[player.index()].library.clone(), ..Deck::default() };
            let cards = deck.counts().into_iter().map(|(card, count)| format!("{count} {}", self.pool.card(card).name));
            tell(format!("{player} ({}): {}", self.bots[player.index()], cards.collect::<Vec<_>>().join("; ")));
        }
        let (mut game, mut told) = (Game::new(self.pool, &setup), 0);
        loop {
            for entry in game.log().get(told..).unwrap_or_default() {
                match (entry, game.narrate(entry, None)) {
                    (LogEntry::Turn(..), Some(heading)) => tell(format!("\n{heading}")),
                    (_, Some(sentence)) => tell(format!("  {sentence}")),
                    (_, None) => {}
                }
            }
            told = game.log().len();
            let Some(decision) = game.decision() else { break };
            let position = bots[decision.player.index()].pick(&game, decision);
            game.answer_nth(position).expect("a bot picks one of the options");
        }
        let result = match game.outcome() {
            Some(Outcome::Won(winner)) => format!("{winner} wins"),
            Some(Outcome::Loop) => "It is a draw by an endless loop".to_owned(),
            Some(Outcome::Exceeded(limit)) => format!("It is a draw by {limit}"),
            _ => "It is a draw".to_owned(),
        };
        tell(format!("\n{result}. A has {} life, and B {}.", game.life(Player::A), game.life(Player::B)));
        Ok(())
    }

    fn play_one(&self, index: u64, tally: &mut Tally, spectator: &impl Spectator) -> Result<(), Unbuildable> {
        let _alarm = Alarm(spectator, index);
        let (setup, mut bots) = self.prepare(index)?;
        let mut game = Game::new(self.pool, &setup);
        let mut notes = Notes::default();
        while let Some(decision) = game.decision() {
            let position = bots[decision.player.index()].pick(&game, decision);
            if self.counts_cards {
                match (decision.purpose, decision.options[position]) {
                    (Purpose::Mulligan, _) => notes.see_hand(&game, decision.player),
                    (_, Choice::Activate { ability, .. }) => notes.see_activation(decision.player, ability),
                    _ => {}
                }
            }
            game.answer_nth(position).expect("a bot picks one of the options");
        }
        tally.count_game(&game, setup.first);
        if self.counts_cards {
            tally.count_cards(&game, &setup, notes);
        }
        spectator.game_over(index, &game);
        Ok(())
    }
}
