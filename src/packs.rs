//! The packs that a command opens, and the options of those that open them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use cardwright_bots::{Boosters, Builder, Catalog, DeckList, LimitedDeck, Ratings};
use cardwright_engine::{CardId, Pool};
use cardwright_ir::{BoosterLayout, CardSet, Edition};
use clap::Args;
use serde_json::{Map, Value, json};

use crate::cards::{self, Collection};
use crate::installed::{self, NO_POOL, Wanted};
use crate::output::print_aside;
use crate::{Options, studies};

/// How many faulty lines of a cube's list are shown.
const FAULTS_SHOWN: usize = 20;

/// The options of every command that opens packs for a person.
#[derive(Args)]
pub struct PackArguments {
    /// Deal the packs from this list of bundled, own or installed cards [default: the set given with --cards]
    #[arg(long, value_name = "LIST")]
    cube: Option<PathBuf>,
    /// One seed gives the same packs [default: by chance]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Judge cards by a result of `sim --limited --format json` [default: by their scripts]
    #[arg(long, value_name = "STUDY.json")]
    pub ratings: Option<PathBuf>,
}

impl PackArguments {
    /// Loads the cards, for so many packs, and gives the seed to open them with.
    pub fn open(&self, packs: usize, options: &Options) -> Result<(Packs, Ratings, u64)> {
        let packs = Packs::load(self.cube.as_deref(), packs, options)?;
        let ratings = studies::ratings(&packs.collection.pool, &packs.boosters.cards(), self.ratings.as_deref())?;
        Ok((packs, ratings, self.seed.unwrap_or_else(crate::decks::chance_seed)))
    }

    pub fn inputs<'a>(&'a self, options: &'a Options) -> impl Iterator<Item = &'a PathBuf> {
        self.cube.iter().chain(&self.ratings).chain(&options.cards)
    }
}

/// A set or a cube, ready to be opened.
pub struct Packs {
    pub collection: Collection,
    pub boosters: Boosters,
    pub name: String,
    /// The names of its unfinished cards.
    pub left_out: Vec<String>,
}

impl Packs {
    /// Says on standard error what so many packs will lack or repeat.
    pub fn load(cube: Option<&Path>, packs: usize, options: &Options) -> Result<Self> {
        let list = cube.map(|path| DeckList::open(&path.to_string_lossy(), &[])).transpose()?;
        let sets = cards::load(options)?.sets;
        let (edition, mut left_out) = (edition_of(&sets[1..], &options.cards)?, unfinished_in(&sets[1..]));
        let collection = Collection::link(sets, &Wanted::in_lists(&list.iter().collect::<Vec<_>>()))?;
        let pool = &collection.pool;
        let (name, cards, layout) = match &list {
            Some(list) => {
                let cards;
                (cards, left_out) = cards_of_cube(list, pool, options)?;
                let own = Some(edition.layout([]).map_err(|it| anyhow!(it))?)
                    .filter(|layout| matches!(layout, BoosterLayout::Cube(_)));
                (list.name.clone(), cards, own.unwrap_or(BoosterLayout::USUAL_CUBE))
            }
            None => {
                let cards: Vec<CardId> = match options.cards.is_empty() {
                    true => pool.cards().collect(),
                    false => collection.own.iter().copied().collect(),
                };
                let layout = edition.layout(cards.iter().map(|&card| pool.card(card))).map_err(|it| anyhow!(it))?;
                (edition.name.clone(), cards, layout)
            }
        };
        if let Some(first) = left_out.first() {
            print_aside(&format!("Unfinished cards left out: {}, such as {first}.\n", left_out.len()))?;
        }
        let boosters = Boosters::new(pool, cards.iter().copied(), layout)?;
        let opened = boosters.cards();
        let is_withheld = |card: &&CardId| opened.binary_search(card).is_err() && !pool.card(**card).is_basic_land();
        let withheld: Vec<_> = cards.iter().filter(is_withheld).collect();
        if let Some(&&first) = withheld.first() {
            let (count, first) = (withheld.len(), &pool.card(first).name);
            print_aside(&format!("Cards of a rarity that no booster has: {count}, such as {first}.\n"))?;
        }
        let is_named_cube = list.is_some() || edition.booster.is_some();
        if let Some(size) = boosters.runs_out(packs).filter(|_| is_named_cube) {
            print_aside(&format!(
                "The cube's {size} cards run out before {packs} packs are full, and are dealt again.\n"
            ))?;
        }
        Ok(Self { collection, boosters, name: name.unwrap_or_else(|| "The bundled cards".to_owned()), left_out })
    }

    /// The best deck of some cards, and its list, with a comment under its name.
    pub fn build(&self, cards: &[CardId], ratings: &Ratings, comment: &str) -> Result<(LimitedDeck, String)> {
        let built = Builder::new(&self.collection.pool).build(cards, ratings)?;
        let list = built.deck.to_list(&self.collection.pool).replacen('\n', &format!("\n// {comment}\n"), 1);
        Ok((built, list))
    }

    /// A deck, with the cards that it was built from in the order in which they came.
    pub fn deck_json(&self, built: &LimitedDeck, cards: &[CardId], seed: u64) -> Value {
        let name = |&card: &CardId| self.collection.pool.card(card).name.as_str();
        let counts = |cards: &[CardId]| {
            let count = |card| (name(card).to_owned(), json!(cards.iter().filter(|it| *it == card).count()));
            cards.iter().map(count).collect::<Map<_, _>>()
        };
        json!({
            "seed": seed, "name": built.deck.name, "cards": built.deck.cards.len(), "list": counts(&built.deck.cards),
            "sideboard": counts(&built.deck.sideboard), "pool": cards.iter().map(name).collect::<Vec<_>>(),
        })
    }
}

/// The sets of `--cards` as one: all their names, and the boosters of those that have any.
pub fn edition_of(sets: &[CardSet], paths: &[PathBuf]) -> Result<Edition> {
    let (mut edition, mut names) = (Edition::default(), Vec::new());
    for (set, path) in sets.iter().zip(paths) {
        names.push(set.edition.name.clone().map_or_else(|| crate::shown::name_of(path), Ok)?);
        edition.code = set.edition.code.clone().filter(|_| sets.len() == 1);
        edition.booster = match (edition.booster, set.edition.booster.clone()) {
            (Some(one), Some(other)) if one != other => Some(Err("these sets give different layouts".to_owned())),
            (one, other) => one.or(other),
        };
    }
    edition.name = (!names.is_empty()).then(|| names.join(" and "));
    Ok(edition)
}

/// A later set can finish an earlier one's card.
pub fn unfinished_in(sets: &[CardSet]) -> Vec<String> {
    let mut names = BTreeSet::new();
    for set in sets {
        set.cards.iter().for_each(|card| _ = names.remove(card.name.as_str()));
        names.extend(set.unfinished.iter().map(|card| card.name.to_string()));
    }
    names.into_iter().collect()
}

/// Its playable cards, and the names of its unfinished ones.
fn cards_of_cube(list: &DeckList, pool: &Pool, options: &Options) -> Result<(Vec<CardId>, Vec<String>)> {
    let (cube, name) = (Catalog::new(pool).cube(list), list.name.as_deref().unwrap_or_default());
    print_aside(&cube.warnings.iter().map(|it| format!("warning: {name}: {it}\n")).collect::<String>())?;
    if !cube.errors.is_empty() {
        let faults: String = cube.errors.iter().take(FAULTS_SHOWN).map(|it| format!("\n  {it}")).collect();
        let own = if options.cards.is_empty() { "\nAdd your own cards with --cards." } else { "" };
        let real = if matches!(installed::open(), Ok(None)) { format!("\n{NO_POOL}") } else { String::new() };
        bail!("the cube {name} has names that are no card's ({}):{faults}{own}{real}", cube.errors.len());
    }
    Ok((cube.cards, cube.unfinished))
}
