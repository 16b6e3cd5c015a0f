//! How a `set` file is written: fields nested by tabs, with tags in their values.

use std::fmt;

use cardwright_dsl::as_written;
use cardwright_dsl::ast::Parameter;
use cardwright_files::terminal_safe;

/// Some `key: value` lines. A value of several lines, or a block, is indented below its key.
#[derive(Default)]
pub struct Block(Vec<(String, String, bool)>);

impl Block {
    /// An empty value is left out, so the editor gives its default.
    pub fn field(&mut self, key: impl Into<String>, value: impl AsRef<str>) -> &mut Self {
        // The editor's own `<` is a control character.
        let safe: Vec<_> = value.as_ref().trim().split('\u{1}').map(terminal_safe).collect();
        let value = safe.join("\u{1}").replace('\t', " ");
        let is_below = value.contains('\n');
        self.0.extend((!value.is_empty()).then(|| (key.into(), value, is_below)));
        self
    }

    pub fn block(&mut self, key: &str, inner: &Self) -> &mut Self {
        self.0.push((key.into(), inner.to_string(), true));
        self
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn with_suffix(mut self, suffix: &str) -> Self {
        self.0.iter_mut().for_each(|(key, ..)| key.push_str(suffix));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Block {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value, is_below)| {
            if !is_below {
                return writeln!(formatter, "{key}: {value}");
            }
            writeln!(formatter, "{key}:")?;
            value.lines().try_for_each(|line| writeln!(formatter, "\t{line}"))
        })
    }
}

/// Text in which nothing is a tag.
pub fn literal(text: &str) -> String {
    terminal_safe(text).replace('<', "\u{1}")
}

/// A symbol as the editor's fonts have it: `W/P` is `H/W`.
pub fn symbol(code: &str) -> String {
    code.strip_suffix("/P").map_or_else(|| code.into(), |colors| format!("H/{colors}"))
}

/// Rules text, with a tag for each `{T}` or `{2/W}`.
pub fn marked(text: &str) -> String {
    let text = literal(text);
    let mut pieces = text.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        let is_code = |code: &str| code.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '/');
        match piece.split_once('}').filter(|(code, _)| !code.is_empty() && is_code(code)) {
            Some((code, rest)) => format!("{done}<sym>{}</sym>{rest}", symbol(code)),
            None => format!("{done}{{{piece}"),
        }
    })
}

/// A keyword's reminder, in which whatever is between braces is run as a script.
pub fn reminder_script(reminder: &str, parameters: &[Parameter]) -> String {
    let text = marked(reminder).replace('\\', "\\\\").replace('{', "\\{").replace('}', "\\}");
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
        match parameters.iter().position(|parameter| as_written(parameter.name.as_str()) == word) {
            Some(index) => format!("{{param{}}}{}", index + 1, &piece[word.len()..]),
            None => piece.into(),
        }
    };
    text.split_inclusive(|it: char| !it.is_alphabetic()).map(piece).collect()
}
