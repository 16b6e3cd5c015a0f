//! `cardwright replay`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cardwright_engine::Player;
use cardwright_ir::Step;
use cardwright_table::{Moment, Replay, position_as_scenario, terminal};
use clap::Args;

use super::Outcome;
use crate::Options;
use crate::output::{self, Format};

#[derive(Args)]
pub struct Arguments {
    /// A .replay file
    file: PathBuf,
    /// Stop in this turn [default: play to the end]
    #[arg(long)]
    turn: Option<u32>,
    /// Stop in this step of the turn
    #[arg(long, requires = "turn", default_value = "first main", value_parser = step)]
    step: Step,
    /// Show only what this player knew: A or B
    #[arg(long = "as", value_name = "PLAYER", value_parser = player, conflicts_with = "scenario")]
    viewer: Option<Player>,
    /// Print the position as the set-up of a scenario
    #[arg(long)]
    scenario: bool,
}

fn step(word: &str) -> Result<Step, String> {
    let step = Step::ALL.into_iter().find(|step| step.word().eq_ignore_ascii_case(&word.replace('-', " ")));
    step.ok_or_else(|| format!("the steps are {}", Step::ALL.map(Step::word).join(", ")))
}

fn player(letter: &str) -> Result<Player, &'static str> {
    Player::BOTH.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(letter)).ok_or("the players are A and B")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let (pool, replay) = Replay::open(&arguments.file)?;
    let review = replay.review(&pool, arguments.turn.map(|turn| Moment::new(turn, arguments.step)), arguments.viewer);
    let game = &review.game;
    if let Some(turn) = arguments.turn.filter(|&turn| turn > game.turn()) {
        bail!("the replay has no turn {turn}: it ends in turn {}", game.turn());
    }
    let scenario = arguments.scenario.then(|| position_as_scenario(game));
    match (options.format, scenario) {
        (Format::Json, scenario) => output::print_json(&serde_json::json!({
            "seats": replay.seats,
            "turn": game.turn(),
            "step": game.step().word(),
            "over": game.outcome().is_some(),
            "winner": game.outcome().and_then(|outcome| outcome.winner()),
            "life": Player::BOTH.map(|player| game.life(player)),
            "log": review.log.iter().map(|line| &line.text).collect::<Vec<_>>(),
            "scenario": scenario,
        }))?,
        (Format::Text, Some(scenario)) => output::print_text(&scenario)?,
        (Format::Text, None) => {
            let text = terminal::draw_review(&replay, &review, arguments.viewer);
            anstream::stdout().write_all(text.as_bytes()).context("cannot write the output")?;
        }
    }
    Ok(Outcome::Fine)
}
