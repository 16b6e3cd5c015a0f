//! Regular expressions for English text.

use regex_lite::Regex;

/// A regular expression that is compiled once. In it, `MANA` is a mana cost in braces, and `DASH` any dash.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::patterns::compiled($source));
        &*PATTERN
    }};
}

/// Some text with each pattern replaced, one after another.
macro_rules! rewritten {
    ($text:expr, $($source:literal => $replacement:expr),+ $(,)?) => {{
        let mut text = String::from($text);
        $(text = $crate::patterns::pattern!($source).replace_all(&text, $replacement).into_owned();)+
        text
    }};
}

pub(crate) use {pattern, rewritten};

pub fn compiled(source: &str) -> Regex {
    let source = source.replace("MANA", r"(?:\{[^}]+\})+").replace("DASH", r"(?: *[—–] *| *--+ *| +- *|- +)");
    Regex::new(&source).expect("a sound pattern")
}

/// A pattern in which `NAME` is some words of a user's, in either case.
pub fn naming(source: &str, name: &str) -> Regex {
    let name: String = name.to_lowercase().chars().take(MOST_LETTERS).collect();
    let name = format!("(?i:{})", regex_lite::escape(&name));
    compiled(&source.split("CARDNAME").map(|part| part.replace("NAME", &name)).collect::<Vec<_>>().join("CARDNAME"))
}

/// A longer name could make a pattern too large to compile.
const MOST_LETTERS: usize = 200;
