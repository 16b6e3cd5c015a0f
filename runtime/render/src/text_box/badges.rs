//! What marks off a row of the text box.

use super::MARGIN;
use super::rows::{Lead, Row};
use crate::Panel;
use crate::canvas::{Canvas, Rect, polygon};
use crate::font::Style;
use crate::lettering::{Align, Lettering};
use crate::palette::{IVORY, Palette};

/// The room that a badge takes beside the text, in ems.
pub const WIDTH: f32 = 2.9;

/// `bar` is the height of a bar at the top of the row's `band`, and `size` that of an em.
pub fn draw(canvas: &mut Canvas, row: &Row, band: Rect, bar: f32, size: f32, palette: &Palette) {
    let beside = |x: f32| Rect::around((x, band.center().1), 2.7 * size, 1.36 * size);
    let reach = MARGIN / 2.0 + WIDTH * size / 2.0;
    let (badge, bar) = (beside(band.left + reach), Rect { bottom: band.top + bar, ..band });
    let label = |canvas: &mut Canvas, text: &str, area: Rect, scale: f32| {
        Lettering::new(text, Style::Bold).fit(canvas, area.inset(0.22 * size, 0.0), Align::Center, scale * size, IVORY);
    };
    let plate = |canvas: &mut Canvas, path: &str| canvas.plate(path, palette.deep[0], palette.edge[0], 0.07 * size);
    match &row.lead {
        Lead::Plain | Lead::Flavor => {}
        Lead::Loyalty(cost) => {
            plate(canvas, &slanted(badge.inset(0.15 * size, 0.0), cost));
            label(canvas, cost, badge.inset(0.15 * size, 0.0), 1.0);
        }
        Lead::Chapter(numerals) => {
            canvas.fill(&Rect::around(badge.center(), 0.1 * size, band.height()).outline(), palette.deep[0]);
            let badge = if numerals.len() > 2 { badge } else { badge.inset(0.35 * size, 0.0) };
            plate(canvas, &badge.pointed());
            label(canvas, numerals, badge.inset(0.1 * size, 0.0), 0.9);
        }
        Lead::Stage("", stage) => {
            plate(canvas, &badge.chamfered(0.25 * size, 0.25 * size));
            label(canvas, stage, badge.inset(-0.08 * size, 0.0), 0.7);
        }
        Lead::Stage(caption, stage) => {
            let badge = badge.inset(0.0, -0.2 * size);
            plate(canvas, &badge.chamfered(0.25 * size, 0.25 * size));
            label(canvas, caption, Rect { bottom: badge.top + 0.75 * size, ..badge }, 0.46);
            label(canvas, stage, Rect { top: badge.top + 0.5 * size, ..badge }, 0.95);
        }
        Lead::Level { title, cost } => {
            heading(canvas, &Panel { name: title.clone(), cost: cost.clone(), ..Panel::default() }, bar, size, palette);
        }
        Lead::Spell(spell) => {
            let palette = Palette::of(spell);
            canvas.wash(&band.outline(), palette.edge[0], 0.3);
            canvas.fill(&Rect { top: band.bottom - 0.08 * size, ..band }.outline(), palette.deep[0]);
            heading(
                canvas,
                spell,
                bar,
                size,
                &Palette { deep: palette.deep.map(|it| it.mix(palette.edge[0], 0.18)), ..palette },
            );
        }
    }
    if let Some(stats) = &row.size {
        let badge = beside(band.right - reach);
        plate(canvas, &badge.pointed());
        label(canvas, stats, badge.inset(0.1 * size, 0.0), 1.0);
    }
}

/// A tag that points up for a gain, and down for a loss.
fn slanted(badge: Rect, cost: &str) -> String {
    let (Rect { left, top, right, bottom }, middle, tip) = (badge, badge.center().0, badge.height() * 0.14);
    let rise = if cost.starts_with('+') { tip } else { 0.0 };
    let fall = if cost.starts_with('−') { tip } else { 0.0 };
    let above = [(left, top + rise), (middle, top - rise * 1.4), (right, top + rise)];
    polygon(above.into_iter().chain([(right, bottom - fall), (middle, bottom + fall * 1.4), (left, bottom - fall)]))
}

/// A bar with a name, a type line and a cost.
fn heading(canvas: &mut Canvas, panel: &Panel, bar: Rect, size: f32, palette: &Palette) {
    let paint = canvas.gradient((bar.left, 0.0), (bar.right, 0.0), &palette.deep);
    canvas.fill(&bar.outline(), paint);
    let mut room = bar.inset(MARGIN, 0.0);
    let share = |room: Rect, share: f32| Rect { left: room.right - room.width() * share, ..room };
    room.right -= Lettering::new(&panel.cost, Style::Bold).fit(canvas, share(room, 0.6), Align::Right, size, IVORY);
    room.right -= 0.4 * size;
    let type_line = Lettering::new(&panel.type_line, Style::Regular);
    let type_size = if panel.type_line.contains('/') { size } else { 0.76 * size };
    room.right -= type_line.fit(canvas, share(room, 0.5), Align::Right, type_size, IVORY) + 0.4 * size;
    Lettering::new(&panel.name, Style::Bold).fit(canvas, room, Align::Left, size, IVORY);
}
