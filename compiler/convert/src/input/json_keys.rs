//! The keys of a JSON card, or the tags of an XML one, that are not read, and which of them may hold its rules.

/// Keys by which an object is known to be Scryfall's or MTGJSON's own. Whatever else those add is bookkeeping.
pub const STAMPS: [&str; 5] = ["oracle_id", "scryfall_uri", "identifiers", "legalities", "printings"];

/// Keys that never hold rules, as letters only.
const BOOKKEEPING: &str = "object id uuid lang language set setcode setname settype number collectornumber rarity \
    releasedat cmc manavalue facemanavalue convertedmanacost faceconvertedmanacost colors coloridentity producedmana \
    flavor flavour flavortext flavourtext flavorname asciiname printedname printedtext printedtypeline originaltext \
    originaltype artist illustrator designer image imagename imageuris imageurl art watermark digital reprint prices \
    rulings notes comments defense allparts meldpair resultof powerlevel cardwrightchecksum";

/// Parts of a key by which it is likely to hold what a card is or does.
const OF_RULES: [&str; 16] = [
    "name", "cost", "mana", "type", "text", "rule", "oracle", "abilit", "effect", "desc", "keyword", "power", "tough",
    "loyal", "face", "back",
];

/// Words that have one of those parts by chance.
const LOOKALIKES: [&str; 9] =
    ["archetype", "context", "texture", "feedback", "background", "nickname", "filename", "username", "codename"];

/// First words by which a key is about something other than the rules: `art_description`, `designerName`.
const OTHER_SUBJECTS: [&str; 11] =
    ["art", "artist", "image", "frame", "flavor", "flavour", "design", "designer", "author", "set", "file"];

fn letters(key: &str) -> String {
    key.chars().filter(|letter| letter.is_alphabetic()).collect::<String>().to_lowercase()
}

pub fn is_bookkeeping(key: &str) -> bool {
    let key = letters(key);
    BOOKKEEPING.split(' ').any(|known| known == key)
}

pub fn suggests_rules(key: &str) -> bool {
    let first_word = key.split(|it: char| !it.is_lowercase()).next().unwrap_or_default();
    let key = LOOKALIKES.iter().fold(letters(key), |key, word| key.replace(word, " "));
    !OTHER_SUBJECTS.contains(&first_word) && (key == "pt" || OF_RULES.iter().any(|part| key.contains(part)))
}

/// Whether it has the text of one printing, which need not be the card's.
pub fn is_printed_text(key: &str) -> bool {
    matches!(letters(key).as_str(), "printedtext" | "originaltext")
}

/// Whether the key and its value say that the card costs some mana.
pub fn implies_cost(key: &str, value: &str) -> bool {
    matches!(letters(key).as_str(), "cmc" | "manavalue" | "convertedmanacost")
        && value.trim().parse::<f64>().is_ok_and(|value| value > 0.0)
}

/// `` `cost`, `rules_text` ``
pub fn quoted<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    keys.into_iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}
