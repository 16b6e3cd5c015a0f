//! `set.toml`, which marks a folder as one set and says what it is called and which format its files are in.

use std::path::Path;

use cardwright_dsl::LineIndex;
use cardwright_files::{SET_MANIFEST, read_text_within};
use cardwright_ir::Edition;
use toml::Table;

use crate::LoadError;

/// The latest format of a set's source files. A manifest that names none has format 1.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Refuses a set whose manifest is damaged, or of a later format.
pub fn check_manifest(root: &Path) -> Result<(), LoadError> {
    read_manifest(root).map(drop)
}

/// Keys that mean nothing here are the author's own.
pub(crate) fn read_manifest(root: &Path) -> Result<Edition, LoadError> {
    let path = root.join(SET_MANIFEST);
    let text = read_text_within(&path, MAX_BYTES)?;
    edition(&text).map_err(|reason| LoadError::Manifest { path, reason })
}

fn edition(text: &str) -> Result<Edition, String> {
    let table = text.parse::<Table>().map_err(|error| {
        let (line, _) = LineIndex::new(text).position(error.span().map_or(0, |span| span.start));
        format!("line {line} is not TOML: {}", error.message())
    })?;
    if let Some(reason) = format_fault(&table) {
        return Err(reason);
    }
    // The first release left these keys to authors, so a value of another kind is no mistake.
    let words = |wanted: &str| {
        let (_, value) = table.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
        let words = value.as_str().map(str::to_owned).or(value.as_integer().map(|number| number.to_string()))?;
        Some(words.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
    };
    let mut edition = Edition::default();
    (edition.name, edition.code) = (words("name"), words("code"));
    Ok(edition)
}

fn format_fault(table: &Table) -> Option<String> {
    let mut formats = table.iter().filter(|(key, _)| key.eq_ignore_ascii_case("format"));
    formats.find_map(|(_, format)| match format.as_integer() {
        Some(1..=FORMAT) => None,
        Some(later @ 1..) => {
            Some(format!("the set is in format {later}, and this release reads up to {FORMAT}; update Cardwright"))
        }
        _ => Some(format!("its format is not a whole number from 1 up; write `format = {FORMAT}`")),
    })
}
