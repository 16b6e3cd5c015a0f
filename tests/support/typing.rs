//! The words of a card as its author types them, and whether completion offers each.

use std::ops::Range;

use serde_json::{Value, json};

use super::editor::{CURSOR, Editor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The cost, the type line and the size.
    Heading,
    /// A field's label or a block's heading.
    Label,
    /// A word of a keyword line.
    Keyword,
    /// A word after a label, or of an indented step.
    Value,
}

pub struct Word {
    pub range: Range<usize>,
    pub part: Part,
}

const PUNCTUATION: [char; 4] = ['(', ')', ',', ':'];

/// Every run of characters between spaces, without its punctuation, but for what an author makes up: a card's name, a
/// name in quotes, a name where `as` gives it, a definition's heading, comments and free text.
pub fn words(card: &str) -> Vec<Word> {
    use cardwright_dsl::outline::{self, Role};
    let locals = cardwright_dsl::local_words(card);
    let scope = cardwright_dsl::Scope { lexicon: cardwright_driver::standard_library().lexicon(), locals: &locals };
    let mut words = Vec::new();
    for line in outline::lines(card, scope) {
        let part = match line.role {
            Role::Name | Role::Comment | Role::Definition => continue,
            _ if cardwright_dsl::is_prose(line.field) => continue,
            Role::ManaCost | Role::Types | Role::Size => Part::Heading,
            Role::Block => Part::Label,
            Role::Keywords => Part::Keyword,
            Role::Field | Role::Step => Part::Value,
        };
        let (mut last, mut is_quoted) = ("", false);
        for (text, part) in line.label.map(|label| (label, Part::Label)).into_iter().chain([(line.value, part)]) {
            for run in card[text.range()].split_whitespace() {
                let word = run.trim_matches(PUNCTUATION);
                let start = word.as_ptr() as usize - card.as_ptr() as usize;
                let is_named = last == "as"
                    && (matches!(word, "N" | "M" | "X" | "Y" | "Z") || locals.iter().any(|local| local.text == word));
                if !(is_quoted || is_named || word.contains('"') || matches!(word, "" | "-" | "—")) {
                    words.push(Word { range: start..start + word.len(), part });
                }
                (last, is_quoted) = (word, is_quoted != (run.matches('"').count() % 2 == 1));
            }
        }
    }
    words
}

/// Where the first completion is that the card goes on with, when it is typed as far as `cursor`. All the words of a
/// completion must be right.
pub fn place_of(editor: &mut Editor, card: &str, word: &Word, cursor: usize) -> Option<usize> {
    editor.type_in("typed.card", &format!("{}{CURSOR}", &card[..cursor]));
    let items = editor.here("completion", json!({}))["items"].take();
    let is_right = |item: &Value| {
        let rest = card[word.range.start..].strip_prefix(item["label"].as_str().unwrap());
        rest.is_some_and(|rest| {
            rest.chars().next().is_none_or(|next| next.is_whitespace() || PUNCTUATION.contains(&next))
        })
    };
    items.as_array().unwrap().iter().position(is_right)
}

/// The line of a word, with the cursor before it.
pub fn shown(card: &str, word: &Word) -> String {
    let (before, after) = card.split_at(word.range.start);
    format!("{}{CURSOR}{}", before.rsplit('\n').next().unwrap(), after.lines().next().unwrap())
}
