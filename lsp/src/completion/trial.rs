//! Asks the checker about a card with one line changed.

use std::ops::Range;

use cardwright_check::{Library, check_file};
use cardwright_dsl::{Diagnostic, parse};

/// Cards longer than this are not checked again for each word that might be offered.
const MAX_BYTES: usize = 8_000;

pub(super) struct Trial<'a> {
    pub section: &'a str,
    pub library: &'a Library,
}

impl Trial<'_> {
    /// The first error on the first line of `text`, once that stands in place of a range that ends a line.
    pub fn error(&self, range: Range<usize>, text: &str) -> Option<Diagnostic> {
        if self.section.len() > MAX_BYTES {
            return None;
        }
        let (before, after) = (&self.section[..range.start], &self.section[range.end..]);
        let source = format!("{before}{text}{after}");
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = start..before.len() + text.find('\n').unwrap_or(text.len());
        let parsed = parse(&source, self.library.lexicon());
        let checked = check_file(&parsed.file, &source, self.library, None);
        let mut found = parsed.diagnostics.into_iter().chain(checked.diagnostics);
        found.find(|diagnostic| diagnostic.is_error() && line.contains(&diagnostic.span.range().start))
    }
}
