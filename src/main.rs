//! The `cardwright` command.

mod cards;
mod commands;
mod decks;
mod diagnostics;
mod drafting;
mod gallery;
mod installed;
mod output;
mod outputs;
mod packs;
mod shown;
mod spoiler;
mod studies;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Parser};

use crate::commands::{Command, Outcome};
use crate::output::Format;

/// Reading cards makes many small allocations, on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// The options that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Options {
    /// Add cards to the bundled ones: a folder, a .card or a .cardset (repeatable; wins on a name)
    #[arg(long, global = true, value_name = "PATH")]
    cards: Vec<PathBuf>,
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

fn main() -> ExitCode {
    output::print_warnings();
    let outcome = match Cli::try_parse_from(commands::with_negations_shielded(std::env::args_os().collect())) {
        Ok(Cli { command, options }) => command.run(&options),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => help.print().context("cannot write the output").map(|()| Outcome::Fine),
    };
    match outcome {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::ProblemsFound) => ExitCode::from(1),
        Err(error) => {
            // With standard error gone too, the exit status is all that can be said.
            let _ = output::print_error(&error);
            ExitCode::from(2)
        }
    }
}
