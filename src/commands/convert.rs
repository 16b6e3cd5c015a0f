//! `cardwright convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardwright_convert::{Edits, Source};
use clap::Args;
use indicatif::ProgressBar;

use super::Outcome;
use crate::output::print_aside;
use crate::{Options, installed, outputs};

#[derive(Args)]
pub struct Arguments {
    /// Forge's cards.txt or card scripts, Scryfall or MTGJSON data, mtg-data.txt, a .mse-set, Cockatrice XML, or CSV
    input: PathBuf,
    /// The folder to write the cards into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Take each card's rules from this Oracle data, where it has the card; `pool` is the installed one
    #[arg(long, value_name = "FILE")]
    oracle: Option<PathBuf>,
    /// Also write what became of each card, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Overwrite files that were edited since the last conversion, and replace another source's cards
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    if let Some(path) = &arguments.report {
        outputs::CONVERSION_REPORT.check(path, arguments.oracle.iter().chain([&arguments.input]))?;
    }
    let mut source = Source::read(&arguments.input)?;
    if let Some(oracle) = &arguments.oracle {
        source = source.with_oracle(read_oracle(oracle)?);
    }
    if !options.cards.is_empty() {
        source = source.with_library(crate::cards::load(options)?.library);
    }
    // It draws itself only on a terminal.
    let progress = ProgressBar::new(source.card_count() as u64);
    let conversion = source.convert_with_progress(|| progress.inc(1));
    progress.finish_and_clear();

    let replaced =
        conversion.replace(&arguments.output, if arguments.force { Edits::Overwrite } else { Edits::Keep })?;
    print_aside(&replaced.to_string())?;
    let report = &conversion.report;
    if let Some(path) = &arguments.report {
        outputs::CONVERSION_REPORT.write(path, serde_json::to_string_pretty(report)? + "\n")?;
    }
    options.format.print(report, || format!("{report}\nWrote {}.", arguments.output.display()))?;
    Ok(Outcome::Fine)
}

fn read_oracle(path: &Path) -> Result<Source> {
    if path.as_os_str() != "pool" || path.is_file() {
        return Ok(Source::read(path)?);
    }
    Ok(installed::open()?.context("no pool is installed; run `cardwright pool update`")?.source()?)
}
