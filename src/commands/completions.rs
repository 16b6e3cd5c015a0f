//! `cardwright completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Outcome;
use crate::{Cli, output};

#[derive(Args)]
pub struct Arguments {
    /// The shell that will load the script
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    output::print_verbatim(script)?;
    Ok(Outcome::Fine)
}
