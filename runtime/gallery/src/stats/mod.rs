//! A set in numbers.

mod report;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cardwright_ir::{Rarity, Types};
use serde::{Serialize, Serializer};

use crate::colors::{Pile, printed_letters};
use crate::mechanics::{Kind, Mechanic, has_verb};
use crate::text::plain_rules;
use crate::{Entry, tokens};

/// The last column of the curve has this mana value, and all above it.
pub(crate) const TOP_OF_CURVE: u32 = 7;
/// Stands for the rarity of a card that has none.
pub(crate) const NO_RARITY: &str = "none";

/// How many cards there are of each color, rarity, type, cost and mechanic. A card counts as its front face, or as
/// both halves of a split card; its mechanics are those of all its faces.
///
/// It is shown as text with bars, and serializes as `stats --format json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// All of them.
    pub cards: usize,
    /// Those that can be played.
    pub finished: usize,
    /// The rest.
    pub unfinished: usize,
    /// The unfinished cards whose types are not known. They are in no count below.
    pub(crate) unreadable: usize,
    pub(crate) colors: Tally,
    /// The multicolored cards, by their letters.
    pub(crate) multicolor: Tally,
    pub(crate) rarities: Tally,
    pub(crate) color_by_rarity: Labelled<Tally>,
    pub(crate) types: Tally,
    pub(crate) creature_types: Tally,
    /// Lands are left out.
    pub(crate) curve: Vec<Column>,
    pub(crate) creature_curve_by_color: Labelled<Tally>,
    pub(crate) average_mana_value: Option<f64>,
    pub(crate) mechanics: Mechanics,
}

/// Values under their labels, in the order in which they are shown.
#[derive(Debug)]
pub(crate) struct Labelled<T>(pub Vec<(String, T)>);

pub(crate) type Tally = Labelled<usize>;

#[derive(Debug, Serialize)]
pub(crate) struct Column {
    pub mana_value: u32,
    pub cards: usize,
    pub creatures: usize,
    pub others: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Mechanics {
    pub own: Vec<Usage>,
    pub keywords: Vec<Usage>,
    pub actions: Vec<Usage>,
    pub ability_words: Vec<Usage>,
    pub tokens: Vec<Usage>,
}

/// The cards that have one mechanic, or make one token.
#[derive(Debug, Serialize)]
pub(crate) struct Usage {
    pub name: String,
    pub cards: usize,
    pub colors: Tally,
    /// For one of the set's own: the other cards that name it, to grant it or to reward it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentions: Option<usize>,
}

impl<T: Serialize> Serialize for Labelled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(label, value)| (label, value)))
    }
}

impl Tally {
    /// Counts the cards under each label, with a zero where there are none.
    fn under<L: AsRef<str>>(
        labels: impl IntoIterator<Item = L>,
        entries: &[&Entry],
        is_under: impl Fn(&Entry, &str) -> bool,
    ) -> Self {
        let count = |label: &str| (label.to_owned(), entries.iter().filter(|it| is_under(it, label)).count());
        Self(labels.into_iter().map(|label| count(label.as_ref())).collect())
    }

    /// Counts each label, the commonest first.
    fn ranked(labels: impl IntoIterator<Item = String>) -> Self {
        let mut counts = BTreeMap::new();
        labels.into_iter().for_each(|label| *counts.entry(label).or_default() += 1);
        let mut counts: Vec<(String, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        Self(counts)
    }

    fn without_zeros(mut self) -> Self {
        self.0.retain(|&(_, count)| count > 0);
        self
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|(_, count)| count).sum()
    }

    pub fn most(&self) -> usize {
        self.0.iter().map(|&(_, count)| count).max().unwrap_or(0)
    }
}

impl Stats {
    /// Counts some cards.
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let all = Vec::from_iter(entries);
        let unfinished = all.iter().filter(|it| it.unfinished.is_some()).count();
        let entries = those(&all, |it| !it.is_unreadable());
        let spells = those(&entries, |it| it.pile() != Pile::Land);
        let creatures = those(&spells, |it| it.types().contains(Types::CREATURE));

        let is_of_rarity = |entry: &Entry, word: &str| entry.card.rarity().map_or(NO_RARITY, Rarity::word) == word;
        let words = Rarity::WORDS.iter().map(|&(_, word)| word).chain([NO_RARITY]);
        let mut rarities = Tally::under(words, &entries, is_of_rarity);
        let is_usual = |word: &str| Rarity::from_word(word).is_some_and(|rarity| rarity <= Rarity::Mythic);
        rarities.0.retain(|(word, count)| *count > 0 || is_usual(word));
        let by_rarity = |pile: &[&Entry]| Tally::under(rarities.0.iter().map(|it| &it.0), pile, is_of_rarity);

        let costs = || (0..=TOP_OF_CURVE).map(cost_label);
        let by_cost = |pile: &[&Entry]| Tally::under(costs(), pile, |it, label| cost_label(it.mana_value()) == label);
        let columns = (0..).zip(by_cost(&spells).0).zip(by_cost(&creatures).0);
        let mana: f64 = spells.iter().map(|it| f64::from(it.mana_value())).sum();

        let types = entries.iter().flat_map(|it| (it.types() & Types::CARD_TYPES).words());
        let subtypes = creatures.iter().flat_map(|it| it.front()).flat_map(|face| &face.subtypes);
        let gold = those(&entries, |it| it.pile() == Pile::Multicolor);
        Self {
            cards: all.len(),
            finished: all.len() - unfinished,
            unfinished,
            unreadable: all.len() - entries.len(),
            colors: by_color(&entries),
            multicolor: Tally::ranked(gold.iter().map(|it| printed_letters(it.colors()))),
            color_by_rarity: for_each_pile(&entries, by_rarity),
            rarities,
            types: Tally::ranked(types.map(str::to_lowercase)),
            creature_types: Tally::ranked(subtypes.map(ToString::to_string)),
            curve: columns
                .map(|((mana_value, (_, cards)), (_, creatures))| Column {
                    mana_value,
                    cards,
                    creatures,
                    others: cards - creatures,
                })
                .collect(),
            creature_curve_by_color: for_each_pile(&creatures, by_cost),
            average_mana_value: (!spells.is_empty()).then(|| (mana / spells.len() as f64 * 100.0).round() / 100.0),
            mechanics: Mechanics::of(&entries),
        }
    }

    /// Whether any card has a rarity.
    pub(crate) fn has_rarities(&self) -> bool {
        self.rarities.0.iter().any(|(word, count)| word != NO_RARITY && *count > 0)
    }
}

impl Mechanics {
    fn of(entries: &[&Entry]) -> Self {
        let named = |is_wanted: &dyn Fn(&Mechanic) -> bool| {
            usages(entries, |entry| {
                entry.mechanics().iter().filter(|it| is_wanted(it)).map(|it| it.name.clone()).collect()
            })
        };
        let standard = |kind| named(&|it| it.kind == kind && !it.is_own);
        let mut own = named(&|it| it.is_own);
        if !own.is_empty() {
            let texts: Vec<String> = entries.iter().map(|entry| entry.of_faces(plain_rules)).collect();
            for usage in &mut own {
                let has_it = |entry: &Entry| entry.mechanics().iter().any(|it| it.name == usage.name);
                let others = entries.iter().zip(&texts).filter(|(it, text)| has_verb(text, &usage.name) && !has_it(it));
                usage.mentions = Some(others.count());
            }
        }
        Self {
            own,
            keywords: standard(Kind::Keyword),
            actions: standard(Kind::Action),
            ability_words: standard(Kind::AbilityWord),
            tokens: usages(entries, |entry| tokens::made_by(&entry.card)),
        }
    }

    /// Each list that is not empty, with its heading.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[Usage])> {
        self.searchable().chain((!self.tokens.is_empty()).then_some(("Tokens", self.tokens.as_slice())))
    }

    /// Those whose names `kw:` finds, which come first.
    pub fn searchable(&self) -> impl Iterator<Item = (&'static str, &[Usage])> {
        let lists = [
            ("The set's own mechanics", &self.own),
            ("Keywords", &self.keywords),
            ("Keyword actions", &self.actions),
            ("Ability words", &self.ability_words),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(heading, list)| (heading, list.as_slice()))
    }
}

/// `3`, or `7+`.
pub(crate) fn cost_label(mana_value: u32) -> String {
    if mana_value < TOP_OF_CURVE { mana_value.to_string() } else { format!("{TOP_OF_CURVE}+") }
}

fn those<'a>(entries: &[&'a Entry], test: impl Fn(&Entry) -> bool) -> Vec<&'a Entry> {
    entries.iter().copied().filter(|entry| test(entry)).collect()
}

fn by_color(entries: &[&Entry]) -> Tally {
    Tally::under(Pile::WORDS.map(|(_, word)| word), entries, |entry, word| entry.pile().word() == word)
}

/// A tally for each color that has cards.
fn for_each_pile(entries: &[&Entry], tally: impl Fn(&[&Entry]) -> Tally) -> Labelled<Tally> {
    let piles =
        Pile::WORDS.iter().map(|&(pile, word)| (word.to_owned(), tally(&those(entries, |it| it.pile() == pile))));
    Labelled(piles.filter(|(_, tally)| tally.total() > 0).collect())
}

/// The commonest first.
fn usages(entries: &[&Entry], names_of: impl Fn(&Entry) -> BTreeSet<String>) -> Vec<Usage> {
    let mut users = BTreeMap::<String, Vec<&Entry>>::new();
    for &entry in entries {
        names_of(entry).into_iter().for_each(|name| users.entry(name).or_default().push(entry));
    }
    let usage = |(name, users): (String, Vec<&Entry>)| Usage {
        name,
        cards: users.len(),
        colors: by_color(&users).without_zeros(),
        mentions: None,
    };
    let mut usages: Vec<Usage> = users.into_iter().map(usage).collect();
    usages.sort_by_key(|usage| Reverse(usage.cards));
    usages
}
