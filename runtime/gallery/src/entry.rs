//! One card, and the values by which it is found, sorted and counted.

use std::sync::{Arc, OnceLock};

use cardwright_ir::walk::Node;
use cardwright_ir::{
    AbilityKind, BASIC_LAND_TYPES, Card, Change, Colors, ColorsOf, Edition, Face, Layout, Printed, Types,
};

use crate::Glossary;
use crate::colors::Pile;
use crate::mechanics::{self, Mechanic};

/// A card of a [`Gallery`](crate::Gallery).
#[derive(Debug)]
pub struct Entry {
    pub(crate) card: Card,
    pub(crate) unfinished: Option<String>,
    pub(crate) edition: Arc<Edition>,
    pub(crate) glossary: Arc<Glossary>,
    mechanics: OnceLock<Vec<Mechanic>>,
}

impl Entry {
    pub(crate) fn new(card: Card, unfinished: Option<String>, edition: Arc<Edition>, glossary: Arc<Glossary>) -> Self {
        Self { card, unfinished, edition, glossary, mechanics: OnceLock::new() }
    }

    /// What a deck calls it.
    pub fn name(&self) -> &str {
        self.card.name.as_str()
    }

    /// The card, and why it cannot be played if it cannot.
    pub fn printed(&self) -> Printed<'_> {
        let mut printed = Printed::finished(&self.card);
        printed.unfinished = self.unfinished.as_deref();
        printed
    }

    /// Whether its script is so broken that not even its types are known.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.types().is_empty()
    }

    /// The faces that give it its characteristics in a hand or a library (709.4, 712.8a, 715.4).
    pub(crate) fn front(&self) -> &[Face] {
        let faces = &self.card.faces;
        if self.card.layout == Layout::Split { faces } else { &faces[..faces.len().min(1)] }
    }

    pub(crate) fn types(&self) -> Types {
        self.front().iter().map(|face| face.types).collect()
    }

    pub(crate) fn mana_value(&self) -> u32 {
        let costs = self.front().iter().filter_map(|face| face.cost.as_ref());
        costs.fold(0, |sum, cost| sum.saturating_add(cost.mana_value()))
    }

    pub(crate) fn colors(&self) -> Colors {
        self.front().iter().map(|face| self.colors_of(face)).collect()
    }

    /// A face's colors, as devoid and the like leave them (604.3).
    pub(crate) fn colors_of(&self, face: &Face) -> Colors {
        let mut colors = face.colors;
        let abilities = face.abilities.iter().filter_map(|index| self.card.abilities.get(usize::from(index.0)));
        for ability in abilities.filter(|it| matches!(it.kind, AbilityKind::Static { defining: true, .. })) {
            Node::Ability(ability).walk(&mut |node| match node {
                Node::Change(Change::SetColors(ColorsOf::Listed(listed))) => colors = *listed,
                Node::Change(Change::AddColors(ColorsOf::Listed(listed))) => colors |= *listed,
                _ => {}
            });
        }
        colors
    }

    /// Its color identity, with the colors of its basic land types, which limit a deck in the same way (903.5d).
    pub(crate) fn identity(&self) -> Colors {
        let has = |name: &str| self.card.faces.iter().flat_map(|face| &face.subtypes).any(|it| it.as_str() == name);
        let lands = BASIC_LAND_TYPES.iter().filter(|(name, _)| has(name)).map(|(_, mana)| mana.set().colors());
        lands.collect::<Colors>() | self.card.color_identity()
    }

    pub(crate) fn pile(&self) -> Pile {
        let colors = self.colors();
        match Colors::WORDS.iter().position(|&(color, _)| color == colors) {
            _ if self.types().contains(Types::LAND) => Pile::Land,
            Some(index) => Pile::WORDS[index].0,
            None if colors.is_empty() => Pile::Colorless,
            None => Pile::Multicolor,
        }
    }

    /// Sorts by pile, and within one by the number of colors and then by the colors.
    pub(crate) fn color_rank(&self) -> u32 {
        let colors = u32::from(self.colors().bits());
        (self.pile() as u32) << 8 | colors.count_ones() << 5 | colors
    }

    pub(crate) fn mechanics(&self) -> &[Mechanic] {
        self.mechanics.get_or_init(|| mechanics::of(self))
    }
}
