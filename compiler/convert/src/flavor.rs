//! Flavor words, which Oracle's text has before some abilities and which mean nothing (207.2d).

/// What stands before a dash as they do, and has rules.
const WITH_RULES: [&str; 10] =
    ["Boast", "Companion", "Exhaust", "Forecast", "Max speed", "Power-up", "Prize", "Solved", "To solve", "Visit"];

const SMALL_WORDS: [&str; 15] =
    ["a", "an", "and", "at", "by", "for", "from", "in", "into", "it", "of", "on", "the", "to", "with"];

fn is_chapters(title: &str) -> bool {
    title.split(", ").all(|numeral| numeral.chars().all(|letter| matches!(letter, 'I' | 'V' | 'X')))
}

fn is_title(words: &str) -> bool {
    let is_capital = |word: &str| word.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit());
    words.contains(char::is_lowercase)
        && !words.contains(['{', ':', '"', '|', '('])
        && !WITH_RULES.contains(&words)
        && words.split(' ').next().is_some_and(is_capital)
        && words.split(' ').all(|word| is_capital(word) || SMALL_WORDS.contains(&word))
}

/// A line of Oracle's text without its flavor word, if it has one. Its bullet or its chapter numbers stay.
pub fn without_flavor_word(line: &str, is_keyword: impl Fn(&str) -> bool) -> Option<String> {
    let start = match line.split_once(" — ")? {
        _ if line.starts_with("• ") => "• ".len(),
        (chapters, _) if is_chapters(chapters) => chapters.len() + " — ".len(),
        _ => 0,
    };
    let (title, ability) = line[start..].split_once(" — ")?;
    // A keyword's cost can follow a dash too.
    let first = title.split(' ').next().filter(|_| !title.contains(' ') || title.ends_with(char::is_numeric));
    (is_title(title) && !first.is_some_and(is_keyword)).then(|| format!("{}{ability}", &line[..start]))
}

#[cfg(test)]
mod tests {
    use super::without_flavor_word;

    #[test]
    fn only_a_title_without_rules_is_left_out() {
        let read = |line| without_flavor_word(line, |word| word == "Suspend");
        assert_eq!(read("Light the Lamp! — {T}: Scry 1.").as_deref(), Some("{T}: Scry 1."));
        assert_eq!(read("• Hide — Scry 1.").as_deref(), Some("• Scry 1."));
        assert_eq!(read("II, III — Ice — Scry 1.").as_deref(), Some("II, III — Scry 1."));
        for line in ["Max speed — Scry 1.", "III — Scry 1.", "Suspend 2 — {R}", "Choose one — Scry 1.", "• 2 — Haste"]
        {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
