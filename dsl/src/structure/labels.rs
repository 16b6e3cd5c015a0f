//! The fixed words of a file's layout, which can be in any letter case and have any space between them.

use std::sync::LazyLock;

use crate::vocabulary::{self, Class};

static KNOWN: LazyLock<Vec<&str>> = LazyLock::new(|| {
    vocabulary::entries().filter(|row| matches!(row.class, Class::Field | Class::Block)).map(|row| row.word).collect()
});

/// Whether some text, with no space around it, is these words.
pub(super) fn says(text: &str, words: &str) -> bool {
    if text.len() < words.len() || text.eq_ignore_ascii_case(words) {
        return text.len() == words.len();
    }
    let mut own = text.split_whitespace();
    text.as_bytes()[..2].eq_ignore_ascii_case(&words.as_bytes()[..2])
        && words.split(' ').all(|word| own.next().is_some_and(|own| own.eq_ignore_ascii_case(word)))
        && own.next().is_none()
}

/// The standard spelling of a field's label, or of a block's or definition's heading.
pub(crate) fn standard(text: &str) -> Option<&'static str> {
    let first = text.as_bytes().first()?.to_ascii_uppercase();
    KNOWN.iter().copied().find(|known| known.as_bytes()[0] == first && says(text, known))
}

/// Whether a file can hold a definition. Most do not, and need not be searched for one.
pub fn may_define(source: &str) -> bool {
    source.contains("efine") || source.contains("EFINE")
}
