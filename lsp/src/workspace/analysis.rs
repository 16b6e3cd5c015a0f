//! Checks one card or definition alone, against the definitions of its set.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use cardwright_driver::{
    CheckedCard, CompiledFile, Library, RulesText, Source, TextChecker, Verdict, compile_file, reword,
    standard_sources, with_definitions,
};
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Code, Diagnostic, Part};
use cardwright_files::name_key;
use cardwright_ir::Card;

use crate::completion::Catalog;
use crate::words::{Kind, Mark, marks};

/// What a name is looked up by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub kind: Kind,
    name: Arc<str>,
}

impl Key {
    pub fn card(name: &str) -> Self {
        Self { kind: Kind::Card, name: name_key(name).into() }
    }

    /// The key of a card's name or of a word, which is the same all through a set.
    pub fn of(mark: &Mark) -> Option<Self> {
        match mark.kind {
            Kind::Card => Some(Self::card(&mark.word)),
            Kind::Word(_) => Some(Self { kind: mark.kind, name: mark.word.as_str().into() }),
            _ => None,
        }
    }

    /// The spelling and part of speech of a word.
    pub fn part(&self) -> Option<(&str, Part)> {
        if let Kind::Word(part) = self.kind { Some((&self.name, part)) } else { None }
    }
}

/// A name that a section gives to its set.
pub(crate) struct Declared {
    pub key: Key,
    pub text: String,
    /// In the section's text.
    pub range: Range<usize>,
    /// Whether it is written as a name, and so is a symbol. A split card's whole name, and a token's, are not.
    pub is_listed: bool,
    pub must_be_unique: bool,
    pub unfinished: bool,
}

/// Spans count from the start of the section.
#[derive(Default)]
pub(crate) struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    pub names: Vec<Declared>,
}

pub(super) static NOTHING: Analysis = Analysis { diagnostics: Vec::new(), names: Vec::new() };

impl Analysis {
    pub fn declares(&self, key: &Key) -> bool {
        self.names.iter().any(|name| name.key == *key)
    }
}

/// The definitions that a set's cards are checked against.
#[derive(Clone)]
pub(crate) struct Compiler {
    pub library: Library,
    pub texts: Arc<TextChecker>,
    catalog: Arc<OnceLock<Catalog>>,
}

/// The standard library and the bundled cards.
pub(super) fn bundled_sources() -> impl Iterator<Item = Source> {
    standard_sources().into_iter().chain(cardwright_driver::bundled_sources())
}

impl Compiler {
    pub fn new(library: Library) -> Self {
        Self { texts: Arc::new(TextChecker::new(&library)), library, catalog: Arc::default() }
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(&self.library))
    }

    pub fn with_definitions(&self, sources: &[&str]) -> Self {
        Self::new(with_definitions(&self.library, sources.iter().copied()))
    }

    /// A fault in the checker costs this section its diagnostics, and the rest of the set nothing.
    pub fn analyze(&self, section: &str) -> Analysis {
        catch_unwind(AssertUnwindSafe(|| {
            let CompiledFile { tree, cards, mut diagnostics, .. } =
                compile_file(Source::new("", section), &self.library, RulesText::Script);
            reword(section, &self.texts, &mut diagnostics);
            // The definition shows its own error.
            diagnostics.iter_mut().filter(|it| it.code == Code::BrokenDefinition).for_each(Diagnostic::demote);
            let names = match (tree.items.first(), cards.first()) {
                (Some(Item::Card(card)), Some(checked)) => {
                    if let Verdict::Playable(compiled) = &checked.verdict {
                        diagnostics.extend(self.texts.mismatches(card, compiled));
                    }
                    card_names(card, checked)
                }
                (Some(Item::Definition(definition)), _) => {
                    if diagnostics.is_empty() {
                        diagnostics = self.texts.mismatches_in_definition(definition);
                    }
                    self.defined_words(section)
                }
                _ => Vec::new(),
            };
            Analysis { diagnostics, names }
        }))
        .unwrap_or_default()
    }

    fn defined_words(&self, section: &str) -> Vec<Declared> {
        let mut marks = marks(section, self.library.lexicon());
        marks.retain(|mark| mark.declares);
        marks.dedup_by(|later, earlier| later.word == earlier.word);
        let heading = section.lines().next().unwrap_or_default();
        let declared = |mark: Mark| {
            let is_in_heading = mark.range.start < heading.len();
            let is_list = matches!(mark.kind, Kind::Word(Part::Subtype | Part::Counter))
                && !heading.to_lowercase().contains("token:");
            let must_be_unique = is_in_heading && !is_list;
            let key = Key::of(&mark)?;
            Some(Declared {
                key,
                text: mark.word,
                range: mark.range,
                is_listed: is_in_heading,
                must_be_unique,
                unfinished: false,
            })
        };
        marks.into_iter().filter_map(declared).collect()
    }

    /// The card that a section holds, with its rules text, unless it is broken or unfinished.
    pub fn card_with_text(&self, section: &str) -> Option<Card> {
        match compile_file(Source::new("", section), &self.library, RulesText::Oracle).cards.pop()?.verdict {
            Verdict::Playable(card) => Some(card),
            _ => None,
        }
    }
}

fn card_names(card: &ast::Card, checked: &CheckedCard) -> Vec<Declared> {
    let declared = |text: &str, range, is_listed| Declared {
        key: Key::card(text),
        text: text.to_owned(),
        range,
        is_listed,
        must_be_unique: text == checked.name,
        unfinished: matches!(checked.verdict, Verdict::Unfinished(_)),
    };
    let faces = card.faces.iter().filter(|face| !face.name.text.is_empty());
    let mut names: Vec<Declared> =
        faces.map(|face| declared(face.name.as_str(), face.name.span.range(), true)).collect();
    let tokens = if let Verdict::Playable(card) = &checked.verdict { &card.tokens[..] } else { &[] };
    for other in tokens.iter().map(|token| token.name.as_str()).chain([checked.name.as_str()]) {
        if !other.is_empty() && names.iter().all(|name| name.text != other) {
            names.push(declared(other, checked.span.range(), false));
        }
    }
    names
}
