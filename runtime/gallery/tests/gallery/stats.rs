use cardwright_gallery::Stats;
use serde_json::{Value, json};

use crate::GALLERY;

#[test]
fn a_set_is_counted() {
    let stats = serde_json::to_value(Stats::of(GALLERY.entries())).unwrap();
    assert_eq!([&stats["cards"], &stats["finished"], &stats["unfinished"], &stats["unreadable"]], [11, 9, 2, 1]);
    let colors =
        json!({"white": 2, "blue": 0, "black": 0, "red": 1, "green": 2, "multicolor": 2, "colorless": 2, "land": 1});
    assert_eq!(stats["colors"], colors);
    assert_eq!(stats["multicolor"], json!({"RG": 1, "UR": 1}));
    assert_eq!(stats["rarities"], json!({"common": 3, "uncommon": 1, "rare": 1, "mythic": 1, "special": 1, "none": 3}));
    assert_eq!(stats["color_by_rarity"]["white"]["mythic"], 1);
    assert_eq!(stats["types"], json!({"creature": 6, "artifact": 1, "instant": 1, "sorcery": 1, "land": 1}));
    assert_eq!(stats["curve"][0]["cards"], 0);
    assert_eq!(stats["curve"][2], json!({"mana_value": 2, "cards": 4, "creatures": 3, "others": 1}));
    assert_eq!(stats["curve"][7]["creatures"], 1);
    assert_eq!(stats["average_mana_value"], 3.22);

    let list = |name: &str| {
        let counted = |it: &Value| format!("{} {}", it["cards"], it["name"].as_str().unwrap());
        stats["mechanics"][name].as_array().unwrap().iter().map(counted).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(list("own"), "2 chart, 1 mirage, 1 smolder");
    assert_eq!(stats["mechanics"]["own"][2]["mentions"], 1);
    assert_eq!(list("keywords"), "1 devoid, 1 flying, 1 landwalk, 1 menace, 1 swampwalk, 1 vigilance");
    assert_eq!(list("actions"), "1 investigate");
    assert_eq!(list("ability_words"), "1 landfall, 1 noon");
    assert_eq!(list("tokens"), "1 1/1 white Bird creature with flying, 1 Clue");
}

#[test]
fn the_text_has_bars() {
    let text = Stats::of(GALLERY.entries()).to_string();
    for line in ["11 cards: 9 finished, 2 unfinished.", "  Green       2  ██", "  2   4  ███░  3 creatures"]
    {
        assert!(text.lines().any(|it| it == line), "{line}\n{text}");
    }
    assert_eq!(Stats::of([]).to_string(), "0 cards: 0 finished, 0 unfinished.\n");
}
