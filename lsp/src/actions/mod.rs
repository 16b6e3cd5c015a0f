//! Edits that the server offers: fixes, formatting, and scripts written from rules text.

mod scripting;

use std::ops::Range;

use cardwright_driver::{Source, mends, with_mends};
use cardwright_dsl::{Code, Fix};
use tower_lsp::lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, Command, TextEdit};

use crate::workspace::{Document, Finding, Language, View};

pub(crate) const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, CodeActionKind::SOURCE_FIX_ALL];
/// Applies its argument, for an editor whose code actions can only be commands.
pub(crate) const APPLY_EDIT: &str = "cardwright.applyEdit";

pub(crate) fn within(view: View<'_>, range: Range<usize>, only: Option<&[CodeActionKind]>) -> Vec<CodeActionOrCommand> {
    let document = view.document;
    let findings = view.findings();
    let lines = document.line_at(range.start).start..=document.line_at(range.end).end;
    // Pasted text is one mistake, however many lines it has.
    let near = findings.iter().filter(|finding| {
        let span = finding.diagnostic.span;
        lines.contains(&span.range().start) || span.touches(range.start)
    });
    let mut actions: Vec<CodeAction> = near.flat_map(|finding| quick_fixes(view, finding)).collect();
    if let Some((title, range, text)) = scripting::at(view, range.start) {
        actions.push(action(view, title, CodeActionKind::REFACTOR_REWRITE, vec![document.edit(range, &text)]));
    }
    let diagnostics = findings.iter().map(|finding| &finding.diagnostic);
    let mends = mends(&Source::new("", &*document.text), diagnostics, view.library());
    if mends.iter().flat_map(|mend| &mend.fixes).count() > usize::from(only.is_none()) {
        let edits = difference(document, &with_mends(&document.text, &mends));
        actions.push(action(view, "Apply every fix in this file".into(), CodeActionKind::SOURCE_FIX_ALL, edits));
    }
    let is_wanted = |action: &CodeAction| {
        let kind = action.kind.as_ref().map_or("", CodeActionKind::as_str);
        only.is_none_or(|only| only.iter().any(|wanted| kind.starts_with(wanted.as_str())))
    };
    let editor = view.workspace.editor;
    let offered = |action: CodeAction| {
        if editor.takes_action_literals {
            return Some(action.into());
        }
        let edit = serde_json::to_value(action.edit).ok().filter(|_| editor.applies_edits)?;
        Some(Command::new(action.title, APPLY_EDIT.into(), Some(vec![edit])).into())
    };
    actions.into_iter().filter(is_wanted).filter_map(offered).collect()
}

fn quick_fixes(view: View<'_>, finding: &Finding) -> Vec<CodeAction> {
    let (diagnostic, document) = (&finding.diagnostic, view.document);
    let fix = diagnostic
        .fix
        .as_ref()
        .map(|fix| (title_of(diagnostic.code, fix, &document.text), fix.span.range(), fix.replacement.clone()));
    let top = document.sections.first().map(|first| if first.is_definition { first.range.start } else { 0 });
    let declare =
        diagnostic.declaration.clone().zip(top).map(|(line, top)| (format!("Add `{line}`"), top..top, line + "\n\n"));
    let quick = |(title, range, text): (String, Range<usize>, String), is_preferred| CodeAction {
        diagnostics: Some(vec![finding.for_editor(view)]),
        is_preferred: view.workspace.editor.takes_preferred_actions.then_some(is_preferred),
        ..action(view, title, CodeActionKind::QUICKFIX, vec![document.edit(range, &text)])
    };
    // An editor applies the preferred fix unasked.
    let is_sure = diagnostic.fix.as_ref().is_some_and(|fix| fix.is_sure);
    fix.map(|fix| quick(fix, is_sure)).into_iter().chain(declare.map(|declare| quick(declare, false))).collect()
}

fn title_of(code: Code, fix: &Fix, text: &str) -> String {
    match (text.get(fix.span.range()).unwrap_or_default().trim(), fix.replacement.trim()) {
        _ if code == Code::Unscripted => "Write the script for this rules text".to_owned(),
        ("", new) => format!("Add `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (_, new) => format!("Change to `{new}`"),
    }
}

fn action(view: View<'_>, title: String, kind: CodeActionKind, edits: Vec<TextEdit>) -> CodeAction {
    let edit = Some(view.edit([(view.document, edits)]));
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
