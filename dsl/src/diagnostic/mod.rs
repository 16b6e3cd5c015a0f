//! Diagnostics as data, for the terminal and the editor alike.

#![warn(missing_docs)]

mod code;
mod page;
mod render;

pub use code::{Code, Severity};
pub use render::{LineIndex, Renderer};

use crate::{Span, as_written, is_slip};

/// One mistake in one file. Comparing two ignores where they are: see [`Span`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of mistake.
    pub code: Code,
    /// The words that are at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Other places in the same file that bear on it.
    pub related: Vec<(Span, String)>,
    /// The edit that mends it, or most likely does.
    pub fix: Option<Fix>,
    /// The line that would declare an unknown word: `Define Creature Types: Priest`.
    pub declaration: Option<String>,
    /// The name of the definition that has the mistake, if this is only a use of it.
    pub definition: Option<String>,
    severity: Severity,
}

/// An edit that mends a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The text to replace, which is empty for an insertion.
    pub span: Span,
    /// What takes its place.
    pub replacement: String,
    /// Whether nothing else can be meant. A guess is for a person to accept.
    pub is_sure: bool,
}

impl Diagnostic {
    /// That of its code; or a hint, if the mistake that causes it is reported elsewhere.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether it keeps its card from being played.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

fn readable(text: impl Into<String>) -> String {
    as_written(&text.into()).into_owned()
}

#[doc(hidden)]
impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (readable(message), readable(help));
        Self {
            code,
            span,
            message,
            help,
            related: Vec::new(),
            fix: None,
            declaration: None,
            definition: None,
            severity: code.severity(),
        }
    }

    /// The error for rules text that stands where a script should.
    pub fn unscripted(span: Span) -> Self {
        let help = "put `Text:` before it, and write its script in a block";
        Self::new(Code::Unscripted, span, "this is rules text, and not a script", help)
    }

    /// Says which definition has the mistake.
    pub fn caused_by(self, definition: &str) -> Self {
        Self { definition: Some(readable(definition)), ..self }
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

    /// Replaces the help, and drops the fix that went with it.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: readable(help), fix: None, ..self }
    }

    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, readable(message)));
        self
    }

    /// Gives it an edit that is surely meant.
    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: readable(replacement), is_sure: true });
        self
    }

    /// Says whether its fix is surely meant.
    pub fn sure_if(mut self, is_sure: bool) -> Self {
        self.fix.iter_mut().for_each(|fix| fix.is_sure = is_sure);
        self
    }

    /// Offers a line that declares the unknown word, which may be an invention and no slip.
    pub fn declared_by(mut self, line: String) -> Self {
        self.help = readable(format!("declare it with `{line}`"));
        Self { declaration: Some(readable(line)), ..self }
    }

    /// If there is a suggestion, makes it the help, and a guess at the fix for the diagnostic's own span.
    pub fn suggesting(mut self, suggestion: Option<impl AsRef<str>>) -> Self {
        let Some(suggestion) = suggestion else { return self };
        self.help = readable(match &self.declaration {
            Some(line) => format!("declare it with `{line}`, or did you mean `{}`?", suggestion.as_ref()),
            None => format!("did you mean `{}`?", suggestion.as_ref()),
        });
        let span = self.span;
        self.with_fix(span, suggestion.as_ref()).sure_if(false)
    }

    /// Likewise, where the suggestion is surely meant.
    pub fn correcting(self, correction: Option<impl AsRef<str>>) -> Self {
        self.suggesting(correction).sure_if(true)
    }

    /// Likewise, for a word that is near the one typed. It is sure if that is no more than a slip for it.
    pub fn respelling(self, typed: &str, near: Option<&str>) -> Self {
        self.suggesting(near).sure_if(near.is_some_and(|near| is_slip(typed, near)))
    }
}
