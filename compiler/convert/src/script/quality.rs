//! The words of a filter: what comes before its noun, and what follows.

use std::fmt;

use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition};

/// `creature`, `nonblack`, `tapped`, `Elf`
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quality {
    Adjective(Adjective),
    /// It is of how a spell was cast, and so is tested with `was`.
    Kicked,
    Subtype(String),
    Noun(Noun),
    Non(Box<Quality>),
}

/// The nouns, from the most particular to the most general.
const NOUNS: [Noun; 9] = {
    use Noun::*;
    [Instant, Sorcery, Enchantment, Artifact, Land, Planeswalker, Creature, Permanent, Token]
};

impl Quality {
    pub fn negated(self) -> Self {
        Self::Non(Box::new(self))
    }

    /// A subtype is one.
    pub fn is_noun(&self) -> bool {
        matches!(self, Self::Noun(_) | Self::Subtype(_))
    }

    pub fn is_color(&self) -> bool {
        use Adjective::{Black, Blue, Green, Red, White};
        matches!(self, Self::Adjective(White | Blue | Black | Red | Green))
    }

    pub fn is_of_casting(&self) -> bool {
        if let Self::Non(quality) = self { quality.is_of_casting() } else { *self == Self::Kicked }
    }

    /// Its place in the order of card English.
    pub fn rank(&self) -> usize {
        use Adjective::{Basic, Kindred, Legendary, Snow, World};
        match self {
            Self::Adjective(Basic | Kindred | Legendary | Snow | World) => 1,
            _ if self.is_color() => 2,
            Self::Adjective(_) | Self::Kicked => 0,
            Self::Non(_) => 3,
            Self::Subtype(_) => 4,
            Self::Noun(noun) => 5 + NOUNS.iter().take_while(|other| *other != noun).count(),
        }
    }
}

impl From<Adjective> for Quality {
    fn from(adjective: Adjective) -> Self {
        Self::Adjective(adjective)
    }
}

impl From<Noun> for Quality {
    fn from(noun: Noun) -> Self {
        Self::Noun(noun)
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Adjective(adjective) => adjective.fmt(formatter),
            Self::Kicked => formatter.write_str("kicked"),
            Self::Subtype(name) => formatter.write_str(name),
            Self::Noun(noun) => noun.fmt(formatter),
            Self::Non(subtype) if matches!(**subtype, Self::Subtype(_)) => write!(formatter, "non-{subtype}"),
            Self::Non(quality) => write!(formatter, "non{quality}"),
        }
    }
}

/// `with flying`, `that entered this turn`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub preposition: Option<Preposition>,
    pub words: String,
    /// It ends in a long number, of which any words after it would seem to be a part.
    pub must_be_last: bool,
}

impl Modifier {
    pub fn link(preposition: Preposition, object: impl fmt::Display) -> Self {
        Self { preposition: Some(preposition), ..Self::clause(object.to_string()) }
    }

    pub fn clause(words: String) -> Self {
        Self { preposition: None, words, must_be_last: false }
    }
}

impl fmt::Display for Modifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.preposition.iter().try_for_each(|preposition| write!(formatter, "{preposition} "))?;
        formatter.write_str(&self.words)
    }
}
