//! Which cards of a list are its commanders. Many programs have no mark for one, and keep it apart from the deck.

use super::list::{Doubt, total};
use super::sideboard::COMMANDER_DECK;
use super::{Catalog, DeckList, Entry, Problem, Role, Section, commander, companion, partner};

/// 702.124g
const MAX_COMMANDERS: u32 = 2;

/// Marks the commanders, if the list does not, and counts them in the main deck (903.5a). If the list gives no one or two
/// cards for that, none is left marked.
pub(super) fn designate(catalog: &Catalog<'_>, list: &mut DeckList) -> Result<(), Problem> {
    if list.marked(Role::Commander).next().is_none() {
        find_unmarked(catalog, list)?;
    }
    let outcome = count(catalog, list);
    for entry in list.entries.iter_mut().filter(|entry| entry.role == Some(Role::Commander)) {
        entry.section = Section::Main;
        entry.role = entry.role.filter(|_| outcome.is_ok());
    }
    outcome
}

fn count(catalog: &Catalog<'_>, list: &DeckList) -> Result<(), Problem> {
    let marked = total(list.marked(Role::Commander));
    if marked > MAX_COMMANDERS {
        let message = format!(
            "{marked} cards are marked as commanders, and a deck has one or two; a Commander heading covers the cards \
             as far as a blank line"
        );
        let line = list.marked(Role::Commander).next().map(|entry| entry.line);
        return Err(Problem { line, ..Problem::new(message).breaking("702.124g") });
    }
    let copies = list.marked(Role::Commander).flat_map(|entry| std::iter::repeat_n(entry, entry.count as usize));
    match copies.collect::<Vec<_>>()[..] {
        [one, other] if catalog.name_of(one) == catalog.name_of(other) => {
            Err(Problem::of_card(other.line, &catalog.name_of(other), "is given twice as a commander")
                .breaking("903.5b"))
        }
        _ => Ok(()),
    }
}

fn find_unmarked(catalog: &Catalog<'_>, list: &mut DeckList) -> Result<(), Problem> {
    let groups = groups_apart(list);
    let readings: Vec<_> = groups.iter().map(|group| read(catalog, list, group)).collect();
    let mut found = groups.iter().zip(&readings).filter_map(|(group, it)| Some((group, it.as_ref().ok()?)));
    let Some((group, commanders)) = found.next() else {
        let sideboard = list.size(Section::Sideboard);
        let cause = readings.iter().find_map(|it| it.clone().err()?);
        let cause = cause.or((sideboard > 0).then(|| format!("its sideboard has {sideboard} cards")));
        let cause = cause.map(|cause| format!(", and {cause}")).unwrap_or_default();
        let message = format!("the list names no commander{cause}; put one under the heading Commander");
        return Err(Problem::new(message).breaking("903.3"));
    };
    if found.any(|(_, others)| others.iter().all(|other| !commanders.contains(other))) {
        let entry = &list.entries[commanders[0]];
        let name = catalog.name_of(entry);
        let message =
            format!("\"{name}\" was taken for the commander; if that is wrong, write Commander above the right one");
        list.doubts.push(Doubt { line: entry.line, message, if_card: None });
    }
    for index in group {
        let entry = &mut list.entries[*index];
        if commanders.contains(index) {
            entry.role = Some(Role::Commander);
        } else {
            entry.section = Section::Sideboard;
        }
    }
    Ok(())
}

/// The positions of the entries in each place where commanders are kept, the likeliest first: after the last blank line,
/// in the sideboard, and before the first blank line.
fn groups_apart(list: &DeckList) -> Vec<Vec<usize>> {
    let entries = &list.entries;
    let cards: Vec<usize> = (0..entries.len()).filter(|&it| entries[it].section != Section::Aside).collect();
    let parts: Vec<&[usize]> = cards.chunk_by(|_, &next| !entries[next].follows_blank).collect();
    let (first, last) = if let [first, .., last] = parts[..] { (first, last) } else { Default::default() };
    let sideboard: Vec<usize> = cards.iter().copied().filter(|&it| entries[it].section == Section::Sideboard).collect();
    let is_of_one_section = |group: &&[usize]| group.iter().all(|&it| entries[it].section == entries[group[0]].section);
    let groups = [last, &sideboard, first].into_iter().filter(|group| !group.is_empty());
    groups.filter(is_of_one_section).map(<[usize]>::to_vec).collect()
}

/// The commanders of a group that holds only those and a companion. Otherwise, if it comes near that, what is amiss.
fn read(catalog: &Catalog<'_>, list: &DeckList, group: &[usize]) -> Result<Vec<usize>, Option<String>> {
    let entry = |index: &usize| &list.entries[*index];
    if total(group.iter().map(entry)) > MAX_COMMANDERS + 1 {
        return Err(None);
    }
    let cause = |entry: &Entry, fault| Some(format!("\"{}\" on line {} {fault}", catalog.name_of(entry), entry.line));
    let (mut commanders, mut unknown, mut has_companion) = (Vec::new(), Vec::new(), None);
    for index in group {
        match catalog.card_of(entry(index)).map(|id| (id, catalog.pool.card(id))) {
            _ if entry(index).role == Some(Role::Companion) => has_companion = Some(entry(index)),
            None => unknown.push(*index),
            Some((_, card)) if companion::is_companion(card) => has_companion = Some(entry(index)),
            Some((id, card)) if commander::can_lead(catalog.pool, id) || partner::is_background(card) => {
                commanders.push(*index);
            }
            Some(_) => return Err(cause(entry(index), "cannot be one")),
        }
    }
    // Only the size of the deck can tell what an unknown or unfinished card is there for.
    let within = total(group.iter().map(entry).filter(|it| it.section == Section::Main));
    let size = list.size(Section::Main) - within + total(commanders.iter().map(entry));
    if size + total(unknown.iter().map(entry)) == COMMANDER_DECK {
        commanders.append(&mut unknown);
    } else if let Some(index) = unknown.first().filter(|_| size != COMMANDER_DECK || commanders.is_empty()) {
        return Err(cause(entry(index), "is unknown or unfinished"));
    }
    match total(commanders.iter().map(entry)) {
        0 => Err(has_companion.and_then(|entry| cause(entry, "is a companion"))),
        1..=MAX_COMMANDERS => Ok(commanders),
        _ => Err(None),
    }
}
