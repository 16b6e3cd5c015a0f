//! Finds names that a set gives twice.

use cardwright_check::{Verdict, name_of};
use cardwright_dsl::ast::DefinitionKind;
use cardwright_dsl::{Code, Diagnostic, LineIndex, Span};
use cardwright_files::name_key;
use rustc_hash::FxHashMap;

use crate::CompiledFile;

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
            let first = *first_uses.entry((own.what, name_key(&own.name))).or_insert((index, own.span));
            if (first.0, first.1.start) != (index, own.span.start) {
                repeats.push((index, own, first));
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
    files.iter_mut().for_each(|file| file.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start));
}
