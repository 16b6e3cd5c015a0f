//! The lettered parts of a frame, outside the text box.

use cardwright_ir::{Layout, ManaTypes, Rarity, Types};

use super::{Part, sideways};
use crate::canvas::{Canvas, Rect, circle, polygon, star};
use crate::font::Style;
use crate::lettering::{Align, Lettering};
use crate::palette::{BLACK, Color, INK, IVORY, Palette, WHITE, colors_in};
use crate::side::Form;
use crate::symbols::Symbol;
use crate::{Panel, Side};

/// Marks before a name, on a square from -12 to 12.
const FRONT: &str = "M-9-11H3L9-5V11H-9ZM1-9V-3H7Z";
const BACK: &str = "M9-11H-3L-9-5V11H9ZM7-9V9H-7V-3H-1V-9Z";
const MODAL_FRONT: &str = "M-1.5-11V11L-12 0ZM1.5-11L12 0 1.5 11ZM3.5-6V6L9.2 0Z";
const MODAL_BACK: &str = "M1.5-11V11L12 0ZM-1.5-11L-12 0-1.5 11ZM-3.5-6V6L-9.2 0Z";
const KEYHOLE: &str = "M-2.7 0A6 6 0 1 1 2.7 0L6 11H-6Z";
const HEADSTONE: &str = "M-8 8V-3A8 8 0 0 1 8-3V8H11V11H-11V8Z";
const PEN: &str = "M10-10C9-2 4 4-5 6L-9 10-10 9 2-3-6 3C-5-5 2-9 10-10Z";

/// The name and the mana cost.
pub fn title(canvas: &mut Canvas, side: &Side, panel: &Panel, mut area: Rect, palette: &Palette) {
    let size = area.height() * 0.58;
    let mark = match side.form {
        Form::Sided { layout, is_back, .. } => Some(side_mark(layout, is_back)),
        _ if panel.is_any("Room") => Some(KEYHOLE),
        _ => panel.text.starts_with("Aftermath").then_some(HEADSTONE),
    };
    if let Some(mark) = mark {
        draw_mark(canvas, mark, (area.left + size * 0.36, area.center().1), size * 0.74, palette.ink);
        area.left += size * 0.95;
    }
    let cost = Lettering::new(&panel.cost, Style::Bold);
    let room = Rect { left: area.left + area.width() * 0.5, top: area.top - 2.0, ..area };
    let cost_width = cost.fit(canvas, room, Align::Right, size * if side.is_small { 1.35 } else { 1.08 }, palette.ink);
    let is_centered = panel.cost.is_empty() && side.is_token();
    let align = if is_centered { Align::Center } else { Align::Left };
    area.right -= if panel.cost.is_empty() { 0.0 } else { cost_width + 10.0 };
    let name = Lettering::new(&panel.name, Style::Bold);
    // On one line, a very long name would be too small.
    let is_long = name.width() * size * 0.5 > area.width() && panel.name.contains(' ');
    match (11..17_u8).map(|share| name.wrap(name.width() * f32::from(share) / 20.0)).find(|it| is_long && it.len() == 2)
    {
        Some(lines) => {
            let widest = lines.iter().map(Lettering::width).fold(0.0, f32::max);
            let size = (size * 0.66).min(area.width() / widest * 1.1);
            for (line, place) in lines.iter().zip([-0.53, 0.53]) {
                let area = Rect { top: area.top + place * size, bottom: area.bottom + place * size, ..area };
                line.fit(canvas, area, align, size, palette.ink);
            }
        }
        None => _ = name.fit(canvas, area, align, size, palette.ink),
    }
}

fn side_mark(layout: Layout, is_back: bool) -> &'static str {
    match (layout, is_back) {
        (Layout::Modal, false) => MODAL_FRONT,
        (Layout::Modal, true) => MODAL_BACK,
        (_, false) => FRONT,
        (_, true) => BACK,
    }
}

fn draw_mark(canvas: &mut Canvas, mark: &str, center: (f32, f32), width: f32, ink: Color) {
    canvas.at(center, (width / 24.0, width / 24.0), |canvas| canvas.fill(mark, ink));
}

/// The type line on its ribbon, with any color indicator (204) and the rarity.
pub(super) fn type_line(canvas: &mut Canvas, part: Part<'_>, ribbon: Rect, palette: &Palette) {
    let Part { side, panel, is_first, .. } = part;
    let (deep, edge) = (sideways(canvas, ribbon, palette.deep), sideways(canvas, ribbon, palette.edge));
    canvas.stroke(&ribbon.pointed(), BLACK, 5.5);
    canvas.plate(&ribbon.pointed(), deep, edge, 3.0);
    let (mut room, size, middle) = (ribbon.inset(28.0, 0.0), ribbon.height() * 0.58, ribbon.center().1);
    if panel.colors != colors_in(&panel.cost) && !matches!(side.form, Form::Flip(_)) {
        for color in ManaTypes::of_colors(panel.colors).types() {
            Symbol::of_mana(color).draw_blank(canvas, (room.left + size * 0.25, middle), size * 0.62);
            room.left += size * 0.7;
        }
        room.left += size * 0.2;
    }
    if let Some(rarity) = side.rarity.filter(|_| is_first) {
        gem(canvas, rarity, (room.right - size * 0.3, middle), size * 0.6);
        room.right -= size * 1.2;
    }
    Lettering::new(&panel.type_line, Style::Bold).fit(canvas, room, Align::Left, size, IVORY);
}

/// A rarer card's gem has more points, so that it can be told without its color.
fn gem(canvas: &mut Canvas, rarity: Rarity, center: (f32, f32), radius: f32) {
    let (points, waist, color) = match rarity {
        Rarity::Common => (2, 0.8, Color(0x2b2724)),
        Rarity::Uncommon => (4, 0.42, Color(0xc5d6e2)),
        Rarity::Rare => (5, 0.52, Color(0xf2cb55)),
        Rarity::Mythic => (8, 0.58, Color(0xff7a2e)),
        Rarity::Special | Rarity::Bonus => (12, 0.7, Color(0xc08cf0)),
    };
    let radius = if rarity == Rarity::Common { radius * 0.75 } else { radius };
    let paint = canvas.glow(center, radius, &[color.mix(WHITE, 0.45), color, color.mix(BLACK, 0.15)]);
    canvas.plate(&star(center, 2 * points, &[radius, radius * waist]), paint, color.mix(IVORY, 0.75), 1.3);
}

/// A legend has one, above its art.
pub fn crest(canvas: &mut Canvas, panel: &Panel, body: Rect, palette: &Palette) {
    if panel.types.contains(Types::LEGENDARY) && body.height() > body.width() {
        let (edge, x, y) = (sideways(canvas, body, palette.edge), body.center().0, body.top + 5.0);
        let half = [
            (0.0, 25.0),
            (15.0, 10.0),
            (34.0, 17.0),
            (44.0, 7.0),
            (66.0, 11.0),
            (74.0, 4.0),
            (170.0, 0.0),
            (170.0, -4.0),
        ];
        let points = |sign: f32| half.map(|(across, down)| (x + sign * across, y + down));
        let crest = polygon(points(-1.0).into_iter().rev().chain(points(1.0)));
        canvas.plate(&crest, edge, palette.deep[0], 1.5);
        canvas.fill(&star((x, y + 8.0), 4, &[9.0, 6.5]), palette.deep[0]);
    }
}

pub fn has_corner(panel: &Panel) -> bool {
    panel.size.is_some() || panel.loyalty.is_some() || panel.defense.is_some()
}

/// Power and toughness, loyalty and defense, from the right.
pub fn corner(canvas: &mut Canvas, panel: &Panel, body: Rect, palette: &Palette) {
    let (mut right, middle) = (body.right + 7.0, body.bottom - 3.0);
    let mut plate = |text: &str, least: f32, shape: fn(Rect) -> String, (paint, ink): (Color, Color)| {
        let text = Lettering::new(text, Style::Bold);
        let width = (text.width() * 38.0 + 44.0).clamp(least, 150.0);
        let area = Rect::around((right - width / 2.0, middle), width, 48.0);
        canvas.stroke(&shape(area), BLACK, 6.0);
        canvas.plate(&shape(area), paint, palette.edge[1], 3.5);
        text.fit(canvas, area.inset(15.0, 0.0), Align::Center, 38.0, ink);
        right -= width + 8.0;
    };
    let (light, dark) = ((palette.paper[1], INK), (palette.deep[1], IVORY));
    if let Some(size) = &panel.size {
        // A Vehicle's size counts only at times, and is dark.
        plate(size, 116.0, Rect::pointed, if panel.types.contains(Types::CREATURE) { light } else { dark });
    }
    if let Some(loyalty) = panel.loyalty {
        plate(&loyalty.to_string(), 84.0, |area| area.inset(4.0, -5.0).chamfered(17.0, 17.0), dark);
    }
    if let Some(defense) = panel.defense {
        plate(&defense.to_string(), 84.0, tower, dark);
    }
}

fn tower(area: Rect) -> String {
    let Rect { left, top, right, bottom } = area.inset(6.0, -2.0);
    let merlon = |index: u8| {
        let (x, y) = (|step: u8| left + (right - left) * f32::from(step) / 5.0, top - 9.0 * f32::from(1 - index % 2));
        [(x(index), y), (x(index + 1), y)]
    };
    polygon((0..5).flat_map(merlon).chain([(right, bottom), (left, bottom)]))
}

/// A tab that says what is on the other side.
pub fn other_face(canvas: &mut Canvas, other: &Panel, layout: Layout, is_back: bool, body: Rect) {
    let palette = Palette::of(other);
    let detail = match &other.size {
        _ if layout == Layout::Modal && !other.cost.is_empty() => other.cost.clone(),
        Some(size) => size.clone(),
        None => (other.types & Types::CARD_TYPES).words().collect::<Vec<_>>().join(" "),
    };
    let text = Lettering::new(&format!("{} · {detail}", other.name), Style::Regular);
    let left = body.left - 7.0;
    let tab = Rect::new(left, body.bottom - 21.0, left + (text.width() * 20.0 + 60.0).min(430.0), body.bottom + 9.0);
    canvas.stroke(&tab.pointed(), BLACK, 4.0);
    canvas.plate(&tab.pointed(), palette.deep[0], palette.edge[0], 2.0);
    draw_mark(canvas, side_mark(layout, !is_back), (left + 25.0, tab.center().1), 18.0, IVORY);
    text.fit(canvas, Rect { left: left + 42.0, right: tab.right - 16.0, ..tab }, Align::Left, 20.0, IVORY);
}

fn place_in_set(side: &Side) -> String {
    let rarity = side.rarity.map(|rarity| rarity.word()[..1].to_uppercase());
    [&side.set_code, &side.number, &rarity].into_iter().flatten().cloned().collect::<Vec<_>>().join(" · ")
}

fn artists(side: &Side) -> String {
    let mut artists: Vec<&str> = side.panels().filter_map(|panel| panel.illustration.artist.as_deref()).collect();
    artists.dedup();
    artists.join(" & ")
}

/// What [`credits`] draws, in words.
pub fn credit_line(side: &Side) -> String {
    let state = if side.is_unfinished { "(unfinished)" } else { "" };
    let parts = [place_in_set(side), artists(side), state.to_owned()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The bottom line: the set, number and rarity, the artist, and whether the card is unfinished.
pub fn credits(canvas: &mut Canvas, side: &Side, ink: Color) {
    let (mut room, size) = (Rect::new(36.0, 842.0, 594.0, 860.0), 18.0);
    if has_corner(&side.panel) {
        room.right = 456.0;
    }
    if side.is_unfinished {
        let word = Lettering::new("unfinished", Style::Italic);
        room.right -= word.fit(canvas, room, Align::Right, size, ink) + 26.0;
        canvas.stroke(&circle((room.right + 15.0, room.center().1), 4.5), ink, 1.3);
    }
    let (place, artists) = (place_in_set(side), artists(side));
    if !place.is_empty() {
        let half = Rect { right: room.center().0, ..room };
        room.left += Lettering::new(&place, Style::Bold).fit(canvas, half, Align::Left, size, ink) + 20.0;
    }
    if !artists.is_empty() {
        draw_mark(canvas, PEN, (room.left + 8.0, room.center().1), size, ink);
        Lettering::new(&artists, Style::Regular).fit(
            canvas,
            Rect { left: room.left + 21.0, ..room },
            Align::Left,
            size,
            ink,
        );
    }
}
