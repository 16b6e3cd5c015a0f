//! What designers type where a printed card has symbols, bullets and italics.

use std::collections::BTreeSet;

use super::Input;
use crate::mana::Mana;
use crate::record::{Entry, Rules};

/// What can stand before a dash and a whole ability, and does have rules.
const KEYWORDS_BEFORE_A_DASH: [&str; 5] = ["Max speed", "Solved", "To solve", "Visit", "Companion"];
/// How the abilities begin that an ability word can head. Before a cost, the word may well be a keyword.
const OPENINGS: [&str; 5] = ["When ", "Whenever ", "At the beginning ", "If ", "As long as "];

/// Puts every card's text as it would be printed, and passes over tokens.
pub fn spell_out(mut input: Input) -> Input {
    let is_token = |entry: &mut Entry| {
        let types = entry.as_ref().map(|record| record.faces[0].types.to_lowercase()).unwrap_or_default();
        matches!(types.split_whitespace().next(), Some("token" | "emblem"))
    };
    let tokens = input.entries.extract_if(.., is_token).count();
    input.note_tokens_passed_over(tokens);
    let mut ability_words = BTreeSet::new();
    for face in input.entries.iter_mut().flatten().flat_map(|record| &mut record.faces) {
        let Rules::Printed(text) = &mut face.rules else { continue };
        let mut offers_modes = false;
        let line = |line: &str| {
            let line = line.trim();
            let mode = line.strip_prefix(['-', '*', '–', '·']).filter(|mode| offers_modes && mode.starts_with(' '));
            offers_modes =
                mode.is_some() || line.to_lowercase().contains("choose ") && line.ends_with(['-', '–', '—', ':']);
            let (word, ability) = ability_word(line).unzip();
            ability_words.extend(word.map(str::to_owned));
            let line = mode.map_or_else(|| ability.unwrap_or(line).to_owned(), |mode| format!("•{mode}"));
            let line = with_braces(&line).replace(" ETBs", " enters");
            face.ability_words.extend(word.map(|word| (line.clone(), word.to_owned())));
            line
        };
        *text = text.lines().map(line).collect::<Vec<_>>().join("\n");
    }
    if !ability_words.is_empty() {
        let words = Vec::from_iter(ability_words).join(", ");
        input.remarks.push(format!("Taken for ability words, which have no rules of their own: {words}."));
    }
    input
}

/// `Ebb` and the rest, in `Ebb — Whenever you draw a card, …` (207.2c). A keyword would have reminder text.
fn ability_word(line: &str) -> Option<(&str, &str)> {
    let (word, ability) = line.split_once(['—', '–']).or_else(|| line.split_once(" - "))?;
    let (word, ability) = (word.trim().trim_matches(['*', '_']), ability.trim_start_matches('-').trim());
    let is_name = word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
        && word.split(' ').count() <= 3
        && word.chars().all(|letter| letter.is_alphabetic() || " '".contains(letter))
        && !word.starts_with("Choose")
        && !KEYWORDS_BEFORE_A_DASH.contains(&word);
    (is_name && OPENINGS.iter().any(|opening| ability.starts_with(opening)) && !ability.contains('('))
        .then_some((word, ability))
}

/// `[W]` and `(G/W)` as `{W}` and `{G/W}`. In parentheses, a symbol would be passed over as reminder text.
fn with_braces(line: &str) -> String {
    let mut text = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(['[', '(']) {
        let (before, inside) = (&rest[..start], &rest[start + 1..]);
        let is_loyalty = |symbol: &str| line.starts_with(&format!("[{symbol}]:")) && symbol == "0";
        let is_symbol = |symbol: &str| {
            let is_mana = symbol == symbol.to_uppercase() && matches!(Mana::from_printed(symbol), Ok(Some(_)));
            (is_mana || matches!(symbol, "T" | "Q" | "E")) && !is_loyalty(symbol)
        };
        match inside.split_once([']', ')']).filter(|(symbol, _)| is_symbol(symbol)) {
            Some((symbol, after)) => {
                let mana = Mana::from_printed(symbol).ok().flatten();
                text.extend([before, &mana.map_or_else(|| format!("{{{symbol}}}"), |mana| mana.braced())]);
                rest = after;
            }
            None => {
                text.push_str(&rest[..=start]);
                rest = inside;
            }
        }
    }
    text + rest
}
