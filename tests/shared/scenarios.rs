//! The reference scenarios.

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("the_cases_pass_with_the_bundled_cards_alone", the_cases_pass_with_the_bundled_cards_alone),
    ("the_version_2_examples_play_as_written", the_version_2_examples_play_as_written),
];

fn the_cases_pass_with_the_bundled_cards_alone() {
    // Copies, so that no card beside them is loaded.
    let sandbox = Sandbox::new();
    for name in ["hard-cards.scenario", "reported.scenario"] {
        sandbox.write(name, std::fs::read(shared(&format!("cases/{name}"))).expect("a readable file"));
    }
    sandbox.run(&["test", "--deny-skips"]).exits(0);
}

fn the_version_2_examples_play_as_written() {
    let sandbox = Sandbox::new();
    sandbox.write("version-2.scenario", include_str!("version-2.scenario"));
    sandbox.run(&["test", "--deny-skips", "--cards", &shared("cases/version-2.card")]).exits(0);
}
