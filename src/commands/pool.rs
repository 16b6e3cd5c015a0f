//! `cardwright pool`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use cardwright_pool::{Error, Home, Origin, Progress, SCRYFALL_API, Status};
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Outcome;
use crate::Options;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Download the real cards from Scryfall, and install them for this user
    Update {
        /// Take them from a file that `convert` reads, and stay offline
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Say how many cards are installed, and where
    Status,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let home = Home::of_user().context("this user has no folder for data; name one in CARDWRIGHT_HOME")?;
    let status = match &arguments.action {
        Action::Update { from } => Some(update(&home, from.clone())?),
        Action::Status => home.open()?.map(|mut pool| pool.status()).transpose()?,
    };
    let folder = home.folder().display();
    let result = json!({
        "cards": status.as_ref().map_or(0, |it| it.cards), "playable": status.as_ref().map_or(0, |it| it.playable),
        "installed": status.is_some(), "folder": folder.to_string(),
        "source": status.as_ref().map(|it| &it.source), "converted_by": status.as_ref().map(|it| &it.converted_by),
    });
    options.format.print(&result, || match &status {
        None => format!("No pool is installed in {folder}. Run `cardwright pool update` to get the real cards."),
        Some(Status { cards, playable, source, converted_by, .. }) => format!(
            "The pool has {cards} cards, of which {playable} can be played.\n\
             Cardwright {converted_by} converted it from {source}. It is in {folder}."
        ),
    })?;
    Ok(Outcome::Fine)
}

fn update(home: &Home, from: Option<PathBuf>) -> Result<Status> {
    let api = || std::env::var("CARDWRIGHT_SCRYFALL_API").unwrap_or_else(|_| SCRYFALL_API.into());
    let origin = from.map_or_else(|| Origin::Scryfall(api()), Origin::File);
    // It draws itself only on a terminal.
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}%")?);
    let result = home.update(&origin, &|progress| {
        let (stage, done, total) = match progress {
            Progress::Downloaded { done, total } => ("Downloading", done, total.unwrap_or(u64::MAX)),
            Progress::Converted { done, total } => ("Converting", done, total),
            Progress::Compiling => ("Compiling", 1, 1),
        };
        if bar.message() != stage {
            bar.set_length(total);
            bar.set_message(stage);
        }
        bar.set_position(done);
    });
    bar.finish_and_clear();
    result.map_err(|error| {
        let kept = if matches!(home.open(), Ok(Some(_))) { "\nThe installed pool is as it was." } else { "" };
        let offline = "\nWith Scryfall's bulk file from elsewhere, run `cardwright pool update --from FILE`.";
        anyhow!("{error}{kept}{}", if matches!(error, Error::Download { .. }) { offline } else { "" })
    })
}
