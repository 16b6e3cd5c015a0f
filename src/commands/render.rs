//! `cardwright render`

use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_files::{refuse_inputs, write_atomically};
use cardwright_render::{DPI, Format, Side, check_replaceable, sheets, write_pictures};
use clap::{Args, ValueEnum};

use super::Outcome;
use crate::Options;
use crate::shown::Shown;

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders of the set, or its .cardset
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to make
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// The folder to write in, or the PDF's file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The size of a PDF's pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// A PNG's dots to an inch
    #[arg(long, default_value_t = DPI, value_parser = clap::value_parser!(u32).range(10..=1200))]
    dpi: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A picture of each card
    Png,
    /// Likewise, sharp at any size
    Svg,
    /// Sheets to print, with nine cards to a page
    Pdf,
    /// A spoiler page with filters and charts, in a folder
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let Arguments { paths, output, .. } = arguments;
    refuse_inputs(output, paths.iter().chain(&options.cards))?;
    let Shown { set, has_errors, .. } = Shown::load(paths, options)?;
    let sides = Side::of_set(&set);
    if sides.is_empty() {
        bail!("there are no cards to draw");
    }
    let files = match arguments.to {
        Target::Png => write_pictures(&sides, Format::Png { dpi: arguments.dpi }, output)?,
        Target::Svg => write_pictures(&sides, Format::Svg, output)?,
        Target::Html => crate::spoiler::write(set.clone(), output)?,
        Target::Pdf => {
            let paper = match arguments.paper {
                Paper::A4 => cardwright_render::Paper::A4,
                Paper::Letter => cardwright_render::Paper::Letter,
            };
            check_replaceable(output)?;
            write_atomically(output, sheets(&sides, paper, set.edition.name.as_deref().unwrap_or("Cards")))?;
            vec![output.clone()]
        }
    };
    let (cards, tokens) = (set.printed(), sides.iter().filter(|side| side.is_token()).count());
    let (cards, unfinished) = (cards.len(), cards.iter().filter(|card| card.unfinished.is_some()).count());
    let files: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    let result = serde_json::json!({ "cards": cards, "unfinished": unfinished, "tokens": tokens, "files": files });
    options.format.print(&result, || {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let unfinished = if unfinished > 0 { format!(" ({unfinished} unfinished)") } else { String::new() };
        format!("Drew {}{unfinished} and {} in {}.", count(cards, "card"), count(tokens, "token"), output.display())
    })?;
    Ok(if has_errors { Outcome::ProblemsFound } else { Outcome::Fine })
}
