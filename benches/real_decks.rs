//! What a turn costs with real decks, each against itself, in instructions and in time. It needs `../shared`.
//!
//! Start-up is subtracted by playing one game, and then more.

pub mod callgrind;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::fs::read_to_string;
use std::path::Path;
use std::time::{Duration, Instant};

use callgrind::{Series, sim, turns_in};
use support::Sandbox;

const POOL: [&str; 2] = ["--cards", "paper.cardset"];
/// Callgrind is some fifty times slower than the program.
const COUNTED_GAMES: u32 = 50;
const TIMED_GAMES: u32 = 500;

fn time_per_turn(sandbox: &Sandbox, deck: &str) -> Duration {
    let [few, many] = [1, TIMED_GAMES + 1].map(|games| {
        let start = Instant::now();
        let run = sandbox.run(&sim(deck, &games.to_string(), &POOL)).exits(0);
        (start.elapsed(), turns_in(&run.stdout))
    });
    many.0.saturating_sub(few.0).div_f64((many.1 - few.1) as f64)
}

/// Prints a row, and gives its figures.
fn measure(sandbox: &Sandbox, name: &str, deck: &str) -> (u64, Duration) {
    let (instructions, time) =
        (Series::play(sandbox, deck, COUNTED_GAMES, &POOL).per_turn(), time_per_turn(sandbox, deck));
    println!("{instructions:>10} {time:>10.1?}  {name}");
    (instructions, time)
}

/// The two in the middle, which are one if there is an odd number, and the greatest.
fn middle_and_most<T: Ord + Copy>(mut values: Vec<T>) -> (T, T, T) {
    values.sort_unstable();
    (values[(values.len() - 1) / 2], values[values.len() / 2], values[values.len() - 1])
}

fn main() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let Ok(list) = read_to_string(shared.join("cases/bench/real-decks.txt")) else {
        return println!("skipped: ../shared is absent");
    };
    let (sandbox, data) = (Sandbox::new(), |name: &str| shared.join("data").join(name).display().to_string());
    sandbox.run(&["convert", &data("oracle/paper.json"), "-o", "paper"]).exits(0);
    sandbox.run(&["build", "paper", "-o", POOL[1]]).exits(0);
    let (counts, times): (Vec<_>, Vec<_>) = list.lines().map(|name| measure(&sandbox, name, &data(name))).unzip();
    let ((low, high, most), (quick, slow, longest)) = (middle_and_most(counts), middle_and_most(times));
    println!("{:>10} {:>10.1?}  the median", low.midpoint(high), (quick + slow) / 2);
    println!("{most:>10} {longest:>10.1?}  the most");
    measure(&sandbox, "new random decks in every game", "random");
}
