//! `cardwright check`

use std::path::PathBuf;

use anyhow::Result;
use cardwright_driver::{Compilation, CompiledFile, Fixed, RulesText, Severity, Source, check_paths, write_sources};
use cardwright_files::has_extension;
use clap::Args;
use serde::Serialize;

use super::Outcome;
use crate::diagnostics::{Report, draw_for_stdout};
use crate::output::{Format, print_error, print_json, print_text, print_verbatim};
use crate::{Options, watch};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders to check
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply to the files the fixes that are surely meant
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
}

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
    let (mut compilation, mut fixed, mut refusals) = (compile()?, Vec::new(), Vec::new());
    if arguments.fix {
        let has_fix = |file: &&CompiledFile| file.diagnostics.iter().flat_map(|it| &it.fix).any(|fix| fix.is_sure);
        let fixable = compilation.files.iter().filter(has_fix).filter(|file| is_script(&file.source));
        refusals = fixable.filter_map(|file| file.source.check_rewritable().err()).collect();
        let sources;
        (sources, fixed) = compilation.mended(may_change);
        if !sources.is_empty() {
            write_sources(&sources)?;
            compilation = compile()?;
        }
    }
    let report = Report::of(&compilation);
    match options.format {
        Format::Json => print_json(&Output { report: &report, fixed })?,
        Format::Text => {
            print_text(&fixed.iter().map(|fix| format!("{fix}\n")).collect::<String>())?;
            let advice = advice(&compilation, arguments.fix);
            print_verbatim(format!("{}{advice}{}\n", draw_for_stdout(&compilation, Severity::Hint), report.summary()))?
        }
    }
    if let Some(last) = refusals.pop() {
        refusals.into_iter().try_for_each(|refusal| print_error(&refusal.into()))?;
        return Err(last.into());
    }
    let failed = report.errors > 0 || (arguments.deny_warnings && report.warnings > 0);
    // The process is about to end, which is quicker than freeing every card.
    if !arguments.watch {
        std::mem::forget(compilation);
    }
    Ok(if failed { Outcome::ProblemsFound } else { Outcome::Fine })
}

/// A file that was named on the command line is read as cards whatever it is, but it is not rewritten.
fn is_script(source: &Source) -> bool {
    has_extension(&source.path, "card")
}

fn may_change(source: &Source) -> bool {
    is_script(source) && source.check_rewritable().is_ok()
}

/// What else can help with the mistakes that were found.
fn advice(compilation: &Compilation, is_fixed: bool) -> String {
    let all = || compilation.diagnostics().map(|(_, diagnostic)| diagnostic);
    let Some(worst) = all().min_by_key(|diagnostic| diagnostic.severity()) else { return String::new() };
    let mends = if is_fixed { Vec::new() } else { compilation.mends(may_change) };
    let fixes = match mends.iter().flat_map(|(_, mend)| &mend.fixes).count() {
        0 => String::new(),
        count => format!(" `cardwright check --fix` can mend {count}."),
    };
    format!("`cardwright explain {}` says more.{fixes}\n", worst.code)
}
