//! Writing compiled cards for other tools, with their rules text.

mod cockatrice;
mod scryfall;

use cardwright_dsl::ast::{Definition, Item};
use cardwright_dsl::print;
use cardwright_ir::{Card, Colors, Face, Layout, newer_node};

/// Cards to be written out as one set.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    name: &'a str,
    cards: &'a [Card],
    items: &'a [Item],
}

impl<'a> Export<'a> {
    /// `name` is the set's. Each card's rules text is written as it was compiled.
    pub fn new(name: &'a str, cards: &'a [Card]) -> Self {
        Self { name, cards, items: &[] }
    }

    /// Adds the set's own keywords, actions and tokens. Their reminder text is printed on the cards, and they go in a
    /// place that other tools pass over, from which `convert` takes them back.
    #[doc(hidden)]
    pub fn with_definitions_among(self, items: &'a [Item]) -> Self {
        Self { items, ..self }
    }

    /// A Cockatrice card database, version 4, with the tokens that the cards make.
    pub fn to_cockatrice(self) -> String {
        cockatrice::database(self)
    }

    /// A JSON list in Scryfall's field names.
    pub fn to_json(self) -> String {
        scryfall::list(self)
    }

    fn definitions(self) -> impl Iterator<Item = &'a Definition> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Definition(definition) = item { Some(definition) } else { None })
    }

    fn definitions_source(self) -> Option<String> {
        let sources: Vec<String> = self.definitions().map(print::definition).collect();
        (!sources.is_empty()).then(|| sources.join("\n"))
    }

    /// A set code. It is longer than those of real sets, so that it is not taken for one.
    fn code(self) -> String {
        let letters: String = self.name.chars().filter(char::is_ascii_alphanumeric).take(4).collect();
        format!("CW{}", letters.to_uppercase())
    }
}

/// The layout's name in both formats.
#[deny(clippy::wildcard_enum_match_arm)]
fn layout_name(layout: Layout, front: &Face) -> &'static str {
    let is = |subtype| front.subtypes.iter().any(|it| it.as_str() == subtype);
    match layout {
        Layout::Normal if is("Class") => "class",
        Layout::Normal if is("Case") => "case",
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

fn color_letters(colors: Colors) -> Vec<&'static str> {
    let letters = Colors::WORDS.iter().zip(["W", "U", "B", "R", "G"]);
    letters.filter(|((color, _), _)| colors.contains(*color)).map(|(_, letter)| letter).collect()
}

fn mana_value(faces: &[Face]) -> u32 {
    faces.iter().filter_map(|face| face.cost.as_ref()).map(|cost| cost.mana_value()).sum()
}

/// The faces that are printed on the front of the card.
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
