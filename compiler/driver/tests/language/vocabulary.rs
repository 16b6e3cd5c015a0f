//! Every example of the vocabulary table compiles.

use cardwright_dsl::{Code, vocabulary};

use crate::{around, compiled, drawn};

#[test]
fn every_example_compiles() {
    let mut mistakes = String::new();
    for entry in vocabulary::entries() {
        let compilation = compiled(&around(entry.example));
        if compilation.diagnostics().any(|(_, diagnostic)| diagnostic.code != Code::Unfinished) {
            mistakes += &drawn(&compilation);
        }
    }
    assert!(mistakes.is_empty(), "{mistakes}");
}

#[test]
fn every_example_of_the_manual_compiles() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/language.md")).unwrap();
    let examples: Vec<&str> = manual.split("```card\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    assert_eq!(drawn(&compiled(&examples.join("\n"))), "");
}
