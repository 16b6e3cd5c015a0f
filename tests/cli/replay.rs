//! `cardwright replay`

use crate::play::{play, table_set, type_into};
use crate::support::Sandbox;

/// Never change this file once it is released: until then, `make-replay.sh` beside it makes it again.
const VERSION_1: &str = include_str!("../compatibility/version-1.replay");

fn refusal(text: &str) -> String {
    let run = Sandbox::new().write("game.replay", text).run(&["replay", "game.replay"]).exits(2);
    run.stderr.trim_start_matches("error: cannot replay game.replay: ").trim_end().to_owned()
}

#[test]
fn a_version_1_replay_plays_to_its_end() {
    let run = Sandbox::new().write("game.replay", VERSION_1).run(&["replay", "game.replay", "--format", "json"]);
    let (found, file): (_, serde_json::Value) = (run.exits(0).json(), serde_json::from_str(VERSION_1).unwrap());
    let ending = format!("{} wins in turn {};", found["winner"].as_str().unwrap(), found["turn"]);
    assert!(file["game"]["ending"].as_str().unwrap().starts_with(&ending));
}

#[test]
fn a_replay_survives_windows() {
    let sandbox = Sandbox::new();
    let plain = sandbox.write("game.replay", VERSION_1).run(&["replay", "game.replay"]).exits(0);
    sandbox.write("game.replay", format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")));
    assert_eq!(sandbox.run(&["replay", "game.replay"]).exits(0).stdout, plain.stdout);
}

#[test]
fn a_damaged_truncated_or_newer_replay_is_refused_with_the_reason() {
    assert_eq!(refusal(&VERSION_1[..VERSION_1.len() / 2]), "it is truncated");
    assert_eq!(refusal(&VERSION_1.replacen(": pass", ": done", 1)), "it is damaged: its checksum does not match");
    assert!(refusal(&VERSION_1.replace("\"moves\"", "\"mones\"")).starts_with("it is damaged: unknown field `mones`"));
    assert_eq!(
        refusal(r#"{"format": "cardwright replay", "version": 2, "other": []}"#),
        "it has format version 2, and this release reads version 1"
    );
    assert_eq!(refusal("4 Shock"), "it is not a replay");
}

#[test]
fn a_saved_game_needs_no_card_files_and_can_be_resumed() {
    let sandbox = table_set();
    play(&sandbox, "40 Small Mercy", &["--save", "game.replay"], "keep;1;yes;1").exits(0);
    std::fs::remove_file(sandbox.path("table.card")).unwrap();
    type_into(&sandbox, &["play", "--resume", "game.replay"], "yes;save more.replay").exits(0);
    let life = |file| sandbox.run(&["replay", file, "--format", "json"]).exits(0).json()["life"][0].clone();
    assert_eq!([life("game.replay"), life("more.replay")], [22, 24]);
}

#[test]
fn a_simulated_game_is_replayed_as_it_was_played() {
    let sandbox = Sandbox::new();
    let sim = ["sim", "random", "--bots", "random", "--game", "3", "--save", "game.replay", "--format", "json"];
    let study = sandbox.run(&sim).exits(0).json();
    let replay = sandbox.run(&["replay", "game.replay", "--format", "json"]).exits(0).json();
    assert_eq!(replay["turn"], study["turns"]);
    assert_eq!(replay["winner"] == "A", study["wins"][0] == 1);
}

#[test]
fn one_players_review_keeps_the_others_secrets() {
    let sandbox = table_set();
    play(&sandbox, "40 Hoarder's Wish\n1 Veiled Stalker", &["--save", "game.replay"], "keep;1;veiled").exits(0);
    let tells = |options: &[&str]| {
        sandbox.run(&[&["replay", "game.replay"], options].concat()).exits(0).stdout.contains("Veiled Stalker")
    };
    assert!(tells(&[]) && !tells(&["--as", "B"]));
}

#[test]
fn a_position_runs_as_a_scenario() {
    let sandbox = table_set();
    sandbox.write("game.replay", VERSION_1);
    let moment = ["replay", "game.replay", "--turn", "6", "--step", "declare blockers"];
    let scenario = sandbox.run(&[&moment[..], &["--scenario"]].concat()).exits(0).stdout;
    insta::assert_snapshot!(scenario);
    sandbox.write("position.scenario", scenario + "Expect: B hand has 0 Reckless Boar\n");
    let run = sandbox.run(&["test", "position.scenario", "--format", "json"]).exits(0);
    assert_eq!(run.json()["scenarios"][0]["status"], "passed");
}

#[test]
fn a_turn_past_the_end_is_refused() {
    let run = Sandbox::new().write("game.replay", VERSION_1).run(&["replay", "game.replay", "--turn", "900"]).exits(2);
    assert!(run.stderr.contains("the replay has no turn 900"));
}
