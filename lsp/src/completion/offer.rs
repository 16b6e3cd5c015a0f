//! One thing that can be typed, and how the editor is told of it.

use cardwright_files::name_key;
use tower_lsp::lsp_types::*;

use crate::editor::Editor;
use crate::workspace::View;

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(super) label: String,
    kind: CompletionItemKind,
    /// About how likely it is.
    pub(super) score: f32,
    /// Whether it has the letters that were typed, but not side by side.
    pub(super) is_loose: bool,
    /// Where the text that it replaces begins. That text ends at the cursor.
    start: usize,
    /// What is inserted, if not the label. `${…}` marks a part for the author to change.
    template: Option<String>,
    detail: Option<String>,
    help: Option<String>,
}

impl Offer {
    pub fn new(label: impl Into<String>, kind: CompletionItemKind) -> Self {
        let label = label.into();
        Self { label, kind, score: 0.0, is_loose: false, start: 0, template: None, detail: None, help: None }
    }

    pub fn scoring(self, score: f32) -> Self {
        Self { score, ..self }
    }

    pub fn explained(self, detail: String, help: &str) -> Self {
        let given = |text: String| (!text.is_empty()).then_some(text);
        Self { detail: given(detail), help: given(help.to_owned()), ..self }
    }

    pub fn inserting(self, template: String) -> Self {
        Self { template: Some(template), ..self }
    }

    /// The offer in place of `begun`, which ends at `cursor`, if that could be the start of it.
    pub fn replacing(self, begun: &str, cursor: usize) -> Option<Self> {
        let is_loose = Match::of(&self.label, begun)? == Match::Loose;
        Some(Self { start: cursor - begun.len(), is_loose, ..self })
    }

    /// Leaves out those of its words that are written before `word`. Editors order items that replace less text last.
    pub(super) fn finishing(mut self, text: &str, word: usize) -> Self {
        let written = text.get(self.start..word).unwrap_or_default();
        let has = |own: &String| own.starts_with(written) && own.len() > written.len();
        if !written.is_empty() && has(&self.label) && self.template.as_ref().is_none_or(has) {
            self.detail.get_or_insert_with(|| self.label.clone());
            self.template.iter_mut().chain([&mut self.label]).for_each(|own| own.replace_range(..written.len(), ""));
            self.start = word;
        }
        self
    }

    pub(super) fn moved(self, offset: usize) -> Self {
        Self { start: self.start + offset, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    Prefix,
    /// The first letter, and then others in order.
    Loose,
}

impl Match {
    pub fn of(text: &str, begun: &str) -> Option<Self> {
        let Some(typed) = begun.as_bytes().first() else { return Some(Self::Prefix) };
        // Most of the lexicon is ruled out here.
        if text.as_bytes().first().is_some_and(|own| own.is_ascii() && !own.eq_ignore_ascii_case(typed)) {
            return None;
        }
        let is_accented = !text.is_ascii() || !begun.is_ascii();
        if begins_with(text, begun) || is_accented && name_key(text).starts_with(&name_key(begun)) {
            return Some(Self::Prefix);
        }
        let fold = |character: char| character.to_ascii_lowercase();
        let (mut letters, mut typed) = (text.chars().map(fold), begun.chars().map(fold));
        (typed.next() == letters.next() && typed.all(|next| letters.any(|own| own == next))).then_some(Self::Loose)
    }
}

pub(super) fn begins_with(text: &str, begun: &str) -> bool {
    text.get(..begun.len()).is_some_and(|own| own.eq_ignore_ascii_case(begun))
}

/// The help of the items of one answer, by their labels.
#[derive(Default)]
pub(crate) struct Helps(Vec<(String, String)>);

impl Helps {
    pub fn resolve(&self, item: CompletionItem, editor: Editor) -> CompletionItem {
        let help = self.0.iter().find(|(label, _)| *label == item.label);
        let documentation = help.map(|(_, help)| editor.completion_markup.documentation(help));
        CompletionItem { documentation: item.documentation.or(documentation), ..item }
    }
}

/// The items for some offers, which are in order.
pub(super) fn items(
    offers: impl Iterator<Item = Offer>,
    view: View<'_>,
    cursor: usize,
) -> (Vec<CompletionItem>, Helps) {
    let (document, editor) = (view.document, view.workspace.editor);
    let line = &document.text[document.line_at(cursor)];
    let margin = &line[..line.len() - line.trim_start().len()];
    let mut helps = Helps::default();
    let item = |(index, offer): (usize, Offer)| {
        let Offer { label, kind, start, template, detail, help, .. } = offer;
        let begun = &document.text[start..cursor];
        let is_snippet = editor.takes_snippets && template.as_ref().is_some_and(|template| template.contains("${"));
        // With no edit, an editor inserts the label.
        let text = template.map(|template| expand(&template, margin, is_snippet));
        let text = text.or_else(|| (!begun.is_empty()).then(|| label.clone()));
        // An editor sorts first by how well an item matches what is typed, so each must match it exactly.
        let rest = if begins_with(&label, begun) { &label[begun.len()..] } else { &label };
        let (late, early) = if editor.resolves_help { (help, None) } else { (None, help) };
        helps.0.extend(late.map(|help| (label.clone(), help)));
        let described = |detail| CompletionItemLabelDetails { detail: None, description: Some(detail) };
        CompletionItem {
            sort_text: Some(format!("{index:02}")),
            filter_text: (!label.starts_with(begun)).then(|| [begun, rest].concat()),
            kind: Some(if editor.takes_later_item_kinds { kind } else { early_kind(kind) }),
            label_details: editor.takes_label_details.then(|| detail.clone().map(described)).flatten(),
            detail,
            documentation: early.map(|help| editor.completion_markup.documentation(&help)),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: text.map(|text| document.edit(start..cursor, &text).into()),
            label,
            ..Default::default()
        }
    };
    (offers.enumerate().map(item).collect(), helps)
}

/// The nearest kind that the protocol's first version had.
fn early_kind(kind: CompletionItemKind) -> CompletionItemKind {
    match kind {
        CompletionItemKind::CONSTANT => CompletionItemKind::VALUE,
        CompletionItemKind::ENUM_MEMBER => CompletionItemKind::ENUM,
        CompletionItemKind::OPERATOR => CompletionItemKind::KEYWORD,
        _ => kind,
    }
}

/// A template as a snippet, which the editor indents, or as plain text.
fn expand(template: &str, margin: &str, as_snippet: bool) -> String {
    if !as_snippet {
        return template.replace("${", "").replace('}', "").replace('\n', &format!("\n{margin}"));
    }
    let numbered = template.split("${").enumerate();
    numbered.map(|(index, part)| if index == 0 { part.to_owned() } else { format!("${{{index}:{part}") }).collect()
}
