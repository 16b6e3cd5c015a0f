//! Help as Markdown or as plain text, whichever the editor shows.

use tower_lsp::lsp_types::{Documentation, MarkupContent, MarkupKind};

/// What Markdown gives a meaning.
const SPECIAL: &str = "\\`*_[]<>&#|~";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Markup {
    #[default]
    Plain,
    Markdown,
}

impl Markup {
    pub fn content(self, value: String) -> MarkupContent {
        MarkupContent { kind: if self == Self::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown }, value }
    }

    pub fn documentation(self, help: &str) -> Documentation {
        match self {
            Self::Plain => Documentation::String(help.to_owned()),
            Self::Markdown => Documentation::MarkupContent(self.content(self.help(help))),
        }
    }

    /// Text that is shown as it is.
    pub fn text(self, text: &str) -> String {
        let is_special = |character| self == Self::Markdown && SPECIAL.contains(character);
        text.chars()
            .flat_map(|character| is_special(character).then_some('\\').into_iter().chain([character]))
            .collect()
    }

    pub fn title(self, text: &str) -> String {
        if self == Self::Plain { text.to_owned() } else { format!("**{}**", self.text(text)) }
    }

    /// Text in which only `code` is special.
    pub fn help(self, help: &str) -> String {
        if help.matches('`').count() % 2 == 1 || help.contains("``") {
            return self.text(help);
        }
        let part = |(index, part): (usize, &str)| if index % 2 == 0 { self.text(part) } else { format!("`{part}`") };
        help.split('`').enumerate().map(part).collect()
    }

    /// Lines of script, in a fence that nothing in them can close.
    pub fn script(self, text: &str) -> String {
        let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        if self == Self::Plain { text.to_owned() } else { format!("{fence}cardwright\n{text}\n{fence}") }
    }

    pub fn line_break(self) -> &'static str {
        if self == Self::Plain { "\n" } else { "  \n" }
    }

    /// What stands between two subjects.
    pub fn rule(self) -> &'static str {
        if self == Self::Plain { "\n\n\n" } else { "\n\n---\n\n" }
    }
}
