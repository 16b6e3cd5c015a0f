//! What the checker says of a line that goes on with one more word.

use std::cell::{OnceCell, RefCell};
use std::sync::LazyLock;

use cardwright_check::Library;
use cardwright_dsl::{Code, Diagnostic, Part, Spelling};
use rustc_hash::{FxHashMap, FxHashSet};

use super::trial::{Draft, Trial};
use crate::words::Situation;

/// How many modifiers are tried on one line, which can have only so many words.
const BATCH: usize = 36;

/// The modifiers that can begin a line such as `until your next turn:`.
pub(super) static OPENERS: LazyLock<FxHashSet<String>> =
    LazyLock::new(|| modifiers_used(&[Part::Link, Part::Preposition, Part::Adverb], "Resolve: ", ":\n  Flying"));
/// The links that can describe an object or a player.
pub(super) static LINKS_OF_THINGS: LazyLock<FxHashSet<String>> =
    LazyLock::new(|| modifiers_used(&[Part::Link], "Target: card ", "\nResolve: shuffle"));

/// The modifiers that mean something between two parts of a spell's script.
fn modifiers_used(parts: &[Part], before: &str, after: &str) -> FxHashSet<String> {
    let library = Library::default();
    let trial = Trial::new(&library, format!("Test\n1\nInstant\nSpell\n{before}"), after);
    let is_used = |spelling: &&Spelling| {
        let words = || [&spelling.text, object_of(spelling)].concat();
        parts.contains(&spelling.part) && trial.error(&words()).is_none_or(|error| error.code != Code::ExtraWords)
    };
    library.lexicon().spellings().filter(is_used).map(|spelling| spelling.text.to_string()).collect()
}

/// A sample of what follows a modifier.
pub(super) fn object_of(spelling: &Spelling) -> &'static str {
    if spelling.part == Part::Adverb { "" } else { " this" }
}

/// What one more modifier does to a line.
pub(super) enum Verdict {
    Possible,
    /// Nothing reads it.
    Unused,
    /// The line is still incomplete, or the modifier spoils the term before it.
    NoBetter,
}

pub(super) struct Verdicts<'a> {
    draft: &'a Draft<'a>,
    /// Where the line's value begins.
    start: usize,
    /// The value up to the cursor.
    before: &'a str,
    /// What the line needs, after any word, to be whole.
    closing: String,
    /// The least of the card that judges the line as all of it does, and what that finds.
    base: OnceCell<(Trial<'a>, Option<Diagnostic>)>,
    nouns: RefCell<FxHashMap<String, bool>>,
    references: RefCell<FxHashMap<String, bool>>,
}

impl<'a> Verdicts<'a> {
    pub fn new(draft: &'a Draft<'a>, start: usize, before: &'a str, at: &Situation) -> Self {
        let closing = ")".repeat(at.open_parentheses) + if at.awaits_step { ", shuffle" } else { "" };
        let (nouns, references) = Default::default();
        Self { draft, start, before, closing, base: OnceCell::new(), nouns, references }
    }

    fn base(&self) -> &(Trial<'a>, Option<Diagnostic>) {
        self.base.get_or_init(|| {
            let line = format!("{}{}", self.before.trim_end(), self.closing);
            let is_name = |word: &str| self.draft.section.contains(&format!(" as {word}"));
            let has_name = self.before.split([' ', ',', '\'']).any(|word| word.len() > 2 && is_name(word));
            let narrowed =
                if has_name { self.draft.whole(self.start) } else { self.draft.narrowed(self.start, self.before) };
            let error = narrowed.error(&line);
            let may_lack_context =
                |error: &Diagnostic| matches!(error.code, Code::UnboundReference | Code::UnknownWord);
            if !has_name && error.as_ref().is_some_and(may_lack_context) {
                let whole = self.draft.whole(self.start);
                let in_whole = whole.error(&line);
                if in_whole.as_ref().map(|it| &it.message) != error.as_ref().map(|it| &it.message) {
                    return (whole, in_whole);
                }
            }
            (narrowed, error)
        })
    }

    /// What is wrong with the line as it stands.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.base().1.as_ref()
    }

    pub fn is_incomplete(&self) -> bool {
        self.error().is_some_and(|error| matches!(error.code, Code::MissingWords | Code::WrongType))
    }

    /// What is wrong with it once it has more words.
    fn error_with(&self, words: &str) -> Option<Diagnostic> {
        self.base().0.error(&[self.before, words, &self.closing].concat())
    }

    pub fn of_modifier(&self, words: &str) -> Verdict {
        self.error_with(words).map_or(Verdict::Possible, |error| self.verdict(&error))
    }

    fn verdict(&self, error: &Diagnostic) -> Verdict {
        let is_earlier = error.span.range().start < self.before.len();
        let is_unchanged = self.is_incomplete() && self.error().is_some_and(|own| own.code == error.code);
        match error.code {
            Code::ExtraWords if !is_earlier => Verdict::Unused,
            code if is_unchanged || code == Code::WrongType && is_earlier => Verdict::NoBetter,
            _ => Verdict::Possible,
        }
    }

    /// The modifiers that are not refused when many are put on the line at once, since the checker lists all that a
    /// verb leaves unused. If the line `is_stuck`, so are those that leave it no better.
    pub fn unrefused<'s>(&self, words: &[&'s Spelling], is_stuck: bool) -> Vec<&'s Spelling> {
        if words.len() <= 2 {
            return words.to_vec();
        }
        let in_halves =
            || words.chunks(words.len().div_ceil(2)).flat_map(|half| self.unrefused(half, is_stuck)).collect();
        if words.len() > BATCH {
            return in_halves();
        }
        let (mut line, mut places) = (String::new(), Vec::new());
        for word in words {
            let start = self.before.len() + line.len();
            line.extend([&word.text, object_of(word), " "]);
            places.push(start..self.before.len() + line.len());
        }
        let Some(error) = self.error_with(line.trim_end()) else { return words.to_vec() };
        let spans = || error.related.iter().map(|(span, _)| span).chain([&error.span]);
        let (mut blamed, mut others) = (Vec::new(), Vec::new());
        for (&word, place) in words.iter().zip(&places) {
            let is_blamed = spans().any(|span| place.contains(&span.range().start));
            if is_blamed { &mut blamed } else { &mut others }.push(word);
        }
        match self.verdict(&error) {
            Verdict::Unused if others.is_empty() => Vec::new(),
            // A verb takes one duration, so the others must be tried without it.
            Verdict::Unused if blamed.len() > 1 => [others, self.unrefused(&blamed, is_stuck)].concat(),
            _ if !blamed.is_empty() => [blamed, self.unrefused(&others, is_stuck)].concat(),
            Verdict::NoBetter if is_stuck => Vec::new(),
            _ if self.error().is_some_and(|own| own.message == error.message) => words.to_vec(),
            _ => in_halves(),
        }
    }

    /// Whether a description can end in these words.
    pub fn takes_noun(&self, words: &str) -> bool {
        let is_refusal = |error: Diagnostic| {
            let is_lost = error.code == Code::UnboundReference && self.before.trim_end().ends_with("that");
            error.span.range().contains(&self.before.len())
                && (is_lost || matches!(error.code, Code::WrongType | Code::NeverMatches))
        };
        remembered(&self.nouns, words, || !self.error_with(words).is_some_and(is_refusal))
    }

    /// Whether the lines above give a pronoun or a name its meaning.
    pub fn binds(&self, word: &str) -> bool {
        remembered(&self.references, word, || {
            let line = format!("note {word} as {}", if word == "that much" { "N" } else { "noted" });
            // Only a name can be given in another block.
            let is_name = self.draft.library.lexicon().lookup(word).next().is_none();
            let trial = if is_name { self.draft.whole(self.start) } else { self.draft.up_to(self.start) };
            trial.error(&line).is_none_or(|it| !matches!(it.code, Code::UnboundReference | Code::AmbiguousReference))
        })
    }
}

fn remembered(known: &RefCell<FxHashMap<String, bool>>, word: &str, judge: impl FnOnce() -> bool) -> bool {
    let verdict = known.borrow().get(word).copied();
    verdict.unwrap_or_else(|| *known.borrow_mut().entry(word.to_owned()).or_insert(judge()))
}
