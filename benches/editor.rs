//! How long the language server takes over a keystroke, beside a full `check` of the same set.
//!
//! `cargo bench --bench editor [-- POOL]` converts a pool of cards, lays it out in files of 500, and types cards into
//! the middle of one, a letter at a time. Each time is from sending a message to having read the answer.

#[path = "../tests/support/mod.rs"]
pub mod support;

use std::path::Path;
use std::time::{Duration, Instant};

use cardwright_dsl::outline::sections;
use serde_json::json;
use support::Sandbox;
use support::editor::{CURSOR, Editor};

const DEFAULT_POOL: &str = "../shared/data/oracle/classic.json";
const CARDS_PER_FILE: usize = 500;
const CHECKS: usize = 9;
const TYPED: &str = "Bench Warden\n2 W\nCreature Human Cleric\n2/2\nFlying, lifelink\nTriggered Ability\n\
    Trigger: another creature you control enters\nTarget: nonblack creature with power 2 or less\n\
    Resolve: target gets +1/+1 and gains first strike until end of turn\nActivated Ability\nCost: 1 W, tap, sacrifice a land\n\
    Target: any target\nResolve: this deals 2 damage to target if you control an Island\n\
    Resolve: return a creature card from your graveyard to your hand";

fn main() {
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let pool = Path::new(env!("CARGO_MANIFEST_DIR")).join(given.as_deref().unwrap_or(DEFAULT_POOL));
    if !pool.exists() {
        return eprintln!("skipped: there is no {}", pool.display());
    }
    let sandbox = Sandbox::new();
    let files = lay_out(&sandbox, &pool);
    let check = report("check", (0..CHECKS).map(|_| timed(|| sandbox.run(&["check", "set"]))).collect(), None);

    let name = format!("{:03}.card", files.len() / 2);
    let text = &files[files.len() / 2];
    let started = Instant::now();
    let mut editor = Editor::start(&sandbox.path("set"), &[]);
    editor.type_in(&name, text);
    println!("start and open: {:.0?}", started.elapsed());

    let (above, below) = text.split_at(sections(text)[CARDS_PER_FILE / 2].range.start);
    let (mut diagnostics, mut completion) = (Vec::new(), Vec::new());
    for length in 0..=TYPED.len() {
        let text = format!("{above}{}{CURSOR}\n\n{below}", &TYPED[..length]);
        diagnostics.push(timed(|| editor.type_in(&name, &text)));
        completion.push(timed(|| editor.here("completion", json!({}))));
    }
    report("diagnostics", diagnostics, Some(check));
    report("completion", completion, Some(check));
}

/// Converts the pool into `set`, and gives the texts of its files of cards.
fn lay_out(sandbox: &Sandbox, pool: &Path) -> Vec<String> {
    sandbox.run(&["convert", &pool.to_string_lossy(), "-o", "converted"]).exits(0);
    let entries = walkdir::WalkDir::new(sandbox.path("converted")).sort_by_file_name().into_iter().flatten();
    let paths =
        entries.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some_and(|it| it == "card"));
    let all: String = paths.map(|path| std::fs::read_to_string(path).expect("a converted file") + "\n").collect();
    let (definitions, cards): (Vec<_>, Vec<_>) = sections(&all).into_iter().partition(|section| section.is_definition);
    let joined = |part: &[cardwright_dsl::outline::Section]| {
        part.iter().map(|it| format!("{}\n\n", &all[it.range.clone()])).collect()
    };
    let files: Vec<String> = cards.chunks(CARDS_PER_FILE).map(joined).collect();
    sandbox.write("set/definitions.card", joined(&definitions));
    for (index, text) in files.iter().enumerate() {
        sandbox.write(&format!("set/{index:03}.card"), text);
    }
    println!("{} cards in {} files", cards.len(), files.len());
    files
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    let _result = work();
    started.elapsed()
}

/// Prints some times, and gives their median.
fn report(what: &str, mut times: Vec<Duration>, check: Option<Duration>) -> Duration {
    times.sort();
    let [median, high, most] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let share = |check: Duration| {
        let [median, high, most] = [median, high, most].map(|time| check.div_duration_f64(time));
        format!("; 1/{median:.0}, 1/{high:.0} and 1/{most:.0} of check")
    };
    let share = check.map(share).unwrap_or_default();
    println!("{what}, {} times: median {median:.1?}, 95th percentile {high:.1?}, most {most:.1?}{share}", times.len());
    median
}
