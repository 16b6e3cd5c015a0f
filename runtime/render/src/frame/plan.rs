//! How the art and the text share a face's room. The art gives way before the text gets small.

use super::{BAND, BORDER, CARD};
use crate::canvas::Rect;
use crate::text_box::{Fitted, TextBox};

/// The room that the corner's plate takes from the bottom of the paper.
const FOOT: f32 = 20.0;

/// The part of a side that one face has.
#[derive(Clone, Copy)]
pub struct Slot {
    pub ground: Rect,
    /// From the top of the name to the bottom of the text.
    pub area: Rect,
}

impl Slot {
    pub const WHOLE: Self = Self::new((BORDER, CARD.bottom - BORDER), (BORDER, 826.0));
    pub const UPPER: Self = Self::new((BORDER, 426.0), (BORDER, 410.0));
    pub const LOWER: Self = Self::new((432.0, CARD.bottom - BORDER), (432.0, 830.0));
    pub const FLIPPED: Self = Self::new((432.0, CARD.bottom - BORDER), (448.0, 842.0));

    const fn new(ground: (f32, f32), area: (f32, f32)) -> Self {
        let ground = Rect::new(BORDER, ground.0, CARD.right - BORDER, ground.1);
        Self { ground, area: Rect::new(2.0 * BORDER, area.0, CARD.right - 2.0 * BORDER, area.1) }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub title: Rect,
    /// The colored band, and all within it.
    pub body: Rect,
    pub art: Rect,
    /// Behind the type line.
    pub ribbon: Rect,
    pub paper: Rect,
    /// The part of the paper that nothing covers.
    pub text: Rect,
}

impl Plan {
    /// A showy face has all the art that its text allows, and a column has the art beside the text.
    pub fn choose(slot: Slot, is_showy: bool, is_column: bool, has_foot: bool, text: &TextBox) -> (Self, Fitted<'_>) {
        let is_half = slot.area.height() < CARD.height() / 2.0;
        // Each extent of the art, with the smallest text that it is kept for.
        let choices: &[(f32, f32)] = match (is_half, is_column, is_showy) {
            (true, ..) => &[(260.0, 25.0), (225.0, 23.0), (190.0, 21.0), (150.0, 0.0)],
            (_, true, _) => &[(220.0, 25.0), (190.0, 23.0), (150.0, 0.0)],
            (.., true) if text.is_empty() => &[(590.0, 0.0)],
            (.., true) => &[(570.0, 28.0), (510.0, 27.0), (450.0, 26.0), (400.0, 23.0), (320.0, 0.0)],
            _ => &[(400.0, 24.0), (360.0, 23.0), (320.0, 21.0), (280.0, 18.0), (230.0, 0.0)],
        };
        let mut tries = choices.iter().filter_map(|&(extent, least)| {
            let plan = Self::new(slot.area, is_half, is_half || is_column, extent, has_foot);
            Some((plan, text.fit(plan.text))).filter(|(_, fitted)| fitted.size >= least * text.zoom.sqrt())
        });
        tries.next().expect("the last choice takes any size")
    }

    fn new(area: Rect, is_half: bool, is_beside: bool, extent: f32, has_foot: bool) -> Self {
        let (title_height, ribbon_height) = if is_half { (54.0, 38.0) } else { (68.0, 46.0) };
        let body = Rect { top: area.top + title_height, ..area };
        let title = Rect { top: area.top + 2.0, bottom: body.top, ..area }.inset(8.0, 0.0);
        let inside = body.inset(BAND, BAND);
        let top = if is_beside { body.top } else { inside.top + extent };
        let ribbon = Rect { top, bottom: top + ribbon_height, ..body }.inset(-7.0, 0.0);
        let below = Rect { top: ribbon.bottom, ..inside };
        let (art, paper) = match is_beside {
            true => (Rect { right: below.left + extent, ..below }, Rect { left: below.left + extent, ..below }),
            false => (Rect { bottom: ribbon.top, ..inside }, below),
        };
        let text = Rect { bottom: paper.bottom - if has_foot { FOOT } else { 3.0 }, ..paper };
        Self { title, body, art, ribbon, paper, text }
    }
}
