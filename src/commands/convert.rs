//! `cardwright convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardwright_convert::{Edits, Merged, Report, Source};
use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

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
    /// Give up your changes to this card, definition or picture, and take the source's version
    #[arg(long, value_name = "NAME")]
    take: Vec<String>,
    /// Overwrite the converted files instead of merging with their edits, and replace another source's cards
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Reported<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    merge: Option<&'a Merged>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    if let Some(path) = &arguments.report {
        outputs::CONVERSION_REPORT.check(path, arguments.oracle.iter().chain([&arguments.input]))?;
    }
    let edits = if arguments.force { Edits::Overwrite } else { Edits::Merge };
    let mut source = Source::read(&arguments.input)?.for_folder(&arguments.output, edits, &arguments.take)?;
    if let Some(oracle) = &arguments.oracle {
        source = source.with_oracle(read_oracle(oracle)?);
    }
    if !options.cards.is_empty() {
        source = source.with_library(crate::cards::load(options)?.library);
    }
    // It draws itself only on a terminal.
    let progress = ProgressBar::new(source.card_count() as u64);
    let mut conversion = source.convert_with_progress(|| progress.inc(1));
    progress.finish_and_clear();

    let replaced = conversion.replace(&arguments.output, edits)?;
    print_aside(&replaced.to_string())?;
    conversion.report.remarks.extend(replaced.enclosing_set.iter().map(|set| {
        format!("The folder is a part of the set in {}, and shares its set.toml and its definitions.", set.display())
    }));
    if !options.cards.is_empty() {
        conversion
            .report
            .remarks
            .push("Definitions from --cards are not copied: load the folder with the same --cards.".into());
    }
    let reported = Reported { report: &conversion.report, merge: replaced.merged.as_deref() };
    if let Some(path) = &arguments.report {
        outputs::CONVERSION_REPORT.write(path, serde_json::to_string_pretty(&reported)? + "\n")?;
    }
    options.format.print(&reported, || {
        let merged = reported.merge.map(Merged::to_string).unwrap_or_default();
        format!("{}{merged}\nWrote {}.", reported.report, arguments.output.display())
    })?;
    Ok(Outcome::Fine)
}

fn read_oracle(path: &Path) -> Result<Source> {
    if path.as_os_str() != "pool" || path.is_file() {
        return Ok(Source::read(path)?);
    }
    Ok(installed::open()?.context("no pool is installed; run `cardwright pool update`")?.source()?)
}
