//! A designer's first cards check as they are typed or after one `--fix`, and mean what they say.

use std::fs;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[("all_but_two_check_and_play_as_they_read", all_but_two_check_and_play_as_they_read)];

const SCENARIOS: &str = include_str!("first-tries.scenario");

/// The cards that are left with errors, and the forms that their helps must give.
const REFUSED: [(&str, &[&str]); 2] = [
    ("cartographer-class.card", &["`Activated Ability`", "`Only: as a sorcery`"]),
    (
        "shimmering-griffin.card",
        &["`price`", "`Alternative Cost: COST`", "`as ADJECTIVE`", "`Define Counters: mirage`"],
    ),
];

fn all_but_two_check_and_play_as_they_read() {
    let (sandbox, mut mended) = (Sandbox::new(), 0);
    for entry in fs::read_dir(shared("cases/designer/first-tries")).unwrap().map(Result::unwrap) {
        let (name, alone) = (entry.file_name().into_string().unwrap(), Sandbox::new());
        alone.write(&name, fs::read(entry.path()).unwrap());
        let report = alone.run(&["check", "--fix", "--format", "json"]).json();
        let found = report["diagnostics"].as_array().unwrap();
        if let Some((_, forms)) = REFUSED.iter().find(|(refused, _)| *refused == name) {
            let helps: String = found.iter().filter_map(|it| it["help"].as_str()).collect();
            assert!(forms.iter().all(|form| helps.contains(form)), "{name}: {helps}");
            continue;
        }
        assert!(found.is_empty(), "{name}: {found:?}");
        let has_scenario = |line: &str| SCENARIOS.contains(&format!("Scenario: {line}"));
        assert!(alone.read(&name).lines().filter(|line| line.len() > 5).any(has_scenario), "{name} needs a scenario");
        sandbox.write(&name, alone.read(&name));
        mended += 1;
    }
    assert_eq!(mended, 15);
    // Nothing among them charts.
    sandbox.write("sea-chart.card", "Sea Chart\n1\nArtifact\nActivated Ability\nCost: tap\nResolve: chart\n");
    sandbox.write("first-tries.scenario", SCENARIOS).run(&["test", "--deny-skips"]).exits(0);
}
