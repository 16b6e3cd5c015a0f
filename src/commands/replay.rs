//! `cardwright replay`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cardwright_engine::Player;
use cardwright_ir::Step;
use cardwright_table::{Moment, Showing, terminal};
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
    /// Show only what this player knew: A, B and so on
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

pub fn player(letter: &str) -> Result<Player, &'static str> {
    Player::ALL
        .into_iter()
        .find(|it| it.to_string().eq_ignore_ascii_case(letter))
        .ok_or("a player is a letter from A to H")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let until = arguments.turn.map(|turn| Moment::new(turn, arguments.step));
    let showing = Showing::open(&arguments.file, until, arguments.viewer)?;
    let scene = &showing.scene;
    let lost = showing.parting.as_ref().filter(|_| showing.stops_short);
    let last_turn = lost.and_then(|parting| parting.recorded_turns()).unwrap_or(scene.turn);
    if let Some(turn) = arguments.turn.filter(|&turn| turn > last_turn) {
        bail!("the replay has no turn {turn}: it ends in turn {last_turn}");
    }
    let scenario = arguments.scenario.then(|| match lost {
        Some(parting) => {
            format!("# {parting}\n# This is the position there, and not the one asked for.\n{}", scene.scenario)
        }
        None => scene.scenario.clone(),
    });
    // The moves name hidden cards.
    let remaining_moves = |moves| arguments.viewer.is_none().then_some(moves);
    match (options.format, scenario) {
        (Format::Json, scenario) => output::print_json(&serde_json::json!({
            "seats": showing.seats,
            "rules": showing.rules,
            "turn": scene.turn,
            "step": scene.step,
            "over": scene.is_over,
            "winner": scene.winner,
            "life": scene.life,
            "left": scene.left,
            "log": scene.log.iter().map(|line| &line.text).collect::<Vec<_>>(),
            "scenario": scenario,
            "parting": showing.parting.as_ref().map(|parting| serde_json::json!({
                "move": parting.move_number(),
                "message": parting.to_string(),
                "stops_short": showing.stops_short,
                "remaining_moves": remaining_moves(&parting.remaining_moves),
                "recorded_ending": parting.recorded_ending,
            })),
        }))?,
        (Format::Text, Some(scenario)) => output::print_text(&scenario)?,
        (Format::Text, None) => {
            let text = terminal::draw_showing(&showing, arguments.viewer);
            anstream::stdout().write_all(text.as_bytes()).context("cannot write the output")?;
        }
    }
    Ok(Outcome::Fine)
}
