//! Forge's editions: a set's name and code, its cards' numbers, rarities and artists, and the subtypes that it invents.

use std::collections::{BTreeSet, HashMap};

use cardwright_files::name_key;

use super::printings::Printings;
use super::{Input, STANDARD, filled, pattern, some_of, tidy_lines};

/// The sections that list subtypes, and the heading that declares each.
const SUBTYPES: [(&str, &str); 7] = [
    ("creaturetypes", "Creature Types"),
    ("artifacttypes", "Artifact Types"),
    ("enchantmenttypes", "Enchantment Types"),
    ("landtypes", "Land Types"),
    ("spelltypes", "Spell Types"),
    ("walkertypes", "Planeswalker Types"),
    ("battletypes", "Battle Types"),
];

#[derive(Default)]
pub struct Edition {
    code: String,
    name: String,
    /// By the key of each card's name.
    cards: HashMap<String, Listing>,
    /// Each with its heading.
    subtypes: Vec<(&'static str, String)>,
}

struct Listing {
    name: String,
    number: String,
    rarity: String,
    artist: String,
    /// Whether it is under `[cards]`, and not among the promotional or other printings.
    is_main: bool,
}

pub fn recognizes(text: &str) -> bool {
    text.lines().take(20).any(|line| line.trim().eq_ignore_ascii_case("[metadata]"))
}

pub fn read(text: &str) -> Edition {
    let (mut edition, mut section) = (Edition::default(), String::new());
    for line in tidy_lines(text).iter().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            section = name.trim().to_lowercase();
        } else if let Some((key, value)) = line.split_once('=').filter(|_| section == "metadata") {
            match key.trim().to_lowercase().as_str() {
                "code" => edition.code = value.trim().into(),
                "name" => edition.name = value.trim().into(),
                _ => {}
            }
        } else if let Some((_, heading)) = SUBTYPES.iter().find(|(name, _)| *name == section) {
            edition.subtypes.extend(line.split(':').next().and_then(filled).map(|word| (*heading, word)));
        } else if let Some(found) =
            pattern!(r"^(?:(\S*\d\S*) +)?([A-Z]) +([^@$|]+)(?:@([^$]*))?(?:\$.*)?$").captures(line)
        {
            let [number, rarity, name, artist] =
                [1, 2, 3, 4].map(|group| found.get(group).map_or("", |it| it.as_str()).trim().to_owned());
            let (key, is_main) = (name_key(&name), section == "cards");
            if edition.cards.get(&key).is_none_or(|earlier| is_main && !earlier.is_main) {
                edition.cards.insert(key, Listing { name, number, rarity, artist, is_main });
            }
        }
    }
    edition
}

/// Gives each card what the first edition that lists it says.
pub fn apply(editions: &[Edition], input: &mut Input) {
    let (mut printings, mut scripted, mut listed) = (Printings::default(), BTreeSet::new(), 0);
    for record in input.entries.iter_mut().flatten() {
        let key = name_key(&record.name());
        if let Some((edition, listing)) = editions.iter().find_map(|edition| Some((edition, edition.cards.get(&key)?)))
        {
            record.rarity = printings.rarity(&listing.rarity);
            record.number = printings.number(&listing.number);
            record.faces.iter_mut().for_each(|face| face.artist = filled(&listing.artist));
            printings.set(&edition.code, &edition.name);
            listed += 1;
        }
        scripted.insert(key);
    }
    printings.finish(input);
    // An edition among all of Forge's cards does not name them all.
    if listed * 2 < scripted.len() {
        input.edition = Default::default();
    }
    let reprints = editions.iter().flat_map(|edition| &edition.cards).filter(|(key, _)| !scripted.contains(*key));
    let reprints: BTreeSet<&str> = reprints.map(|(_, listing)| listing.name.as_str()).collect();
    if !reprints.is_empty() {
        input
            .remarks
            .push(format!("Cards that an edition lists, and that have no script here: {}.", some_of(&reprints)));
    }
    let is_new = |word: &str| {
        word.chars().all(char::is_alphabetic) && !STANDARD.has_subtype(word) && !STANDARD.is_rules_word(word)
    };
    let subtypes: BTreeSet<_> =
        editions.iter().flat_map(|edition| &edition.subtypes).filter(|(_, word)| is_new(word)).collect();
    input.definitions.extend(subtypes.into_iter().map(|(heading, word)| format!("Define {heading}: {word}\n")));
}
