//! The closed vocabularies of the rules: colors, types, zones, steps and built-in keywords.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use crate::ManaType;

/// Gives a set of flags its English words, in both directions.
macro_rules! words {
    ($set:ident { $($flag:ident => $word:literal),* $(,)? }) => {
        impl $set {
            /// Each member with its English word, in printed order.
            pub const WORDS: &[(Self, &'static str)] = &[$((Self::$flag, $word)),*];

            /// The member with this word, in any letter case.
            pub fn from_word(word: &str) -> Option<Self> {
                Self::WORDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|&(flag, _)| flag)
            }

            /// The words of this set's members.
            pub fn words(self) -> impl Iterator<Item = &'static str> {
                Self::WORDS.iter().filter(move |(flag, _)| self.contains(*flag)).map(|&(_, word)| word)
            }
        }
    };
}

bitflags! {
    /// A set of colors. Empty is colorless.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Colors: u8 {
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
    }

    /// Card types and supertypes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Types: u16 {
        /// A card type (301).
        const ARTIFACT = 1;
        /// A card type (302).
        const CREATURE = 1 << 1;
        /// A card type (303).
        const ENCHANTMENT = 1 << 2;
        /// A card type (305).
        const LAND = 1 << 3;
        /// A card type (306).
        const PLANESWALKER = 1 << 4;
        /// A card type (304).
        const INSTANT = 1 << 5;
        /// A card type (307).
        const SORCERY = 1 << 6;
        /// A card type, formerly "tribal" (308).
        const KINDRED = 1 << 7;
/// A card type (310).
const BATTLE = 1 << 12;
        /// A supertype (205.4c).
        const BASIC = 1 << 8;
        /// A supertype (205.4d).
        const LEGENDARY = 1 << 9;
        /// A supertype (205.4g).
        const SNOW = 1 << 10;
        /// A supertype (205.4f).
        const WORLD = 1 << 11;
    }

    /// The keywords that the core rules consult. Every other keyword is defined in the card language.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Keywords: u32 {
        /// Rule 702.8.
        const FLASH = 1;
        /// Rule 702.3.
        const DEFENDER = 1 << 1;
        /// Rule 702.9.
        const FLYING = 1 << 2;
        /// Rule 702.7.
        const FIRST_STRIKE = 1 << 3;
        /// Rule 702.4.
        const DOUBLE_STRIKE = 1 << 4;
        /// Rule 702.20.
        const VIGILANCE = 1 << 5;
        /// Rule 702.17.
        const REACH = 1 << 6;
        /// Rule 702.19.
        const TRAMPLE = 1 << 7;
        /// Rule 702.111.
        const MENACE = 1 << 8;
        /// Rule 702.2.
        const DEATHTOUCH = 1 << 9;
        /// Rule 702.15.
        const LIFELINK = 1 << 10;
        /// Rule 702.10.
        const HASTE = 1 << 11;
        /// Rule 702.11.
        const HEXPROOF = 1 << 12;
        /// Rule 702.18.
        const SHROUD = 1 << 13;
        /// Rule 702.12.
        const INDESTRUCTIBLE = 1 << 14;
        /// Rule 702.90.
        const INFECT = 1 << 15;
        /// Rule 702.80.
        const WITHER = 1 << 16;
        /// Rule 702.26.
        const PHASING = 1 << 17;
        /// Rule 702.22.
        const BANDING = 1 << 18;
        /// Rule 702.102.
        const FUSE = 1 << 19;
/// Rule 702.145b.
const DAYBOUND = 1 << 28;
/// Rule 702.145e.
const NIGHTBOUND = 1 << 29;
    }

    /// A set of zones.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Zones: u8 {
        /// Rule 401.
        const LIBRARY = 1;
        /// Rule 402.
        const HAND = 1 << 1;
        /// Rule 404.
        const GRAVEYARD = 1 << 2;
        /// Rule 406.
        const EXILE = 1 << 3;
        /// Rule 403.
        const BATTLEFIELD = 1 << 4;
        /// Rule 405.
        const STACK = 1 << 5;
        /// Rule 408.
        const COMMAND = 1 << 6;
        /// Rule 400.11.
        const OUTSIDE = 1 << 7;
    }

    /// A set of steps.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Steps: u16 {
        /// Rule 502.
        const UNTAP = 1;
        /// Rule 503.
        const UPKEEP = 1 << 1;
        /// Rule 504.
        const DRAW = 1 << 2;
        /// The precombat main phase (505.1).
        const FIRST_MAIN = 1 << 3;
        /// Rule 507.
        const BEGINNING_OF_COMBAT = 1 << 4;
        /// Rule 508.
        const DECLARE_ATTACKERS = 1 << 5;
        /// Rule 509.
        const DECLARE_BLOCKERS = 1 << 6;
        /// The first of two combat damage steps, only with first strike or double strike in combat (510.4).
        const FIRST_STRIKE_DAMAGE = 1 << 7;
        /// The only combat damage step, or the second of two (510).
        const COMBAT_DAMAGE = 1 << 8;
        /// Rule 511.
        const END_OF_COMBAT = 1 << 9;
        /// Any main phase after the first (505.1a).
        const SECOND_MAIN = 1 << 10;
        /// Rule 513.
        const END = 1 << 11;
        /// Rule 514.
        const CLEANUP = 1 << 12;
    }
}

words!(Colors { WHITE => "white", BLUE => "blue", BLACK => "black", RED => "red", GREEN => "green" });
words!(Types {
    BASIC => "Basic", LEGENDARY => "Legendary", SNOW => "Snow", WORLD => "World", KINDRED => "Kindred",
    ENCHANTMENT => "Enchantment", ARTIFACT => "Artifact", LAND => "Land", CREATURE => "Creature",
    PLANESWALKER => "Planeswalker", BATTLE => "Battle", INSTANT => "Instant", SORCERY => "Sorcery",
});
words!(Keywords {
    FLASH => "flash", DEFENDER => "defender", FLYING => "flying", FIRST_STRIKE => "first strike",
    DOUBLE_STRIKE => "double strike", VIGILANCE => "vigilance", REACH => "reach", TRAMPLE => "trample",
    MENACE => "menace", DEATHTOUCH => "deathtouch", LIFELINK => "lifelink", HASTE => "haste", HEXPROOF => "hexproof",
    SHROUD => "shroud", INDESTRUCTIBLE => "indestructible", INFECT => "infect", WITHER => "wither",
    PHASING => "phasing", BANDING => "banding", FUSE => "fuse",
    DAYBOUND => "daybound", NIGHTBOUND => "nightbound",
});
words!(Zones {
    LIBRARY => "library", HAND => "hand", GRAVEYARD => "graveyard", EXILE => "exile", BATTLEFIELD => "battlefield",
    STACK => "stack", COMMAND => "command", OUTSIDE => "sideboard",
});
words!(Steps {
    UNTAP => "untap", UPKEEP => "upkeep", DRAW => "draw", FIRST_MAIN => "first main",
    BEGINNING_OF_COMBAT => "beginning of combat", DECLARE_ATTACKERS => "declare attackers",
    DECLARE_BLOCKERS => "declare blockers", FIRST_STRIKE_DAMAGE => "first strike damage",
    COMBAT_DAMAGE => "combat damage", END_OF_COMBAT => "end of combat", SECOND_MAIN => "second main",
    END => "end step", CLEANUP => "cleanup",
});

impl Types {
    /// Basic, legendary, snow and world (205.4).
    pub const SUPERTYPES: Self = Self::BASIC.union(Self::LEGENDARY).union(Self::SNOW).union(Self::WORLD);
    /// All but the supertypes (205.2).
    pub const CARD_TYPES: Self = Self::all().difference(Self::SUPERTYPES);
    /// The card types that can be on the battlefield (110.4).
    pub const PERMANENT: Self = Self::ARTIFACT.union(Self::ENCHANTMENT).union(Self::LAND).union(Self::DAMAGEABLE);
    /// The card types that can be dealt damage (120.1).
    pub const DAMAGEABLE: Self = Self::CREATURE.union(Self::PLANESWALKER).union(Self::BATTLE);
}

impl Zones {
    /// Where an object is a plain card: neither a permanent nor a spell.
    pub const CARDS: Self = Self::all().difference(Self::BATTLEFIELD).difference(Self::STACK);

    /// Those in which an effect looks for objects. It looks outside the game only if it says so (400.11c), and a set that
    /// has the command zone too says only "anywhere", or "anywhere but".
    pub const fn searched(self) -> Self {
        if self.contains(Self::COMMAND) { self.difference(Self::OUTSIDE) } else { self }
    }
}

impl Steps {
    /// Both main phases.
    pub const MAIN: Self = Self::FIRST_MAIN.union(Self::SECOND_MAIN);
    /// Every step of the combat phase (506.1).
    pub const COMBAT: Self = Self::BEGINNING_OF_COMBAT
        .union(Self::DECLARE_ATTACKERS)
        .union(Self::DECLARE_BLOCKERS)
        .union(Self::FIRST_STRIKE_DAMAGE)
        .union(Self::COMBAT_DAMAGE)
        .union(Self::END_OF_COMBAT);
}

/// One zone (400.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// Rule 401.
    Library,
    /// Rule 402.
    Hand,
    /// Rule 404.
    Graveyard,
    /// Rule 406.
    Exile,
    /// Rule 403.
    Battlefield,
    /// Rule 405.
    Stack,
    /// Rule 408. Only commanders are listed in it.
    Command,
    /// No zone to the rules, but where a sideboard is (400.11).
    Outside,
}

impl Zone {
    /// In the order of the variants.
    pub const ALL: [Self; 8] = [
        Self::Library,
        Self::Hand,
        Self::Graveyard,
        Self::Exile,
        Self::Battlefield,
        Self::Stack,
        Self::Command,
        Self::Outside,
    ];

    /// The set that holds this zone alone.
    pub const fn set(self) -> Zones {
        Zones::from_bits_retain(1 << self as u8)
    }

    /// Its name in the card language.
    pub fn word(self) -> &'static str {
        Zones::WORDS[self as usize].1
    }
}

/// One step, or main phase, of a turn (500.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Rule 502.
    Untap,
    /// Rule 503.
    Upkeep,
    /// Rule 504.
    Draw,
    /// The precombat main phase (505.1).
    FirstMain,
    /// Rule 507.
    BeginningOfCombat,
    /// Rule 508.
    DeclareAttackers,
    /// Rule 509.
    DeclareBlockers,
    /// The first of two combat damage steps, only with first strike or double strike in combat (510.4).
    FirstStrikeDamage,
    /// The only combat damage step, or the second of two (510).
    CombatDamage,
    /// Rule 511.
    EndOfCombat,
    /// Any main phase after the first (505.1a).
    SecondMain,
    /// Rule 513.
    End,
    /// Rule 514.
    Cleanup,
}

impl Step {
    /// The steps in the order of a turn.
    pub const ALL: [Self; 13] = [
        Self::Untap,
        Self::Upkeep,
        Self::Draw,
        Self::FirstMain,
        Self::BeginningOfCombat,
        Self::DeclareAttackers,
        Self::DeclareBlockers,
        Self::FirstStrikeDamage,
        Self::CombatDamage,
        Self::EndOfCombat,
        Self::SecondMain,
        Self::End,
        Self::Cleanup,
    ];

    /// The set that holds this step alone.
    pub const fn set(self) -> Steps {
        Steps::from_bits_retain(1 << self as u16)
    }

    /// Its name in the card language.
    pub fn word(self) -> &'static str {
        Steps::WORDS[self as usize].1
    }
}

/// A designation that the game itself can have (731.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TimeOfDay {
    /// Permanents with nightbound show their front faces.
    Day,
    /// Permanents with daybound show their back faces.
    Night,
}

impl TimeOfDay {
    /// Its name in the card language.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Night => "night",
        }
    }
}

/// The card type that a subtype belongs to (205.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SubtypeKind {
    /// Such as Equipment (205.3g).
    Artifact,
    /// Such as Goblin. Kindreds have them too (205.3m).
    Creature,
    /// Such as Aura (205.3h).
    Enchantment,
    /// Such as Forest or Gate (205.3i).
    Land,
    /// Such as Ajani (205.3j).
    Planeswalker,
    /// Such as Arcane. Instants and sorceries share them (205.3k).
    Spell,
    /// Such as Siege (205.3q).
    Battle,
}

impl SubtypeKind {
    /// The card types that can carry a subtype of this kind.
    pub const fn carriers(self) -> Types {
        match self {
            Self::Artifact => Types::ARTIFACT,
            Self::Creature => Types::CREATURE.union(Types::KINDRED),
            Self::Enchantment => Types::ENCHANTMENT,
            Self::Land => Types::LAND,
            Self::Planeswalker => Types::PLANESWALKER,
            Self::Battle => Types::BATTLE,
            Self::Spell => Types::INSTANT.union(Types::SORCERY),
        }
    }
}

/// The basic land types, each with the mana that the engine lets such a land tap for (305.6).
pub const BASIC_LAND_TYPES: [(&str, ManaType); 5] = [
    ("Plains", ManaType::White),
    ("Island", ManaType::Blue),
    ("Swamp", ManaType::Black),
    ("Mountain", ManaType::Red),
    ("Forest", ManaType::Green),
];
