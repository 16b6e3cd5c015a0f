//! Parses and checks the files of one set.

use cardwright_check::{CheckedCard, Library, Verdict, Wording, check_card, check_definition};
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Diagnostic, Parsed, parse};
use cardwright_ir::{CardSet, Unfinished};
use rayon::prelude::*;

use crate::{Source, duplicates};

/// A set's files, checked together.
pub struct Compilation {
    /// The library that they were given, with their own definitions.
    pub library: Library,
    pub files: Vec<CompiledFile>,
}

pub struct CompiledFile {
    pub source: Source,
    pub tree: ast::File,
    /// One for each card of the tree, in order.
    pub cards: Vec<CheckedCard>,
    /// In order of position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles some files as one set, whose definitions they share. Without a `wording`, the rules text of a card with no
/// `Text:` is its script's own lines.
pub fn compile(sources: Vec<Source>, base: &Library, wording: Option<&dyn Wording>) -> Compilation {
    let lexicon = base.lexicon().with_declarations(sources.iter().map(|source| source.text.as_str()));
    let parsed: Vec<Parsed> = sources.par_iter().map(|source| parse(&source.text, &lexicon)).collect();
    let library = base.with_definitions(lexicon, parsed.iter().map(|parsed| &parsed.file));
    let checked = sources.into_par_iter().zip(parsed).map(|(source, parsed)| check(source, parsed, &library, wording));
    let mut files: Vec<CompiledFile> = checked.collect();
    duplicates::report(&mut files);
    Compilation { library, files }
}

/// Compiles one file against a library that already holds its definitions, if it has any. It uses one thread, and does
/// not look for duplicate names.
pub fn compile_file(source: Source, library: &Library, wording: Option<&dyn Wording>) -> CompiledFile {
    let parsed = parse(&source.text, library.lexicon());
    check(source, parsed, library, wording)
}

/// A library with the definitions of some files as well. Their cards are not checked.
pub fn with_definitions<'a>(base: &Library, texts: impl IntoIterator<Item = &'a str>) -> Library {
    let texts: Vec<&str> = texts.into_iter().filter(|text| text.contains("Define ")).collect();
    let lexicon = base.lexicon().with_declarations(texts.iter().copied());
    let trees: Vec<ast::File> = texts.iter().map(|text| parse(text, &lexicon).file).collect();
    base.with_definitions(lexicon, &trees)
}

fn check(source: Source, parsed: Parsed, library: &Library, wording: Option<&dyn Wording>) -> CompiledFile {
    let Parsed { file: tree, mut diagnostics } = parsed;
    let mut misread: Vec<u32> = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.span.start).collect();
    misread.sort_unstable();
    let mut cards = Vec::new();
    for item in &tree.items {
        match item {
            Item::Card(card) => {
                let mut checked = check_card(card, &source.text, library, wording, &mut diagnostics);
                // The parser mends some slips so that checking can go on, but the card is still wrong.
                let next = misread.get(misread.partition_point(|&start| start < card.span.start));
                if next.is_some_and(|&start| start <= card.span.end) {
                    checked.verdict = Verdict::Broken;
                }
                cards.push(checked);
            }
            Item::Definition(definition) => diagnostics.extend(check_definition(definition, &source.text, library)),
            Item::Comment(_) => {}
        }
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    CompiledFile { source, tree, cards, diagnostics }
}

impl Compilation {
    pub fn diagnostics(&self) -> impl Iterator<Item = (&Source, &Diagnostic)> {
        self.files.iter().flat_map(|file| file.diagnostics.iter().map(|diagnostic| (&file.source, diagnostic)))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|(_, diagnostic)| diagnostic.is_error())
    }

    pub fn card_count(&self) -> usize {
        self.files.iter().map(|file| file.cards.len()).sum()
    }

    pub fn into_card_set(mut self) -> CardSet {
        self.take_card_set()
    }

    /// Takes the cards out. One with an error is listed as unfinished, so that a deck that names it is told why.
    pub fn take_card_set(&mut self) -> CardSet {
        let mut set = CardSet { subtypes: self.library.subtypes(), ..CardSet::default() };
        for file in &mut self.files {
            for card in std::mem::take(&mut file.cards) {
                let reason = match card.verdict {
                    Verdict::Playable(card) => {
                        set.cards.push(card);
                        continue;
                    }
                    Verdict::Unfinished(words) => words,
                    Verdict::Broken => format!("its script in {} has an error", file.source.name()),
                };
                set.unfinished.push(Unfinished { name: card.name.as_str().into(), reason });
            }
        }
        set.cards.sort_by(|first, second| first.name.cmp(&second.name));
        set.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
        set
    }
}
