//! Reading a designer's picture: only from inside a folder, and only of a size that is safe to decode.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use imagesize::ImageType;

use crate::read::{ReadError, plain_cause, read_bytes};

/// The largest picture file: 16 MiB.
pub const MAX_PICTURE_BYTES: u64 = 16 << 20;
/// Decoding takes four bytes for each pixel, however small the file is.
const MAX_MEGAPIXELS: usize = 36;

/// A picture of a known format and a safe size. It has not been decoded.
#[derive(Clone, Debug)]
pub struct Picture {
    pub bytes: Arc<[u8]>,
    pub format: PictureFormat,
    pub width: usize,
    pub height: usize,
}

/// SVG is not among these, since it can hold scripts and name other files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    Webp,
    Gif,
}

/// Why a picture is not used. The message does not name it.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("there is no such file")]
    Missing,
    #[error("it is outside the set's folder")]
    Outside,
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not a PNG, JPEG, WebP or GIF picture")]
    NotAPicture,
    #[error("it is larger than the limit of {} MiB", MAX_PICTURE_BYTES >> 20)]
    TooLarge,
    #[error("it has {0} by {1} pixels, and the limit is {MAX_MEGAPIXELS} million")]
    TooManyPixels(usize, usize),
}

impl Picture {
    /// Reads the picture at a path from a folder. A link is followed only as far as it stays in the folder.
    pub fn read(folder: &Path, path: &str) -> Result<Self, PictureError> {
        match read_bytes(&locate(folder, path)?, MAX_PICTURE_BYTES) {
            Ok(bytes) => Self::from_bytes(bytes.into()),
            Err(ReadError::Io { cause, .. }) => Err(cause.into()),
            Err(_) => Err(PictureError::TooLarge),
        }
    }

    /// Whether [`Picture::read`] would succeed, by the start of the file.
    pub fn check(folder: &Path, path: &str) -> Result<(), PictureError> {
        let file = std::fs::File::open(locate(folder, path)?)?;
        measure(file.metadata()?.len(), io::BufReader::new(file)).map(drop)
    }

    pub fn from_bytes(bytes: Arc<[u8]>) -> Result<Self, PictureError> {
        let (format, width, height) = measure(bytes.len() as u64, Cursor::new(&bytes))?;
        Ok(Self { bytes, format, width, height })
    }
}

impl PictureFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::Webp => "webp",
            Self::Gif => "gif",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::Webp => "image/webp",
            Self::Gif => "image/gif",
        }
    }
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(plain_cause(&error)),
        }
    }
}

fn locate(folder: &Path, path: &str) -> Result<PathBuf, PictureError> {
    let (folder, path) = (folder.canonicalize()?, PathBuf::from(path.replace('\\', "/")));
    // Whether something outside is there must not show either.
    if !path.components().all(|part| matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir)) {
        return Err(PictureError::Outside);
    }
    match folder.join(path).canonicalize()? {
        file if !file.starts_with(&folder) => Err(PictureError::Outside),
        file if !file.is_file() => Err(PictureError::NotAPicture),
        file => Ok(file),
    }
}

fn measure(
    length: u64,
    mut reader: impl io::BufRead + io::Seek,
) -> Result<(PictureFormat, usize, usize), PictureError> {
    if length > MAX_PICTURE_BYTES {
        return Err(PictureError::TooLarge);
    }
    let kind = imagesize::reader_type(&mut reader).map_err(|_| PictureError::NotAPicture)?;
    let format = match kind {
        ImageType::Png => PictureFormat::Png,
        ImageType::Jpeg => PictureFormat::Jpeg,
        ImageType::Webp => PictureFormat::Webp,
        ImageType::Gif => PictureFormat::Gif,
        _ => return Err(PictureError::NotAPicture),
    };
    let size = kind.reader_size(&mut reader).map_err(|_| PictureError::NotAPicture)?;
    match size.width.saturating_mul(size.height) {
        0 => Err(PictureError::NotAPicture),
        pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => Err(PictureError::TooManyPixels(size.width, size.height)),
        _ => Ok((format, size.width, size.height)),
    }
}
