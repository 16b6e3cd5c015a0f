//! `cardwright stats`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardwright_gallery::{Gallery, Stats};
use clap::Args;

use super::Outcome;
use crate::gallery::{Sets, glossary, read_query};
use crate::{Options, diagnostics};

#[derive(Args)]
pub struct Arguments {
    /// The .card files, folders and .cardset files to count together [default: those of --cards, or this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Count only the cards that a search finds, such as r:common
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    only: Option<String>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let query = read_query(arguments.only.as_deref().unwrap_or_default())?;
    let here = [PathBuf::from(".")];
    let (paths, context) = match (&arguments.paths[..], &options.cards[..]) {
        ([], []) => (&here[..], &[][..]),
        ([], cards) => (cards, &[][..]),
        given => given,
    };
    let Sets { sets, errors } = Sets::read(paths, context, diagnostics::colors(&io::stderr()))?;
    io::stderr().write_all(errors.concat().as_bytes())?;
    let gallery = Gallery::new(sets, glossary());
    let stats = Stats::of(gallery.entries().iter().filter(|entry| query.matches(entry)));
    options.format.print(&stats, || stats.to_string())?;
    Ok(Outcome::Fine)
}
