//! A document's diagnostics: those of its sections, and those that take the whole set to find.

use cardwright_dsl::{Code, Diagnostic, Severity, Span};
use tower_lsp::lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString};

use super::{Language, View};
use crate::scenario;

/// An editor slows down when it is sent more than this for one file.
const MAX_DIAGNOSTICS: usize = 2_000;

/// A diagnostic whose spans count from the start of its document.
pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    /// The first declaration of a name that is declared again.
    first: Option<Location>,
}

impl View<'_> {
    pub fn findings(self) -> Vec<Finding> {
        let alone = |diagnostic| Finding { diagnostic, first: None };
        let mut findings: Vec<Finding> = match self.document.language {
            Language::Cards => {
                let own = self.document.sections.iter().flat_map(|section| {
                    section
                        .analysis()
                        .diagnostics
                        .iter()
                        .map(|diagnostic| diagnostic.clone().moved(section.range.start))
                });
                own.take(MAX_DIAGNOSTICS).map(alone).chain(self.duplicates().take(MAX_DIAGNOSTICS)).collect()
            }
            Language::Scenario => scenario::diagnostics(self).into_iter().take(MAX_DIAGNOSTICS).map(alone).collect(),
            Language::Deck => Vec::new(),
        };
        findings.sort_by_key(|finding| finding.diagnostic.span.start);
        findings
    }

    fn duplicates(self) -> impl Iterator<Item = Finding> {
        let repeated = self.document.declared().filter(move |(_, name)| self.set.is_declared_twice(&name.key));
        repeated.filter(|(_, name)| name.must_be_unique).filter_map(move |(section, name)| {
            let (document, first_section, first) = self.set.declaration(&name.key)?;
            if std::ptr::eq(section, first_section) || !first.must_be_unique {
                return None;
            }
            let range = section.place(name.range.clone());
            let message = format!("`{}` is already in this set", name.text);
            let diagnostic = Diagnostic::new(
                Code::DuplicateName,
                Span::new(range.start, range.end),
                message,
                "rename one, or remove it",
            );
            Some(Finding { diagnostic, first: Some(document.location(first_section.place(first.range.clone()))) })
        })
    }
}

impl Finding {
    pub fn for_editor(&self, view: View<'_>) -> lsp::Diagnostic {
        let (diagnostic, document) = (&self.diagnostic, view.document);
        let note = |location, message: &str| DiagnosticRelatedInformation { location, message: message.to_owned() };
        let related = diagnostic.related.iter().map(|(span, message)| note(document.location(span.range()), message));
        let mut related: Vec<_> = related.chain(self.first.clone().map(|first| note(first, "the first one"))).collect();
        let mut message = format!("{}\n{}", diagnostic.message, diagnostic.help).trim_end().to_owned();
        if !view.workspace.editor.takes_related_information {
            for DiagnosticRelatedInformation { location: Location { uri, range }, message: note } in related.drain(..) {
                let file = if uri == document.uri { String::new() } else { format!(" of {uri}") };
                message += &format!("\nline {}{file}: {note}", range.start.line + 1);
            }
        }
        lsp::Diagnostic {
            range: document.range(diagnostic.span.range()),
            severity: Some(match diagnostic.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Hint => DiagnosticSeverity::HINT,
            }),
            code: Some(NumberOrString::String(diagnostic.code.to_string())),
            source: Some("cardwright".into()),
            message,
            related_information: Some(related).filter(|related| !related.is_empty()),
            ..Default::default()
        }
    }
}
