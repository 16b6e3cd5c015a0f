//! What can begin a line: a card, a definition, a block or a label. And the lines of a card's heading.

use cardwright_dsl::outline::{self, SourceLine};
use cardwright_dsl::print;
use cardwright_dsl::signatures::Block;
use cardwright_dsl::vocabulary::{self, Class, Entry, Signature, Value};
use cardwright_ir::{Colors, Types};
use tower_lsp::lsp_types::CompletionItemKind as ItemKind;

use super::Offer;
use super::catalog::{Catalog, Literal, Role, Word};
use super::draft::{Draft, Enclosure};
use super::offer::Match;
use super::usage::{Context, Scores};
use crate::words::label_row;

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

/// Whole cards and definitions, which are likelier after a blank line than more of the card above.
pub(super) fn items() -> Vec<Offer> {
    let card = |(kind, lines): (&str, &str)| {
        Offer::new(format!("New {kind}"), ItemKind::SNIPPET).inserting(format!("${{Name}}\n{lines}")).scoring(1.0)
    };
    let definitions = rows(Class::Block).filter(|row| Block::of(row.word).is_none());
    let definition = |row: &Entry| described(row, row.word.into()).inserting(template(row.example)).scoring(0.01);
    CARDS.into_iter().map(card).chain(definitions.map(definition)).collect()
}

/// The sizes, blocks and labels that can begin the cursor's line.
pub(super) fn members(draft: &Draft<'_>, catalog: &Catalog) -> Vec<Offer> {
    let (enclosure, scores) = (draft.enclosure(), Scores::new(&Context::of_line(draft), draft));
    let mut offers = Vec::new();
    let follows_types = draft.earlier().next().is_some_and(|line| line.role == outline::Role::Types);
    if follows_types && (draft.has_type("Creature") || draft.has_type("Vehicle")) {
        offers.extend(literals(catalog, &scores, &[Literal::Size]));
    }
    for row in rows(Class::Field).filter(|row| takes_field(draft, &enclosure, row.word)) {
        let label = format!("{}:", row.word);
        offers.push(described(row, label.clone()).inserting(format!("{label} ")).scoring(scores.of_text(&label)));
    }
    if enclosure.labels.contains(&"Choose") && !enclosure.is_mode {
        let bullet = Offer::new("-", ItemKind::FIELD).explained("- MODE".into(), "Begins a mode.");
        offers.push(bullet.inserting("- ".into()).scoring(1.0));
    }
    if draft.has_type("Saga") && draft.line().depth == 0 && !enclosure.is_mode {
        offers.extend(next_chapter(draft).map(|offer| offer.scoring(scores.of_text("Triggered Ability"))));
    }
    let takes_spell = || {
        let is_spell = draft.has_type("Instant") || draft.has_type("Sorcery") || draft.definition().is_some();
        is_spell && draft.line().depth == 0 && draft.of_face().all(|line| line.value.text != "Spell")
    };
    for row in rows(Class::Block).filter(|row| Block::of(row.word).is_some() && takes_members(draft, &enclosure)) {
        if row.word != "Spell" || takes_spell() {
            let has_value = row.example.starts_with(row.word);
            let sample = if has_value { row.example.to_owned() } else { format!("{}\n{}", row.word, row.example) };
            offers.push(described(row, row.word.into()).inserting(template(&sample)).scoring(scores.of_text(row.word)));
        }
    }
    offers
}

fn next_chapter(draft: &Draft<'_>) -> Option<Offer> {
    const NUMERALS: [&str; 6] = ["I", "II", "III", "IV", "V", "VI"];
    let headings = draft.of_face().filter(|line| line.role == outline::Role::Block);
    let written = headings.flat_map(|line| line.value.text.split([' ', ',']));
    let last = written.filter_map(|word| NUMERALS.iter().position(|numeral| *numeral == word)).max();
    let label = format!("Chapter {}", NUMERALS.get(last.map_or(0, |last| last + 1))?);
    Some(Offer::new(&*label, ItemKind::SNIPPET).inserting(template(&format!("{label}\nResolve: draw a card"))))
}

/// Whether a keyword line or a block can begin here.
pub(super) fn takes_members(draft: &Draft<'_>, enclosure: &Enclosure<'_>) -> bool {
    let has_blocks = matches!(draft.definition(), None | Some("Define Keyword" | "Define Token"));
    !enclosure.is_mode && (has_blocks || draft.line().depth > 0)
}

fn takes_field(draft: &Draft<'_>, enclosure: &Enclosure<'_>, label: &str) -> bool {
    let has = |label| enclosure.labels.contains(&label);
    let is_new = || draft.line().depth == 0 && draft.of_face().all(|line| line.field != label);
    let definition = draft.definition();
    match (label, enclosure.block) {
        ("Text" | "Todo", _) => true,
        _ if enclosure.is_mode => matches!(label, "Target" | "Resolve"),
        ("Loyalty", _) => is_new() && draft.has_type("Planeswalker") && draft.heading(outline::Role::Size).is_empty(),
        ("Color", _) => is_new() && matches!(definition, None | Some("Define Token")),
        ("Defense", _) => is_new() && draft.has_type("Battle"),
        ("Prototype", _) => is_new() && definition.is_none() && draft.has_type("Creature"),
        ("Layout" | "Rarity" | "Number" | "Artist" | "Art", _) => is_new() && definition.is_none(),
        ("Flavor", _) => draft.line().depth == 0 && definition.is_none(),
        ("Means", _) => is_new() && definition == Some("Define Adjective"),
        ("Reminder", _) => definition.is_some() && draft.earlier().count() == 1,
        ("Trigger", _) if enclosure.is_chapter => false,
        ("Cost" | "Trigger" | "Event", _) if has("Resolve") || has("Instead") => false,
        ("Resolve" | "Target" | "Choose", _) if has("Choose") => false,
        (_, Some(block)) => block.fields.contains(&label) || Block::COMMON.contains(&label),
        (_, None) => label == "Resolve" && definition == Some("Define Action") && draft.line().depth == 0,
    }
}

fn rows(class: Class) -> impl Iterator<Item = &'static Entry> {
    vocabulary::entries().filter(move |entry| entry.class == class)
}

fn described(row: &Entry, label: String) -> Offer {
    let kind = if row.class == Class::Field { ItemKind::FIELD } else { ItemKind::SNIPPET };
    Offer::new(label, kind).explained(row.signature.to_string(), row.help)
}

/// An example, with each value marked as the author's to change.
fn template(example: &str) -> String {
    let line =
        |line: &str| line.split_once(": ").map_or(line.to_owned(), |(label, value)| format!("{label}: ${{{value}}}"));
    example.lines().map(line).collect::<Vec<_>>().join("\n")
}

fn literals(catalog: &Catalog, scores: &Scores<'_>, kinds: &[Literal]) -> Vec<Offer> {
    let is_wanted = |word: &&Word| match word.role {
        Role::Literal(Literal::Letter) => word.label == "X" && kinds.contains(&Literal::Letter),
        Role::Literal(kind) => kinds.contains(&kind) && !word.is_phrase,
        _ => false,
    };
    let offer = |word: &Word| Offer::new(&*word.label, ItemKind::CONSTANT).scoring(scores.of(word, catalog));
    catalog.words.iter().filter(is_wanted).map(offer).collect()
}

pub(super) fn no_cost(draft: &Draft<'_>) -> Offer {
    let scores = Scores::new(&Context::of_heading(draft, ""), draft);
    let score = if draft.line().value.text.starts_with("no ") { 1.0 } else { scores.of_text("no") };
    Offer::new("no cost", ItemKind::CONSTANT).scoring(score)
}

pub(super) fn mana_cost(draft: &Draft<'_>, catalog: &Catalog, before: &str) -> Vec<Offer> {
    let kinds = match before.split_whitespace().last() {
        None | Some("X") => &[Literal::Mana, Literal::Number, Literal::Letter][..],
        Some("no") => &[],
        Some(_) => &[Literal::Mana],
    };
    literals(catalog, &Scores::new(&Context::of_heading(draft, before), draft), kinds)
}

/// Types, and the subtypes that the types already written can carry.
pub(super) fn types(draft: &Draft<'_>, catalog: &Catalog, before: &str, begun: &str) -> Vec<Offer> {
    let scores = Scores::new(&Context::of_heading(draft, before), draft);
    let written: Vec<&str> = before.split_whitespace().collect();
    let types: Types = written.iter().filter_map(|word| Types::from_word(&word.to_lowercase())).collect();
    let mut offers = Vec::new();
    if written.iter().all(|word| draft.library.subtype(word).is_none()) {
        let names = (Types::all() - types).words().map(print::capitalized);
        offers.extend(names.map(|name| Offer::new(&*name, ItemKind::CLASS).scoring(scores.of_text(&name))));
    }
    let is_carried = |word: &&Word| {
        let spelling = word.spelling.as_ref().filter(|spelling| spelling.text == word.label && !spelling.is_plural());
        let subtype = || draft.library.subtype(&spelling?.word);
        matches!(word.role, Role::Noun(None, _))
            && Match::of(&word.label, begun).is_some()
            && subtype().is_some_and(|(_, kind)| kind.carriers().intersects(types))
            && !written.contains(&&*word.label)
    };
    let subtypes = catalog.words.iter().filter(is_carried);
    offers.extend(subtypes.map(|word| Offer::new(&*word.label, ItemKind::CLASS).scoring(scores.of(word, catalog))));
    offers
}

/// The values of a field that has a few fixed ones.
pub(super) fn choices(line: &SourceLine<'_>, before: &str) -> Vec<Offer> {
    let row = line.label.and_then(|label| label_row(label.text));
    let Some(Entry { signature: Signature::Line(_, value), .. }) = row else { return Vec::new() };
    let words: Vec<&str> = match value {
        Value::Colors => Colors::all().words().filter(|color| !before.contains(color)).collect(),
        Value::Declaration(_) if before.contains('(') && before.trim_end().ends_with(':') => {
            outline::parameter_types().collect()
        }
        Value::OneOf(words) if before.is_empty() => words.to_vec(),
        Value::Term(_) if line.goal.is_none() && before.is_empty() => vec!["3", "4", "5", "2", "6"],
        _ => Vec::new(),
    };
    words.into_iter().map(|word| Offer::new(word, ItemKind::ENUM_MEMBER)).collect()
}
