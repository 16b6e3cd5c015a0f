//! Applies the fixes that diagnostics carry.

use crate::Fix;

/// The text with the fixes applied, and how many were. Of fixes that overlap, only the first is.
pub fn apply_fixes<'a>(source: &str, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let mut fixes: Vec<&Fix> = fixes.into_iter().collect();
    fixes.sort_by_key(|fix| (fix.span.start, fix.span.end));
    fixes.dedup_by_key(|fix| fix.span.range());
    let mut text = String::with_capacity(source.len());
    let (mut end, mut applied) = (0, 0);
    for fix in fixes {
        let range = fix.span.range();
        if let (Some(kept), Some(old)) = (source.get(end..range.start), source.get(range.clone()))
            && old != fix.replacement
        {
            text.extend([kept, &fix.replacement]);
            (end, applied) = (range.end, applied + 1);
        }
    }
    (text + &source[end..], applied)
}
