//! Reading a whole file, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::decode::{DecodeError, decode_file};

/// The largest file that [`read_text`] takes: 64 MiB.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Why a file could not be read. The message is complete: it names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system refused.
    #[error("cannot read {}: {}", path.display(), plain_cause(cause))]
    Io {
        /// The file or folder, as it was given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It is larger than any file of its kind needs to be.
    #[error("cannot read {}: it is larger than the limit of {}", path.display(), size(*limit))]
    TooLarge {
        /// The file, as it was given.
        path: PathBuf,
        /// The most bytes that are read.
        limit: u64,
    },
    /// It was read, and is not text.
    #[error("cannot read {}: {cause}", path.display())]
    NotText {
        /// The file, as it was given.
        path: PathBuf,
        /// What it is instead.
        cause: DecodeError,
    },
}

/// Reads and [decodes](crate::decode) a text file of at most 64 MiB. A guess at its encoding is a warning in the `log`.
///
/// # Errors
///
/// When the file is unreadable, too large or not text.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    read_text_within(path, MAX_TEXT_BYTES)
}

/// Like [`read_text`], for a file of at most `limit` bytes.
///
/// # Errors
///
/// When the file is unreadable, too large or not text.
pub fn read_text_within(path: &Path, limit: u64) -> Result<String, ReadError> {
    decode_file(path, &read_bytes(path, limit)?).map_err(|cause| ReadError::NotText { path: path.into(), cause })
}

/// Reads a file of at most `limit` bytes. The limit also holds for pipes, which have no size.
///
/// # Errors
///
/// When the file is unreadable or too large.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let unreadable = |cause| ReadError::Io { path: path.into(), cause };
    let too_large = || ReadError::TooLarge { path: path.into(), limit };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let length = file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if length as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// An I/O error in everyday words, without its number.
pub fn plain_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        io::ErrorKind::PermissionDenied => "permission denied".into(),
        _ if error.get_ref().is_some() => error.to_string(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

fn size(bytes: u64) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{bytes} bytes") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_the_file_and_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("set.card");
        let message = |limit| read_text_within(&path, limit).unwrap_err().to_string();
        assert!(message(10).ends_with("set.card: there is no such file or folder"));
        std::fs::write(&path, "eleven long").unwrap();
        assert!(message(10).ends_with("set.card: it is larger than the limit of 10 bytes"));
        assert_eq!(read_text_within(&path, 11).unwrap(), "eleven long");
    }
}
