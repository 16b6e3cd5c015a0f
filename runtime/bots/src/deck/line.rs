//! One line of a text list: a heading, or a count and a card.

use super::list::{Entry, ListError, Section, parse_count};

/// What a heading says of the lines below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Cards(Section),
    /// A group within the present section, such as `Creatures (24)`.
    Category,
    /// The deck's name and other facts.
    About,
}

const HEADINGS: &[(Heading, &[&str])] = &[
    (Heading::Cards(Section::Main), &["main", "deck", "main deck", "maindeck", "mainboard", "commander", "commanders"]),
    (Heading::Cards(Section::Sideboard), &["sideboard", "side", "side board", "sb"]),
    (Heading::Cards(Section::Aside), &["companion", "maybeboard", "considering", "tokens", "avatar", "planes"]),
    (Heading::Cards(Section::Aside), &["schemes", "conspiracy", "dungeon", "attractions", "contraptions"]),
    (Heading::About, &["about", "metadata", "general", "shop", "quest", "duel"]),
];

const CATEGORIES: &[&str] =
    &["creature", "land", "spell", "instant", "sorcery", "artifact", "enchantment", "planeswalker", "battle", "other"];

/// Reads `Sideboard`, `[Main]`, `SIDEBOARD:`, `Creatures (24)`, `24 lands` and the like.
pub(super) fn heading(line: &str) -> Option<Heading> {
    let is_bracketed = line.starts_with('[') && line.find(']') == Some(line.len() - 1);
    let words = line.trim_matches(|it: char| !it.is_alphabetic()).to_lowercase();
    let has_count = line.starts_with(|it: char| it.is_ascii_digit());
    let is_category = |word: &str| {
        let singular = if word == "sorceries" { Some("sorcery") } else { word.strip_suffix('s') };
        singular.or((!has_count).then_some(word)).is_some_and(|word| CATEGORIES.contains(&word))
    };
    let mut kinds = words.split([' ', '&', '/']).filter(|word| !matches!(*word, "" | "and" | "other"));
    match HEADINGS.iter().find(|(_, known)| known.contains(&words.as_str())) {
        Some(&(heading, _)) if !has_count => Some(heading),
        _ if is_category(&words) || kinds.clone().count() > 0 && kinds.all(is_category) => Some(Heading::Category),
        _ => (is_bracketed || line.ends_with(':') && !has_count).then_some(Heading::Category),
    }
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(prefix: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then(|| rest.trim())
}

/// Reads a card's line, with whatever its program puts around the name.
pub(super) fn entry(text: &str, line: usize, section: Section) -> Result<Entry, ListError> {
    let aside = after("SB:", text).or_else(|| after("Sideboard:", text));
    let (text, section) = aside.map_or((text, section), |rest| (rest, Section::Sideboard));
    let (count, verbatim) = split_count(text);
    let count = count.map_or(Ok(1), |count| parse_count(count, line))?;
    match bare_name(verbatim) {
        "" => Err(ListError::NoName(line)),
        name => Ok(Entry { line, count, name: name.to_owned(), section, verbatim: verbatim.to_owned() }),
    }
}

/// Parts `4 Shock`, `4x Shock`, `4 x Shock`, `4,Shock` or `Shock x4`.
fn split_count(text: &str) -> (Option<&str>, &str) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let is_numeric = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        digits.starts_with(|it: char| it.is_ascii_digit()) && digits.chars().all(|it| it.is_ascii_digit() || it == '.')
    };
    let (first, rest) = text.split_once([' ', '\t', ',', ';']).unwrap_or((text, ""));
    let count = first.strip_suffix(TIMES).unwrap_or(first);
    if is_numeric(count) {
        let rest = rest.trim_start();
        return (Some(count), rest.strip_prefix(TIMES).and_then(|it| it.strip_prefix(' ')).unwrap_or(rest).trim());
    }
    let (name, last) = text.rsplit_once([' ', '\t']).unwrap_or((text, ""));
    last.strip_prefix(TIMES).filter(|count| is_numeric(count)).map_or((None, text), |count| (Some(count), name.trim()))
}

/// A name without what its program puts around it, and without any further columns.
fn bare_name(text: &str) -> &str {
    let text = without_tags(text);
    unadorned(text.split_once('\t').map_or(text, |(name, _)| name))
}

/// Without `[SET]` before it, or `|SET|1`, `(SET) 12`, `[tag]`, `<art>`, `*F*` or `#tag` after it.
pub(super) fn without_tags(text: &str) -> &str {
    let text = text.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(text, |(_, name)| name).trim_start();
    let end = ["|", " (", " [", " <", " *", " #"].iter().filter_map(|mark| text.find(mark)).min();
    &text[..end.unwrap_or(text.len())]
}

/// Without the `+` of a foil, or quotation marks.
pub(super) fn unadorned(name: &str) -> &str {
    let name = name.trim_end_matches([' ', '+']);
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}
