//! The names of cards in a deck list.

use cardwright_dsl::outline::Text;

use crate::words::{Kind, Mark, parts};

/// The name on each line such as `4 Spark`, `SB: 2x Spark` or `1 Spark|SET`.
pub(crate) fn marks(text: &str) -> Vec<Mark> {
    let lines = parts(Text { text, offset: 0 }, '\n');
    let name = |line: Text<'_>| {
        let (count, rest) = line.text.trim_start_matches("SB:").trim_start().split_once(char::is_whitespace)?;
        count.trim_end_matches('x').parse::<u32>().ok()?;
        let start = line.range().end - rest.trim_start().len();
        let name = rest.split(['|', '(']).next()?.trim();
        Some(Mark::new(start..start + name.len(), Kind::Card, name))
    };
    lines.filter_map(name).collect()
}
