//! A reminder with stand-ins for its arguments, which are values that no card has.

use super::mention::{Slot, Usage};
use super::wording::with_all_named;
use super::words::number;
use crate::library::Library;
use crate::patterns::{naming, pattern, rewritten};

pub const NUMBER: &str = "97";
pub const COST: &str = "{96}";
pub const QUALITY: &str = "Brushwagg";
/// How many of the places where an argument may be are tried in every combination.
const MOST_PLACES: usize = 4;

/// The ways that a reminder could hold the arguments of its card, the likeliest first.
pub fn templates(usage: &Usage, reminder: &str, library: &Library) -> Vec<String> {
    usage.arguments.iter().fold(vec![reminder.into()], |all, (slot, argument)| {
        let each = |text: &String| match slot {
            Slot::Number => with_number(text, argument),
            Slot::Cost => with_cost(text, argument, &usage.name),
            Slot::Quality => vec![with_quality(text, argument, library)],
            Slot::Things => vec![text.clone()],
        };
        all.iter().flat_map(each).collect()
    })
}

/// A place in a text, and what can stand there.
type Place = (std::ops::Range<usize>, String);

/// The text with each choice of one or more of the places filled, the most first.
fn combinations(text: &str, places: &[Place]) -> Vec<String> {
    let places = &places[..places.len().min(MOST_PLACES)];
    let mut choices: Vec<usize> = (1..1 << places.len()).collect();
    choices.sort_by_key(|choice| std::cmp::Reverse(choice.count_ones()));
    let filled = |choice: usize| {
        let mut text = text.to_owned();
        for (_, (range, words)) in places.iter().enumerate().rev().filter(|(index, _)| choice >> index & 1 == 1) {
            text.replace_range(range.clone(), words);
        }
        text
    };
    choices.into_iter().map(filled).collect()
}

fn with_number(text: &str, argument: &str) -> Vec<String> {
    let is_it = |word: &str| word == argument || number(word).is_some_and(|number| number.to_string() == argument);
    let word = |found: regex_lite::Captures| {
        let (whole, size) = (found.get(0)?, found.get(1).map(|size| size.as_str()));
        let filled =
            match size {
                // A +1/+1 counter is a kind, and no amount.
                Some(_) if text[whole.end()..].starts_with(" counter") => return None,
                Some(size) => pattern!(r"\w+").replace_all(size, |part: &regex_lite::Captures| {
                    if is_it(&part[0]) { NUMBER.to_owned() } else { part[0].to_owned() }
                }),
                None => {
                    Some(NUMBER).filter(|_| is_it(whole.as_str()) && !text[whole.end()..].starts_with(" of "))?.into()
                }
            };
        filled.contains(NUMBER).then(|| (whole.range(), filled.into_owned()))
    };
    let places: Vec<Place> = pattern!(r"([+-]?\w+/[+-]?\w+)|\w+").captures_iter(text).filter_map(word).collect();
    if argument != "1" {
        return combinations(text, &places);
    }
    // `a card` hides a 1.
    let single = pattern!(r"\b(?:an?|(the top)) ((?:[\w/+-]+ ){0,8}?(?:counter|token)|card|permanent)\b");
    let counted = single.captures_iter(text).filter_map(|found| {
        let lead = found.get(1).map_or("", |_| "the top ");
        let is_one_noun = !pattern!(r"\b(an?|on|with|to|that)\b").is_match(&found[2]);
        is_one_noun.then_some((found.get(0)?.range(), format!("{lead}{NUMBER} {}s", &found[2])))
    });
    let counted: Vec<Place> = counted.collect();
    let is_apart = |place: &&Place| !counted.iter().any(|(range, _)| range.contains(&place.0.start));
    let mut likeliest: Vec<Place> = places.iter().filter(is_apart).chain(&counted).cloned().collect();
    likeliest.sort_by_key(|(range, _)| range.start);
    [combinations(text, &likeliest), combinations(text, &places)].concat()
}

fn with_cost(text: &str, argument: &str, name: &str) -> Vec<String> {
    let is_whole = |found: &regex_lite::Match| {
        let joins = |letter: char| letter.is_alphanumeric() || "{}/+".contains(letter);
        !text[..found.start()].ends_with(joins) && !text[found.end()..].starts_with(joins)
    };
    let forms = [argument.to_owned(), braced(argument)].map(|form| naming("NAME", &form));
    let mut places: Vec<Place> = forms
        .iter()
        .flat_map(|form| form.find_iter(text))
        .filter(is_whole)
        .map(|it| (it.range(), COST.into()))
        .collect();
    places.sort_by_key(|(range, _)| range.start);
    places.dedup();
    // A reminder that calls the cost by its name has no need to spell it out.
    named_cost(name).is_match(text).then(|| text.to_owned()).into_iter().chain(combinations(text, &places)).collect()
}

/// `its rush cost`
fn named_cost(name: &str) -> regex_lite::Regex {
    naming(
        r"\b(?:(?:[Ii]ts|[Tt]he|[Tt]his|their|this \w+'s|CARDNAME's) (?:\w+ )?NAME|[Tt]his) cost\b",
        name.rsplit(' ').next().unwrap_or(name),
    )
}

fn with_quality(text: &str, argument: &str, library: &Library) -> String {
    let singular = library.singular(argument);
    let plural = naming(r"\bNAME\b", &cardwright_dsl::vocabulary::plural(&singular));
    let text = plural.replace_all(text, format!("{QUALITY}s"));
    let one = naming(r"\b([Tt]his )?NAME\b", &singular);
    let of_others =
        |found: &regex_lite::Captures| if found.get(1).is_some() { found[0].into() } else { QUALITY.to_owned() };
    one.replace_all(&text, of_others).into_owned()
}

/// A template or a reminder as a card with these arguments would have it.
pub fn filled(template: &str, usage: &Usage, library: &Library) -> String {
    usage.arguments.iter().fold(template.into(), |text: String, (slot, argument)| match slot {
        Slot::Number => text.replace(NUMBER, argument),
        Slot::Cost => named_cost(&usage.name).replace_all(&text, COST).replace(COST, &braced(argument)),
        Slot::Quality => {
            let singular = library.singular(argument);
            text.replace(&format!("{QUALITY}s"), &cardwright_dsl::vocabulary::plural(&singular))
                .replace(QUALITY, &singular)
        }
        Slot::Things => text,
    })
}

/// `1R` as `{1}{R}`. Any other cost stays as it is.
fn braced(cost: &str) -> String {
    if pattern!(r"^\d*[WUBRGC]*$").is_match(cost) { rewritten!(cost, r"\d+|[A-Z]" => "{$0}") } else { cost.into() }
}

/// The words of a reminder, without what changes with the number or the type of its card.
pub fn gist(text: &str) -> Vec<String> {
    let text = rewritten!(with_all_named(text).to_lowercase(),
        r"[{}]" => "",
        r"\bthe top card\b" => "the top 1 card",
        r" the battlefield\b" => "",
        // With one card, `any number of them` is put as a choice.
        r"(top 1 card of your library)\. you may put (?:that card|it) (on the bottom|into your graveyard)(?: of your library)?\.$" => "$1, then put any number of them $2 and the rest on top in any order.",
        r"\b(on the bottom|on top) of your library" => "$1",
        r"\bwhenever\b" => "when",
    );
    let word = |word: &str| match word {
        "a" | "an" => "1".into(),
        "them" | "they" => "it".into(),
        _ => number(word).map_or_else(|| word.trim_end_matches('s').into(), |number| number.to_string()),
    };
    text.split([' ', ',', '.']).filter(|word| !word.is_empty()).map(word).collect()
}

/// Whether a reminder is another one with no more than some small words changed.
pub fn is_retelling(text: &str, of: &str, name: &str) -> bool {
    let small = pattern!(
        r"^(1|the|it|it'|they're|their|your?|cardname|cardname'|that|thi|those|creature|player|card|with|and|then|to|of|on|i|are|ha|have)$"
    );
    let content = |text: &str| {
        let mut words = gist(text);
        words.retain(|word| !small.is_match(word) && !name.split(' ').any(|own| own.trim_end_matches('s') == word));
        words
    };
    content(text) == content(of)
}

/// A script or a reminder, with the names of the parameters in the places of the stand-ins.
pub fn with_parameters(text: &str) -> String {
    rewritten!(text, r"\{96\}|\b96\b" => "price", r"\b97\b" => "N", r"\bBrushwagg(s?)\b" => "kind$1")
}
