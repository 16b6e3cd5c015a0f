//! What users stored goes on opening.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cardwright_driver::{RulesText, load};
use cardwright_ir::{Card, CardSet, REVISION};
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

/// Runs a stored set's scenarios on a compiled form of it, and says how many there are.
fn scenarios_passed(set: &str, compiled: &str) -> usize {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(stored(set)).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "scenario") {
            sandbox.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    let arguments = ["test", ".", "--cards", &stored(compiled), "--deny-skips", "--format", "json"];
    sandbox.run(&arguments).exits(0).json()["scenarios"].as_array().unwrap().len()
}

#[test]
fn a_compiled_set_passes_the_same_scenarios() {
    assert!(scenarios_passed("version-1", "version-1.cardset") > 3);
    assert_eq!(scenarios_passed("own-words", "own-words-1.cardset"), 2);
    assert_eq!(scenarios_passed("own-words", "own-words-2.cardset"), 2);
}

fn loaded(path: impl Into<PathBuf>) -> CardSet {
    load(&[path.into()], RulesText::Oracle).unwrap().sets.pop().unwrap()
}

#[test]
fn a_version_1_card_is_compiled_again_unless_it_used_a_word_of_its_set() {
    let as_stored = CardSet::from_bytes(&std::fs::read(stored("own-words-1.cardset")).unwrap()).unwrap().cards;
    let (cards, from_source) = (loaded(stored("own-words-1.cardset")).cards, loaded(stored("own-words")).cards);
    assert_eq!([cards.len(), as_stored.len(), from_source.len()], [11; 3]);
    let mut mended = Vec::new();
    for ((card, as_stored), from_source) in cards.into_iter().zip(as_stored).zip(from_source) {
        if ["Charm Sifter", "Gate Tither", "Kindly Ghost", "Rich Supper", "Stirring Song"].contains(&card.name.as_str())
        {
            assert_eq!(card, as_stored);
        } else {
            assert_eq!(card.provenance.revision, REVISION, "{}", card.name);
            mended.extend((card.abilities != as_stored.abilities).then(|| card.name.to_string()));
            assert_eq!(card.without_script(), from_source.without_script());
        }
    }
    for name in ["Dust Courier", "Reed Slinker", "Tumbling Spark", "Veiled Errand"] {
        assert!(mended.contains(&name.to_owned()), "{name}");
    }
}

#[test]
fn a_version_2_set_holds_all_that_it_takes_to_compile_its_cards_again() {
    let sandbox = Sandbox::new();
    let trigger = "Triggered Ability\nTrigger: this enters\nResolve: you gain 1 life";
    sandbox.write("common/words.card", format!("Define Keyword: prowess\n{trigger}\n"));
    // It is lent `tithe`, but not the other set's meaning of afterlife.
    sandbox.write("other/cards.card", "Toll Monk\n0\nCreature Monk\n1/1\nProwess, tithe 1, afterlife 1\n");
    sandbox.run(&["build", &stored("own-words"), "other", "--cards", "common", "-o", "new.cardset"]).exits(0);
    let built = loaded(sandbox.path("new.cardset"));
    let mut earlier = built.clone();
    for card in &mut earlier.cards {
        card.provenance.revision = REVISION - 1;
        card.faces[0].abilities.clear();
    }
    sandbox.write("earlier.cardset", earlier.to_bytes());
    assert_eq!(loaded(sandbox.path("earlier.cardset")), built);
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
