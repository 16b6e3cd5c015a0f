//! Whether a qualifier after a list is of all its items, or only of the last.

use cardwright_grammar::ast::*;

use super::modifier::Addition;
use crate::read::tree::*;

/// The words of qualifiers that only some things can fit, and those things. A Vehicle has a size and keywords (301.7).
const FITS: [(&str, &[&str]); 3] = [
    (
        "power, toughness, base power, base toughness, attack, attacking, block, blocking, blocked, blocked by, \
        become blocked, unblocked, banding, deathtouch, defender, double strike, fear, first strike, flanking, flying, \
        haste, horsemanship, infect, intimidate, landwalk, lifelink, menace, prowess, reach, shadow, skulk, toxic, \
        trample, vigilance",
        &["creature", "Vehicle"],
    ),
    ("loyalty", &["planeswalker"]),
    ("attached to", &["Aura", "Equipment", "Fortification"]),
];

/// The last item of the noun's list, if the qualifier can describe it and not the others: in `artifact, enchantment,
/// or creature with flying`, only the creature flies.
pub fn only_item_for<'a>(qualifier: &Addition, noun: &'a mut Noun) -> Option<&'a mut Descriptor> {
    let (last, others) = noun.words.iter_mut().find_map(|word| match word {
        Descriptor::Joined(Joiner::Or, items) => items.split_last_mut(),
        _ => None,
    })?;
    let is = |item: &Descriptor, kinds: &[&str]| kinds.iter().any(|kind| has_word(&Noun::bare([item.clone()]), kind));
    let mut words = Vec::new();
    match qualifier {
        Addition::Modifier(modifier) => of_modifier(modifier, &mut words),
        Addition::Word(word) => of_descriptor(word, &mut words),
    }
    let is_apart = |(theirs, kinds): &(&str, &[&str])| {
        let is_theirs =
            |word: &&str| theirs.split(", ").any(|it| it == *word || word.ends_with("walk") && it == "landwalk");
        words.iter().any(is_theirs) && is(last, kinds) && others.iter().any(|other| !is(other, kinds))
    };
    // Nobody controls a player.
    let players = ["player", "opponent"];
    let is_of_objects = matches!(qualifier, Addition::Modifier(Modifier::Relative { .. }));
    let follows_players = !is(last, &players) && others.iter().all(|other| is(other, &players));
    (FITS.iter().any(is_apart) || is_of_objects && follows_players).then_some(last)
}

/// Gathers the words that say what a modifier tests.
fn of_modifier<'a>(modifier: &'a Modifier, words: &mut Vec<&'a str>) {
    match modifier {
        Modifier::Link { word, object } if matches!(word.as_str(), "with" | "without") => match &object.kind {
            TermKind::Keywords(_, keywords) => words.extend(keywords.iter().map(|keyword| keyword.name.as_str())),
            _ => words.push(head(object)),
        },
        Modifier::Link { word, .. } => words.push(word.as_str()),
        Modifier::That(phrase) => words.push(phrase.verb.as_str()),
        Modifier::Relative { .. } | Modifier::Measure(_) => {}
    }
}

fn of_descriptor<'a>(descriptor: &'a Descriptor, words: &mut Vec<&'a str>) {
    match descriptor {
        Descriptor::Word { word, .. } => words.push(word.as_str()),
        Descriptor::Joined(_, parts) => parts.iter().for_each(|part| of_descriptor(part, words)),
        Descriptor::Non(inner) => of_descriptor(inner, words),
        Descriptor::Group(term) => {
            term.as_noun().iter().flat_map(|noun| &noun.modifiers).for_each(|it| of_modifier(it, words));
        }
        Descriptor::Size(_) => {}
    }
}
