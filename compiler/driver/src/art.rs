//! A card's printing, and the pictures that its `Art:` lines name.

use cardwright_dsl::ast::{Detail, Member};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_files::{Picture, PictureError};
use cardwright_ir::{ArtSource, Card, CardSet};

use crate::Compilation;

impl Compilation {
    /// Adds a diagnostic for each picture that is missing, or would be refused.
    pub(crate) fn with_art_checked(mut self) -> Self {
        for index in 0..self.files.len() {
            let file = &self.files[index];
            let Some(folder) = self.folder_of(file) else { continue };
            let is_reported = |span: Span| {
                file.diagnostics.iter().any(|it| it.span.range() == span.range() && it.code == Code::BadPrinting)
            };
            let members = file.tree.cards().flat_map(|card| &card.faces).flat_map(|face| &face.members);
            let faults = members.filter_map(|member| {
                let Member::Printing(Detail::Art, path) = member else { return None };
                let error = Picture::check(folder, path.as_str()).err().filter(|_| !is_reported(path.span))?;
                let (code, help) = match error {
                    PictureError::Missing => (Code::MissingArt, "name it from the folder that holds `set.toml`"),
                    _ => (Code::BadPrinting, "use another picture, or remove this line"),
                };
                Some(Diagnostic::new(code, path.span, format!("this picture cannot be used: {error}"), help))
            });
            let faults: Vec<_> = faults.collect();
            self.files[index].diagnostics.extend(faults);
            self.files[index].diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        }
        self
    }
}

/// The printing of one face of a card, as its script's lines have it. The card's own details come with its last face.
pub fn printing_lines(card: &Card, face: usize) -> Vec<String> {
    let (own, is_last) = (card.illustration(face), face + 1 == card.faces.len());
    let details = [
        (Detail::Flavor, own.flavor.as_deref()),
        (Detail::Artist, own.artist.as_deref()),
        (Detail::Art, own.art.as_ref().map(|art| art.path.as_str())),
        (Detail::Rarity, card.rarity().map(|rarity| rarity.word()).filter(|_| is_last)),
        (Detail::Number, card.number().filter(|_| is_last)),
    ];
    let mut lines = Vec::new();
    for (detail, value) in details {
        lines.extend(value.into_iter().flat_map(str::lines).map(|line| format!("{}: {line}", detail.label())));
    }
    lines
}

/// Reads the pictures of a set's cards into it, so that its `.cardset` holds them. One that can't be used is left out.
pub fn store_art(set: &mut CardSet) {
    for (_, art) in set.printed_mut().flat_map(|card| card.art_mut()) {
        if let ArtSource::Folder(folder) = &art.source {
            art.source = Picture::read(folder, &art.path).map_or(ArtSource::Nowhere, |it| ArtSource::Stored(it.bytes));
        }
    }
}
