//! Renames a card, a defined word or a card's own name for something, in every form that it takes.

use std::collections::BTreeSet;
use std::ops::Range;

use cardwright_dsl::{Part, Spelling, as_written, print, vocabulary};
use tower_lsp::lsp_types::{PrepareRenameResponse, TextEdit, WorkspaceEdit};

use crate::navigation::{mark_at, section_marks, uses};
use crate::words::{Kind, Mark};
use crate::workspace::{Document, Key, View};

const LETTERS: [&str; 5] = ["N", "M", "X", "Y", "Z"];

/// The word at the cursor, or why it cannot be renamed.
fn renamed(view: View<'_>, offset: usize) -> Option<Result<Mark, String>> {
    let mark = mark_at(view, offset)?;
    let is_own = match mark.kind {
        Kind::Local => uses(view, &mark, []).iter().any(|(_, other)| other.declares),
        _ => view.set.declaration(&Key::of(&mark)?).is_some(),
    };
    Some(if is_own { Ok(mark) } else { Err(format!("`{}` is not declared in this set", mark.word)) })
}

pub(crate) fn prepare(view: View<'_>, offset: usize) -> Option<Result<PrepareRenameResponse, String>> {
    let response = |mark: Mark| PrepareRenameResponse::RangeWithPlaceholder {
        range: view.document.range(mark.range),
        placeholder: mark.word,
    };
    Some(renamed(view, offset)?.map(response))
}

pub(crate) fn to(view: View<'_>, offset: usize, name: &str) -> Option<Result<WorkspaceEdit, String>> {
    Some(renamed(view, offset)?.and_then(|mark| {
        let name = match mark.kind {
            Kind::Word(Part::Keyword) => name.trim().to_lowercase(),
            _ => name.trim().to_owned(),
        };
        check_name(view, &mark, &name)?;
        let uses = uses(view, &mark, view.set.documents());
        let mut edits = Vec::new();
        for uses in uses.chunk_by(|(first, _), (second, _)| std::ptr::eq(*first, *second)) {
            let document = uses[0].0;
            if document.version.is_none() && !document.is_as_saved {
                let file = &document.uri;
                return Err(format!("{file} must change too, and is not plain UTF-8: open it, and try again"));
            }
            let uses: Vec<Range<usize>> = uses.iter().map(|(_, found)| found.range.clone()).collect();
            edits.push((document, edits_in(view, document, uses, &mark, &name)?));
        }
        Ok(view.edit(edits))
    }))
}

/// The edits for the uses of a word in one document, which are in order. Each section is read once.
fn edits_in(
    view: View<'_>,
    document: &Document,
    mut uses: Vec<Range<usize>>,
    mark: &Mark,
    name: &str,
) -> Result<Vec<TextEdit>, String> {
    let section_of = |range: &Range<usize>| document.section_at(range.start);
    let start_of = |range: &Range<usize>| section_of(range).map(|section| section.range.start);
    let mut in_text = Vec::new();
    for uses in uses.chunk_by(|first, second| start_of(first) == start_of(second)) {
        let Some(section) = section_of(&uses[0]) else { continue };
        let marks: Vec<Mark> = section_marks(document, section, view.library().lexicon()).collect();
        let is_own_name = |other: &Mark| other.kind == Kind::Local && other.word == name;
        if mark.kind != Kind::Card && name != mark.word && marks.iter().any(is_own_name) {
            return Err(taken(name));
        }
        in_text.extend(in_rules_text(document, mark, uses, &marks));
    }
    uses.extend(in_text);
    uses.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
    uses.dedup_by(|later, earlier| later.start < earlier.end);
    let edit = |range: Range<usize>| document.edit(range.clone(), &inflected(&document.text[range], mark, name));
    Ok(uses.into_iter().map(edit).collect())
}

fn taken(name: &str) -> String {
    format!("`{name}` already means something")
}

fn check_name(view: View<'_>, mark: &Mark, name: &str) -> Result<(), String> {
    let is_words = name.len() > 1 && name.split([' ', '-']).all(|word| !word.is_empty() && word.chars().all(is_letter));
    let (fits, rule) = match mark.kind {
        Kind::Card => {
            let is_one_name = !name.contains(['\n', '\r', ';', '"']) && !name.contains("//") && !name.contains("->");
            (name.starts_with(char::is_alphanumeric) && is_one_name, "a card's name is one line, without `;` or `\"`")
        }
        Kind::Local if mark.word.len() == 1 => {
            (LETTERS.contains(&name), "a number is called `N`, `M`, `X`, `Y` or `Z`")
        }
        Kind::Local => {
            (is_words && !name.contains(' ') && name.starts_with(char::is_lowercase), "use one word in lower case")
        }
        Kind::Word(Part::Subtype) => {
            (is_words && name.starts_with(char::is_uppercase), "use words, beginning with a capital")
        }
        _ => (is_words && name.starts_with(char::is_lowercase), "use words in lower case"),
    };
    let other = Mark { word: name.to_owned(), ..mark.clone() };
    let is_taken = match mark.kind {
        Kind::Card => Key::of(&other)
            .is_some_and(|key| Some(&key) != Key::of(mark).as_ref() && view.set.declaration(&key).is_some()),
        _ => {
            let is_other = |own: &Spelling| as_written(&own.word) != mark.word;
            view.library().lexicon().lookup(name).any(is_other)
        }
    };
    match (fits, is_taken) {
        (false, _) => Err(format!("`{name}` can't be the name: {rule}")),
        (_, true) => Err(taken(name)),
        _ => Ok(()),
    }
}

/// The letters that the lexer takes as part of a word.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && (character.is_ascii() || ('À'..='ɏ').contains(&character))
}

/// Where the `Text:` and `Reminder:` lines among a section's `marks` have a word that the section `uses`.
fn in_rules_text(document: &Document, mark: &Mark, uses: &[Range<usize>], marks: &[Mark]) -> Vec<Range<usize>> {
    if mark.kind == Kind::Local && mark.word.len() > 1 {
        return Vec::new();
    }
    let capitalized = print::capitalized(&mark.word);
    let written = uses.iter().map(|range| &document.text[range.clone()]);
    let forms: BTreeSet<&str> = written.chain([&*mark.word, &*capitalized]).collect();
    let mut ranges = Vec::new();
    for prose in marks.iter().filter(|other| other.kind == Kind::Prose) {
        let text = &document.text[prose.range.clone()];
        let found = forms.iter().flat_map(|form| text.match_indices(form));
        let whole = found.filter(|(start, form)| {
            !text[..*start].ends_with(char::is_alphanumeric)
                && !text[start + form.len()..].starts_with(char::is_alphanumeric)
        });
        ranges.extend(whole.map(|(start, form)| prose.range.start + start..prose.range.start + start + form.len()));
    }
    ranges
}

/// `name` in the form that the old word has in `written`.
fn inflected(written: &str, old: &Mark, name: &str) -> String {
    let plain = written.split_whitespace().collect::<Vec<_>>().join(" ");
    let form = match old.kind {
        _ if plain.eq_ignore_ascii_case(&old.word) => name.to_owned(),
        Kind::Word(Part::Verb) if plain == vocabulary::past(&old.word) => vocabulary::past(name),
        Kind::Word(Part::Verb) => vocabulary::third_person(name),
        Kind::Word(Part::Subtype) => vocabulary::plural(name),
        _ => name.to_owned(),
    };
    if old.kind != Kind::Card && written.starts_with(char::is_uppercase) { print::capitalized(&form) } else { form }
}
