//! A list that is a cube, and not a deck.

use cardwright_engine::{CardId, Variant};

use super::catalog::Listing;
use super::check::MAX_SUGGESTIONS;
use super::{Catalog, DeckList, Problem, Section, Verdict};

/// What a [`Catalog`] makes of a cube's list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cube {
    /// One for each copy.
    pub cards: Vec<CardId>,
    /// The names of those that cannot be played.
    pub unfinished: Vec<String>,
    /// The names that are no card's.
    pub errors: Vec<Problem>,
    /// Lines that could be read in another way.
    pub warnings: Vec<Problem>,
}

impl Catalog<'_> {
    /// Looks up every card of a cube. A sideboard is part of it, and a maybeboard is not.
    pub fn cube(&self, list: &DeckList) -> Cube {
        let (list, mut cube) = (self.settle(list, Variant::Ordinary, &mut Verdict::default()), Cube::default());
        for entry in list.entries.iter().filter(|entry| entry.section != Section::Aside) {
            match self.look_up_entry(entry) {
                Some(Listing::Playable(card)) => cube.cards.extend(std::iter::repeat_n(card, entry.count as usize)),
                Some(Listing::Unfinished { name, .. }) => cube.unfinished.push(name.to_owned()),
                None => {
                    let refusal = self.refusal(&entry.name, None, cube.errors.len() < MAX_SUGGESTIONS);
                    cube.errors.push(Problem { line: Some(entry.line), ..refusal });
                }
            }
        }
        cube.warnings = self.doubts(list).collect();
        cube
    }
}
