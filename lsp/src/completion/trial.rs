//! Asks the checker about a card with one line changed.
//!
//! A keystroke can ask a hundred times, so the card is first cut down to the lines that bear on the answer.

use cardwright_check::{Library, check_file};
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::{Diagnostic, Span, parse, word_ranges};

/// Text longer than this is not checked again for each word that might be offered.
const MAX_BYTES: usize = 8_000;
/// Words whose meaning an earlier line of the block can give.
const REFERRING: [&str; 14] =
    ["it", "its", "they", "them", "their", "that", "those", "do", "don't", "otherwise", "X", "Y", "Z", "N"];

/// The card or definition that the cursor is in.
pub(super) struct Draft<'a> {
    pub section: &'a str,
    pub library: &'a Library,
    pub lines: &'a [SourceLine<'a>],
    /// Of the cursor's line.
    pub index: usize,
}

/// A script with a gap in it.
pub(super) struct Trial<'a> {
    library: &'a Library,
    before: String,
    after: String,
}

impl<'a> Trial<'a> {
    pub fn new(library: &'a Library, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self { library, before: before.into(), after: after.into() }
    }

    /// The first error on the line where `text` fills the gap. Its spans count from the start of `text`.
    pub fn error(&self, text: &str) -> Option<Diagnostic> {
        if self.before.len() + self.after.len() > MAX_BYTES {
            return None;
        }
        let (source, gap) = ([&self.before, text, &self.after].concat(), self.before.len());
        let start = self.before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = start..gap + text.find('\n').unwrap_or(text.len());
        let is_wanted = |found: &Diagnostic| found.is_error() && line.contains(&found.span.range().start);
        let parsed = parse(&source, self.library.lexicon());
        let checked = || check_file(&parsed.file, &source, self.library).into_iter().find(is_wanted);
        let mut error = parsed.diagnostics.iter().find(|found| is_wanted(found)).cloned().or_else(checked)?;
        for span in error.related.iter_mut().map(|(span, _)| span).chain([&mut error.span]) {
            *span = Span::new(span.range().start.saturating_sub(gap), span.range().end.saturating_sub(gap));
        }
        Some(error)
    }
}

impl<'a> Draft<'a> {
    fn line(&self) -> &SourceLine<'a> {
        &self.lines[self.index]
    }

    /// The whole card, with a gap for the line's value from `start`.
    pub fn whole(&self, start: usize) -> Trial<'a> {
        Trial::new(self.library, &self.section[..start], &self.section[self.line().value.range().end.max(start)..])
    }

    /// The heading and the cursor's block up to `end`, and then a gap. A `Spell` block is named, as there can be only one.
    pub fn up_to(&self, end: usize) -> Trial<'a> {
        let block = self.block_start();
        let is_kept = |index: usize, line: &SourceLine<'_>| {
            index >= block || line.whole.text == "Spell" || matches!(line.field, "Loyalty" | "Layout")
        };
        let start = self.section[..end].rfind('\n').map_or(0, |newline| newline + 1);
        Trial::new(self.library, self.earlier_lines(is_kept) + &self.section[start..end], "")
    }

    /// The heading, and as much of the cursor's block as `typed` depends on, with a gap for the value from `start`.
    pub fn narrowed(&self, start: usize, typed: &str) -> Trial<'a> {
        let (line, block) = (self.line(), self.block_start());
        let is_in_block = line.role != Role::Keywords || line.depth > 0;
        let says = |words: &[&str]| word_ranges(typed).any(|word| words.contains(&&typed[word]));
        let (needs_all, needs_targets) =
            (line.depth > 0 || line.bullet || says(&REFERRING), says(&["target", "another", "other"]));
        let is_kept = |index: usize, other: &SourceLine<'_>| {
            let is_needed = || match other.field {
                _ if other.depth > 0 || other.bullet => false,
                "Target" => needs_targets,
                "Resolve" | "Effect" | "Instead" | "Cost" | "If" | "Only" | "Text" | "Choose" => false,
                _ => true,
            };
            is_in_block && index >= block && (needs_all || is_needed())
        };
        let mut before = self.earlier_lines(is_kept);
        let line_start = self.section[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let heading = if is_in_block { self.lines[block].whole.text } else { "" };
        if heading == "Activated Ability" && line.field != "Cost" && !needs_all {
            before += "Cost: 0\n";
        }
        let later = &self.lines[self.index + 1..];
        let under = later.iter().take_while(|other| {
            line.depth + usize::from(!line.bullet && line.depth == 0) <= other.depth || other.bullet
        });
        let end = line.value.range().end.max(start);
        let mut after = self.section[end..under.last().map_or(end, |last| last.whole.range().end)].to_owned();
        // A block is not checked until it has the lines that it needs.
        after += match (heading, line.field) {
            (_, "Resolve" | "Instead" | "Choose") => "",
            _ if line.depth > 0 || line.bullet => "",
            ("Replacement Ability", _) => "\nInstead: do nothing",
            ("Spell" | "Activated Ability" | "Triggered Ability", _) => "\nResolve: shuffle",
            _ => "",
        };
        Trial::new(self.library, before + &self.section[line_start..start], after)
    }

    /// The index of the line that begins the cursor's outermost block, or else of the line after the heading.
    fn block_start(&self) -> usize {
        let begins = |line: &SourceLine<'_>| {
            let is_member = line.role == Role::Block || line.role == Role::Keywords && !line.is_blank();
            line.depth == 0 && !line.bullet && (is_member || line.field.ends_with(" Cost")) || is_heading(line)
        };
        let is_own_block = self.line().depth == 0 && self.line().field.ends_with(" Cost");
        self.lines[..self.index + usize::from(is_own_block)].iter().rposition(begins).unwrap_or(0)
    }

    /// The heading of the cursor's face or definition, and the wanted lines between that and the cursor's.
    fn earlier_lines(&self, is_wanted: impl Fn(usize, &SourceLine<'_>) -> bool) -> String {
        let lines = &self.lines[..self.index];
        let face = lines.iter().rposition(|line| line.role == Role::Name && !line.is_blank()).unwrap_or(0);
        let kept =
            lines.iter().enumerate().skip(face).filter(|&(index, line)| is_heading(line) || is_wanted(index, line));
        let text = |line: &SourceLine<'_>| {
            let start = self.section[..line.whole.offset].rfind('\n').map_or(0, |newline| newline + 1);
            let start = if line.role == Role::Name { line.value.offset } else { start };
            &self.section[start..line.whole.range().end]
        };
        kept.flat_map(|(_, line)| [text(line), "\n"]).collect()
    }
}

fn is_heading(line: &SourceLine<'_>) -> bool {
    matches!(line.role, Role::Name | Role::ManaCost | Role::Types | Role::Size | Role::Definition)
}
