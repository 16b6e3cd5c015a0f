//! Mana symbols and their like: a sign on an eight-sided tile.

use cardwright_ir::ManaType;

use crate::canvas::{Canvas, Rect};
use crate::font::Style;
use crate::lettering::{Align, Lettering};
use crate::palette::{Color, INK, IVORY};

/// Signs are drawn on this square.
const TILE: Rect = Rect::new(0.0, 0.0, 24.0, 24.0);
const PLAIN: Color = Color(0xd9d3cb);

/// A star, waves, a moon, a flame, a leaf and a ring, in the order of [`ManaType::ALL`].
const MANA: [(Color, &str); 6] = [
    (
        Color(0xfdf3c8),
        "M12 1.8l1.8 5.9 4.1-1.6-1.6 4.1 5.9 1.8-5.9 1.8 1.6 4.1-4.1-1.6-1.8 5.9-1.8-5.9-4.1 1.6 1.6-4.1L1.8 12l5.9-1.8-1.6-4.1 4.1 1.6z",
    ),
    (
        Color(0x9fd4f5),
        "M3.5 8.1q4.25-5 8.5-1.4t8.5-1.4v3.9q-4.25 5-8.5 1.4t-8.5 1.4zM3.5 14.8q4.25-5 8.5-1.4t8.5-1.4v3.9q-4.25 5-8.5 1.4t-8.5 1.4z",
    ),
    (Color(0xb9abc4), "M12.6 3.2A8.8 8.8 0 1 0 20.6 14 6.7 6.7 0 0 1 12.6 3.2z"),
    (
        Color(0xf8a07c),
        "M12 2.3c.5 4 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2.5 1-4.2 2.5-5.8.2 1.6.7 2.5 1.6 3C9.3 7.8 10 4.8 12 2.3zM12.2 13c-1.5 1.5-2.6 2.6-2.6 4a2.5 2.5 0 0 0 5 0c0-1.6-1.4-2.4-2.4-4z",
    ),
    (Color(0x9bd69c), "M19.5 4.5C20.5 14 16 20 8.6 17.6L6 20.2 4.4 18.6 15.5 8.5 6.3 14.6C4.2 7.5 10.5 3.8 19.5 4.5z"),
    (PLAIN, "M12 3.5l7.4 4.25v8.5L12 20.5l-7.4-4.25v-8.5zM12 7.5L8.1 9.75v4.5L12 16.5l3.9-2.25v-4.5z"),
];
const TAP: &str = "M5 19V7.5h7.5V3.8l7.7 5.9-7.7 5.9V12H9.5v7z";
const UNTAP: &str = "M19 5v11.5h-7.5v3.7l-7.7-5.9 7.7-5.9V12h3V5z";
const SNOW: &str =
    "M10.8 3h2.4v6.9l6-3.4 1.2 2-6 3.5 6 3.5-1.2 2-6-3.4V21h-2.4v-6.9l-6 3.4-1.2-2 6-3.5-6-3.5 1.2-2 6 3.4z";
const ENERGY: &str = "M14.5 2.5L5.5 13.5h5l-1 8 9-11h-5z";
/// Phyrexian mana can be paid with life.
const HEART: &str = "M12 20.5C7 16.5 3.8 13.5 3.8 9.7A4.3 4.3 0 0 1 12 8a4.3 4.3 0 0 1 8.2 1.7c0 3.8-3.2 6.8-8.2 10.8z";

/// What is between a pair of braces: `G`, `12`, `2/W` or `G/U/P`.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// One, or the two halves of a hybrid.
    parts: Vec<String>,
    is_phyrexian: bool,
}

impl Symbol {
    /// A set's own symbol is drawn as its letters, if it has one or two.
    pub fn new(code: &str) -> Option<Self> {
        let (code, is_phyrexian) = code.strip_suffix("/P").map_or((code, false), |rest| (rest, true));
        let is_sign = |part: &str| match part.parse::<u32>() {
            Ok(_) => true,
            Err(_) => {
                (1..=2).contains(&part.chars().count()) && part.chars().all(|it| it.is_alphanumeric() || it == '∞')
            }
        };
        let parts: Vec<String> = code.split('/').map(str::to_uppercase).collect();
        (parts.len() <= 2 && code.split('/').all(is_sign)).then_some(Self { parts, is_phyrexian })
    }

    pub fn of_mana(mana: ManaType) -> Self {
        Self { parts: vec![mana.letter().to_string()], is_phyrexian: false }
    }

    /// Its tile with no sign, as a color indicator.
    pub fn draw_blank(&self, canvas: &mut Canvas, center: (f32, f32), width: f32) {
        let tile = Rect::around(center, width, width).chamfered(width / 4.0, width / 4.0);
        canvas.plate(&tile, look(&self.parts[0]).0, INK, 1.0);
    }

    pub fn draw(&self, canvas: &mut Canvas, (x, y): (f32, f32), width: f32) {
        let scale = width / TILE.width();
        canvas.at((x - width / 2.0, y - width / 2.0), (scale, scale), |canvas| {
            let outline = TILE.inset(0.4, 0.4).chamfered(6.2, 6.2);
            canvas.fill(&outline, look(&self.parts[0]).0);
            if let Some(second) = self.parts.get(1) {
                canvas.fill("M20.5 3.5L23.6 6.6V17.4L17.4 23.6H6.6L3.5 20.5Z", look(second).0);
            }
            canvas.stroke(&outline, INK, 0.9);
            match &self.parts[..] {
                _ if self.is_phyrexian => canvas.fill(HEART, INK),
                [first, second] => {
                    canvas.at((1.6, 1.6), (0.52, 0.52), |canvas| sign(canvas, first));
                    canvas.at((9.9, 9.9), (0.52, 0.52), |canvas| sign(canvas, second));
                }
                parts => sign(canvas, &parts[0]),
            }
        });
    }
}

fn look(part: &str) -> (Color, Option<&'static str>) {
    match (part, part.parse().ok().and_then(ManaType::from_letter)) {
        (_, Some(mana)) => (MANA[mana as usize].0, Some(MANA[mana as usize].1)),
        ("T", _) => (PLAIN, Some(TAP)),
        ("Q", _) => (INK, Some(UNTAP)),
        ("S", _) => (Color(0xe6f1f6), Some(SNOW)),
        ("E", _) => (Color(0xf5dd8a), Some(ENERGY)),
        _ => (PLAIN, None),
    }
}

fn sign(canvas: &mut Canvas, part: &str) {
    match look(part) {
        (tile, Some(path)) => canvas.fill(path, if tile == INK { IVORY } else { INK }),
        (_, None) => _ = Lettering::new(part, Style::Bold).fit(canvas, TILE.inset(3.0, 0.0), Align::Center, 22.0, INK),
    }
}

/// One symbol as an SVG file, by what is between its braces: `G`, `2/W` or `T`. `None` if that is no symbol.
pub fn symbol_svg(code: &str) -> Option<String> {
    let mut canvas = Canvas::default();
    Symbol::new(code)?.draw(&mut canvas, TILE.center(), TILE.width());
    Some(canvas.finish(TILE, &format!("{{{code}}}"), ""))
}
