//! A card whose printed text is read in full, put together from the reader's trees.
//!
//! This is most cards. A [`Draft`](crate::draft::Draft) would come to the same script, but by way of text, so that it
//! can leave out what does not check.

use cardwright_dsl::ast::{Card, Face, Mana, Member, Word};
use cardwright_dsl::print;
use cardwright_english::Piece;

use crate::blocker::Attempt;
use crate::header::Header;
use crate::library::{Compiled, Library};
use crate::record::{Layout, layout_word};
use crate::tidy::tidy;

/// `readings` has each face's paragraphs, all of which were read.
pub fn assemble(layout: Layout, headers: &[Header], readings: Vec<Vec<Piece>>, library: &Library) -> Attempt<Compiled> {
    let mut layout = layout_word(layout);
    let face = |(header, pieces): (&Header, Vec<Piece>)| {
        let mut face = heading(header);
        face.members.extend(layout.take().map(|word| Member::Layout(word.into())));
        face.members.extend(pieces.into_iter().flat_map(|piece| piece.reading).flatten());
        face
    };
    let mut card = Card { faces: headers.iter().zip(readings).map(face).collect(), ..Card::default() };
    tidy(&mut card);
    library.check(print::card(&card))
}

fn heading(header: &Header) -> Face {
    let word = |text: &str| Word::from(text.to_owned());
    let colors: Vec<Word> = header.colors.words().map(Word::from).collect();
    let loyalty = header.loyalty.as_deref().map(word).map(Member::Loyalty);
    Face {
        name: word(&header.name),
        cost: header.cost.as_ref().map(|cost| Mana { symbols: cost.symbols().map(word).collect() }),
        types: header.type_line().split(' ').map(word).collect(),
        size: header.size.as_deref().map(word),
        members: loyalty
            .into_iter()
            .chain(header.defense.as_deref().map(word).map(Member::Defense))
            .chain((!colors.is_empty()).then_some(Member::Color(colors)))
            .collect(),
    }
}
