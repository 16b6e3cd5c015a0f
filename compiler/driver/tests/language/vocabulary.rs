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
