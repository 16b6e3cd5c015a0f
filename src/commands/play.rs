//! `cardwright play`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use cardwright_bots::{BotKind, DeckList};
use cardwright_cards::{COMMANDER_DECKS, DECKS};
use cardwright_driver::{Loaded, RulesText, Severity};
use cardwright_engine::{Player, Pool, Variant};
use cardwright_files::terminal_safe;
use cardwright_table::terminal::{self, Notation};
use cardwright_table::{Cards, Deal, Participant, Replay, SaveFile, Seat, Session, Shelf};
use clap::Args;

use super::Outcome;
use crate::cards::Collection;
use crate::installed::Wanted;
use crate::output::Format;
use crate::{Options, decks, diagnostics, packs};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,
    /// Save the game as a replay, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// How a game against bots starts.
#[derive(Args)]
pub struct GameArguments {
    /// Your deck, then one for each of up to seven bots: a file, a bundled deck's name, or "random" [default: two bundled
    /// decks]
    #[arg(value_name = "DECK", num_args = 0..)]
    pub decks: Vec<String>,
    #[command(flatten)]
    rules: decks::Rules,
    /// The opponents: random, greedy or search [default: greedy, or those of a resumed game]
    #[arg(long)]
    bot: Option<BotKind>,
    /// Decides the shuffles and the bots' moves [default: by chance]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Who plays first: you, bot (the one in seat B), or a seat's letter [default: by chance]
    #[arg(long, value_name = "WHO", value_parser = first)]
    first: Option<Player>,
    /// Go on from the end of a replay, or from where today's rules part from it, as player A
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "rules", "seed", "first"])]
    resume: Option<PathBuf>,
}

fn first(word: &str) -> Result<Player, &'static str> {
    match word {
        "you" => Ok(Player::A),
        "bot" => Ok(Player::B),
        letter => super::replay::player(letter).map_err(|_| "write you, bot, or a seat's letter from A to H"),
    }
}

impl GameArguments {
    /// Bundled decks take those of the first `seats` that were given none.
    pub fn deal(&self, shelf: &Shelf, seats: usize) -> Result<Deal> {
        let (mut decks, variant) = (self.decks.clone(), self.rules.variant());
        decks.extend(
            shelf
                .bundled(variant)
                .collect::<Vec<_>>()
                .into_iter()
                .cycle()
                .take(seats)
                .skip(self.decks.len())
                .map(str::to_owned),
        );
        let deal = Deal {
            decks,
            variant,
            bot: self.bot.unwrap_or(BotKind::Greedy),
            seed: self.seed.unwrap_or_else(decks::chance_seed),
            first: self.first,
        };
        deal.check_seats()?;
        let is_misplaced = |name: &&str| variant != Variant::Commander && self.decks.iter().any(|deck| deck == name);
        if let Some(name) = shelf.bundled(Variant::Commander).find(is_misplaced) {
            writeln!(io::stderr(), "note: {name} is made for Commander, which takes --rules commander")?;
        }
        Ok(deal)
    }

    /// `seat` is given the bot of each seat, or none for the person's, and can change them.
    pub fn resumed(
        &self,
        seat: impl FnOnce(Vec<Option<BotKind>>) -> Result<Vec<Option<BotKind>>>,
    ) -> Result<Option<Session>> {
        let Some((pool, replay)) = self.resume.as_deref().map(Replay::open).transpose()? else { return Ok(None) };
        let bot = |it: &Seat| Some(self.bot.or(it.player.parse().ok()).unwrap_or(BotKind::Greedy));
        let bots = seat(std::iter::once(None).chain(replay.seats[1..].iter().map(bot)).collect())?;
        let participants = replay.seats.iter().zip(bots).map(|(seat, bot)| match bot {
            Some(kind) => Participant::bot(kind, &seat.deck),
            None => Participant::person("", &seat.deck),
        });
        let participants = participants.collect();
        Ok(Some(Session::resume_seated(pool.into(), replay, participants)))
    }
}

pub fn open_shelf(game: &GameArguments, options: &Options) -> Result<Shelf> {
    Ok(Shelf::open(options.cards.clone(), load, [DECKS, COMMANDER_DECKS], &game.decks)?)
}

fn load(paths: &[PathBuf], lists: &[&DeckList]) -> Result<Cards, String> {
    let Loaded { sets, compilations, .. } =
        cardwright_driver::load(paths, RulesText::Oracle).map_err(|it| it.to_string())?;
    let edition = packs::edition_of(&sets[1..], paths).map_err(|error| error.to_string())?;
    let unfinished = packs::unfinished_in(&sets[1..]);
    let collection = Collection::link_worded(sets, &Wanted::in_lists(lists)).map_err(|error| error.to_string())?;
    let Collection { pool, own, borrowed } = collection;
    let errors = compilations.iter().flat_map(|it| diagnostics::draw_each(it, Severity::Error, false)).collect();
    Ok(Cards { pool: pool.into(), own, borrowed, errors, edition, unfinished, ..Cards::default() })
}

/// Saves a game, and says what has become of another that was in its place.
pub fn save(file: &mut SaveFile, pool: &Pool, replay: &Replay) -> Result<()> {
    if let Some(displaced) = file.save(pool, replay)? {
        writeln!(io::stderr(), "note: {}", terminal_safe(&displaced.to_string()))?;
    }
    Ok(())
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    // The replay that is resumed is no input to protect: the game that is saved goes on from it.
    let inputs = || arguments.game.decks.iter().map(PathBuf::from).chain(options.cards.iter().cloned());
    let mut file = arguments.save.as_deref().map(|path| SaveFile::new(path, inputs())).transpose()?;
    let mut session = match arguments.game.resumed(Ok)? {
        Some(session) => session,
        None => {
            let shelf = open_shelf(&arguments.game, options)?;
            shelf.errors().iter().try_for_each(|error| write!(io::stderr(), "{}", terminal_safe(error)))?;
            decks::deal(&shelf, &arguments.game.deal(&shelf, 2)?, options)?
        }
    };
    let notation = match options.format {
        Format::Json => Notation::Json,
        Format::Text if io::stdin().is_terminal() => Notation::Text,
        Format::Text => Notation::Transcript,
    };
    let played = terminal::play(&mut session, io::stdin().lock(), anstream::stdout().lock(), notation, file.as_mut());
    // The game is saved even if its output was cut off.
    if let Some(file) = &mut file {
        save(file, session.pool(), session.replay())?;
    }
    played.context("the game was cut short")?;
    Ok(Outcome::Fine)
}
