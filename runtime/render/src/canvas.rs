//! An SVG file being written. It uses only what `output/pdf.rs` can translate: paths, opaque gradients, clips and JPEG.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::palette::Color;

/// On a card, a unit is a tenth of a millimetre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn center(self) -> (f32, f32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.left + x, self.top + y, self.right - x, self.bottom - y)
    }

    pub fn outline(self) -> String {
        let Self { left, top, right, bottom } = self;
        polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    /// With its upper and its lower corners cut off.
    pub fn chamfered(self, upper: f32, lower: f32) -> String {
        let Self { left, top, right, bottom } = self;
        let above = [(left, top + upper), (left + upper, top), (right - upper, top), (right, top + upper)];
        let below = [(right, bottom - lower), (right - lower, bottom), (left + lower, bottom), (left, bottom - lower)];
        polygon(above.into_iter().chain(below))
    }

    /// With a point at its left and at its right.
    pub fn pointed(self) -> String {
        let (Self { left, top, right, bottom }, middle, tip) = (self, self.center().1, self.height() * 0.3);
        let above = [(left, middle), (left + tip, top), (right - tip, top)];
        polygon(above.into_iter().chain([(right, middle), (right - tip, bottom), (left + tip, bottom)]))
    }

    /// With its upper and its lower corners rounded.
    pub fn rounded(self, upper: f32, lower: f32) -> String {
        let Self { left, top, right, bottom } = self;
        let corner = |radius: f32, x: f32, y: f32| format!("a{radius} {radius} 0 0 1 {} {}", x * radius, y * radius);
        let [a, b] = [corner(upper, 1.0, -1.0), corner(upper, 1.0, 1.0)];
        let [c, d] = [corner(lower, -1.0, 1.0), corner(lower, -1.0, -1.0)];
        format!("M{left} {}{a}H{}{b}V{}{c}H{}{d}Z", top + upper, right - upper, bottom - lower, left + lower)
    }
}

pub fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> String {
    polyline(points) + "Z"
}

pub fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> String {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    format!("M{}", points.join(" "))
}

pub fn circle((x, y): (f32, f32), radius: f32) -> String {
    let half = |across: f32| format!("a{radius:.2} {radius:.2} 0 0 1 {across:.2} 0");
    let across = (radius * 100.0).round() / 50.0;
    format!("M{:.2} {y:.2}{}{}Z", x - radius, half(across), half(-across))
}

/// Points evenly round a center, from the top, whose distances from it take turns.
pub fn star((x, y): (f32, f32), corners: usize, reaches: &[f32]) -> String {
    polygon(reaches.iter().cycle().take(corners).zip(0_u16..).map(|(reach, index)| {
        let (sin, cos) = (f32::from(index) * std::f32::consts::TAU / corners as f32).sin_cos();
        (x + reach * sin, y - reach * cos)
    }))
}

#[derive(Default)]
pub struct Canvas {
    body: String,
    definitions: String,
    ids: HashMap<String, usize>,
    /// The letters that were drawn as empty boxes.
    pub missing: BTreeSet<char>,
}

impl Canvas {
    pub fn fill(&mut self, path: &str, paint: impl Display) {
        self.body += &format!(r#"<path d="{path}" fill="{paint}"/>"#);
    }

    /// Fills so that what is beneath shows through.
    pub fn wash(&mut self, path: &str, color: Color, opacity: f32) {
        self.body += &format!(r#"<path d="{path}" fill="{color}" fill-opacity="{opacity:.2}"/>"#);
    }

    pub fn stroke(&mut self, path: &str, paint: impl Display, width: f32) {
        self.body += &format!(r#"<path d="{path}" fill="none" stroke="{paint}" stroke-width="{width:.2}"/>"#);
    }

    /// Fills a shape and draws its edge.
    pub fn plate(&mut self, path: &str, paint: impl Display, edge: impl Display, width: f32) {
        self.body += &format!(r#"<path d="{path}" fill="{paint}" stroke="{edge}" stroke-width="{width:.2}"/>"#);
    }

    /// A paint that goes evenly through some colors, from one point to another.
    pub fn gradient(&mut self, (x1, y1): (f32, f32), (x2, y2): (f32, f32), colors: &[Color]) -> String {
        self.shading("linearGradient", &format!(r#"x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}""#), colors)
    }

    /// Likewise, outward from a point.
    pub fn glow(&mut self, (x, y): (f32, f32), radius: f32, colors: &[Color]) -> String {
        self.shading("radialGradient", &format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#), colors)
    }

    fn shading(&mut self, tag: &str, place: &str, colors: &[Color]) -> String {
        if colors.iter().all(|&color| color == colors[0]) {
            return colors[0].to_string();
        }
        let offset = |index: usize| index as f32 / (colors.len() - 1) as f32;
        let stop = |(index, color)| format!(r#"<stop offset="{:.2}" stop-color="{color}"/>"#, offset(index));
        let stops: String = colors.iter().enumerate().map(stop).collect();
        format!("url(#d{})", self.define(tag, format!(r#"gradientUnits="userSpaceOnUse" {place}>{stops}</{tag}>"#)))
    }

    /// Draws with the origin at a point, and with each axis scaled.
    pub fn at(&mut self, (x, y): (f32, f32), (across, down): (f32, f32), draw: impl FnOnce(&mut Self)) {
        self.group(&format!(r#"transform="matrix({across:.5} 0 0 {down:.5} {x:.2} {y:.2})""#), draw);
    }

    pub fn turned(&mut self, degrees: f32, (x, y): (f32, f32), draw: impl FnOnce(&mut Self)) {
        self.group(&format!(r#"transform="rotate({degrees:.1} {x:.1} {y:.1})""#), draw);
    }

    pub fn clipped(&mut self, path: &str, draw: impl FnOnce(&mut Self)) {
        let id = self.define("clipPath", format!(r#"><path d="{path}"/></clipPath>"#));
        self.group(&format!(r#"clip-path="url(#d{id})""#), draw);
    }

    /// Sets the color of the glyphs that are drawn meanwhile.
    pub fn inked(&mut self, ink: Color, draw: impl FnOnce(&mut Self)) {
        self.group(&format!(r#"fill="{ink}""#), draw);
    }

    fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.body += &format!("<g {attributes}>");
        draw(self);
        self.body += "</g>";
    }

    /// A glyph's outline is written once, however often it is used.
    pub fn glyph(&mut self, outline: &str, (x, y): (f32, f32)) {
        let id = self.define("path", format!(r#"d="{outline}" fill-rule="nonzero"/>"#));
        let raised = if y == 0.0 { String::new() } else { format!(r#" y="{y:.0}""#) };
        self.body += &format!(r##"<use xlink:href="#d{id}" x="{x:.0}"{raised}/>"##);
    }

    pub fn jpeg(&mut self, bytes: &[u8], area: Rect) {
        let (Rect { left, top, .. }, width, height) = (area, area.width(), area.height());
        self.body += &format!(
            r#"<image x="{left}" y="{top}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="data:image/jpeg;base64,{}"/>"#,
            BASE64_STANDARD.encode(bytes)
        );
    }

    fn define(&mut self, tag: &str, rest: String) -> usize {
        let next = self.ids.len();
        *self.ids.entry(rest).or_insert_with_key(|rest| {
            self.definitions += &format!(r#"<{tag} id="d{next}" {rest}"#);
            next
        })
    }

    /// The file, on one line. Its title and description give its words to searches and screen readers.
    pub fn finish(self, area: Rect, title: &str, description: &str) -> String {
        let (width, height) = (area.width(), area.height());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}mm" height="{}mm" viewBox="0 0 {width} {height}" role="img" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round"><title>{}</title><desc>{}</desc><defs>{}</defs>{}</svg>"#,
            width / 10.0,
            height / 10.0,
            escaped(title),
            escaped(description),
            self.definitions,
            self.body
        )
    }
}

fn escaped(text: &str) -> String {
    let is_allowed =
        |letter: &char| *letter == '\n' || !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.chars().filter(is_allowed).collect::<String>()).replace('\n', "&#10;")
}
