//! The random games that the laws are checked over.

use cardwright_engine::{CardId, Choice, Entity, Game, Player, Pool, Purpose, Setup, Side, Variant};
use cardwright_ir::{BASIC_LAND_TYPES, Types};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Successive seeds have these numbers of players, and alternate between the variants.
const SEATS: [usize; 5] = [2, 3, 4, 8, 2];

/// What a caller can do at a decision.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Answer(Choice),
    Concede(Player),
}

impl Move {
    pub fn make(self, game: &mut Game<'_>) {
        match self {
            Self::Answer(choice) => {
                assert_eq!(game.answer(choice), Ok(()), "{choice:?} at \"{}\"", game.prompt());
            }
            Self::Concede(player) => game.concede(player),
        }
    }
}

/// A game between random draws from `cards`, with lands of every color already in play so that most get cast. With
/// more than two players some have little life, so that they leave while the game goes on.
pub fn setup(pool: &Pool, cards: &[CardId], seed: u64) -> Setup {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let seats = SEATS[seed as usize % SEATS.len()];
    let variant = if seed.is_multiple_of(2) { Variant::Ordinary } else { Variant::Commander };
    let lands = BASIC_LAND_TYPES.map(|(name, _)| pool.find(name).expect("the basic lands are bundled"));
    let is_creature = |card: &CardId| pool.card(*card).faces[0].types.contains(Types::CREATURE);
    let creatures: Vec<CardId> = cards.iter().copied().filter(is_creature).collect();
    let sides = (0..seats).map(|_| {
        let mut side = Side::default();
        side.library = cards.sample(rng, 14).chain(&lands[..1]).flat_map(|&card| [card; 2]).collect();
        side.sideboard = cards.sample(rng, 4).copied().collect();
        side.battlefield = lands.iter().chain(&lands).map(|&land| land.into()).collect();
        if variant == Variant::Commander {
            let count = rng.random_range(1..=2);
            side.commanders = creatures.sample(rng, count).copied().collect();
        }
        side
    });
    let mut setup = Setup::new(variant, sides, seed);
    setup.first = Player::ALL[rng.random_range(0..seats)];
    setup.settings.max_turns = 8 + 3 * seats as u32;
    for side in setup.sides.iter_mut().filter(|_| seats > 2) {
        side.life = if rng.random() { rng.random_range(1..6) } else { side.life };
    }
    setup
}

/// Plays a game at random, showing each position to `check`. Returns its end, and the moves.
pub fn play<'p>(pool: &'p Pool, setup: &Setup, mut check: impl FnMut(&Game<'p>, usize)) -> (Game<'p>, Vec<Move>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!setup.seed);
    let mut game = Game::new(pool, setup);
    let mut moves = Vec::new();
    // This keeps a free ability from being used for ever.
    let most = 300 + 50 * setup.sides.len();
    while game.decision().is_some() && moves.len() < most {
        check(&game, moves.len());
        let next = random_move(&game, &mut rng);
        next.make(&mut game);
        moves.push(next);
    }
    (game, moves)
}

/// Concessions come most in the middle of something, and seldom where they would end the game.
fn random_move(game: &Game<'_>, rng: &mut Xoshiro256PlusPlus) -> Move {
    let decision = game.decision().expect("the game goes on");
    let others: Vec<Player> = game.opponents(decision.player).collect();
    let is_routine = matches!(decision.purpose, Purpose::Priority | Purpose::Mulligan);
    let rarity = if is_routine { 600 } else { 150 } * if others.len() == 1 { 10 } else { 1 };
    if rng.random_ratio(others.len() as u32, rarity) {
        return Move::Concede(if rng.random() { decision.player } else { *others.choose(rng).expect("an opponent") });
    }
    let declines = is_routine && rng.random_ratio(2, 5);
    Move::Answer(if declines { decision.options[0] } else { *decision.options.choose(rng).expect("an option") })
}

/// The end of a game's log, to show how a law came to be broken.
pub fn story(game: &Game<'_>, seed: u64) -> String {
    let lines: Vec<String> = game.log().iter().filter_map(|entry| game.narrate(entry, None)).collect();
    format!("seed {seed}, at \"{}\", after:\n{}", game.prompt(), lines[lines.len().saturating_sub(12)..].join("\n"))
}

pub fn logged(setup: &Setup) -> Setup {
    let mut setup = setup.clone();
    setup.settings.keep_log = true;
    setup
}

pub fn every_object(game: &Game<'_>) -> Vec<Entity> {
    let piles = game.players().flat_map(|it| [game.library(it), game.hand(it), game.graveyard(it), game.sideboard(it)]);
    let listed = piles.chain([game.battlefield(), game.exile(), game.command_zone()]).flatten().copied();
    listed.chain(game.stack()).chain(game.phased_out()).collect()
}

/// Every card that a game starts with, and its owner.
pub fn dealt_cards(setup: &Setup) -> Vec<(Player, CardId)> {
    let sides = Player::ALL.into_iter().zip(&setup.sides);
    let cards = sides.flat_map(|(player, side)| {
        let piles = [&side.library, &side.sideboard, &side.commanders].into_iter().flatten().copied();
        piles.chain(side.battlefield.iter().map(|placed| placed.card)).map(move |card| (player, card))
    });
    cards.collect()
}
