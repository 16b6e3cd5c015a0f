//! Results and errors. Unlike `println!`, these report a closed pipe or a full disk as an error.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use cardwright_files::{plain_cause, terminal_safe};
use clap::ValueEnum;
use serde::Serialize;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object
    Json,
}

impl Format {
    /// Prints a command's result: `value` as JSON, or what `text` makes.
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        match self {
            Self::Text => print_text(&text()),
            Self::Json => print_json(value),
        }
    }
}

/// Prints text that may quote users' files, and ends its last line.
pub fn print_text(text: &str) -> Result<()> {
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    print_verbatim(format!("{}{line_end}", terminal_safe(text)))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_verbatim(serde_json::to_string_pretty(value)? + "\n")
}

/// Prints bytes that are already safe, such as coloured diagnostics or an exported file.
pub fn print_verbatim(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context("cannot write the output")
}

/// Says on standard error why a command could not run.
pub fn print_error(error: &anyhow::Error) -> io::Result<()> {
    let plainly = |cause: &(dyn Error + 'static)| cause.downcast_ref().map_or_else(|| cause.to_string(), plain_cause);
    let reason = match is_closed_pipe(error) {
        true => "the output was closed before the end".to_owned(),
        false => error.chain().map(plainly).collect::<Vec<_>>().join(": "),
    };
    writeln!(io::stderr(), "error: {}", terminal_safe(&reason))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints text that may quote users' files on standard error, where it does not disturb a command's result.
pub fn print_aside(text: &str) -> io::Result<()> {
    io::stderr().write_all(terminal_safe(text).as_bytes())
}

/// Has the warnings that our libraries log printed on standard error, each once.
pub fn print_warnings() {
    static WARNINGS: Warnings = Warnings(Mutex::new(BTreeSet::new()));
    if log::set_logger(&WARNINGS).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

struct Warnings(Mutex<BTreeSet<String>>);

impl log::Log for Warnings {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("cardwright")
    }

    fn log(&self, record: &log::Record<'_>) {
        let line = format!("warning: {}\n", record.args());
        if self.enabled(record.metadata()) && self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(line.clone())
        {
            // A warning is no reason to stop.
            let _ = print_aside(&line);
        }
    }

    fn flush(&self) {}
}
