//! `cardwright serve`

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use cardwright_bots::BotKind;
use cardwright_engine::MAX_SEATS;
use cardwright_table::server::{GALLERY, Link, Listener, Opening, Proposal, Server, Settings};
use cardwright_table::{Deal, Shelf};
use clap::Args;
use serde::Serialize;

use super::Outcome;
use super::play::{GameArguments, open_shelf};
use crate::output::print_aside;
use crate::{Options, decks, gallery};

const USUAL_PORT: u16 = 7340;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,
    /// Who has each seat: person, random, greedy or search [default: you and bots; with --friends, people]
    #[arg(long, value_name = "WHO,WHO", value_delimiter = ',', value_parser = occupant)]
    seats: Vec<Occupant>,
    /// Play with other people, who each get a private link
    #[arg(long)]
    friends: bool,
    /// The IP address to listen on, with or without a port; 0.0.0.0 is every network [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS", requires = "friends", value_parser = address)]
    listen: Option<(IpAddr, Option<u16>)>,
    /// The address that a tunnel or a proxy gives the table, for the links
    #[arg(long, value_name = "URL", requires = "friends", value_parser = public_url)]
    url: Option<String>,
    /// The port; 0 takes any that is free [default: 7340, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Where saved replays and positions go, and where the table is kept between runs
    #[arg(long, value_name = "DIR", default_value = ".")]
    saves: PathBuf,
    /// Set aside the table that is kept, with its games and links
    #[arg(long)]
    new: bool,
}

/// A bot, or else a person.
#[derive(Clone, Copy)]
struct Occupant(Option<BotKind>);

fn occupant(word: &str) -> Result<Occupant, &'static str> {
    match word.trim() {
        "person" => Ok(Occupant(None)),
        bot => bot.parse().map(|bot| Occupant(Some(bot))).map_err(|_| "write person, random, greedy or search"),
    }
}

fn address(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let text = text.replace("localhost", "127.0.0.1");
    let with_port = text.parse::<SocketAddr>().map(|it| (it.ip(), Some(it.port())));
    let alone = |_| text.trim_matches(['[', ']']).parse().map(|ip| (ip, None));
    with_port.or_else(alone).map_err(|_| "write an IP address, such as 0.0.0.0 or 192.168.1.20:7340")
}

fn public_url(text: &str) -> Result<String, &'static str> {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")).unwrap_or_default();
    if rest.is_empty() || rest.starts_with('/') || rest.contains(|it: char| "#?".contains(it) || it <= ' ') {
        return Err("write an address such as https://cards.example.org/");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

#[derive(Serialize)]
struct Addresses<'a> {
    url: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gallery: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    links: &'a [Link],
}

impl Arguments {
    /// `usual` is who would have each seat at a plain table.
    fn occupants(&self, usual: Vec<Option<BotKind>>, is_fixed: bool) -> Result<Vec<Option<BotKind>>> {
        let (named, decks) = (self.seats.len(), usual.len());
        match named {
            0 => return Ok(usual.into_iter().map(|bot| bot.filter(|_| !self.friends)).collect()),
            _ if !(2..=MAX_SEATS).contains(&named) => bail!("--seats takes 2 to {MAX_SEATS} seats, and not {named}"),
            _ if named < decks || is_fixed && named > decks => bail!("--seats names {named} seats, for {decks} decks"),
            _ if self.seats.iter().all(|it| it.0.is_some()) => bail!("--seats needs a person; `sim` matches bots"),
            _ => {}
        }
        Ok(self.seats.iter().map(|it| it.0).collect())
    }

    /// The deal is that of the decks that were named, if any were.
    fn opening(&self, shelf: &Shelf) -> Result<(Proposal, Opening, Option<Deal>)> {
        if let Some(session) = self.game.resumed(|usual| self.occupants(usual, true))? {
            let seats = session.participants().iter().map(|it| (it.bot, None)).collect();
            let proposal = Proposal { seats, rules: session.replay().setup.variant, first: None };
            return Ok((proposal, Opening::Resume(session.into()), None));
        }
        let deal = self.game.deal(shelf, self.seats.len().clamp(2, MAX_SEATS))?;
        let is_dealt = !self.game.decks.is_empty();
        let usual = (0..deal.decks.len()).map(|seat| (seat > 0).then_some(deal.bot)).collect();
        let decks = deal.decks.iter().filter(|_| is_dealt).cloned().map(Some).chain(std::iter::repeat(None));
        let seats = self.occupants(usual, false)?.into_iter().zip(decks).collect();

        let proposal = Proposal { seats, rules: deal.variant, first: deal.first };
        Ok(if is_dealt { (proposal, Opening::Deal, Some(deal)) } else { (proposal, Opening::Lobby, None) })
    }

    /// Unless a port is named, the earlier one is tried first, so that the links go on working.
    fn bind(&self, earlier: Option<u16>) -> Result<Listener> {
        let (ip, port) = self.listen.unwrap_or((Ipv4Addr::LOCALHOST.into(), None));
        if port.is_some() && self.port.is_some_and(|it| Some(it) != port) {
            bail!("--listen and --port name different ports");
        }
        let bind = |port| Listener::bind(SocketAddr::new(ip, port));
        match port.or(self.port) {
            Some(port @ 1..) => bind(port).with_context(|| format!("cannot listen on port {port} of {ip}")),
            any => {
                let preferred = earlier.into_iter().chain(any.is_none().then_some(USUAL_PORT));
                let listener = preferred.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(0));
                listener.with_context(|| format!("cannot listen on {ip}"))
            }
        }
    }

    fn remarks(&self, address: SocketAddr, earlier: Option<u16>) -> impl Iterator<Item = String> {
        let moved = earlier.filter(|&port| port != address.port() && self.url.is_none());
        let reach = match address.ip().is_loopback() {
            _ if !self.friends || self.url.is_some() => None,
            true => Some(
                "these links work on this computer only; add --listen 0.0.0.0 for your network, or --url for a tunnel",
            ),
            false => Some(
                "these links are plain HTTP, for a network that you trust; beyond one, use a tunnel or a TLS proxy",
            ),
        };
        let seed =
            (self.friends && self.game.seed.is_some()).then_some("whoever knows --seed can work out every shuffle");
        let moved = moved.map(|port| format!("the table was on port {port} before, so send the links again"));
        reach.into_iter().chain(seed).map(str::to_owned).chain(moved)
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let mut shelf = open_shelf(&arguments.game, options)?;
    shelf.real = crate::installed::for_builder().into();
    let (proposal, opening, deal) = arguments.opening(&shelf)?;
    let settings = Settings {
        is_among_friends: arguments.friends,
        saves: arguments.saves.clone(),
        starts_anew: arguments.new,
        seed: arguments.game.seed.or_else(|| (!arguments.friends).then(decks::chance_seed)),
    };
    let server = Server::open(shelf, settings).map_err(|cause| anyhow!(cause))?;
    // A game that goes on has its own cards, whatever has become of its decks.
    if let Some(deal) = deal.filter(|_| !server.goes_on(&proposal, &opening)) {
        print_aside(&decks::review(&server.shelf().decks(&deal)?, options)?)?;
    }
    let earlier_port = server.earlier_port();
    let listener = arguments.bind(earlier_port)?;
    let remarks = arguments.remarks(listener.address()?, earlier_port);
    let ready = server.prepare(listener, arguments.url.clone(), &proposal, opening).map_err(|cause| anyhow!(cause))?;
    let gallery = (!arguments.friends).then(|| format!("{}{GALLERY}", ready.url));
    let addresses = Addresses { url: &ready.url, gallery, links: &ready.links };
    options.format.print(&addresses, || describe(&addresses))?;
    print_aside(&ready.notes.iter().cloned().chain(remarks).map(|note| format!("note: {note}\n")).collect::<String>())?;
    ready.run(gallery::preview(&options.cards)).context("the server stopped")?;
    Ok(Outcome::Fine)
}

fn describe(Addresses { url, gallery, links }: &Addresses<'_>) -> String {
    if let Some(gallery) = gallery {
        return format!("The table is at {url} (Ctrl+C closes it).\nThe cards are at {gallery}");
    }
    let labels = links.iter().enumerate().map(|(index, link)| {
        let seat = link.seat.map_or("No seat".to_owned(), |seat| format!("Seat {seat}"));
        format!("{seat}, {}:", if index == 0 { "you" } else { &link.name })
    });
    let width = labels.clone().map(|label| label.chars().count()).max().unwrap_or(0);
    let lines = labels.zip(*links).map(|(label, link)| format!("\n  {label:width$}  {}", link.url));
    format!(
        "The table is open (Ctrl+C closes it). Open your link, and send each friend theirs.{}",
        lines.collect::<String>()
    )
}
