//! A set's own ability words, which have no rules (207.2c), told from its keywords by how all its cards use them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::layouts::text;
use super::{Input, STANDARD, filled, pattern};
use crate::record::{Entry, Face, Rules};

/// What can stand before a dash and a whole ability, and does have rules.
const KEYWORDS_BEFORE_A_DASH: [&str; 11] = [
    "Boast",
    "Companion",
    "Exhaust",
    "Forecast",
    "Max speed",
    "Power-up",
    "Prize",
    "Solved",
    "To solve",
    "Visit",
    "Tiered",
];
/// How the abilities begin that no keyword takes as its cost.
const OPENINGS: [&str; 11] = [
    "When ",
    "Whenever ",
    "At the beginning ",
    "If ",
    "As long as ",
    "This ",
    "~ ",
    "CARDNAME",
    "During ",
    "Then if ",
    "As ",
];
/// On this many cards, a keyword would have its reminder at least once.
const MANY_USES: usize = 3;

/// How one word is used.
#[derive(Default)]
struct Uses {
    all: usize,
    before_an_opening: usize,
    /// With a dash that is set close, as before a keyword's cost.
    before_a_cost: usize,
    /// With a reminder that nothing else accounts for.
    reminded: usize,
    /// Whether any text says what it means, or refers to the abilities that have it.
    is_spoken_of: bool,
}

/// `Ebb`, the dash and the rest, in `Ebb — Whenever you draw a card, …`.
fn parts(line: &str) -> Option<(&str, &str, &str)> {
    let found = pattern!(r"^[*_]*([A-Z][^\s—–(){}:.,*_\d]*(?: [^\s—–(){}:.,*_\d]+){0,3}?)[*_]*( ?[—–] ?| - )(\S.*)$")
        .captures(line)?;
    let [word, dash, rest] = [1, 2, 3].map(|group| found.get(group).map_or("", |it| it.as_str()));
    let is_name = word.contains(char::is_lowercase)
        && !word.to_lowercase().contains("choose")
        && !KEYWORDS_BEFORE_A_DASH.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        && !STANDARD.starts_with_keyword(&word.to_lowercase());
    is_name.then_some((word, dash, rest))
}

fn reminder(line: &str) -> Option<&str> {
    line.find('(').map(|start| &line[start..])
}

/// `italic` are the words that some card has in italics.
pub fn take_out(input: &mut Input, italic: &BTreeSet<String>) {
    let faces: Vec<&Face> = input.entries.iter().flatten().flat_map(|record| &record.faces).collect();
    let lines = || faces.iter().flat_map(|&face| text(face).lines().map(move |line| (face, line)));
    let mut headings: HashMap<&str, BTreeSet<Option<&str>>> = HashMap::new();
    for (_, line) in lines() {
        if let Some(reminder) = reminder(line) {
            headings.entry(reminder).or_default().insert(parts(line).map(|it| it.0));
        }
    }
    let mut words: BTreeMap<&str, Uses> = BTreeMap::new();
    let mut kept = BTreeSet::new();
    for (face, line) in lines() {
        let Some((word, dash, rest)) = parts(line) else { continue };
        let uses = words.entry(word).or_default();
        let has_opening = OPENINGS.iter().chain([&face.name.as_str()]).any(|opening| rest.starts_with(opening));
        let is_its_own = |reminder: &&str| {
            headings[*reminder].len() == 1
                && !reminder.starts_with("(To ")
                && STANDARD.check_brackets(rest, &face.name, &face.types, text(face)).is_err()
        };
        uses.all += 1;
        uses.before_an_opening += usize::from(has_opening);
        uses.before_a_cost += usize::from(!has_opening && !dash.contains(' '));
        if let Some(reminder) = reminder(line).filter(is_its_own) {
            uses.reminded += 1;
            uses.is_spoken_of |= reminder.to_lowercase().contains(&word.to_lowercase());
            kept.insert(line.to_owned());
        }
    }
    let all_text = faces.iter().map(|face| text(face).to_lowercase()).collect::<Vec<_>>().join("\n");
    let is_ability_word = |(word, uses): &(&str, Uses)| {
        let is_declared = input.keywords.iter().any(|it| it.name.eq_ignore_ascii_case(word) && !it.reminder.is_empty());
        let has_rules = is_declared
            || uses.is_spoken_of
            || uses.reminded * 3 >= uses.all
            || all_text.contains(&format!("{} abilit", word.to_lowercase()));
        let is_common = uses.all >= MANY_USES && uses.reminded + uses.before_a_cost == 0;
        !has_rules && (italic.contains(*word) || uses.before_an_opening > 0 || is_common)
    };
    let words: BTreeSet<String> = words.into_iter().filter(is_ability_word).map(|(word, _)| word.to_owned()).collect();

    for face in input.entries.iter_mut().flatten().flat_map(|record| &mut record.faces) {
        let Rules::Printed(text) = &mut face.rules else { continue };
        let line = |line| match parts(line).filter(|(word, ..)| words.contains(*word) && !kept.contains(line)) {
            Some((word, _, ability)) => {
                face.ability_words.push((ability.to_owned(), word.to_owned()));
                ability
            }
            None => line,
        };
        *text = text.lines().map(line).collect::<Vec<_>>().join("\n");
    }
}

/// Gives back each word that has a definition after all, and returns a remark on the others.
pub fn keep_defined(entries: &mut [Entry], is_defined: impl Fn(&str) -> bool) -> Option<String> {
    let mut words = BTreeSet::new();
    for face in entries.iter_mut().flatten().flat_map(|record| &mut record.faces) {
        let Rules::Printed(text) = &mut face.rules else { continue };
        for (ability, word) in face.ability_words.extract_if(.., |(_, word)| is_defined(&word.to_lowercase())) {
            let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
            if let Some(line) = lines.iter_mut().find(|line| **line == ability) {
                *line = format!("{word} — {ability}");
            }
            *text = lines.join("\n");
        }
        words.extend(face.ability_words.iter().map(|(_, word)| word.clone()));
    }
    let words = filled(&Vec::from_iter(words).join(", "))?;
    Some(format!("Taken for ability words, which have no rules of their own: {words}."))
}
