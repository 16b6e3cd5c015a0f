//! The definitions that converted cards can use: `cards/std`, and the set's own.

use std::collections::BTreeSet;

use cardwright_driver::{Source, Verdict, compile, compile_file, standard_library, standard_sources};
use cardwright_dsl::ast::{Definition, File, Item};
use cardwright_dsl::{Code, Diagnostic, Part, parse, print};
use cardwright_english::{FaceText, Piece, Reader};
use cardwright_ir::Card;

use crate::blocker::{Attempt, Blocker};
use crate::tidy::tidy;

pub struct Library {
    reader: Reader,
    checked: cardwright_driver::Library,
    definitions: Vec<Definition>,
    keywords: BTreeSet<String>,
    subtypes: BTreeSet<String>,
}

/// A card that checks.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its script, formatted.
    pub text: String,
    /// `None` if it has `Todo:` lines.
    pub card: Option<Card>,
}

impl Library {
    pub fn standard() -> Self {
        let library = standard_library().clone();
        let parse = |source: &Source| parse(&source.text, library.lexicon()).file;
        Self::new(standard_sources().iter().flat_map(|source| definitions_in(parse(source))).collect(), library)
    }

    /// This library with more definitions, if they check.
    pub fn extended(&self, text: &str) -> Option<Self> {
        let mut compilation = compile(vec![Source::new("definitions.card", text)], &self.checked, None);
        let file = compilation.files.pop().filter(|file| file.diagnostics.is_empty() && file.cards.is_empty())?;
        Some(Self::new(
            self.definitions.iter().cloned().chain(definitions_in(file.tree)).collect(),
            compilation.library,
        ))
    }

    fn new(definitions: Vec<Definition>, checked: cardwright_driver::Library) -> Self {
        let spellings = |part| checked.lexicon().spellings().filter(move |spelling| spelling.part == part);
        let words = |part| spellings(part).map(|spelling| spelling.word.to_string()).collect();
        Self {
            reader: Reader::new(&definitions),
            keywords: words(Part::Keyword),
            subtypes: words(Part::Subtype),
            definitions,
            checked,
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.keywords.iter().map(String::as_str)
    }

    pub fn subtypes(&self) -> impl Iterator<Item = &str> {
        self.subtypes.iter().map(String::as_str)
    }

    pub fn has_keyword(&self, name: &str) -> bool {
        self.keywords.contains(name)
    }

    /// Whether lower-case `text` begins with a keyword.
    pub fn starts_with_keyword(&self, text: &str) -> bool {
        let ends = text.match_indices([' ', ',', '.']).map(|(at, _)| at).chain([text.len()]);
        ends.take(3).any(|end| self.has_keyword(&text[..end]))
    }

    pub fn has_subtype(&self, name: &str) -> bool {
        self.subtypes.contains(name)
    }

    /// Whether the card language has a use for `word`.
    pub fn is_rules_word(&self, word: &str) -> bool {
        self.checked.lexicon().lookup(word).next().is_some()
    }

    /// The script for some rules text, if all of it can be read.
    pub fn english(&self, name: &str, type_line: &str, text: &str) -> Attempt<String> {
        self.paragraphs(name, type_line, text).into_iter().map(|(_, script)| script).collect()
    }

    /// The parts of some rules text, each with its script.
    pub fn paragraphs(&self, name: &str, type_line: &str, text: &str) -> Vec<(String, Attempt<String>)> {
        let script = |piece: Piece| match piece.reading {
            Ok(members) => (piece.text, Ok(members.iter().map(print::member).collect())),
            Err(refusal) => (piece.text, Err(Blocker::new(refusal.to_string()))),
        };
        self.reader.read_face(&FaceText { name, type_line, text }).into_iter().map(script).collect()
    }

    /// The lines of one card, as an author would have them.
    pub fn format(&self, lines: &str) -> Attempt<String> {
        let mut card = self.parse_card(lines)?;
        tidy(&mut card);
        Ok(print::card(&card))
    }

    /// Checks one card's formatted text.
    pub fn check(&self, text: String) -> Attempt<Compiled> {
        let mut file = compile_file(Source::new("converted.card", text), &self.checked, None);
        refuse_errors(&file.diagnostics, &file.source.text)?;
        let card = match file.cards.pop().map(|card| card.verdict) {
            Some(Verdict::Playable(card)) => Some(card),
            Some(Verdict::Unfinished(_)) => None,
            _ => return Err(Blocker::new("its script does not check")),
        };
        Ok(Compiled { text: file.source.text, card })
    }

    fn parse_card(&self, text: &str) -> Attempt<cardwright_dsl::ast::Card> {
        let parsed = parse(text, self.checked.lexicon());
        refuse_errors(&parsed.diagnostics, text)?;
        let File { mut items } = parsed.file;
        match (items.pop(), items.is_empty()) {
            (Some(Item::Card(card)), true) => Ok(card),
            _ => Err(Blocker::new("its name or its text would be read as something else")),
        }
    }
}

/// The first error, with the line that it is on.
fn refuse_errors(diagnostics: &[Diagnostic], text: &str) -> Attempt<()> {
    let Some(error) =
        diagnostics.iter().find(|diagnostic| diagnostic.is_error() || diagnostic.code == Code::UnusedTarget)
    else {
        return Ok(());
    };
    let before = text.get(..error.span.start as usize).unwrap_or_default();
    let line = text.lines().nth(before.matches('\n').count()).unwrap_or_default();
    Err(Blocker::new(format!("does not check: {}", error.message)).detail(format!("in `{}`", line.trim())))
}

fn definitions_in(file: File) -> impl Iterator<Item = Definition> {
    file.items
        .into_iter()
        .filter_map(|item| if let Item::Definition(definition) = item { Some(definition) } else { None })
}
