//! How players name colors, and sort cards by them.

use cardwright_ir::{Colors, ManaType, ManaTypes};

/// The guilds, colleges, shards, wedges and four-color sets, with their letters in printed order.
pub(crate) const NICKNAMES: [(&str, &str); 30] = [
    ("azorius", "wu"),
    ("dimir", "ub"),
    ("rakdos", "br"),
    ("gruul", "rg"),
    ("selesnya", "gw"),
    ("orzhov", "wb"),
    ("izzet", "ur"),
    ("golgari", "bg"),
    ("boros", "rw"),
    ("simic", "gu"),
    ("silverquill", "wb"),
    ("prismari", "ur"),
    ("witherbloom", "bg"),
    ("lorehold", "rw"),
    ("quandrix", "gu"),
    ("bant", "gwu"),
    ("esper", "wub"),
    ("grixis", "ubr"),
    ("jund", "brg"),
    ("naya", "rgw"),
    ("abzan", "wbg"),
    ("jeskai", "urw"),
    ("sultai", "bgu"),
    ("mardu", "rwb"),
    ("temur", "gur"),
    ("chaos", "ubrg"),
    ("aggression", "brgw"),
    ("altruism", "rgwu"),
    ("growth", "gwub"),
    ("artifice", "wubr"),
];

/// The piles into which a set is sorted. Each card is in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pile {
    White,
    Blue,
    Black,
    Red,
    Green,
    Multicolor,
    Colorless,
    Land,
}

impl Pile {
    pub const WORDS: [(Self, &str); 8] = [
        (Self::White, "white"),
        (Self::Blue, "blue"),
        (Self::Black, "black"),
        (Self::Red, "red"),
        (Self::Green, "green"),
        (Self::Multicolor, "multicolor"),
        (Self::Colorless, "colorless"),
        (Self::Land, "land"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

/// `W`, `U` and so on, in that order.
pub(crate) fn letters(colors: Colors) -> impl Iterator<Item = char> {
    ManaTypes::of_colors(colors).types().map(|mana| mana.letter())
}

/// The colors of some of the letters `wubrg`, in either case.
pub(crate) fn from_letters(letters: &str) -> Option<Colors> {
    let color = |letter: char| ManaType::from_letter(letter.to_ascii_uppercase()).map(|mana| mana.set().colors());
    letters.chars().map(|letter| color(letter).filter(|it| !it.is_empty())).collect()
}

/// Their letters as a cost has them: `GW`, and not `WG`.
pub(crate) fn printed_letters(colors: Colors) -> String {
    let known = NICKNAMES.iter().find(|(_, letters)| from_letters(letters) == Some(colors));
    known.map_or_else(|| letters(colors).collect(), |(_, letters)| letters.to_uppercase())
}
