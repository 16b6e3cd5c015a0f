//! How time and memory grow with the number of cards, and how much a second core helps.
//!
//! It needs GNU `time` for the peak memory, and `../shared` for the cards, which it repeats under other names.

#[path = "../tests/support/mod.rs"]
pub mod support;
pub mod usage;

use std::path::Path;

use cardwright_dsl::outline::sections;
use serde_json::Value;
use support::Sandbox;

const FEW: usize = 10_000;
const MANY: usize = 100_000;
const CARDS_PER_FILE: usize = 100;
const TRIES: usize = 3;

/// The least time of a few tries, in seconds, and that try's peak memory, in megabytes.
fn measure(sandbox: &Sandbox, threads: usize, arguments: &[&str]) -> (f64, f64) {
    let once = |_| usage::measure(sandbox, threads, arguments);
    (0..TRIES)
        .map(once)
        .map(|it| (it.seconds, it.megabytes))
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .expect("a try")
}

fn report_growth(what: &str, [few, many]: [(f64, f64); 2]) {
    println!(
        "{what}: {FEW} cards {:.2} s, {:.0} MB; {MANY} cards {:.2} s ({:.1} times), {:.0} MB ({:.1} times)",
        few.0,
        few.1,
        many.0,
        many.0 / few.0,
        many.1,
        many.1 / few.1
    );
}

fn report_threads(what: &str, [one, two]: [f64; 2]) {
    println!("{what}: {one:.2} s on one thread, {two:.2} s on two ({:.2} times)", one / two);
}

/// Writes the first `FEW` one-faced cards of the pool, as often as it takes, each time with a new name.
fn write_pool(sandbox: &Sandbox, cards: &[Value], count: usize) {
    let originals: Vec<&Value> = cards.iter().filter(|card| card.get("card_faces").is_none()).take(FEW).collect();
    let renamed = originals.iter().cycle().take(count).enumerate().map(|(index, &card)| {
        let (mut card, name) = (card.clone(), card["name"].as_str().expect("a name"));
        let new = format!("{name} {}x", char::from(b'A' + (index / FEW) as u8));
        card["oracle_text"] = card["oracle_text"].as_str().unwrap_or_default().replace(name, &new).into();
        card["name"] = new.into();
        card
    });
    sandbox.write(&format!("{count}.json"), Value::from_iter(renamed).to_string());
}

/// Writes the converted cards again, as one file and as many.
fn lay_out(sandbox: &Sandbox, count: usize) {
    let entries =
        walkdir::WalkDir::new(sandbox.path(&format!("{count}-converted"))).sort_by_file_name().into_iter().flatten();
    let paths = entries.map(walkdir::DirEntry::into_path).filter(|it| it.extension().is_some_and(|it| it == "card"));
    let all: String = paths.map(|path| std::fs::read_to_string(path).expect("a converted file") + "\n").collect();
    sandbox.write(&format!("{count}-one/all.card"), &all);
    for (index, part) in sections(&all).chunks(CARDS_PER_FILE).enumerate() {
        let text: String = part.iter().map(|it| format!("{}\n\n", &all[it.range.clone()])).collect();
        sandbox.write(&format!("{count}-many/{index:04}.card"), text);
    }
}

fn main() {
    let sandbox = Sandbox::new();
    let sim = |threads: usize| {
        let arguments = ["sim", "--bots", "random", "--games", "60000", "--threads", &threads.to_string()];
        measure(&sandbox, threads, &arguments).0
    };
    report_threads("sim, 60,000 games", [1, 2].map(sim));

    let Ok(pool) = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/oracle/classic.json"))
    else {
        return println!("skipped convert and check: ../shared is absent");
    };
    let cards: Vec<Value> = serde_json::from_slice(&pool).expect("a list of cards");
    let convert = |count: usize, threads| {
        measure(&sandbox, threads, &["convert", &format!("{count}.json"), "-o", &format!("{count}-converted")])
    };
    let check =
        |count: usize, layout: &str, threads| measure(&sandbox, threads, &["check", &format!("{count}-{layout}")]);
    [FEW, MANY].into_iter().for_each(|count| write_pool(&sandbox, &cards, count));
    report_growth("convert", [FEW, MANY].map(|count| convert(count, 2)));
    [FEW, MANY].into_iter().for_each(|count| lay_out(&sandbox, count));
    report_growth("check, one file", [FEW, MANY].map(|count| check(count, "one", 2)));
    report_growth("check, many files", [FEW, MANY].map(|count| check(count, "many", 2)));
    report_threads("convert", [1, 2].map(|threads| convert(FEW, threads).0));
    report_threads("check", [1, 2].map(|threads| check(FEW, "one", threads).0));
}
