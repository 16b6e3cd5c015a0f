//! Applies the fixes that are surely meant, and keeps only those that checking again bears out.

use std::fmt;
use std::ops::Range;

use cardwright_check::{CheckedCard, Library, Verdict};
use cardwright_dsl::{Code, Diagnostic, Fix, LineIndex, Severity, outline};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rewording::with_own_definitions;
use crate::{Compilation, CompiledFile, RulesText, Source, TextChecker, compile_file, reword, same_meaning};

/// A line shows one mistake at a time, so a fix can uncover another. This many are followed.
const MAX_CHAIN: usize = 10;
/// How many fixes of one card are tried.
const MAX_TRIALS: usize = 200;
/// A mended definition lets the cards that use it be mended in the next round.
const MAX_ROUNDS: usize = 4;
/// How often in a round all the files are checked, to find the edits that do harm elsewhere.
const MAX_CHECKS: usize = 32;

/// One fix that was applied.
#[derive(Clone, Debug, serde::Serialize)]
#[doc(hidden)]
pub struct Fixed {
    pub file: String,
    pub line: usize,
    pub code: &'static str,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "fixed {}:{}: ", self.file, self.line)?;
        let [old, new] = [&self.old, &self.new].map(|text| text.trim().replace('\n', " ⏎ "));
        match (&*old, &*new) {
            ("", new) => write!(formatter, "added `{new}`"),
            (old, "") => write!(formatter, "removed `{old}`"),
            (old, new) => write!(formatter, "`{old}` is now `{new}`"),
        }
    }
}

/// One card or definition, checked alone.
#[derive(Clone)]
struct Draft {
    text: String,
    cards: Vec<CheckedCard>,
    diagnostics: Vec<Diagnostic>,
    /// What has been done to it. Lines count from its first.
    fixes: Vec<Fixed>,
}

fn sure_fix(diagnostic: &Diagnostic) -> Option<&Fix> {
    diagnostic.fix.as_ref().filter(|fix| fix.is_sure)
}

/// Whether a diagnostic is of a mistake in its own lines.
fn is_own_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error && diagnostic.code != Code::BrokenDefinition
}

/// A text, and some diagnostics of it.
type Checked<'a> = (&'a str, &'a [Diagnostic]);

/// The first error of each line that has one, with the words of that line, by which it is known wherever it moves to.
fn faulty_lines<'a>((text, diagnostics): Checked<'a>) -> impl Iterator<Item = (&'a str, &'a Diagnostic)> {
    let mut last = None;
    diagnostics.iter().filter(|own| is_own_error(own)).filter_map(move |error| {
        let at = text.floor_char_boundary(error.span.range().start);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        (last.replace(start) != Some(start)).then(|| (text[start..].lines().next().unwrap_or_default().trim(), error))
    })
}

/// The first error of `after` in a line that had none `before`.
fn new_error<'a>(before: Checked<'_>, after: Checked<'a>) -> Option<&'a Diagnostic> {
    let mut known: FxHashMap<&str, usize> = FxHashMap::default();
    faulty_lines(before).for_each(|(line, _)| *known.entry(line).or_default() += 1);
    let mut is_new =
        |line: &str| known.get_mut(line).and_then(|left| left.checked_sub(1).map(|fewer| *left = fewer)).is_none();
    faulty_lines(after).find(|(line, _)| is_new(line)).map(|(_, error)| error)
}

/// Whether each card that could be played still can, and means what it did. A fix may make work what could not.
fn keeps_meaning(before: &[CheckedCard], diagnostics: &[Diagnostic], after: &[CheckedCard]) -> bool {
    let after: FxHashMap<&str, &Verdict> = after.iter().rev().map(|card| (card.name.as_str(), &card.verdict)).collect();
    let repairs = diagnostics.iter().filter(|it| it.code == Code::CannotWork && sure_fix(it).is_some());
    let repaired: Vec<usize> =
        repairs.map(|it| before.partition_point(|card| card.span.start <= it.span.start)).collect();
    before.iter().zip(1..).all(|(card, count)| match (&card.verdict, after.get(card.name.as_str())) {
        _ if repaired.contains(&count) => true,
        (Verdict::Playable(old), Some(Verdict::Playable(new))) => same_meaning(old, new),
        (Verdict::Playable(_), _) => false,
        _ => true,
    })
}

impl Draft {
    fn new(text: String, fixes: Vec<Fixed>, texts: &TextChecker) -> Self {
        let extended = with_own_definitions(&text, texts.library()).map(|library| TextChecker::new(&library));
        let texts = extended.as_ref().unwrap_or(texts);
        let CompiledFile { source, cards, mut diagnostics, .. } =
            compile_file(Source::new("", text), texts.library(), RulesText::Script);
        reword(&source.text, texts, &mut diagnostics);
        Self { text: source.text, cards, diagnostics, fixes }
    }

    fn with_fix_of(&self, diagnostic: &Diagnostic, reach: Reach, texts: &TextChecker) -> Option<Self> {
        let Fix { span, replacement: new, .. } = sure_fix(diagnostic)?;
        let (range, mut text) = (span.range(), self.text.clone());
        let old = text.get(range.clone()).filter(|old| old != new)?.to_owned();
        let is_of_blocks = matches!(diagnostic.code, Code::MissingField | Code::Misplaced | Code::Indentation)
            || diagnostic.code == Code::UnknownKeyword && new.ends_with(" Ability");
        if is_of_blocks && reach == Reach::Words {
            return None;
        }
        let line = text[..range.start].matches('\n').count();
        text.replace_range(range, new);
        let fixed = Fixed { file: String::new(), line, code: diagnostic.code.as_str(), old, new: new.clone() };
        Some(Self::new(text, self.fixes.iter().cloned().chain([fixed]).collect(), texts))
    }

    /// The draft without one of its mistakes, if its line then checks and no other mistake takes its place.
    fn without(&self, mistake: &Diagnostic, reach: Reach, texts: &TextChecker) -> Option<Self> {
        let lines = LineIndex::new(&self.text);
        let line = |diagnostic: &Diagnostic| lines.position(diagnostic.span.range().start).0;
        let others: Vec<Diagnostic> = self.diagnostics.iter().filter(|it| line(it) != line(mistake)).cloned().collect();
        let mut draft = self.with_fix_of(mistake, reach, texts)?;
        for _ in 0..MAX_CHAIN {
            match new_error((&self.text, &others), (&draft.text, &draft.diagnostics)) {
                Some(uncovered) => draft = draft.with_fix_of(uncovered, reach, texts)?,
                None => return keeps_meaning(&self.cards, &self.diagnostics, &draft.cards).then_some(draft),
            }
        }
        None
    }

    fn mended(&self, reach: Reach, texts: &TextChecker) -> Self {
        let (mut draft, mut trials) = (self.clone(), 0..MAX_TRIALS);
        loop {
            let mut fixable = draft.diagnostics.iter().filter(|it| sure_fix(it).is_some());
            match fixable.find_map(|it| trials.next().and_then(|_| draft.without(it, reach, texts))) {
                Some(better) => draft = better,
                None => return draft,
            }
        }
    }

    /// Which block a line is in is known only when all the other lines are right.
    fn best(text: &str, texts: &TextChecker) -> Self {
        let draft = Self::new(text.to_owned(), Vec::new(), texts);
        let whole = draft.mended(Reach::Blocks, texts);
        if whole.diagnostics.iter().any(is_own_error) { draft.mended(Reach::Words, texts) } else { whole }
    }
}

/// What fixes may change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Words,
    /// Also the labels, headings and indentation that say where a line belongs.
    Blocks,
}

/// The new text of one card or definition of a file.
#[doc(hidden)]
pub struct Mend {
    pub range: Range<usize>,
    pub text: String,
    pub fixes: Vec<Fixed>,
}

/// Mends each card and definition of a file that has a sure fix among `diagnostics`, as far as it bears out alone.
#[doc(hidden)]
pub fn mends<'a>(
    source: &Source,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    library: &Library,
) -> Vec<Mend> {
    mends_with(source, diagnostics, &TextChecker::new(library))
}

fn mends_with<'a>(
    source: &Source,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    texts: &TextChecker,
) -> Vec<Mend> {
    let fixable = diagnostics.into_iter().filter(|it| sure_fix(it).is_some());
    let mut starts: Vec<usize> = fixable.map(|it| it.span.range().start).collect();
    if starts.is_empty() {
        return Vec::new();
    }
    starts.sort_unstable();
    let lines = LineIndex::new(&source.text);
    let mend = |range: Range<usize>| {
        starts.get(starts.partition_point(|&start| start < range.start)).filter(|&&start| start <= range.end)?;
        let Draft { text, fixes, .. } = Draft::best(&source.text[range.clone()], texts);
        let placed =
            |fixed: Fixed| Fixed { file: source.name(), line: lines.position(range.start).0 + fixed.line, ..fixed };
        let fixes: Vec<Fixed> = fixes.into_iter().map(placed).collect();
        (!fixes.is_empty()).then_some(Mend { range, text, fixes })
    };
    let mut mends: Vec<Mend> =
        outline::sections(&source.text).into_par_iter().filter_map(|it| mend(it.range)).collect();
    // Of the cards that would declare one subtype, the first does.
    let mut declared = FxHashSet::default();
    let declares = |fix: &&Fixed| fix.code == Code::UnknownSubtype.as_str() && fix.old.is_empty();
    mends.retain(|mend| mend.fixes.iter().filter(declares).all(|fix| declared.insert(fix.new.clone())));
    mends
}

/// A text with some mends of it, which are in order.
#[doc(hidden)]
pub fn with_mends<'a>(text: &str, mends: impl IntoIterator<Item = &'a Mend>) -> String {
    let (mut mended, mut end) = (String::with_capacity(text.len()), 0);
    for mend in mends {
        mended.extend([&text[end..mend.range.start], &mend.text]);
        end = mend.range.end;
    }
    mended + &text[end..]
}

#[doc(hidden)]
impl Compilation {
    /// The mends of the files that `may_change`, each with the position of its file.
    pub fn mends(&self, may_change: impl Fn(&Source) -> bool + Sync) -> Vec<(usize, Mend)> {
        let checkers = self.text_checkers();
        let of_file = |(index, file): (usize, &CompiledFile)| {
            let mut mends = mends_with(&file.source, &file.diagnostics, &checkers[&file.set]);
            if !mends.is_empty() && !may_change(&file.source) {
                mends.clear();
            }
            mends.into_iter().map(move |mend| (index, mend))
        };
        self.files.par_iter().enumerate().flat_map_iter(of_file).collect()
    }

    /// The new text of each file that `may_change` and has a fix, and the fixes. Checked together, the files have no
    /// error that they did not have, and each card that could be played means what it did.
    pub fn mended(&self, may_change: impl Fn(&Source) -> bool + Sync) -> (Vec<Source>, Vec<Fixed>) {
        let (mut latest, mut fixes): (Option<Self>, Vec<Fixed>) = (None, Vec::new());
        for _ in 0..MAX_ROUNDS {
            let current = latest.as_ref().unwrap_or(self);
            let mends = current.mends(&may_change);
            let Some((better, kept)) = current.with_harmless(&mends) else { break };
            fixes.extend(kept.into_iter().flat_map(|(_, mend)| mend.fixes.iter().cloned()));
            latest = Some(better);
        }
        let files = latest.into_iter().flat_map(|latest| latest.files).zip(&self.files);
        (files.filter(|(new, old)| new.source != old.source).map(|(new, _)| new.source).collect(), fixes)
    }

    /// The files with those of some mends that do no harm, and those mends. A batch that does harm is halved.
    fn with_harmless<'a>(&self, mends: &'a [(usize, Mend)]) -> Option<(Self, Vec<&'a (usize, Mend)>)> {
        let (mut best, mut kept, mut batches) = (None, Vec::new(), vec![mends]);
        for _ in 0..MAX_CHECKS {
            let Some(batch) = batches.pop().filter(|batch| !batch.is_empty()) else { break };
            let tried: Vec<&(usize, Mend)> = kept.iter().copied().chain(batch).collect();
            let trial = self.with_texts(|index, text| {
                with_mends(text, tried.iter().filter(|(file, _)| *file == index).map(|(_, mend)| mend))
            });
            let is_no_worse = |(old, new): (&CompiledFile, &CompiledFile)| {
                new_error((&old.source.text, &old.diagnostics), (&new.source.text, &new.diagnostics)).is_none()
                    && keeps_meaning(&old.cards, &old.diagnostics, &new.cards)
            };
            if self.files.iter().zip(&trial.files).all(is_no_worse) {
                (best, kept) = (Some(trial), tried);
            } else if batch.len() > 1 {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        Some((best?, kept))
    }
}
