//! `cardwright export`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_convert::Export;
use cardwright_driver::own_definitions;
use cardwright_dsl::ast::Item;
use cardwright_files::terminal_safe;
use clap::{Args, ValueEnum};

use super::Outcome;
use crate::shown::Shown;
use crate::{Options, output, outputs};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders of the set, or its .cardset
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A Cockatrice card database, version 4
    Cockatrice,
    /// A list in Scryfall's field names
    Json,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    if let Some(path) = &arguments.output {
        outputs::EXPORT.check(path, arguments.paths.iter().chain(&options.cards))?;
    }
    let mut stderr = io::stderr();
    let Shown { set, has_errors, contested_word } = Shown::load(&arguments.paths, options)?;
    if has_errors {
        writeln!(stderr, "The set has errors: nothing was written.")?;
        return Ok(Outcome::ProblemsFound);
    }
    if let Some(word) = contested_word {
        bail!("`{word}` means different things in these sets; export each by itself");
    }
    if let Some(first) = set.unfinished.first() {
        let name = terminal_safe(first.name.as_str());
        writeln!(stderr, "Unfinished cards left out: {}, such as {name}.", set.unfinished.len())?;
    }
    if set.cards.is_empty() {
        bail!("there are no finished cards to export");
    }
    let items: Vec<Item> = own_definitions(&set).into_iter().map(Item::Definition).collect();
    let export =
        Export::new(set.edition.name.as_deref().unwrap_or_default(), &set.cards).with_definitions_among(&items);
    let (text, seal) = match arguments.to {
        Target::Cockatrice => (export.to_cockatrice(), outputs::XML_SEAL),
        Target::Json => (export.to_json(), outputs::JSON_SEAL),
    };
    match &arguments.output {
        Some(path) => outputs::EXPORT.write(path, seal.apply(&text))?,
        None => output::print_verbatim(text)?,
    }
    Ok(Outcome::Fine)
}
