//! The `Rarity:`, `Number:`, `Flavor:`, `Artist:` and `Art:` lines.

use cardwright_dsl::ast::{self, Detail, Word};
use cardwright_dsl::nearest;
use cardwright_ir::{Art, Illustration, Printing, Rarity};
use cardwright_typed::{Checked, Diagnostic, fail, fault};

use super::card::repeated;

const MAX_NUMBER_CHARS: usize = 12;

/// What those lines of a card say, if it has any.
pub(crate) fn printing(card: &ast::Card, diagnostics: &mut Vec<Diagnostic>) -> Option<Box<Printing>> {
    let mut printing = Printing::default();
    for (index, face) in card.faces.iter().enumerate() {
        for member in &face.members {
            let ast::Member::Printing(detail, words) = member else { continue };
            printing.faces.resize_with(card.faces.len(), Illustration::default);
            if let Err(fault) = note(&mut printing, index, *detail, words) {
                diagnostics.push(*fault);
            }
        }
    }
    (!printing.faces.is_empty()).then(|| printing.into())
}

fn note(printing: &mut Printing, face: usize, detail: Detail, words: &Word) -> Checked<()> {
    let (illustration, label) = (&mut printing.faces[face], detail.label());
    match detail {
        Detail::Flavor => {
            let above = illustration.flavor.take().map(|above| above + "\n").unwrap_or_default();
            illustration.flavor = Some(above + words.as_str());
            Ok(())
        }
        _ if words.text.is_empty() => fail!(BadPrinting, words.span, "this `{label}:` line is empty", "remove it"),
        Detail::Rarity => once(&mut printing.rarity, rarity(words)?, label, words),
        Detail::Number => once(&mut printing.number, number(words)?, label, words),
        Detail::Artist => once(&mut illustration.artist, words.text.to_string(), label, words),
        Detail::Art => once(&mut illustration.art, art(words)?, label, words),
    }
}

/// Both faces may say the same thing.
fn once<T: PartialEq>(slot: &mut Option<T>, value: T, label: &str, words: &Word) -> Checked<()> {
    match slot {
        Some(earlier) if *earlier != value => repeated(label, words),
        _ => {
            *slot = Some(value);
            Ok(())
        }
    }
}

fn rarity(Word { text, span }: &Word) -> Checked<Rarity> {
    Rarity::from_word(text).ok_or_else(|| {
        let known = Rarity::WORDS.map(|(_, word)| word);
        let listed = known.join("`, `");
        let fault = fault!(UnknownWord, *span, "`{text}` is not a rarity", "write one of `{listed}`");
        fault.respelling(text, nearest(text, known)).into()
    })
}

fn number(Word { text, span }: &Word) -> Checked<String> {
    if text.chars().count() > MAX_NUMBER_CHARS || text.contains(char::is_whitespace) {
        fail!(BadPrinting, *span, "this is not a collector number", "write it like `17` or `17a`");
    }
    Ok(text.to_string())
}

/// The same on every system, so Windows's `\` parts a path too.
fn art(Word { text, span }: &Word) -> Checked<Art> {
    let path = text.replace('\\', "/");
    if path.starts_with(['/', '~']) || path.contains(':') || path.split('/').any(|part| part == "..") {
        let help = "put the file in the set's folder, and name it from there: `Art: art/hare.png`";
        fail!(BadPrinting, *span, "this picture is outside the set's folder", "{help}");
    }
    Ok(Art::new(path))
}
