//! Whether a blank line starts a sideboard that has no heading. Magic Online marks one so, and people also leave a line
//! between the parts of a deck, so the sizes must tell.

use super::list::{DeckList, Doubt, Entry, Role, Section, total};

/// The sizes of 100.2a, 100.2b, 100.4a and 903.5a.
const CONSTRUCTED_DECK: u32 = 60;
pub(super) const LIMITED_DECK: u32 = 40;
const FULL_SIDEBOARD: u32 = 15;
pub(super) const COMMANDER_DECK: u32 = 100;

/// What the blank lines of a list can mean, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blanks {
    /// The list names its sideboard.
    #[default]
    ForLooks,
    /// It has headings, and so would be expected to.
    AmongHeadings,
    /// Nothing else parts its cards.
    Alone,
}

pub(super) fn is_whole_deck(size: u32) -> bool {
    size == LIMITED_DECK || size >= CONSTRUCTED_DECK
}

pub(super) fn are_usual_sizes(main: u32, side: u32) -> bool {
    main == CONSTRUCTED_DECK && side <= FULL_SIDEBOARD
}

/// Takes back any sideboard that only a blank line started.
pub(super) fn rejoin(list: &mut DeckList) {
    if list.blanks != Blanks::ForLooks {
        list.entries.iter_mut().filter(|it| it.section == Section::Sideboard).for_each(|it| it.section = Section::Main);
    }
}

/// In Commander, a blank line starts the sideboard only if the cards above it make a whole deck with the commanders.
pub(super) fn find_in_commander(list: &mut DeckList) {
    if list.blanks == Blanks::ForLooks {
        return;
    }
    let mut above = total(list.marked(Role::Commander));
    let others = list.entries.iter_mut().filter(|it| it.section == Section::Main && it.role.is_none());
    let below = others.skip_while(|entry| {
        let starts = entry.follows_blank && above == COMMANDER_DECK;
        above = above.saturating_add(entry.count);
        !starts
    });
    below.for_each(|entry| entry.section = Section::Sideboard);
}

/// Puts the cards that follow a blank line in the sideboard or in the main deck, and says so if they could be either.
pub(super) fn find(list: &mut DeckList, is_land: impl Fn(&Entry) -> bool) -> Option<Doubt> {
    if list.blanks == Blanks::ForLooks {
        return None;
    }
    rejoin(list);
    let mut cards: Vec<&mut Entry> = list.entries.iter_mut().filter(|it| it.section == Section::Main).collect();
    let whole = total(cards.iter().map(|entry| &**entry));
    // Where each part after the first starts, and how many cards are above it.
    let (mut starts, mut above) = (Vec::new(), 0_u32);
    for (index, entry) in cards.iter().enumerate() {
        starts.extend((entry.follows_blank && index > 0).then_some((index, above)));
        above = above.saturating_add(entry.count);
    }
    let fits_constructed = |main: u32| main >= CONSTRUCTED_DECK && whole - main <= FULL_SIDEBOARD;
    let &(start, main) = starts.iter().find(|(_, main)| fits_constructed(*main)).or(starts.last())?;
    let (side, is_halved) = (whole - main, starts.len() == 1 && list.blanks == Blanks::Alone);
    let has_lands = |part: &[&mut Entry]| part.iter().any(|entry| is_land(entry));
    let are_lands_last = !has_lands(&cards[..start]) && has_lands(&cards[start..]);

    let (is_sideboard, is_sure) = if whole == COMMANDER_DECK {
        // Magic Online keeps commanders in the sideboard.
        (false, are_lands_last || !is_halved || main < LIMITED_DECK)
    } else if fits_constructed(main) {
        (true, !are_lands_last && (is_halved || side == FULL_SIDEBOARD))
    } else if are_lands_last {
        (false, true)
    } else if !is_halved {
        (false, whole == CONSTRUCTED_DECK || !is_whole_deck(main))
    } else if whole == CONSTRUCTED_DECK || main < LIMITED_DECK && (whole >= LIMITED_DECK || side > FULL_SIDEBOARD) {
        (false, main < LIMITED_DECK)
    } else {
        (true, main == LIMITED_DECK && side <= FULL_SIDEBOARD)
    };
    if is_sideboard {
        cards[start..].iter_mut().for_each(|entry| entry.section = Section::Sideboard);
    }
    let (taken, remedy) = match is_sideboard {
        true => ("the sideboard", "remove the blank line above"),
        false => ("part of the main deck", "write Sideboard above them"),
    };
    let cards_were =
        if side == 1 { "card from here on was".to_owned() } else { format!("{side} cards from here on were") };
    let message = format!("the {cards_were} taken for {taken}; if that is wrong, {remedy}");
    (!is_sure).then(|| Doubt { line: cards[start].line, message, if_card: None })
}
