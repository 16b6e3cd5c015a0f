//! What all commands share.

use std::process::Stdio;

use crate::support::{Run, Sandbox};

#[test]
fn an_unknown_command_cannot_run() {
    let run = Sandbox::new().run(&["conjure"]).exits(2);
    assert!(run.stderr.contains("conjure"));
}

#[test]
fn completions_know_the_global_options() {
    let run = Sandbox::new().run(&["completions", "bash"]).exits(0);
    assert!(run.stdout.contains("--cards") && run.stdout.contains("--format"));
}

/// Every command that ends by itself, for a folder with a set in `set`.
const COMMANDS: [&str; 13] = [
    "--help",
    "new other",
    "check set",
    "fmt set",
    "build set -o a.cardset",
    "test set",
    "show Forest",
    "explain syntax",
    "sim --games 1 --bots random,random",
    "deck list",
    "export set --to cockatrice",
    "convert cards.csv -o converted",
    "completions zsh",
];

fn each_fails_to_print(output: impl Fn() -> Stdio, message: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "name,mana cost,type\nRock,1,Artifact\n").run(&["new", "set"]).exits(0);
    for command in COMMANDS {
        let run = Run::of(sandbox.command(&command.split(' ').collect::<Vec<_>>()).stdout(output()));
        assert_eq!((run.status, &*run.stderr), (2, message), "{command}");
    }
}

#[test]
fn a_closed_pipe_gets_a_plain_message() {
    each_fails_to_print(|| std::io::pipe().unwrap().1.into(), "error: the output was closed before the end\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gets_a_plain_message() {
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap().into();
    each_fails_to_print(full, "error: cannot write the output: the disk is full\n");
}
