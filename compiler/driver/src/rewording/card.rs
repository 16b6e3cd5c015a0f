//! One card or definition, and what edits of its text would leave wrong with it.

use std::ops::Range;

use cardwright_check::Library;
use cardwright_dsl::outline::{self, Role, SourceLine};
use cardwright_dsl::{Code, Diagnostic, Scope, Span, local_words, may_define};

use crate::{RulesText, Source, TextChecker, compile_file, with_definitions};

pub(super) struct Card<'a> {
    pub text: &'a str,
    pub texts: &'a TextChecker,
    /// Its diagnostics, when it is checked alone.
    pub found: Vec<Diagnostic>,
    /// All but the blank ones and the comments.
    pub lines: Vec<SourceLine<'a>>,
}

/// New text for a part of a card.
pub(super) struct Edit {
    pub range: Range<usize>,
    pub text: String,
    pub is_sure: bool,
}

/// A card as it is after an edit.
pub(super) struct Trial {
    old: Range<usize>,
    new: Range<usize>,
    found: Vec<Diagnostic>,
}

/// What to report in place of an error.
pub(super) struct Better {
    pub diagnostic: Diagnostic,
    /// The errors that its fix does away with.
    pub cured: Vec<Diagnostic>,
}

impl Better {
    pub fn is_sure(&self) -> bool {
        self.diagnostic.fix.as_ref().is_some_and(|fix| fix.is_sure)
    }
}

impl From<Diagnostic> for Better {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, cured: Vec::new() }
    }
}

/// The library for a card's text, if an edit has put a definition beside it.
pub(crate) fn with_own_definitions(text: &str, library: &Library) -> Option<Library> {
    (may_define(text) && outline::sections(text).len() > 1).then(|| with_definitions(library, [text]))
}

fn diagnostics_of(text: &str, library: &Library) -> Vec<Diagnostic> {
    let extended = with_own_definitions(text, library);
    compile_file(Source::new("", text), extended.as_ref().unwrap_or(library), RulesText::Script).diagnostics
}

/// How many colons and bullets a line's own words are under.
pub(super) fn level(line: &SourceLine<'_>) -> usize {
    line.depth + usize::from(line.bullet)
}

/// A line without its indentation and its bullet.
pub(super) fn content(line: &SourceLine<'_>) -> Range<usize> {
    line.label.unwrap_or(line.value).offset..line.whole.range().end
}

impl<'a> Card<'a> {
    pub fn new(text: &'a str, texts: &'a TextChecker) -> Self {
        let locals = local_words(text);
        let mut lines = outline::lines(text, Scope { lexicon: texts.library().lexicon(), locals: &locals });
        lines.retain(|line| !line.is_blank() && line.role != Role::Comment);
        Self { text, texts, found: diagnostics_of(text, texts.library()), lines }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.found.iter().filter(|found| found.is_error())
    }

    /// The position of the line that a diagnostic begins in.
    pub fn line_of(&self, diagnostic: &Diagnostic) -> Option<usize> {
        self.lines.iter().position(|line| line.whole.span().touches(diagnostic.span.range().start))
    }

    /// The space before a line's own words.
    pub fn margin(&self, line: &SourceLine<'_>) -> String {
        let start = self.text[..line.whole.offset].rfind('\n').map_or(0, |newline| newline + 1);
        self.text[start..line.whole.offset].replace('\u{feff}', "") + if line.bullet { "  " } else { "" }
    }

    /// The lines of the face that a line is in.
    pub fn face_at(&self, index: usize) -> &[SourceLine<'a>] {
        let is_name = |line: &SourceLine<'_>| line.role == Role::Name;
        let first = self.lines[..=index].iter().rposition(is_name).unwrap_or(0);
        &self.lines[first..=first + self.lines[first + 1..].iter().take_while(|line| !is_name(line)).count()]
    }

    pub fn trial(&self, old: Range<usize>, new: &str) -> Trial {
        let text = [&self.text[..old.start], new, &self.text[old.end..]].concat();
        Trial { new: old.start..old.start + new.len(), old, found: diagnostics_of(&text, self.texts.library()) }
    }

    /// The diagnostic with an edit as its fix, if the new text checks and does no harm.
    pub fn verified(&self, diagnostic: Diagnostic, edit: Edit) -> Option<Better> {
        let trial = self.trial(edit.range.clone(), &edit.text);
        let is_fault = |found: &Diagnostic| trial.is_in_edit(found) && found.code != Code::Unfinished;
        let breaks_reference = |found: &Diagnostic| {
            let is_of_reference =
                matches!(found.code, Code::AmbiguousReference | Code::DuplicateName | Code::UnusedTarget);
            is_of_reference && !self.found.iter().any(|own| trial.is_same(own, found))
        };
        if trial.harms(self) || trial.found.iter().any(|found| is_fault(found) || breaks_reference(found)) {
            return None;
        }
        let (span, text) = (Span::new(edit.range.start, edit.range.end), edit.text.replace('\r', ""));
        Some(Better { diagnostic: diagnostic.with_fix(span, text).sure_if(edit.is_sure), cured: trial.cured(self) })
    }
}

impl Trial {
    /// An insertion of whole lines ends where the next line begins.
    fn is_in_edit(&self, found: &Diagnostic) -> bool {
        let start = found.span.range().start;
        self.new.contains(&start) || start == self.new.end && !self.old.is_empty()
    }

    /// The first error in the new text.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.found.iter().find(|found| found.is_error() && self.is_in_edit(found))
    }

    pub fn count(&self, code: Code) -> usize {
        self.found.iter().filter(|found| found.code == code).count()
    }

    /// Whether a diagnostic from before the edit is one from after it.
    fn is_same(&self, before: &Diagnostic, after: &Diagnostic) -> bool {
        let start = match before.span.range().start {
            start if start < self.old.start => Some(start),
            start => start.checked_sub(self.old.end).map(|rest| self.new.end + rest),
        };
        before.code == after.code && start == Some(after.span.range().start)
    }

    /// Whether another line has gained an error. A later line's own mistake may only have been hidden until now.
    pub fn harms(&self, card: &Card<'_>) -> bool {
        let may_be_own = |found: &Diagnostic| {
            found.span.range().start > self.new.start && !matches!(found.code, Code::Misplaced | Code::MissingField)
        };
        let is_known = |found: &Diagnostic| card.errors().any(|own| self.is_same(own, found));
        self.found.iter().any(|found| found.is_error() && !is_known(found) && !may_be_own(found))
    }

    pub fn cured(&self, card: &Card<'_>) -> Vec<Diagnostic> {
        card.errors().filter(|own| !self.found.iter().any(|found| self.is_same(own, found))).cloned().collect()
    }
}
