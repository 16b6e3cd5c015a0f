//! Finds the word that a misspelt one was meant to be.

/// The candidate that `typed` is most likely a slip for, if any is near. Ties go to the first in the alphabet.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    let allowed = match typed.chars().count() {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    let opening = |text: &str| text.chars().flat_map(char::to_lowercase).take(2).collect::<Vec<_>>();
    // A short word with another first letter is another word: `kill` is no slip for `mill`.
    let is_alike = |distance: usize, candidate: &str| {
        let (own, other) = (opening(typed), opening(candidate));
        own.first() == other.first() || own.iter().rev().eq(&other) || distance == 1 && typed.len() > 5
    };
    let similar_length = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(typed.len()) <= allowed);
    let near = similar_length.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate));
    let near = near
        .filter(|&(distance, candidate)| distance <= allowed && candidate != typed && is_alike(distance, candidate));
    near.map(|(distance, candidate)| (distance, strsim::osa_distance(typed, candidate), candidate))
        .min()
        .map(|(.., candidate)| candidate)
}
