//! A card's words, in the forms in which they are compared.

use cardwright_files::{fold_punctuation, name_key};
use cardwright_ir::{Face, Types};

/// Lower case, with plain punctuation and no accents. Spaces and line ends stay where they are.
pub(crate) fn folded(text: &str) -> String {
    let fold = |letter: char| match letter {
        _ if letter.is_ascii() => letter.to_ascii_lowercase().to_string(),
        _ => name_key(&letter.to_string()),
    };
    let text = fold_punctuation(text);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(fold).collect() }
}

/// Rules text without what is in parentheses (207.2a).
pub(crate) fn without_reminders(text: &str) -> String {
    let (mut kept, mut depth) = (String::with_capacity(text.len()), 0_usize);
    for character in text.chars() {
        match character {
            '(' => {
                kept.truncate(kept.trim_end_matches(' ').len());
                depth += 1;
            }
            ')' if depth > 0 => depth -= 1,
            '\n' => {
                kept.push('\n');
                depth = 0;
            }
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept
}

/// [Folded](folded) rules text with `~` wherever a face names itself: by name, or as `this creature` and the like.
pub(crate) fn with_tildes(text: &str, face: &Face) -> String {
    let name = folded(face.name.as_str());
    let short = name.split(',').next().filter(|_| face.types.contains(Types::LEGENDARY)).map(str::to_owned);
    let subtypes = face.subtypes.iter().map(|subtype| subtype.as_str());
    let nouns = subtypes.chain((face.types & Types::CARD_TYPES).words().map(|word| word as &str)).chain([
        "spell",
        "card",
        "permanent",
    ]);
    let selves = [name, "cardname".to_owned()].into_iter().chain(short);
    selves.chain(nouns.map(|noun| folded(&format!("this {noun}")))).fold(text.to_owned(), |text, own| {
        let (mut replaced, mut end) = (String::new(), 0);
        for start in places_of(&text, &own) {
            replaced.extend([&text[end..start], "~"]);
            end = start + own.len();
        }
        replaced + &text[end..]
    })
}

/// A face's rules text, folded, with no reminders and no name of its own.
pub(crate) fn plain_rules(face: &Face) -> String {
    with_tildes(&folded(&without_reminders(&face.text)), face)
}

/// Whether a text has some words, whole.
pub(crate) fn has_words(text: &str, words: &str) -> bool {
    places_of(text, words).next().is_some()
}

fn places_of<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = usize> {
    let is_whole = move |&start: &usize| {
        let (before, after) = (&text[..start], &text[start + words.len()..]);
        !words.is_empty() && !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    text.match_indices(words).map(|(start, _)| start).filter(is_whole)
}

pub(crate) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 card`, `2 cards`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
