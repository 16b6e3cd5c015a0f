//! Draws cards.
//!
//! A [`Side`] is what is printed on one side of a card or a token. It is drawn once, as SVG with its letters outlined,
//! and a PNG or a PDF is made from that drawing. Every side is upright and 63 by 88 mm.
//!
//! ```
//! use cardwright_ir::{Card, Edition, Face, Layout, Printed, Types};
//! use cardwright_render::Side;
//!
//! let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
//! let sides = Side::of_card(Printed::finished(&card), &Edition::default());
//! assert!(sides[0].svg().contains("<title>Wastes</title>"));
//! ```
//!
//! A letter that the font lacks, text too long to be read and art that cannot be used are logged as warnings.

#![warn(missing_docs)]

mod art;
mod canvas;
mod font;
mod frame;
mod lettering;
mod output;
mod palette;
mod scenery;
mod side;
mod symbols;
mod text_box;

pub use font::NAME_FONT;
pub use output::{DPI, Format, Paper, check_replaceable, file_stems, sheets, write_pictures, write_pictures_at};
pub use side::Side;
pub use symbols::symbol_svg;

#[doc(hidden)]
pub use {art::store_webp_as_jpeg, side::Panel};
