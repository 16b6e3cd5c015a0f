//! `cardwright check`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_driver::{Compilation, Fixed, RulesText, Severity, check_paths, write_sources};
use clap::Args;
use serde::Serialize;

use super::Outcome;
use crate::diagnostics::{Report, draw_for_stdout};
use crate::output::{Format, print_json, print_text, print_verbatim};
use crate::{Options, watch};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders to check
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the suggested fixes to the files
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
}

/// Each pass of `--fix` mends one mistake on a line.
const MAX_FIX_PASSES: usize = 10;

#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixed: Vec<Fixed>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let once = || check(arguments, options);
    if arguments.watch { watch::repeat(&arguments.paths, options, once) } else { once() }
}

fn check(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let compile = || check_paths(&arguments.paths, &options.cards, RulesText::Script);
    let (mut compilation, mut fixed) = (compile()?, Vec::new());
    let passes = if arguments.fix { MAX_FIX_PASSES } else { 0 };
    for _ in 0..passes {
        let (sources, fixes) = compilation.fixed();
        if fixes.is_empty() {
            break;
        }
        write_sources(&sources)?;
        fixed.extend(fixes);
        compilation = compile()?;
    }
    let report = Report::of(&compilation);
    match options.format {
        Format::Json => print_json(&Output { report: &report, fixed })?,
        Format::Text => {
            print_text(&fixed.iter().map(|fix| format!("{fix}\n")).collect::<String>())?;
            let advice = advice(&compilation);
            print_verbatim(format!("{}{advice}{}\n", draw_for_stdout(&compilation, Severity::Hint), report.summary()))?
        }
    }
    let failed = report.errors > 0 || (arguments.deny_warnings && report.warnings > 0);
    Ok(if failed { Outcome::ProblemsFound } else { Outcome::Fine })
}

/// What else can help with the mistakes that were found.
fn advice(compilation: &Compilation) -> String {
    let all = || compilation.diagnostics().map(|(_, diagnostic)| diagnostic);
    let Some(worst) = all().min_by_key(|diagnostic| diagnostic.severity()) else { return String::new() };
    let fixes = match all().filter(|diagnostic| diagnostic.fix.is_some()).count() {
        0 => String::new(),
        count => format!(" `cardwright check --fix` can mend {count}."),
    };
    format!("`cardwright explain {}` says more.{fixes}\n", worst.code)
}
