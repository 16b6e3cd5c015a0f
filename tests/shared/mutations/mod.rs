//! No word of a script is passed over: to delete or swap one gives other IR, or an error.

mod changes;
mod context;
mod synonyms;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cardwright_driver::{Library, RulesText, Source, Verdict, compile_file, standard_library, with_definitions};
use cardwright_dsl::outline::sections;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::Sandbox;
use crate::{Test, scripts_in, shared};
use changes::{Change, Swaps};
use synonyms::SYNONYMS;

pub const TESTS: &[Test] = &[
    ("a_changed_word_alters_the_ir_or_is_an_error", a_changed_word_alters_the_ir_or_is_an_error),
    ("cards_that_say_different_things_differ", cards_that_say_different_things_differ),
];

/// `MUTATION_CARDS` asks for another number, or for `all`.
const SAMPLE: usize = 300;

/// The fields of the IR that repeat the script's words for people to read.
const PROSE: [&str; 3] = ["script", "text", "label"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Refused,
    Differs,
    /// The same IR, by the rule at this place in [`SYNONYMS`].
    Synonym(usize),
    Survives,
    Panics,
}

/// The IR of some cards without its prose, unless one is unfinished or has an error.
fn ir(script: &str, library: &Library) -> Option<Vec<Value>> {
    let file = compile_file(Source::new("", script), library, RulesText::Script);
    if file.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
        return None;
    }
    let playable = |verdict| match verdict {
        Verdict::Playable(card) => {
            let mut card = serde_json::to_value(card).unwrap();
            remove_prose(&mut card);
            Some(card)
        }
        _ => None,
    };
    file.cards.into_iter().map(|card| playable(card.verdict)).collect()
}

fn remove_prose(node: &mut Value) {
    match node {
        Value::Array(items) => items.iter_mut().for_each(remove_prose),
        Value::Object(fields) => {
            fields.retain(|name, value| !(value.is_string() && PROSE.contains(&name.as_str())));
            fields.values_mut().for_each(remove_prose);
        }
        _ => {}
    }
}

/// Converts a sample of the pool, and gives the text of each file.
fn converted() -> Vec<String> {
    let pool: Vec<Value> = serde_json::from_str(&read_to_string(shared("data/oracle/paper.json")).unwrap()).unwrap();
    let size = match std::env::var("MUTATION_CARDS").as_deref() {
        Ok("all") => pool.len(),
        Ok(size) => size.parse().expect("MUTATION_CARDS is a number, or `all`"),
        Err(_) => SAMPLE,
    };
    let sample: Vec<&Value> = pool.sample(&mut Xoshiro256PlusPlus::seed_from_u64(15), size).collect();
    let sandbox = Sandbox::new();
    sandbox.write("sample.json", serde_json::to_string(&sample).unwrap());
    sandbox.run(&["convert", "sample.json", "-o", "converted"]).exits(0);
    let paths = cardwright_files::files_under(&sandbox.path("converted"), "card").unwrap();
    paths.iter().map(|path| scripts_in(path)).collect()
}

fn cards(text: &str) -> impl Iterator<Item = &str> {
    sections(text).into_iter().filter(|section| !section.is_definition).map(|section| &text[section.range])
}

fn outcome(change: &Change, original: &[Value], library: &Library) -> Outcome {
    match catch_unwind(AssertUnwindSafe(|| ir(&change.apply(), library))) {
        Err(_) => Outcome::Panics,
        Ok(None) => Outcome::Refused,
        Ok(Some(changed)) if changed != original => Outcome::Differs,
        Ok(Some(_)) => {
            SYNONYMS.iter().position(|rule| (rule.covers)(change)).map_or(Outcome::Survives, Outcome::Synonym)
        }
    }
}

/// A line for each change and verb, the most common first, with an example.
fn grouped<'a>(changes: impl Iterator<Item = &'a Change<'a>>) -> String {
    let mut groups = BTreeMap::<_, Vec<&Change>>::new();
    for change in changes {
        let place = if change.verb.is_empty() { ("before", change.next()) } else { ("with", change.verb) };
        groups.entry((change.kind, change.old(), change.new, place)).or_default().push(change);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, group)| Reverse(group.len()));
    let line = |((kind, old, new, (relation, word)), group): (_, Vec<&Change>)| {
        let example = group.iter().min_by_key(|it| it.before().len() + it.after().len()).unwrap();
        let (name, before, after) =
            (example.card.lines().next().unwrap(), example.before().trim_start(), example.after());
        let count = group.len();
        format!(
            "{count:7}  {kind:?} `{old}` → `{new}` {relation} `{word}`  |  {before}[{old}→{new}]{after}  |  {name}\n"
        )
    };
    groups.into_iter().map(line).collect()
}

fn a_changed_word_alters_the_ir_or_is_an_error() {
    let files = converted();
    let library = with_definitions(standard_library(), files.iter().map(String::as_str));
    let swaps = Swaps::new(library.lexicon());
    let scripts: Vec<&str> = files.iter().flat_map(|file| cards(file)).filter(|card| !card.contains("Todo:")).collect();
    let try_card = |&script| {
        let original = ir(script, &library).unwrap_or_else(|| panic!("a converted card is refused:\n{script}"));
        let (mut counts, mut faults) = (BTreeMap::<Outcome, usize>::new(), Vec::new());
        for change in swaps.changes(script) {
            let outcome = outcome(&change, &original, &library);
            *counts.entry(outcome).or_default() += 1;
            if matches!(outcome, Outcome::Survives | Outcome::Panics) {
                faults.push((outcome, change));
            }
        }
        (counts, faults)
    };
    let (counts, faults): (Vec<_>, Vec<_>) = scripts.par_iter().map(try_card).unzip();

    let count = |outcome| counts.iter().filter_map(|counts| counts.get(&outcome)).sum::<usize>();
    let tried: usize = counts.iter().flat_map(BTreeMap::values).sum();
    let [refused, differ, survive, panic] =
        [Outcome::Refused, Outcome::Differs, Outcome::Survives, Outcome::Panics].map(count);
    println!("{tried:7}  changes to {} cards\n{refused:7}  are errors\n{differ:7}  alter the IR", scripts.len());
    for (index, rule) in SYNONYMS.iter().enumerate() {
        println!("{:7}  are synonyms: {}", count(Outcome::Synonym(index)), rule.reason);
    }
    for (wanted, total, what) in [(Outcome::Panics, panic, "panic"), (Outcome::Survives, survive, "change nothing")] {
        let changes = faults.iter().flatten().filter(|(outcome, _)| *outcome == wanted).map(|(_, change)| change);
        print!("{total:7}  {what}\n{}", grouped(changes));
    }
    assert!(survive + panic == 0, "of {tried} changes, {survive} change nothing and {panic} panic");
    assert!(refused > scripts.len() && differ > scripts.len(), "too few changes were tried");
}

fn cards_that_say_different_things_differ() {
    let text = read_to_string(shared("cases/faults/scripts/dropped-words.card")).unwrap();
    let scripts: Vec<(&str, &str)> = cards(&text).map(|card| card.split_once('\n').unwrap()).collect();
    let (pairs, odd) = scripts.as_chunks();
    assert!(pairs.len() >= 4 && odd.is_empty(), "{} cards", scripts.len());
    let mut alike = Vec::new();
    for [(first, one), (second, other)] in pairs {
        // The name is part of the IR, so both get the same.
        let [one, other] = [one, other].map(|body| ir(&format!("Twin\n{body}"), standard_library()));
        assert!(other.is_some(), "{second} is in plain words, and is refused");
        if one == other {
            alike.push((first, second));
        }
    }
    assert!(alike.is_empty(), "these pairs compile to the same IR: {alike:?}");
}
