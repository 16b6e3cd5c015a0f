//! Cards and their faces.

use serde::{Deserialize, Serialize};

use crate::{Ability, AbilityIndex, Colors, Keywords, ManaCost, Name, Printing, Provenance, SubtypeKind, Types};

/// A position in [`Card::tokens`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenIndex(pub u16);

/// A compiled card. It refers to nothing outside itself: keywords and actions are already expanded.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Card {
    /// The front face's name; for a split card, both halves' joined by ` // `.
    pub name: Name,
    /// It decides how many faces there are, and which one counts.
    pub layout: Layout,
    /// One face, or two for any layout but [`Layout::Normal`].
    pub faces: Vec<Face>,
    /// The tokens and emblems it makes, and its exceptions to copying.
    pub tokens: Vec<Face>,
    /// The abilities of all those faces, and those that they grant or establish.
    pub abilities: Vec<Ability>,
    /// Whether its script speaks as though there were one opponent. With more, it would not play as it was meant to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_for_two: bool,
    /// Its rarity, number, flavor and art, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printing: Option<Box<Printing>>,
    /// The script it was compiled from, for people to read and for a later release to compile again.
    pub script: String,
    /// A `.cardset` stores it once for all the cards that share it.
    #[serde(skip)]
    pub provenance: Provenance,
}

impl Card {
    /// A card with no tokens, abilities or script.
    pub fn new(name: &str, layout: Layout, faces: Vec<Face>) -> Self {
        let (tokens, abilities, script, provenance) = Default::default();
        Self {
            name: name.into(),
            layout,
            faces,
            tokens,
            abilities,
            is_for_two: false,
            printing: None,
            script,
            provenance,
        }
    }

    /// The faces that it can be asked for by. A prepare spell is left out, since it can have another card's name.
    pub fn named_faces(&self) -> &[Face] {
        if self.layout == Layout::Preparation { &self.faces[..1] } else { &self.faces }
    }

    /// The card as it plays, to compare with one that was written another way.
    pub fn without_script(self) -> Self {
        Self { script: String::new(), provenance: Provenance::default(), ..self }
    }
}

/// How a card's faces go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// A single face.
    Normal,
    /// Either half is cast (709). The halves of a permanent card are doors (709.5).
    Split,
    /// The second face holds once the permanent flips, with the first one's cost and colors (710).
    Flip,
    /// The permanent can transform (712.2).
    Transforming,
    /// Either face is played (712.3).
    Modal,
    /// The second face is a spell that can be cast in the card's place, and then exiles it to be played later (715).
    Adventure,
    /// Likewise, but it is then shuffled into its owner's library (720).
    Omen,
    /// The second face is cast only as a copy, while the permanent is prepared (722).
    Preparation,
    /// The second face is the permanent that the card melds into with another (712.4).
    Meld,
}

/// The printed characteristics of one face (109.3).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Face {
    /// A token that its maker does not name has its subtypes and `Token` (111.4).
    pub name: Name,
    /// `None` is no cost, which cannot be paid (118.6).
    pub cost: Option<ManaCost>,
    /// From the cost and any color indicator.
    pub colors: Colors,
    /// Its card types and supertypes (205.2, 205.4).
    pub types: Types,
    /// A basic land type brings its mana ability by itself.
    pub subtypes: Vec<Name>,
    /// `None` if no power and toughness are printed (208.1).
    pub size: Option<Size>,
    /// The loyalty counters that it enters with as a planeswalker (306.5b). `None` if no number is printed.
    pub loyalty: Option<i32>,
    /// The defense counters that it enters with as a battle (310.4b).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defense: Option<i32>,
    /// What it can be cast with in place of its cost, colors and size (718).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prototype: Option<Prototype>,
    /// Only the built-in ones: any other keyword is among its abilities.
    pub keywords: Keywords,
    /// In printed order.
    pub abilities: Vec<AbilityIndex>,
    /// For the front of a double-faced token, its back (111.10i).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub back: Option<TokenIndex>,
    /// Its whole rules text, a paragraph to a line, for people to read.
    pub text: String,
    /// Of an exception to copying: how it does more than add to what is copied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Box<Overrides>>,
}

/// What an exception to copying takes from the original, before it gives its own values (707.9b).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// The card types and supertypes that are not copied.
    pub types: Types,
    /// The kinds of subtype that are not copied.
    pub subtypes: Vec<SubtypeKind>,
    /// Whether the original's colors stay beside the exception's. `None` keeps them only if the exception has none.
    pub keeps_colors: Option<bool>,
}

/// The second mana cost and size of a prototype card (718.2).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prototype {
    /// It gives the colors too (718.3b).
    pub cost: ManaCost,
    /// Its power and toughness.
    pub size: Size,
}

/// Power and toughness, with `*` as 0. A characteristic-defining ability sets the real ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    /// The number before the slash (208.1).
    pub power: i32,
    /// The number after the slash (208.1).
    pub toughness: i32,
    /// As printed, if it holds a `*`.
    pub starred: Option<String>,
}

impl Face {
    /// A face with nothing else printed on it.
    pub fn new(name: &str, types: Types) -> Self {
        Self { name: name.into(), types, ..Self::default() }
    }

    /// The type line as printed: `Legendary Creature — Human Wizard`.
    pub fn type_line(&self) -> String {
        type_line(self.types, self.subtypes.iter().map(Name::as_str))
    }
}

/// Writes types and subtypes as a type line.
pub fn type_line<'a>(types: Types, subtypes: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<&str> = types.words().collect();
    let mut subtypes = subtypes.into_iter().peekable();
    if subtypes.peek().is_some() {
        words.push("—");
    }
    words.extend(subtypes);
    words.join(" ")
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.starred {
            Some(printed) => formatter.write_str(printed),
            None => write!(formatter, "{}/{}", self.power, self.toughness),
        }
    }
}
