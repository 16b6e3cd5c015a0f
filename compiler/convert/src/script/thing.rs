//! What steps speak of: things, targets and how many.

use std::fmt;

use cardwright_dsl::vocabulary::{Adjective, Noun, Pronoun};

/// Objects or players, as a step refers to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    Pronoun(Pronoun),
    /// By its place among the block's targets. It is written as a mark until all of those are known.
    Target(usize),
    /// `enchanted creature`
    Attached(Adjective, Noun),
    /// A part of the trigger's event: `that creature`.
    That(Noun),
    /// `each player`, `each opponent`
    Each(Noun),
    /// `its controller`, `target's owner`
    Role(Box<Thing>, Noun),
    /// `all creatures`, which as a subject is `creatures`.
    All {
        object: String,
        subject: String,
    },
    /// Cards that an earlier step has looked at.
    Seen(String),
    /// Any other, in the card language.
    Described(String),
}

/// What targets are called when an ability has several.
pub const TARGET_NAMES: [&str; 6] =
    ["first-target", "second-target", "third-target", "fourth-target", "fifth-target", "sixth-target"];

impl Thing {
    pub const THIS: Self = Self::Pronoun(Pronoun::This);
    pub const YOU: Self = Self::Pronoun(Pronoun::You);
    pub const THEY: Self = Self::Pronoun(Pronoun::They);
    pub const IT: Self = Self::Pronoun(Pronoun::It);

    pub fn controller(self) -> Self {
        Self::Role(Box::new(self), Noun::Controller)
    }

    pub fn owner(self) -> Self {
        Self::Role(Box::new(self), Noun::Owner)
    }

    /// How the rest of a step refers to this player, who is its subject.
    pub fn pronoun(&self) -> Self {
        if *self == Self::YOU { Self::YOU } else { Self::THEY }
    }

    /// `its` for `it`, `your` for `you`, and so on.
    pub fn possessive(&self) -> String {
        match self {
            Self::Pronoun(Pronoun::You) => "your".into(),
            Self::Pronoun(Pronoun::It) => "its".into(),
            Self::Pronoun(Pronoun::They | Pronoun::Them) => "their".into(),
            _ => format!("{self}'s"),
        }
    }

    pub fn as_subject(&self) -> Self {
        match self {
            Self::All { subject, .. } => Self::Described(subject.clone()),
            _ => self.clone(),
        }
    }

    /// The thing whose controller or owner it is; or else itself.
    pub fn root(&self) -> &Self {
        if let Self::Role(thing, _) = self { thing.root() } else { self }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pronoun(pronoun) => pronoun.fmt(formatter),
            Self::Target(place) => write!(formatter, "<{}>", TARGET_NAMES[*place]),
            Self::Attached(how, noun) => write!(formatter, "{how} {noun}"),
            Self::That(noun) => write!(formatter, "that {noun}"),
            Self::Each(noun) => write!(formatter, "each {noun}"),
            Self::Role(thing, role) => write!(formatter, "{} {role}", thing.possessive()),
            Self::All { object: words, .. } | Self::Seen(words) | Self::Described(words) => formatter.write_str(words),
        }
    }
}

/// A `Target:` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub words: String,
    /// `player` or `opponent`, if it is one of those.
    pub player: Option<Noun>,
    /// It is in your hand, library or graveyard.
    pub is_in_your_zone: bool,
}

impl Target {
    pub fn described(words: impl Into<String>) -> Self {
        Self { words: words.into(), player: None, is_in_your_zone: false }
    }

    pub fn one(noun: Noun) -> Self {
        Self { player: matches!(noun, Noun::Player | Noun::Opponent).then_some(noun), ..Self::described(noun.text()) }
    }

    pub fn any() -> Self {
        Self::described("any target")
    }
}

/// What stands before a noun to count it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    Fixed(u32),
    UpTo(Box<Quantity>),
    /// Any other, in the card language: `X`, `any number of`.
    Words(String),
}

impl Quantity {
    pub const ONE: Self = Self::Fixed(1);

    pub fn or_fewer(self) -> Self {
        Self::UpTo(Box::new(self))
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(number) => number.fmt(formatter),
            Self::UpTo(most) => write!(formatter, "up to {most}"),
            Self::Words(words) => formatter.write_str(words),
        }
    }
}
