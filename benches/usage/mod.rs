//! What a run of the binary costs, by GNU `time`.

use std::process::Command;

use crate::support::{Run, Sandbox};

pub struct Usage {
    pub run: Run,
    pub seconds: f64,
    pub processor_seconds: f64,
    pub megabytes: f64,
}

/// Runs a command that must succeed.
pub fn measure(sandbox: &Sandbox, threads: usize, arguments: &[&str]) -> Usage {
    let mut command = Command::new("time");
    command.args(["--format=%e %U %S %M", "--output=usage.txt", env!("CARGO_BIN_EXE_cardwright")]).args(arguments);
    command.current_dir(sandbox.path("")).env("CARDWRIGHT_HOME", sandbox.path(".home"));
    let run = Run::of(command.env("RAYON_NUM_THREADS", threads.to_string())).exits(0);
    let figures: Vec<f64> =
        sandbox.read("usage.txt").split_whitespace().map(|it| it.parse().expect("a number")).collect();
    Usage { run, seconds: figures[0], processor_seconds: figures[1] + figures[2], megabytes: figures[3] / 1000.0 }
}
