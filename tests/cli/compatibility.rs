//! What users stored goes on opening.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cardwright_driver::{RulesText, load};
use cardwright_ir::Card;
use serde_json::Value;

use crate::support::Sandbox;

fn stored(name: &str) -> String {
    format!("{}/tests/compatibility/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_source_set_checks_and_its_scenarios_pass() {
    let sandbox = Sandbox::new();
    sandbox.run(&["check", &stored("version-1")]).exits(0);
    sandbox.run(&["test", &stored("version-1"), "--deny-skips"]).exits(0);
}

#[test]
fn a_compiled_set_passes_the_same_scenarios() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(stored("version-1")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "scenario") {
            sandbox.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    let arguments = ["test", ".", "--cards", &stored("version-1.cardset"), "--deny-skips", "--format", "json"];
    assert!(sandbox.run(&arguments).exits(0).json()["scenarios"].as_array().unwrap().len() > 3);
}

/// Adds a field to each kind of record in turn, and expects the card to be refused.
fn try_later_fields(card: &mut Value, pointer: &str, tried: &mut BTreeSet<Vec<String>>) {
    let keys: Vec<String> = match card.pointer(pointer).unwrap() {
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Value::Object(fields) => fields.keys().cloned().collect(),
        _ => return,
    };
    if keys.first().is_some_and(|key| key.starts_with(char::is_lowercase)) && tried.insert(keys.clone()) {
        let mut later = card.clone();
        later.pointer_mut(pointer).unwrap()["later"] = Value::Null;
        assert!(serde_json::from_value::<Card>(later).is_err(), "{keys:?} needs `deny_unknown_fields`");
    }
    keys.iter().for_each(|key| try_later_fields(card, &format!("{pointer}/{key}"), tried));
}

#[test]
fn no_part_of_a_card_passes_over_a_field_from_a_later_release() {
    let cards = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/rules");
    let mut tried = BTreeSet::new();
    for card in load(&[cards], RulesText::Script).unwrap().sets.iter().flat_map(|set| &set.cards) {
        try_later_fields(&mut serde_json::to_value(card).unwrap(), "", &mut tried);
    }
    assert!(tried.len() > 60);
}
