//! `cardwright check`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_driver::check_paths;
use cardwright_dsl::Severity;
use clap::Args;

use super::Outcome;
use crate::Options;
use crate::diagnostics::{Report, draw_for_stdout};
use crate::output::{Format, print_json, print_verbatim};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders to check, as one set
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let compilation = check_paths(&arguments.paths, &options.cards, None)?;
    let report = Report::of(&compilation);
    match options.format {
        Format::Json => print_json(&report)?,
        Format::Text => {
            print_verbatim(format!("{}{}\n", draw_for_stdout(&compilation, Severity::Hint), report.summary()))?
        }
    }
    let failed = report.errors > 0 || (arguments.deny_warnings && report.warnings > 0);
    Ok(if failed { Outcome::ProblemsFound } else { Outcome::Fine })
}
