//! Sheets to print: nine cards to a page at their real size, with marks to cut by.

use std::collections::HashMap;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;

use super::pdf::{self, FORM};
use super::{DPI, parse, seal};
use crate::Side;
use crate::frame::{self, CARD};
use crate::palette::BLACK;

/// Lengths here are in the card's units.
const POINTS_PER_UNIT: f32 = 72.0 / super::UNITS_PER_INCH;
/// The black border goes on this far, so that a cut that strays shows no white.
const BLEED: f32 = 8.0;
const MARK: (f32, f32) = (14.0, 54.0);

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// A PDF file of the sides, in order. Its letters and frames are outlines, and so are sharp on any printer.
pub fn sheets(sides: &[Side], paper: Paper, title: &str) -> Vec<u8> {
    let (width, height) = match paper {
        Paper::A4 => (2100.0, 2970.0),
        Paper::Letter => (2159.0, 2794.0),
    };
    let corner = ((width - 3.0 * CARD.width()) / 2.0, (height - 3.0 * CARD.height()) / 2.0);
    let (mut file, mut next, mut pages) = (Pdf::new(), Ref::new(1), Vec::new());
    let tree = next.bump();
    for nine in sides.chunks(9) {
        let chunks: Vec<_> = nine.par_iter().map(|side| pdf::form(&parse(&frame::draw(side, DPI)))).collect();
        let mut forms = Vec::new();
        for chunk in chunks {
            let mut ids = HashMap::new();
            chunk.renumber_into(&mut file, |id| *ids.entry(id).or_insert_with(|| next.bump()));
            forms.push((format!("C{}", forms.len()), ids[&FORM]));
        }
        let (id, contents) = (next.bump(), next.bump());
        file.stream(contents, &page(&forms, corner));
        let mut page = file.page(id);
        page.parent(tree).contents(contents);
        page.media_box(Rect::new(0.0, 0.0, width * POINTS_PER_UNIT, height * POINTS_PER_UNIT));
        page.resources().x_objects().pairs(forms.iter().map(|(name, form)| (Name(name.as_bytes()), *form)));
        page.finish();
        pages.push(id);
    }
    file.pages(tree).count(pages.len() as i32).kids(pages);
    file.catalog(next.bump()).pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    file.document_info(next.bump()).title(TextStr(title)).producer(TextStr("Cardwright"));
    seal::pdf(file.finish())
}

/// `corner` is the lower left of the nine places.
fn page(forms: &[(String, Ref)], (left, bottom): (f32, f32)) -> Vec<u8> {
    let mut content = Content::new();
    let (width, height, scale) = (CARD.width(), CARD.height(), POINTS_PER_UNIT);
    content.transform([scale, 0.0, 0.0, scale, left * scale, bottom * scale]);
    let places = || (0..forms.len()).map(|index| ((index % 3) as f32 * width, (2 - index / 3) as f32 * height));
    let [_, red, green, blue] = BLACK.0.to_be_bytes().map(|it| f32::from(it) / 255.0);
    content.set_fill_rgb(red, green, blue);
    for (x, y) in places() {
        content.rect(x - BLEED, y - BLEED, width + 2.0 * BLEED, height + 2.0 * BLEED).fill_nonzero();
    }
    for ((name, _), (x, y)) in forms.iter().zip(places()) {
        content.save_state().transform([width, 0.0, 0.0, height, x, y]).x_object(Name(name.as_bytes())).restore_state();
    }
    let cuts = [0.0, 1.0, 2.0, 3.0];
    content.set_line_width(1.5);
    for cut in cuts {
        for (edge, away) in [(0.0, -1.0), (3.0, 1.0)] {
            let (x, y) = (edge * width, edge * height);
            content.move_to(cut * width, y + away * MARK.0).line_to(cut * width, y + away * MARK.1);
            content.move_to(x + away * MARK.0, cut * height).line_to(x + away * MARK.1, cut * height);
        }
    }
    content.stroke().set_stroke_gray(0.7);
    // Crosses where corners meet still show once the margins are cut off.
    for (x, y) in cuts.into_iter().flat_map(|column| cuts.map(|row| (column * width, row * height))) {
        content.move_to(x - BLEED, y).line_to(x + BLEED, y).move_to(x, y - BLEED).line_to(x, y + BLEED);
    }
    content.stroke();
    content.finish().into_vec()
}
