//! Finds the names and parameters that one card or definition declares, before its lines are parsed.

use super::{Heading, Row, rows};
use crate::lexer::{Lexeme, Shape, lex};
use crate::line::Local;

/// The words that the text of one card or definition declares for itself.
pub fn local_words(source: &str) -> Vec<Local<'_>> {
    locals(&rows(source).0)
}

/// Whether a line may hold the word `as`. Most do not, and need not be cut into words for it.
fn has_as(line: &str) -> bool {
    line.as_bytes().windows(3).any(|letters| matches!(letters, [b' ' | b'\t' | 0x80..=0xbf, b'a', b's']))
}

/// The lower-case names that follow `as` in a line.
pub(crate) fn names_after_as(line: &str) -> impl Iterator<Item = &str> {
    let lexemes: Vec<Lexeme<'_>> = if has_as(line) { lex(line).collect() } else { Vec::new() };
    (1..lexemes.len()).filter_map(move |index| {
        let ends = lexemes.get(index + 1).is_none_or(|next| {
            matches!(next.shape, Shape::Comma | Shape::Colon | Shape::Close)
                || matches!(next.text, "if" | "unless" | "where" | "for" | "with")
        });
        let name = lexemes[index];
        let is_name = name.shape == Shape::Word && name.text.starts_with(char::is_lowercase);
        let back = |count: usize| index.checked_sub(count).map_or("", |earlier| lexemes[earlier].text);
        let compares = back(2) == "long" || (back(3), back(2)) == ("same", "name");
        (lexemes[index - 1].text == "as" && is_name && ends && !compares).then_some(name.text)
    })
}

pub(super) fn locals<'a>(rows: &[Row<'a>]) -> Vec<Local<'a>> {
    let mut locals: Vec<Local<'a>> = Vec::new();
    if let Some(heading) = rows.first().and_then(|row| Heading::read(row.text)) {
        let named = heading.parameter_list().filter(|(name, _)| name.starts_with(char::is_lowercase));
        locals.extend(named.map(|(text, kind)| Local { text, describes: kind == "description", is_parameter: true }));
    }
    for row in rows.iter().skip(1).filter(|row| has_as(row.text)) {
        let row = row.bulleted().unwrap_or(*row);
        let (text, label) = (row.text, row.labelled().map_or("", |(label, _)| label.text));
        if super::labels::is_prose(label) {
            continue;
        }
        let marks = matches!(label, "Optional Cost" | "Alternative Cost");
        let is_last = |name: &str| text.ends_with(name);
        let local = |name| Local { text: name, describes: marks && is_last(name), is_parameter: false };
        locals.extend(names_after_as(text).map(local));
    }
    locals
}
