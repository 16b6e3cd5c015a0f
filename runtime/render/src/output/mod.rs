//! A side as a file.

mod folder;
mod pdf;
mod seal;
mod sheets;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, ImageRendering, Options, Resolvers, Tree};

pub use self::folder::{Format, file_stems, write_pictures, write_pictures_at};
pub use self::seal::check_replaceable;
pub use self::sheets::{Paper, sheets};
use crate::Side;
use crate::frame::{self, CARD};

/// The usual dots to an inch of a PNG, which make it 744 by 1039, and those of the art in an SVG or a PDF.
pub const DPI: u32 = 300;

const THUMBNAIL_DPI: u32 = 90;
const THUMBNAIL_QUALITY: u8 = 65;
pub const UNITS_PER_INCH: f32 = 254.0;

impl Side {
    /// An SVG file that needs no other: its letters are outlines, and its art is in it.
    pub fn svg(&self) -> String {
        seal::svg(frame::draw(self, DPI))
    }

    /// A PNG file with clear corners, at between 10 and 1200 dots to an inch.
    pub fn png(&self, dpi: u32) -> Vec<u8> {
        let dpi = dpi.clamp(10, 1200);
        seal::png(encode(self.pixels(dpi), dpi).expect("the pixels match the header"))
    }

    /// A `data:` address of a small picture, for a page that holds hundreds. It has about 20 kB, and black corners.
    pub fn thumbnail_address(&self) -> String {
        let (pixmap, mut jpeg) = (self.pixels(THUMBNAIL_DPI), Vec::new());
        // Its colors are already multiplied by their opacity.
        let colors: Vec<u8> = pixmap.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]).collect();
        JpegEncoder::new_with_quality(&mut jpeg, THUMBNAIL_QUALITY)
            .write_image(&colors, pixmap.width(), pixmap.height(), ExtendedColorType::Rgb8)
            .expect("the pixels match the size");
        format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
    }

    fn pixels(&self, dpi: u32) -> Pixmap {
        let tree = parse(&frame::draw(self, dpi));
        let [width, height] = [CARD.width(), CARD.height()].map(|it| (it * dpi as f32 / UNITS_PER_INCH).round());
        let mut pixmap = Pixmap::new(width as u32, height as u32).expect("the size is in range");
        let scale = Transform::from_scale(width / tree.size().width(), height / tree.size().height());
        resvg::render(&tree, scale, &mut pixmap.as_mut());
        pixmap
    }

    /// Its art in its colored band, as SVG.
    #[doc(hidden)]
    pub fn tile_svg(&self) -> String {
        frame::draw_tile(self, DPI)
    }
}

/// Reads one of our drawings. It can name no file or address, and holds no picture but a JPEG that we encoded.
fn parse(svg: &str) -> Tree {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| Some(ImageKind::JPEG(data))),
        resolve_string: Box::new(|_, _, _| None),
    };
    // Art has been scaled already, and sampling it bicubically would take a third of the time.
    let options = Options { image_rendering: ImageRendering::Smooth, ..Options::default() };
    Tree::from_str(svg, &options, &Resolvers { image_href }).expect("our drawings are well formed")
}

fn encode(pixmap: Pixmap, dpi: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let per_meter = (dpi as f32 / 0.0254).round() as u32;
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_meter, yppu: per_meter, unit: png::Unit::Meter }));
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixmap.take_demultiplied())?;
    writer.finish()?;
    Ok(bytes)
}
