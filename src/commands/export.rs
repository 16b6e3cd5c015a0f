//! `cardwright export`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_convert::Export;
use cardwright_driver::{RulesText, Severity, check_paths, read_card_set};
use cardwright_files::{has_extension, terminal_safe};
use clap::{Args, ValueEnum};

use super::Outcome;
use crate::{Options, diagnostics, output, outputs};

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
    let mut items = Vec::new();
    let set = match &arguments.paths[..] {
        [path] if has_extension(path, "cardset") => read_card_set(path, |_| true)?,
        paths => {
            let compilation = check_paths(paths, &options.cards, RulesText::Oracle)?;
            if compilation.has_errors() {
                let errors = diagnostics::draw(&compilation, Severity::Error, diagnostics::colors(&stderr));
                writeln!(stderr, "{errors}The set has errors: nothing was written.")?;
                return Ok(Outcome::ProblemsFound);
            }
            items = match compilation.merged_definitions() {
                Ok(items) => items,
                Err(word) => bail!("`{word}` means different things in these sets; export each by itself"),
            };
            compilation.into_card_set()
        }
    };
    if let Some(first) = set.unfinished.first() {
        let name = terminal_safe(first.name.as_str());
        writeln!(stderr, "Unfinished cards left out: {}, such as {name}.", set.unfinished.len())?;
    }
    if set.cards.is_empty() {
        bail!("there are no finished cards to export");
    }
    let path = arguments.paths[0].canonicalize()?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let export = Export::new(&name, &set.cards).with_definitions_among(&items);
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
