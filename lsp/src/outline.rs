//! Symbols and folds: the cards, definitions, blocks and scenarios of a file.

use std::ops::Range;

use cardwright_dsl::outline::{self, Role, SourceLine, Text};
use cardwright_dsl::{Part, Scope, local_words};
use cardwright_files::name_key;
use serde_json::json;
use tower_lsp::lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, FoldingRange, Location, SymbolInformation, SymbolKind,
};

use crate::words::{Kind, parts};
use crate::workspace::{Declared, Document, Language, Section, View, Workspace};

/// The most symbols given for one query.
const MAX_SYMBOLS: usize = 1_000;

/// Some lines that belong together.
struct Node {
    name: String,
    detail: Option<String>,
    /// `None` for what folds but is no symbol.
    kind: Option<SymbolKind>,
    range: Range<usize>,
    selection: Range<usize>,
    children: Vec<Node>,
}

fn kind_of(name: &Declared) -> SymbolKind {
    match name.key.kind {
        Kind::Card => SymbolKind::CLASS,
        Kind::Word(Part::Verb) => SymbolKind::FUNCTION,
        Kind::Word(Part::Keyword) => SymbolKind::ENUM_MEMBER,
        Kind::Word(Part::Subtype) => SymbolKind::STRUCT,
        _ => SymbolKind::PROPERTY,
    }
}

fn nodes(view: View<'_>) -> Vec<Node> {
    match view.document.language {
        Language::Cards => view.document.sections.iter().flat_map(|section| section_nodes(view, section)).collect(),
        Language::Scenario => scenario_nodes(view.document),
        Language::Deck => Vec::new(),
    }
}

/// A node for the section, and one for each other name that a list declares.
fn section_nodes(view: View<'_>, section: &Section) -> Vec<Node> {
    let text = view.document.text_of(section);
    let locals = local_words(text);
    let mut lines = outline::lines(text, Scope { lexicon: view.library().lexicon(), locals: &locals });
    lines.retain(|line| !line.is_blank() && line.role != Role::Comment);
    let detail =
        lines.iter().take(3).find_map(|line| if line.role == Role::Types { Some(line.value) } else { line.label });
    let names = section.analysis().names.iter().filter(|name| name.is_listed);
    let node = |(index, name): (usize, &Declared)| Node {
        name: name.text.clone(),
        detail: detail.map(|detail| detail.text.to_owned()),
        kind: Some(kind_of(name)),
        range: if lines.len() > 1 { section.range.clone() } else { section.place(name.range.clone()) },
        selection: section.place(name.range.clone()),
        children: if index == 0 { blocks(&lines, section) } else { Vec::new() },
    };
    names.enumerate().map(node).collect()
}

/// The blocks of a section, and the lines that have others indented under them.
fn blocks(lines: &[SourceLine<'_>], section: &Section) -> Vec<Node> {
    let is_block =
        |line: &SourceLine<'_>| line.role == Role::Block || line.field.ends_with(" Cost") && line.label.is_some();
    let node = |(index, line): (usize, &SourceLine<'_>)| {
        let is_own_field =
            |next: &SourceLine<'_>| next.depth == line.depth && next.role == Role::Field && !is_block(next);
        let inner = lines[index + 1..]
            .iter()
            .take_while(|next| next.depth > line.depth || is_block(line) && is_own_field(next));
        let first = inner.clone().next();
        (first.is_some() || is_block(line)).then(|| Node {
            name: line.whole.text.to_owned(),
            detail: first.map(|first| first.whole.text.to_owned()),
            kind: (is_block(line) && line.depth == 0).then_some(SymbolKind::METHOD),
            range: section.place(line.whole.offset..inner.last().unwrap_or(line).whole.range().end),
            selection: section.place(line.whole.range()),
            children: Vec::new(),
        })
    };
    lines.iter().enumerate().filter_map(node).collect()
}

fn scenario_nodes(document: &Document) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    let lines = parts(Text { text: &document.text, offset: 0 }, '\n');
    for line in lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')) {
        let heading = line.text.split_once(':').filter(|(label, _)| label.trim_end().eq_ignore_ascii_case("Scenario"));
        if let Some(name) = heading.map(|(_, name)| name.trim()) {
            let name = if name.is_empty() { line.text } else { name }.to_owned();
            let (kind, range) = (Some(SymbolKind::EVENT), line.range());
            nodes.push(Node { name, detail: None, kind, selection: range.clone(), range, children: Vec::new() });
        } else if let Some(last) = nodes.last_mut() {
            last.range.end = line.range().end;
        }
    }
    nodes
}

/// The protocol's symbols have a deprecated field, which a literal would have to name.
fn built<T: serde::de::DeserializeOwned>(fields: serde_json::Value) -> Option<T> {
    serde_json::from_value(fields).ok()
}

/// A kind that the editor knows.
fn known(kind: SymbolKind, takes_later_kinds: bool) -> SymbolKind {
    match kind {
        _ if takes_later_kinds => kind,
        SymbolKind::ENUM_MEMBER => SymbolKind::CONSTANT,
        SymbolKind::STRUCT => SymbolKind::INTERFACE,
        SymbolKind::EVENT => SymbolKind::FUNCTION,
        _ => kind,
    }
}

fn flat_symbol(name: &str, kind: SymbolKind, location: Location, container: Option<&str>) -> Option<SymbolInformation> {
    built(json!({ "name": name, "kind": kind, "location": location, "containerName": container }))
}

pub(crate) fn document_symbols(view: View<'_>) -> DocumentSymbolResponse {
    fn symbol(node: Node, view: View<'_>) -> Option<DocumentSymbol> {
        let (range, selection) = (view.document.range(node.range), view.document.range(node.selection));
        let kind = known(node.kind?, view.workspace.editor.takes_later_symbol_kinds);
        let plain = built(json!({ "name": node.name, "kind": kind, "range": range, "selectionRange": selection }))?;
        let children = node.children.into_iter().filter_map(|child| symbol(child, view)).collect();
        Some(DocumentSymbol { detail: node.detail, children: Some(children), ..plain })
    }
    let symbols: Vec<_> = nodes(view).into_iter().filter_map(|node| symbol(node, view)).collect();
    if view.workspace.editor.takes_nested_symbols {
        return symbols.into();
    }
    let flat = |own: &DocumentSymbol, container| {
        flat_symbol(&own.name, own.kind, Location::new(view.document.uri.clone(), own.range), container)
    };
    let with_children = symbols.iter().flat_map(|parent| {
        let children = parent.children.iter().flatten().filter_map(|child| flat(child, Some(&parent.name)));
        flat(parent, None).into_iter().chain(children)
    });
    DocumentSymbolResponse::Flat(with_children.collect())
}

pub(crate) fn workspace_symbols(workspace: &Workspace, query: &str) -> Vec<SymbolInformation> {
    let query = name_key(query);
    let mut found = Vec::new();
    for document in workspace.documents() {
        let names = document.declared().filter(|(_, name)| name.is_listed);
        let names = names.map(|(section, name)| (name.text.clone(), kind_of(name), section.place(name.range.clone())));
        let scenarios = if document.language == Language::Scenario { scenario_nodes(document) } else { Vec::new() };
        for (name, kind, range) in
            names.chain(scenarios.into_iter().map(|node| (node.name, SymbolKind::EVENT, node.selection)))
        {
            found.extend(name_key(&name).find(&query).map(|place| (place, name, kind, document, range)));
        }
    }
    found.sort_by(|first, second| (first.0, &first.1).cmp(&(second.0, &second.1)));
    let symbol = |(_, name, kind, document, range): (_, String, SymbolKind, &Document, _)| {
        let kind = known(kind, workspace.editor.takes_later_workspace_symbol_kinds);
        flat_symbol(&name, kind, document.location(range), None)
    };
    found.into_iter().take(MAX_SYMBOLS).filter_map(symbol).collect()
}

pub(crate) fn folds(view: View<'_>) -> Vec<FoldingRange> {
    let nodes = nodes(view);
    let most = view.workspace.editor.most_folds.map_or(usize::MAX, |most| most as usize);
    // Where there is no room for all, whole cards fold.
    let has_room = nodes.iter().map(|node| 1 + node.children.len()).sum::<usize>() <= most;
    let all = nodes.iter().flat_map(|node| std::iter::once(node).chain(node.children.iter().filter(|_| has_room)));
    let ranges =
        all.map(|node| view.document.range(node.range.clone())).filter(|range| range.start.line < range.end.line);
    let mut folds: Vec<_> = ranges
        .map(|range| FoldingRange { start_line: range.start.line, end_line: range.end.line, ..Default::default() })
        .collect();
    folds.dedup();
    folds.truncate(most);
    folds
}
