//! The language's reference texts compile exactly as they are written.

use std::fs::read_to_string;

use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_dsl::Code;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("the_version_2_cards_compile", the_version_2_cards_compile),
    ("the_tour_compiles", the_tour_compiles),
    ("every_hard_card_is_bundled", every_hard_card_is_bundled),
    ("each_card_that_cannot_work_is_told_what_to_write", each_card_that_cannot_work_is_told_what_to_write),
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

fn each_card_that_cannot_work_is_told_what_to_write() {
    let text = read_to_string(shared("cases/faults/scripts/cannot-work.card")).unwrap();
    let is_told = |script: &&str| {
        let compiled = compile(vec![Source::new("", *script)], standard_library(), RulesText::Script);
        compiled.diagnostics().any(|(_, it)| it.code == Code::CannotWork && !it.help.is_empty())
    };
    let (told, silent): (Vec<&str>, Vec<&str>) =
        text.split("\n\n").filter(|it| !it.starts_with('#')).partition(is_told);
    // On a planeswalker, `Cost: 0` is the loyalty cost that its author meant.
    let silent: Vec<&str> = silent.iter().filter_map(|script| script.lines().next()).collect();
    assert_eq!((told.len(), silent), (14, vec!["Walker With a Free Ability"]));
}

fn every_hard_card_is_bundled() {
    let (names, bundled) = (read_to_string(shared("cases/hard-cards.txt")).unwrap(), bundled_cards(RulesText::Script));
    let missing: Vec<&str> =
        names.lines().filter(|name| bundled.cards.iter().all(|card| card.name.as_str() != *name)).collect();
    assert_eq!((names.lines().count(), missing), (71, Vec::new()));
}
