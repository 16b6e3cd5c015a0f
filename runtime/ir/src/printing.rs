//! What is printed on a card, or known of a set, and makes no difference to play.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{BoosterLayout, Card};

/// A card's place in its set, and the flavor and art of its faces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Printing {
    /// How often it is in a booster (206.2).
    pub rarity: Option<Rarity>,
    /// Its collector number, such as `17` or `17a` (213.1a).
    pub number: Option<String>,
    /// One for each of the card's faces.
    pub faces: Vec<Illustration>,
}

/// The flavor text and the art of one face.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Illustration {
    /// It can have several lines (207.2b).
    pub flavor: Option<String>,
    /// Who made the art (213.1f).
    pub artist: Option<String>,
    /// The picture.
    pub art: Option<Art>,
}

/// A face's picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Art {
    /// From the set's folder, with `/` between its parts.
    pub path: String,
    /// A `.cardset` stores pictures apart from the cards, and never names a folder.
    #[serde(skip)]
    pub source: ArtSource,
}

/// Where the bytes of a picture are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ArtSource {
    /// The card came from no folder, or was stored without its picture.
    #[default]
    Nowhere,
    /// Under this folder, which is its set's.
    Folder(Arc<Path>),
    /// They came with the card, and are no more to be trusted than a file.
    Stored(Arc<[u8]>),
}

impl Art {
    /// A picture that is yet to be found.
    pub fn new(path: String) -> Self {
        Self { path, source: ArtSource::Nowhere }
    }
}

/// How often a card is opened, from the commonest. The last two are in no booster unless its layout says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    Mythic,
    Special,
    Bonus,
}

impl Rarity {
    /// Each with its word in a `Rarity:` line, which is Scryfall's too.
    pub const WORDS: [(Self, &str); 6] = [
        (Self::Common, "common"),
        (Self::Uncommon, "uncommon"),
        (Self::Rare, "rare"),
        (Self::Mythic, "mythic"),
        (Self::Special, "special"),
        (Self::Bonus, "bonus"),
    ];

    /// Its word in a `Rarity:` line.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }

    /// The rarity that a word or its first letter names, in any letter case. `mythic rare` is `mythic`.
    pub fn from_word(word: &str) -> Option<Self> {
        let word = if word.eq_ignore_ascii_case("mythic rare") { "mythic" } else { word };
        // `B` is as often a basic land.
        let names =
            |own: &str| word.eq_ignore_ascii_case(own) || own != "bonus" && word.eq_ignore_ascii_case(&own[..1]);
        Self::WORDS.into_iter().find(|(_, own)| names(own)).map(|(rarity, _)| rarity)
    }
}

/// What a set's `set.toml` says of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Edition {
    /// `Saltglass`
    pub name: Option<String>,
    /// `SLG`
    pub code: Option<String>,
    /// Its packs, or what is wrong with them, which matters only once they are opened: see [`layout`](Self::layout).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub booster: Option<Result<BoosterLayout, String>>,
}

/// A card of a set, to be looked at: finished or not.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Printed<'a> {
    /// An unfinished card has faces with text, and no abilities.
    pub card: &'a Card,
    /// Why it cannot be played, if it cannot.
    pub unfinished: Option<&'a str>,
}

impl<'a> Printed<'a> {
    /// A card that can be played.
    pub fn finished(card: &'a Card) -> Self {
        Self { card, unfinished: None }
    }

    /// Sorts by collector number, so that `9` is before `10a`, and then by name.
    pub(crate) fn order(&self) -> impl Ord + use<'a> {
        let number = self.card.number().unwrap_or_default();
        let (prefix, rest) = number.split_at(number.find(|it: char| it.is_ascii_digit()).unwrap_or(number.len()));
        let (digits, suffix) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len()));
        (number.is_empty(), prefix, digits.parse::<u64>().ok(), suffix, self.card.name.as_str())
    }
}

impl Card {
    /// Its rarity, if it has a `Rarity:` line.
    pub fn rarity(&self) -> Option<Rarity> {
        self.printing.as_ref()?.rarity
    }

    /// Its collector number, if it has a `Number:` line.
    pub fn number(&self) -> Option<&str> {
        self.printing.as_ref()?.number.as_deref()
    }

    /// The flavor and art of the face at a position.
    pub fn illustration(&self, face: usize) -> &Illustration {
        static NONE: Illustration = Illustration { flavor: None, artist: None, art: None };
        self.printing.as_ref().and_then(|printing| printing.faces.get(face)).unwrap_or(&NONE)
    }

    /// The pictures of its faces, each with its face's position.
    pub fn art_mut(&mut self) -> impl Iterator<Item = (usize, &mut Art)> {
        let faces = self.printing.iter_mut().flat_map(|printing| &mut printing.faces);
        faces.enumerate().filter_map(|(index, face)| Some((index, face.art.as_mut()?)))
    }
}
