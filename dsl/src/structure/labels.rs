//! The fixed words of a file's layout, which can be in any letter case and have any space between them.

use std::sync::LazyLock;

use cardwright_grammar::ast::Detail;

use crate::vocabulary::{self, Class};

/// The labels and headings, by their first letter.
static KNOWN: LazyLock<[Vec<&str>; 26]> = LazyLock::new(|| {
    let all =
        || vocabulary::entries().filter(|row| matches!(row.class, Class::Field | Class::Block)).map(|row| row.word);
    std::array::from_fn(|letter| all().filter(|word| word.as_bytes()[0] == b'A' + letter as u8).collect())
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
    let known = || KNOWN.get(usize::from(first.wrapping_sub(b'A'))).into_iter().flatten().copied();
    known().find(|known| *known == text).or_else(|| known().find(|known| says(text, known)))
}

/// Whether a file can hold a definition. Most do not, and need not be searched for one.
pub fn may_define(source: &str) -> bool {
    source.contains("efine") || source.contains("EFINE")
}

/// Whether the line with this label holds words for people, and no script.
pub fn is_prose(label: &str) -> bool {
    matches!(label, "Text" | "Todo" | "Reminder") || Detail::labelled(label).is_some()
}
