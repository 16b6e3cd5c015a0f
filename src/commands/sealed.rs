//! `cardwright sealed`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_bots::SEALED_BOOSTERS;
use clap::Args;

use super::Outcome;
use crate::packs::PackArguments;
use crate::{Options, outputs};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    /// Write the list to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    arguments
        .output
        .iter()
        .try_for_each(|path| outputs::GENERATED_DECK.check(path, arguments.packs.inputs(options)))?;
    let (packs, ratings, seed) = arguments.packs.open(SEALED_BOOSTERS, options)?;
    let cards = packs.boosters.open(SEALED_BOOSTERS, seed).concat();
    let (built, mut text) = packs.build(&cards, &ratings, &format!("Opened with --seed {seed}"))?;
    if let Some(path) = &arguments.output {
        outputs::GENERATED_DECK.write(path, outputs::sealed(&text))?;
        text = format!("Wrote {} to {}, with the rest of the pool as its sideboard.", built.deck.name, path.display());
    }
    options.format.print(&packs.deck_json(&built, &cards, seed), || text)?;
    Ok(Outcome::Fine)
}
