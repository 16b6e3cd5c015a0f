//! Every example of the vocabulary table compiles.

use cardwright_dsl::{Code, vocabulary};

use crate::{around, compiled, drawn};

/// A card that has these lines and checks. Steps that no sorcery can take are tried on a permanent.
pub fn checking(lines: &str) -> Result<String, String> {
    let checked = |text: String| {
        let compilation = compiled(&text);
        // An example is a part of a card, so it need not work on the one that is put around it.
        let is_sound = compilation
            .diagnostics()
            .all(|(_, diagnostic)| matches!(diagnostic.code, Code::Unfinished | Code::CannotWork));
        if is_sound { Ok(text) } else { Err(drawn(&compilation)) }
    };
    checked(around(lines)).or_else(|_| checked(around(&format!("Cost: 1\n{lines}"))))
}

#[test]
fn every_example_compiles() {
    let mut mistakes = String::new();
    for entry in vocabulary::entries() {
        if let Err(drawn) = checking(entry.example) {
            mistakes += &drawn;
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
