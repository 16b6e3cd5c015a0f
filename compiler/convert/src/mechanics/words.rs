//! Sentences, words and numbers in English text.

const NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// How many words a blocker quotes.
const QUOTED_WORDS: usize = 6;

/// `3` or `three`.
pub fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| Some(NUMBER_WORDS.iter().position(|known| *known == word)? + 1))
}

/// The sentences of a paragraph. A quotation is part of the sentence that it is in.
pub fn sentences(text: &str) -> Vec<&str> {
    let (mut all, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in text.char_indices() {
        is_quoted ^= letter == '"';
        let is_stop = letter == '.' || letter == '"' && text[..at].ends_with('.');
        let opens_next = |next: &str| !next.starts_with(char::is_lowercase);
        if is_stop && !is_quoted && text[at + 1..].strip_prefix(' ').is_some_and(opens_next) {
            all.push(text[start..=at].trim());
            start = at + 1;
        }
    }
    all.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    all
}

pub fn without_quotations(text: &str) -> String {
    text.split('"').step_by(2).collect()
}

/// The text with `change` made to all that is not in quotation marks.
pub fn outside_quotations(text: &str, change: impl Fn(&str) -> String) -> String {
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { change(part) } else { part.into() };
    text.split('"').enumerate().map(part).collect::<Vec<_>>().join("\"")
}

pub fn uncapitalized(text: &str) -> String {
    let mut letters = text.chars();
    match text.starts_with("CARDNAME") {
        true => text.into(),
        false => letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect(),
    }
}

/// What all the forms of a word begin with.
pub fn stem(name: &str) -> &str {
    let first = name.split(' ').next().unwrap_or(name);
    first.strip_suffix(['e', 'y']).filter(|stem| stem.len() > 2).unwrap_or(first)
}

/// Whether some word of `text` begins as the forms of `name` do.
pub fn has_form_of(text: &str, name: &str) -> bool {
    let text = text.to_lowercase();
    text.match_indices(&stem(name).to_lowercase()).any(|(at, _)| !text[..at].ends_with(char::is_alphabetic))
}

pub fn first_words(text: &str) -> String {
    text.split(' ').take(QUOTED_WORDS).collect::<Vec<_>>().join(" ")
}
