//! An event's matches: who is ready, who plays first, and when one is won.

use std::sync::Arc;

use cardwright_bots::{Bot, BotKind, Deck};
use cardwright_engine::{Game, Player, Pool, Setup, Variant};
use serde::{Deserialize, Serialize};

use super::Tournament;

/// How many more games than its best-of a match can take. Then it goes to whoever has won more, or is a draw.
const MAX_DRAWN_GAMES: usize = 2;

/// A match, or a bye. Its sides are 0 and 1, which in its games are players A and B.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Match {
    /// The seat of each side. A bye has one.
    pub seats: Vec<usize>,
    /// The side that won each game. A draw has none.
    pub winners: Vec<Option<usize>>,
    /// The side that chooses who plays first in the next game (103.1).
    pub chooser: usize,
    /// What a person who chooses has chosen. A bot plays first.
    pub plays_first: bool,
    /// Whether each side's person is ready for the next game.
    pub ready: [bool; 2],
    pub is_playing: bool,
}

/// Names one game of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameKey {
    /// Counted from 0, as the others are.
    pub round: usize,
    /// The position of its match in the round.
    pub table: usize,
    /// Its position in the match.
    pub game: usize,
}

/// A game that is to be played.
#[derive(Clone)]
pub struct Start {
    /// To [finish](Tournament::finish) it by.
    pub key: GameKey,
    /// The event's seats of players A and B.
    pub seats: [usize; 2],
    /// The event's cards.
    pub pool: Arc<Pool>,
    /// Each deck, with the rest of its seat's cards as its sideboard (100.4b).
    pub setup: Setup,
}

impl Match {
    pub fn new(seats: Vec<usize>, chooser: usize) -> Self {
        Self { seats, winners: Vec::new(), chooser, plays_first: true, ready: [false; 2], is_playing: false }
    }

    pub fn wins(&self, side: usize) -> usize {
        self.winners.iter().filter(|&&winner| winner == Some(side)).count()
    }

    pub fn is_over(&self, best_of: usize) -> bool {
        self.seats.len() == 1
            || self.wins(0).max(self.wins(1)) > best_of / 2
            || self.winners.len() >= best_of + MAX_DRAWN_GAMES
    }

    pub fn side_of(&self, seat: usize) -> Option<usize> {
        self.seats.iter().position(|&it| it == seat)
    }

    pub fn is_among(&self, seats: usize) -> bool {
        let are_sides = self.winners.iter().flatten().chain([&self.chooser]).all(|&side| side < 2);
        are_sides && (1..=2).contains(&self.seats.len()) && self.seats.iter().all(|&seat| seat < seats)
    }
}

impl Tournament {
    /// Whether its last match has ended.
    pub fn is_over(&self) -> bool {
        self.rounds.len() == self.plan.rounds && self.is_round_over()
    }

    pub(super) fn is_round_over(&self) -> bool {
        self.rounds.last().into_iter().flatten().all(|it| it.is_over(self.plan.best_of))
    }

    /// The game that a seat is playing, or is to play next in this round.
    pub fn game_of(&self, seat: usize) -> Option<GameKey> {
        self.open_games().find(|&key| self.rounds[key.round][key.table].side_of(seat).is_some())
    }

    /// Which player a seat is in a game.
    pub fn player_in(&self, key: GameKey, seat: usize) -> Option<Player> {
        self.rounds.get(key.round)?.get(key.table)?.side_of(seat).map(|side| Player::ALL[side])
    }

    /// The games that have been started, and neither finished nor abandoned.
    pub fn games_in_progress(&self) -> Vec<GameKey> {
        self.open_games().filter(|key| self.rounds[key.round][key.table].is_playing).collect()
    }

    fn open_games(&self) -> impl Iterator<Item = GameKey> {
        let matches = self.rounds.last().into_iter().flatten().enumerate();
        let open = matches.filter(|(_, it)| !it.is_over(self.plan.best_of));
        open.map(|(table, it)| GameKey { round: self.rounds.len() - 1, table, game: it.winners.len() })
    }

    /// Says that a person is ready for a game with the deck that they have [set](Self::set_deck). `plays_first` counts
    /// if the choice is theirs.
    ///
    /// # Errors
    ///
    /// When that is not their next game, or their deck is not legal.
    pub fn set_ready(&mut self, seat: usize, key: GameKey, plays_first: bool) -> Result<(), String> {
        self.require_person(seat)?;
        if self.game_of(seat) != Some(key) || self.rounds[key.round][key.table].is_playing {
            return Err("That is not your next game.".to_owned());
        }
        self.deck_fault(seat).map_or(Ok(()), Err)?;
        let it = &mut self.rounds[key.round][key.table];
        let side = usize::from(it.seats[1] == seat);
        it.ready[side] = true;
        if side == it.chooser {
            it.plays_first = plays_first;
        }
        Ok(())
    }

    /// Takes that back, unless the game has begun.
    pub fn set_unready(&mut self, seat: usize) {
        let Some(key) = self.game_of(seat) else { return };
        let it = &mut self.rounds[key.round][key.table];
        it.ready[usize::from(it.seats[1] == seat)] &= it.is_playing;
    }

    pub(super) fn is_ready(&self, it: &Match, side: usize) -> bool {
        self.seats[it.seats[side]].is_bot || it.ready[side]
    }

    /// Starts every game whose players are ready.
    pub fn start_games(&mut self) -> Vec<Start> {
        let starts: Vec<Start> = self.open_games().filter_map(|key| self.start(key)).collect();
        starts.iter().for_each(|Start { key, .. }| self.rounds[key.round][key.table].is_playing = true);
        starts
    }

    fn start(&self, key: GameKey) -> Option<Start> {
        let it = &self.rounds[key.round][key.table];
        if it.is_playing || !self.is_ready(it, 0) || !self.is_ready(it, 1) {
            return None;
        }
        let (seats, pool) = ([it.seats[0], it.seats[1]], self.cards.pool());
        let sides = seats.map(|seat| {
            let mut deck = Deck::default();
            (deck.cards, deck.sideboard) =
                (self.seats[seat].deck.cards(pool), self.cards.find(&self.seats[seat].cards));
            for card in &deck.cards {
                if let Some(used) = deck.sideboard.iter().position(|it| it == card) {
                    deck.sideboard.remove(used);
                }
            }
            deck.side()
        });
        let mut setup = Setup::new(Variant::Ordinary, sides, self.chance(("game", key.round, key.table, key.game)));
        setup.first = Player::ALL[if it.plays_first { it.chooser } else { 1 - it.chooser }];
        Some(Start { key, seats, pool: Arc::clone(pool), setup })
    }

    /// Takes the result of a game in progress, and pairs the next round if that was the last of this one.
    pub fn finish(&mut self, key: GameKey, winner: Option<Player>) {
        if !self.games_in_progress().contains(&key) {
            return;
        }
        let (it, winner) = (&mut self.rounds[key.round][key.table], winner.map(|it| usize::from(it != Player::A)));
        it.winners.push(winner);
        // The loser chooses next, or after a draw whoever chose this time (103.1).
        it.chooser = winner.map_or(it.chooser, |winner| 1 - winner);
        (it.plays_first, it.ready, it.is_playing) = (true, [false; 2], false);
        self.go_on();
    }

    /// Gives up a game in progress, which is then played from its start.
    pub fn abandon(&mut self, key: GameKey) {
        if self.games_in_progress().contains(&key) {
            let it = &mut self.rounds[key.round][key.table];
            (it.ready, it.is_playing) = ([false; 2], false);
        }
    }
}

impl Start {
    /// Has bots play it, and gives the winner.
    pub fn play(&self, bot: BotKind) -> Option<Player> {
        let mut bots = [1, 2].map(|side| Bot::new(bot, self.setup.seed.wrapping_add(side)));
        let mut game = Game::new(&self.pool, &self.setup);
        while let Some(answer) = game.decision().and_then(|decision| bots[decision.player.index()].choose(&game)) {
            game.answer(answer).expect("a bot picks one of the options");
        }
        game.outcome()?.winner()
    }
}
