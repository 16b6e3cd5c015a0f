//! What `it`, `that creature`, `target` or a name means, as the checker has it.

use std::ops::Range;

use cardwright_driver::{Resolution, resolutions};
use cardwright_dsl::{Part, Span, parse};

use crate::navigation::section_marks;
use crate::words::{Kind, Mark};
use crate::workspace::{Language, View};

/// Offsets count from the start of the document.
pub(crate) struct Reference {
    pub words: Range<usize>,
    /// The words that first spoke of the same things.
    pub antecedent: Range<usize>,
}

/// The reference that a word is part of. The words that narrow it, as in `the exiled cards with flying`, are not.
pub(crate) fn reference_with(view: View<'_>, mark: &Mark) -> Option<Reference> {
    let (document, library) = (view.document, view.library());
    let section = document.section_at(mark.range.start).filter(|_| document.language == Language::Cards)?;
    let placed = |span: Span| section.place(span.range());
    let items = parse(document.text_of(section), library.lexicon()).file.items;
    let all = items.iter().flat_map(|item| resolutions(item, library));
    let around = all.filter(|it| placed(it.reference).contains(&mark.range.start));
    let Resolution { reference, antecedent, .. } = around.min_by_key(|it| it.reference.range().len())?;
    let words = placed(reference);
    let mut leading = section_marks(document, section, library.lexicon())
        .filter(|other| (words.start + 1..=mark.range.start).contains(&other.range.start));
    let is_of_noun =
        |it: Mark| matches!(it.kind, Kind::Local | Kind::Word(Part::Adjective | Part::Noun | Part::Subtype));
    leading.all(is_of_noun).then(|| Reference { words, antecedent: placed(antecedent) })
}
