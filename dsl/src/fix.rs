//! Applies the fixes that diagnostics carry.

use crate::{Code, Diagnostic, Fix};

/// The text with the diagnostics' sure fixes applied, and those fixes. Of fixes that overlap, only the first is.
pub fn apply_fixes<'a>(
    source: &str,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> (String, Vec<(Code, &'a Fix)>) {
    let mut fixes: Vec<(Code, &Fix)> =
        diagnostics.into_iter().filter_map(|it| Some((it.code, it.fix.as_ref().filter(|fix| fix.is_sure)?))).collect();
    fixes.sort_by_key(|(_, fix)| (fix.span.start, fix.span.end));
    fixes.dedup_by_key(|(_, fix)| fix.span.range());
    let (mut text, mut end) = (String::with_capacity(source.len()), 0);
    fixes.retain(|(_, fix)| {
        let range = fix.span.range();
        let changes = source.get(range.clone()).is_some_and(|old| old != fix.replacement);
        let Some(kept) = source.get(end..range.start).filter(|_| changes) else { return false };
        text.extend([kept, &fix.replacement]);
        end = range.end;
        true
    });
    (text + &source[end..], fixes)
}
