//! Where a word is declared, and where it is used.

use std::ops::Range;

use cardwright_dsl::{Lexicon, as_written};
use tower_lsp::lsp_types::{DocumentHighlight, DocumentHighlightKind, Location};

use crate::reference::reference_with;
use crate::words::{Kind, Mark, marks};
use crate::workspace::{Document, Key, Language, Section, View};
use crate::{deck, scenario};

/// The marks of the parts of a document that `wanted` picks by their place, with offsets from the document's start.
pub(crate) fn marks_in(document: &Document, lexicon: &Lexicon, wanted: impl Fn(Range<usize>) -> bool) -> Vec<Mark> {
    match document.language {
        Language::Cards => {
            let sections = document.sections.iter().filter(|section| wanted(section.range.clone()));
            sections.flat_map(|section| section_marks(document, section, lexicon)).collect()
        }
        Language::Scenario => scenario::marks(&document.text, lexicon),
        Language::Deck => deck::marks(&document.text),
    }
}

pub(crate) fn section_marks(
    document: &Document,
    section: &Section,
    lexicon: &Lexicon,
) -> impl Iterator<Item = Mark> + use<> {
    let start = section.range.start;
    marks(document.text_of(section), lexicon).into_iter().map(move |mark| mark.moved(start))
}

/// The word that the cursor is in, or just after.
pub(crate) fn mark_at(view: View<'_>, offset: usize) -> Option<Mark> {
    let touches = |range: &Range<usize>| (range.start..=range.end).contains(&offset);
    let marks = marks_in(view.document, view.library().lexicon(), |range| touches(&range));
    marks.into_iter().rfind(|mark| touches(&mark.range))
}

pub(crate) fn definition(view: View<'_>, offset: usize) -> Option<Location> {
    let mark = mark_at(view, offset)?;
    if let Some(reference) = reference_with(view, &mark) {
        return Some(view.document.location(reference.antecedent));
    }
    // Numbers, qualities and parameters have no antecedent.
    if mark.kind == Kind::Local {
        let declares = |other: &Mark| other.declares && other.kind == Kind::Local && other.word == mark.word;
        let marks = section_marks(view.document, view.document.section_at(offset)?, view.library().lexicon());
        // The latest before it, or else the first after it, as `where X is` comes.
        let line_end = view.document.line_at(offset).end;
        let distance = |other: &Mark| (other.range.start > line_end, other.range.start.abs_diff(offset));
        return marks.filter(declares).min_by_key(distance).map(|found| view.document.location(found.range));
    }
    let (document, section, name) = view.declaration(&Key::of(&mark)?)?;
    view.workspace.make_readable(document);
    Some(document.location(section.place(name.range.clone())))
}

/// Every use of a mark's word in some documents of its set.
pub(crate) fn uses<'a>(
    view: View<'a>,
    mark: &Mark,
    documents: impl IntoIterator<Item = &'a Document>,
) -> Vec<(&'a Document, Mark)> {
    let lexicon = view.library().lexicon();
    if mark.kind == Kind::Local {
        let own = marks_in(view.document, lexicon, |range| range.contains(&mark.range.start)).into_iter();
        let same = own.filter(|other| other.kind == Kind::Local && other.word == mark.word);
        return same.map(|other| (view.document, other)).collect();
    }
    let Some(key) = Key::of(mark) else { return Vec::new() };
    // Reading every card of a large set would be slow, and most cannot hold the word.
    let stems: Vec<String> = match mark.kind {
        Kind::Card => ["\"", "“", "”"].map(String::from).into(),
        _ => {
            let forms = lexicon.spellings().filter(|spelling| as_written(&spelling.word) == mark.word);
            forms.map(|form| form.text.split(' ').next().unwrap_or_default().chars().skip(1).collect()).collect()
        }
    };
    let in_document = |document: &'a Document| {
        let may_hold = |range: Range<usize>| {
            let declares = document.section_at(range.start).is_some_and(|section| section.analysis().declares(&key));
            declares || stems.iter().any(|stem| document.text[range.clone()].contains(stem))
        };
        let found = marks_in(document, lexicon, may_hold).into_iter();
        let found = found.filter(|other| other.kind == mark.kind && Key::of(other).as_ref() == Some(&key));
        found.map(|other| (document, other)).collect::<Vec<_>>()
    };
    documents.into_iter().flat_map(in_document).collect()
}

pub(crate) fn references(view: View<'_>, offset: usize, with_declaration: bool) -> Option<Vec<Location>> {
    let found = uses(view, &mark_at(view, offset)?, view.set.documents()).into_iter();
    let found = found.filter(|(_, mark)| with_declaration || !mark.declares);
    Some(found.map(|(document, mark)| document.location(mark.range)).collect())
}

pub(crate) fn highlights(view: View<'_>, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let mark = mark_at(view, offset).filter(|mark| mark.kind == Kind::Local || view.is_declared(mark))?;
    let highlight = |(document, mark): (&Document, Mark)| DocumentHighlight {
        kind: Some(if mark.declares { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ }),
        range: document.range(mark.range),
    };
    Some(uses(view, &mark, [view.document]).into_iter().map(highlight).collect())
}
