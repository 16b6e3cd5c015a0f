//! Parses and checks the files of some sets.

use std::path::Path;

use cardwright_check::{CheckedCard, Library, Verdict, check_card, check_definition, draft_of, name_of};
use cardwright_dsl::ast::{self, Item};
use cardwright_dsl::{Code, Diagnostic, Parsed, may_define, parse};
use cardwright_ir::{ArtSource, Card, CardSet, Unfinished};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::sets::{Set, parse_sets};
use crate::{RulesText, Source, duplicates, generated_text};

/// A file with more items than this is checked on several threads.
const BATCH: usize = 1_000;

/// The files of a set, or of several, checked together.
#[non_exhaustive]
pub struct Compilation {
    /// The library that they were given, with their own definitions, as the last of their sets sees it.
    pub library: Library,
    #[doc(hidden)]
    pub files: Vec<CompiledFile>,
    /// The cards whose `Text:` lines were found to differ from their scripts, and which have the script's words instead.
    pub misworded: Vec<String>,
    /// What else the files were compiled with: their sets without them, the library, and the kind of text.
    setting: (Vec<Set>, Library, RulesText),
}

/// One file, with all that is known of it.
#[doc(hidden)]
pub struct CompiledFile {
    pub source: Source,
    /// The position of its set among those compiled together.
    pub set: usize,
    /// The definitions that its set sees.
    pub library: Library,
    pub tree: ast::File,
    /// One for each card of the tree, in order.
    pub cards: Vec<CheckedCard>,
    /// In order of position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles some files as one set, whose definitions they share, and which can use those of `base`.
///
/// It never fails: mistakes are among the result's [diagnostics](Compilation::diagnostics). Two more passes cost more
/// and add to those: [`Compilation::with_rewordings`] and [`Compilation::with_texts_compared`].
pub fn compile(sources: Vec<Source>, base: &Library, rules_text: RulesText) -> Compilation {
    compile_sets(vec![Set { sources, ..Set::default() }], base, rules_text)
}

/// Likewise, several sets. Each keeps its own meaning of a name, and can use the others' definitions of the rest.
pub(crate) fn compile_sets(sets: Vec<Set>, base: &Library, rules_text: RulesText) -> Compilation {
    let parsed = parse_sets(&sets, base);
    let library = parsed.last().map_or(base, |(library, _)| library).clone();
    let bare = |set: &Set| Set {
        folder: set.folder.clone(),
        sources: Vec::new(),
        context: set.context.clone(),
        edition: set.edition.clone(),
    };
    let setting = (sets.iter().map(bare).collect(), base.clone(), rules_text);
    let checked = sets.into_par_iter().zip(parsed).enumerate().flat_map(|(index, (set, (library, parsed)))| {
        set.sources.into_par_iter().zip(parsed).map(move |(source, mut parsed)| {
            parsed.file.items.par_iter_mut().for_each(compact);
            CompiledFile { set: index, ..check(source, parsed, &library, rules_text) }
        })
    });
    let mut files: Vec<CompiledFile> = checked.collect();
    duplicates::report(&mut files);
    demote_echoes(&mut files);
    Compilation { library, files, misworded: Vec::new(), setting }
}

/// A copy has no spare room in its lists, which would otherwise be much of a large set's memory.
fn compact<T: Clone>(value: &mut T) {
    *value = value.clone();
}

/// A definition's mistake is an error where it is, if that is among these files, and then only a hint at each use.
fn demote_echoes(files: &mut [CompiledFile]) {
    let definitions = files.iter().flat_map(|file| file.tree.definitions());
    let defined: FxHashSet<_> = definitions.filter_map(|it| Some(name_of(&it.kind)?.text.clone())).collect();
    for diagnostic in files.iter_mut().flat_map(|file| &mut file.diagnostics) {
        if diagnostic.definition.as_deref().is_some_and(|name| defined.contains(name)) {
            diagnostic.demote();
        }
    }
}

/// Compiles one file against a library that already holds its definitions, if it has any. It does not look for
/// duplicate names.
pub fn compile_file(source: Source, library: &Library, rules_text: RulesText) -> CompiledFile {
    let parsed = parse(&source.text, library.lexicon());
    check(source, parsed, library, rules_text)
}

/// A library with the definitions of some files as well. Their cards are not checked.
pub fn with_definitions<'a>(base: &Library, texts: impl IntoIterator<Item = &'a str>) -> Library {
    let context = texts.into_iter().filter(|text| may_define(text)).map(|text| Source::new("", text)).collect();
    compile_sets(vec![Set { context, ..Set::default() }], base, RulesText::Script).library
}

fn check(source: Source, parsed: Parsed, library: &Library, rules_text: RulesText) -> CompiledFile {
    let items = parsed.items_with_errors();
    let check_some = |items: &[(&Item, Option<&Diagnostic>)]| check_items(items, &source.text, library, rules_text);
    let (cards, mut diagnostics) = if items.len() <= BATCH {
        check_some(&items)
    } else {
        let (cards, diagnostics): (Vec<_>, Vec<_>) = items.par_chunks(BATCH).map(check_some).unzip();
        (cards.into_iter().flatten().collect(), diagnostics.concat())
    };
    let Parsed { file: tree, diagnostics: mut slips, .. } = parsed;
    // What the parser guessed, so that checking could go on, is not held against the author.
    let guessed: FxHashSet<_> = slips.iter().filter(|it| it.is_error()).map(|it| it.span.range()).collect();
    diagnostics.retain(|found| !guessed.contains(&found.span.range()));
    diagnostics.append(&mut slips);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    CompiledFile { source, set: 0, library: library.clone(), tree, cards, diagnostics }
}

/// Checks some items, each with the error of a line of it that could not be read.
fn check_items(
    items: &[(&Item, Option<&Diagnostic>)],
    text: &str,
    library: &Library,
    rules_text: RulesText,
) -> (Vec<CheckedCard>, Vec<Diagnostic>) {
    let (mut cards, mut diagnostics) = (Vec::new(), Vec::new());
    for &(item, misread) in items {
        match item {
            Item::Card(card) => {
                let mut checked = check_card(card, text, library, rules_text.wording(), &mut diagnostics);
                match &mut checked.verdict {
                    verdict if misread.is_some() => {
                        if let Verdict::Playable(card) = std::mem::replace(verdict, Verdict::Broken) {
                            checked.draft = Some(draft_of(card));
                        }
                    }
                    Verdict::Playable(compiled) if items.len() > 1 => compact(compiled),
                    _ => {}
                }
                cards.push(checked);
            }
            Item::Definition(definition) => {
                // A line that a definition lacks may be one that could not be read.
                let is_own = |found: &Diagnostic| misread.is_none() || found.code != Code::MissingField;
                diagnostics.extend(check_definition(definition, text, library).into_iter().filter(is_own));
            }
            Item::Comment(_) => {}
        }
    }
    (cards, diagnostics)
}

impl CompiledFile {
    /// A card whose own lines are sound is not blamed for a definition that it uses.
    fn why_broken(&self, lines: std::ops::Range<u32>) -> String {
        let own = || self.diagnostics.iter().filter(|it| lines.contains(&it.span.start));
        match own().find(|it| it.code == Code::BrokenDefinition) {
            Some(cause) if !own().any(|it| it.is_error() && it.code != Code::BrokenDefinition) => cause.message.clone(),
            _ => format!("its script in {} has an error", self.source.name()),
        }
    }
}

impl Compilation {
    /// The folder that the `Art:` lines of a file start from.
    pub(crate) fn folder_of(&self, file: &CompiledFile) -> Option<&Path> {
        self.setting.0.get(file.set)?.folder.as_deref()
    }

    /// The same files checked again, each with the text that `change` makes from its position and its own.
    pub(crate) fn with_texts(&self, change: impl Fn(usize, &str) -> String) -> Self {
        let (sets, base, rules_text) = &self.setting;
        let mut sets = sets.clone();
        for (index, CompiledFile { source, set, .. }) in self.files.iter().enumerate() {
            sets[*set].sources.push(Source::new(&source.path, change(index, &source.text)));
        }
        compile_sets(sets, base, *rules_text).with_rewordings()
    }

    /// Every diagnostic with its file, in order of file and then of position.
    pub fn diagnostics(&self) -> impl Iterator<Item = (&Source, &Diagnostic)> {
        self.files.iter().flat_map(|file| file.diagnostics.iter().map(|diagnostic| (&file.source, diagnostic)))
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|(_, diagnostic)| diagnostic.is_error())
    }

    /// How many cards the files hold, the broken and unfinished ones too.
    pub fn card_count(&self) -> usize {
        self.files.iter().map(|file| file.cards.len()).sum()
    }

    /// The cards, in order of name. One with an error is listed as unfinished, so that a deck that names it is told why.
    pub fn into_card_set(mut self) -> CardSet {
        self.take_card_set()
    }

    /// Likewise, and the diagnostics stay.
    #[doc(hidden)]
    pub fn take_card_set(&mut self) -> CardSet {
        let mut set = CardSet::new(Vec::new(), self.library.subtypes());
        // Of several sets, none can give its name to all the cards.
        if let [only] = &self.setting.0[..] {
            set.edition = only.edition.clone();
        }
        for file in &mut self.files {
            let provenance = file.library.provenance();
            let folder = self.setting.0.get(file.set).and_then(|set| set.folder.as_deref());
            let source = folder.map_or(ArtSource::Nowhere, |folder| ArtSource::Folder(folder.into()));
            let find_art = |card: &mut Card| card.art_mut().for_each(|(_, art)| art.source = source.clone());
            let ends = Vec::from_iter(file.cards.iter().skip(1).map(|next| next.span.start).chain([u32::MAX]));
            for ((card, tree), end) in std::mem::take(&mut file.cards).into_iter().zip(file.tree.cards()).zip(ends) {
                let reason = match card.verdict {
                    Verdict::Playable(mut card) => {
                        card.provenance = provenance.clone();
                        find_art(&mut card);
                        set.cards.push(card);
                        continue;
                    }
                    Verdict::Unfinished(words) => words,
                    Verdict::Broken => file.why_broken(card.span.start..end),
                };
                let mut unfinished = Unfinished::new(&card.name, reason);
                unfinished.draft = card.draft;
                if let Some(draft) = &mut unfinished.draft {
                    find_art(draft);
                    draft.provenance = provenance.clone();
                    let faces = draft.faces.iter_mut().zip(generated_text(tree, &file.library));
                    faces.filter(|(face, _)| face.text.is_empty()).for_each(|(face, text)| face.text = text);
                }
                set.unfinished.push(unfinished);
            }
        }
        set.cards.sort_by(|first, second| first.name.cmp(&second.name));
        set.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
        // Two sets can have one card.
        set.cards.dedup_by(|later, earlier| later.name == earlier.name);
        set.unfinished.dedup_by(|later, earlier| (&later.name, &later.reason) == (&earlier.name, &earlier.reason));
        set
    }
}
