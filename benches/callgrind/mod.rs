//! Counts instructions with callgrind.

use std::path::Path;
use std::process::Command;

use crate::support::Sandbox;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cardwright");

/// The instructions that a program runs on one thread, and what it prints.
pub fn count(sandbox: &Sandbox, program: &Path, arguments: &[&str]) -> (u64, String) {
    let mut command = Command::new("valgrind");
    command.args(["--tool=callgrind", "--callgrind-out-file=callgrind.out"]).arg(program).args(arguments);
    let output = command.current_dir(sandbox.path("")).env("RAYON_NUM_THREADS", "1").output();
    let output = output.expect("valgrind is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    let total = report.lines().find_map(|line| line.split_once("Collected : ")?.1.trim().parse().ok());
    assert!(output.status.success(), "{arguments:?} failed:\n{report}");
    (total.expect("callgrind reports a total"), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The arguments that have random bots play a deck against itself.
pub fn sim<'a>(deck: &'a str, games: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["sim", deck, deck, "--bots", "random", "--games", games, "--threads", "1", "--format", "json"], more].concat()
}

pub fn turns_in(report: &str) -> u64 {
    let report: serde_json::Value = serde_json::from_str(report).expect("sim prints JSON");
    report["turns"].as_u64().expect("sim counts turns")
}

/// What some games come to, and what starting up does.
pub struct Series {
    pub instructions: u64,
    pub turns: u64,
    pub start_up: u64,
}

impl Series {
    pub fn play(sandbox: &Sandbox, deck: &str, games: u32, more: &[&str]) -> Self {
        let [few, many] = [1, games + 1].map(|games| {
            let (instructions, report) = count(sandbox, BINARY.as_ref(), &sim(deck, &games.to_string(), more));
            (instructions, turns_in(&report))
        });
        Self { instructions: many.0 - few.0, turns: many.1 - few.1, start_up: few.0 }
    }

    pub fn per_turn(&self) -> u64 {
        self.instructions / self.turns
    }
}
