//! `cardwright lsp`

use std::io;

use anyhow::{Context, Result};
use cardwright_lsp::Ending;
use clap::Args;

use super::Outcome;
use crate::{Options, cards};

#[derive(Args)]
pub struct Arguments {
    /// Some editors pass this. Standard input and output are always used
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let loaded = cards::load(options)?;
    let added = loaded.sets.into_iter().skip(1).flat_map(|set| set.cards).collect();
    let ending = cardwright_lsp::serve(io::stdin(), io::stdout(), loaded.library.lent(), added);
    let is_orderly = ending.context("cannot talk with the editor")? == Ending::Orderly;
    Ok(if is_orderly { Outcome::Fine } else { Outcome::ProblemsFound })
}
