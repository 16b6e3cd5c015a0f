//! Reads and writes a deck's list, and says what is wrong with it.

use std::collections::BTreeSet;

use cardwright_bots::{Catalog, DeckList, Problem, Role, Row, copies_allowed, list_of};
use cardwright_engine::{Pool, Variant};
use cardwright_files::name_key;
use cardwright_gallery::Entry;
use cardwright_ir::{Card, CardSet, Unfinished};
use serde::Serialize;

use super::advice::{FEWEST_LANDS, is_land};
use super::{CardIndex, CardInfo, Copies, DeckBuilder, Supply, WorkingDeck, sentence};

/// The sizes of 100.2b, 100.2a, 100.4a and 903.5a.
const LIMITED_DECK: u32 = 40;
const CONSTRUCTED_DECK: u32 = 60;
const FULL_SIDEBOARD: u32 = 15;
const COMMANDER_DECK: u32 = 100;
/// How many unknown names are given a near one, since each is compared with every card's.
const MAX_SUGGESTIONS: usize = 8;

/// What there is to say of a deck.
#[derive(Debug, Serialize)]
pub struct Review {
    /// Each of its cards that is known, under the name that the deck has for it.
    pub cards: Vec<(String, CardInfo)>,
    /// How many cards it is meant to have.
    pub size: u32,
    /// What keeps it from being played.
    pub errors: Vec<Fault>,
    /// The rules of deck construction that it breaks, which do not.
    pub warnings: Vec<Fault>,
    /// The deck as a plain list.
    pub list: String,
}

/// Something that is wrong with a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// The card at fault, if it is one card.
    pub card: Option<String>,
    /// A whole sentence.
    pub message: String,
}

impl Fault {
    fn of(card: Option<&str>, message: String) -> Self {
        Self { card: card.map(str::to_owned), message }
    }
}

impl From<Problem> for Fault {
    /// The person sees no lines.
    fn from(mut problem: Problem) -> Self {
        problem.line = None;
        Self { message: sentence(&problem.to_string()), card: problem.card }
    }
}

impl<'a> DeckBuilder<'a> {
    /// What keeps a deck from being played.
    pub fn problems(&self, deck: &WorkingDeck) -> Vec<Fault> {
        match deck.clone().tidy() {
            Ok(deck) => self.faults(&deck).0,
            Err(message) => vec![Fault::of(None, message)],
        }
    }

    /// The cards of a deck that are not owned, or not so many times.
    pub fn strangers(&self, deck: &WorkingDeck) -> Vec<Fault> {
        let Supply::Owned(owned) = self.supply else { return Vec::new() };
        let fault = |(name, &copies): (&String, &u32)| {
            let card = self.card(name).filter(|card| card.name.as_str() == name);
            let message = match (card, owned.get(name).copied().unwrap_or(0)) {
                (Some(card), owned) if card.is_basic_land() || copies <= owned => return None,
                (_, 0) => format!("\"{name}\" is not among your cards."),
                (None, _) => format!("\"{name}\" can no longer be played."),
                (_, owned) => format!("The deck has {copies} of \"{name}\", and you have only {owned}."),
            };
            Some(Fault::of(Some(name), message))
        };
        let commanders = (!deck.commanders.is_empty()).then(|| Fault::of(None, "This deck has no commander.".into()));
        deck.main.iter().filter_map(fault).chain(commanders).collect()
    }

    pub(super) fn review(&self, deck: &WorkingDeck) -> Review {
        let names: BTreeSet<&str> = deck.entries().map(|(name, _)| name).collect();
        let cards = names.into_iter().filter_map(|name| Some((name.to_owned(), self.describe(name)?))).collect();
        let (errors, warnings) = self.faults(deck);
        Review { cards, size: self.size_for(deck), errors, warnings, list: self.list(deck) }
    }

    pub(super) fn size_for(&self, deck: &WorkingDeck) -> u32 {
        match (self.supply, deck.rules) {
            (Supply::Owned(_), _) => LIMITED_DECK,
            (Supply::Any(_), Variant::Commander) => COMMANDER_DECK,
            (Supply::Any(_), _) => CONSTRUCTED_DECK,
        }
    }

    /// The errors, and the warnings.
    fn faults(&self, deck: &WorkingDeck) -> (Vec<Fault>, Vec<Fault>) {
        let (size, least) = (deck.size(), self.size_for(deck));
        let too_small = (size < least).then(|| {
            let cards = if size == 1 { "card" } else { "cards" };
            Fault::of(None, format!("The deck has {size} {cards}, and needs at least {least}."))
        });
        if let Supply::Owned(_) = self.supply {
            let lands = self.playing(deck).into_iter().filter(|card| is_land(card)).count() as u32;
            let few = format!("The deck has few lands: {lands}, where most decks of {least} have 17.");
            let few = (too_small.is_none() && lands * 100 < size * FEWEST_LANDS).then(|| Fault::of(None, few));
            return (self.strangers(deck).into_iter().chain(too_small).collect(), few.into_iter().collect());
        }
        let checked = DeckList::parse(&self.list(deck)).map_err(|it| sentence(&it.to_string())).and_then(|list| {
            let pool = self.link_for(&list)?;
            Ok(Catalog::new(&pool).check_for(&list, deck.rules))
        });
        let verdict = match checked {
            Ok(verdict) => verdict,
            Err(message) => return (vec![Fault::of(None, message)], Vec::new()),
        };
        let mut errors: Vec<Fault> = verdict.errors.into_iter().map(Fault::from).collect();
        if deck.rules == Variant::Commander && deck.commanders.is_empty() {
            errors.retain(|fault| fault.card.is_some());
            errors.insert(0, Fault::of(None, "The deck needs a commander (rule 903.3).".into()));
        }
        // The others are about the text of a list, or a size that is told below.
        let warnings = verdict.warnings.into_iter().filter(|it| it.card.is_some() || it.rule.is_some());
        let mut warnings: Vec<Fault> = warnings.map(Fault::from).collect();
        if deck.rules != Variant::Commander {
            warnings.extend(too_small.filter(|_| size > 0).into_iter().chain(self.excesses(deck)));
        }
        (errors, warnings)
    }

    fn excesses(&self, deck: &WorkingDeck) -> Vec<Fault> {
        let mut copies = Copies::new();
        deck.entries().for_each(|(name, count)| *copies.entry(name.to_owned()).or_default() += count);
        let too_many = copies.iter().filter_map(|(name, &count)| {
            let most = copies_allowed(self.card(name)?, deck.rules);
            let message = format!("There are {count} of \"{name}\", and the limit is {most} (rule 100.2a).");
            (count > most).then(|| Fault::of(Some(name), message))
        });
        let side: u32 = deck.sideboard.values().sum();
        let message = format!("The sideboard has {side} cards, and the limit is {FULL_SIDEBOARD} (rule 100.4a).");
        too_many.chain((side > FULL_SIDEBOARD).then(|| Fault::of(None, message))).collect()
    }

    /// The deck as a plain list. Owned cards that it leaves out are its sideboard.
    pub fn list(&self, deck: &WorkingDeck) -> String {
        let sideboard = match self.supply {
            Supply::Owned(owned) => {
                let unused = |name, count: u32| count.saturating_sub(deck.main.get(name).copied().unwrap_or(0));
                owned.iter().map(|(name, &count)| (name.clone(), unused(name, count))).filter(|it| it.1 > 0).collect()
            }
            Supply::Any(_) => deck.sideboard.clone(),
        };
        let rows = [&deck.commanders, &deck.main, &sideboard].map(|copies| {
            copies.iter().map(|(name, &count)| (count, name.as_str(), self.card(name))).collect::<Vec<Row<'_>>>()
        });
        let headings = [("Name", &deck.name), ("Description", &deck.description)];
        let headings =
            headings.iter().filter(|it| !it.1.is_empty()).map(|(label, text)| format!("// {label}: {text}\n"));
        headings.collect::<String>() + &list_of(rows)
    }

    /// The deck of a list, with what is in doubt. A name that is no playable card's stays in it, to be mended.
    ///
    /// # Errors
    ///
    /// When the text is no list.
    pub fn read(&self, text: &str, rules: Variant) -> Result<(WorkingDeck, Vec<String>), String> {
        // Pasted text is folded as a file's is.
        let text = cardwright_files::decode(text.as_bytes()).map_err(|it| format!("That is not a deck list: {it}."))?;
        self.deck_of(&DeckList::parse(&text).map_err(|it| format!("That is not a deck list: {it}."))?, rules)
    }

    /// Likewise, of a list that has been parsed.
    ///
    /// # Errors
    ///
    /// When it has no cards.
    pub fn deck_of(&self, list: &DeckList, rules: Variant) -> Result<(WorkingDeck, Vec<String>), String> {
        let rules = match self.supply {
            Supply::Owned(_) => Variant::Ordinary,
            Supply::Any(_) if list.marked(Role::Commander).next().is_some() => Variant::Commander,
            Supply::Any(_) => rules,
        };
        let pool = self.link_for(list)?;
        let verdict = Catalog::new(&pool).check_for(list, rules);
        let mut deck = WorkingDeck { rules, ..WorkingDeck::of(&verdict.deck, &pool) };
        let problems = verdict.errors.iter().map(|it| (it, true)).chain(verdict.warnings.iter().map(|it| (it, false)));
        let mut unplayable = BTreeSet::new();
        for (problem, is_main) in problems.filter(|(it, _)| it.rule.is_none()) {
            let Some(name) = problem.card.as_ref().filter(|name| pool.find(name).is_none()) else { continue };
            let Some(position) = (0..list.entries.len()).find(|at| {
                let entry = &list.entries[*at];
                Some(entry.line) == problem.line && entry.name.starts_with(name) && !unplayable.contains(at)
            }) else {
                continue;
            };
            unplayable.insert(position);
            let entry = &list.entries[position];
            let copies = match is_main {
                true if verdict.commanders.contains(name) => &mut deck.commanders,
                true => &mut deck.main,
                false => &mut deck.sideboard,
            };
            *copies.entry(name.replace(char::is_control, " ")).or_default() += entry.count;
        }
        if deck.entries().next().is_none() {
            return Err("That list has no cards.".to_owned());
        }
        if let Supply::Owned(_) = self.supply {
            deck.sideboard.clear();
        }
        let doubts = verdict.warnings.iter().filter(|it| it.line.is_some() && it.card.is_none() && it.rule.is_none());
        Ok((deck.tidy()?, doubts.map(|doubt| sentence(&doubt.to_string())).collect()))
    }

    /// The playable card with a name.
    pub(super) fn card(&self, name: &str) -> Option<&'a Card> {
        let printed = self.find(name)?.1.printed();
        printed.unfinished.is_none().then_some(printed.card)
    }

    /// A pool of a list's cards, and of those most like its unknown names, so that they can be suggested.
    fn link_for(&self, list: &DeckList) -> Result<Pool, String> {
        // A list has other spellings than its cards' names, and those alone are no reason to read the real cards.
        let is_served = list.unknown_names(|name| self.cards.find(name).is_some()).next().is_none();
        let indexes: Vec<&CardIndex> =
            [self.cards].into_iter().chain((!is_served).then(|| self.real()).flatten()).collect();
        let find = |name: &str| indexes.iter().find_map(|index| index.find(name));
        let unknown = list.unknown_names(|name| find(name).is_some()).take(MAX_SUGGESTIONS);
        let near = unknown.flat_map(|name| indexes.iter().filter_map(move |index| nearest(index, name)));
        self.link(near.chain(list.spellings().filter_map(find)))
    }

    /// A pool of some cards, to be checked and not to be played.
    pub(super) fn link<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>) -> Result<Pool, String> {
        let (mut set, mut seen) = (CardSet::new(Vec::new(), self.cards.subtypes().to_vec()), BTreeSet::new());
        for entry in entries.into_iter().filter(|entry| seen.insert(entry.name().to_owned())) {
            match entry.printed().unfinished {
                Some(reason) => set.unfinished.push(Unfinished::new(entry.name(), reason.to_owned())),
                None => set.cards.push(entry.printed().card.clone()),
            }
        }
        Pool::link([set]).map_err(|error| sentence(&error.to_string()))
    }
}

fn nearest<'i>(index: &'i CardIndex, name: &str) -> Option<&'i Entry> {
    let key = name_key(name);
    let rivals = index.entries().iter().filter(|entry| entry.name().len().abs_diff(name.len()) <= 3);
    rivals.min_by_key(|entry| strsim::levenshtein(&key, &entry.name().to_lowercase()))
}
