//! `cardwright serve`

use std::path::PathBuf;

use anyhow::{Context, Result};
use cardwright_table::server::{GALLERY, Loopback, Server, check_seats};
use clap::Args;
use serde::Serialize;

use super::Outcome;
use super::play::{GameArguments, open_shelf};
use crate::{Options, decks, gallery};

const USUAL_PORT: u16 = 7340;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,
    /// The port on 127.0.0.1; 0 takes any that is free [default: 7340, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Where saved replays and positions go
    #[arg(long, value_name = "DIR", default_value = ".")]
    saves: PathBuf,
}

#[derive(Serialize)]
struct Addresses {
    url: String,
    gallery: String,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    check_seats(arguments.game.decks.len())?;
    let shelf = open_shelf(&arguments.game, options)?;
    let mut deal = arguments.game.deal(&shelf)?;
    let mut session = arguments.game.resumed()?;
    if !arguments.game.decks.is_empty() {
        session = Some(decks::deal(&shelf, &deal, options)?);
        deal = deal.next();
    }
    let mut server = Server::new(shelf, deal, arguments.saves.clone());
    session.into_iter().try_for_each(|session| server.seat(session))?;
    let listener = match arguments.port {
        Some(port) => Loopback::bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => Loopback::bind(USUAL_PORT).or_else(|_| Loopback::bind(0)).context("cannot listen on any port")?,
    };
    let url = listener.url()?;
    let addresses = Addresses { gallery: format!("{url}{GALLERY}"), url };
    options.format.print(&addresses, || {
        format!("The table is at {} (Ctrl+C closes it).\nThe cards are at {}", addresses.url, addresses.gallery)
    })?;
    server.run(listener, gallery::preview(&options.cards)).context("the server stopped")?;
    Ok(Outcome::Fine)
}
