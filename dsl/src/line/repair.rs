//! Finds the small edit that makes a line readable, where the parts of speech around the stop tell what it is.
//!
//! Mistakes that are a matter of particular words are rows of the driver's table of rewordings.

use std::ops::Range;

use cardwright_grammar::token::Goal;

use super::{Origin, Scope, explain};
use crate::lexer::{Lexeme, Shape, lex};
use crate::lexicon::Part;
use crate::{Code, Diagnostic, Span};

struct Attempt<'a> {
    scope: Scope<'a>,
    goal: Goal,
    text: &'a str,
    offset: usize,
    lexemes: Vec<Lexeme<'a>>,
    /// The lexeme at which reading stopped.
    stop: usize,
}

/// A better diagnostic for a line that cannot be read, if its mistake is a known one.
pub(super) fn diagnose(
    scope: Scope<'_>,
    goal: Goal,
    text: &str,
    offset: usize,
    found: &Diagnostic,
) -> Option<Diagnostic> {
    let lexemes: Vec<Lexeme<'_>> = if found.code == Code::TooLarge { return None } else { lex(text).collect() };
    let stop = lexemes.iter().position(|lexeme| offset + lexeme.end() > found.span.range().start)?;
    let attempt = Attempt { scope, goal, text, offset, lexemes, stop };
    let repaired = attempt.counter().or_else(|| attempt.any_target()).or_else(|| attempt.noun_after_this());
    let repaired = repaired.or_else(|| attempt.split_negation());
    repaired.or_else(|| attempt.list()).or_else(|| attempt.punctuation()).or_else(|| attempt.advice())
}

impl Attempt<'_> {
    fn word(&self, index: usize) -> &str {
        self.lexemes.get(index).map_or("", |lexeme| lexeme.text)
    }

    fn is(&self, index: usize, part: Part) -> bool {
        let begins = |own: &&crate::Spelling| own.shared_with(&self.lexemes[index..]) == own.length();
        index < self.lexemes.len()
            && self.scope.lexicon.starting_with(self.word(index)).filter(begins).any(|own| own.part == part)
    }

    /// The bytes of some lexemes.
    fn bytes(&self, lexemes: Range<usize>) -> Range<usize> {
        self.lexemes[lexemes.start].start..self.lexemes[lexemes.end - 1].end()
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.offset + bytes.start, self.offset + bytes.end)
    }

    /// The diagnostic for an edit, if the line then reads; or, unless `wholly`, if it reads further than it did.
    fn mended(&self, bytes: Range<usize>, new: &str, message: &str, wholly: bool) -> Option<Diagnostic> {
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        let edited = format!("{before}{new}{after}");
        if let Err(next) = self.scope.read(self.goal, &edited, Origin::At(0)) {
            let left = edited.len().saturating_sub(next.span.range().start);
            if wholly || left > after.len().min(self.text.len() - self.lexemes[self.stop].end()) {
                return None;
            }
        }
        // Words that are removed take a space with them.
        let removed = match (new.is_empty(), after.starts_with(' ') && before.is_empty()) {
            (true, true) => bytes.start..bytes.end + 1,
            (true, false) => before.trim_end().len()..bytes.end,
            _ => bytes.clone(),
        };
        let help =
            if new.is_empty() { format!("remove `{}`", &self.text[bytes.clone()]) } else { format!("write `{new}`") };
        Some(Diagnostic::new(Code::Syntax, self.span(bytes), message, help).with_fix(self.span(removed), new))
    }

    /// `deals 2 damage to any target`, in a step
    fn any_target(&self) -> Option<Diagnostic> {
        let start =
            self.stop.checked_sub(1).filter(|&start| [self.word(start), self.word(start + 1)] == ["any", "target"])?;
        let message = "`any target` belongs on a `Target:` line, and a step says `target`";
        self.mended(self.bytes(start..start + 2), "target", message, false)
    }

    /// `a storm counter`, where `storm` is known as something else
    fn counter(&self) -> Option<Diagnostic> {
        let is_kind = |&index: &usize| {
            let parts = [Part::Keyword, Part::Verb, Part::Adverb, Part::Noun];
            matches!(self.word(index + 1), "counter" | "counters")
                && !self.is(index, Part::Counter)
                && parts.into_iter().any(|part| self.is(index, part))
        };
        // After a noun, it is `counter` that does not fit.
        let kind = (self.stop.saturating_sub(1)..=self.stop).find(is_kind)?;
        Some(explain::unknown_counter(self.word(kind), self.span(self.bytes(kind..kind + 1))))
    }

    /// `this creature`
    fn noun_after_this(&self) -> Option<Diagnostic> {
        let start = self.stop.checked_sub(1).filter(|&start| self.word(start) == "this")?;
        let is_noun = self.is(self.stop, Part::Noun) || self.is(self.stop, Part::Subtype);
        is_noun.then(|| self.mended(self.bytes(start..start + 2), "this", "`this` takes no noun", false))?
    }

    /// `non black`
    fn split_negation(&self) -> Option<Diagnostic> {
        let stem = Some(self.word(self.stop + 1)).filter(|stem| self.word(self.stop) == "non" && !stem.is_empty())?;
        let joined = format!("non{}{stem}", if stem.starts_with(char::is_uppercase) { "-" } else { "" });
        self.mended(self.bytes(self.stop..self.stop + 2), &joined, "`non` is joined to its word", false)
    }

    /// `artifact, creature, or land`; `Flying and trample`
    fn list(&self) -> Option<Diagnostic> {
        let (word, stop) = (self.word(self.stop), self.stop);
        if self.goal == Goal::Keywords {
            let next = stop + usize::from(matches!(word, "and" | ";"));
            let keyword = self.word(next).to_lowercase();
            self.scope.lexicon.starting_with(&keyword).find(|own| own.part == Part::Keyword)?;
            let bytes = self.lexemes[stop.checked_sub(1)?].end()..self.lexemes[next].end();
            return self.mended(bytes, &format!(", {keyword}"), "keywords are separated by commas", false);
        }
        let last = (stop + 1..self.lexemes.len()).find(|&index| self.word(index) == "or").filter(|_| word == ",")?;
        let bytes = self.bytes(stop.checked_sub(1)?..last + 1);
        let joined = self.text[bytes.clone()].replace(", or", " or").replace(',', " or");
        self.mended(bytes, &joined, "a description has no commas", true)
    }

    fn punctuation(&self) -> Option<Diagnostic> {
        let last = self.lexemes.len() - 1;
        let count = |shape| self.lexemes.iter().filter(|lexeme| lexeme.shape == shape).count();
        if self.word(last) == "," {
            // A cost may lack its last part.
            let mended = self.mended(self.bytes(last..last + 1), "", "nothing follows this comma", true);
            return mended.map(|mended| mended.sure_if(self.goal != Goal::Costs));
        } else if count(Shape::Open) > count(Shape::Close) && self.stop == last {
            let open = self.lexemes.iter().position(|lexeme| lexeme.shape == Shape::Open)?;
            let span = self.span(self.bytes(open..open + 1));
            return Some(Diagnostic::new(
                Code::Syntax,
                span,
                "this parenthesis is not closed",
                "add `)` where its phrase ends",
            ));
        }
        // Only where there is one way to part the condition from the step.
        let parted = |index: usize| {
            let word = self.word(index);
            self.mended(
                self.bytes(index..index + 1),
                &format!("{word},"),
                "a comma comes between this and the step",
                true,
            )
        };
        let is_lead = self.goal == Goal::Statement
            && matches!(self.word(0), "if" | "for" | "when" | "until" | "as")
            && count(Shape::Comma) == 0;
        let mut ways = (self.stop.saturating_sub(2)..self.stop).filter(|_| is_lead).filter_map(parted);
        let (first, second) = (ways.next()?, ways.next());
        Some(if second.is_some() { first.with_help("add one after the condition") } else { first })
    }

    /// Mistakes that have no one mending.
    fn advice(&self) -> Option<Diagnostic> {
        let (word, stop) = (self.word(self.stop), self.stop);
        let joiner = (0..stop).rfind(|&index| self.word(index) == "and").filter(|_| self.goal == Goal::Statement);
        let (lexemes, message, help) = if stop > 0 && self.is(stop - 1, Part::Keyword) && self.is(stop, Part::Noun) {
            (
                stop - 1..stop + 1,
                "a keyword comes after its noun",
                format!("write `{word} with {}`", self.word(stop - 1)),
            )
        } else if let Some(joiner) = joiner.filter(|_| self.is(stop, Part::Verb)) {
            (joiner..stop + 1, "a line has one subject", "put each step on a line of its own".to_owned())
        } else if word == ":" && self.goal == Goal::Costs {
            (stop..stop + 1, "a `Cost:` line has only the cost", "put what it does on a `Resolve:` line".to_owned())
        } else if word.starts_with(['+', '-']) && self.word(stop.checked_sub(1)?).starts_with("get") {
            (stop..stop + 1, "a change of size has two parts", "write it like `+2/+0`".to_owned())
        } else {
            return None;
        };
        Some(Diagnostic::new(Code::Syntax, self.span(self.bytes(lexemes)), message, help))
    }
}
