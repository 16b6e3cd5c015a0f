//! A document, with all that it can see.

use cardwright_check::Library;
use cardwright_ir::Card;
use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, WorkspaceEdit,
};

use super::{Declared, Document, Key, Section, Set, Workspace};
use crate::words::{Kind, Mark};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub workspace: &'a Workspace,
    pub set: &'a Set,
    pub document: &'a Document,
}

impl<'a> View<'a> {
    pub fn library(self) -> &'a Library {
        &self.set.compiler.library
    }

    /// Edits to some documents. An editor that can is told their versions, and refuses edits that have gone stale.
    pub fn edit(self, edits: impl IntoIterator<Item = (&'a Document, Vec<TextEdit>)>) -> WorkspaceEdit {
        let edits = edits.into_iter();
        if !self.workspace.editor.takes_document_changes {
            return WorkspaceEdit::new(edits.map(|(document, edits)| (document.uri.clone(), edits)).collect());
        }
        let versioned = |(Document { uri, version, .. }, edits): (&Document, Vec<TextEdit>)| TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version: *version },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        let document_changes = Some(DocumentChanges::Edits(edits.map(versioned).collect()));
        WorkspaceEdit { document_changes, ..Default::default() }
    }

    /// Where a name is declared: in the set, or else in the bundled files.
    pub fn declaration(self, key: &Key) -> Option<(&'a Document, &'a Section, &'a Declared)> {
        // A definition from `--cards` can hide the standard one, and is in no document.
        let is_standard = || {
            key.part()
                .is_none_or(|(text, part)| self.library().lexicon().word(text, part).is_none_or(|word| word == text))
        };
        self.set.declaration(key).or_else(|| self.workspace.bundled().declaration(key).filter(|_| is_standard()))
    }

    pub fn is_declared(self, mark: &Mark) -> bool {
        Key::of(mark).is_some_and(|key| self.declaration(&key).is_some())
    }

    /// Whether a card is finished, if there is one with this name.
    pub fn is_playable(self, key: &Key) -> Option<bool> {
        let added = || self.workspace.added.contains_key(key).then_some(true);
        let of = |set: &Set| set.declaration(key).map(|(.., name)| !name.unfinished);
        let installed = || self.workspace.pool().get(key).map(|card| card.1);
        of(self.set).or_else(added).or_else(|| of(self.workspace.bundled())).or_else(installed)
    }

    /// The names of the cards and tokens that a scenario can use, the set's own first.
    pub fn card_names(self) -> impl Iterator<Item = &'a str> {
        let of = |set: &'a Set| {
            let declared = set.documents().flat_map(Document::declared);
            declared.filter(|(_, name)| name.key.kind == Kind::Card).map(|(_, name)| name.text.as_str())
        };
        let added = self.workspace.added.values().flat_map(|card| &card.faces).map(|face| face.name.as_str());
        let is_bundled = |key: &Key| self.workspace.bundled().declaration(key).is_some();
        let installed = self.workspace.pool().iter().filter(move |(key, card)| card.1 && !is_bundled(key));
        of(self.set).chain(added).chain(of(self.workspace.bundled())).chain(installed.map(|(_, card)| card.0.as_str()))
    }

    /// A card, compiled with its rules text.
    pub fn card_with_text(self, key: &Key) -> Option<Card> {
        let of = |set: &Set| {
            let (document, section, _) = set.declaration(key)?;
            set.compiler.card_with_text(document.text_of(section))
        };
        of(self.set).or_else(|| self.workspace.added.get(key).cloned()).or_else(|| of(self.workspace.bundled()))
    }
}
