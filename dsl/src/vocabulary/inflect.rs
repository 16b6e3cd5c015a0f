//! English endings.

use crate::as_written;

/// Verbs with their third person and their past, where the usual rules fail.
const IRREGULAR_VERBS: &[(&str, &str, &str)] = &[
    ("be", "is", "was"),
    ("become", "becomes", "became"),
    ("begin", "begins", "began"),
    ("beginning", "beginning", "beginning"),
    ("cast", "casts", "cast"),
    ("choose", "chooses", "chose"),
    ("come", "comes", "came"),
    ("commit", "commits", "committed"),
    ("control", "controls", "controlled"),
    ("cost", "costs", "cost"),
    ("deal", "deals", "dealt"),
    ("do", "does", "did"),
    ("draw", "draws", "drew"),
    ("fight", "fights", "fought"),
    ("flip", "flips", "flipped"),
    ("get", "gets", "got"),
    ("go", "goes", "went"),
    ("have", "has", "had"),
    ("keep", "keeps", "kept"),
    ("leave", "leaves", "left"),
    ("lose", "loses", "lost"),
    ("pay", "pays", "paid"),
    ("put", "puts", "put"),
    ("skip", "skips", "skipped"),
    ("spend", "spends", "spent"),
    ("stop", "stops", "stopped"),
    ("take", "takes", "took"),
    ("tap", "taps", "tapped"),
    ("untap", "untaps", "untapped"),
    ("win", "wins", "won"),
];

const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("Cyclops", "Cyclopes"),
    ("Dwarf", "Dwarves"),
    ("Elf", "Elves"),
    ("Fungus", "Fungi"),
    ("Hero", "Heroes"),
    ("Homunculus", "Homunculi"),
    ("Locus", "Loci"),
    ("Mouse", "Mice"),
    ("Ox", "Oxen"),
    ("Pegasus", "Pegasi"),
    ("Werewolf", "Werewolves"),
    ("Wolf", "Wolves"),
];

const SAME_IN_PLURAL: &[&str] = &[
    "Aetherborn",
    "Aurochs",
    "Bison",
    "Eldrazi",
    "Elk",
    "Equipment",
    "Fish",
    "Jellyfish",
    "Kavu",
    "Kithkin",
    "Kor",
    "Merfolk",
    "Moonfolk",
    "Myr",
    "Nephilim",
    "Plains",
    "Samurai",
    "Sheep",
    "Slith",
    "Starfish",
    "Thalakos",
    "Treefolk",
    "Urza's",
    "Zubera",
    "damage",
    "life",
    "mana",
];

/// The plural of a noun or subtype: `Elves`, `abilities`, `card types`.
pub fn plural(noun: &str) -> String {
    let noun = &*as_written(noun);
    match IRREGULAR_PLURALS.iter().find(|(singular, _)| *singular == noun) {
        Some((_, plural)) => (*plural).to_owned(),
        None if SAME_IN_PLURAL.contains(&noun) => noun.to_owned(),
        None => with_s(noun),
    }
}

/// The form of a verb after `it`: `deals`, `is dealt`, `looks at`.
pub fn third_person(verb: &str) -> String {
    conjugate(verb, |word| irregular(word).map_or_else(|| with_s(word), |forms| forms.1.to_owned()))
}

/// The past of a verb, after `it`: `dealt`, `was dealt`, `looked at`.
pub fn past(verb: &str) -> String {
    conjugate(verb, |word| match (irregular(word), stem_before_y(word)) {
        (Some(forms), _) => forms.2.to_owned(),
        (None, Some(stem)) => format!("{stem}ied"),
        (None, None) => format!("{}ed", word.trim_end_matches('e')),
    })
}

fn irregular(word: &str) -> Option<&'static (&'static str, &'static str, &'static str)> {
    IRREGULAR_VERBS.iter().find(|forms| forms.0 == word)
}

/// Changes the one word of a phrase that takes endings.
fn conjugate(verb: &str, change: impl Fn(&str) -> String) -> String {
    let verb = &*as_written(verb);
    match verb.split_once(' ') {
        Some(("there", rest)) => format!("there {}", change(rest)),
        Some((first, rest)) => format!("{} {rest}", change(first)),
        None => change(verb),
    }
}

fn stem_before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u']))
}

fn with_s(word: &str) -> String {
    match stem_before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if word.ends_with(['s', 'x', 'z']) || word.ends_with("ch") || word.ends_with("sh") => format!("{word}es"),
        None => format!("{word}s"),
    }
}
