//! Mends one line by the table of habits, and by the fixes that its errors carry.

use std::ops::Range;

use cardwright_dsl::{Code, Diagnostic, Span};

use super::card::{Better, Card, Trial};
use super::habits::{HABITS, Remedy};

/// How often a card is checked again for one error.
const MAX_TRIALS: usize = 12;

/// A line being changed, without its margin.
struct Attempt<'a> {
    card: &'a Card<'a>,
    line: Range<usize>,
    margin: String,
    tried: Vec<String>,
}

/// Lines that check, in place of one that did not.
struct Mended {
    lines: String,
    trial: Trial,
    is_sure: bool,
}

impl Mended {
    fn sure_if(self, is_sure: bool) -> Self {
        Self { is_sure: self.is_sure && is_sure, ..self }
    }
}

/// What an error is known by as its line changes: its code, and the words at fault.
type Fault<'a> = (Code, &'a str);

impl Card<'_> {
    fn attempt(&self, error: &Diagnostic) -> Attempt<'_> {
        let at = self.text.floor_char_boundary(error.span.range().start);
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let whole = self.text[start..].split('\n').next().unwrap_or_default().trim_end();
        let unindented = whole.trim_start();
        let margin = &whole[..whole.len() - unindented.strip_prefix("- ").unwrap_or(unindented).len()];
        let line = start + margin.len()..start + whole.len();
        Attempt { card: self, tried: vec![self.text[line.clone()].to_owned()], line, margin: margin.replace('-', " ") }
    }

    pub(super) fn by_habit(&self, error: &Diagnostic) -> Option<Better> {
        let mut attempt = self.attempt(error);
        let old = &self.text[attempt.line.clone()];
        let fault = (error.code, self.text.get(error.span.range()).unwrap_or_default());
        let (message, Mended { lines: new, trial, is_sure }) = attempt.by_habit(old, fault)?;
        let is_sure = is_sure && !attempt.may_begin_block(old, &new);
        let help = format!("write `{}`", new.replace('\n', "`, and under it `"));
        let new = attempt.indented(&new);
        let (range, replacement) = difference(old, &new);
        let span = Span::new(attempt.line.start + range.start, attempt.line.start + range.end);
        let diagnostic = Diagnostic::new(error.code, span, message, help).with_fix(span, replacement).sure_if(is_sure);
        Some(Better { diagnostic, cured: trial.cured(self) })
    }

    /// Whether an error's own fix is sure, and either lays out lines or leads by others that are to one that checks.
    pub(super) fn is_mended_by_own_fix(&self, error: &Diagnostic) -> bool {
        let mut attempt = self.attempt(error);
        let old = &self.text[attempt.line.clone()];
        let Some(fix) = error.fix.as_ref().filter(|fix| fix.is_sure) else { return false };
        let moves_lines = fix.replacement.contains('\n') || fix.span.range().end > attempt.line.end;
        moves_lines || attempt.by_fix(old, error).is_some_and(|mended| mended.is_sure)
    }

    /// The help of the first habit that has no one mending.
    pub(super) fn advice(&self, error: &Diagnostic) -> Option<Diagnostic> {
        let old = &self.text[self.attempt(error).line];
        // A word that a set can declare is told best by that.
        HABITS.iter().filter(|_| error.declaration.is_none()).find_map(|habit| match habit.remedy {
            Remedy::Help(help) if habit.may_explain(error.code, old) => {
                Some(Diagnostic::new(error.code, error.span, habit.message, help))
            }
            _ => None,
        })
    }
}

impl Attempt<'_> {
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
            let heading = format!("{}Static Ability\n{}{old}", self.margin, &rest[..self.margin.len()]);
            self.card.trial(above.len()..self.line.end, &heading).error().is_none()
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
    fn by_habit(&mut self, lines: &str, fault: Fault<'_>) -> Option<(&'static str, Mended)> {
        HABITS.iter().filter(|habit| habit.may_explain(fault.0, lines)).find_map(|habit| {
            let mended = self.settled(habit.mended(lines, self.card.texts.library().lexicon())?, Some(fault))?;
            Some((habit.message, mended.sure_if(habit.is_sure)))
        })
    }

    /// The lines with the fix of an error in them, if that leads to lines that check.
    fn by_fix(&mut self, lines: &str, error: &Diagnostic) -> Option<Mended> {
        let (fix, old) = (error.fix.as_ref().filter(|fix| !fix.replacement.contains('\n'))?, self.indented(lines));
        let [from, to] = [fix.span.start, fix.span.end].map(|at| (at as usize).checked_sub(self.line.start));
        let new = [old.get(..from?)?, &fix.replacement, old.get(to?..)?].concat().replace(&self.indented("\n"), "\n");
        Some(self.settled(new, None)?.sure_if(fix.is_sure))
    }

    /// The lines, with any further mistakes mended, if they get past `last` and then check.
    fn settled(&mut self, lines: String, last: Option<Fault<'_>>) -> Option<Mended> {
        if self.tried.len() > MAX_TRIALS || self.tried.contains(&lines) {
            return None;
        }
        self.tried.push(lines.clone());
        let new = self.indented(&lines);
        let trial = self.card.trial(self.line.clone(), &new);
        let Some(next) = trial.error() else {
            return (!trial.harms(self.card)).then_some(Mended { lines, trial, is_sure: true });
        };
        let words = next.span.range().start - self.line.start..next.span.range().end - self.line.start;
        let fault = (next.code, new.get(words).unwrap_or_default());
        if Some(fault) == last {
            return None;
        }
        self.by_habit(&lines, fault).map(|(_, mended)| mended).or_else(|| self.by_fix(&lines, next))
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
