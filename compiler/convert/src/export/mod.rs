//! Writing compiled cards for other tools, with their rules text.

mod cockatrice;
mod scryfall;

use cardwright_ir::{Card, Colors, Face, Layout};

/// Cards to be written out as one set.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    name: &'a str,
    cards: &'a [Card],
}

impl<'a> Export<'a> {
    pub fn new(name: &'a str, cards: &'a [Card]) -> Self {
        Self { name, cards }
    }

    /// A Cockatrice card database, version 4, with the tokens that the cards make.
    pub fn to_cockatrice(self) -> String {
        cockatrice::database(self)
    }

    /// A JSON list in Scryfall's field names.
    pub fn to_json(self) -> String {
        scryfall::list(self)
    }

    /// A set code. It is longer than those of real sets, so that it is not taken for one.
    fn code(self) -> String {
        let letters: String = self.name.chars().filter(char::is_ascii_alphanumeric).take(4).collect();
        format!("CW{}", letters.to_uppercase())
    }
}

/// The layout's name in both formats.
fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::Normal => "normal",
        Layout::Split => "split",
        Layout::Flip => "flip",
        Layout::Transforming => "transform",
        Layout::Modal => "modal_dfc",
    }
}

fn color_letters(colors: Colors) -> Vec<&'static str> {
    let letters = Colors::WORDS.iter().zip(["W", "U", "B", "R", "G"]);
    letters.filter(|((color, _), _)| colors.contains(*color)).map(|(_, letter)| letter).collect()
}

fn mana_value(faces: &[Face]) -> u32 {
    faces.iter().filter_map(|face| face.cost.as_ref()).map(|cost| cost.mana_value()).sum()
}

/// The faces whose costs and colors are the card's (709.4).
fn front(card: &Card) -> &[Face] {
    if card.layout == Layout::Split { &card.faces } else { &card.faces[..1] }
}
