//! `cardwright test`

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::PathBuf;

use anyhow::{Result, bail};
use cardwright_driver::{Renderer, RulesText, Severity};
use cardwright_engine::Pool;
use cardwright_scenario::{Runner, Scenario, ScenarioFile, Suite, Verdict, gather};
use clap::Args;
use rayon::prelude::*;
use serde::Serialize;

use super::Outcome;
use crate::cards::Collection;
use crate::installed::Wanted;
use crate::{Options, cards, diagnostics, watch};

/// How many of the last entries of a game's log are shown as text.
const LOG_SHOWN: usize = 40;
/// The most mistakes that are drawn for one file.
const MISTAKES_SHOWN: usize = 50;

#[derive(Args)]
pub struct Arguments {
    /// The .scenario files and folders to run; the cards that are with them are loaded too
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios whose name holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Fail if a scenario is skipped
    #[arg(long)]
    deny_skips: bool,
    /// Run again whenever a file changes
    #[arg(long)]
    watch: bool,
}

#[derive(Default, Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    skipped: usize,
    /// Mistakes in scenario files, and in the cards under test.
    errors: usize,
    scenarios: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    status: &'static str,
    reason: String,
    file: String,
    line: usize,
    log: Vec<String>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let once = || test(arguments, options);
    if arguments.watch { watch::repeat(&arguments.paths, options, once) } else { once() }
}

fn test(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let only = arguments.only.as_deref().unwrap_or_default().to_lowercase();
    let mut report = Report::default();
    for suite in gather(&arguments.paths)? {
        let pool = report.load(&suite, options)?;
        let runner = Runner::new(&pool);
        let all = suite.files.iter().flat_map(|file| file.parsed.scenarios.iter().map(move |it| (file, it)));
        let wanted: Vec<_> = all.filter(|(_, scenario)| scenario.name.to_lowercase().contains(&only)).collect();
        let verdicts: Vec<Verdict> = wanted.par_iter().with_max_len(1).map(|it| runner.run(it.1)).collect();
        wanted.into_iter().zip(verdicts).for_each(|((file, scenario), verdict)| report.add(file, scenario, verdict));
    }
    if report.scenarios.is_empty() && report.errors == 0 {
        let paths: Vec<String> = arguments.paths.iter().map(|path| path.display().to_string()).collect();
        let named = arguments.only.as_ref().map(|text| format!(" with \"{text}\" in its name")).unwrap_or_default();
        bail!("there is no scenario{named} in {}", paths.join(", "));
    }
    options.format.print(&report, || report.text())?;
    let is_fine = report.failed + report.errors == 0 && !(arguments.deny_skips && report.skipped > 0);
    Ok(if is_fine { Outcome::Fine } else { Outcome::ProblemsFound })
}

fn wanted_by(suite: &Suite) -> Wanted<'static> {
    let scenarios = || suite.files.iter().flat_map(|file| &file.parsed.scenarios);
    let names = scenarios().flat_map(Scenario::names).map(|name| name.text);
    let words = scenarios().flat_map(Scenario::answered_names).map(|name| name.text).collect();
    Wanted { words, ..Wanted::named(names.filter(|name| !name.to_lowercase().ends_with(" token")).collect()) }
}

impl Report {
    /// Links the cards that a suite is played with, and draws the mistakes in its files on standard error.
    fn load(&mut self, suite: &Suite, options: &Options) -> Result<Pool> {
        let mut loaded = cards::load(options)?;
        let is_given =
            |path: &PathBuf| options.cards.iter().any(|it| it.canonicalize().ok() == path.canonicalize().ok());
        let own: Vec<PathBuf> = suite.cards.iter().filter(|path| !is_given(path)).cloned().collect();
        let given = loaded.compilations.len();
        loaded.add_set(&own, RulesText::Oracle)?;
        // `--cards` wins on a name.
        loaded.sets[1..].rotate_right(1);
        let color = diagnostics::colors(&io::stderr());
        let mut drawn = diagnostics::draw(&loaded.compilations[given], Severity::Error, color);
        // Cards that merely share a folder with a file may have nothing to do with it.
        let is_set = suite.cards.iter().any(|path| path.is_dir());
        let tested = &loaded.compilations[..given + usize::from(is_set)];
        self.errors += tested.iter().flat_map(|it| it.diagnostics()).filter(|(_, it)| it.is_error()).count();
        for file in suite.files.iter().filter(|file| !file.parsed.diagnostics.is_empty()) {
            let renderer = Renderer::new(&file.path.display().to_string(), &file.text, color);
            drawn.extend(file.parsed.diagnostics.iter().take(MISTAKES_SHOWN).map(|it| renderer.render(it)));
            self.errors += file.parsed.diagnostics.len();
        }
        io::stderr().write_all(drawn.as_bytes())?;
        Ok(Collection::link(loaded.sets, &wanted_by(suite))?.pool)
    }

    fn add(&mut self, file: &ScenarioFile, scenario: &Scenario, verdict: Verdict) {
        let (tally, status, line, reason, log) = match verdict {
            Verdict::Passed => (&mut self.passed, "passed", scenario.line, String::new(), Vec::new()),
            Verdict::Skipped(reason) => (&mut self.skipped, "skipped", scenario.line, reason, Vec::new()),
            Verdict::Failed(it) => (&mut self.failed, "failed", it.line, it.to_string(), it.log),
            other => (&mut self.failed, "failed", scenario.line, format!("{other:?}"), Vec::new()),
        };
        *tally += 1;
        let (name, file) = (scenario.name.clone(), file.path.display().to_string());
        self.scenarios.push(Entry { name, status, reason, file, line, log });
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for status in ["skipped", "failed"] {
            for Entry { name, reason, file, line, log, .. } in self.scenarios.iter().filter(|it| it.status == status) {
                let _ = writeln!(text, "{status}: {name} ({file}:{line})\n  {reason}");
                let hidden = log.len().saturating_sub(LOG_SHOWN);
                text.extend(
                    (hidden > 0).then(|| format!("  | …{hidden} earlier entries; `--format json` has them all\n")),
                );
                text.extend(log[hidden..].iter().map(|entry| format!("  | {entry}\n")));
            }
        }
        let errors = match self.errors {
            0 => String::new(),
            1 => "; 1 error in the files".to_owned(),
            count => format!("; {count} errors in the files"),
        };
        text + &format!("{} passed, {} failed, {} skipped{errors}", self.passed, self.failed, self.skipped)
    }
}
