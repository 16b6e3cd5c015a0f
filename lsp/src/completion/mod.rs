//! Offers what fits at the cursor, the likeliest first.
//!
//! The grammar says which parts of speech can come next, the signatures say which words make sense, and a table of how
//! real cards use them gives the order.

mod catalog;
mod draft;
mod fit;
mod offer;
mod structure;
mod usage;
mod values;

use cardwright_dsl::outline::{self, Role};
use cardwright_dsl::token::Goal;
use cardwright_dsl::{Scope, local_words};
use rustc_hash::FxHashSet;
use tower_lsp::lsp_types::CompletionItem;

pub(crate) use catalog::Catalog;
use draft::Draft;
pub(crate) use offer::{Helps, Offer};
pub use usage::{count_usage, is_held_out};

use crate::scenario;
use crate::workspace::{Language, View};

/// The most items in one answer. The editor asks again as more is typed.
const MAX_ITEMS: usize = 60;

/// Where the word that a text ends in begins.
fn word_start(text: &str) -> usize {
    text.trim_end_matches(|last: char| last.is_alphanumeric() || "-+/'’[]*".contains(last)).len()
}

/// A value without the space, or Oracle's `when`, that it can begin with.
fn without_lead<'a>(typed: &'a str, field: &str) -> &'a str {
    match typed.trim_start().split_once(' ') {
        Some(("when" | "whenever" | "When" | "Whenever", rest)) if field == "Trigger" => rest.trim_start(),
        _ => typed.trim_start(),
    }
}

/// Reads the tables that the first completion would otherwise wait for.
pub(crate) fn prepare() {
    usage::prepare();
}

pub(crate) fn at(view: View<'_>, cursor: usize) -> (Vec<CompletionItem>, Helps) {
    let document = view.document;
    let mut offers = match document.language {
        Language::Cards => in_cards(view, cursor),
        Language::Scenario => scenario::offers(view, cursor),
        Language::Deck => Vec::new(),
    };
    offers.sort_by(|first, second| first.is_loose.cmp(&second.is_loose).then(second.score.total_cmp(&first.score)));
    let mut seen = FxHashSet::default();
    let offers = offers.into_iter().filter(|offer| seen.insert(offer.label.clone())).take(MAX_ITEMS);
    offer::items(offers, view, cursor)
}

fn in_cards(view: View<'_>, cursor: usize) -> Vec<Offer> {
    let range = view.document.section_being_typed(cursor);
    let (section, library) = (&view.document.text[range.clone()], view.library());
    let cursor = cursor - range.start;
    let locals = local_words(section);
    let scope = Scope { lexicon: library.lexicon(), locals: &locals };
    let mut lines = outline::lines(section, scope);
    let index = section[..cursor].matches('\n').count();
    let line = &mut lines[index];
    if line.is_blank() {
        line.value.offset = cursor;
    }
    let line = *line;
    let draft = Draft { library, scope, lines: &lines, index };
    let catalog = view.set.compiler.catalog();
    let typed = section.get(line.value.offset..cursor).map(|typed| without_lead(typed, line.field));

    let mut offers = Vec::new();
    let mut add =
        |new: Vec<Offer>, begun: &str| offers.extend(new.into_iter().filter_map(|new| new.replacing(begun, cursor)));
    let (before, word) = typed.map_or(("", ""), |typed| typed.split_at(word_start(typed)));
    let begun = section.get(line.whole.offset..cursor).unwrap_or_default();
    let begins_line = line.label.is_none_or(|label| cursor <= label.range().end);
    let follows_blank = index == 0 || lines[index - 1].is_blank() || lines[index - 1].role == Role::Comment;
    if begins_line && line.depth == 0 && follows_blank && line.role != Role::Comment {
        add(structure::items(), begun);
    }
    match line.role {
        Role::Field | Role::Block | Role::Keywords | Role::Size if begins_line => {
            let start = line.label.map_or(line.value.offset, |label| label.offset).min(cursor);
            add(structure::members(&draft, catalog), section[start..cursor].trim_start());
        }
        Role::ManaCost => {
            add(vec![structure::no_cost(&draft)], begun);
            add(structure::mana_cost(&draft, catalog, before), word);
        }
        Role::Types => add(structure::types(&draft, catalog, before, word), word),
        Role::Field | Role::Definition if typed.is_some() => add(structure::choices(&line, before), word),
        _ => {}
    }
    // A keyword that is half typed can look like a block's heading.
    if let Some((typed, goal)) = typed.zip(line.goal.or((line.role == Role::Block).then_some(Goal::Keywords))) {
        offers.extend(values::Value { draft: &draft, catalog, goal, typed, cursor }.offers());
    }
    let word = word_start(&section[..cursor]);
    offers.into_iter().map(|offer| offer.finishing(section, word).moved(range.start)).collect()
}
