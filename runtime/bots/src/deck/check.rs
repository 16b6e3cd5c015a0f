//! From a list to the deck that a game starts with, and what is wrong with it.

use cardwright_engine::Variant;
use cardwright_ir::Types;

use super::catalog::{Listing, shown};
use super::list::Doubt;
use super::sideboard::{self, LIMITED_DECK};
use super::{
    Catalog, Deck, DeckList, Entry, Problem, Role, Section, Sizes, Verdict, commander, companion, designation,
};

/// A suggestion compares a name with every card's, so only this many are made for a list.
pub(super) const MAX_SUGGESTIONS: usize = 40;

impl Catalog<'_> {
    /// Looks up every card of a list, for a game by the ordinary rules.
    pub fn check(&self, list: &DeckList) -> Verdict {
        self.check_for(list, Variant::Ordinary)
    }

    /// Looks up every card of a list, for a game by some rules.
    ///
    /// A faulty card outside the deck is left out with a warning. A broken rule of deck construction is a warning too,
    /// until [`Verdict::enforce_rules`]; but a deck for Commander cannot be played without one or two commanders.
    pub fn check_for(&self, list: &DeckList, variant: Variant) -> Verdict {
        let (name, description) = (list.name.clone().unwrap_or_default(), list.description.clone());
        let mut verdict = Verdict { deck: Deck { name, description, ..Deck::default() }, ..Verdict::default() };
        let mut list = self.settle(list, variant, &mut verdict);
        self.divide(&mut list, variant, &mut verdict);
        verdict.sizes = Sizes { main: list.size(Section::Main), sideboard: list.size(Section::Sideboard) };
        self.gather(&list, &mut verdict);
        match verdict.sizes.main {
            0 => verdict.errors.push(Problem::new("the main deck has no cards".to_owned())),
            _ if variant == Variant::Commander => commander::check(self, &list, &mut verdict),
            _ => {}
        }
        companion::check(self, &list, variant, &mut verdict);

        verdict.warnings.extend(self.doubts(list));
        if variant != Variant::Commander && (1..LIMITED_DECK).contains(&verdict.sizes.main) {
            verdict.warnings.push(Problem::new(format!("the main deck has fewer than {LIMITED_DECK} cards")));
        }
        verdict.warnings.sort_by_key(|warning| (warning.line.is_none(), warning.line));
        verdict
    }

    /// The places where a list could be read in another way.
    pub(super) fn doubts(&self, list: DeckList) -> impl Iterator<Item = Problem> {
        let holds = |doubt: &Doubt| doubt.if_card.as_ref().is_none_or(|name| self.pool.find(name).is_some());
        list.doubts.into_iter().filter(holds).map(|it| Problem { line: Some(it.line), ..Problem::new(it.message) })
    }

    /// The list as it reads to someone who knows the cards: which numbers are parts of names, and which lines are titles.
    pub(super) fn settle(&self, list: &DeckList, variant: Variant, verdict: &mut Verdict) -> DeckList {
        let mut list = list.clone();
        let (mut comparisons, mut follows_blank) = (0..MAX_SUGGESTIONS, false);
        for mut entry in std::mem::take(&mut list.entries) {
            let (line, is_known) = (entry.line, self.look_up_entry(&entry).is_some());
            let mut doubt = |message| list.doubts.push(Doubt { line, message, if_card: None });
            let is_whole = |(text, _): &mut (String, u32)| {
                self.pool.find(text).is_some() || !is_known && self.look_up(text).is_some()
            };
            let has_role = entry.role.is_some_and(|role| role == Role::Companion || variant == Variant::Commander);
            let may_be_title = !is_known && entry.may_be_title && !has_role;
            if let Some(whole) = entry.uncounted.take_if(is_whole) {
                (entry.name, entry.count) = whole;
            } else if may_be_title && comparisons.next().is_some() && !self.is_slip(&entry.name) {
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
        list
    }

    /// Gives each entry the section and the role that it has under these rules.
    fn divide(&self, list: &mut DeckList, variant: Variant, verdict: &mut Verdict) {
        if variant == Variant::Commander {
            sideboard::rejoin(list);
            companion::set_aside(self, list);
            // Of an empty list, it is enough to say that.
            verdict.errors.extend(designation::designate(self, list).err().filter(|_| !list.entries.is_empty()));
            sideboard::find_in_commander(list);
            companion::find_unmarked(self, list);
        } else {
            list.entries.iter_mut().for_each(|entry| _ = entry.role.take_if(|role| *role == Role::Commander));
            let is_land = |entry: &Entry| {
                self.card_of(entry).is_some_and(|card| self.pool.card(card).faces[0].types.contains(Types::LAND))
            };
            let doubt = sideboard::find(list, is_land);
            list.doubts.extend(doubt);
            companion::set_aside(self, list);
        }
    }

    /// Fills the deck with the cards that can be played, and reports the others.
    fn gather(&self, list: &DeckList, verdict: &mut Verdict) {
        for entry in list.entries.iter().filter(|entry| entry.section != Section::Aside || entry.role.is_some()) {
            let listing = self.look_up_entry(entry);
            if let Some(Listing::Playable(card)) = listing {
                let cards = match entry.section {
                    Section::Main if entry.role == Some(Role::Commander) => &mut verdict.deck.commanders,
                    Section::Main => &mut verdict.deck.cards,
                    Section::Sideboard => &mut verdict.deck.sideboard,
                    Section::Aside => continue,
                };
                cards.extend(std::iter::repeat_n(card, entry.count as usize));
                continue;
            }
            verdict.has_unknown_names |= listing.is_none();
            let suggests = verdict.errors.len() + verdict.warnings.len() < MAX_SUGGESTIONS;
            let problem = Problem { line: Some(entry.line), ..self.refusal(&entry.name, listing, suggests) };
            let (problems, place) = match entry.section {
                Section::Main => (&mut verdict.errors, ""),
                Section::Sideboard => (&mut verdict.warnings, "in the sideboard, "),
                Section::Aside => (&mut verdict.warnings, "the companion "),
            };
            problems.push(Problem { message: format!("{place}{}", problem.message), ..problem });
        }
    }
}
