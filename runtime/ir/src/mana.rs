//! Mana, as costs and as what abilities produce.

use std::fmt;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use crate::{Colors, Selector, Slot};

/// One of the six types of mana (106.1b).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ManaType {
    /// `{W}`.
    White,
    /// `{U}`.
    Blue,
    /// `{B}`.
    Black,
    /// `{R}`.
    Red,
    /// `{G}`.
    Green,
    /// `{C}`.
    Colorless,
}

bitflags! {
    /// A set of mana types. The five colors have the same bits as in [`Colors`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct ManaTypes: u8 {
        /// `{W}`.
        const WHITE = 1;
        /// `{U}`.
        const BLUE = 1 << 1;
        /// `{B}`.
        const BLACK = 1 << 2;
        /// `{R}`.
        const RED = 1 << 3;
        /// `{G}`.
        const GREEN = 1 << 4;
        /// `{C}`.
        const COLORLESS = 1 << 5;
    }
}

impl ManaType {
    /// In the order WUBRG, then colorless.
    pub const ALL: [Self; 6] = [Self::White, Self::Blue, Self::Black, Self::Red, Self::Green, Self::Colorless];

    /// The set of just this type.
    pub const fn set(self) -> ManaTypes {
        ManaTypes::from_bits_retain(1 << self as u8)
    }

    /// Its symbol, without braces: `U` for blue.
    pub const fn letter(self) -> char {
        ['W', 'U', 'B', 'R', 'G', 'C'][self as usize]
    }

    /// The reverse of [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mana| mana.letter() == letter)
    }
}

impl ManaTypes {
    /// Every type but colorless.
    pub const ANY_COLOR: Self = Self::all().difference(Self::COLORLESS);

    /// Its types as colors, without colorless.
    pub const fn colors(self) -> Colors {
        Colors::from_bits_truncate(self.bits())
    }

    /// The mana of these colors. No colors give no types.
    pub const fn of_colors(colors: Colors) -> Self {
        Self::from_bits_retain(colors.bits())
    }

    /// Each member, in the order of [`ManaType::ALL`].
    pub fn types(self) -> impl Iterator<Item = ManaType> {
        ManaType::ALL.into_iter().filter(move |mana| self.contains(mana.set()))
    }
}

/// A mana symbol other than a generic number or X (107.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pip {
    /// One mana of any of these types: `{G}`, `{C}`, or a hybrid such as `{G/W}`.
    Mana(ManaTypes),
    /// One mana of the type, or two of any: `{2/W}`.
    OrTwo(ManaTypes),
    /// One mana of the type, or 2 life: `{B/P}`.
    OrLife(ManaTypes),
    /// One mana from a snow source: `{S}`.
    Snow,
}

impl Pip {
    /// The colors that it gives to a card (202.2).
    pub fn colors(self) -> Colors {
        match self {
            Self::Mana(types) | Self::OrTwo(types) | Self::OrLife(types) => types.colors(),
            Self::Snow => Colors::empty(),
        }
    }
}

impl fmt::Display for Pip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |types: ManaTypes| {
            let mut members: Vec<ManaType> = types.types().collect();
            // A pair is printed the short way round the color wheel: G/W, not W/G. Colorless is first (107.4).
            if let [first, second] = members[..]
                && (second as u8 - first as u8 > 2 || second.letter() == 'C')
            {
                members.reverse();
            }
            members.iter().map(|mana| mana.letter().to_string()).collect::<Vec<_>>().join("/")
        };
        match *self {
            Self::Mana(types) => write!(formatter, "{{{}}}", letters(types)),
            Self::OrTwo(types) => write!(formatter, "{{2/{}}}", letters(types)),
            Self::OrLife(types) => write!(formatter, "{{{}/P}}", letters(types)),
            Self::Snow => formatter.write_str("{S}"),
        }
    }
}

/// A mana cost. The default is `{0}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManaCost {
    /// How many `{X}` it holds.
    pub x: u8,
    /// The number in its numerical symbol, which any type of mana can pay (107.4b).
    pub generic: u32,
    /// Its other symbols, one entry for each: `{G}{G}` is two.
    pub pips: Vec<Pip>,
}

impl ManaCost {
    /// Whether it is `{0}`. A cost with X is not.
    pub fn is_zero(&self) -> bool {
        self.x == 0 && self.generic == 0 && self.pips.is_empty()
    }

    /// The mana value, with X as 0 (202.3).
    pub fn mana_value(&self) -> u32 {
        let pips: u32 = self.pips.iter().map(|pip| if matches!(pip, Pip::OrTwo(_)) { 2 } else { 1 }).sum();
        self.generic.saturating_add(pips)
    }

    /// The colors of all its symbols (202.2).
    pub fn colors(&self) -> Colors {
        self.pips.iter().fold(Colors::empty(), |colors, pip| colors | pip.colors())
    }

    /// Adds `other` to this cost.
    pub fn add(&mut self, other: &Self) {
        self.x = self.x.saturating_add(other.x);
        self.generic = self.generic.saturating_add(other.generic);
        self.pips.extend(&other.pips);
    }
}

/// Writes the cost as printed: `{X}{2}{G/W}`.
impl fmt::Display for ManaCost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&"{X}".repeat(usize::from(self.x)))?;
        if self.generic > 0 || self.is_zero() {
            write!(formatter, "{{{}}}", self.generic)?;
        }
        self.pips.iter().try_for_each(|pip| pip.fmt(formatter))
    }
}

/// Which mana an effect adds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ManaOutput {
    /// All of these: `{W}{U}`.
    Exactly(Vec<ManaType>),
    /// One type of the player's choice for the whole amount: `{W} or {U}`, "three mana of any one color".
    OneOf(ManaRange),
    /// A choice for each mana: "in any combination of colors".
    Mixed(ManaRange),
}

/// The types of mana that a player may choose among. An empty range adds nothing (106.5).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum ManaRange {
    /// A fixed set: "any color" is [`ManaTypes::ANY_COLOR`].
    Types(ManaTypes),
    /// The chosen color.
    Chosen(Slot),
    /// The types in the [`EventKind::Mana`](crate::EventKind::Mana) event being answered.
    Produced,
    /// The types within `among` that one of `sources` could produce (106.7).
    CouldProduce {
        /// The permanents whose abilities are read, whether or not their costs could be paid.
        sources: Selector,
        /// The five colors for "any color", and all six for "any type".
        among: ManaTypes,
    },
    /// The colors of these objects.
    ColorsOf(Selector),
    /// The color identity of the commanders of `You`. With no commander it is empty (903.4f).
    CommanderIdentity,
}
