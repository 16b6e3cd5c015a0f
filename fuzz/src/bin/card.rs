//! A script is checked, drawn, fixed and formatted, and its cards are played.

#![no_main]

use cardwright_driver::{RulesText, Source, compile, standard_library};
use cardwright_dsl::{Renderer, apply_fixes, format};
use cardwright_ir::{Card, CardSet};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Ok(text) = cardwright_files::decode(bytes) else { return };
    let compiled = |text: &str| compile(vec![Source::new("a.card", text)], standard_library(), RulesText::Oracle);
    let compilation = compiled(&text).with_rewordings().with_texts_compared();
    let (diagnostics, renderer) = (&compilation.files[0].diagnostics, Renderer::new("a.card", &text, false));
    for diagnostic in diagnostics {
        assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic:?} is not in the text");
        renderer.render(diagnostic);
    }
    apply_fixes(&text, diagnostics);
    let tidy = format(&text, compilation.library.lexicon());
    let cards = |set: &CardSet| set.cards.iter().cloned().map(Card::without_script).collect::<Vec<_>>();
    let set = compilation.into_card_set();
    assert!(tidy == text || cards(&compiled(&tidy).into_card_set()) == cards(&set), "formatting changed a card");
    if !set.cards.is_empty() {
        cardwright_fuzz::play(set);
    }
}
