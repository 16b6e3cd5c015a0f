//! `cardwright build`

use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_driver::{RulesText, Severity, check_paths, store_art};
use cardwright_files::{has_extension, refuse_inputs};
use clap::Args;

use super::Outcome;
use crate::diagnostics::{Report, draw_for_stdout};
use crate::output::{Format, print_json, print_text, print_verbatim};
use crate::{Options, outputs};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders of the set
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE.cardset")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let output = arguments.output.display();
    if !has_extension(&arguments.output, "cardset") {
        bail!("the name of a compiled set ends in .cardset, and {output} does not");
    }
    refuse_inputs(&arguments.output, arguments.paths.iter().chain(&options.cards))?;
    let mut compilation = check_paths(&arguments.paths, &options.cards, RulesText::Oracle)?;
    let report = Report::of(&compilation);
    let result = if report.errors > 0 {
        format!("{}: nothing was written", report.summary())
    } else {
        let mut set = compilation.take_card_set();
        store_art(&mut set);
        outputs::CARD_SET.write(&arguments.output, set.to_bytes())?;
        format!("Wrote {output}: {} playable, {} unfinished", set.cards.len(), set.unfinished.len())
    };
    match options.format {
        Format::Json => print_json(&report)?,
        Format::Text => {
            print_verbatim(draw_for_stdout(&compilation, Severity::Error))?;
            print_text(&result)?;
        }
    }
    Ok(if report.errors > 0 { Outcome::ProblemsFound } else { Outcome::Fine })
}
