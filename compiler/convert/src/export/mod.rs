//! Writing compiled cards for other tools, with their rules text.

mod booster;
mod cockatrice;
mod draftmancer;
mod mse;
mod scryfall;
mod sheet;
mod tokens;

use std::collections::HashMap;

use cardwright_driver::own_definitions;
use cardwright_dsl::ast::Definition;
use cardwright_dsl::print;
use cardwright_ir::{Card, CardSet, Colors, Face, Layout, Name, Printed, newer_node};

pub use mse::DEFINITIONS_HEADING;

/// Cards to be written out as one set.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    name: &'a str,
    cards: &'a [Card],
    set: Option<&'a CardSet>,
    pictures: Option<&'a HashMap<Subject, String>>,
}

/// What one picture shows: a card, by its name, and which part of it.
pub type Subject = (Name, Part);

/// A side of a card, or something that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// With both halves of a split or flip card.
    Front,
    /// That of a double-faced card.
    Back,
    /// A token or an emblem, by its position in [`Card::tokens`].
    Token(usize),
}

impl<'a> Export<'a> {
    /// `name` is the set's. Each card's rules text is written as it was compiled.
    pub fn new(name: &'a str, cards: &'a [Card]) -> Self {
        Self { name, cards, set: None, pictures: None }
    }

    /// A whole set, with its name and code. Its unfinished cards go in every format but JSON. Its definitions go in a
    /// place that other tools pass over, from which `convert` takes them back.
    ///
    /// `cardwright_driver::add_reminders` gives the cards of a set their reminder text.
    pub fn of(set: &'a CardSet) -> Self {
        Self { set: Some(set), ..Self::new(set.edition.name.as_deref().unwrap_or("Custom"), &set.cards) }
    }

    /// Says that the cards have pictures, all upright. Those that are on the web are listed, each with its address.
    pub fn with_pictures(self, addresses: &'a HashMap<Subject, String>) -> Self {
        Self { pictures: Some(addresses), ..self }
    }

    /// A Cockatrice card database, version 4, with the tokens that the cards make.
    pub fn to_cockatrice(self) -> String {
        cockatrice::database(self)
    }

    /// Where Cockatrice looks for each picture, as a PNG file's path from its folder of custom images.
    pub fn cockatrice_pictures(self) -> Vec<(Subject, String)> {
        cockatrice::pictures(self)
    }

    /// A JSON list of the finished cards, in Scryfall's field names.
    pub fn to_json(self) -> String {
        scryfall::list(self)
    }

    /// A spreadsheet with a row for each card and token, in which no cell is a formula.
    pub fn to_csv(self) -> String {
        sheet::rows(self)
    }

    /// A custom card list for Draftmancer, with the set's boosters, and any ratings from 0 to 5 for its bots.
    ///
    /// # Errors
    ///
    /// What is wrong with the boosters in `set.toml`.
    pub fn to_draftmancer(self, ratings: Option<&HashMap<Name, f32>>) -> Result<String, String> {
        draftmancer::list(self, ratings)
    }

    /// The bytes of a Magic Set Editor set. It has the art that the cards hold: see `cardwright_driver::store_art`.
    pub fn to_mse(self) -> Vec<u8> {
        mse::archive(self)
    }

    fn printed(self) -> Vec<Printed<'a>> {
        self.set.map_or_else(|| self.cards.iter().map(Printed::finished).collect(), CardSet::printed)
    }

    fn definitions(self) -> Vec<Definition> {
        self.set.map(own_definitions).unwrap_or_default()
    }

    fn definitions_source(self) -> Option<String> {
        let sources: Vec<String> = self.definitions().iter().map(print::definition).collect();
        (!sources.is_empty()).then(|| sources.join("\n"))
    }

    fn address(self, card: &Card, part: Part) -> Option<&'a str> {
        self.pictures?.get(&(card.name.clone(), part)).map(String::as_str)
    }

    /// Whether a card's picture has to be turned to be read. Ours never do.
    fn is_sideways(self, layout: Layout, face: &Face) -> bool {
        self.pictures.is_none() && (layout == Layout::Split || face.defense.is_some())
    }

    /// The code that the set gives itself. Other tools put it in file names and patterns.
    fn own_code(self) -> Option<String> {
        let code: String = self.set?.edition.code.as_ref()?.chars().filter(char::is_ascii_alphanumeric).collect();
        (!code.is_empty()).then(|| code.to_uppercase())
    }

    /// One that is made up is longer than those of real sets, so that it is not taken for one.
    fn code(self) -> String {
        let letters: String = self.name.chars().filter(char::is_ascii_alphanumeric).take(4).collect();
        self.own_code().unwrap_or_else(|| format!("CW{}", letters.to_uppercase()))
    }
}

/// The layout's name, as Scryfall has it.
#[deny(clippy::wildcard_enum_match_arm)]
fn layout_name(layout: Layout, front: &Face) -> &'static str {
    match layout {
        Layout::Normal if has_subtype(front, "Class") => "class",
        Layout::Normal if has_subtype(front, "Case") => "case",
        Layout::Normal if has_subtype(front, "Saga") => "saga",
        Layout::Normal => "normal",
        Layout::Split => "split",
        Layout::Flip => "flip",
        Layout::Transforming => "transform",
        Layout::Modal => "modal_dfc",
        Layout::Adventure | Layout::Omen => "adventure",
        Layout::Preparation => "prepare",
        Layout::Meld => "meld",
        _ => newer_node(),
    }
}

fn has_subtype(face: &Face, subtype: &str) -> bool {
    face.subtypes.iter().any(|it| it.as_str() == subtype)
}

fn color_letters(colors: Colors) -> Vec<&'static str> {
    let letters = Colors::WORDS.iter().zip(["W", "U", "B", "R", "G"]);
    letters.filter(|((color, _), _)| colors.contains(*color)).map(|(_, letter)| letter).collect()
}

fn colors(faces: &[Face]) -> Colors {
    faces.iter().map(|face| face.colors).collect()
}

/// A face's colors, unless its cost gives them (204.2).
fn indicator(face: &Face) -> Colors {
    let from_cost = face.cost.as_ref().map_or(Colors::empty(), |cost| cost.colors());
    if face.colors == from_cost { Colors::empty() } else { face.colors }
}

/// `{1}{R}`, or nothing.
fn braced_cost(face: &Face) -> String {
    face.cost.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn power_and_toughness(face: &Face) -> (Option<String>, Option<String>) {
    let size = face.size.as_ref().map(ToString::to_string).unwrap_or_default();
    size.split_once('/').map(|(power, toughness)| (power.into(), toughness.into())).unzip()
}

fn mana_value(faces: &[Face]) -> u32 {
    faces.iter().filter_map(|face| face.cost.as_ref()).map(|cost| cost.mana_value()).sum()
}

/// The faces whose costs are printed on the front of the card.
fn front_side(card: &Card) -> &[Face] {
    if matches!(card.layout, Layout::Adventure | Layout::Omen | Layout::Preparation) {
        &card.faces
    } else {
        front(card)
    }
}

/// The faces whose costs and colors are the card's (709.4).
fn front(card: &Card) -> &[Face] {
    if card.layout == Layout::Split { &card.faces } else { &card.faces[..1] }
}
