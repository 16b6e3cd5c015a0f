//! Edits that the server offers: fixes, formatting, and scripts written from rules text.

mod scripting;

use std::ops::Range;

use cardwright_dsl::{Code, Fix, apply_fixes};
use tower_lsp::lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, TextEdit, WorkspaceEdit};

use crate::workspace::{Document, Finding, Language, View};

pub(crate) const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, CodeActionKind::SOURCE_FIX_ALL];

pub(crate) fn within(view: View<'_>, range: Range<usize>, only: Option<&[CodeActionKind]>) -> Vec<CodeActionOrCommand> {
    let document = view.document;
    let findings = view.findings();
    let lines = document.line_at(range.start).start..=document.line_at(range.end).end;
    let near = findings.iter().filter(|finding| lines.contains(&finding.diagnostic.span.range().start));
    let mut actions: Vec<CodeAction> = near.flat_map(|finding| quick_fixes(document, finding)).collect();
    if let Some((title, range, text)) = scripting::at(view, range.start) {
        actions.push(action(document, title, CodeActionKind::REFACTOR_REWRITE, vec![document.edit(range, &text)]));
    }
    let (fixed, fixes) = apply_fixes(&document.text, findings.iter().map(|finding| &finding.diagnostic));
    if fixes.len() > 1 || !fixes.is_empty() && only.is_some() {
        let edits = difference(document, &fixed);
        actions.push(action(document, "Apply every fix in this file".into(), CodeActionKind::SOURCE_FIX_ALL, edits));
    }
    let is_wanted = |action: &CodeAction| {
        let kind = action.kind.as_ref().map_or("", CodeActionKind::as_str);
        only.is_none_or(|only| only.iter().any(|wanted| kind.starts_with(wanted.as_str())))
    };
    actions.into_iter().filter(is_wanted).map(Into::into).collect()
}

fn quick_fixes(document: &Document, finding: &Finding) -> Vec<CodeAction> {
    let diagnostic = &finding.diagnostic;
    let fix =
        diagnostic.fix.as_ref().map(|fix| (title_of(fix, &document.text), fix.span.range(), fix.replacement.clone()));
    let written = document.text.get(diagnostic.span.range()).unwrap_or_default();
    let declaration = match diagnostic.code {
        Code::UnknownSubtype => {
            let name = written.strip_prefix("non").map_or(written, |stem| stem.trim_start_matches('-'));
            let kind = diagnostic.help.split('`').find_map(|code| code.strip_prefix("Define ")?.split_once(':'));
            Some(format!("Define {}: {name}", kind.map_or("Creature Types", |(kind, _)| kind)))
        }
        Code::UnknownWord if document.text[diagnostic.span.range().end..].starts_with(" counter") => {
            Some(format!("Define Counters: {written}"))
        }
        _ => None,
    };
    let top = document.sections.first().map(|first| if first.is_definition { first.range.start } else { 0 });
    let declare = declaration.zip(top).map(|(line, top)| (format!("Add `{line}`"), top..top, line + "\n\n"));
    let quick = |(title, range, text): (String, Range<usize>, String), is_preferred| CodeAction {
        diagnostics: Some(vec![finding.for_editor(document)]),
        is_preferred: Some(is_preferred),
        ..action(document, title, CodeActionKind::QUICKFIX, vec![document.edit(range, &text)])
    };
    fix.map(|fix| quick(fix, true)).into_iter().chain(declare.map(|declare| quick(declare, false))).collect()
}

fn title_of(fix: &Fix, text: &str) -> String {
    match (text.get(fix.span.range()).unwrap_or_default().trim(), fix.replacement.trim()) {
        ("", new) => format!("Add `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (_, new) => format!("Change to `{new}`"),
    }
}

fn action(document: &Document, title: String, kind: CodeActionKind, edits: Vec<TextEdit>) -> CodeAction {
    let edit = Some(WorkspaceEdit::new([(document.uri.clone(), edits)].into()));
    CodeAction { title, kind: Some(kind), edit, ..Default::default() }
}

pub(crate) fn format(view: View<'_>) -> Vec<TextEdit> {
    match view.document.language {
        Language::Cards => {
            difference(view.document, &cardwright_dsl::format(&view.document.text, view.library().lexicon()))
        }
        _ => Vec::new(),
    }
}

/// The edit that gives a document a new text. It leaves out the lines that both begin and end with.
fn difference(document: &Document, new: &str) -> Vec<TextEdit> {
    let old = &document.text;
    let shared = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(shared).sum();
    let ends = old[start..].split_inclusive('\n').rev().zip(new[start..].split_inclusive('\n').rev());
    let kept: usize = ends.map_while(shared).sum();
    (old != new).then(|| document.edit(start..old.len() - kept, &new[start..new.len() - kept])).into_iter().collect()
}
