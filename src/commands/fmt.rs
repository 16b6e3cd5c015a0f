//! `cardwright fmt`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_driver::{RulesText, Source, check_paths, write_sources};
use clap::Args;
use serde_json::json;

use super::Outcome;
use crate::Options;
use crate::output::print_error;

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders to format
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let compilation = check_paths(&arguments.paths, &options.cards, RulesText::Script)?;
    let (mut changed, mut refusals) = (compilation.formatted(), Vec::new());
    if !arguments.check {
        changed.retain(|source| source.check_rewritable().map_err(|refusal| refusals.push(refusal)).is_ok());
        write_sources(&changed)?;
    }
    let (names, total) = (changed.iter().map(Source::name).collect::<Vec<_>>(), compilation.files.len());
    options.format.print(&json!({ "files": total, "changed": names }), || {
        let verb = if arguments.check { "would change" } else { "changed" };
        let lines: String = names.iter().map(|name| format!("{verb}: {name}\n")).collect();
        format!("{lines}{} of {total} {} {verb}", names.len(), if total == 1 { "file" } else { "files" })
    })?;
    if let Some(last) = refusals.pop() {
        refusals.into_iter().try_for_each(|refusal| print_error(&refusal.into()))?;
        return Err(last.into());
    }
    Ok(if arguments.check && !names.is_empty() { Outcome::ProblemsFound } else { Outcome::Fine })
}
