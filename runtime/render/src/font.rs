//! The embedded font: which glyphs spell some text, how wide they are, and their outlines.

use std::sync::{LazyLock, OnceLock};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use skrifa::font::glyph::outline::{DrawOptions, SvgSink};
use skrifa::{DrawMemory, Font};

/// The font's units in an em.
pub const EM: f32 = 1000.0;
/// The height of a capital, in ems.
pub const CAP_HEIGHT: f32 = 0.676;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Regular,
    Italic,
    Bold,
}

struct Typeface {
    font: Font,
    outlines: Vec<OnceLock<String>>,
}

/// The TrueType file that cards' names are set in.
pub static NAME_FONT: &[u8] = include_bytes!("../fonts/Vollkorn-SemiBold.ttf");

static TYPEFACES: LazyLock<[Typeface; 3]> = LazyLock::new(|| {
    let files: [&'static [u8]; 3] =
        [include_bytes!("../fonts/Vollkorn-Regular.ttf"), include_bytes!("../fonts/Vollkorn-Italic.ttf"), NAME_FONT];
    files.map(|file| {
        let font = Font::new(file, 0).expect("the embedded files are fonts");
        Typeface { outlines: vec![OnceLock::new(); font.num_glyphs() as usize], font }
    })
});

/// Lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// The first of those that it stands for.
    pub letter: char,
    pub is_missing: bool,
    pub advance: f32,
    pub offset: (f32, f32),
    /// An SVG path in the font's units, in which y goes up.
    pub outline: &'static str,
}

/// The font has no star, which designers use in sizes and collector numbers.
const STAR: Glyph = Glyph {
    letter: '★',
    is_missing: false,
    advance: 0.78,
    offset: (0.0, 0.0),
    outline: "M390 690L478 441 742 434 533 274 607 21 390 170 173 21 247 274 38 434 302 441Z",
};

pub fn shape(text: &str, style: Style) -> Vec<Glyph> {
    let typeface = &LazyLock::force(&TYPEFACES)[style as usize];
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.set_direction(Direction::LeftToRight);
    buffer.guess_segment_properties();
    // Old-style figures make `+1/+0` hard to read.
    let features = [Feature::new(Tag::new(b"lnum"), 1, ..)];
    harfrust::shape(&ShaperFont::new(&typeface.font), &mut buffer, ShapeOptions::new().features(&features))
        .expect("the buffer is new, short and has a direction");
    let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
    glyphs
        .map(|(info, position)| match text[info.cluster as usize..].chars().next().unwrap_or(' ') {
            '★' => STAR,
            letter => Glyph {
                letter,
                is_missing: info.glyph_id == 0,
                advance: position.x_advance as f32 / EM,
                offset: (position.x_offset as f32 / EM, position.y_offset as f32 / EM),
                outline: typeface.outlines[info.glyph_id as usize]
                    .get_or_init(|| outline(&typeface.font, info.glyph_id)),
            },
        })
        .collect()
}

fn outline(font: &Font, glyph: u32) -> String {
    let mut path = SvgSink::with_precision(0);
    if let Some(outline) = font.outline_glyphs().get(glyph.into()) {
        outline.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut path).expect("the embedded fonts are sound");
    }
    path.to_string()
}
