//! How a game starts.

use std::sync::Arc;

use cardwright_ir::{Symbol, Zone};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::chance::shuffle;
use crate::masks::Concerns;
use crate::object::{Identity, PUBLIC};
use crate::pool::BLANK_FACE;
use crate::turn::{Opening, Turn};
use crate::{CardId, Game, Player, Pool};

/// Which decisions a game puts to its caller. None of them changes a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// Ask at every priority, even a player who can only pass.
    pub every_priority: bool,
    /// Pause before and after each step.
    pub step_pauses: bool,
    /// Offer mana abilities at priority. They are used to pay costs either way.
    pub offer_mana_abilities: bool,
    /// Ask how to pay mana wherever there are different ways, and not only where all of them do harm.
    pub choose_payments: bool,
    /// Ask in which order triggers go on the stack. Otherwise the oldest source's goes first.
    pub order_triggers: bool,
    pub keep_log: bool,
    /// Leave out work that would find nothing to do. Tests switch it off, to show that it changes nothing.
    pub take_shortcuts: bool,
    /// A game that would go past this turn is a draw.
    pub max_turns: u32,
    /// A lower limit than [`MAX_WORK`](crate::MAX_WORK), for the games that a bot imagines.
    #[doc(hidden)]
    pub max_work: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            every_priority: false,
            step_pauses: false,
            offer_mana_abilities: false,
            choose_payments: false,
            order_triggers: false,
            keep_log: false,
            take_shortcuts: true,
            max_turns: 1_000,
            max_work: crate::MAX_WORK,
        }
    }
}

impl Settings {
    pub(crate) fn is_attentive(self) -> bool {
        self.every_priority || self.step_pauses || self.offer_mana_abilities || !self.take_shortcuts
    }
}

/// A permanent that a game starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placed {
    pub card: CardId,
    pub tapped: bool,
    /// Counters that it has exactly so many of, whatever it would enter with.
    pub counters: Vec<(Symbol, i32)>,
}

impl From<CardId> for Placed {
    fn from(card: CardId) -> Self {
        Self { card, tapped: false, counters: Vec::new() }
    }
}

/// What one player starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    pub life: i32,
    /// The top card first.
    pub library: Vec<CardId>,
    pub hand: Vec<CardId>,
    /// The bottom card first.
    pub graveyard: Vec<CardId>,
    pub exile: Vec<CardId>,
    /// They enter in order, trigger nothing, and are not summoning sick.
    pub battlefield: Vec<Placed>,
}

impl Default for Side {
    fn default() -> Self {
        Self {
            life: 20,
            library: Vec::new(),
            hand: Vec::new(),
            graveyard: Vec::new(),
            exile: Vec::new(),
            battlefield: Vec::new(),
        }
    }
}

/// Everything that decides a game, apart from the answers.
/// The default is an empty table, with nothing shuffled or drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// A's, then B's.
    pub sides: [Side; 2],
    pub first: Player,
    pub seed: u64,
    pub shuffle: bool,
    /// How many cards each player draws at the start.
    pub opening_hand: u8,
    pub mulligans: bool,
    pub settings: Settings,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            sides: Default::default(),
            first: Player::A,
            seed: 0,
            shuffle: false,
            opening_hand: 0,
            mulligans: false,
            settings: Settings::default(),
        }
    }
}

impl Setup {
    /// An ordinary game between two decks, in which A plays first.
    pub fn duel(decks: [Vec<CardId>; 2], seed: u64) -> Self {
        let sides = decks.map(|library| Side { library, ..Side::default() });
        Self { sides, seed, shuffle: true, opening_hand: 7, mulligans: true, ..Self::default() }
    }
}

impl<'p> Game<'p> {
    /// Starts a game, and runs it to its first decision. The cards must be of this pool.
    pub fn new(pool: &'p Pool, setup: &Setup) -> Self {
        let cards: usize = setup.sides.iter().map(|side| side.library.len()).sum();
        let mut game = Self::blank_table(pool, Arc::default(), setup.settings);
        let world = &mut game.world;
        world.objects.reserve(cards * 4 + 32);
        (world.seats[0].life, world.seats[1].life) = (setup.sides[0].life, setup.sides[1].life);
        (world.turn, world.rng) = (Turn::before_game(setup.first), Xoshiro256PlusPlus::seed_from_u64(setup.seed));
        world.log = setup.settings.keep_log.then(Vec::new);
        if !setup.settings.take_shortcuts {
            // So that every size is defined by the layers.
            world.concerns |= Concerns::SIZES_READ;
        }
        game.control.decision.options.reserve(16);

        // No id is 0. The players, and the stand-in for abilities that skip the stack, take the next ones.
        for player in [Player::A, Player::A, Player::B, Player::A] {
            let record = game.blank(Identity::Player, BLANK_FACE.into(), player, None, PUBLIC);
            game.store(record);
        }
        for player in Player::BOTH {
            game.deal(player, setup);
        }
        game.world.index.stale = true;
        game.refresh();
        // A pause is recorded where it arises.
        game.start(Opening::new(setup)).ok();
        game.run();
        game
    }

    fn deal(&mut self, player: Player, setup: &Setup) {
        let side = &setup.sides[player.index()];

        let mut library: Vec<CardId> = side.library.iter().rev().copied().collect();
        // Shuffled before ids are given out, so that an id says nothing about its card.
        if setup.shuffle {
            shuffle(&mut library, &mut self.world.rng);
        }
        let (library, drawn) = library.split_at(library.len().saturating_sub(usize::from(setup.opening_hand)));

        let piles = [
            (Zone::Library, library),
            (Zone::Hand, &side.hand),
            (Zone::Hand, drawn),
            (Zone::Graveyard, &side.graveyard),
            (Zone::Exile, &side.exile),
        ];
        for (zone, cards) in piles {
            if !cards.is_empty() {
                self.stock(player, zone, cards);
            }
        }
    }
}
