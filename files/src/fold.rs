//! Folding the many spellings of one thing into one.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The ASCII character that a word processor replaced with `character`; `None` if it is invisible.
///
/// Tabs and line ends are kept.
pub fn fold_char(character: char) -> Option<char> {
    Some(match character {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '′' | '´' => '\'',
        '“' | '”' | '„' | '‟' | '″' => '"',
        '\u{2010}'..='\u{2015}' | '−' | '﹘' | '﹣' | '－' => '-',
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        other => other,
    })
}

/// `text` with plain spaces, straight quotes and `-` for every dash. Letters are left alone.
pub fn fold_punctuation(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(fold_char).collect() }
}

/// A name as it is kept: with [plain punctuation](fold_punctuation), and one space between words.
pub fn plain_words(text: &str) -> String {
    if text.is_ascii() && !text.contains("  ") && !text.contains('\t') {
        return text.to_owned();
    }
    // Joiners shape emoji, and the letters of some scripts.
    let folded =
        |character| if matches!(character, '\u{200c}' | '\u{200d}') { Some(character) } else { fold_char(character) };
    text.chars().filter_map(folded).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The key under which a card's name is looked up.
///
/// It ignores case, accents, ligatures, kinds of quotes and dashes, spacing, and how the halves of a split card are
/// joined (`Fire/Ice`, `Fire // Ice`): in the key, by one `/`.
pub fn name_key(name: &str) -> String {
    // Most names have no space or slash to tidy, and a large set asks for thousands of keys.
    let mut last = b' ';
    let is_plain = |byte: u8| match std::mem::replace(&mut last, byte) {
        before if byte == b' ' => before != b' ',
        _ => byte.is_ascii_graphic() && byte != b'/',
    };
    if name.bytes().all(is_plain) && last != b' ' { name.to_ascii_lowercase() } else { general_key(name) }
}

fn general_key(name: &str) -> String {
    // `Ã†` is `Æ` that an earlier tool decoded wrongly.
    let lower = fold_punctuation(name).replace("Ã†", "Æ").to_lowercase();
    let mut plain = String::with_capacity(lower.len());
    for character in lower.nfkd().filter(|&character| !is_combining_mark(character)) {
        match character {
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ß' => plain.push_str("ss"),
            'ø' => plain.push('o'),
            '®' => {}
            other => plain.push(other),
        }
    }
    let halves = plain.split('/').map(|half| half.split_whitespace().collect::<Vec<_>>().join(" "));
    halves.filter(|half| !half.is_empty()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_becomes_ascii() {
        assert_eq!(fold_punctuation("“can’t”\u{a0}−1/–1 — é\u{200b}"), "\"can't\" -1/-1 - é");
    }

    #[test]
    fn the_shortcut_for_plain_names_gives_the_same_key() {
        let alphabet = ["", "a", "Z", " ", "/", "\t", "'", "\u{b}", "É"];
        let longer =
            |names: Vec<String>| names.iter().flat_map(|name| alphabet.map(|end| format!("{name}{end}"))).collect();
        for name in (0..4).fold(vec![String::new()], |names, _| longer(names)) {
            assert_eq!(name_key(&name), general_key(&name), "{name:?}");
        }
    }

    #[test]
    fn spellings_of_a_name_share_a_key() {
        for (key, spellings) in [
            ("aether vial", &["Æther Vial", "AEther  Vial ", "Ã†ther Vial"][..]),
            ("lim-dul's vault", &["Lim-Dûl’s Vault", "LIM–DUL'S\u{a0}VAULT"]),
            ("fire/ice", &["Fire/Ice", "Fire / Ice", "Fire // Ice", "Fire /// Ice"]),
        ] {
            for spelling in spellings {
                assert_eq!(name_key(spelling), key);
            }
        }
    }
}
