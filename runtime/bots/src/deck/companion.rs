//! A list's companion (702.139), and which cards a game has outside it.

use cardwright_engine::{CardId, Choice, Game, Pool, Purpose, Setup, Side, Variant};
use cardwright_ir::{AbilityKind, Card, Procedure};

use super::commander::{front_abilities, outside_identity};
use super::list::Doubt;
use super::{Catalog, Deck, DeckList, Entry, Problem, Role, Section, Verdict};

pub(super) fn is_companion(card: &Card) -> bool {
    front_abilities(card)
        .any(|ability| matches!(&ability.kind, AbilityKind::Activated(it) if it.procedure == Procedure::Companion))
}

/// Takes the companions that are marked among the deck's cards out of it. People also use the word for a category of
/// their own, so the mark is dropped from a card that has no such ability.
pub(super) fn set_aside(catalog: &Catalog<'_>, list: &mut DeckList) {
    for entry in list.entries.iter_mut().filter(|entry| entry.role == Some(Role::Companion)) {
        if let Some(card) = catalog.card_of(entry).map(|card| catalog.pool.card(card)).filter(|it| !is_companion(it)) {
            let fate = match entry.section {
                Section::Main => "stays in the main deck",
                Section::Sideboard => "stays in the sideboard",
                Section::Aside => "was left out",
            };
            let message = format!("\"{}\" has no companion ability, and {fate}", card.name);
            list.doubts.push(Doubt { line: entry.line, message, if_card: None });
            entry.role = None;
        } else if entry.section == Section::Main {
            entry.section = Section::Aside;
        }
    }
}

/// In Commander, a companion that is alone in the sideboard can be there for nothing else.
pub(super) fn find_unmarked(catalog: &Catalog<'_>, list: &mut DeckList) {
    if list.size(Section::Sideboard) == 1
        && list.marked(Role::Companion).next().is_none()
        && let Some(entry) = list.entries.iter_mut().find(|entry| entry.section == Section::Sideboard)
        && catalog.card_of(entry).is_some_and(|card| is_companion(catalog.pool.card(card)))
    {
        entry.role = Some(Role::Companion);
    }
}

/// Settles the deck's cards outside the game, and adds a warning for each named companion that could not be revealed.
pub(super) fn check(catalog: &Catalog<'_>, list: &DeckList, variant: Variant, verdict: &mut Verdict) {
    let pool = catalog.pool;
    verdict.companion = list.marked(Role::Companion).next().map(|entry| catalog.name_of(entry));
    let mut named: Vec<(&Entry, CardId)> =
        list.marked(Role::Companion).filter_map(|entry| Some((entry, catalog.card_of(entry)?))).collect();
    named.sort_by_key(|(_, card)| *card);
    named.dedup_by_key(|(_, card)| *card);

    let sideboard = &mut verdict.deck.sideboard;
    if variant == Variant::Commander && !verdict.commanders.is_empty() {
        let listed = sideboard.len();
        sideboard.retain(|&card| match verdict.companion {
            Some(_) => named.iter().any(|it| it.1 == card),
            None => is_companion(pool.card(card)),
        });
        if sideboard.len() < listed {
            let message = "Commander has no sideboard, so only a companion is taken from it";
            verdict.warnings.push(Problem::new(message.to_owned()));
        }
    }
    for &(_, card) in &named {
        // Arena lists a companion in the sideboard as well.
        if !sideboard.contains(&card) {
            sideboard.push(card);
        }
    }

    for (entry, card) in named {
        let (deck, face) = (&verdict.deck, pool.card(card));
        let is_namesake = variant == Variant::Commander && deck.counts().contains_key(&card);
        let barred = is_namesake.then(|| "is also in the deck".to_owned());
        let barred = barred.or_else(|| outside_identity(face, verdict.color_identity?));
        let (fault, rule) = match barred {
            Some(fault) => (format!("cannot be the companion: it {fault}"), "903.11a"),
            // The cards that are missing from a deck with errors could meet the condition.
            None if !verdict.errors.is_empty() || is_offered(pool, deck, variant, card) => continue,
            None => ("cannot be the companion: the deck does not meet its condition".to_owned(), "702.139a"),
        };
        verdict.warnings.push(Problem::of_card(entry.line, face.name.as_str(), &fault).breaking(rule));
    }
}

/// Only the engine can test the condition, which it does as a game begins (103.2b).
fn is_offered(pool: &Pool, deck: &Deck, variant: Variant, companion: CardId) -> bool {
    let mut side = deck.side();
    side.sideboard = vec![companion];
    let game = Game::new(pool, &Setup::new(variant, [side, Side::default()], 0));
    game.decision().is_some_and(|it| it.purpose == Purpose::Companion && it.options.iter().any(|it| *it != Choice::No))
}
