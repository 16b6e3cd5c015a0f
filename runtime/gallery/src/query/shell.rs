//! Queries that have been through a shell, which splits them into words and takes their quotes away.

use super::syntax::{is_quote, key_of};
use super::terms::takes_phrase;

/// The query that some arguments of a command were typed as.
///
/// Among several, one such as `o:draw a card` had quotes around its value. A single argument is a whole query, but for
/// an exact name, which nothing can usefully follow.
pub fn join_shell_words(words: &[impl AsRef<str>]) -> String {
    let restore = |word: &str| {
        let is_exact_name = word.trim_start_matches('-').starts_with('!');
        with_quotes_restored(word).filter(|_| words.len() > 1 || is_exact_name).unwrap_or_else(|| word.to_owned())
    };
    words.iter().map(|word| restore(word.as_ref().trim())).collect::<Vec<_>>().join(" ")
}

/// The term that an argument was, if it can be one whose quotes a shell took: `o:"draw a card"` for `o:draw a card`.
pub fn with_quotes_restored(word: &str) -> Option<String> {
    let term = word.trim_start_matches(['-', '(']);
    let value = match key_of(term) {
        Some((key, _, length)) => Some(&term[length..]).filter(|_| takes_phrase(key))?,
        None => term.strip_prefix('!').unwrap_or(term),
    };
    let (opening, phrase) = (&word[..word.len() - value.len()], value.trim_end_matches(')'));
    let is_term = |part: &str| {
        let is_keyed = key_of(part.trim_start_matches(['-', '('])).is_some_and(|(.., length)| part.len() > length);
        is_keyed || part.starts_with(['!', '(']) || part.starts_with('-') && part[1..].starts_with(char::is_alphabetic)
    };
    // `or` is common in rules text, and between bare words it is the query's own.
    let is_bare = !opening.ends_with([':', '=', '!']);
    let is_query = phrase.split(' ').skip(1).any(|part| is_term(part) || is_bare && part.eq_ignore_ascii_case("or"));
    let has_marks = phrase.starts_with(is_quote) || phrase.starts_with('/') || phrase.contains('"');
    (phrase.contains(' ') && !is_query && !has_marks)
        .then(|| format!("{opening}\"{phrase}\"{}", &value[phrase.len()..]))
}
