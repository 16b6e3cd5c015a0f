//! An ability in quotation marks, which a script has as a block under its line.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::RECEIVER;
use crate::rewording::card::{Card, Edit, content};

/// A line up to the word that gives, what else that gives, its quotations, and the rest.
static GRANT: LazyLock<Regex> = LazyLock::new(|| {
    let quotation = r#"["“][^"“”]+["”]"#;
    Regex::new(&format!(
        r#"^(.*\b(with|gains?|has|have))( [^"“”]+ and)? ({quotation}(?:,? (?:and )?{quotation})*)([^"“”]*?)\.?$"#
    ))
    .expect("it is valid")
});

impl Card<'_> {
    /// `you get an emblem with "…"`, `target gains flying and "…" until end of turn`
    pub(super) fn with_quotes_opened(&self, index: usize) -> Option<Edit> {
        let range = content(&self.lines[index]);
        let parts = GRANT.captures(&self.text[range.clone()])?;
        let (opening, verb, rest) = (&parts[1], &parts[2], &parts[5]);
        let line = match (verb, parts.get(3).map(|others| others.as_str())) {
            ("with", None) => format!("{}{rest} with:", opening.strip_suffix(" with")?),
            ("with", Some(others)) => format!("{opening}{}{rest} with:", others.strip_suffix(" and")?),
            (_, None) => format!("{opening}{rest}:"),
            (_, Some(others)) => format!("{opening}{others} {verb}{rest}:"),
        };
        let quotations: Vec<&str> = parts[4].split(['"', '“', '”']).skip(1).step_by(2).collect();
        let scripts = self.scripts_of(RECEIVER, &quotations.join("\n"))?.concat();
        let text = scripts.lines().fold(line, |text, line| format!("{text}\n  {line}"));
        Some(Edit { range, text, is_sure: true })
    }
}
