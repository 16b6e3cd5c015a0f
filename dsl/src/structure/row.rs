//! Cuts a text into lines, and a line into its bullet, label and value.

use cardwright_files::{fold_char, plain_words};
use cardwright_grammar::ast::Word;

use super::labels;
use crate::Span;

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// Without its indentation.
    pub text: &'a str,
    pub offset: usize,
    pub indent: usize,
    pub after_blank: bool,
}

impl<'a> Row<'a> {
    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }

    /// The row that holds only `part`, a slice of its text.
    pub fn part(&self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr() as usize - self.text.as_ptr() as usize), ..*self }
    }

    pub fn word(&self) -> Word {
        Word { text: self.text.to_owned().into(), span: self.span() }
    }

    /// Its text as a name, which is the same however its spaces and marks were typed.
    pub fn name(&self) -> Word {
        Word { text: plain_words(self.text).into(), span: self.span() }
    }

    /// The label before a colon, in its standard spelling if it has one, and the value after it.
    pub fn labelled(&self) -> Option<(Self, Self)> {
        let (label, value) = self.text.split_once(':')?;
        let (label, value) = (self.part(label.trim_end()), self.part(value.trim_start()));
        let is_plain = || label.text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
        let text =
            labels::standard(label.text).or_else(|| (is_plain() && !label.text.is_empty()).then_some(label.text))?;
        Some((Self { text, ..label }, value))
    }

    /// What follows a `-` bullet, indented as far as its text.
    pub fn bulleted(&self) -> Option<Self> {
        let rest = self.text.strip_prefix(|first| matches!(fold_char(first), Some('-' | '•' | '*')))?;
        let indent = if rest.starts_with('\t') { (self.indent / 4 + 1) * 4 } else { self.indent + 2 };
        let row = Self { indent, ..self.part(rest.trim_start()) };
        // A step can begin with `*`.
        let is_spaced = rest.starts_with(char::is_whitespace) && !self.text.starts_with('*');
        (is_spaced || row.labelled().is_some()).then_some(row)
    }
}

/// The rows of a text, and its comments.
pub(super) fn rows(source: &str) -> (Vec<Row<'_>>, Vec<Word>) {
    let (mut rows, mut comments) = (Vec::new(), Vec::new());
    let (mut start, mut after_blank) = (0, true);
    for line in source.split_inclusive('\n') {
        let text = line.trim_start_matches(|first| {
            matches!(first, ' ' | '\t') || first > '~' && fold_char(first).is_none_or(|it| it == ' ')
        });
        let lead = &line[..line.len() - text.len()];
        let indent = lead.chars().map(|blank| if blank == '\t' { 4 } else { usize::from(blank != '\u{feff}') }).sum();
        let row = Row { text: text.trim_end(), offset: start + lead.len(), indent, after_blank };
        start += line.len();
        if let Some(remark) = row.text.strip_prefix('#') {
            comments.push(Word { text: remark.trim_start().to_owned().into(), span: row.span() });
        } else {
            after_blank = row.text.is_empty();
            rows.extend((!after_blank).then_some(row));
        }
    }
    (rows, comments)
}
