//! What Magic Set Editor exports for MSE Hub and LackeyBot.

use cardwright_convert::{Edits, Status};
use serde_json::{Value, json};

use crate::{assert_has, convert, reason, script, statuses};

/// A set of cards, each a creature but for its own keys.
fn set(cards: &[Value]) -> String {
    let whole = |own: &Value| {
        let mut card = json!({"card_name": "Hare", "cost": "{1}{W}", "type": "Creature — Rabbit", "pt": "1/1", "rules_text": "", "shape": "normal", "set": "HRE"});
        card.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        card
    };
    json!({"name": "Hares", "cards": cards.iter().map(whole).collect::<Vec<_>>()}).to_string()
}

#[test]
fn the_exporters_symbols_and_boxes_are_read() {
    for (card, lines) in [
        (json!({"cost": "{2W}{WU}{GP}"}), "Hare\n2/W W/U G/P\n"),
        (
            json!({"rules_text": "{WU}: Scry 1.\n[i]It listens.[/i]"}),
            "Flavor: It listens.\nActivated Ability\nCost: W/U\n",
        ),
        (json!({"rules_text": "When Hare dies, draw a card and\nscry 1."}), "scry 1"),
        (
            json!({"type": "Legendary Planeswalker — Jace", "pt": "", "loyalty": "3", "special_text": "[+1]: Scry 1.\n[-2]: Scry 2.\n"}),
            "Cost: [-2]\nResolve: scry 2",
        ),
        (
            json!({"type": "Enchantment — Saga", "pt": "", "shape": "saga", "special_text": "I, II: Scry 1.\nIII — Scry 2."}),
            "scry 2",
        ),
        (
            json!({"shape": "double faced", "card_name2": "Warren", "type2": "Land", "rules_text2": "{T}: Add {W}."}),
            "Layout: modal",
        ),
        (
            json!({"card_name": "Captain Vex", "type": "Legendary Creature", "rules_text": "When Vex dies, scry 1."}),
            "Trigger: this dies",
        ),
        (json!({"shape": "token", "notes": "!tokens Soldier"}), "Hare\n"),
        (json!({"card_name": "Hare HRE", "rules_text": "When Hare dies, scry 1."}), "Trigger: this dies"),
    ] {
        assert_has(&script(set(&[card])), lines);
    }
}

#[test]
fn a_card_that_the_exporter_cut_short_is_unfinished() {
    for (card, cause) in [
        (json!({"type": "Legendary Planeswalker — Jace", "pt": "", "loyalty": "3"}), "the source lacks"),
        (json!({"rules_text": "Level up {1}", "shape": "leveler"}), "the source lacks"),
        (json!({"shape": "flip"}), "the source gives one"),
        (json!({"rules_text4": "Flying"}), "rules_text4"),
    ] {
        assert_has(&reason(set(&[card])), cause);
    }
}

#[test]
fn printings_are_one_card_and_tokens_are_none() {
    let forest =
        |name| json!({"card_name": name, "cost": "", "type": "Basic Land — Forest", "pt": "", "rules_text": "{G}"});
    let conversion = convert(set(&[
        json!({"rules_text": "Menace", "number": 1}),
        json!({"card_name": "Hare (Showcase)", "number": 90, "rules_text": "Menace [i](This creature can't be blocked except by two or more creatures.)[/i]"}),
        json!({"card_name": "Rabbit", "cost": "", "shape": "token"}),
        forest("Forest_HRE"),
        forest("Forest 2"),
    ]));
    assert_eq!(statuses(&conversion), [("Hare", Status::Converted), ("Forest", Status::Converted)]);
}

#[test]
fn lackeybots_card_is_read() {
    let card = json!({"Hare_HRE": {"cardName": "Hare", "manaCost": "{H/W}", "typeLine": "Creature — Rabbit", "power": 2, "toughness": 1,
        "rulesText": "Reach *(This creature can block creatures with flying.)*\n", "flavorText": "*It listens.*\n",
        "color": "{White} ", "rarity": "mythic rare", "cardID": "7", "setID": "HRE", "shape": "normal"}});
    assert_eq!(
        script(card.to_string()),
        "Hare\nW/P\nCreature Rabbit\n2/1\nRarity: mythic\nNumber: 7\nFlavor: It listens.\nReach\n"
    );
}

#[test]
fn the_hubs_xml_gives_each_double_faced_card_once_and_its_true_layout() {
    let side = |name, other, label, number, fields| {
        format!(
            r#"<card><name>{name}</name><text>Scry 1.
---
({label}): {other}</text><set rarity="rare" num="{number}">HRE</set><prop><layout>transform</layout><side>front</side>{fields}</prop>
            <related attach="transform">{other}</related></card>"#
        )
    };
    let printing = side("Rain", "Mist", "Back", "7a", "<type>Sorcery</type><manacost>22/U</manacost>")
        + &side("Mist", "Rain", "Front", "7b", "<type>Instant</type><manacost>U</manacost>");
    let twice = printing.clone() + &printing.replace("\"7", "\"90");
    let card = script(format!("<cockatrice_carddatabase><cards>{twice}</cards></cockatrice_carddatabase>"));
    for part in ["Rain\n2 2/U\n", "Layout: modal\n", "Rarity: rare\nNumber: 7\n", "// Mist\n"] {
        assert_has(&card, part);
    }
}

#[test]
fn scryfalls_and_mtgjsons_printings_are_kept() {
    let scryfall = json!([{"name": "Zap", "mana_cost": "{R}", "type_line": "Instant", "oracle_text": "Scry 1.", "oracle_id": "1",
        "rarity": "rare", "collector_number": "7", "artist": "Ana", "flavor_text": "Ouch.", "set": "hre"}]);
    let mtgjson = json!({"data": {"code": "HRE", "name": "Hares", "cards": [{"name": "Zap", "manaCost": "{R}", "type": "Instant",
        "text": "Scry 1.", "identifiers": {}, "rarity": "rare", "number": "7", "artist": "Ana", "flavorText": "Ouch."}]}});
    for source in [scryfall, mtgjson] {
        assert_has(&script(source.to_string()), "Rarity: rare\nNumber: 7\nArtist: Ana\nFlavor: Ouch.\n");
        let folder = tempfile::tempdir().unwrap();
        convert(source.to_string()).write(folder.path(), Edits::Keep).unwrap();
        assert_has(&std::fs::read_to_string(folder.path().join("set.toml")).unwrap(), "HRE");
    }
}
