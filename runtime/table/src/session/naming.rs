//! Keeps a list of every card's name from showing what is in the others' decks.
//!
//! Real cards are loaded only for the decks that have them, so to be offered one is to learn that someone plays it.

use std::collections::BTreeSet;

use cardwright_engine::{Choice, Decision, Game, Quality};

use super::Session;

impl Session {
    /// A person is offered these names only for cards that they own or can see.
    pub(crate) fn withhold(&mut self, names: BTreeSet<String>) {
        self.withheld = names.into();
    }

    /// The positions of the options that the person is offered.
    pub(super) fn offered(&self, game: &Game<'_>, decision: &Decision) -> Vec<usize> {
        let all = 0..decision.options.len();
        let withheld = |at: usize| match decision.options[at] {
            Choice::Quality(Quality::Name(name)) => self.withheld.get(self.pool.spelling(name)),
            _ => None,
        };
        if all.clone().all(|at| withheld(at).is_none()) {
            return all.collect();
        }
        let (viewer, own) = (decision.player, &self.replay.setup.sides[decision.player.index()]);
        let piles =
            game.players().flat_map(|it| [game.hand(it), game.library(it), game.graveyard(it), game.sideboard(it)]);
        let objects = piles.chain([game.battlefield(), game.exile(), game.command_zone()]).flatten().copied();
        let seen =
            objects.chain(game.stack()).filter(|&it| game.knows(viewer, it)).filter_map(|it| game.object(it).card());
        let cards = seen.chain([&own.library, &own.sideboard, &own.commanders].into_iter().flatten().copied());
        let known: BTreeSet<&str> =
            cards.flat_map(|card| &self.pool.card(card).faces).map(|face| face.name.as_str()).collect();
        let log = self.people[&viewer].journal.lines();
        let is_known = |name: &String| known.contains(name.as_str()) || log.iter().any(|line| line.text.contains(name));
        let offered: Vec<usize> = all.clone().filter(|&at| withheld(at).is_none_or(is_known)).collect();
        if offered.is_empty() { all.collect() } else { offered }
    }
}
