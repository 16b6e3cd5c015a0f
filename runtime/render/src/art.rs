//! A designer's picture, cut to the shape of its window.

use std::error::Error;
use std::io::Cursor;

use cardwright_files::{Picture, PictureError, PictureFormat};
use cardwright_ir::{Art, ArtSource, CardSet};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};

use crate::Panel;
use crate::canvas::Rect;
use crate::output::UNITS_PER_INCH;

const JPEG_QUALITY: u8 = 92;
/// How much of a tall picture's loss is above the window. Heads are near the top.
const ABOVE: f32 = 0.35;

pub struct Artwork(DynamicImage);

impl Artwork {
    /// `None` if the face names no picture, or one that cannot be used, which is logged.
    pub fn of(panel: &Panel) -> Option<Self> {
        let art = panel.illustration.art.as_ref()?;
        let warn = |error| log::warn!("{} is drawn without its art, {}: {error}", panel.name, art.path);
        decode(art).map(Self).map_err(warn).ok()
    }

    pub fn is_tall(&self) -> bool {
        self.0.width() * 4 < self.0.height() * 3
    }

    /// The most of it that has a window's shape, with no more pixels than the window has at `dpi`. Encoding it anew
    /// also leaves out what a camera noted in the file, such as a place.
    pub fn jpeg(&self, window: Rect, dpi: u32) -> Vec<u8> {
        let (width, height) = (self.0.width(), self.0.height());
        let pixels =
            |per_unit: f32| [window.width(), window.height()].map(|it| ((it * per_unit).round() as u32).max(1));
        let own = (width as f32 / window.width()).min(height as f32 / window.height());
        let wanted = dpi as f32 / UNITS_PER_INCH;
        let ([across, down], [to_across, to_down]) = (pixels(own), pixels(wanted));
        let top = (height.saturating_sub(down) as f32 * ABOVE) as u32;
        let cut = self.0.crop_imm(width.saturating_sub(across) / 2, top, across, down);
        // Averaging whole pixels is much faster than filtering, and as good when there are many to each.
        let scaled = match own / wanted {
            ..=1.0 => cut,
            2.0.. => cut.thumbnail_exact(to_across, to_down),
            _ => cut.resize_exact(to_across, to_down, FilterType::CatmullRom),
        };
        let mut jpeg = Vec::new();
        DynamicImage::from(on_white(scaled))
            .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY))
            .expect("a window is small enough for JPEG");
        jpeg
    }
}

/// Gives a set's WebP art as JPEG, for a tool that cannot read it.
pub fn store_webp_as_jpeg(set: &mut CardSet) {
    for (_, art) in set.printed_mut().flat_map(|card| card.art_mut()) {
        let is_webp = picture(art).is_ok_and(|picture| picture.format == PictureFormat::Webp);
        let mut jpeg = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
        if is_webp && decode(art).is_ok_and(|image| on_white(image).write_with_encoder(encoder).is_ok()) {
            art.source = ArtSource::Stored(jpeg.into());
        }
    }
}

fn picture(art: &Art) -> Result<Picture, PictureError> {
    match &art.source {
        ArtSource::Folder(folder) => Picture::read(folder, &art.path),
        ArtSource::Stored(bytes) => Picture::from_bytes(bytes.clone()),
        ArtSource::Nowhere => Err(PictureError::Missing),
    }
}

fn decode(art: &Art) -> Result<DynamicImage, Box<dyn Error>> {
    let picture = picture(art)?;
    let mut decoder = ImageReader::new(Cursor::new(&picture.bytes[..])).with_guessed_format()?.into_decoder()?;
    // The limit was held against the size in the first header, and a file can have a second.
    let (width, height) = decoder.dimensions();
    if !(1..=picture.width as u64 * picture.height as u64).contains(&(u64::from(width) * u64::from(height))) {
        return Err(PictureError::NotAPicture.into());
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|it| (255 - (255 - it) * alpha / 255) as u8))
    })
}
