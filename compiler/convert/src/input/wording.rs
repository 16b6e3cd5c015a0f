//! What designers write in place of Oracle's words, where it can mean nothing else.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::layouts::{is, is_spell, text};
use super::printings::with_own_name;
use super::{STANDARD, pattern};
use crate::record::Face;

/// Patterns of whole words, and what is printed. `SELF` is `this creature` or the like.
const REWORDINGS: &[(&str, &str)] = &[
    // Short forms.
    ("ETBs", "enters"),
    ("(EOT|eot)", "end of turn"),
    ("(CMC|cmc|MV)", "mana value"),
    ("LEGENDNAME", "CARDNAME"),
    (r"([Ss])ac (a|an|another|this|it|~|CARDNAME|two|three)", "${1}acrifice $2"),
    (
        r"([Cc]reates? an? \d+/\d+ (?:white|blue|black|red|green)(?: and [a-z]+)?(?: [A-Z][a-z]+)+)(?: token)?([.,]| with)",
        "$1 creature token$2",
    ),
    (
        r"([Cc]reates? (?:an?|one) (?:tapped )?(?:Treasure|Food|Clue|Blood|Map|Gold|Powerstone|Junk))([.,]| and| for)",
        "$1 token$2",
    ),
    (
        r"([Cc]reates? (?:\d|X|two|three|four|that many) (?:tapped )?(?:Treasure|Food|Clue|Blood|Map|Gold|Powerstone|Junk))s?([.,]| and| for)",
        "$1 tokens$2",
    ),
    // Spellings.
    ("([Cc])olour(s|less|ed)?", "${1}olor$2"),
    ("(mono|multi)-?colou?red", "${1}colored"),
    ("cant", "can't"),
    ("endstep", "end step"),
    ("([Ff]irst|[Dd]ouble)-?strike", "$1 strike"),
    ("it's (controller|owner|power|toughness|mana value)", "its $1"),
    ("its (owner|controller)s (hand|library|graveyard|control)", "its $1's $2"),
    ("their owners (hands|libraries|graveyards)", "their owners' $1"),
    // Other words for the same.
    ("([Uu]ntil) (?:the )?end of (?:the|this) turn", "$1 end of turn"),
    ("([Aa]t the) start of", "$1 beginning of"),
    ("(enters?) play", "$1"),
    (r"(\d+|X) or lower", "$1 or less"),
    (r"(\d+|X) or higher", "$1 or greater"),
    ("(counters?) onto", "$1 on"),
    (r"Place (\w+ \S+ counters? on)", "Put $1"),
    (r"(, |may |and |then )place (\w+ \S+ counters? on)", "${1}put $2"),
    (r"gain(s?) ([-+][\dX]+/[-+][\dX]+)( until)", "get$1 $2$3"),
    (
        r"get(s?) (flying|haste|trample|vigilance|lifelink|deathtouch|menace|reach|hexproof|indestructible|first strike|double strike)( until)",
        "gain$1 $2$3",
    ),
    ("once (?:a|per) turn", "once each turn"),
    ("only at sorcery speed", "only as a sorcery"),
    ("This (?:(?:ability |effect )?only triggers|(?:effect )?triggers only) once", "This ability triggers only once"),
    // `this` with no noun.
    (r"This (deals|gets|gains|has|can't|enters|attacks|doesn't)", "CAPITAL $1"),
    (
        r"((?:[Ww]hen|[Ww]henever|[Aa]s|[Ii]f|,|and|then) )this (enters|dies|attacks|blocks|deals|gets|gains|has|is|becomes|leaves|can't|fights)",
        "${1}SELF $2",
    ),
    (
        r"((?:[Ss]acrifice|[Ee]xile|[Tt]ransform|[Uu]ntap|[Tt]ap|[Rr]eturn|[Aa]ttach|[Dd]iscard|[Cc]ast|counters? on|counters? from) )this([.,:]| and| to| from)",
        "${1}SELF$2",
    ),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let whole = |words: &str| {
        let start =
            if words.starts_with("(^") || words.starts_with("((?:") || words.starts_with("(,") { "" } else { r"\b" };
        Regex::new(&format!("{start}{words}(?<next>[^A-Za-z]|$)")).expect("a sound pattern")
    };
    REWORDINGS.iter().map(|(words, _)| whole(words)).collect()
});

/// A paragraph in Oracle's words. One that can be read as it is stays so, as does a reminder that is known.
pub fn as_printed(line: &str, face: &Face) -> String {
    let whole = reworded(line, face);
    if whole == line && !pattern!(r"\(.*([Tt]hat (creature|permanent)|they pay)").is_match(line)
        || STANDARD.english(&face.name, &face.types, line).is_ok()
    {
        return line.to_owned();
    }
    match line.find('(').filter(|_| STANDARD.check_brackets(line, &face.name, &face.types, line).is_ok()) {
        Some(start) => reworded(&line[..start], face) + &line[start..],
        None => as_known_reminder(&whole, face).unwrap_or(whole),
    }
}

/// Magic Set Editor says `that creature` in the reminder of a keyword that is granted, where Oracle says `it`.
fn as_known_reminder(line: &str, face: &Face) -> Option<String> {
    let (rules, reminder) = line.split_at(line.find('(')?);
    let reminder = pattern!("([Tt])hat (?:creature|permanent)")
        .replace_all(reminder, |found: &Captures| if &found[1] == "T" { "It" } else { "it" });
    let line = format!("{rules}{}", reminder.replace("unless they pay ", "unless that player pays "));
    STANDARD.check_brackets(&line, &face.name, &face.types, &line).is_ok().then_some(line)
}

/// A legend can go by the last word of its name, as `Captain Vex` by `Vex`.
fn with_last_name(line: &str, face: &Face) -> String {
    let name = face.name.split(',').next().unwrap_or_default();
    let is_free = |word: &&str| {
        word.starts_with(char::is_uppercase)
            && !face.types.contains(word)
            && ![format!("named {word}"), format!("{word}, a legendary")].iter().any(|it| text(face).contains(it))
            && !STANDARD.has_subtype(word)
            && !STANDARD.is_rules_word(&word.to_lowercase())
    };
    let is_a_person = is(face, "legendary") && is(face, "creature") && !name.contains(" of ") && !line.contains(name);
    match name.rsplit_once(' ').map(|(_, last)| last).filter(|_| is_a_person).filter(is_free) {
        Some(last) if !line.contains('"') => with_own_name(line, last),
        _ => line.to_owned(),
    }
}

/// After `Create a token.` or `Tap target creature.`, a `this` that is not in quotes may be that thing.
fn follows_another_thing(before: &str) -> bool {
    let unquoted = before.rsplit('"').next().unwrap_or(before);
    pattern!(r"([Tt]arget|[Cc]reates?|[Ss]earch|[Rr]eveal) .*\. ").is_match(unquoted)
}

fn reworded(line: &str, face: &Face) -> String {
    let kinds = ["creature", "artifact", "enchantment", "land"];
    let kind = kinds.into_iter().find(|kind| is(face, kind) && !line.contains('"'));
    let noun = kind.unwrap_or(if is_spell(face) && !line.contains('"') { "spell" } else { "permanent" });
    let line = PATTERNS.iter().zip(REWORDINGS).fold(line.to_owned(), |line, (pattern, (_, printed))| {
        let rewrite = |found: &Captures| {
            let is_of_self = printed.contains("SELF") || printed.contains("CAPITAL");
            if is_of_self
                && !found[0].contains(" deals")
                && follows_another_thing(&line[..found.get(0).map_or(0, |it| it.start())])
            {
                return found[0].to_owned();
            }
            let mut words = String::new();
            let printed = printed.replace("SELF", &format!("this {noun}")).replace("CAPITAL", &format!("This {noun}"));
            found.expand(&format!("{printed}${{next}}"), &mut words);
            words
        };
        // A card's name can have any of these words.
        if pattern.is_match(&face.name) { line } else { pattern.replace_all(&line, rewrite).into_owned() }
    });
    with_last_name(&line, face)
}
