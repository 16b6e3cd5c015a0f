//! What both generations of Forge scripts share: filters, amounts, costs and boosts.
//!
//! Each is parsed into a typed form, which can word itself in the card language. A [`Block`] gathers the lines of one
//! ability into a [`Script`]. Words once written are not read again: what a later choice needs is kept beside them.
//! Nothing here guesses: an unknown word is a [`Blocker`].

mod amount;
mod block;
mod boost;
mod cost;
mod keyword;
mod lines;
mod quality;
mod steps;
mod thing;
mod valid;
mod valid_words;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use cardwright_dsl::vocabulary::{Adjective, Noun};
use cardwright_ir::Zone;

pub use amount::{Amount, Comparison};
pub use block::{Block, Event};
pub use boost::{Boost, Grant, Lasting};
pub use cost::Cost;
pub use keyword::{counter_kind, keyword};
pub use lines::{Ability, Label, Member, Produced, Script, Step, joined};
pub use quality::{Modifier, Quality};
pub use steps::{Destination, Discard, Token};
pub use thing::{Quantity, Target, Thing};
pub use valid::{Alternative, Base, Valid};
pub use valid_words::Place;

use crate::blocker::{Attempt, Blocker, look_up};
use crate::library::Library;

/// The card that a script line belongs to.
pub struct Host<'a> {
    pub name: &'a str,
    pub library: &'a Library,
    /// An instant or sorcery.
    pub is_spell: bool,
    /// What it is attached to: `enchanted creature`.
    pub attached: Thing,
    /// Its `SVar`s.
    pub variables: BTreeMap<&'a str, &'a str>,
    /// Set while finding what a script says without the keys that are beyond us. That script is never used.
    pub skips_unread_keys: Cell<bool>,
    /// The variables that are being expanded, to refuse one that refers to itself.
    expanding: RefCell<BTreeSet<String>>,
    expansions: Cell<usize>,
}

/// How deeply variables can refer to each other, and how often one card's can be expanded.
const MAX_NESTING: usize = 32;
const MAX_EXPANSIONS: usize = 2_000;

impl<'a> Host<'a> {
    /// `lines` are the card's keyword and script lines.
    pub fn new(name: &'a str, types: &str, lines: &[&'a str], library: &'a Library) -> Self {
        let has = |wanted: &str| types.split_whitespace().any(|word| word.eq_ignore_ascii_case(wanted));
        let enchant = lines.iter().map(|line| line.to_lowercase()).find(|line| line.starts_with("enchant"));
        let noun = match enchant.as_deref().unwrap_or("creature") {
            line if line.contains(" or ") && !line.ends_with("green creature") => Noun::Permanent,
            line => [Noun::Creature, Noun::Land, Noun::Artifact, Noun::Enchantment]
                .into_iter()
                .find(|noun| line.contains(noun.text()))
                .unwrap_or(Noun::Permanent),
        };
        Self {
            name,
            library,
            is_spell: has("Instant") || has("Sorcery"),
            attached: match has("Equipment") {
                true => Thing::Attached(Adjective::Equipped, Noun::Creature),
                false => Thing::Attached(Adjective::Enchanted, noun),
            },
            variables: lines.iter().filter_map(|line| variable(line)).collect(),
            skips_unread_keys: Cell::default(),
            expanding: RefCell::default(),
            expansions: Cell::default(),
        }
    }

    /// Reads the value of the variable `name` with `read`.
    pub fn expand<T>(&self, name: &str, read: impl FnOnce(&'a str) -> Attempt<T>) -> Attempt<T> {
        let name = name.trim_start_matches("SVar=");
        let value =
            self.variables.get(name).ok_or_else(|| Blocker::misspelt("SVar", name, self.variables.keys().copied()))?;
        self.expansions.update(|count| count + 1);
        let too_many = self.expanding.borrow().len() == MAX_NESTING || self.expansions.get() > MAX_EXPANSIONS;
        if too_many || !self.expanding.borrow_mut().insert(name.into()) {
            return Err(Blocker::new("SVars that refer to each other without end").detail(name));
        }
        let result = read(value);
        self.expanding.borrow_mut().remove(name);
        result
    }
}

/// The name and value of an `SVar:name:value` line.
pub fn variable(line: &str) -> Option<(&str, &str)> {
    let (prefix, rest) = line.split_once(':')?;
    let (name, value) = rest.split_once(':')?;
    prefix.eq_ignore_ascii_case("SVar").then_some((name.trim(), value.trim()))
}

pub fn zone(word: &str) -> Attempt<Zone> {
    const ZONES: &[(&str, Zone)] = &[
        ("Battlefield", Zone::Battlefield),
        ("Graveyard", Zone::Graveyard),
        ("Hand", Zone::Hand),
        ("Library", Zone::Library),
        ("Exile", Zone::Exile),
        ("Stack", Zone::Stack),
    ];
    look_up("zone", word, ZONES)
}
