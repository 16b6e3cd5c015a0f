//! `cardwright stats`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_gallery::Stats;
use clap::Args;

use super::Outcome;
use crate::Options;
use crate::gallery::{self, read_query};
use crate::shown::Shown;

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders of the set, or its .cardset [default: those of --cards, or this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Count only the cards that a search finds, such as r:common
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    only: Option<String>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let query = read_query(arguments.only.as_deref().unwrap_or_default())?;
    let here = [PathBuf::from(".")];
    let paths = [&arguments.paths[..], &options.cards].into_iter().find(|paths| !paths.is_empty()).unwrap_or(&here);
    let gallery = gallery::of(vec![Shown::load(paths, options)?.set]);
    let stats = Stats::of(gallery.entries().iter().filter(|entry| query.matches(entry)));
    options.format.print(&stats, || stats.to_string())?;
    Ok(Outcome::Fine)
}
