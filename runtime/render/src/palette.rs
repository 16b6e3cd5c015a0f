//! The colors of a frame.

use std::fmt;

use cardwright_ir::{BASIC_LAND_TYPES, Colors, ManaType, ManaTypes, Types};

use crate::Panel;

/// `0xrrggbb`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u32);

pub const BLACK: Color = Color(0x0c0a09);
pub const WHITE: Color = Color(0xffffff);
pub const INK: Color = Color(0x191411);
pub const IVORY: Color = Color(0xfcf8ee);

impl Color {
    /// With a share of another.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let (own, others) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let blend = |at: usize| (f32::from(own[at]) * (1.0 - share) + f32::from(others[at]) * share).round() as u8;
        Self(u32::from_be_bytes(std::array::from_fn(blend)))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

/// A bright color for edges, and a deep one that light letters show on.
#[derive(Clone, Copy, PartialEq)]
struct Hue {
    bright: Color,
    deep: Color,
}

const fn hue(bright: u32, deep: u32) -> Hue {
    Hue { bright: Color(bright), deep: Color(deep) }
}

/// In the order WUBRG.
const COLORED: [Hue; 5] = [
    hue(0xefe2b4, 0x776a45),
    hue(0x62b0e8, 0x143f70),
    hue(0x9a88ad, 0x272030),
    hue(0xf08455, 0x7d2015),
    hue(0x74bd74, 0x194b2c),
];
const GOLD: Hue = hue(0xeecb66, 0x7c5a14);
const STEEL: Hue = hue(0xbdc8cf, 0x414d57);
const EARTH: Hue = hue(0xcfae84, 0x503a27);
const COLORLESS: Hue = hue(0xcdc3c6, 0x554c54);

/// Each pair goes from left to right.
#[derive(Clone, Copy)]
pub struct Palette {
    /// Behind the name and the credits.
    pub ground: [Color; 2],
    /// Of the letters on the ground.
    pub ink: Color,
    /// The band around the art and the text.
    pub edge: [Color; 2],
    /// Behind light letters: the type line, and badges.
    pub deep: [Color; 2],
    pub paper: [Color; 2],
}

impl Palette {
    pub fn of(panel: &Panel) -> Self {
        let colors = colors_shown(panel);
        let material = match panel.types {
            types if types.contains(Types::LAND) => Some(EARTH),
            types if types.contains(Types::ARTIFACT) => Some(STEEL),
            _ => None,
        };
        let ends = match colors[..] {
            [] => [material.unwrap_or(COLORLESS); 2],
            [only] => [COLORED[only as usize]; 2],
            [first, second] => [first, second].map(|color| COLORED[color as usize]),
            _ => [GOLD; 2],
        };
        // A card that either of its two colors can pay for is not gold.
        let is_hybrid = panel.cost.contains('/') && !colors.iter().any(|it| panel.cost.contains(&pip(*it)));
        let ground = material.or((colors.len() > 1 && !is_hybrid).then_some(GOLD)).map_or(ends, |hue| [hue; 2]);
        let palette = Self {
            ground: ground.map(|hue| hue.deep),
            ink: IVORY,
            edge: ends.map(|hue| hue.bright),
            deep: ends.map(|hue| hue.deep.mix(BLACK, 0.25)),
            paper: ends.map(|hue| IVORY.mix(hue.bright, 0.14)),
        };
        match ground == [COLORED[ManaType::White as usize]; 2] {
            true => Self { ground: [Color(0xf1ead3); 2], ink: INK, edge: [Color(0xc9b577); 2], ..palette },
            false => palette,
        }
    }
}

fn pip(mana: ManaType) -> String {
    format!("{{{}}}", mana.letter())
}

/// A face's colors in printed order. A colorless land has those of the mana that it makes.
pub fn colors_shown(panel: &Panel) -> Vec<ManaType> {
    let mut colors = ManaTypes::of_colors(panel.colors);
    if colors.is_empty() && panel.types.contains(Types::LAND) {
        colors.extend(basic_mana(panel).into_iter().map(ManaType::set));
        for made in panel.text.split("Add ").skip(1).filter_map(|rest| rest.split(['.', '\n']).next()) {
            colors |= ManaTypes::of_colors(colors_in(made));
        }
    }
    let mut colors: Vec<ManaType> = colors.types().collect();
    // A pair goes the short way round the color wheel.
    if matches!(colors[..], [first, second] if second as u8 - first as u8 > 2) {
        colors.reverse();
    }
    colors
}

/// The mana that its basic land types let it make.
pub fn basic_mana(panel: &Panel) -> Vec<ManaType> {
    let of_type = |word| BASIC_LAND_TYPES.iter().find(|(name, _)| *name == word).map(|&(_, mana)| mana);
    panel.type_line.split(' ').filter_map(of_type).collect()
}

/// The colors of the mana symbols in some text.
pub fn colors_in(text: &str) -> Colors {
    let codes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    codes.flat_map(str::chars).filter_map(ManaType::from_letter).map(|mana| mana.set().colors()).collect()
}
