//! The standard library and the bundled cards.

use cardwright_driver::{
    Library, RulesText, bundled_cards, bundled_sources, compile, standard_library, standard_sources, staple_sources,
};
use cardwright_dsl::{parse, print};
use cardwright_ir::CardSet;

use crate::drawn;

#[test]
fn the_standard_library_has_no_diagnostic() {
    assert_eq!(drawn(&compile(standard_sources(), &Library::default(), RulesText::Script)), "");
}

#[test]
fn the_bundled_cards_have_no_diagnostic() {
    assert_eq!(drawn(&compile(bundled_sources(), standard_library(), RulesText::Script)), "");
}

#[test]
fn the_staples_have_no_diagnostic() {
    assert_eq!(drawn(&compile(staple_sources(), standard_library(), RulesText::Script)), "");
}

#[test]
fn one_source_gives_one_file_whatever_its_order() {
    let set = bundled_cards(RulesText::Script);
    let reversed =
        compile(bundled_sources().into_iter().rev().collect(), standard_library(), RulesText::Script).into_card_set();
    assert!(set.to_bytes() == reversed.to_bytes());
    assert!(CardSet::from_bytes(&set.to_bytes()).unwrap() == set);
}

#[test]
fn printing_keeps_every_bundled_tree() {
    let sources = [standard_sources(), bundled_sources()].concat();
    let lexicon = standard_library().lexicon().with_declarations(sources.iter().map(|source| source.text.as_str()));
    for source in &sources {
        let tree = parse(&source.text, &lexicon).file;
        let again = parse(&print::file(&tree), &lexicon).file;
        assert_eq!(tree.items.len(), again.items.len(), "{}", source.name());
        for (item, reread) in tree.items.iter().zip(&again.items) {
            assert_eq!(item, reread);
        }
    }
}
