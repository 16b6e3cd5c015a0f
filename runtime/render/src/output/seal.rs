//! A checksum near the end of each file, by which one that we wrote, and that no one has edited, is known again.

use std::io;
use std::path::Path;

use cardwright_files::WriteError;

const OPENING: &str = "Cardwright's checksum: ";
/// A seal starts within this many bytes of the end.
const TAIL: usize = 64;

/// The seal for all that comes before it.
fn seal(before: &[u8]) -> String {
    format!("{OPENING}{:08x}", crc32fast::hash(before))
}

pub fn svg(mut file: String) -> String {
    file += "<!-- ";
    file += &seal(file.as_bytes());
    file + " -->"
}

/// The seal is a text chunk before the closing one.
pub fn png(mut file: Vec<u8>) -> Vec<u8> {
    const KEYWORD: &[u8] = b"Comment\0";
    let closing = file.split_off(file.len() - 12);
    file.extend(((KEYWORD.len() + seal(&[]).len()) as u32).to_be_bytes());
    let start = file.len();
    file.extend(b"tEXt".iter().chain(KEYWORD));
    file.extend(seal(&file).bytes());
    file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
    file.extend(closing);
    file
}

/// The seal is a comment after the objects, so that it moves none of them.
pub fn pdf(mut file: Vec<u8>) -> Vec<u8> {
    let closing = file.split_off(last(&file, "startxref").expect("a PDF ends so"));
    file.extend(b"% ");
    file.extend(seal(&file).bytes().chain([b'\n']).chain(closing));
    file
}

fn last(file: &[u8], text: &str) -> Option<usize> {
    (file.len().saturating_sub(TAIL)..file.len()).rfind(|&at| file[at..].starts_with(text.as_bytes()))
}

/// Says whether a picture or a PDF may be written to a path.
///
/// # Errors
///
/// When a folder is there, or a file that is neither empty nor as this crate made it.
pub fn check_replaceable(path: &Path) -> Result<(), WriteError> {
    let check = || {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let file = if path.is_file() { std::fs::read(path)? } else { Vec::new() };
        let is_sealed = last(&file, OPENING).is_some_and(|at| file[at..].starts_with(seal(&file[..at]).as_bytes()));
        match file.is_empty() || is_sealed {
            true => Ok(()),
            false => Err(io::Error::other(
                "it is there already, and is not as Cardwright drew it; write somewhere else, or remove it first",
            )),
        }
    };
    check().map_err(|cause| WriteError::new(path, cause))
}
