//! The words in square brackets that a cleave cost removes (702.148a).

/// A paragraph with one pair of them, as one that says what the spell does either way.
pub fn spelled_out(text: &str) -> Option<String> {
    let (before, rest) = text.split_once('[')?;
    let (removed, after) = rest.split_once(']').filter(|(_, after)| !after.contains('['))?;
    if removed.ends_with('.') {
        let is_step = before.ends_with(". ") && after.is_empty() && !removed.starts_with("X ");
        return is_step.then(|| format!("{before}If this spell wasn't cleaved, {removed}"));
    }
    let head = before.rsplit_once(". ").map_or(before, |(_, last)| last);
    let (tail, later) = after.split_once('.')?;
    // Only of a single step is it sure what `instead` replaces.
    let is_one_step = [head, removed, tail].iter().all(|part| !part.contains(',') && !part.contains(" and "));
    is_one_step.then(|| {
        format!("{before}{removed}{tail}. If this spell was cleaved, instead {}{tail}.{later}", head.trim_end())
    })
}
