//! `cardwright replay`

use serde_json::{Value, json};

use crate::play::{play, table_set, type_into};
use crate::support::Sandbox;

// These files never change. Release 0.1 wrote the first four.
const VERSION_1: &str = include_str!("../compatibility/version-1.replay");
/// A creature with a flying counter blocks a flier, after it has lost all abilities.
const PARTED: &str = include_str!("../compatibility/version-1-parted.replay");
/// A creature with a lifelink counter gains life, after it has lost all abilities.
const OTHER_ENDING: &str = include_str!("../compatibility/version-1-other-ending.replay");
/// Several cards are milled at once, the top one is taken, and mana is paid by hand.
const UNASKED: &str = include_str!("../compatibility/version-1-unasked.replay");
const VERSION_2: &str = include_str!("../compatibility/version-2.replay");

fn shown(text: &str, options: &[&str]) -> Value {
    let arguments = [&["replay", "game.replay", "--format", "json"], options].concat();
    Sandbox::new().write("game.replay", text).run(&arguments).exits(0).json()
}

fn refusal(text: &str) -> String {
    let run = Sandbox::new().write("game.replay", text).run(&["replay", "game.replay"]).exits(2);
    run.stderr.trim_start_matches("error: cannot replay game.replay: ").trim_end().to_owned()
}

#[test]
fn a_version_1_replay_plays_to_its_end() {
    let run = Sandbox::new().write("game.replay", VERSION_1).run(&["replay", "game.replay", "--format", "json"]);
    let (found, file): (_, Value) = (run.exits(0).json(), serde_json::from_str(VERSION_1).unwrap());
    let ending = format!("{} wins in turn {};", found["winner"].as_str().unwrap(), found["turn"]);
    assert!(file["game"]["ending"].as_str().unwrap().starts_with(&ending));
    assert_eq!(found["parting"], Value::Null);
}

#[test]
fn a_version_2_replay_plays_to_its_end() {
    let (found, file) = (shown(VERSION_2, &[]), serde_json::from_str::<Value>(VERSION_2).unwrap());
    assert_eq!(found["parting"], Value::Null);
    let ending = format!("{} wins in turn {};", found["winner"].as_str().unwrap(), found["turn"]);
    assert!(file["game"]["ending"].as_str().unwrap().starts_with(&ending));
}

#[test]
fn a_question_that_version_1_never_asked_is_answered_as_it_was_then() {
    let found = shown(UNASKED, &[]);
    assert_eq!((&found["parting"], &found["life"], &found["turn"]), (&Value::Null, &json!([-1, 4]), &json!(12)));
}

#[test]
fn a_version_1_game_that_today_plays_differently_is_shown_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    let text = sandbox.write("game.replay", PARTED).run(&["replay", "game.replay"]).exits(0).stdout;
    for part in [
        "Turn 6 (B)\n",
        "\nToday's rules part from this game at move 49 of 148: it is not possible when its time comes.\n",
        "\n   49  turn 6, declare blockers, A, block with Kite Pup (A battlefield): Marsh Gnat #2 (B battlefield)\n",
        "\n  148  turn ",
        "\nIts recorded ending: ",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    let moves = serde_json::from_str::<Value>(PARTED).unwrap()["game"]["moves"].take();
    let parting = shown(PARTED, &[])["parting"].take();
    assert_eq!((&parting["move"], &parting["remaining_moves"]), (&json!(49), &json!(moves.as_array().unwrap()[48..])));

    let earlier = shown(PARTED, &["--turn", "3"]);
    assert_eq!((&earlier["turn"], &earlier["parting"]["stops_short"]), (&json!(3), &json!(false)));
    let later = shown(PARTED, &["--turn", "10", "--scenario"]);
    assert!(later["scenario"].as_str().unwrap().starts_with("# Today's rules part from this game at move 49"));
    assert!(!sandbox.run(&["replay", "game.replay", "--as", "A"]).exits(0).stdout.contains("(B hand)"));
}

#[test]
fn a_different_ending_is_no_damage() {
    let found = shown(OTHER_ENDING, &[]);
    assert!(found["parting"]["message"].as_str().unwrap().ends_with("but they lead to another ending."));
    assert!(found["parting"]["recorded_ending"].as_str().unwrap().contains("A has life 26"));
    assert!(found["life"][0].as_i64().unwrap() < 26);
}

#[test]
fn a_game_is_resumed_from_where_the_rules_part_and_its_file_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("game.replay", PARTED);
    let run = type_into(&sandbox, &["play", "--resume", "game.replay", "--save", "game.replay"], "kite").exits(0);
    assert!(run.stdout.contains("at move 49 of 148: it is not possible when its time comes. The game goes on from"));
    assert_eq!(run.stderr, "note: game.replay held another game, which is kept as game-1.replay\n");
    assert_eq!(sandbox.read("game-1.replay"), PARTED);
    let resumed = shown(&sandbox.read("game.replay"), &[]);
    assert_eq!(resumed["parting"], Value::Null);
    let (before, after) = (shown(PARTED, &[])["log"].take(), resumed["log"].as_array().unwrap());
    assert_eq!(after.strip_prefix(&before.as_array().unwrap()[..]).unwrap()[0], "A casts Kite Pup.");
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
        refusal(r#"{"format": "cardwright replay", "version": 3, "other": []}"#),
        "it has format version 3, and this release reads up to version 2"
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
fn a_resumed_game_keeps_its_bot_and_can_be_cancelled_and_undone() {
    let sandbox = table_set();
    let options = ["--bot", "random", "--save", "game.replay"];
    play(&sandbox, "40 Forked Storm", &options, "keep;forked").exits(0);
    let resume = |options: &[&str], lines| -> Vec<serde_json::Value> {
        let command = [&["play", "--resume", "game.replay", "--format", "json"], options].concat();
        type_into(&sandbox, &command, lines).exits(0).stdout.lines().map(|it| it.parse().unwrap()).collect()
    };
    let shown = resume(&[], "undo;undo");
    assert_eq!([&shown[0]["bot"], &resume(&["--bot", "search"], "quit")[0]["bot"]], ["random", "search"]);
    assert!(shown[0]["is_announcing"] == true && shown[1]["is_announcing"] == false);
    assert_eq!([&shown[1]["prompt"]["shape"], &shown[2]["prompt"]["shape"]], ["priority", "mulligan"]);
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
