//! Diagnostics as data, for the terminal and the editor alike.

mod code;
mod page;
mod render;

pub use code::{Code, Severity};
pub use page::Page;
pub use render::{LineIndex, Renderer};

use crate::Span;

/// One mistake in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Other places in the same file that bear on it.
    pub related: Vec<(Span, String)>,
    pub fix: Option<Fix>,
    severity: Severity,
}

/// An edit that mends a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { code, span, message, help, related: Vec::new(), fix: None, severity: code.severity() }
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Makes it a hint, since the mistake that causes it is reported elsewhere.
    pub fn demote(&mut self) {
        self.severity = Severity::Hint;
    }

    /// Moves it from a part of a file, which begins at `offset`, to the file.
    pub fn moved(mut self, offset: usize) -> Self {
        let related = self.related.iter_mut().map(|(span, _)| span);
        for span in related.chain(self.fix.as_mut().map(|fix| &mut fix.span)).chain([&mut self.span]) {
            *span = Span::new(span.range().start + offset, span.range().end + offset);
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// Replaces the help, and drops the fix that went with it.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), fix: None, ..self }
    }

    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    /// If there is a suggestion, makes it the help, and the fix for the diagnostic's own span.
    pub fn suggesting(mut self, suggestion: Option<impl AsRef<str>>) -> Self {
        let Some(suggestion) = suggestion else { return self };
        self.help = format!("did you mean `{}`?", suggestion.as_ref());
        let span = self.span;
        self.with_fix(span, suggestion.as_ref())
    }
}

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
