//! The words that follow `is:` and `has:`.

use cardwright_ir::{Face, Illustration, Layout, ManaCost, Pip, Types};

use crate::Entry;
use crate::mechanics::Kind;
use crate::text::{folded, without_reminders};

type Quality = fn(&Entry) -> bool;

pub(super) const IS: &[(&str, Quality)] = &[
    ("finished", |it| it.unfinished.is_none()),
    ("unfinished", |it| it.unfinished.is_some()),
    ("permanent", |it| it.types().intersects(Types::PERMANENT)),
    ("spell", is_spell),
    ("historic", |it| it.types().intersects(Types::ARTIFACT | Types::LEGENDARY) || has_subtype(it, &["Saga"])),
    ("party", |it| is_creature(it) && has_subtype(it, &["Cleric", "Rogue", "Warrior", "Wizard"])),
    ("outlaw", |it| has_subtype(it, &["Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"])),
    ("commander", is_commander),
    ("modal", |it| it.card.faces.iter().any(|face| face.text.contains("\n•") || face.text.contains("\n+ {"))),
    ("vanilla", |it| is_creature(it) && paragraphs(it).is_empty()),
    ("frenchvanilla", is_french_vanilla),
    ("bear", is_bear),
    ("hybrid", |it| has_pip(it, |pip| matches!(pip, Pip::OrTwo(_)) || kinds_of_mana(pip) > 1)),
    ("phyrexian", |it| has_pip(it, |pip| matches!(pip, Pip::OrLife(_)))),
    ("split", |it| it.card.layout == Layout::Split),
    ("flip", |it| it.card.layout == Layout::Flip),
    ("transform", |it| it.card.layout == Layout::Transforming),
    ("tdfc", |it| it.card.layout == Layout::Transforming),
    ("mdfc", |it| it.card.layout == Layout::Modal),
    ("dfc", |it| matches!(it.card.layout, Layout::Transforming | Layout::Modal | Layout::Meld)),
    ("meld", |it| it.card.layout == Layout::Meld),
    ("adventure", |it| it.card.layout == Layout::Adventure),
    ("omen", |it| it.card.layout == Layout::Omen),
    ("prepare", |it| it.card.layout == Layout::Preparation),
    ("leveler", |it| it.mechanics().iter().any(|mechanic| mechanic.name == "level up")),
    ("saga", |it| has_subtype(it, &["Saga"])),
    ("class", |it| has_subtype(it, &["Class"])),
    ("case", |it| has_subtype(it, &["Case"])),
    ("room", |it| has_subtype(it, &["Room"])),
];

pub(super) const HAS: &[(&str, Quality)] = &[
    ("art", |it| illustrations(it).any(|own| own.art.is_some())),
    ("artist", |it| illustrations(it).any(|own| own.artist.is_some())),
    ("flavor", |it| illustrations(it).any(|own| own.flavor.is_some())),
    ("number", |it| it.card.number().is_some()),
    ("rarity", |it| it.card.rarity().is_some()),
    ("indicator", has_indicator),
];

fn illustrations(entry: &Entry) -> impl Iterator<Item = &Illustration> {
    (0..entry.card.faces.len()).map(|face| entry.card.illustration(face))
}

fn is_creature(entry: &Entry) -> bool {
    entry.types().contains(Types::CREATURE)
}

fn has_subtype(entry: &Entry, names: &[&str]) -> bool {
    entry.front().iter().flat_map(|face| &face.subtypes).any(|own| names.contains(&own.as_str()))
}

/// The back of a card that transforms is not cast.
fn is_spell(entry: &Entry) -> bool {
    let is_front_only = matches!(entry.card.layout, Layout::Transforming | Layout::Flip | Layout::Meld);
    let faces = if is_front_only { entry.front() } else { &entry.card.faces };
    faces.iter().any(|face| !face.types.is_empty() && !face.types.contains(Types::LAND))
}

/// Rule 903.3, and a Background, which can be a second commander (702.124k).
fn is_commander(entry: &Entry) -> bool {
    let has_size = entry.front().iter().any(|face| face.size.is_some());
    let can_lead = is_creature(entry)
        || has_subtype(entry, &["Vehicle", "Background"])
        || has_size && has_subtype(entry, &["Spacecraft"]);
    entry.types().contains(Types::LEGENDARY) && can_lead
        || entry.front().iter().any(|face| face.text.contains("can be your commander"))
}

fn is_bear(entry: &Entry) -> bool {
    let is_two_by_two = |face: &Face| face.size.as_ref().is_some_and(|size| size.to_string() == "2/2");
    is_creature(entry) && entry.mana_value() == 2 && entry.front().iter().any(is_two_by_two)
}

/// Its rules text, folded and without reminders.
fn paragraphs(entry: &Entry) -> Vec<String> {
    let lines = entry.card.faces.iter().flat_map(|face| face.text.lines());
    lines.map(|line| folded(without_reminders(line).trim())).filter(|line| !line.is_empty()).collect()
}

/// A creature with keywords, and no other ability.
fn is_french_vanilla(entry: &Entry) -> bool {
    let keywords = || entry.mechanics().iter().filter(|it| it.kind == Kind::Keyword);
    let is_keyword_line = |line: &String| {
        let is_sentence = line.contains(':') || line.ends_with(['.', '"']);
        // `Ward—Pay 2 life.` is one, and `Boast — {1}: …` is not.
        let is_cost = |rest: &str| rest.starts_with('-') && !rest.contains(':');
        keywords().filter_map(|it| line.strip_prefix(&it.name)).any(|rest| !is_sentence || is_cost(rest))
    };
    let paragraphs = paragraphs(entry);
    is_creature(entry) && !paragraphs.is_empty() && paragraphs.iter().all(is_keyword_line)
}

fn has_pip(entry: &Entry, test: fn(Pip) -> bool) -> bool {
    entry.card.faces.iter().flat_map(|face| &face.cost).flat_map(|cost| &cost.pips).copied().any(test)
}

fn kinds_of_mana(pip: Pip) -> usize {
    if let Pip::Mana(types) | Pip::OrLife(types) = pip { types.types().count() } else { 1 }
}

/// The second face of a flip card has the first one's cost (710.1c).
fn has_indicator(entry: &Entry) -> bool {
    let faces = if entry.card.layout == Layout::Flip { entry.front() } else { &entry.card.faces };
    faces.iter().any(|face| face.colors != face.cost.as_ref().map(ManaCost::colors).unwrap_or_default())
}
