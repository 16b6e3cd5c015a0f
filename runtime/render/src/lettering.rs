//! Text as glyphs and symbols: measured, broken into lines and drawn.

use crate::canvas::{Canvas, Rect};
use crate::font::{self, CAP_HEIGHT, EM, Glyph, Style};
use crate::palette::Color;
use crate::symbols::Symbol;

/// No card has room for more letters than this in one place.
pub const MAX_LETTERS: usize = 5000;
/// The width of a symbol among letters, and the room that it takes, in ems.
const SYMBOL: (f32, f32) = (0.88, 0.95);
/// A line that is too long is narrowed this far before it is made smaller.
const NARROWEST: f32 = 0.86;

#[derive(Clone, Debug)]
enum Mark {
    Glyph(Glyph),
    Symbol(Symbol),
}

impl Mark {
    fn advance(&self) -> f32 {
        match self {
            Self::Glyph(glyph) => glyph.advance,
            Self::Symbol(_) => SYMBOL.1,
        }
    }

    fn is(&self, letter: char) -> bool {
        matches!(self, Self::Glyph(glyph) if glyph.letter == letter)
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// A paragraph, or a line of one. Its lengths are in ems.
#[derive(Clone, Debug, Default)]
pub struct Lettering(Vec<Mark>);

impl Lettering {
    pub fn new(text: &str, style: Style) -> Self {
        let mut lettering = Self::default();
        lettering.push(&typeset(text), style);
        lettering
    }

    /// Rules text, with its reminders in italics, and so many letters at its start too.
    pub fn of_rules(text: &str, italic_start: usize) -> Self {
        let (mut lettering, mut run, mut style, mut depth) = (Self::default(), String::new(), Style::Regular, 0_usize);
        for (index, letter) in typeset(text).chars().enumerate() {
            depth += usize::from(letter == '(');
            let wanted = if depth > 0 || index < italic_start { Style::Italic } else { Style::Regular };
            if wanted != style {
                lettering.push(&std::mem::take(&mut run), std::mem::replace(&mut style, wanted));
            }
            run.push(letter);
            depth = depth.saturating_sub(usize::from(letter == ')'));
        }
        lettering.push(&run, style);
        lettering
    }

    fn push(&mut self, text: &str, style: Style) {
        let mut drawn = 0;
        for (start, _) in text.match_indices('{') {
            let Some((code, _)) = text[start + 1..].split_once('}') else { break };
            if let Some(symbol) = Symbol::new(code) {
                self.0.extend(font::shape(&text[drawn..start], style).into_iter().map(Mark::Glyph));
                self.0.push(Mark::Symbol(symbol));
                drawn = start + code.len() + 2;
            }
        }
        self.0.extend(font::shape(&text[drawn..], style).into_iter().map(Mark::Glyph));
    }

    pub fn width(&self) -> f32 {
        self.0.iter().map(Mark::advance).sum()
    }

    /// Lines no wider than `width`. A word is broken only if it is wider by itself.
    pub fn wrap(&self, width: f32) -> Vec<Self> {
        let (mut lines, mut rest) = (Vec::new(), &self.0[..]);
        while !rest.is_empty() {
            let mut used = 0.0;
            let overflow = rest.iter().position(|mark| {
                used += mark.advance();
                used > width
            });
            // A dash stays with the word before it, unless it opens a paragraph.
            let is_break = |&at: &usize| rest[at].is(' ') && !rest.get(at + 1).is_some_and(|next| next.is('—'));
            let end = overflow.map_or(rest.len(), |at| (1..=at).rev().find(is_break).unwrap_or(at.max(1)));
            lines.push(Self(rest[..end].to_vec()));
            rest = &rest[end..];
            rest = &rest[rest.iter().take_while(|mark| mark.is(' ')).count()..];
        }
        lines
    }

    /// Draws one line in the middle of an area's height, at `size` or as much smaller as it must be. Returns its width.
    pub fn fit(&self, canvas: &mut Canvas, area: Rect, align: Align, size: f32, ink: Color) -> f32 {
        if self.width() <= 0.0 {
            return 0.0;
        }
        let shrink = (area.width().max(1.0) / (self.width() * size)).min(1.0);
        let has_symbols = self.0.iter().any(|mark| matches!(mark, Mark::Symbol(_)));
        let narrowing = if has_symbols { 1.0 } else { shrink.max(NARROWEST) };
        let size = size * shrink / narrowing;
        let width = self.width() * size * narrowing;
        let left = match align {
            Align::Left => area.left,
            Align::Center => area.center().0 - width / 2.0,
            Align::Right => area.right - width,
        };
        self.draw(canvas, (left, area.center().1 + size * CAP_HEIGHT / 2.0), (size * narrowing, size), ink);
        width
    }

    /// Draws from a point on the baseline, with an em of this width and height.
    pub fn draw(&self, canvas: &mut Canvas, (left, baseline): (f32, f32), (across, size): (f32, f32), ink: Color) {
        let placed = || {
            self.0.iter().scan(0.0, |x, mark| {
                let start = *x;
                *x += mark.advance();
                Some((start, mark))
            })
        };
        canvas.at((left, baseline), (across / EM, -size / EM), |canvas| {
            canvas.inked(ink, |canvas| {
                for (x, mark) in placed() {
                    let Mark::Glyph(glyph) = mark else { continue };
                    canvas.missing.extend(glyph.is_missing.then_some(glyph.letter));
                    if !glyph.outline.is_empty() {
                        canvas.glyph(glyph.outline, ((x + glyph.offset.0) * EM, glyph.offset.1 * EM));
                    }
                }
            });
        });
        for (x, mark) in placed() {
            if let Mark::Symbol(symbol) = mark {
                let center = (left + (x + SYMBOL.1 / 2.0) * across, baseline - size * 0.31);
                symbol.draw(canvas, center, size * SYMBOL.0);
            }
        }
    }
}

/// Letter for letter, with curled quotation marks and true minus signs.
fn typeset(text: &str) -> String {
    let letters: Vec<char> = text.chars().take(MAX_LETTERS).collect();
    let typeset = |(at, &letter): (usize, &char)| {
        let (before, after) = (at.checked_sub(1).map_or(' ', |it| letters[it]), letters.get(at + 1));
        let opens = before.is_whitespace()
            || "([/".contains(before)
            || "—\"".contains(before) && after.is_some_and(|it| it.is_alphanumeric());
        match letter {
            '"' if opens => '“',
            '"' => '”',
            '\'' if opens => '‘',
            '\'' => '’',
            '-' if opens && after.is_some_and(|it| it.is_ascii_digit() || *it == 'X') => '−',
            _ if letter.is_control() => ' ',
            _ => letter,
        }
    };
    letters.iter().enumerate().map(typeset).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_curl_and_a_minus_is_not_a_hyphen() {
        assert_eq!(typeset(r#"It's "a non-Elf, 'so.'" -1/-X"#), "It’s “a non-Elf, ‘so.’” −1/−X");
        assert_eq!(typeset(r#""Wait—" she said"#), "“Wait—” she said");
    }

    #[test]
    fn wrapping_keeps_every_mark_within_the_width() {
        let text = Lettering::of_rules("{2}{W/U}, {T}: Supercalifragilisticexpialidocious (and {more}) words.", 0);
        let count = |it: &Lettering| it.0.iter().filter(|mark| !mark.is(' ')).count();
        for width in [2.0, 7.0, 20.0] {
            let lines = text.wrap(width);
            assert!(lines.iter().all(|line| line.width() <= width));
            assert_eq!(lines.iter().map(count).sum::<usize>(), count(&text));
        }
        assert_eq!(text.0.iter().filter(|mark| matches!(mark, Mark::Symbol(_))).count(), 3);
    }

    #[test]
    fn the_font_has_european_alphabets() {
        for style in [Style::Regular, Style::Italic, Style::Bold] {
            let glyphs = font::shape("Æûłğșệ Ωμέγα Жёлудь ★∞−—•½龍", style);
            assert_eq!(String::from_iter(glyphs.iter().filter(|it| it.is_missing).map(|it| it.letter)), "龍");
        }
    }
}
