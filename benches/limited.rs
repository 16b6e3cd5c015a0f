//! Studies three real sets, and compares the result with how often people won with each card in hand. Then it plants a
//! card that is far too strong and one that is useless, and sees where they rank.
//!
//! It needs GNU `time` and `../shared`.

#[path = "../tests/support/mod.rs"]
pub mod support;
pub mod usage;

use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::Path;

use serde_json::{Value, json};
use support::Sandbox;
use usage::{Usage, measure};

const SETS: [&str; 3] = ["blb", "fdn", "neo"];
const PLANTED: [[&str; 5]; 2] = [
    ["Planted Giant", "{1}{U}", "Creature — Giant", "Flying", "5"],
    ["Planted Dud", "{3}{G}", "Sorcery", "You gain 1 life.", ""],
];

fn study(sandbox: &Sandbox, name: &str, cards: &str, games: &str) -> Usage {
    sandbox.write("set.json", cards).run(&["convert", "set.json", "-o", name]).exits(0);
    measure(sandbox, 2, &["sim", "--limited", "draft", "--cards", name, "--games", games, "--format", "json"])
}

/// The win rate of each card that was drawn.
fn win_rates(study: &Value) -> BTreeMap<String, f64> {
    let rate = |card: &Value| {
        let drawn = card["drawn"].as_f64().filter(|&games| games > 0.0)?;
        Some((card["name"].as_str()?.to_owned(), card["won_when_drawn"].as_f64()? / drawn))
    };
    study["cards"].as_array().expect("a list of cards").iter().filter_map(rate).collect()
}

/// Each value's rank, counted from the middle. Equal values share theirs.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| values.iter().map(|other| f64::from(value.total_cmp(other) as i8) / 2.0).sum();
    values.iter().map(rank).collect()
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    let product = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let (one, other) = (ranks(one), ranks(other));
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}

/// Prints a row, and gives its correlation.
fn compare(sandbox: &Sandbox, set: &str, cards: &str, peoples: &str) -> f64 {
    let Usage { run, processor_seconds, megabytes, .. } = study(sandbox, set, cards, "20000");
    let rates = win_rates(&run.json());
    let both = |line: &str| {
        let [name, _, theirs] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        Some((*rates.get(name)?, theirs.parse::<f64>().ok()?))
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = peoples.lines().filter_map(both).unzip();
    let correlation = spearman(&ours, &theirs);
    println!("{set}: {correlation:.3} over {} cards, {processor_seconds:.0} s, {megabytes:.0} MB", ours.len());
    correlation
}

fn plant(sandbox: &Sandbox, cards: &str) {
    let mut cards: Vec<Value> = serde_json::from_str(cards).expect("a list of cards");
    for [name, cost, types, text, size] in PLANTED {
        let mut card =
            json!({"name": name, "mana_cost": cost, "type_line": types, "oracle_text": text, "rarity": "common"});
        if !size.is_empty() {
            (card["power"], card["toughness"]) = (size.into(), size.into());
        }
        cards.push(card);
    }
    let run = study(sandbox, "planted", &Value::from(cards).to_string(), "10000").run;
    let report = sandbox.write("planted.json", run.stdout).run(&["sim", "--merge", "planted.json"]).exits(0).stdout;
    let ranking = report.lines().skip_while(|line| *line != "All cards").skip(3).take_while(|line| !line.is_empty());
    for (rank, line) in (1..).zip(ranking.clone()).filter(|it| it.1.contains("Planted")) {
        println!("{rank} of {}: {line}", ranking.clone().count());
    }
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/limited");
    if !folder.exists() {
        return println!("skipped: ../shared is absent");
    }
    let (sandbox, read) = (Sandbox::new(), |name: String| read_to_string(folder.join(name)).expect("a set's file"));
    let rows =
        SETS.map(|set| compare(&sandbox, set, &read(format!("{set}.json")), &read(format!("{set}-win-rates.tsv"))));
    println!("mean: {:.3}", rows.iter().sum::<f64>() / rows.len() as f64);
    plant(&sandbox, &read(format!("{}.json", SETS[1])));
}
