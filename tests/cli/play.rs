//! `cardwright play`

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Run, Sandbox};

/// A folder that holds the table's test cards and decks.
pub fn table_set() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("table.card", include_str!("../table-set/table.card"))
        .write("darts.dck", include_str!("../table-set/darts.dck"))
        .write("boars.dck", include_str!("../table-set/boars.dck"));
    sandbox
}

/// Plays first with a deck against the boars, typing each item of `lines`, which `;` separates.
pub fn play(sandbox: &Sandbox, deck: &str, options: &[&str], lines: &str) -> Run {
    sandbox.write("own.dck", deck);
    let game = ["play", "own.dck", "boars.dck", "--cards", "table.card", "--seed", "1", "--first", "you"];
    type_into(sandbox, &[&game, options].concat(), lines)
}

pub fn type_into(sandbox: &Sandbox, arguments: &[&str], lines: &str) -> Run {
    sandbox.write("input", lines.replace(';', "\n") + "\n");
    Run::of(sandbox.command(arguments).stdin(File::open(sandbox.path("input")).unwrap()))
}

fn lives(run: &Run) -> Vec<[i64; 2]> {
    let snapshots = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    snapshots.map(|it| [0, 1].map(|seat| it["view"]["players"][seat]["life"].as_i64().unwrap())).collect()
}

#[test]
fn a_spell_is_cast_and_aimed_from_a_pipe() {
    let run = play(&table_set(), "40 Forked Storm", &[], "keep;forked;your opponent;you;99;11").exits(0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn undo_takes_back_a_whole_move() {
    let run = play(&table_set(), "40 Crossroads", &["--format", "json"], "keep;1;1;undo;1;2").exits(0);
    assert_eq!(lives(&run), [[20, 20], [20, 20], [20, 20], [23, 20], [20, 20], [20, 20], [20, 17]]);
}

#[test]
fn creatures_attack_and_an_illegal_declaration_is_explained() {
    let sandbox = table_set();
    sandbox.write("rash.card", "Rash Scout\n0\nCreature Scout\n2/1\nHaste\nStatic Ability\nEffect: this must attack");
    sandbox.write("calm.card", "Calm Scout\n0\nCreature Scout\n1/1\nHaste");
    let options = ["--cards", "rash.card", "--cards", "calm.card"];
    let run = play(&sandbox, "4 Rash Scout\n3 Calm Scout", &options, "keep;calm;rash;pass;1;7;all;pass").exits(0);
    assert!(
        run.stdout.contains("That is not allowed: it does not obey the requirement of Rash Scout"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("\"7\" is not a pair of listed numbers"));
    assert!(run.stdout.contains("Opponent     17 life"), "{}", run.stdout);
}

#[test]
fn a_card_that_cannot_be_played_says_why() {
    let run = play(&table_set(), "40 Ember Dart", &[], "keep;cast ember dart;card cinder guard").exits(0);
    assert!(run.stdout.contains("You cannot cast Ember Dart: there is not enough mana of the right types."));
    assert!(run.stdout.contains("Cinder Guard {R}\nCreature — Dwarf Soldier\n1/3"));
}

#[test]
fn a_stop_waits_in_the_opponents_turn() {
    let sandbox = table_set();
    sandbox.write("free.card", "Free Breath\n0\nInstant\nSpell\nResolve: you gain 1 life");
    let waits = |lines| {
        let run = play(&sandbox, "40 Free Breath", &["--cards", "free.card"], lines).exits(0);
        run.stdout.contains("Your opponent's upkeep step.")
    };
    assert!(!waits("keep;end"));
    assert!(waits("keep;stop their upkeep;end"));
}

#[test]
fn color_is_for_terminals_and_cards_cannot_add_their_own() {
    let sandbox = table_set();
    assert!(!play(&sandbox, "// Name: Loud\u{1b}[2J\n40 Ember Dart", &[], "keep").stdout.contains('\u{1b}'));
    let mut command = sandbox.command(&["play", "own.dck", "boars.dck", "--cards", "."]);
    let run = Run::of(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1")).exits(0);
    assert!(run.stdout.contains("\u{1b}[91mEmber Dart") && !run.stdout.contains("\u{1b}[2J"));
}

#[test]
fn an_unknown_card_is_refused_by_name() {
    let run = play(&table_set(), "40 Ember Dort", &[], "").exits(2);
    assert!(run.stderr.contains("\"Ember Dort\" is not a known card; did you mean \"Ember Dart\"?"));
}

#[test]
fn a_game_with_the_bundled_decks_needs_no_arguments() {
    let run = type_into(&Sandbox::new(), &["play"], "keep;concede").exits(0);
    assert!(run.stdout.contains("You concede."));
}

fn saved_life(sandbox: &Sandbox, file: &str) -> serde_json::Value {
    sandbox.run(&["replay", file, "--format", "json"]).exits(0).json()["life"].take()
}

#[test]
fn a_game_that_is_killed_has_been_saved() {
    let sandbox = table_set();
    sandbox.write("own.dck", "40 Crossroads");
    let mut command = sandbox.command(&["play", "own.dck", "boars.dck", "--cards", "table.card", "--first", "you"]);
    command.args(["--seed", "1", "--format", "json", "--save", "game.replay"]);
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    game.stdin.as_mut().unwrap().write_all(b"keep\n1\n1\nundo\n1\n2\n").unwrap();
    assert_eq!(BufReader::new(game.stdout.as_mut().unwrap()).lines().take(7).count(), 7);
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!(saved_life(&sandbox, "game.replay"), serde_json::json!([20, 17]));
    assert!(!sandbox.path("game-1.replay").exists());
}

#[test]
fn a_save_replaces_no_file_but_a_replay() {
    let sandbox = table_set();
    sandbox.write("notes.txt", "my notes");
    for (file, reason) in [("own.dck", "would replace the input"), ("notes.txt", "is not a replay")] {
        let run = play(&sandbox, "40 Crossroads", &["--save", file], "keep").exits(2);
        assert!(run.stderr.contains(reason) && run.stdout.is_empty(), "{run:?}");
        let run = play(&sandbox, "40 Crossroads", &[], &format!("save {file};position {file}")).exits(0);
        assert_eq!(run.stdout.matches("it is there already").count(), 2);
    }
    assert_eq!([sandbox.read("own.dck"), sandbox.read("notes.txt")], ["40 Crossroads", "my notes"]);
}

#[test]
fn a_save_keeps_another_game_that_had_its_name() {
    let sandbox = table_set();
    let save = |lines| play(&sandbox, "40 Crossroads", &["--save", "game.replay"], lines).exits(0).stderr;
    // The same game, and more of it, lose nothing.
    assert!(["keep", "keep;1;1", "keep;1;1"].into_iter().all(|lines| !save(lines).contains("kept as")));
    assert!(save("keep;1;2").contains("kept as game-1.replay"));
    assert!(save("keep").contains("kept as game-2.replay"));
    let lives = ["game-1.replay", "game-2.replay", "game.replay"].map(|file| saved_life(&sandbox, file));
    assert_eq!(serde_json::json!(lives), serde_json::json!([[23, 20], [20, 17], [20, 20]]));
}
