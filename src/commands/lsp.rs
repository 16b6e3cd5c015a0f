//! `cardwright lsp`

use std::io;

use anyhow::{Context, Result};
use cardwright_lsp::Ending;
use clap::Args;

use super::Outcome;
use crate::{Options, cards, installed};

#[derive(Args)]
pub struct Arguments {
    /// Some editors pass this. Standard input and output are always used
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let loaded = cards::load(options)?;
    let added = loaded.sets.into_iter().skip(1).flat_map(|set| set.cards).collect();
    // A damaged pool costs only its names here. The commands that need it say what is wrong.
    let pool = || installed::open().ok().flatten().and_then(|mut pool| pool.names().ok()).unwrap_or_default();
    let ending = cardwright_lsp::serve_with_pool(io::stdin(), io::stdout(), loaded.library.lent(), added, pool);
    let is_orderly = ending.context("cannot talk with the editor")? == Ending::Orderly;
    Ok(if is_orderly { Outcome::Fine } else { Outcome::ProblemsFound })
}
