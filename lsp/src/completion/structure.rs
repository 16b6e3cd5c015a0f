//! What can begin a line: a card, a definition, a block or a label. And the lines of a card's heading.

use cardwright_check::Library;
use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::vocabulary::{self, Class, Entry};
use cardwright_dsl::{Code, print};
use cardwright_ir::{Colors, Types};
use tower_lsp::lsp_types::CompletionItemKind as ItemKind;

use super::fit::Rank;
use super::trial::{Draft, Trial};
use super::{Offer, Wanted};

/// A whole card of each kind, after its name. `${…}` marks what the author will change.
const CARDS: [(&str, &str); 9] = [
    ("creature", "${1 G}\nCreature ${Elf}\n${2/2}"),
    ("instant", "${R}\nInstant\nSpell\nTarget: ${any target}\nResolve: ${this deals 2 damage to target}"),
    ("sorcery", "${2 U}\nSorcery\nSpell\nResolve: ${draw 2 cards}"),
    ("enchantment", "${2 W}\nEnchantment\nStatic Ability\nEffect: ${creatures you control get +0/+1}"),
    ("Aura", "${G}\nEnchantment Aura\nEnchant ${creature}\nStatic Ability\nEffect: ${enchanted creature gets +1/+1}"),
    ("artifact", "${3}\nArtifact\nActivated Ability\nCost: ${2, tap}\nResolve: ${you gain 1 life}"),
    ("Equipment", "${1}\nArtifact Equipment\nEquip ${2}\nStatic Ability\nEffect: ${equipped creature gets +1/+0}"),
    ("land", "no cost\nLand\nActivated Ability\nCost: tap\nResolve: add ${C}"),
    (
        "planeswalker",
        "${2 B B}\nLegendary Planeswalker\nLoyalty: ${3}\nActivated Ability\nCost: ${[+1]}\nResolve: ${you gain 2 life}",
    ),
];

/// Whole cards and definitions.
pub(super) fn items() -> Vec<Offer> {
    let card = |(kind, lines): (&str, &str)| {
        let offer = Offer::new(format!("New {kind}"), ItemKind::SNIPPET, Rank::Possible);
        offer.inserting(format!("${{Name}}\n{lines}"))
    };
    let definitions = rows(Class::Block).filter(|row| row.word.starts_with("Define "));
    let definition = |row: &Entry| described(row, row.word.into(), Rank::Rare).inserting(template(row.example));
    CARDS.into_iter().map(card).chain(definitions.map(definition)).collect()
}

/// The blocks and fields that the checker would accept on this line.
pub(super) fn members(draft: &Draft<'_>, start: usize, in_bullet: bool, is_wanted: Wanted<'_>) -> Vec<Offer> {
    let margin = draft.section[..start].rsplit('\n').next().unwrap_or_default().replace('-', " ");
    // What follows is left out, since a new block would take it for its own.
    let trial = draft.up_to(start);
    let accepts = |lines: &str| {
        let error = trial.error(&lines.replace('\n', &format!("\n{margin}")));
        error.is_none_or(|error| {
            let is_out_of_place = matches!(error.code, Code::Misplaced | Code::UnknownField | Code::BadSize);
            !is_out_of_place && error.fix.is_none()
        })
    };
    let mut offers = Vec::new();
    // A card's size and loyalty are checked only once its blocks are right.
    let heading_end = draft.section.match_indices('\n').nth(2).map(|(newline, _)| newline + 1);
    let suits_types = |line: &str| {
        let size = heading_end.and_then(|end| draft.section[end..].lines().next()).filter(|size| size.contains('/'));
        let end = heading_end.map(|end| end + size.map_or(0, |size| size.len() + 1)).filter(|&end| end <= start);
        let error = end.and_then(|end| Trial::new(draft.library, &draft.section[..end], "").error(line));
        error.is_none_or(|error| error.code != Code::BadSize)
    };
    let rows = |class| rows(class).filter(|row| is_wanted(row.word));
    for row in rows(Class::Field) {
        let label = format!("{}:", row.word);
        let sample = row.example.lines().find(|line| line.starts_with(&label));
        if sample.is_none_or(|sample| accepts(sample) && (row.word != "Loyalty" || suits_types(sample))) {
            let rank = match row.word {
                "Color" | "Layout" | "Text" | "Todo" => Rank::Likely,
                _ => Rank::Named,
            };
            offers.push(described(row, label.clone(), rank).inserting(format!("{label} ")));
        }
    }
    for row in rows(Class::Block).filter(|row| !row.word.starts_with("Define ") && !in_bullet) {
        let has_value = row.example.starts_with(row.word);
        let sample = if has_value { row.example.to_owned() } else { format!("{}\n{}", row.word, row.example) };
        if accepts(&sample) {
            offers.push(described(row, row.word.into(), Rank::Likely).inserting(template(&sample)));
        }
    }
    offers
}

fn rows(class: Class) -> impl Iterator<Item = &'static Entry> {
    vocabulary::entries().filter(move |entry| entry.class == class)
}

fn described(row: &Entry, label: String, rank: Rank) -> Offer {
    let kind = if row.class == Class::Field { ItemKind::FIELD } else { ItemKind::SNIPPET };
    Offer::new(label, kind, rank).explained(row.signature, row.help)
}

/// An example, with each value marked as the author's to change.
fn template(example: &str) -> String {
    let line =
        |line: &str| line.split_once(": ").map_or(line.to_owned(), |(label, value)| format!("{label}: ${{{value}}}"));
    example.lines().map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn mana_cost() -> Vec<Offer> {
    let symbols = ["W", "U", "B", "R", "G", "C", "X", "1", "2", "3"];
    symbols.map(|symbol| Offer::new(symbol, ItemKind::CONSTANT, Rank::Likely)).into()
}

/// Types, and the subtypes that the types already written can carry.
pub(super) fn types(before: &str, library: &Library) -> Vec<Offer> {
    let written: Vec<&str> = before.split_whitespace().collect();
    let types: Types = written.iter().filter_map(|word| Types::from_word(&word.to_lowercase())).collect();
    let mut offers = Vec::new();
    if written.iter().all(|word| library.subtype(word).is_none()) {
        let rest = (Types::all() - types).words();
        offers.extend(rest.map(|word| Offer::new(print::capitalized(word), ItemKind::CLASS, Rank::Likely)));
    }
    let subtypes = library.subtypes().into_iter();
    let carried =
        subtypes.filter(|(name, kind)| kind.carriers().intersects(types) && !written.contains(&name.as_str()));
    offers.extend(carried.map(|(name, _)| Offer::new(name.as_str(), ItemKind::CLASS, Rank::Possible)));
    offers
}

/// The values of a field that has a few fixed ones.
pub(super) fn choices(line: &SourceLine<'_>, before: &str) -> Vec<Offer> {
    let label = line.label.map_or("", |label| label.text);
    let signature = vocabulary::rows_of(label).next().map_or("", |row| row.signature);
    let words: Vec<&str> = match signature.split_once(": ").map_or("", |(_, value)| value) {
        "COLORS" => Colors::all().words().collect(),
        value if value.contains("TYPE") && before.contains('(') && before.trim_end().ends_with(':') => {
            cardwright_dsl::outline::parameter_types().collect()
        }
        value if value.contains(" | ") && before.is_empty() => value.split(" | ").collect(),
        _ => Vec::new(),
    };
    words.into_iter().map(|word| Offer::new(word, ItemKind::ENUM_MEMBER, Rank::Likely)).collect()
}
