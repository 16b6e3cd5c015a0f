//! The text box: its rows, at the largest size at which they fit.

mod badges;
mod rows;

use self::rows::{Lead, Row};
use crate::Panel;
use crate::canvas::{Canvas, Rect, star};
use crate::font::Style;
use crate::lettering::Lettering;
use crate::palette::{INK, Palette};

/// The size of short text: 8.5 points.
const LARGEST: f32 = 30.0;
/// Badges grow with the text up to this size.
const LARGEST_BADGE: f32 = 26.0;
/// These are in ems.
const LINE: f32 = 1.13;
const PARAGRAPH_GAP: f32 = 0.34;
const ROW_PADDING: f32 = 0.26;
const BULLET_INDENT: f32 = 0.62;
/// Beside the text, in the card's units.
const MARGIN: f32 = 17.0;

pub struct TextBox {
    /// How much larger than in print its text is, where there is room.
    pub zoom: f32,
    rows: Vec<(Row, Vec<Lettering>)>,
}

/// A text box's lines at one size.
pub struct Fitted<'a> {
    pub size: f32,
    rows: Vec<FittedRow<'a>>,
}

struct FittedRow<'a> {
    row: &'a Row,
    /// Each with where it starts, from the row's left and from the top of its first line.
    lines: Vec<((f32, f32), Lettering)>,
    text_height: f32,
    /// Of any bar above the text.
    bar: f32,
    height: f32,
}

impl TextBox {
    pub fn new(panel: &Panel, inset: Option<&Panel>, zoom: f32) -> Self {
        let lettered = |row: Row| {
            let letter = |paragraph: &String| match row.lead {
                Lead::Flavor => Lettering::new(paragraph, Style::Italic),
                _ => Lettering::of_rules(paragraph, rows::ability_word(paragraph, &panel.keywords)),
            };
            let paragraphs = row.paragraphs.iter().map(letter).collect();
            (row, paragraphs)
        };
        Self { zoom, rows: rows::rows(panel, inset).into_iter().map(lettered).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Every height shrinks with the size, so some size always fits.
    pub fn fit(&self, area: Rect) -> Fitted<'_> {
        // A narrow column would have two words to a line.
        let mut size = LARGEST.min(20.0 + area.width() / 50.0) * self.zoom;
        loop {
            let rows = self.rows.iter().map(|(row, paragraphs)| FittedRow::new(row, paragraphs, area.width(), size));
            let fitted = Fitted { size, rows: rows.collect() };
            match fitted.height() / area.height() {
                ..=1.0 => return fitted,
                2.0.. => size *= 0.85,
                _ => size *= 0.975,
            }
        }
    }
}

impl<'a> FittedRow<'a> {
    fn new(row: &'a Row, paragraphs: &[Lettering], width: f32, size: f32) -> Self {
        let badge = size.min(LARGEST_BADGE);
        let (gutter, bar, least) = match row.lead {
            Lead::Plain => (0.0, 0.0, 0.0),
            Lead::Flavor => (0.0, 0.3 * size, 0.0),
            Lead::Loyalty(_) | Lead::Chapter(_) | Lead::Stage(..) => (badges::WIDTH * badge, 0.0, 1.7 * badge),
            Lead::Level { .. } => (0.0, 1.3 * badge, 0.0),
            Lead::Spell(_) => (0.0, 1.55 * badge, 0.0),
        };
        let room = width - 2.0 * MARGIN - gutter - if row.size.is_some() { badges::WIDTH * badge } else { 0.0 };
        let gap = if row.lead == Lead::Flavor { 0.0 } else { PARAGRAPH_GAP * size };
        let (mut lines, mut y) = (Vec::new(), 0.0);
        for (index, (text, paragraph)) in row.paragraphs.iter().zip(paragraphs).enumerate() {
            let is_mode = text.starts_with('•');
            let indent = if is_mode { BULLET_INDENT * size } else { 0.0 };
            if index > 0 {
                y += if is_mode { gap / 3.0 } else { gap };
            }
            for (index, line) in paragraph.wrap((room - indent) / size).into_iter().enumerate() {
                lines.push(((MARGIN + gutter + if index > 0 { indent } else { 0.0 }, y), line));
                y += LINE * size;
            }
        }
        let padding = if lines.is_empty() && bar > 0.0 { 0.0 } else { 2.0 * ROW_PADDING * size };
        Self { row, lines, text_height: y, bar, height: bar + y.max(least) + padding }
    }

    fn is_bare_bar(&self) -> bool {
        self.lines.is_empty() && self.bar > 0.0
    }
}

impl Fitted<'_> {
    fn height(&self) -> f32 {
        self.rows.iter().map(|row| row.height).sum()
    }

    /// Draws in the area that it was fitted to. The last row's shading goes on to the bottom of the paper.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, paper: Rect, palette: &Palette) {
        let (size, spare) = (self.size, area.height() - self.height());
        let is_ruled = self.rows.iter().any(|it| !matches!(it.row.lead, Lead::Plain | Lead::Flavor));
        // Ruled rows share the spare room, and running text stands in the middle of it.
        let sharing = self.rows.iter().filter(|it| !it.is_bare_bar()).count().max(1) as f32;
        let (mut top, extra) = if is_ruled { (area.top, spare / sharing) } else { (area.top + spare / 2.0, 0.0) };
        let is_one_line = !is_ruled && matches!(&self.rows[..], [only] if only.lines.len() == 1);
        for (index, fitted) in self.rows.iter().enumerate() {
            let band =
                Rect { top, bottom: top + fitted.height + if fitted.is_bare_bar() { 0.0 } else { extra }, ..area };
            let below_bar = Rect { top: top + fitted.bar, ..band };
            if is_ruled && index % 2 == 1 && !matches!(self.rows[0].row.lead, Lead::Spell(_)) {
                let bottom = if index + 1 == self.rows.len() { paper.bottom } else { band.bottom };
                canvas.wash(&Rect { bottom, ..band }.outline(), palette.edge[0].mix(palette.deep[0], 0.3), 0.17);
            }
            if fitted.row.lead == Lead::Flavor && index > 0 && !is_ruled {
                divider(canvas, Rect { bottom: below_bar.top - 0.06 * size, ..band }, palette);
            }
            badges::draw(canvas, fitted.row, band, fitted.bar, size.min(LARGEST_BADGE), palette);
            let text_top = below_bar.center().1 - fitted.text_height / 2.0;
            for ((x, y), line) in &fitted.lines {
                let x = if is_one_line { (area.width() - line.width() * size) / 2.0 } else { *x };
                line.draw(canvas, (area.left + x, text_top + y + 0.83 * size), (size, size), INK);
            }
            top = band.bottom;
        }
    }
}

/// Between rules text and flavor text.
fn divider(canvas: &mut Canvas, area: Rect, palette: &Palette) {
    let (center, color) = (area.center(), palette.edge[0].mix(palette.deep[0], 0.45));
    canvas.fill(&star(center, 4, &[1.1, area.width() * 0.42]), color);
    canvas.fill(&star(center, 4, &[4.0, 7.0]), color);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_fits() {
        let area = Rect::new(0.0, 0.0, 570.0, 280.0);
        let texts =
            ["Flying".to_owned(), "+1: Draw a card.\n".repeat(40), "w".repeat(900), "• {T}, {2}: Go. ".repeat(150)];
        let sizes = texts.map(|text| {
            let text_box = TextBox::new(&Panel { text, ..Panel::default() }, None, 1.0);
            let fitted = text_box.fit(area);
            assert!(fitted.height() <= area.height());
            for ((x, _), line) in fitted.rows.iter().flat_map(|row| &row.lines) {
                assert!(x + line.width() * fitted.size <= area.width() - MARGIN + 0.01);
            }
            fitted.size
        });
        assert!(sizes[0] == LARGEST && sizes[1..].iter().all(|size| *size < LARGEST / 2.0), "{sizes:?}");
    }
}
