//! The language's reference texts compile exactly as they are written.

use std::fs::read_to_string;

use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("the_version_2_cards_compile", the_version_2_cards_compile),
    ("the_tour_compiles", the_tour_compiles),
    ("every_hard_card_is_bundled", every_hard_card_is_bundled),
];

fn the_version_2_cards_compile() {
    let report = Sandbox::new().run(&["check", &shared("cases/version-2.card"), "--format", "json"]).exits(0).json();
    assert_eq!(report["cards"], 7);
}

fn the_tour_compiles() {
    let tour = read_to_string(shared("language-tour.md")).unwrap();
    let compiled =
        compile(vec![Source::new("tour", tour.split("```").nth(1).unwrap())], standard_library(), RulesText::Script);
    assert_eq!(
        compiled.diagnostics().map(|(_, diagnostic)| diagnostic).collect::<Vec<_>>(),
        [] as [&cardwright_dsl::Diagnostic; 0]
    );
    assert_eq!(compiled.into_card_set().cards.len(), 20);
}

fn every_hard_card_is_bundled() {
    let (names, bundled) = (read_to_string(shared("cases/hard-cards.txt")).unwrap(), bundled_cards(RulesText::Script));
    let missing: Vec<&str> =
        names.lines().filter(|name| bundled.cards.iter().all(|card| card.name.as_str() != *name)).collect();
    assert_eq!((names.lines().count(), missing), (71, Vec::new()));
}
