//! How many real cards convert, and whether they play right. The figures are floors.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[
    ("cards_txt_of_2008", || alone("2008-08", 728, 520)),
    ("cards_txt_of_2010", || alone("2010-09", 4_123, 3_350)),
    ("cards_txt_of_2008_with_oracle", || with_oracle("2008-08", 728)),
    ("cards_txt_of_2009_with_oracle", || with_oracle("2009-10", 2_227)),
    ("cards_txt_of_2010_with_oracle", || with_oracle("2010-09", 4_123)),
    ("the_classic_pool_converts_and_plays_right", the_classic_pool_converts_and_plays_right),
    ("forge_scripts_convert_and_play_right", forge_scripts_convert_and_play_right),
];

const CLASSIC: &str = "data/oracle/classic.json";

/// Converts the classic pool once for all the tests, and counts its converted cards.
static CLASSIC_CONVERTED: LazyLock<usize> = LazyLock::new(|| {
    let _ = std::fs::remove_dir_all(CLASSIC_FOLDER);
    let run = Sandbox::new().run(&["convert", &shared(CLASSIC), "-o", CLASSIC_FOLDER, "--format", "json"]).exits(0);
    names(&run.json()["cards"], "converted").len()
});
const CLASSIC_FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/classic");

/// The folder of the converted classic pool.
pub fn classic_pool() -> PathBuf {
    LazyLock::force(&CLASSIC_CONVERTED);
    CLASSIC_FOLDER.into()
}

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

fn with_oracle(month: &str, total: usize) {
    let arguments = [&shared(&format!("data/legacy/cards-{month}.txt")), "--oracle", &shared(CLASSIC)];
    convert(&Sandbox::new(), &arguments, total, (total * 9).div_ceil(10));
}

/// The classic scenarios that pass and that fail with the cards in `folder`.
fn play(sandbox: &Sandbox, folder: &str) -> (Vec<String>, Vec<String>) {
    let results =
        sandbox.run(&["test", &shared("data/scenarios/classic"), "--cards", folder, "--format", "json"]).json();
    (names(&results["scenarios"], "passed"), names(&results["scenarios"], "failed"))
}

fn the_classic_pool_converts_and_plays_right() {
    assert!(*CLASSIC_CONVERTED >= 10_400, "only {} converted", *CLASSIC_CONVERTED);
    let (passed, failed) = play(&Sandbox::new(), CLASSIC_FOLDER);
    assert!(passed.len() >= 380 && failed.len() <= 13, "{} passed; these failed: {failed:#?}", passed.len());
}

fn forge_scripts_convert_and_play_right() {
    let sandbox = Sandbox::new();
    let archive = shared("data/legacy/cardsfolder-2011.tar.xz");
    assert!(Command::new("tar").args(["xf", &archive]).current_dir(sandbox.path("")).status().unwrap().success());
    convert(&sandbox, &["cardsfolder"], 8_659, 8_000);
    let (passed, failed) = play(&sandbox, "out");
    assert!(failed.len() * 20 <= passed.len() + failed.len(), "{} passed; these failed: {failed:#?}", passed.len());
}
