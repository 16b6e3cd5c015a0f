//! `cardwright export`

use std::path::PathBuf;

use cardwright_driver::{RulesText, check_paths, same_meaning};
use cardwright_ir::Card;

use crate::support::Sandbox;

const SET: &str = "Tom & <Jerry>\n1 G/W\nCreature Cat\n2/1\nTriggered Ability\nTrigger: this enters\n\
    Resolve: create a 1/1 white Mouse creature token\n\nHalf Done\nU\nInstant\nTodo: everything\n";

#[test]
fn cockatrice_gets_escaped_text_and_the_tokens() {
    let run = Sandbox::new().write("pets/cards.card", SET).run(&["export", "pets", "--to", "cockatrice"]).exits(0);
    for part in [
        "<cockatrice_carddatabase version=\"4\">",
        "<name>Tom &amp; &lt;Jerry&gt;</name>",
        "<manacost>1{G/W}</manacost>",
        "create a 1/1 white Mouse creature token.</text>",
        "<reverse-related>Tom &amp; &lt;Jerry&gt;</reverse-related>",
    ] {
        assert!(run.stdout.contains(part), "{part} in {}", run.stdout);
    }
    assert_eq!(run.stderr, "Unfinished cards left out: 1, such as Half Done.\n");
}

#[test]
fn a_token_does_not_take_the_name_of_a_card() {
    let set = format!("{SET}\nMouse Token\n1\nArtifact\n");
    let run = Sandbox::new().write("pets.card", set).run(&["export", "pets.card", "--to", "cockatrice"]).exits(0);
    for name in ["Mouse Token", "Mouse Token (Token)"] {
        assert_eq!(run.stdout.matches(&format!("<name>{name}</name>")).count(), 1, "{name} in {}", run.stdout);
    }
}

#[test]
fn cockatrice_is_told_what_enters_tapped() {
    let set = "Bog\nno cost\nLand\nStatic Ability\nEffect: this enters tapped\n";
    let run = Sandbox::new().write("bog.card", set).run(&["export", "bog.card", "--to", "cockatrice"]).exits(0);
    assert!(run.stdout.contains("<tablerow>0</tablerow>\n      <cipt>1</cipt>"), "{}", run.stdout);
}

#[test]
fn json_has_scryfalls_fields() {
    let cards = Sandbox::new().write("pets.card", SET).run(&["export", "pets.card", "--to", "json"]).exits(0).json();
    let fields = ["mana_cost", "type_line", "power", "layout"].map(|field| cards[0][field].clone());
    assert_eq!(fields, ["{1}{G/W}", "Creature — Cat", "2", "normal"]);
}

#[test]
fn a_sets_own_keyword_gets_its_reminder() {
    let set = "Define Keyword: gleam (N: number)\nReminder: When this enters, you gain N life.\nTriggered Ability\n\
        Trigger: this enters\nResolve: you gain N life\n\nLamp\n1\nArtifact\nGleam 3\n";
    let cards = Sandbox::new().write("set.card", set).run(&["export", "set.card", "--to", "json"]).exits(0).json();
    assert_eq!(cards[0]["oracle_text"], "Gleam 3 (When this enters, you gain 3 life.)");
}

#[test]
fn a_set_with_errors_is_not_exported() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.card", "Bad\nR\nInstant\nSpell\nResolve: frolic\n");
    sandbox.run(&["export", "bad.card", "--to", "json", "-o", "bad.json"]).exits(1);
    assert!(!sandbox.path("bad.json").exists());
}

#[test]
fn the_bundled_sets_convert_back_to_the_same_rules() {
    let compile = |path: PathBuf| check_paths(&[path], &[], RulesText::Script).unwrap().into_card_set().cards;
    let mut changed = Vec::new();
    for set in ["core", "examples/tidewrack"] {
        let source = format!("{}/cards/{set}", env!("CARGO_MANIFEST_DIR"));
        let originals = compile(source.clone().into());
        for format in ["cockatrice", "json"] {
            let sandbox = Sandbox::new();
            sandbox.run(&["export", &source, "--to", format, "-o", "exported"]).exits(0);
            sandbox.run(&["convert", "exported", "-o", "back"]).exits(0);
            let returned = compile(sandbox.path("back"));
            let differs = |original: &&Card| {
                !returned.iter().any(|card| card.name == original.name && same_meaning(card, original))
            };
            changed.extend(originals.iter().filter(differs).map(|card| format!("{} ({format})", card.name)));
        }
    }
    assert_eq!(changed, [""; 0]);
}
