//! Finds a list's cards in a pool, however their names are spelt.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use cardwright_engine::{CardId, Pool, Variant};
use cardwright_files::name_key;
use cardwright_ir::Types;
use serde::Serialize;

use super::list::Doubt;
use super::sideboard::{self, LIMITED_DECK};
use super::{Deck, DeckList, Entry, Role, Section};

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LIKENESS: f64 = 0.6;
/// A suggestion compares a name with every card's, so only this many are made for a list.
const MAX_SUGGESTIONS: usize = 40;
const MAX_NAME_SHOWN: usize = 150;
/// A line that is this like a card's name is a slip, and not a title.
const SLIP_LIKENESS: f64 = 0.8;

/// The names of a pool's cards, playable or not.
pub struct Catalog<'p> {
    pool: &'p Pool,
    by_key: OnceCell<BTreeMap<String, Listing<'p>>>,
}

#[derive(Clone, Copy)]
enum Listing<'p> {
    Playable(CardId),
    Unfinished { name: &'p str, reason: &'p str },
}

/// Something that is wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1. A fault of the whole list has none.
    pub line: Option<usize>,
    /// The name as the list has it.
    pub card: Option<String>,
    /// For the user to read. It displays with its line and suggestion.
    pub message: String,
    /// A playable card with a like name.
    pub suggestion: Option<String>,
}

/// What a [`Catalog`] makes of a list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The cards of the main deck that were found.
    pub deck: Deck,
    /// The deck can be played only if there are none.
    pub errors: Vec<Problem>,
    /// Faults in the sideboard, lines that could be read in another way, and a deck too small for any format.
    pub warnings: Vec<Problem>,
    /// How large the list is, with the cards that were not found.
    pub sizes: Sizes,
    /// Whether some name was not found, so that a larger pool could give another verdict.
    #[doc(hidden)]
    pub has_unknown_names: bool,
}

/// How many cards a list has. It displays as `main deck 60, sideboard 15`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// Those that are played.
    pub main: u32,
    /// Those that are not. A maybeboard is in neither.
    pub sideboard: u32,
}

impl<'p> Catalog<'p> {
    /// This costs nothing: an index is built only when a name is not spelt exactly.
    pub fn new(pool: &'p Pool) -> Self {
        Self { pool, by_key: OnceCell::new() }
    }

    /// The playable card of this name, whatever its case, its accents, and how its halves are joined.
    pub fn find(&self, name: &str) -> Result<CardId, Problem> {
        match self.look_up(name) {
            Some(Listing::Playable(card)) => Ok(card),
            listing => Err(self.refusal(name, listing, true)),
        }
    }

    /// Looks up every card of a list, for a game by the ordinary rules.
    pub fn check(&self, list: &DeckList) -> Verdict {
        self.check_for(list, Variant::Ordinary)
    }

    /// Looks up every card of a list, for a game by some rules. A faulty card in the sideboard is left out with a warning.
    pub fn check_for(&self, list: &DeckList, variant: Variant) -> Verdict {
        let is_commander = variant == Variant::Commander;
        let (name, description) = (list.name.clone().unwrap_or_default(), list.description.clone());
        let mut verdict = Verdict { deck: Deck { name, description, ..Deck::default() }, ..Verdict::default() };
        let list = self.settle(list, &mut verdict);
        for entry in list.entries.iter().filter(|entry| entry.section != Section::Aside) {
            let listing = self.look_up_entry(entry);
            if let Some(Listing::Playable(card)) = listing {
                let cards = match entry.section {
                    _ if is_commander && entry.role == Some(Role::Commander) => &mut verdict.deck.commanders,
                    Section::Main => &mut verdict.deck.cards,
                    _ if is_commander => continue,
                    _ => &mut verdict.deck.sideboard,
                };
                cards.extend(std::iter::repeat_n(card, entry.count as usize));
                continue;
            }
            verdict.has_unknown_names |= listing.is_none();
            let suggests = verdict.errors.len() + verdict.warnings.len() < MAX_SUGGESTIONS;
            let problem = Problem { line: Some(entry.line), ..self.refusal(&entry.name, listing, suggests) };
            match entry.section {
                Section::Main => verdict.errors.push(problem),
                _ => verdict
                    .warnings
                    .push(Problem { message: format!("in the sideboard, {}", problem.message), ..problem }),
            }
        }
        let remark = |line, message| Problem { line, card: None, message, suggestion: None };
        let holds = |doubt: &Doubt| doubt.if_card.as_ref().is_none_or(|name| self.pool.find(name).is_some());
        verdict
            .warnings
            .extend(list.doubts.iter().filter(|it| holds(it)).map(|it| remark(Some(it.line), it.message.clone())));
        verdict.warnings.sort_by_key(|warning| warning.line);
        verdict.sizes = Sizes { main: list.size(Section::Main), sideboard: list.size(Section::Sideboard) };
        if is_commander && list.entries.iter().all(|entry| entry.role != Some(Role::Commander)) {
            verdict.errors.push(remark(None, "the list names no commander".to_owned()));
        }
        match verdict.sizes.main {
            0 => verdict.errors.push(remark(None, "the main deck has no cards".to_owned())),
            1..LIMITED_DECK => {
                verdict.warnings.push(remark(None, format!("the main deck has fewer than {LIMITED_DECK} cards")));
            }
            _ => {}
        }
        verdict
    }

    /// The list as it reads to someone who knows the cards: which numbers are parts of names, which lines are titles,
    /// and whether what follows a blank line is the deck's lands.
    fn settle(&self, list: &DeckList, verdict: &mut Verdict) -> DeckList {
        let mut list = list.clone();
        let (mut comparisons, mut follows_blank) = (0..MAX_SUGGESTIONS, false);
        for mut entry in std::mem::take(&mut list.entries) {
            let (line, is_known) = (entry.line, self.look_up_entry(&entry).is_some());
            let mut doubt = |message| list.doubts.push(Doubt { line, message, if_card: None });
            let is_whole = |(text, _): &mut (String, u32)| {
                self.pool.find(text).is_some() || !is_known && self.look_up(text).is_some()
            };
            if let Some(whole) = entry.uncounted.take_if(is_whole) {
                (entry.name, entry.count) = whole;
            } else if !is_known && entry.may_be_title && comparisons.next().is_some() && !self.is_slip(&entry.name) {
                doubt(format!("\"{}\" is not a known card, and was taken for a heading", shown(&entry.name)));
                (follows_blank, verdict.has_unknown_names) = (entry.follows_blank, true);
                continue;
            } else if entry.has_odd_count {
                doubt(format!("{} was taken for the number of copies", entry.count));
            }
            if entry.longer.iter().all(|name| self.look_up(name).is_none()) {
                list.doubts.append(&mut entry.beside);
            }
            entry.follows_blank |= std::mem::take(&mut follows_blank);
            list.entries.push(entry);
        }
        let is_land = |entry: &Entry| match self.look_up_entry(entry) {
            Some(Listing::Playable(card)) => self.pool.card(card).faces[0].types.contains(Types::LAND),
            _ => false,
        };
        let doubt = sideboard::find(&mut list, is_land);
        list.doubts.extend(doubt);
        list
    }

    fn look_up_entry(&self, entry: &Entry) -> Option<Listing<'p>> {
        let exact = entry.verbatim.iter().find_map(|text| self.pool.find(text)).map(Listing::Playable);
        let mut names = entry.longer.iter().chain([&entry.name]).chain(&entry.verbatim);
        exact.or_else(|| names.find_map(|name| self.look_up(name)))
    }

    fn is_slip(&self, name: &str) -> bool {
        let key = name_key(&shown(name));
        self.by_key().keys().any(|known| strsim::normalized_damerau_levenshtein(&key, known) >= SLIP_LIKENESS)
    }

    fn look_up(&self, name: &str) -> Option<Listing<'p>> {
        self.pool.find(name).map(Listing::Playable).or_else(|| self.by_key().get(&name_key(name)).copied())
    }

    /// Later entries win: a card's own name over another's face, and a playable card over an unfinished one.
    fn by_key(&self) -> &BTreeMap<String, Listing<'p>> {
        self.by_key.get_or_init(|| {
            let pool = self.pool;
            let mut by_key = BTreeMap::new();
            for (name, reason) in pool.unfinished() {
                let spellings = name.split(" // ").chain([name]);
                by_key.extend(spellings.map(|it| (name_key(it), Listing::Unfinished { name, reason })));
            }
            for card in pool.cards().filter(|&card| pool.card(card).faces.len() > 1) {
                let faces: Vec<&str> = pool.card(card).faces.iter().map(|face| face.name.as_str()).collect();
                let joined = faces.join("/");
                by_key.extend(faces.into_iter().chain([&*joined]).map(|it| (name_key(it), Listing::Playable(card))));
            }
            by_key.extend(pool.cards().map(|card| (name_key(pool.card(card).name.as_str()), Listing::Playable(card))));
            by_key
        })
    }

    fn refusal(&self, name: &str, listing: Option<Listing<'_>>, suggests: bool) -> Problem {
        let shown = shown(name);
        let (message, suggestion) = match listing {
            Some(Listing::Unfinished { name, reason }) => (format!("\"{name}\" is unfinished: {reason}"), None),
            _ => (format!("\"{shown}\" is not a known card"), suggests.then(|| self.nearest(&shown)).flatten()),
        };
        Problem { line: None, card: Some(shown), message, suggestion }
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let key = name_key(name);
        let rated = self.by_key().iter().filter_map(|(known, listing)| {
            let Listing::Playable(card) = *listing else { return None };
            let is_start = key.len() > 3 && known.starts_with(&key);
            let likeness = strsim::normalized_levenshtein(&key, known).max(if is_start { LIKENESS } else { 0.0 });
            (likeness >= LIKENESS).then_some((likeness, card))
        });
        rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, card)| self.pool.card(card).name.to_string())
    }
}

fn shown(name: &str) -> String {
    name.chars().take(MAX_NAME_SHOWN).collect()
}

impl From<Deck> for Verdict {
    /// For a deck that was built, and not read.
    fn from(deck: Deck) -> Self {
        Self { sizes: Sizes { main: deck.cards.len() as u32, sideboard: 0 }, deck, ..Self::default() }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "main deck {}, sideboard {}", self.main, self.sideboard)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)?;
        self.suggestion.iter().try_for_each(|name| write!(formatter, "; did you mean \"{name}\"?"))
    }
}

impl std::error::Error for Problem {}
