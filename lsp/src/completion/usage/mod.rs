//! How likely each word is, by how often real cards have it in like places.
//!
//! `counts.tsv` has a row for each [context](Context) that tells enough: its name, how many words were seen there, how
//! many of those are not listed, and the commonest with their counts.

mod context;
mod counting;
mod phrases;
mod units;

use std::cell::OnceCell;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use context::Context;
pub use counting::{count_usage, is_held_out};
pub(super) use phrases::PHRASES;
pub(super) use units::{Class, units};

use super::catalog::{Catalog, Word};
use super::draft::Draft;

/// How many unseen words each row is taken to have, for which a more general row speaks.
const SMOOTHING: f32 = 5.0;
/// The most that the row for the line above counts for, since it knows less of this line than the next row does.
const MOST_OF_GIST: f32 = 0.75;
/// The share of its class's chance that a word gets if the card has it already.
const MENTIONED: f32 = 0.3;
/// Likewise, for any word of the class.
const UNMENTIONED: f32 = 0.001;
/// How much more a set's own actions count than the standard ones, which few real cards have.
const OWN_ACTIONS: f32 = 5.0;
/// The least chance of a name that a card or a definition gives, which it surely means to use.
const LOCAL: f32 = 0.05;
/// The chance of a word that no row lists.
const LEAST: f32 = 1e-7;

/// A word's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key(u32);

struct Row {
    total: f32,
    unlisted: f32,
    counts: Vec<(Key, f32)>,
}

#[derive(Default)]
struct Table {
    keys: FxHashMap<&'static str, Key>,
    rows: FxHashMap<&'static str, Row>,
    /// In the order of [`Class::ALL`].
    classes: [Option<Key>; Class::ALL.len()],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    include_str!("counts.tsv").lines().for_each(|line| table.read(line).expect("a row of counts"));
    table.classes = Class::ALL.map(|class| table.keys.get(class.name()).copied());
    table
});

impl Table {
    fn read(&mut self, line: &'static str) -> Option<()> {
        let mut cells = line.split('\t');
        let (name, total, unlisted) = (cells.next()?, cells.next()?.parse().ok()?, cells.next()?.parse().ok()?);
        let count = |cell: &'static str| {
            let ((count, word), next) = (cell.split_once(' ')?, Key(self.keys.len() as u32));
            Some((*self.keys.entry(word).or_insert(next), count.parse().ok()?))
        };
        let counts = cells.map(count).collect::<Option<_>>()?;
        self.rows.insert(name, Row { total, unlisted, counts });
        Some(())
    }
}

pub(super) fn prepare() {
    LazyLock::force(&TABLE);
}

pub(super) fn key(word: &str) -> Option<Key> {
    TABLE.keys.get(word).copied()
}

/// Every word that is counted.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    TABLE.keys.keys().copied()
}

/// The chance of each word in one place.
pub(super) struct Scores<'a> {
    chances: Vec<f32>,
    draft: &'a Draft<'a>,
    mentioned: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Scores<'a> {
    /// Each row speaks for what it has seen, and leaves the rest to the more general ones.
    pub fn new(context: &Context, draft: &'a Draft<'a>) -> Self {
        let (mut chances, mut weight) = (vec![0.0; TABLE.keys.len()], 1.0);
        for (level, name) in context.names.iter().enumerate().rev() {
            let Some(row) = TABLE.rows.get(&**name) else { continue };
            let each = weight * if level == Context::GIST { MOST_OF_GIST } else { 1.0 } / (row.total + SMOOTHING);
            row.counts.iter().for_each(|&(Key(key), count)| chances[key as usize] += each * count);
            weight -= each * (row.total - row.unlisted);
        }
        Self { chances, draft, mentioned: OnceCell::new() }
    }

    fn of_key(&self, key: Option<Key>) -> f32 {
        key.map_or(0.0, |Key(key)| self.chances[key as usize])
    }

    pub fn of_text(&self, text: &str) -> f32 {
        self.of_key(key(text)) + LEAST
    }

    /// Real cards lack a set's own words, so those share the chance of their whole class.
    pub fn of(&self, word: &Word, catalog: &Catalog) -> f32 {
        let own = self.of_key(word.key) + if word.is_phrase { 0.0 } else { LEAST };
        let Some(class) = word.class else { return own };
        let is_mentioned = || {
            let text = word.spelling.as_ref().map_or(&*word.label, |spelling| &spelling.word);
            class.recurs() && self.mentioned.get_or_init(|| self.draft.words()).contains(text)
        };
        let of_class = self.of_key(TABLE.classes[class as usize]);
        let share = match word.spelling {
            None if word.is_own => return of_class.max(if word.is_possessive { LOCAL / 10.0 } else { LOCAL }),
            _ if word.is_own && class == Class::Action => OWN_ACTIONS / (catalog.own(class) + 1) as f32,
            _ if word.is_own => 1.0 / (catalog.own(class) + 1) as f32,
            _ => UNMENTIONED,
        };
        own + of_class * if is_mentioned() { share.max(MENTIONED) } else { share }
    }
}
