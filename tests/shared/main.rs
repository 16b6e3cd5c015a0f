//! Tests on the reference data in `../shared`, one module per subject. Without that folder they are ignored.

#[path = "../support/mod.rs"]
pub mod support;

#[path = "../support/laws/mod.rs"]
pub mod laws;

mod completion;
mod convert;
mod deck_forms;
mod decks;
mod files;
mod first_tries;
mod language;
mod mechanics;
mod mutations;
mod oracle;
mod pool;
mod rehearsal;
mod rules_text;
mod scenarios;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cardwright_dsl::ast::Detail;
use libtest_mimic::{Arguments, Trial};

/// A test's name and its body, which panics to fail.
type Test = (&'static str, fn());

const SUBJECTS: &[(&str, &[Test])] = &[
    ("completion", completion::TESTS),
    ("convert", convert::TESTS),
    ("deck_forms", deck_forms::TESTS),
    ("decks", decks::TESTS),
    ("files", files::TESTS),
    ("first_tries", first_tries::TESTS),
    ("language", language::TESTS),
    ("mechanics", mechanics::TESTS),
    ("mutations", mutations::TESTS),
    ("oracle", oracle::TESTS),
    ("pool", pool::TESTS),
    ("rules_text", rules_text::TESTS),
    ("scenarios", scenarios::TESTS),
];

/// The absolute path of `relative` in the reference data.
fn shared(relative: &str) -> String {
    root().join(relative).display().to_string()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared")
}

fn main() -> ExitCode {
    let absent = !root().join("data").is_dir();
    let trials = SUBJECTS.iter().flat_map(|(subject, tests)| {
        tests.iter().map(move |&(name, test)| {
            let body = move || {
                test();
                Ok(())
            };
            Trial::test(format!("{subject}::{name}"), body).with_ignored_flag(absent)
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// A converted file without the lines that say how its cards are printed, which are no script.
fn scripts_in(path: &std::path::Path) -> String {
    let is_printing = |line: &str| line.split_once(':').and_then(|(label, _)| Detail::labelled(label)).is_some();
    std::fs::read_to_string(path).unwrap().split_inclusive('\n').filter(|line| !is_printing(line)).collect()
}
