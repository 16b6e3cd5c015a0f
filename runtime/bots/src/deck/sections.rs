//! From the lines of a list to its sections: what its headings cover.

use super::heading::{Heading, board_mentioned, stated_size};
use super::line::{CardLine, Counted};
use super::list::{DeckList, Doubt, Role, Section};
use super::sideboard::{self, Blanks};

/// What a line of a list is.
pub(super) enum Item {
    Blank,
    Comment,
    /// A comment that speaks of a board, and so may head it.
    Mention(String),
    /// With its text, unless it was in a comment.
    Heading(Heading, Option<String>),
    Card(Box<CardLine>),
    Doubt(String),
}

#[derive(Default)]
struct Assembler {
    list: DeckList,
    /// The latest heading that was not a category, the size that it states, and how many cards it has had.
    under: Option<(Heading, Option<u32>, u32)>,
    /// That heading was followed at once by a category, so that later ones belong to it too.
    has_categories: bool,
    follows_blank: bool,
    /// How many cards have a count that is plain, one that could be something else, and none.
    counted: [usize; 3],
    has_column_of_counts: bool,
    main_size: u32,
}

/// Adds the cards of `items`, each of which has its line's number, to `list`.
pub(super) fn assemble(list: DeckList, mut items: Vec<(usize, Item)>) -> DeckList {
    find_own_categories(&mut items);
    let mut assembler = Assembler { list, ..Assembler::default() };
    assembler.list.blanks = Blanks::Alone;
    for counted in items.iter().filter_map(|(_, item)| Some(item.card()?.counted)) {
        assembler.counted[match counted {
            Counted::Plainly | Counted::InAColumn => 0,
            Counted::AtTheEnd | Counted::LikeAHeading => 1,
            Counted::Not => 2,
        }] += 1;
        assembler.has_column_of_counts |= counted == Counted::InAColumn;
    }
    for (index, (line, item)) in items.iter().enumerate() {
        assembler.add(*line, item, &items[index + 1..]);
    }
    assembler.list.entries.retain(|entry| entry.count > 0);
    sideboard::find(&mut assembler.list, |_| false);
    assembler.list
}

impl Item {
    fn card(&self) -> Option<&CardLine> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

/// Whether the cards at the start of `below` are `size` in all or by name, as far as a blank line or a heading.
fn begins_with_group_of(size: u32, below: &[(usize, Item)]) -> bool {
    let below = below.iter().map(|(_, item)| item).skip_while(|item| matches!(item, Item::Blank));
    let cards = below.map_while(|item| item.card().filter(|card| card.counted != Counted::LikeAHeading));
    let (names, copies) =
        cards.fold((0, 0), |(names, copies), card| (names + 1, card.entry.count.saturating_add(copies)));
    names > 0 && (size == copies || size == names)
}

/// `Ramp (8)` is a heading if eight cards follow it.
fn find_own_categories(items: &mut [(usize, Item)]) {
    for index in 0..items.len() {
        if let Some(CardLine { entry, counted: Counted::LikeAHeading, .. }) = items[index].1.card()
            && begins_with_group_of(entry.count, &items[index + 1..])
        {
            items[index].1 = Item::Heading(Heading::Category, entry.uncounted.clone().map(|(text, _)| text));
        }
    }
}

impl Assembler {
    fn add(&mut self, line: usize, item: &Item, below: &[(usize, Item)]) {
        if let Item::Mention(text) | Item::Heading(Heading::Category, Some(text)) = item
            && self.enter_mentioned_board(text, line, below)
        {
            return;
        }
        // A heading of one or two cards often has none after it to say that the deck has begun.
        self.under.take_if(|&mut (heading, size, cards)| {
            let is_over = matches!(item, Item::Blank | Item::Comment) || size.is_some_and(|size| cards >= size);
            heading.role().is_some() && cards > 0 && is_over
        });
        match item {
            Item::Blank => self.follows_blank = true,
            Item::Comment | Item::Mention(_) if self.follows_blank && !self.list.entries.is_empty() => self.signpost(),
            Item::Comment | Item::Mention(_) | Item::Heading(Heading::Total, _) => {}
            Item::Heading(heading, text) => self.enter(*heading, text.as_deref(), line, below),
            Item::Card(card) => self.add_card(card, below),
            Item::Doubt(message) => self.doubt(line, message.clone()),
        }
    }

    fn doubt(&mut self, line: usize, message: String) {
        self.list.doubts.push(Doubt { line, message, if_card: None });
    }

    /// Something other than a blank line parts the cards.
    fn signpost(&mut self) {
        self.list.blanks = self.list.blanks.min(Blanks::AmongHeadings);
    }

    /// Takes `Sideboard vs control` for a heading if a whole deck is above it, and says whether it did.
    fn enter_mentioned_board(&mut self, text: &str, line: usize, below: &[(usize, Item)]) -> bool {
        let Some((section, is_first)) = board_mentioned(text) else { return false };
        let (board, items) = (Heading::Cards(section), || below.iter().map(|(_, item)| item));
        let group =
            items().take_while(|item| !matches!(item, Item::Heading(Heading::Cards(_) | Heading::Commander, _)));
        let unplaced = group.filter_map(Item::card).filter(|card| card.section.is_none());
        let copies = unplaced.fold(0, |sum, card| card.entry.count.saturating_add(sum));
        if copies == 0 || self.under.is_some_and(|(heading, ..)| heading == board) {
            return false;
        }
        let is_named_below = items().any(|item| match item {
            Item::Heading(heading, _) => *heading == board,
            _ => item.card().is_some_and(|card| card.section == Some(section)),
        });
        let name = if section == Section::Sideboard { "Sideboard" } else { "Maybeboard" };
        let is_heading = sideboard::is_whole_deck(self.main_size) && (is_first || !is_named_below);
        if is_heading {
            self.enter(board, None, line, below);
            if !is_first || !sideboard::are_usual_sizes(self.main_size, copies) {
                self.doubt(line, format!("\"{text}\" was taken to mean {name}; if that is wrong, remove it"));
            }
        } else if !is_named_below && (is_first || self.main_size > 0) {
            self.doubt(line, format!("\"{text}\" was not taken to mean {name}; if it does, write only that word"));
        }
        is_heading
    }

    fn enter(&mut self, heading: Heading, text: Option<&str>, line: usize, below: &[(usize, Item)]) {
        self.signpost();
        self.follows_blank = false;
        let size = text.and_then(stated_size);
        if let Some(text) = text.filter(|text| !text.starts_with('[') && !text.ends_with(':')) {
            let name = text.trim_matches(|it: char| !it.is_alphabetic());
            let message = format!("\"{text}\" was taken for a heading; if it is the card, write a count before it");
            self.list.doubts.push(Doubt { line, message, if_card: Some(name.to_owned()) });
        }
        if let Some(size) = size {
            self.check_size(size, line, below);
        }
        if heading != Heading::Category {
            (self.under, self.has_categories) = (Some((heading, size, 0)), false);
            return;
        }
        match self.under {
            None | Some((Heading::Cards(Section::Main) | Heading::About, ..)) => {}
            Some((Heading::Commander, ..)) => self.under = None,
            Some((Heading::Companion | Heading::Tokens, _, 1..)) => self.under = None,
            Some((_, _, 0)) => self.has_categories = true,
            Some((_, Some(size), cards)) if cards < size => {}
            Some((_, Some(_), _)) if !sideboard::is_whole_deck(self.main_size) => self.under = None,
            Some((_, None, _)) if self.has_categories => {}
            // Sites sort the sideboard in among the categories, and people also divide a sideboard.
            Some((_, None, _)) if sideboard::is_whole_deck(self.main_size) => {
                self.doubt(line, "this group was left out of the main deck; if it belongs, write Deck above it".into());
            }
            Some(_) => {
                self.under = None;
                self.doubt(
                    line,
                    "this group was put in the main deck; if it does not belong, remove its heading".into(),
                );
            }
        }
    }

    /// A list that was copied in part shows it by its headings.
    fn check_size(&mut self, size: u32, line: usize, below: &[(usize, Item)]) {
        let group = below.iter().map(|(_, item)| item).take_while(|item| !matches!(item, Item::Heading(..)));
        let copies = group.filter_map(Item::card).fold(0, |sum, card| card.entry.count.saturating_add(sum));
        if copies > 0 && copies != size && !begins_with_group_of(size, below) {
            self.doubt(line, format!("the heading says {size} cards, and {copies} follow it"));
        }
    }

    fn add_card(&mut self, card: &CardLine, below: &[(usize, Item)]) {
        let mut entry = card.entry.clone();
        let heading = self.under.as_mut().map(|(heading, _, cards)| {
            *cards = cards.saturating_add(entry.count);
            *heading
        });
        entry.section = card.section.unwrap_or(match heading {
            Some(Heading::Cards(section)) => section,
            Some(Heading::Tokens | Heading::Companion) => Section::Aside,
            _ => Section::Main,
        });
        let headed = heading.and_then(Heading::role).filter(|_| card.section.is_none());
        // A maybeboard holds cards that were only thought of.
        entry.role = entry.role.or(headed).filter(|role| match role {
            Role::Commander => entry.section != Section::Aside,
            Role::Companion => heading != Some(Heading::Cards(Section::Aside)),
        });
        if entry.section == Section::Main {
            self.main_size = self.main_size.saturating_add(entry.count);
        } else if entry.section == Section::Sideboard {
            self.list.blanks = Blanks::ForLooks;
        } else if heading == Some(Heading::Tokens) {
            let message = format!("\"{}\" is a card, but is under Tokens and so was left out", entry.name);
            self.list.doubts.push(Doubt { line: entry.line, message, if_card: Some(entry.name.clone()) });
        }
        entry.follows_blank = std::mem::take(&mut self.follows_blank);

        let [plain, trailing, uncounted] = self.counted;
        let is_odd = match card.counted {
            Counted::Plainly | Counted::InAColumn => false,
            Counted::AtTheEnd | Counted::LikeAHeading => trailing <= plain + uncounted,
            Counted::Not => uncounted <= plain + trailing,
        };
        let mut next = below.iter().map(|(_, item)| item).filter(|item| !matches!(item, Item::Blank));
        let heads_a_group = (entry.follows_blank || self.list.entries.iter().all(|it| it.may_be_title))
            && next.next().is_some_and(|item| !matches!(item, Item::Doubt(_)));
        entry.may_be_title = is_odd && heads_a_group;
        entry.has_odd_count = is_odd && (card.counted != Counted::Not || self.has_column_of_counts);
        entry.has_odd_count &= card.doubt.is_none();
        card.doubt.iter().for_each(|doubt| self.doubt(entry.line, doubt.clone()));
        for name in card.beside.iter().filter(|name| **name != entry.name) {
            let message = format!("\"{name}\" is in a further column, and was left out; give it a line of its own");
            entry.beside.push(Doubt { line: entry.line, message, if_card: Some(name.clone()) });
        }
        self.list.entries.push(entry);
    }
}
