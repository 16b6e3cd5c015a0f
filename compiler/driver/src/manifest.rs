//! `set.toml`, which marks a folder as one set and says which format its files are in.

use std::path::Path;

use cardwright_dsl::LineIndex;
use cardwright_files::{SET_MANIFEST, read_text_within};
use toml::Table;

use crate::LoadError;

/// The latest format of a set's source files. A manifest that names none has format 1.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Refuses a set whose manifest is damaged, or of a later format. Keys other than `format` are the author's own.
pub fn check_manifest(root: &Path) -> Result<(), LoadError> {
    let path = root.join(SET_MANIFEST);
    match fault(&read_text_within(&path, MAX_BYTES)?) {
        Some(reason) => Err(LoadError::Manifest { path, reason }),
        None => Ok(()),
    }
}

fn fault(text: &str) -> Option<String> {
    let table = match text.parse::<Table>() {
        Ok(table) => table,
        Err(error) => {
            let (line, _) = LineIndex::new(text).position(error.span().map_or(0, |span| span.start));
            return Some(format!("line {line} is not TOML: {}", error.message()));
        }
    };
    let mut formats = table.iter().filter(|(key, _)| key.eq_ignore_ascii_case("format"));
    formats.find_map(|(_, format)| match format.as_integer() {
        Some(1..=FORMAT) => None,
        Some(later @ 1..) => {
            Some(format!("the set is in format {later}, and this release reads up to {FORMAT}; update Cardwright"))
        }
        _ => Some(format!("its format is not a whole number from 1 up; write `format = {FORMAT}`")),
    })
}
