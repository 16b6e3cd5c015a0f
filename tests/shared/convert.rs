//! How many real cards convert, and whether they play right. The figures are floors.

use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("cards_txt_of_2008", || alone("2008-08", 728, 535)),
    ("cards_txt_of_2010", || alone("2010-09", 4_123, 3_560)),
    ("cards_txt_of_2008_with_oracle", || with_oracle("2008-08", 728, 715)),
    ("cards_txt_of_2009_with_oracle", || with_oracle("2009-10", 2_227, 2_195)),
    ("cards_txt_of_2010_with_oracle", || with_oracle("2010-09", 4_123, 4_060)),
    ("forge_scripts_convert_and_play_right", forge_scripts_convert_and_play_right),
    ("forge_scripts_of_2026", || drop(convert(&Sandbox::new(), &[&shared(FORGE_2026)], 29_840, 27_700))),
];

const CLASSIC: &str = "data/oracle/classic.json";
const FORGE_2026: &str = "data/legacy/forge-2026.tar.xz";

/// Converts into `out`, and returns the names of the converted cards.
fn convert(sandbox: &Sandbox, arguments: &[&str], total: usize, floor: usize) -> Vec<String> {
    let report = sandbox.run(&[&["convert", "-o", "out", "--format", "json"], arguments].concat()).exits(0).json();
    assert_eq!(report["cards"].as_array().unwrap().len(), total);
    let converted = names(&report["cards"], "converted");
    assert!(converted.len() >= floor, "{} converted, under the floor of {floor}", converted.len());
    converted
}

fn names(list: &Value, status: &str) -> Vec<String> {
    let matching = list.as_array().unwrap().iter().filter(|entry| entry["status"] == status);
    matching.map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

fn alone(month: &str, total: usize, floor: usize) {
    let sandbox = Sandbox::new();
    let converted = convert(&sandbox, &[&shared(&format!("data/legacy/cards-{month}.txt"))], total, floor);
    let hidden = std::fs::read_to_string(shared(&format!("data/legacy/hidden-{month}.txt"))).unwrap();
    assert_eq!(hidden.lines().find(|name| converted.iter().any(|card| card == name)), None);
    sandbox.run(&["check", "out"]).exits(0);
}

fn with_oracle(month: &str, total: usize, floor: usize) {
    let arguments = [&shared(&format!("data/legacy/cards-{month}.txt")), "--oracle", &shared(CLASSIC)];
    convert(&Sandbox::new(), &arguments, total, floor);
}

/// The classic scenarios that pass and that fail with the cards in `out`.
fn play(sandbox: &Sandbox) -> (Vec<String>, Vec<String>) {
    let results =
        sandbox.run(&["test", &shared("data/scenarios/classic"), "--cards", "out", "--format", "json"]).json();
    (names(&results["scenarios"], "passed"), names(&results["scenarios"], "failed"))
}

/// How many scenarios fail on what Forge's scripts say. `docs/converting.md` lists them.
const FAULTS_OF_SCRIPTS: usize = 1;

fn forge_scripts_convert_and_play_right() {
    let sandbox = Sandbox::new();
    let archive = shared("data/legacy/cardsfolder-2011.tar.xz");
    convert(&sandbox, &[&archive], 8_659, 8_025);
    let (passed, failed) = play(&sandbox);
    assert!(
        passed.len() >= 220 && failed.len() <= FAULTS_OF_SCRIPTS,
        "{} passed; these failed: {failed:#?}",
        passed.len()
    );
}
