//! Spelling and punctuation.

use cardwright_dsl::vocabulary;
use cardwright_grammar::ast::Joiner;

pub use cardwright_dsl::print::capitalized;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";

pub fn number_word(number: u32) -> String {
    NUMBERS.split(' ').nth(number as usize).map_or_else(|| number.to_string(), str::to_owned)
}

/// `first`, for 1.
pub fn ordinal(number: usize) -> String {
    ORDINALS.split(' ').nth(number.wrapping_sub(1)).map_or_else(|| format!("{number}th"), str::to_owned)
}

/// The words after `a` or `an`.
pub fn with_article(words: &str) -> String {
    let is_vowel = words.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U', '8']);
    let takes_an = (is_vowel && !words.starts_with("Uni")) || words.starts_with("X/") || words.starts_with("11/");
    format!("{} {words}", if takes_an { "an" } else { "a" })
}

/// `destroyed`, `chosen`
pub fn participle(verb: &str) -> String {
    let irregular = [("chose", "chosen"), ("drew", "drawn"), ("took", "taken")];
    let past = vocabulary::past(verb);
    irregular.iter().find(|(form, _)| *form == past).map_or(past, |(_, participle)| (*participle).to_owned())
}

/// `entering`, `dying`
pub fn gerund(verb: &str) -> String {
    match verb.strip_suffix("ie") {
        Some(stem) => format!("{stem}ying"),
        None if verb.ends_with("tap") => format!("{verb}ping"),
        None => format!("{}ing", verb.strip_suffix('e').unwrap_or(verb)),
    }
}

pub fn conjunction(joiner: Joiner) -> &'static str {
    match joiner {
        Joiner::And => "and",
        Joiner::Or => "or",
    }
}

/// The parts that are not empty, with a space between.
pub fn spaced<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        if !text.is_empty() && !part.as_ref().starts_with(',') {
            text.push(' ');
        }
        text.push_str(part.as_ref());
    }
    text
}

/// `a`, `a and b`, `a, b, and c`
pub fn listed(parts: &[String], conjunction: &str) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [most @ .., last] => format!("{}, {conjunction} {last}", most.join(", ")),
    }
}

/// A list that says once what all its parts begin or end with: `with power or toughness 2 or less`.
pub fn factored(parts: &[String], conjunction: &str) -> String {
    let split: Vec<Vec<&str>> = parts.iter().map(|part| part.split(' ').collect()).collect();
    let Some(first) = split.first() else { return String::new() };
    let spare = split.iter().map(Vec::len).min().unwrap_or(1) - 1;
    let lead = (0..spare).take_while(|&at| split.iter().all(|words| words[at] == first[at])).count();
    let shares_end = |back: &usize| split.iter().all(|words| words[words.len() - back] == first[first.len() - back]);
    let tail = (1..=spare - lead).take_while(shares_end).count();
    let middles: Vec<String> = split.iter().map(|words| words[lead..words.len() - tail].join(" ")).collect();
    spaced([first[..lead].join(" "), listed(&middles, conjunction), first[first.len() - tail..].join(" ")])
}

/// The words with a capital and a full stop, which goes inside a closing quotation mark.
pub fn sentence(words: &str) -> String {
    let words = contracted(&capitalized(words));
    match words.strip_suffix('"') {
        _ if words.is_empty() => words,
        Some(open) => format!("{open}.\""),
        None => format!("{words}."),
    }
}

fn contracted(words: &str) -> String {
    let forms = [
        ("f it is ", "f it's "),
        ("as it is ", "as it's "),
        ("f it isn't ", "f it's not "),
        (" that is ", " that's "),
        ("control an outlaw permanent", "control an outlaw"),
        ("control another outlaw permanent", "control another outlaw"),
        ("ou are the monarch", "ou're the monarch"),
        ("ou aren't the monarch", "ou're not the monarch"),
    ];
    forms.iter().fold(words.to_owned(), |words, (long, short)| words.replace(long, short))
}

/// An ability in quotation marks. The sentence around it gives the full stop.
pub fn quoted(ability: &str) -> String {
    let inner = ability.replace('"', "'").replace('\n', " ");
    match inner.strip_suffix(".'") {
        Some(open) => format!("\"{open}'\""),
        None => format!("\"{}\"", inner.strip_suffix('.').unwrap_or(&inner)),
    }
}

/// `Shock's`, `your opponents'`
pub fn possessive(owner: &str, is_plural: bool) -> String {
    format!("{owner}{}", if is_plural && owner.ends_with('s') { "'" } else { "'s" })
}

/// Whether any of these words is in the text.
pub fn has_any(text: &str, words: &[&str]) -> bool {
    text.split([' ', ',']).any(|word| words.contains(&word))
}

/// `black and/or red`, for `{B} or {R}`.
pub fn color_words(symbols: &str) -> String {
    let words =
        [("{W}", "white"), ("{U}", "blue"), ("{B}", "black"), ("{R}", "red"), ("{G}", "green"), (" or ", " and/or ")];
    words.iter().fold(symbols.to_owned(), |text, (symbol, word)| text.replace(symbol, word))
}
