//! Writes out a Class whose levels are headings, as a printed card has them.

use std::sync::LazyLock;

use cardwright_dsl::Diagnostic;
use cardwright_dsl::outline::{Role, SourceLine};
use regex_lite::Regex;

use super::card::{Better, Card, content};

/// `Level 2`, with its cost before it, after it or left to the next line.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:([^:]+): )?Level (\d+)(?:(?:[:,]| [—–-]) ?(\S.*?)|:)?\.?$").expect("it is valid")
});

impl Card<'_> {
    /// Makes each heading a level bar, and has the blocks under it test the level (716.2a).
    pub(super) fn with_level_bars(&self, error: &Diagnostic) -> Option<Better> {
        let index = self.line_of(error)?;
        let words = |line: &SourceLine<'_>| &self.text[content(line)];
        let face = self.face_at(index);
        let is_class = |line: &SourceLine<'_>| line.role == Role::Types && words(line).contains("Class");
        if !HEADING.is_match(words(&self.lines[index])) || !face.iter().any(is_class) {
            return None;
        }
        let (mut changes, mut level, mut is_sure) = (Vec::new(), None, true);
        let mut lines = face.iter().filter(|line| line.depth == 0 && !line.bullet).peekable();
        while let Some(line) = lines.next() {
            let end = line.whole.range().end;
            if let Some(heading) = HEADING.captures(words(line)) {
                let (cost, end) = match heading.get(1).or(heading.get(3)) {
                    Some(cost) => (cost.as_str(), end),
                    None => {
                        lines.next_if(|next| next.field == "Cost").map(|it| (it.value.text, it.whole.range().end))?
                    }
                };
                changes.push((line.whole.offset..end, format!("Level bar {}, {cost}", &heading[2])));
                level = Some(heading[2].to_owned());
                continue;
            }
            let Some(level) = &level else { continue };
            let test = format!("this's class level is {level} or more");
            match (line.role, line.field) {
                (_, "Trigger") if line.value.text.contains(&format!("level {level}")) => {}
                (_, "Trigger" | "Event") => changes.push((end..end, format!(" provided ({test})"))),
                (Role::Block, _) if ["Static", "Activated"].iter().any(|kind| words(line).starts_with(kind)) => {
                    changes.push((end..end, format!("\nIf: {test}")));
                }
                // Nothing would tie a keyword, or a line of rules text, to its level.
                (role, "") => is_sure &= role == Role::Block,
                _ => {}
            }
        }
        let help = "write `Level bar 2, COST`, and have each ability under it test `this's class level is 2 or more`";
        let diagnostic = Diagnostic::new(error.code, error.span, "a Class's level is a keyword", help);
        let mended =
            self.joined(changes, true).filter(|_| is_sure).and_then(|it| self.verified(diagnostic.clone(), it));
        Some(mended.unwrap_or_else(|| diagnostic.into()))
    }
}
