//! Finds names that are given twice: to cards, to the definitions of one set, or to those that a set borrows.

use cardwright_check::{Verdict, name_of};
use cardwright_dsl::ast::{DefinitionKind, Detail, Item, Member};
use cardwright_dsl::{Code, Diagnostic, LineIndex, Span, as_written, outline, print};
use cardwright_files::name_key;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Compilation, CompiledFile, same_meaning};

/// One use of a name, and the position of its card in its file.
struct Use {
    what: &'static str,
    name: String,
    span: Span,
    card: Option<usize>,
}

fn uses(file: &CompiledFile) -> impl Iterator<Item = Use> {
    let cards = file.cards.iter().enumerate();
    let cards =
        cards.map(|(index, card)| Use { what: "card", name: card.name.clone(), span: card.span, card: Some(index) });
    let definitions = file.tree.definitions().filter_map(|definition| {
        let name = name_of(&definition.kind)?;
        let what = match &definition.kind {
            DefinitionKind::Keyword { .. } => "keyword",
            DefinitionKind::Action { .. } => "action",
            DefinitionKind::Adjective { .. } => "adjective",
            _ => "token",
        };
        Some(Use { what, name: name.text.to_string(), span: name.span, card: None })
    });
    cards.chain(definitions)
}

/// Reports each later use of a name. Names that differ only in capitals or accents are the same.
pub(crate) fn report(files: &mut [CompiledFile]) {
    let mut first_uses = FxHashMap::default();
    let mut repeats = Vec::new();
    for (index, file) in files.iter().enumerate() {
        for own in uses(file) {
            let scope = own.card.is_none().then_some(file.set);
            let (first_file, first, first_card) =
                *first_uses.entry((own.what, scope, name_key(&own.name))).or_insert((index, own.span, own.card));
            let is_reprint = || {
                let cards = own.card.zip(first_card).filter(|_| files[first_file].set != file.set);
                cards.is_some_and(|(own, first)| {
                    is_alike(&file.cards[own].verdict, &files[first_file].cards[first].verdict)
                })
            };
            if (first_file, first.start) != (index, own.span.start) && !is_reprint() {
                repeats.push((index, own, (first_file, first)));
            }
        }
    }
    let mut lines = FxHashMap::default();
    let diagnostics = repeats.into_iter().map(|(index, Use { what, name, span, card }, (first_file, first))| {
        let source = &files[first_file].source;
        let (line, _) =
            lines.entry(first_file).or_insert_with(|| LineIndex::new(&source.text)).position(first.start as usize);
        let help = format!("rename or remove one; the other is at {}:{line}", source.name());
        (
            index,
            card,
            Diagnostic::new(Code::DuplicateName, span, format!("there is already a {what} called `{name}`"), help),
        )
    });
    for (index, card, diagnostic) in diagnostics.collect::<Vec<_>>() {
        if let Some(card) = card {
            files[index].cards[card].verdict = Verdict::Broken;
        }
        files[index].diagnostics.push(diagnostic);
    }
    report_borrowed(files);
    report_numbers(files);
    files.iter_mut().for_each(|file| file.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start));
}

/// Warns of each collector number that an earlier card of its set has.
fn report_numbers(files: &mut [CompiledFile]) {
    let mut owners = FxHashMap::default();
    for CompiledFile { set, tree, cards, diagnostics, .. } in files {
        for (card, checked) in tree.cards().zip(cards.iter()) {
            let number = card.faces.iter().flat_map(|face| &face.members).find_map(|member| match member {
                Member::Printing(Detail::Number, number) if !number.text.is_empty() => Some(number),
                _ => None,
            });
            let Some(number) = number else { continue };
            let key = (*set, number.text.trim_start_matches('0').to_lowercase());
            let owner = *owners.entry(key).or_insert(&checked.name);
            if *owner != checked.name {
                let (message, help) = (format!("{owner} already has this number"), "give one of them another");
                diagnostics.push(Diagnostic::new(Code::DuplicateNumber, number.span, message, help));
            }
        }
    }
}

fn is_alike(first: &Verdict, second: &Verdict) -> bool {
    match (first, second) {
        (Verdict::Playable(first), Verdict::Playable(second)) => {
            first.name == second.name && same_meaning(first, second)
        }
        (Verdict::Unfinished(first), Verdict::Unfinished(second)) => first == second,
        _ => false,
    }
}

/// A name that two sets define differently, with the file of each.
struct Dispute {
    /// The dictionary form of the later definition's name, which is what a third set finds.
    word: String,
    set: usize,
    files: [String; 2],
}

fn disputes(files: &[CompiledFile]) -> Vec<Dispute> {
    let mut meanings: FxHashMap<_, Vec<(&CompiledFile, Option<u64>)>> = FxHashMap::default();
    let mut disputes = Vec::new();
    for (file, definition) in files.iter().flat_map(|file| file.tree.definitions().map(move |it| (file, &it.kind))) {
        let Some((word, meaning)) = file.library.identity(definition) else { continue };
        let earlier = meanings.entry((std::mem::discriminant(definition), name_of(definition).map(|it| &it.text)));
        let earlier = earlier.or_default();
        if let Some((other, _)) = earlier.iter().find(|(other, own)| other.set != file.set && *own != meaning) {
            let files = [other.source.name(), file.source.name()];
            disputes.push(Dispute { word: word.to_owned(), set: file.set, files });
        }
        earlier.push((file, meaning));
    }
    disputes
}

/// Reports each use of a word that a set does not define, and that two others define differently.
fn report_borrowed(files: &mut [CompiledFile]) {
    let disputes = disputes(files);
    for CompiledFile { source, set, library, tree, cards, diagnostics } in files {
        let is_seen = |word: &str| library.lexicon().lookup(&as_written(word)).any(|own| own.word == word);
        let borrowed: Vec<&Dispute> = disputes.iter().filter(|it| it.set != *set && is_seen(&it.word)).collect();
        let sections = if borrowed.is_empty() { Vec::new() } else { outline::sections(&source.text) };
        for section in sections.into_iter().map(|section| section.range) {
            for word in outline::words_used(&source.text[section.clone()], library.lexicon()) {
                let Some(Dispute { files: [first, second], .. }) = borrowed.iter().find(|it| it.word == word.text)
                else {
                    continue;
                };
                let message = format!("`{}` has one meaning in {first}, and another in {second}", word.text);
                let help = "copy the definition that is meant into this set";
                diagnostics.push(Diagnostic::new(Code::DuplicateName, word.span, message, help).moved(section.start));
                let own = tree.cards().zip(&mut *cards).find(|(card, _)| section.contains(&card.span.range().start));
                own.into_iter().for_each(|(_, card)| card.verdict = Verdict::Broken);
            }
        }
    }
}

#[doc(hidden)]
impl Compilation {
    /// The definitions of all the sets, each once, for a file that is to hold them as one set.
    ///
    /// # Errors
    ///
    /// A word that the sets use with different meanings.
    pub fn merged_definitions(&self) -> Result<Vec<Item>, String> {
        let (mut merged, mut seen) = (Vec::new(), FxHashSet::default());
        for (file, definition) in self.files.iter().flat_map(|file| file.tree.definitions().map(move |it| (file, it))) {
            let meaning = |file: &CompiledFile| file.library.identity(&definition.kind).map(|(_, meaning)| meaning);
            let name = name_of(&definition.kind).map(|name| name.as_str());
            let uses = |other: &CompiledFile, name: &str| {
                let sections = outline::sections(&other.source.text).into_iter();
                let mut words =
                    sections.flat_map(|it| outline::words_used(&other.source.text[it.range], other.library.lexicon()));
                words.any(|word| as_written(word.as_str()) == name)
            };
            let differs = |other: &&CompiledFile| other.set != file.set && meaning(other) != meaning(file);
            let defines = |other: &CompiledFile| {
                other.tree.definitions().any(|it| name_of(&it.kind) == name_of(&definition.kind))
            };
            if let Some(name) =
                name.filter(|name| self.files.iter().filter(differs).any(|it| defines(it) || uses(it, name)))
            {
                return Err(name.to_owned());
            }
            let key = name.map_or_else(|| print::definition(definition), str::to_owned);
            if seen.insert((std::mem::discriminant(&definition.kind), key)) {
                merged.push(Item::Definition(definition.clone()));
            }
        }
        Ok(merged)
    }
}
