//! The keys of a JSON card that are not read, and which of them may hold its rules.

/// Keys by which an object is known to be Scryfall's or MTGJSON's own. Whatever else those add is bookkeeping.
pub const STAMPS: [&str; 5] = ["oracle_id", "scryfall_uri", "identifiers", "legalities", "printings"];

/// Keys that never hold rules, as letters only.
const BOOKKEEPING: &str = "object id uuid lang language set setcode setname settype number collectornumber rarity \
    releasedat cmc manavalue facemanavalue convertedmanacost faceconvertedmanacost colors coloridentity producedmana \
    flavor flavour flavortext flavourtext flavorname asciiname printedname printedtext printedtypeline originaltext \
    originaltype artist illustrator designer image imagename imageuris imageurl art watermark digital reprint prices \
    rulings notes comments defense allparts meldpair resultof";

/// Parts of a key by which it is likely to hold what a card is or does.
const OF_RULES: [&str; 16] = [
    "name", "cost", "mana", "type", "text", "rule", "oracle", "abilit", "effect", "desc", "keyword", "power", "tough",
    "loyal", "face", "back",
];

fn letters(key: &str) -> String {
    key.chars().filter(|letter| letter.is_alphabetic()).collect::<String>().to_lowercase()
}

pub fn is_bookkeeping(key: &str) -> bool {
    let key = letters(key);
    BOOKKEEPING.split(' ').any(|known| known == key)
}

pub fn suggests_rules(key: &str) -> bool {
    let key = letters(key);
    key == "pt" || OF_RULES.iter().any(|part| key.contains(part))
}

/// `` `cost`, `rules_text` ``
pub fn quoted<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    keys.into_iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}
