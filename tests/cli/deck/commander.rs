//! `deck check --rules commander`, companions and sideboards, with cards that are compiled from scripts.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn sandbox(list: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.card", include_str!("leaders.card")).write("deck.txt", list);
    sandbox
}

fn check(list: &str, rules: &str) -> Value {
    let arguments = ["deck", "check", "deck.txt", "--cards", "own.card", "--rules", rules, "--format", "json"];
    let run = sandbox(list).run(&arguments);
    let result = run.json();
    assert_eq!(run.status, i32::from(result["playable"] == false), "{run:?}");
    assert_eq!(result["playable"], result["errors"] == json!([]), "{run:?}");
    result
}

/// Each problem as its card and its rule.
fn faults(problems: &Value) -> String {
    let fault = |it: &Value| [&it["card"], &it["rule"]].map(|it| it.as_str().unwrap_or("-")).join(" ");
    problems.as_array().unwrap().iter().map(fault).collect::<Vec<_>>().join("; ")
}

/// What is wrong with these commanders, in a deck that has nothing else.
fn faults_of_commanders(names: &str) -> String {
    let errors = faults(&check(&format!("Commander\n1 {}", names.replace(" + ", "\n1 ")), "commander")["errors"]);
    errors.strip_suffix("- 903.5a").unwrap().trim_end_matches("; ").to_owned()
}

#[test]
fn a_legal_deck_is_described() {
    let list = "Commander\n1 Elf Chief\n1 imp chief\n\nDeck\n49 Forest\n49 Swamp\n";
    let expected = json!({
        "name": "deck", "rules": "commander", "playable": true, "cards": 100, "sideboard": 0, "errors": [], "warnings": [],
        "commanders": ["Elf Chief", "Imp Chief"], "companion": null, "color_identity": ["B", "G"],
        "list": {"Elf Chief": 1, "Imp Chief": 1, "Forest": 49, "Swamp": 49},
    });
    assert_eq!(check(list, "commander"), expected);
    let ordinary = check(list, "ordinary");
    assert_eq!((&ordinary["list"], &ordinary["commanders"]), (&expected["list"], &json!([])));
}

#[test]
fn only_some_cards_can_be_commanders() {
    for name in ["Red Chief", "Royal Cart", "Walking Lord"] {
        assert_eq!(faults_of_commanders(name), "");
    }
    for name in ["Common Friend", "Crown", "Orbital Dock"] {
        assert_eq!(faults_of_commanders(name), format!("{name} 903.3"));
    }
    assert_eq!(faults_of_commanders("Sailor's Past"), "Sailor's Past 702.124k");
}

#[test]
fn each_partner_ability_makes_a_pair() {
    for pair in [
        "Pip + Tooth",
        "Old Pal + New Pal",
        "New Pal + Last One",
        "Player One + Player Two",
        "Senior + Junior",
        "Sailor's Past + Wanderer",
        "The Healer + Assistant",
    ] {
        assert_eq!(faults_of_commanders(pair), "", "{pair}");
    }
}

#[test]
fn partner_abilities_do_not_mix() {
    for (pair, fault) in [
        ("Red Chief + Royal Cart", "Royal Cart 702.124a"),
        ("Elf Chief + Red Chief", "Red Chief 702.124h"),
        ("Elf Chief + Pip", "Pip 702.124h"),
        ("Elf Chief + Common Friend", "Common Friend 903.3"),
        ("Admirer + Pip", "Pip 702.124j"),
        ("Old Pal + Last One", "Last One 702.124i"),
        ("Wanderer + Red Chief", "Red Chief 702.124k"),
        ("Red Chief + Sailor's Past", "Sailor's Past 702.124k"),
        ("The Meddler + Assistant", "Assistant 702.124m"),
    ] {
        assert_eq!(faults_of_commanders(pair), fault, "{pair}");
    }
}

#[test]
fn a_broken_rule_fails_the_check_and_only_warns_in_play() {
    let sandbox = sandbox("1 Red Chief *CMDR*\n20 Mountain\n1 Shock\n1 shock\n1 Tide Idol\n1 Marsh\n1 Forest\n");
    let faults = [
        "line 3: \"Shock\" is in the deck 2 times, and the limit is 1 (rule 903.5b)",
        "line 5: \"Tide Idol\" has blue in its color identity, and the commander does not (rule 903.5c)",
        "line 6: \"Marsh\" makes black mana, which is outside the commander's color identity (rule 903.5d)",
        "line 7: \"Forest\" makes green mana, which is outside the commander's color identity (rule 903.5d)",
        "the deck has 26 cards, and must have exactly 100 with its commander (rule 903.5a)",
    ];
    let options = ["deck.txt", "--cards", "own.card", "--rules", "commander"];
    let checked = sandbox.run(&[&["deck", "check"], &options[..]].concat()).exits(1);
    let end = "Commander: Red Chief\ndeck breaks the deck rules of Commander (main deck 26, sideboard 0).\n";
    assert_eq!(checked.stdout, faults.map(|it| format!("error: {it}\n")).concat() + end);
    sandbox.write("other.txt", "1 Elf Chief *CMDR*\n99 Forest");
    let played = sandbox.run(&[&["sim", "--games", "1", "deck.txt", "other.txt"], &options[..]].concat()).exits(0);
    assert!(faults.iter().all(|it| played.stderr.matches(&format!("warning: deck: {it}")).count() == 1), "{played:?}");
}

#[test]
fn a_deck_with_no_commander_is_refused() {
    let sandbox = Sandbox::new();
    for (command, status) in [(&["deck", "check"][..], 1), (&["sim", "wild-hunt"], 2), (&["play", "wild-hunt"], 2)] {
        let run = sandbox.run(&[command, &["wild-hunt", "--rules", "commander"]].concat()).exits(status);
        assert!((run.stdout + &run.stderr).contains("the list names no commander"), "{command:?}");
    }
}

#[test]
fn nothing_is_said_that_rests_on_an_unfinished_card() {
    let led = check("Commander\n1 Half Baked\n1 Sailor's Past\n\n97 Forest\n1 Shock", "commander");
    assert_eq!(faults(&led["errors"]), "Half Baked -");
    assert_eq!((&led["commanders"][0], &led["color_identity"]), (&json!("Half Baked"), &Value::Null));
    let held = check("Commander\n1 Red Chief\n\n96 Mountain\n2 Half Baked\n1 Crown\nCompanion\n1 Hermit", "commander");
    assert_eq!(faults(&held["errors"]), "Half Baked -");
}

#[test]
fn a_companion_is_held_to_its_condition_and_to_the_commander() {
    for (list, fault) in [
        ("Companion\n1 Hermit\nCommander\n1 Red Chief\nDeck\n99 Mountain", ""),
        ("99 Mountain\n\n1 Hermit\n1 Red Chief", ""),
        ("98 Mountain\n1 Crown\nSB: 1 Red Chief\nSB: 1 Hermit", "Hermit 702.139a"),
        ("1 Hermit *CMPN*\n1 Elf Chief *CMDR*\n99 Forest", "Hermit 903.11a"),
        ("1 Hermit *CMPN*\n1 Red Chief *CMDR*\n1 Hermit\n98 Mountain", "Hermit 903.11a"),
    ] {
        let result = check(list, "commander");
        assert_eq!((faults(&result["errors"]).as_str(), &result["warnings"]), (fault, &json!([])), "{list}");
        assert_eq!((&result["companion"], &result["cards"]), (&json!("Hermit"), &json!(100)), "{list}");
    }
    for (card, fault) in [("Shock", ""), ("Crown", "Hermit 702.139a")] {
        let result = check(&format!("Companion\n1 Hermit\n\nDeck\n59 Mountain\n1 {card}"), "ordinary");
        assert_eq!((&result["playable"], faults(&result["warnings"]).as_str()), (&json!(true), fault));
    }
}

#[test]
fn a_companion_reaches_the_game() {
    let sandbox = sandbox("Companion\n1 Hermit\nCommander\n1 Red Chief\nDeck\n20 Mountain\nSideboard\n1 Half Baked");
    for rules in ["ordinary", "commander"] {
        let run = sandbox.run(&["sim", "deck.txt", "deck.txt", "--game", "0", "--cards", "own.card", "--rules", rules]);
        assert!(run.stdout.contains("reveals Hermit as a companion"), "{run:?}");
    }
}
