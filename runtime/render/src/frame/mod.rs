//! The frame: where each part of a side goes.

mod plan;
mod plates;

use cardwright_ir::Types;

use self::plan::{Plan, Slot};
use crate::art::Artwork;
use crate::canvas::{Canvas, Rect};
use crate::lettering::MAX_LETTERS;
use crate::palette::{BLACK, Color, Palette, WHITE, basic_mana};
use crate::side::Form;
use crate::symbols::Symbol;
use crate::text_box::TextBox;
use crate::{Panel, Side, scenery};

pub const CARD: Rect = Rect::new(0.0, 0.0, 630.0, 880.0);
/// The width of the black border.
const BORDER: f32 = 12.0;
/// The width of the colored band around the art and the text.
const BAND: f32 = 6.0;
const CHAMFER: f32 = 20.0;
/// Text under this size, which is 4 points, is reported.
const LEGIBLE: f32 = 14.0;

/// A side as SVG, with any picture scaled for `dpi`.
pub fn draw(side: &Side, dpi: u32) -> String {
    let mut canvas = Canvas::default();
    canvas.fill(&CARD.rounded(30.0, 30.0), BLACK);
    let first = Part { side, panel: &side.panel, is_first: true, dpi };
    let last = match &side.form {
        Form::Halves(panel) | Form::Flip(panel) => {
            let second = Part { panel, is_first: false, ..first };
            first.ground(&mut canvas, Slot::UPPER);
            first.draw(&mut canvas, Slot::UPPER);
            second.ground(&mut canvas, Slot::LOWER);
            match side.form {
                Form::Flip(_) => {
                    canvas.turned(180.0, Slot::FLIPPED.area.center(), |canvas| second.draw(canvas, Slot::FLIPPED));
                }
                _ => second.draw(&mut canvas, Slot::LOWER),
            }
            panel
        }
        _ => {
            first.ground(&mut canvas, Slot::WHOLE);
            first.draw(&mut canvas, Slot::WHOLE);
            &side.panel
        }
    };
    plates::credits(&mut canvas, side, Palette::of(last).ink);
    if !canvas.missing.is_empty() {
        let letters = String::from_iter(&canvas.missing);
        log::warn!("{} has letters that the font lacks, which are drawn as boxes: {letters}", side.name());
    }
    canvas.finish(CARD, &side.name(), &description(side))
}

/// Only the art, in its colored band: for a card too small to be read.
pub fn draw_tile(side: &Side, dpi: u32) -> String {
    let (mut canvas, tile) = (Canvas::default(), Rect::new(0.0, 0.0, 400.0, 424.0));
    let edge = sideways(&mut canvas, tile, Palette::of(&side.panel).edge);
    canvas.fill(&tile.outline(), edge);
    let window = tile.inset(14.0, 14.0);
    let outline = window.chamfered(CHAMFER, CHAMFER);
    let artwork = Artwork::of(side.illustrated(&side.panel));
    canvas.clipped(&outline, |canvas| art(canvas, &side.panel, artwork.as_ref(), window, dpi));
    canvas.stroke(&outline, BLACK, 3.0);
    canvas.finish(tile, &side.name(), "")
}

/// One face of a side.
#[derive(Clone, Copy)]
struct Part<'a> {
    side: &'a Side,
    panel: &'a Panel,
    is_first: bool,
    dpi: u32,
}

impl Part<'_> {
    fn ground(self, canvas: &mut Canvas, slot: Slot) {
        let (area, colors) = (slot.ground, Palette::of(self.panel).ground);
        let paint = match colors {
            [only, other] if only == other => {
                let shades = [only.mix(WHITE, 0.05), only, only.mix(BLACK, 0.16)];
                canvas.gradient((0.0, area.top), (0.0, area.bottom), &shades)
            }
            _ => sideways(canvas, area, colors),
        };
        let radius = |is_outer| if is_outer { 19.0 } else { 6.0 };
        canvas.fill(&area.rounded(radius(area.top <= BORDER), radius(area.bottom >= CARD.bottom - BORDER)), paint);
    }

    fn draw(self, canvas: &mut Canvas, slot: Slot) {
        let Self { side, panel, .. } = self;
        let palette = Palette::of(panel);
        let inset = if let Form::Inset(spell) = &side.form { Some(spell) } else { None };
        // A basic land's reminder says no more than its symbol.
        let is_basic = panel.types.contains(Types::BASIC) && !basic_mana(panel).is_empty() && is_reminder(&panel.text);
        let text = if is_basic { String::new() } else { panel.text.clone() };
        let text_box = TextBox::new(&Panel { text, ..panel.clone() }, inset, if side.is_small { 1.45 } else { 1.0 });
        let artwork = Artwork::of(side.illustrated(panel));
        let has_foot = plates::has_corner(panel) || matches!(side.form, Form::Sided { .. });
        let is_showy = is_basic || text_box.is_empty() || side.is_token();
        let is_column = panel.is_any("Saga Class Case") && artwork.as_ref().is_none_or(Artwork::is_tall);
        let (plan, fitted) = Plan::choose(slot, is_showy, is_column, has_foot, &text_box);
        if fitted.size < LEGIBLE || panel.text.chars().count() > MAX_LETTERS {
            log::warn!("{} has too much text to be read on a card", panel.name);
        }

        let upper = if side.is_token() { 3.5 * CHAMFER } else { CHAMFER };
        let edge = sideways(canvas, plan.body, palette.edge);
        canvas.plate(&plan.body.chamfered(upper, CHAMFER), &edge, BLACK, 1.5);
        let inside = plan.body.inset(BAND, BAND).chamfered(upper - 0.6 * BAND, CHAMFER - 0.6 * BAND);
        canvas.clipped(&inside, |canvas| {
            canvas.clipped(&plan.art.outline(), |canvas| art(canvas, panel, artwork.as_ref(), plan.art, self.dpi));
            let paper = sideways(canvas, plan.paper, palette.paper);
            canvas.plate(&plan.paper.outline(), paper, palette.deep[0], 1.5);
            fitted.draw(canvas, plan.text, plan.paper, &palette);
        });
        canvas.stroke(&inside, palette.deep[0], 1.5);
        if text_box.is_empty() {
            mana_made(canvas, panel, plan.paper);
        }
        plates::title(canvas, side, panel, plan.title, &palette);
        plates::type_line(canvas, self, plan.ribbon, &palette);
        plates::crest(canvas, panel, plan.body, &palette);
        plates::corner(canvas, panel, plan.body, &palette);
        if let Form::Sided { other, layout, is_back } = &side.form {
            plates::other_face(canvas, other, *layout, *is_back, plan.body);
        }
    }
}

fn is_reminder(text: &str) -> bool {
    text.lines().all(|line| line.starts_with('(') && line.ends_with(')'))
}

fn art(canvas: &mut Canvas, panel: &Panel, artwork: Option<&Artwork>, window: Rect, dpi: u32) {
    match artwork {
        Some(artwork) => canvas.jpeg(&artwork.jpeg(window, dpi), window),
        None => scenery::draw(canvas, panel, window),
    }
}

/// A paint that changes from one color to another across the middle of an area.
fn sideways(canvas: &mut Canvas, area: Rect, colors: [Color; 2]) -> String {
    let middle = area.inset(area.width() * 0.3, 0.0);
    canvas.gradient((middle.left, 0.0), (middle.right, 0.0), &colors)
}

/// Large symbols, for a land that has no text.
fn mana_made(canvas: &mut Canvas, panel: &Panel, paper: Rect) {
    let (mana, (x, y)) = (basic_mana(panel), paper.center());
    let step = (paper.height() * 0.8).min(paper.width() / (mana.len() + 1) as f32);
    for (index, &made) in mana.iter().enumerate() {
        let offset = index as f32 - (mana.len() - 1) as f32 / 2.0;
        Symbol::of_mana(made).draw(canvas, (x + offset * step, y + 2.0), step * 0.88);
    }
}

fn description(side: &Side) -> String {
    let words = |panel: &Panel| {
        let corner = panel.size.clone().or(panel.loyalty.or(panel.defense).map(|it| it.to_string()));
        let lines = [format!("{} {}", panel.name, panel.cost), panel.type_line.clone(), panel.text.clone()];
        lines.into_iter().chain(corner).chain(panel.illustration.flavor.clone())
    };
    let lines: Vec<String> = side.panels().flat_map(words).chain([plates::credit_line(side)]).collect();
    lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
