//! Oracle data, as the input and as `--oracle`.

use cardwright_convert::{NoteKind, Status};

use crate::{assert_has, convert, notes, read, script, statuses};

const PUP: &str = r#"{"name": "Ember Pup", "mana_cost": "{1}{R}", "type_line": "Creature — Dog", "oracle_text": "Haste",
    "power": "2", "toughness": "1", "prices": {"usd": null}, "all_parts": [{"name": "Other", "type_line": "Token"}]}"#;
const MTGJSON_PUP: &str = r#"{"foreignData": [{"name": "Welpe", "type": "Kreatur"}], "manaCost": "{1}{R}", "name": "Ember Pup",
    "power": 2, "text": "Haste", "toughness": 1, "type": "Creature — Dog"}"#;

#[test]
fn every_wrapping_gives_the_same_card() {
    for source in [
        PUP.into(),
        format!("[{PUP}, {PUP}]"),
        format!("{PUP}\n{PUP}"),
        format!(r#"{{"object": "list", "has_more": false, "data": [{PUP}]}}"#),
        format!(r#"{{"meta": {{}}, "data": {{"Ember Pup": [{MTGJSON_PUP}]}}}}"#),
        format!(
            r#"{{"data": {{"EMB": {{"name": "Embers", "type": "expansion", "cards": [{MTGJSON_PUP}], "tokens": [{{"name": "Imp", "type": "Token"}}]}}}}}}"#
        ),
        "EMB  2011-01-01  Embers\n\nEmber Pup\n{1}{R}\nCreature - Dog\n2/1\nHaste\nEMB C (x2), EM2 U\n".into(),
    ] {
        assert_eq!(script(source), "Ember Pup\n1 R\nCreature Dog\n2/1\nHaste\n");
    }
}

#[test]
fn the_halves_of_a_split_card_are_joined() {
    let half = |name, side| {
        format!(
            r#"{{"name": "Up // Down", "faceName": "{name}", "side": "{side}", "layout": "split", "manaCost": "{{U}}", "type": "Instant", "text": "Draw a card."}}"#
        )
    };
    let mtgjson = format!(r#"{{"data": {{"Up // Down": [{}, {}]}}}}"#, half("Down", "b"), half("Up", "a"));
    let expected = "Up\nU\nInstant\nSpell\nResolve: draw a card\n// Down\nU\nInstant\nSpell\nResolve: draw a card\n";
    assert_eq!(script(mtgjson), expected);
    assert_eq!(script("Up\n{U}\nInstant\nDraw a card.\n----\nDown\n{U}\nInstant\nDraw a card.\nEMB U\n"), expected);
}

#[test]
fn a_legacy_card_takes_its_rules_from_oracle_and_the_differences_are_listed() {
    let legacy = "EMBER PUP\nR\nCreature Dog\nno text\n2/1\n\nHome Brew\nG\nCreature Elf\nno text\n1/1\n\nEnd";
    let conversion = read(legacy).unwrap().with_oracle(read(PUP).unwrap()).convert();
    assert_eq!(statuses(&conversion), [("EMBER PUP", Status::Converted), ("Home Brew", Status::Converted)]);
    assert_has(&conversion.files["cards.card"], "Ember Pup\n1 R\nCreature Dog\n2/1\nHaste\n");
    assert_has(&conversion.report.cards[0].reason, "cost `R`, not `1 R`; rules `nothing more`, not `Haste`");
    assert_eq!(notes(&conversion.report.cards[1]), [NoteKind::NotInOracle]);
    assert!(conversion.report.remarks.is_empty());
}

#[test]
fn a_name_or_text_cannot_pass_for_script() {
    let card = |name: &str, text: &str| serde_json::json!({"name": name, "mana_cost": "{R}", "type_line": "Instant", "oracle_text": text});
    let cards = [
        card("# Hidden", "Draw a card."),
        card("Define Keyword: x", "Draw a card."),
        card("Sly", "Bloop\nR\nInstant\n\u{1b}[2J"),
    ];
    let conversion = convert(serde_json::to_string(&cards).unwrap());
    assert_eq!(
        statuses(&conversion),
        [("# Hidden", Status::Failed), ("Define Keyword: x", Status::Failed), ("Sly", Status::Unfinished)]
    );
    assert!(
        conversion.files["unfinished/cards.card"]
            .lines()
            .skip(3)
            .all(|line| (line.starts_with("Todo: ") || line.starts_with("Text: ")) && !line.contains('\u{1b}'))
    );
}

#[test]
fn a_key_that_may_hold_rules_is_not_passed_over() {
    let owl = |keys: &str| {
        convert(format!(r#"[{PUP}, {{"name": "Owl", "type": "Creature", "power": "1", "toughness": "1", {keys}}}]"#))
    };
    for (keys, unread) in [
        (r#""manaCost": "{U}", "body": "Flying""#, "body"),
        (r#""price": "{U}", "text": "Flying""#, "price"),
        (r#""manaCost": "{U}", "text": "", "abilities": [{"says": "Flying"}]"#, "abilities"),
        (r#""manaCost": "{U}", "text": "", "keywords": ["Flying"]"#, "keywords"),
        (r#""manaCost": "{U}", "text": "", "subtypes": ["Bird"]"#, "subtypes"),
        (r#""manaCost": "{U}", "oracle_text": "Flying", "text": "Reach""#, "text"),
    ] {
        assert_eq!(owl(keys).report.cards[1].reason, format!("unknown key `{unread}`"));
    }
    for (keys, cause) in [
        (r#""manaCost": "{U}", "printed_text": "Flying""#, "only in `printed_text`"),
        (r#""manaCost": "{U}", "text": "", "originalText": "Flying""#, "only in `originalText`"),
        (r#""cmc": 2.0, "text": "Flying""#, "a `cmc`, but no `mana_cost`"),
    ] {
        assert_has(&owl(keys).report.cards[1].reason, cause);
    }
    for keys in [
        r#""manaCost": "{U}", "text": "Flying", "archetype": "UR", "art_description": "An owl", "originalText": "Flies""#,
        r#""cmc": 0, "text": "Flying""#,
        r#""manaValue": 2, "side": "b", "text": "Flying""#,
    ] {
        assert_eq!(owl(keys).report.converted, 2, "{keys}");
    }
    let harmless = owl(r#""manaCost": "{U}", "text": "Flying", "rarity": "rare", "mood": "calm", "rules": null"#);
    assert_eq!((harmless.report.converted, harmless.report.remarks), (2, vec!["Keys not read: `mood`.".to_owned()]));
    assert_eq!(owl(r#""manaCost": "{U}", "newFaceData": "1", "identifiers": {}"#).report.converted, 2);
}

#[test]
fn other_printings_do_not_displace_a_card() {
    let reversible =
        format!(r#"{{"name": "Ember Pup // Ember Pup", "layout": "reversible_card", "card_faces": [{PUP}, {PUP}]}}"#);
    let others = r#"{"name": "Ember Pup", "layout": "token", "type_line": "Token Creature — Dog"},
        {"name": "Ember Pup // Ember Pup", "layout": "art_series", "type_line": "Card // Card"},
        {"name": "Ember Pup", "layout": "normal", "type_line": "Card"}"#;
    for source in [format!("[{reversible}, {others}, {PUP}]"), format!("[{others}, {reversible}]")] {
        assert_eq!(script(source), script(PUP));
    }
}
