//! What a game starts with.

use cardwright_ir::{Steps, Symbol};
use serde::{Deserialize, Serialize};

use crate::{CardId, MAX_SEATS, MAX_WORK, Player};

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
    /// Keep a log of what happens.
    pub keep_log: bool,
    /// Keep answers until a change reaches them, and rule out early what cannot be. Tests switch it off, to show that
    /// it changes nothing.
    pub take_shortcuts: bool,
    /// A game that would go past this turn is a draw.
    pub max_turns: u32,
    /// A lower limit than [`MAX_WORK`](crate::MAX_WORK), for the games that a bot imagines.
    #[doc(hidden)]
    pub max_work: u32,
    /// For each seat, in the games that a bot imagines. Most of such a game's time would go to listing moves.
    #[doc(hidden)]
    #[serde(skip)]
    pub stops: [Stops; MAX_SEATS],
}

/// When a player is asked what to do with priority. At any other time they pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Stops {
    /// With an empty stack, in their own turns.
    pub own: Steps,
    /// Likewise, in the others'.
    pub others: Steps,
    /// While another player's spell or ability is on top of the stack, and while their own is.
    pub in_response: [bool; 2],
}

impl Stops {
    pub const NONE: Self = Self { own: Steps::empty(), others: Steps::empty(), in_response: [false; 2] };
}

impl Default for Stops {
    fn default() -> Self {
        Self { own: Steps::all(), others: Steps::all(), in_response: [true; 2] }
    }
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
            max_work: MAX_WORK,
            stops: Default::default(),
        }
    }
}

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// The ordinary rules; with more than two players, free for all (806).
    #[default]
    Ordinary,
    /// Rule 903.
    Commander,
}

impl Variant {
    /// The life that each player starts with (103.4).
    pub const fn starting_life(self) -> i32 {
        match self {
            Self::Ordinary => 20,
            Self::Commander => 40,
        }
    }
}

/// A permanent that a game starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placed {
    /// The card that it is.
    pub card: CardId,
    /// It starts tapped.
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
    /// Their life as the game begins. [`Variant::starting_life`] is what cards call their starting life total.
    pub life: i32,
    /// The top card first.
    pub library: Vec<CardId>,
    /// Cards that start in hand.
    pub hand: Vec<CardId>,
    /// The bottom card first.
    pub graveyard: Vec<CardId>,
    /// Cards that start in exile.
    pub exile: Vec<CardId>,
    /// They enter in order, trigger nothing, and are not summoning sick.
    pub battlefield: Vec<Placed>,
    /// Their commanders, which start in the command zone and are not among the library's cards (903.6).
    #[serde(default)]
    pub commanders: Vec<CardId>,
    /// Their cards outside the game (400.11a), a companion among them.
    #[serde(default)]
    pub sideboard: Vec<CardId>,
}

impl Default for Side {
    fn default() -> Self {
        Self {
            life: Variant::Ordinary.starting_life(),
            library: Vec::new(),
            hand: Vec::new(),
            graveyard: Vec::new(),
            exile: Vec::new(),
            battlefield: Vec::new(),
            commanders: Vec::new(),
            sideboard: Vec::new(),
        }
    }
}

/// Everything that decides a game, apart from the answers.
/// The default is an empty table for two, with nothing shuffled or drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// A's, B's and so on: from two to [`MAX_SEATS`](crate::MAX_SEATS).
    pub sides: Vec<Side>,
    /// The rules that it is played by.
    #[serde(default)]
    pub variant: Variant,
    /// Who takes the first turn.
    pub first: Player,
    /// Decides every shuffle, and all else that is random.
    pub seed: u64,
    /// What the first dice come up, in place of chance. A number that a die lacks is its nearest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<u8>,
    /// Likewise, whether each of the first coin flips is won, or comes up heads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flips: Vec<bool>,
    /// Shuffle the libraries before the game.
    pub shuffle: bool,
    /// How many cards each player draws at the start.
    pub opening_hand: u8,
    /// Offer mulligans (103.5).
    pub mulligans: bool,
    /// How the game is run.
    pub settings: Settings,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            sides: vec![Side::default(); 2],
            variant: Variant::Ordinary,
            first: Player::A,
            seed: 0,
            rolls: Vec::new(),
            flips: Vec::new(),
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
        Self::new(Variant::Ordinary, decks.map(|library| Side { library, ..Side::default() }), seed)
    }

    /// A game from its start, in which A plays first. Each side gets the variant's starting life.
    pub fn new(variant: Variant, sides: impl IntoIterator<Item = Side>, seed: u64) -> Self {
        let sides = sides.into_iter().map(|side| Side { life: variant.starting_life(), ..side }).collect();
        Self { sides, variant, seed, shuffle: true, opening_hand: 7, mulligans: true, ..Self::default() }
    }
}
