//! A designer's first cards check as they are typed or after one `--fix`, and mean what they say.

use std::fs;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[("all_check_and_play_as_they_read", all_check_and_play_as_they_read)];

const SCENARIOS: &str = include_str!("first-tries.scenario");

fn all_check_and_play_as_they_read() {
    let (sandbox, mut mended) = (Sandbox::new(), 0);
    for entry in fs::read_dir(shared("cases/designer/first-tries")).unwrap().map(Result::unwrap) {
        let (name, alone) = (entry.file_name().into_string().unwrap(), Sandbox::new());
        alone.write(&name, fs::read(entry.path()).unwrap());
        let report = alone.run(&["check", "--fix", "--format", "json"]).json();
        let found = report["diagnostics"].as_array().unwrap();

        assert!(found.is_empty(), "{name}: {found:?}");
        let has_scenario = |line: &str| SCENARIOS.contains(&format!("Scenario: {line}"));
        assert!(alone.read(&name).lines().filter(|line| line.len() > 5).any(has_scenario), "{name} needs a scenario");
        sandbox.write(&name, alone.read(&name));
        mended += 1;
    }
    assert_eq!(mended, 17);
    // Nothing among them charts, or draws two cards.
    sandbox.write("deep-draught.card", "Deep Draught\n2 U\nSorcery\nSpell\nResolve: draw 2 cards\n");
    sandbox.write("sea-chart.card", "Sea Chart\n1\nArtifact\nActivated Ability\nCost: tap\nResolve: chart\n");
    sandbox.write("first-tries.scenario", SCENARIOS).run(&["test", "--deny-skips"]).exits(0);
}
