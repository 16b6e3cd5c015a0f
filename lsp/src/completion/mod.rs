//! Offers what fits at the cursor.
//!
//! The grammar says which parts of speech can come next, signatures say which sorts of thing, and the checker is asked
//! about the rest by trying each word on the card.

mod fit;
mod sorts;
mod structure;
#[cfg(test)]
mod tests;
mod trial;
mod values;
mod verdicts;

use std::sync::LazyLock;

use cardwright_dsl::outline::{self, Role, SourceLine};
use cardwright_dsl::{Scope, local_words};
use cardwright_files::name_key;
use rustc_hash::FxHashSet;
use tower_lsp::lsp_types::*;

pub(crate) use fit::Rank;
use trial::Draft;

use crate::scenario;
use crate::workspace::{Language, View};

/// One thing that can be typed.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    label: String,
    kind: CompletionItemKind,
    rank: Rank,
    /// Where the text that it replaces begins. That text ends at the cursor.
    start: usize,
    /// What is inserted, if not the label. `${…}` marks a part for the author to change.
    template: Option<String>,
    detail: Option<String>,
    help: Option<String>,
}

type Offers = Vec<Offer>;
/// Picks the words that are worth trying.
type Wanted<'a> = &'a dyn Fn(&str) -> bool;

impl Offer {
    pub fn new(label: impl Into<String>, kind: CompletionItemKind, rank: Rank) -> Self {
        Self { label: label.into(), kind, rank, start: 0, template: None, detail: None, help: None }
    }

    pub fn explained(self, detail: &str, help: &str) -> Self {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Self { detail: given(detail), help: given(help), ..self }
    }

    pub fn inserting(self, template: String) -> Self {
        Self { template: Some(template), ..self }
    }

    /// The offer in place of `begun`, which ends at `cursor`, if that could be the start of it.
    pub fn replacing(self, begun: &str, cursor: usize) -> Option<Self> {
        is_begun(&self.label, begun).then(|| Self { start: cursor - begun.len(), ..self })
    }

    fn into_item(self, range: Range, margin: &str, snippets: bool) -> CompletionItem {
        let is_snippet = snippets && self.template.as_ref().is_some_and(|template| template.contains("${"));
        // With no edit, an editor inserts the label. That halves the long lists, which come when nothing is begun.
        let text_edit = match self.template {
            Some(template) => Some(expand(&template, margin, is_snippet)),
            None => (range.start != range.end).then(|| self.label.clone()),
        };
        let markdown = |value| Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value });
        CompletionItem {
            sort_text: Some(format!("{}{}", self.rank as u8, self.label)),
            label: self.label,
            kind: Some(self.kind),
            detail: self.detail,
            documentation: self.help.map(|help| markdown(crate::hover::plain(&help))),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: text_edit.map(|new_text| TextEdit { range, new_text }.into()),
            ..Default::default()
        }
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

/// Whether `begun` has the first letter of `text`, and then others of its letters in order.
fn is_begun(text: &str, begun: &str) -> bool {
    if begun.is_empty() {
        return true;
    }
    // Most of the lexicon is ruled out here.
    if let (Some(own), Some(typed)) = (text.as_bytes().first(), begun.as_bytes().first())
        && own.is_ascii()
        && !own.eq_ignore_ascii_case(typed)
    {
        return false;
    }
    if !text.is_ascii() && name_key(text).starts_with(&name_key(begun)) {
        return true;
    }
    let fold = |character: char| if character == '’' { '\'' } else { character.to_ascii_lowercase() };
    let (mut letters, mut typed) = (text.chars().map(fold), begun.chars().map(fold));
    typed.next().is_none_or(|first| letters.next() == Some(first)) && typed.all(|next| letters.any(|own| own == next))
}

/// Where the word that a text ends in begins.
fn word_start(text: &str) -> usize {
    text.trim_end_matches(|last: char| last.is_alphanumeric() || "-+/'’[]".contains(last)).len()
}

/// Works out the tables that the first completion would otherwise wait for.
pub(crate) fn prepare() {
    LazyLock::force(&sorts::SORTS);
    LazyLock::force(&sorts::SUBJECTS);
    LazyLock::force(&verdicts::OPENERS);
    LazyLock::force(&verdicts::LINKS_OF_THINGS);
}

pub(crate) fn at(view: View<'_>, cursor: usize, snippets: bool) -> Vec<CompletionItem> {
    let document = view.document;
    let mut offers = match document.language {
        Language::Cards => in_cards(view, cursor, &|_| true),
        Language::Scenario => scenario::offers(view, cursor),
        _ => Vec::new(),
    };
    for offer in &mut offers {
        let begun = &document.text[offer.start..cursor];
        if !offer.label.get(..begun.len()).is_some_and(|own| own.eq_ignore_ascii_case(begun)) {
            offer.rank = Rank::Loose;
        }
    }
    offers.sort_by(|first, second| first.rank.cmp(&second.rank).then_with(|| first.label.cmp(&second.label)));
    let mut seen = FxHashSet::with_capacity_and_hasher(offers.len(), Default::default());
    let is_new: Vec<bool> = offers.iter().map(|offer| seen.insert((&offer.label, offer.start))).collect();
    let line = &document.text[document.line_at(cursor)];
    let margin = &line[..line.len() - line.trim_start().len()];
    let here = document.range(cursor..cursor);
    let item = |offer: Offer| {
        let range = if offer.start == cursor { here } else { document.range(offer.start..cursor) };
        offer.into_item(range, margin, snippets)
    };
    offers.into_iter().zip(is_new).filter(|(_, is_new)| *is_new).map(|(offer, _)| item(offer)).collect()
}

fn in_cards(view: View<'_>, cursor: usize, is_wanted: Wanted<'_>) -> Offers {
    let range = view.document.section_being_typed(cursor);
    let (section, library) = (&view.document.text[range.clone()], view.library());
    let cursor = cursor - range.start;
    let locals = local_words(section);
    let scope = Scope { lexicon: library.lexicon(), locals: &locals };
    let lines = outline::lines(section, scope);
    let index = section[..cursor].matches('\n').count();
    let line = &lines[index];
    let typed = section.get(line.value.offset..cursor).or(line.is_blank().then_some(""));
    let draft = Draft { section, library, lines: &lines, index };

    let mut offers = Offers::new();
    let mut add =
        |new: Vec<Offer>, begun: &str| offers.extend(new.into_iter().filter_map(|new| new.replacing(begun, cursor)));
    let (before, word) = typed.map_or(("", ""), |typed| typed.split_at(word_start(typed)));
    let begun = section.get(line.whole.offset..cursor).unwrap_or_default();
    let in_label = line.label.is_some_and(|label| cursor <= label.range().end);
    let begins_line = in_label || line.label.is_none();
    let follows_blank = index == 0 || lines[index - 1].is_blank() || lines[index - 1].role == Role::Comment;
    if begins_line && line.depth == 0 && follows_blank && line.role != Role::Comment {
        add(structure::items(), begun);
    }
    match line.role {
        Role::Field | Role::Block | Role::Keywords if begins_line => {
            let start = line.label.map_or(line.value.offset, |label| label.offset).min(cursor);
            let begun = section[start..cursor].trim_start();
            let is_wanted = |label: &str| is_begun(label, begun) && is_wanted(label);
            add(structure::members(&draft, cursor - begun.len(), line.bullet, &is_wanted), begun);
        }
        Role::ManaCost => {
            add(vec![Offer::new("no cost", CompletionItemKind::CONSTANT, Rank::Likely)], begun);
            add(structure::mana_cost(), word);
        }
        Role::Types => add(structure::types(before, library), word),
        Role::Field | Role::Definition if typed.is_some() => add(structure::choices(line, before), word),
        _ => {}
    }
    if let Some(typed) = typed {
        // A keyword or a block that is half typed looks like any other line without a label.
        let goal = line.goal.or((line.role == Role::Block).then_some(cardwright_dsl::token::Goal::Keywords));
        let line = &shifted(line, cursor);
        if let Some(goal) = goal {
            values::Value { draft: &draft, scope, line, goal, typed, is_wanted }.offer(&mut offers);
        }
    }
    offers.into_iter().map(|offer| Offer { start: offer.start + range.start, ..offer }).collect()
}

/// The line, with its value beginning no later than the cursor.
fn shifted<'a>(line: &SourceLine<'a>, cursor: usize) -> SourceLine<'a> {
    let mut line = *line;
    line.value.offset = line.value.offset.min(cursor);
    line
}
