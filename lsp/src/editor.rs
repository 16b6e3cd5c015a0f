//! What the editor says that it can do. It is sent nothing else.

use line_index::WideEncoding;
use tower_lsp::lsp_types::{ClientCapabilities, MarkupKind, PositionEncodingKind};

use crate::markup::Markup;

/// What the columns of a position count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn name(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    /// `None` if its units are bytes.
    pub fn wide(self) -> Option<WideEncoding> {
        match self {
            Self::Utf8 => None,
            Self::Utf16 => Some(WideEncoding::Utf16),
            Self::Utf32 => Some(WideEncoding::Utf32),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Editor {
    pub encoding: Encoding,
    pub completion_markup: Markup,
    pub hover_markup: Markup,
    pub signature_markup: Markup,
    pub takes_snippets: bool,
    pub takes_label_details: bool,
    /// Whether it asks for the help of a completion when it shows that.
    pub resolves_help: bool,
    /// Whether it knows more kinds of completion than the protocol's first version had.
    pub takes_later_item_kinds: bool,
    pub takes_later_symbol_kinds: bool,
    pub takes_later_workspace_symbol_kinds: bool,
    pub takes_nested_symbols: bool,
    pub takes_parameter_offsets: bool,
    pub takes_parameter_per_signature: bool,
    pub takes_related_information: bool,
    /// Whether an edit can name the version of the document that it is for.
    pub takes_document_changes: bool,
    /// Whether a code action can hold its edit. Otherwise it is a command.
    pub takes_action_literals: bool,
    pub takes_preferred_actions: bool,
    pub applies_edits: bool,
    pub prepares_renames: bool,
    pub watches_files: bool,
    pub most_folds: Option<u32>,
}

/// An optional field, however deep.
macro_rules! told {
    ($root:ident $(. $field:ident)+) => { Some($root)$(.and_then(|outer| outer.$field.as_ref()))+ };
}

impl Editor {
    pub fn new(client: &ClientCapabilities) -> Self {
        let is = |flag: Option<&bool>| flag == Some(&true);
        // Each list is in the editor's order of preference.
        let markup = |kinds: Option<&Vec<MarkupKind>>| match kinds.and_then(|kinds| kinds.first()) {
            Some(MarkupKind::Markdown) => Markup::Markdown,
            _ => Markup::Plain,
        };
        let known = |name: &PositionEncodingKind| {
            [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().find(|own| own.name() == *name)
        };
        let resolved = told!(client.text_document.completion.completion_item.resolve_support);
        Self {
            encoding: told!(client.general.position_encodings)
                .into_iter()
                .flatten()
                .find_map(known)
                .unwrap_or_default(),
            completion_markup: markup(told!(client.text_document.completion.completion_item.documentation_format)),
            hover_markup: markup(told!(client.text_document.hover.content_format)),
            signature_markup: markup(told!(
                client.text_document.signature_help.signature_information.documentation_format
            )),
            takes_snippets: is(told!(client.text_document.completion.completion_item.snippet_support)),
            takes_label_details: is(told!(client.text_document.completion.completion_item.label_details_support)),
            resolves_help: resolved.is_some_and(|support| support.properties.iter().any(|it| it == "documentation")),
            takes_later_item_kinds: told!(client.text_document.completion.completion_item_kind.value_set).is_some(),
            takes_later_symbol_kinds: told!(client.text_document.document_symbol.symbol_kind.value_set).is_some(),
            takes_later_workspace_symbol_kinds: told!(client.workspace.symbol.symbol_kind.value_set).is_some(),
            takes_nested_symbols: is(told!(client.text_document.document_symbol.hierarchical_document_symbol_support)),
            takes_parameter_offsets: is(told!(
                client.text_document.signature_help.signature_information.parameter_information.label_offset_support
            )),
            takes_parameter_per_signature: is(told!(
                client.text_document.signature_help.signature_information.active_parameter_support
            )),
            takes_related_information: is(told!(client.text_document.publish_diagnostics.related_information)),
            takes_document_changes: is(told!(client.workspace.workspace_edit.document_changes)),
            takes_action_literals: told!(client.text_document.code_action.code_action_literal_support).is_some(),
            takes_preferred_actions: is(told!(client.text_document.code_action.is_preferred_support)),
            applies_edits: is(told!(client.workspace.apply_edit)),
            prepares_renames: is(told!(client.text_document.rename.prepare_support)),
            watches_files: is(told!(client.workspace.did_change_watched_files.dynamic_registration)),
            most_folds: told!(client.text_document.folding_range.range_limit).copied(),
        }
    }
}
