//! The bots that a quest is played against. A stronger one has opened more boosters, knows the cards
//! better, or thinks further ahead.

use std::collections::BTreeMap;

use cardwright_bots::BotKind;
use cardwright_engine::CardId;
use cardwright_ir::{ManaType, ManaTypes, Types};

use super::{Chance, Market, Quest, mixed};
use crate::builder::sentence;

/// How many opponents there are to choose among.
const CHOICES: usize = 3;

/// The most copies of a card that an opponent plays, however many it has opened.
const MAX_COPIES: usize = 4;

/// How strong an opponent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    title: &'static str,
    /// How many its deck is built from.
    pub boosters: usize,
    /// What plays it.
    pub bot: BotKind,
    /// What it starts with.
    pub life: i32,
}

/// From level 1 on.
pub const LEVELS: [Level; 10] = [
    Level { title: "Stray", boosters: 2, bot: BotKind::Greedy, life: 20 },
    Level { title: "Scout", boosters: 3, bot: BotKind::Greedy, life: 20 },
    Level { title: "Raider", boosters: 4, bot: BotKind::Greedy, life: 20 },
    Level { title: "Captain", boosters: 6, bot: BotKind::Greedy, life: 20 },
    Level { title: "Warden", boosters: 10, bot: BotKind::Greedy, life: 20 },
    Level { title: "Champion", boosters: 18, bot: BotKind::Greedy, life: 20 },
    Level { title: "Warlord", boosters: 36, bot: BotKind::Greedy, life: 20 },
    Level { title: "Elder", boosters: 36, bot: BotKind::Search, life: 20 },
    Level { title: "Tyrant", boosters: 72, bot: BotKind::Search, life: 25 },
    Level { title: "Sovereign", boosters: 144, bot: BotKind::Search, life: 30 },
];

/// From this level on, a deck is built by what games have shown of the cards. By their scripts alone, more boosters give
/// no better deck: it only fills up with the cards that are overrated.
const FIRST_STUDIOUS: usize = 5;

/// A word for each color, and for each pair of them.
const TEMPERS: [(&str, &str); 15] = [
    ("W", "Radiant"),
    ("U", "Tidal"),
    ("B", "Grim"),
    ("R", "Fiery"),
    ("G", "Wild"),
    ("WU", "Lofty"),
    ("WB", "Solemn"),
    ("WR", "Blazing"),
    ("WG", "Verdant"),
    ("UB", "Whispering"),
    ("UR", "Stormy"),
    ("UG", "Shifting"),
    ("BR", "Ashen"),
    ("BG", "Mossy"),
    ("RG", "Raging"),
];

/// A bot with a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opponent {
    /// Its colors, its most telling kind of creature, and its level's title: `Ashen Goblin Captain`.
    pub name: String,
    /// From 1.
    pub level: usize,
    /// It has 40 cards.
    pub deck: Vec<CardId>,
    /// The letters of its main colors.
    pub colors: String,
    /// The card that it is known by.
    pub face: CardId,
}

impl Opponent {
    /// # Errors
    ///
    /// With a sentence, when no deck can be built of the set.
    ///
    /// # Panics
    ///
    /// Unless it is one of the [`LEVELS`].
    pub fn new(market: &Market, level: usize, seed: u64) -> Result<Self, String> {
        let Level { title, boosters, .. } = LEVELS[level - 1];
        let (mut cards, mut opened) = (market.boosters()?.open(boosters, seed).concat(), BTreeMap::new());
        cards.retain(|&card| *opened.entry(card).and_modify(|copies| *copies += 1).or_insert(1) <= MAX_COPIES);
        let ratings = if level < FIRST_STUDIOUS { &market.ratings } else { &market.learned };
        let built = market.builder.build(&cards, ratings).map_err(|it| sentence(&it.to_string()))?;
        let (deck, colors) = (built.deck.cards, letters(built.colors));
        let kind = telling_kind(market, &deck);
        let worth = |card: CardId| {
            let face = &market.pool.card(card).faces[0];
            let is_of_kind = face.subtypes.iter().any(|it| Some(it.as_str()) == kind);
            (is_of_kind, !face.types.contains(Types::LAND), market.price(card))
        };
        let face = deck.iter().copied().max_by_key(|&card| worth(card)).expect("a deck has cards");
        let temper = TEMPERS.iter().find(|it| it.0 == colors).map_or("Iron", |it| it.1);
        let name = [Some(temper), kind, Some(title)].into_iter().flatten().collect::<Vec<_>>().join(" ");
        Ok(Self { name, level, deck, colors, face })
    }

    /// What its level gives it.
    pub fn strength(&self) -> Level {
        LEVELS[self.level - 1]
    }

    /// The credits that a win against it brings.
    pub fn prize(&self) -> u32 {
        50 + 30 * self.level as u32
    }
}

impl Quest {
    /// Whether, after so many more ranks, it meets opponents who go by a study of the set.
    pub fn needs_study(&self, ranks: usize) -> bool {
        self.rank().index + ranks + CHOICES >= FIRST_STUDIOUS
    }

    /// Those on offer until the next game, the weakest first. A win against each brings 1 renown more than the last.
    ///
    /// # Errors
    ///
    /// With a sentence, when no deck can be built of the set.
    pub fn opponents(&self, market: &Market) -> Result<Vec<Opponent>, String> {
        let seed = self.seed_for(Chance::Opponent, self.games.len() as u64);
        (1..=CHOICES)
            .map(|choice| Opponent::new(market, self.rank().index + choice, mixed(seed, choice as u64)))
            .collect()
    }
}

pub(super) fn letters(colors: ManaTypes) -> String {
    colors.types().map(ManaType::letter).collect()
}

/// The creature type that a deck has most of, where one that the whole set is full of counts for less.
fn telling_kind<'m>(market: &'m Market, deck: &[CardId]) -> Option<&'m str> {
    let count = |cards: &[CardId]| {
        let mut counts = BTreeMap::<&'m str, usize>::new();
        let faces = cards.iter().map(|&card| &market.pool.card(card).faces[0]);
        let kinds =
            faces.filter(|face| face.types.contains(Types::CREATURE)).flat_map(|face| face.subtypes.iter().enumerate());
        // A race comes before a class, and goes better with a title.
        kinds.for_each(|(place, kind)| *counts.entry(kind.as_str()).or_default() += if place == 0 { 3 } else { 1 });
        counts
    };
    let in_set = count(&market.cards);
    let weight = |(kind, copies): &(&str, usize)| 1_000 * copies * copies / (30 + in_set.get(kind).unwrap_or(&0));
    count(deck).into_iter().max_by_key(weight).map(|it| it.0)
}
