//! The words by which a list is divided.

use super::list::{Role, Section};

/// What a heading says of the lines below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Cards(Section),
    /// Tokens are left out, but people also give the name to the cards that make them.
    Tokens,
    /// The cards that follow are in the main deck, and lead it.
    Commander,
    /// The card that follows is outside the deck.
    Companion,
    /// A group within a section, such as `Creatures (24)`.
    Category,
    /// The deck's name and other facts.
    About,
    /// `60 cards`: it heads nothing.
    Total,
}

impl Heading {
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Commander => Some(Role::Commander),
            Self::Companion => Some(Role::Companion),
            _ => None,
        }
    }
}

/// No card is called so, and these are headings even after a count.
const BOARDS: &[(Section, &[&str])] = &[
    (Section::Main, &["main", "main deck", "maindeck", "mainboard", "main board"]),
    (Section::Sideboard, &["sideboard", "side board", "side deck"]),
    (Section::Aside, &["maybeboard", "maybe board", "considering"]),
];

const HEADINGS: &[(Heading, &[&str])] = &[
    (Heading::Cards(Section::Main), &["deck", "md", "decklist", "deck list"]),
    (Heading::Commander, &["commander", "commanders", "commander s", "command zone", "cmdr"]),
    (Heading::Cards(Section::Sideboard), &["side", "sb"]),
    (Heading::Cards(Section::Aside), &["maybe", "acquireboard", "wishlist", "outside", "stickers"]),
    (Heading::Cards(Section::Aside), &["avatar", "planes", "schemes", "dungeon", "attractions", "contraptions"]),
    (Heading::Tokens, &["tokens"]),
    (Heading::Companion, &["companion", "cmpn"]),
    (Heading::About, &["about"]),
];

/// Forge's own sections. Without their brackets, they could be cards.
const BRACKETED: &[(Heading, &[&str])] = &[
    (Heading::Cards(Section::Aside), &["conspiracy"]),
    (Heading::About, &["metadata", "general", "shop", "quest", "duel"]),
];

const CATEGORIES: &[&str] = &[
    "creature",
    "land",
    "spell",
    "instant",
    "sorcery",
    "artifact",
    "enchantment",
    "planeswalker",
    "battle",
    "other",
    "nonland",
    "noncreature",
];

fn find<T: Copy>(table: &[(T, &[&str])], phrase: &str) -> Option<T> {
    table.iter().find(|(_, known)| known.contains(&phrase)).map(|(meaning, _)| *meaning)
}

fn is_number(token: &str) -> bool {
    token.trim_matches('x').parse::<u64>().is_ok()
}

/// Reads `Sideboard`, `[Main]`, `SIDEBOARD: 15 cards`, `Creatures (24)`, `24 lands` and the like.
pub(super) fn heading(line: &str) -> Option<Heading> {
    let lower = line.to_lowercase();
    let tokens = lower.split(|it: char| !it.is_alphanumeric()).filter(|token| !token.is_empty() && !is_number(token));
    let (counting, words): (Vec<&str>, Vec<&str>) =
        tokens.partition(|word| matches!(*word, "cards" | "card" | "total" | "distinct" | "unique" | "tix"));
    let phrase = words.join(" ");
    let is_bracketed = line.starts_with('[') && line.find(']') == Some(line.len() - 1);
    let has_count = line.starts_with(|it: char| it.is_ascii_digit()) && counting.is_empty();
    let is_category = |word: &&str| {
        let singular = if *word == "sorceries" { Some("sorcery") } else { word.strip_suffix('s') };
        singular.or((!has_count).then_some(word)).is_some_and(|word| CATEGORIES.contains(&word))
    };
    let mut kinds = words.iter().copied().filter(|word| !matches!(*word, "and" | "other" | "sorc")).peekable();
    let are_categories = is_category(&phrase.as_str()) || kinds.peek().is_some() && kinds.all(|it| is_category(&it));
    let ends_with_size =
        lower.strip_suffix(" cards)").is_some_and(|rest| rest.ends_with(|it: char| it.is_ascii_digit()));
    let ends_with_size = ends_with_size && line.starts_with(char::is_alphabetic);
    let is_marked = is_bracketed || (line.ends_with(':') || ends_with_size) && !has_count;
    find(BOARDS, &phrase)
        .map(Heading::Cards)
        .or(find(HEADINGS, &phrase).filter(|_| !has_count))
        .or(find(BRACKETED, &phrase).filter(|_| is_bracketed))
        .or((words.is_empty() && !counting.is_empty()).then_some(Heading::Total))
        .or((are_categories || is_marked).then_some(Heading::Category))
}

/// The board that a line speaks of among other words, and whether it begins so: `Sideboard vs control`.
pub(super) fn board_mentioned(line: &str) -> Option<(Section, bool)> {
    let lower = line.to_lowercase().replace(" board", "board");
    let words = lower.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    words.enumerate().find_map(|(index, word)| match word {
        "sideboard" | "sb" => Some((Section::Sideboard, index == 0)),
        "side" if index == 0 => Some((Section::Sideboard, false)),
        "maybeboard" => Some((Section::Aside, index == 0)),
        _ => None,
    })
}

/// How many cards a heading says that it has.
pub(super) fn stated_size(line: &str) -> Option<u32> {
    let before_price = line.split(['$', '€']).next().unwrap_or_default();
    let mut tokens = before_price.split(|it: char| !it.is_alphanumeric() && it != '.');
    tokens.find_map(|token| token.trim_matches('x').parse().ok())
}

/// With a number it is something else, such as the set `Commander 2019`.
fn label(text: &str) -> Option<Heading> {
    heading(text).filter(|_| !text.contains(|it: char| it.is_ascii_digit()))
}

/// The role that a cell, a tag, or a zone of an XML list names.
pub(super) fn role_named(text: &str) -> Option<Role> {
    label(text)?.role()
}

/// The role that the first of Archidekt's categories gives a card: `Commander{top}`.
pub(super) fn role_of_categories(categories: &str) -> Option<Role> {
    role_named(categories.split([',', '{']).next()?)
}

/// The section that a cell, or a zone of an XML list, names.
pub(super) fn section_named(text: &str) -> Option<Section> {
    match label(text)? {
        Heading::Cards(section) => Some(section),
        Heading::Commander => Some(Section::Main),
        Heading::Companion => Some(Section::Aside),
        _ => None,
    }
}

/// The section that one of Archidekt's categories puts a card in: `Sideboard`, `Maybeboard{noDeck}{noPrice}`.
pub(super) fn section_of_category(category: &str) -> Option<Section> {
    let name = category.split('{').next().unwrap_or_default().trim().to_lowercase();
    let board = find(BOARDS, &name).filter(|&section| section != Section::Main);
    board.or(category.contains("{noDeck}").then_some(Section::Aside))
}
