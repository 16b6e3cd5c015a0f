//! Turns an error into an edit, when its line has the wording of printed cards or of table talk.
//!
//! An edit is offered only if the line then checks. The other errors that it cures were its effects, and are dropped.

mod habits;

use std::ops::Range;

use cardwright_check::Library;
use cardwright_dsl::{Code, Diagnostic, Span, outline};
use rayon::prelude::*;

use crate::{Compilation, RulesText, Source, compile_file};
use habits::{HABITS, Remedy};

/// How many cards of a file, and how many errors of a card, are looked into.
const MAX_CARDS: usize = 200;
const MAX_ERRORS: usize = 8;
/// The longest card that is checked again, and how often for one error.
const MAX_BYTES: usize = 8_000;
const MAX_TRIALS: usize = 12;

impl Compilation {
    /// Gives a fix to each error whose line has the wording of printed cards, and drops the errors that the fix cures.
    pub fn with_rewordings(mut self) -> Self {
        self.files.par_iter_mut().filter(|file| file.diagnostics.iter().any(Diagnostic::is_error)).for_each(|file| {
            let (text, library, all) = (&file.source.text, &file.library, &mut file.diagnostics);
            let mut looked_into = 0;
            for section in outline::sections(text).into_iter().map(|section| section.range) {
                let before = |offset: usize| all.partition_point(|found| found.span.range().start < offset);
                let own = before(section.start)..before(section.end + 1);
                if looked_into < MAX_CARDS && all[own.clone()].iter().any(Diagnostic::is_error) {
                    looked_into += 1;
                    let mut found = all[own.clone()].to_vec();
                    Card { text: &text[section.clone()], offset: section.start, library }.reword(&mut found);
                    all.splice(own, found);
                }
            }
        });
        self
    }
}

/// Improves the diagnostics of one card or definition, whose text is `section`. They stay in order of position.
pub fn reword(section: &str, library: &Library, diagnostics: &mut Vec<Diagnostic>) {
    Card { text: section, offset: 0, library }.reword(diagnostics);
}

struct Card<'a> {
    text: &'a str,
    /// Of the text, in its diagnostics' terms.
    offset: usize,
    library: &'a Library,
}

/// A line being changed, without its margin.
struct Attempt<'a> {
    card: &'a Card<'a>,
    line: Range<usize>,
    margin: String,
    /// The card's errors as it stands.
    errors: &'a [Diagnostic],
    trials: usize,
}

/// Lines that check, in place of one that did not.
struct Mended {
    lines: String,
    /// The card's other errors.
    left: Vec<Diagnostic>,
    is_sure: bool,
}

impl Mended {
    fn sure_if(self, is_sure: bool) -> Self {
        Self { is_sure: self.is_sure && is_sure, ..self }
    }
}

impl Card<'_> {
    fn errors_of(&self, text: &str) -> Vec<Diagnostic> {
        let mut found = compile_file(Source::new("", text), self.library, RulesText::Script).diagnostics;
        found.retain(Diagnostic::is_error);
        found
    }

    fn reword(&self, diagnostics: &mut Vec<Diagnostic>) {
        if self.text.len() > MAX_BYTES || !diagnostics.iter().any(Diagnostic::is_error) {
            return;
        }
        let errors = self.errors_of(self.text);
        let is_same = |own: &Diagnostic, found: &Diagnostic| {
            own.span.range().start + self.offset == found.span.range().start && own.message == found.message
        };
        let may_be_habit = |error: &&Diagnostic| !matches!(error.code, Code::TooLarge | Code::BrokenDefinition);
        for error in errors.iter().filter(may_be_habit).take(MAX_ERRORS) {
            let Some(index) = diagnostics.iter().position(|found| is_same(error, found)) else { continue };
            let Some((better, left)) = self.attempt(error, &errors).improve(error) else { continue };
            diagnostics[index] = better.moved(self.offset);
            let is_cured = |own: &&Diagnostic| left.iter().all(|other| other.message != own.message);
            diagnostics.retain(|found| !errors.iter().filter(is_cured).any(|own| is_same(own, found)));
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }

    fn attempt<'a>(&'a self, error: &Diagnostic, errors: &'a [Diagnostic]) -> Attempt<'a> {
        let at = self.text.floor_char_boundary(error.span.range().start);
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let whole = self.text[start..].split('\n').next().unwrap_or_default().trim_end();
        let unindented = whole.trim_start();
        let margin = &whole[..whole.len() - unindented.strip_prefix("- ").unwrap_or(unindented).len()];
        let line = start + margin.len()..start + whole.len();
        Attempt { card: self, line, margin: margin.replace('-', " "), errors, trials: 0 }
    }
}

impl Attempt<'_> {
    /// A better diagnostic for the error, and the errors that its fix leaves.
    fn improve(mut self, error: &Diagnostic) -> Option<(Diagnostic, Vec<Diagnostic>)> {
        let old = &self.card.text[self.line.clone()];
        let Some((message, Mended { lines: new, left, is_sure })) = self.by_habit(old, error) else {
            let advice = HABITS.iter().find_map(|habit| match habit.remedy {
                Remedy::Help(help) if habit.may_explain(error.code, old) => {
                    Some(Diagnostic::new(error.code, error.span, habit.message, help))
                }
                _ => None,
            });
            return Some((advice?, self.errors.to_vec()));
        };
        let is_sure = is_sure && !self.may_begin_block(old, &new);
        let help = format!("write `{}`", new.replace('\n', "`, and under it `"));
        let new = self.indented(&new);
        let (range, replacement) = difference(old, &new);
        let span = Span::new(self.line.start + range.start, self.line.start + range.end);
        Some((Diagnostic::new(error.code, span, message, help).with_fix(span, replacement).sure_if(is_sure), left))
    }

    /// Whether a line is given another label, and may be something else that its block lacks: a cost before the steps,
    /// or after them an ability that has lost its heading.
    fn may_begin_block(&self, old: &str, new: &str) -> bool {
        let label = |line| str::split_once(line, ':').map(|(label, _)| label.trim_start_matches(['-', ' ']));
        if !matches!(label(old), Some("Effect" | "Resolve" | "Event")) || label(old) == label(new) {
            return false;
        }
        let (above, rest) = self.card.text.split_at(self.line.start - self.margin.len());
        let in_block = |line: &&str| line.contains(':') || line.len() - line.trim_start().len() > self.margin.len();
        let is_like = |line| label(line) == label(new);
        let is_static = || {
            let heading = format!("{above}{}Static Ability\n", self.margin);
            let line = heading.len()..heading.len() + self.margin.len() + old.len();
            let errors = self.card.errors_of(&(heading + rest));
            !errors.iter().any(|error| line.contains(&error.span.range().start))
        };
        match above.lines().rev().take_while(in_block).any(is_like) {
            true => label(old) != Some("Effect") || is_static(),
            false => rest.lines().take_while(in_block).any(is_like),
        }
    }

    fn indented(&self, lines: &str) -> String {
        lines.replace('\n', &format!("\n{}", self.margin))
    }

    /// The first habit whose removal leads to lines that check, with its message.
    fn by_habit(&mut self, lines: &str, error: &Diagnostic) -> Option<(&'static str, Mended)> {
        HABITS.iter().filter(|habit| habit.may_explain(error.code, lines)).find_map(|habit| {
            let mended = self.settled(habit.mended(lines, self.card.library.lexicon())?, error)?;
            Some((habit.message, mended.sure_if(habit.is_sure)))
        })
    }

    /// The lines, with any further mistakes mended, if they get past `last` and then check.
    fn settled(&mut self, lines: String, last: &Diagnostic) -> Option<Mended> {
        self.trials += 1;
        if self.trials > MAX_TRIALS {
            return None;
        }
        let (text, start, new) = (self.card.text, self.line.start, self.indented(&lines));
        let left = self.card.errors_of(&[&text[..start], &new, &text[self.line.end..]].concat());
        let is_on_lines = |error: &&Diagnostic| (start..=start + new.len()).contains(&error.span.range().start);
        let Some(next) = left.iter().find(is_on_lines) else {
            let is_known = |found: &Diagnostic| self.errors.iter().any(|own| own.message == found.message);
            // A later line's own mistake may have been hidden until now.
            let may_be_own = |found: &Diagnostic| {
                found.span.range().start > start && !matches!(found.code, Code::Misplaced | Code::MissingField)
            };
            let harms = left.iter().any(|found| !is_known(found) && !may_be_own(found));
            return (!harms).then_some(Mended { lines, left, is_sure: true });
        };
        if next.message == last.message {
            return None;
        }
        let by_fix = next.fix.as_ref().filter(|fix| !fix.replacement.contains('\n')).and_then(|fix| {
            let (from, to) = (fix.span.range().start.checked_sub(start)?, fix.span.range().end.checked_sub(start)?);
            Some([new.get(..from)?, &fix.replacement, new.get(to..)?].concat().replace(&self.indented("\n"), "\n"))
        });
        let by_habit = self.by_habit(&lines, next).map(|(_, mended)| mended);
        by_habit.or_else(|| Some(self.settled(by_fix?, next)?.sure_if(next.fix.as_ref()?.is_sure)))
    }
}

/// The words of `old` that differ from `new`, and what they become. There is at least one.
fn difference<'a>(old: &str, new: &'a str) -> (Range<usize>, &'a str) {
    let shared = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let words = |text| str::split_inclusive(text, ' ');
    let start: usize = words(old).zip(words(new)).map_while(shared).sum();
    let start = start.min(old.rfind(' ').map_or(0, |space| space + 1));
    let mut kept = 0;
    for (index, _) in old[start..].rmatch_indices(' ') {
        let tail = &old[start + index..];
        if index == 0 || !new[start..].ends_with(tail) {
            break;
        }
        kept = tail.len();
    }
    (start..old.len() - kept, &new[start..new.len() - kept])
}
