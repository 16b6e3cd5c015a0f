//! Mana that rules text describes without symbols, and a script with them. Written as symbols, it would add to the
//! card's color identity (903.4).

use cardwright_grammar::ast::*;

use crate::build::*;
use crate::tree::*;

/// Each color with its symbol.
pub const SYMBOLS: [(&str, Adjective); 5] = [
    ("W", Adjective::White),
    ("U", Adjective::Blue),
    ("B", Adjective::Black),
    ("R", Adjective::Red),
    ("G", Adjective::Green),
];

/// The words for mana of two colors, and how much there is of each.
pub const TWO_COLORS: [(&str, usize); 2] =
    [("two mana of different colors", 1), ("two mana of any one color and two mana of any other color", 2)];

/// A choice among the ten pairs of colors.
pub fn any_pair(each: usize) -> Term {
    let pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
    let symbols = |pair: [usize; 2]| Mana {
        symbols: pair.iter().flat_map(|&at| vec![Word::from(SYMBOLS[at].0); each]).collect(),
    };
    joined(Joiner::Or, pairs.map(symbols).map(Term::from).collect())
}

/// Steps that add one mana of each color that some such thing has.
pub fn add_each_among(one: &Noun) -> [Statement; 5] {
    SYMBOLS.map(|(symbol, color)| {
        let mut example = Noun { determiner: Some(Determiner::A), ..one.clone() };
        example.words.insert(0, color.into());
        when(there_are(example), says(None, verb(Verb::Add).object(Mana { symbols: vec![symbol.into()] })))
    })
}
