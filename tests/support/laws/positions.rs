//! A saved position, run as a scenario, is that position: each seat sees the same, and the game goes on alike.

use std::iter::Sum;

use cardwright_engine::{Choice, Entity, Game, Pool, Purpose, Setup};
use cardwright_scenario::{Deed, Runner, parse, save_position};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::Value;

use super::games::{Move, play};

/// How many decisions a position is played on for.
const SEQUEL: usize = 40;

/// How saving went.
#[derive(Debug, Default)]
pub struct Tally {
    pub saved: usize,
    /// How many of them took moves after the set-up.
    pub with_moves: usize,
    /// The text of each that says it is not exact.
    pub inexact: Vec<String>,
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, it| Self {
            saved: sum.saved + it.saved,
            with_moves: sum.with_moves + it.with_moves,
            inexact: [sum.inexact, it.inexact].concat(),
        })
    }
}

impl Tally {
    pub fn assert_exact(&self, percent: usize) {
        let exact = self.saved - self.inexact.len();
        println!(
            "{}\n{exact} of {} positions are exact; {} took moves",
            self.inexact.join("\n"),
            self.saved,
            self.with_moves
        );
        assert!(self.with_moves > 0 && self.with_moves < self.saved && exact * 100 >= self.saved * percent);
    }
}

/// Saves one in so many of a random game's positions. Every other game asks all that a person at the table is asked.
pub fn saved_positions_are_the_same(runner: &Runner<'_>, pool: &Pool, setup: &Setup, stride: usize) -> Tally {
    let mut setup = setup.clone();
    let (is_person, settings) = (setup.seed % 4 < 2, &mut setup.settings);
    (settings.choose_payments, settings.order_triggers) = (is_person, is_person);
    let (mut positions, mut previous) = (Vec::new(), None);
    let (_, moves) = play(pool, &setup, |game, made| {
        let purpose = game.decision().map(|it| it.purpose);
        // The table takes a declaration whole, so nobody saves in the middle of one.
        let is_declaring = matches!(purpose, Some(Purpose::Attack | Purpose::Block)) && previous == purpose;
        if made % stride == setup.seed as usize % stride && game.turn() > 0 && !is_declaring {
            positions.push((game.clone(), made));
        }
        previous = purpose;
    });
    let save = |(game, made): (Game<'_>, usize)| {
        let deeds = moves[..made].iter().map(|&it| match it {
            Move::Answer(choice) => Deed::Answer(choice),
            Move::Concede(player) => Deed::Concede(player),
        });
        let saved = save_position(pool, &setup, deeds, |_| false);
        let mut tally =
            Tally { saved: 1, with_moves: saved.text.contains("an earlier moment").into(), inexact: Vec::new() };
        if saved.differences.is_empty() {
            let copy =
                runner.play(&parse(&saved.text).scenarios[0]).unwrap_or_else(|it| panic!("{it:?}\n{}", saved.text));
            if let Err(difference) = play_alike([game, copy]) {
                panic!("seed {}, after {made} moves: {difference}\n{}", setup.seed, saved.text);
            }
        } else {
            tally.inexact.push(format!(
                "# Seed {}, after {made} moves, at \"{}\"\n{}",
                setup.seed,
                game.prompt(),
                saved.text
            ));
        }
        tally
    };
    positions.into_iter().map(save).sum()
}

fn play_alike(mut games: [Game<'_>; 2]) -> Result<(), String> {
    let (mut settings, rng) = (games[0].settings(), &mut SplitMix64::seed_from_u64(1));
    settings.max_turns = u32::MAX;
    settings.choose_payments &=
        games[0].decision().is_some_and(|it| matches!(it.purpose, Purpose::Payment | Purpose::CostlyPayment));

    games.iter_mut().for_each(|game| game.set_settings(settings));
    if games[1].decision().is_some_and(|it| matches!(it.purpose, Purpose::StepBegins { .. })) {
        games[1].answer(Choice::Pass).expect("it ends a pause");
    }
    for played in 0..=SEQUEL {
        // The order of a graveyard goes on being asked for after the card that minded it has left with its owner.
        for game in &mut games {
            while let Some(it) = game.decision().filter(|it| it.purpose == Purpose::ArrangeGraveyard && played > 0) {
                game.answer(it.options[0]).expect("an option");
            }
            declare(game);
        }
        for seat in games[0].players().filter(|_| played % SEQUEL == 0) {
            let [one, other] = games.each_ref().map(|game| without_ids(game, serde_json::json!(game.view(seat))));
            if let Some(found) = difference(&one, &other) {
                return Err(format!("{played} decisions on, {seat} sees {found}"));
            }
        }
        let [one, other] = games.each_ref().map(options);
        if one.iter().map(|it| &it.0).ne(other.iter().map(|it| &it.0)) {
            return Err(format!("{played} decisions on, the options are {other:?} for {one:?}"));
        } else if one.is_empty() {
            break;
        }
        let at = rng.random_range(0..one.len());
        games.iter_mut().zip([one[at].1, other[at].1]).for_each(|(game, it)| game.answer(it).expect("an option"));
    }
    Ok(())
}

/// Creatures are asked about in the order of the battlefield, so each goes by its own place and not by chance.
fn declare(game: &mut Game<'_>) {
    while let Some(it) = game.decision().filter(|it| matches!(it.purpose, Purpose::Attack | Purpose::Block)) {
        let place = it.source.map(|it| game.address(it)).unwrap_or_default();
        let options = options(game);
        game.answer(options[crc32fast::hash(place.as_bytes()) as usize % options.len()].1).expect("an option");
    }
}

/// Each with what it is apart from ids, in the order of that.
fn options(game: &Game<'_>) -> Vec<(String, Choice)> {
    let mut options: Vec<_> = game
        .decision()
        .into_iter()
        .flat_map(|decision| {
            decision.options.iter().map(move |&choice| {
                let mut words = serde_json::json!(choice);
                words.get_mut("Ability").and_then(Value::as_object_mut).map(|it| it.remove("index"));
                (format!("{} {}", decision.player, without_ids(game, words)), choice)
            })
        })
        .collect();
    options.sort_by(|one, other| one.0.cmp(&other.0));
    options
}

/// Gives each object's place for its id, and sorts the zones that the players share.
fn without_ids(game: &Game<'_>, mut value: Value) -> Value {
    const IDS: [&str; 11] = [
        "id",
        "attached_to",
        "source",
        "targets",
        "attacks",
        "blocks",
        "paired_with",
        "exiled_with",
        "card",
        "Entity",
        "about",
    ];
    fn visit(game: &Game<'_>, value: &mut Value, key: &str) {
        match value {
            Value::Number(_) if IDS.contains(&key) => {
                *value = game.address(serde_json::from_value::<Entity>(value.clone()).expect("an id")).into();
            }
            // Words call namesakes by their numbers too.
            Value::String(words) if ["source", "text", "choices"].contains(&key) => {
                let mut pieces = words.split(" #");
                let start = pieces.next().unwrap_or_default().to_owned();
                *words = pieces.fold(start, |all, it| all + it.trim_start_matches(|it: char| it.is_ascii_digit()));
            }
            Value::Array(items) => {
                items.iter_mut().for_each(|it| visit(game, it, key));
                if ["battlefield", "exile", "command", "emblems", "phased_out", "commanders", "designations"]
                    .contains(&key)
                {
                    items.sort_by_cached_key(|it| (it["id"].to_string(), it["name"].to_string()));
                }
            }
            Value::Object(fields) => {
                // The number that tells namesakes apart is an id of a kind. Those who have left keep no commanders.
                fields.remove("number");
                if fields.get("has_lost") == Some(&Value::Bool(true)) {
                    fields.retain(|key, _| key == "life" || key == "has_lost");
                }
                fields.iter_mut().for_each(|(key, it)| visit(game, it, key));
            }
            _ => {}
        }
    }
    visit(game, &mut value, "");
    value
}

fn difference(one: &Value, other: &Value) -> Option<String> {
    match (one, other) {
        _ if one == other => None,
        (Value::Object(one), Value::Object(_)) => one
            .iter()
            .find_map(|(key, it)| Some(format!("{key}: {}", difference(it, &other[key])?)))
            .or(Some("more".into())),
        (Value::Array(one), Value::Array(other)) if one.len() == other.len() => one
            .iter()
            .zip(other)
            .find_map(|(one, other)| Some(format!("{} {}", one["card"]["name"], difference(one, other)?))),
        _ => Some(format!("{other} for {one}")),
    }
}
