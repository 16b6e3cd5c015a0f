//! Makes the typed tree from the syntax tree.
//!
//! A phrase is bound by the [signatures](cardwright_dsl::signatures) of its verb, in `phrase`, and a noun by the type of
//! its slot, in `terms`. Both hand out their parts one at a time, and report whatever is left, so no word can be passed
//! over by forgetting it. A mistake costs its line, and binding goes on.

mod card;
mod definition;
mod fill;
mod fit;
mod lines;
mod noun;
mod phrase;
mod printing;
mod terms;

use cardwright_dsl::vocabulary::{Adjective, Noun, Preposition, Pronoun};
use cardwright_dsl::{as_written, ast};
use cardwright_ir::Name;
use cardwright_typed::{Checked, Diagnostic, Local, Span, Trace, fail};

use crate::Library;
use crate::wording::Words;

pub(crate) use card::card;
pub(crate) use definition::definition;
pub(crate) use printing::printing;

pub(crate) struct Bound<'a, T> {
    pub tree: T,
    /// The parts that can have rules text of their own.
    pub passages: Vec<Words<'a>>,
    /// The mistakes in its words.
    pub diagnostics: Vec<Diagnostic>,
}

struct Binder<'a> {
    library: &'a Library,
    /// The text that the tree was parsed from, if it is at hand.
    source: &'a str,
    /// Those of the definition being bound. A card has none, and is not `in_definition`.
    parameters: &'a [ast::Parameter],
    in_definition: bool,
    /// The adjectives that the card's own costs declare.
    marks: Vec<&'a str>,
    /// Whether the card has a `Todo:` line, which may stand for whatever it lacks.
    is_unfinished: bool,
    replacing: Replacing,
    noticed: Noticed,
    passages: Vec<Words<'a>>,
    diagnostics: Vec<Diagnostic>,
    /// How many lines have been left out, with their mistakes reported here or by the parser.
    lines_lost: usize,
}

/// What the steps being bound are done in place of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Replacing {
    Nothing,
    Event,
    /// The entering of `this`.
    OwnEntry,
}

/// What some terms have held, for a caller that clears it first.
#[derive(Default)]
struct Noticed {
    x: bool,
    /// `it`, `they` or `that …`
    anaphor: bool,
    choices: Vec<Trace>,
}

impl<'a> Binder<'a> {
    fn new(library: &'a Library, source: &'a str) -> Self {
        Self {
            library,
            source,
            parameters: &[],
            in_definition: false,
            marks: Vec::new(),
            is_unfinished: false,
            replacing: Replacing::Nothing,
            noticed: Noticed::default(),
            passages: Vec::new(),
            diagnostics: Vec::new(),
            lines_lost: 0,
        }
    }

    fn finish<T>(self, tree: T) -> Bound<'a, T> {
        Bound { tree, passages: self.passages, diagnostics: self.diagnostics }
    }

    /// Reports a failure, and goes on.
    fn attempt<T>(&mut self, result: Checked<T>) -> Option<T> {
        let report = |fault: Box<Diagnostic>| {
            self.lines_lost += 1;
            if !self
                .diagnostics
                .iter()
                .any(|known| (known.code, known.span.range()) == (fault.code, fault.span.range()))
            {
                self.diagnostics.push(*fault);
            }
        };
        result.map_err(report).ok()
    }

    fn while_replacing<T>(&mut self, replacing: Replacing, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.replacing, replacing);
        let result = bind(self);
        self.replacing = outer;
        result
    }

    fn quote(&self, span: Span) -> &'a str {
        self.source.get(span.range()).unwrap_or_default()
    }

    /// Whether an adjective is one that a cost or a step sets on an object: `kicked`, `monstrous`.
    fn is_mark(&self, text: &str) -> bool {
        let is_meaningless = |it: &ast::Definition| matches!(it.kind, ast::DefinitionKind::Adjective { means: None, ref todos, .. } if todos.is_empty());
        self.marks.contains(&text)
            || self.library.has_mark(text)
            || self.library.adjective(text).is_some_and(is_meaningless)
    }

    /// A name, where it is used.
    fn local(&self, word: &ast::Word) -> Local {
        let text = word.as_str();
        let mark = self.is_mark(text).then(|| self.library.mark(text));
        let is_choice = text.starts_with("chosen");
        Local {
            name: Name::new(text),
            is_letter: text.len() == 1 && text.starts_with(char::is_uppercase),
            is_shared: is_choice || mark.is_some() || Noun::of(text).is_some() || Adjective::of(text).is_some(),
            persists: is_choice || as_written(text).ends_with("ed"),
            mark,
            span: word.span,
        }
    }

    /// A name, after `as`.
    fn declared(&self, word: Option<&ast::Word>) -> Checked<Option<Local>> {
        let Some(word) = word else { return Ok(None) };
        let (local, text, span) = (self.local(word), word.as_str(), word.span);
        if local.is_letter && !matches!(text, "N" | "M" | "X" | "Y" | "Z") {
            fail!(WrongType, span, "`{text}` can't name a number", "numbers are called `N`, `M`, `X`, `Y` or `Z`");
        }
        if !local.is_letter && !text.starts_with(char::is_lowercase) {
            fail!(WrongType, span, "`{text}` can't name things", "use a word in lower case, such as `victim`");
        }
        if Noun::of(text) == Some(Noun::Target) || Pronoun::of(text).is_some() || Preposition::of(text).is_some() {
            fail!(DuplicateName, span, "`{text}` is a word of the language", "pick another name");
        }
        Ok(Some(local))
    }
}

fn joiner(joiner: ast::Joiner) -> cardwright_typed::Joiner {
    match joiner {
        ast::Joiner::And => cardwright_typed::Joiner::And,
        ast::Joiner::Or => cardwright_typed::Joiner::Or,
    }
}
