//! `cardwright sim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cardwright_bots::{BotKind, Catalog, DeckList, DeckSource, Matchup, Recipe, Spectator, Study, Verdict};
use cardwright_cards::{DECKS, STARTERS};
use cardwright_engine::Game;
use cardwright_files::read_text;
use cardwright_table::{RANDOM_DECK, Replay, SaveFile};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::cards::Collection;
use crate::output::{self, Format};
use crate::{Options, decks, outputs};

#[derive(Args)]
pub struct Arguments {
    /// Each a file, a bundled deck's name, or `random` for a new deck in every game. One deck plays itself
    /// [default: the starter decks]
    #[arg(value_name = "DECK", num_args = 0..=2)]
    decks: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// One seed gives one result
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays each deck: random, greedy or search
    #[arg(long, value_name = "X,Y", default_value = "greedy,greedy", value_parser = parse_bots)]
    bots: [BotKind; 2],
    /// How many games are played at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also report what each card did
    #[arg(long)]
    per_card: bool,
    /// Write a report with charts (implies --per-card)
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Play only the game with this index, counted from 0, and print its log
    #[arg(long, value_name = "INDEX", conflicts_with = "html", value_parser = value_parser!(u64).range(..u64::MAX))]
    game: Option<u64>,
    /// Save that game as a replay
    #[arg(long, value_name = "FILE", requires = "game")]
    save: Option<PathBuf>,
    /// Play nothing, and add up results that were saved with --format json
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["decks", "games", "seed", "bots", "game"])]
    merge: Vec<PathBuf>,
}

fn parse_bots(names: &str) -> Result<[BotKind; 2]> {
    match names.split(',').collect::<Vec<_>>()[..] {
        [both] => Ok([both.parse()?; 2]),
        [a, b] => Ok([a.parse()?, b.parse()?]),
        _ => bail!("a game has two players"),
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let inputs =
        || arguments.merge.iter().chain(&options.cards).cloned().chain(arguments.decks.iter().map(PathBuf::from));
    arguments.html.iter().try_for_each(|path| outputs::STUDY_PAGE.check(path, inputs()))?;
    let save_file = arguments.save.as_deref().map(|path| SaveFile::new(path, inputs())).transpose()?;
    if let [first, rest @ ..] = &arguments.merge[..] {
        let add = |sum: Study, path: &PathBuf| {
            sum.merge(read_study(path)?).with_context(|| format!("cannot add {} to the others", path.display()))
        };
        return report(&rest.iter().try_fold(read_study(first)?, add)?, arguments, options);
    }
    let given = arguments.decks.first().zip(arguments.decks.last());
    let [a, b] = given.map_or(STARTERS, |(a, b)| [a, b].map(String::as_str));
    let open = |deck: &str| (deck != RANDOM_DECK).then(|| DeckList::open(deck, DECKS)).transpose();
    // A pipe can be read only once.
    let first = open(a)?;
    let lists = [first.clone(), if a == b { first } else { open(b)? }];
    let collection = match &lists {
        [Some(a), Some(b)] => Collection::for_decks(options, [a, b])?,
        _ => Collection::load(options)?,
    };
    let mut matchup =
        Matchup::new(&collection.pool, sources(&lists, &collection, options)?, arguments.bots, arguments.seed);
    matchup.counts_cards = arguments.per_card || arguments.html.is_some();
    if let Some((index, mut file)) = arguments.game.zip(save_file) {
        super::play::save(&mut file, &collection.pool, &Replay::of_match(&matchup, index)?)?;
    }
    if let (Some(index), Format::Text) = (arguments.game, options.format) {
        let mut printed = Ok(());
        matchup.narrate(index, |line| {
            if printed.is_ok() {
                printed = output::print_text(&line);
            }
        })?;
        return printed.map(|()| Outcome::Fine);
    }
    let games = arguments.game.map_or(0..arguments.games, |index| index..index + 1);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    let progress = Progress::new(games.end - games.start)?;
    let study = threads.install(|| matchup.play(games, &progress))?;
    drop(progress);
    report(&study, arguments, options)
}

/// Says how large each deck is, and what is wrong with it. With no list, each game has a new deck.
fn sources<'c>(
    lists: &[Option<DeckList>; 2],
    collection: &'c Collection,
    options: &Options,
) -> Result<[DeckSource<'c>; 2]> {
    let catalog = Catalog::new(&collection.pool);
    let mut random = Verdict::default();
    (random.deck.name, random.sizes.main) = ("random decks".to_owned(), Recipe::default().size as u32);
    let verdicts =
        lists.each_ref().map(|list| list.as_ref().map_or_else(|| random.clone(), |list| catalog.check(list)));
    let sizes = decks::review(&verdicts, options)?;
    match options.format {
        Format::Text => output::print_text(&sizes)?,
        Format::Json => output::print_aside(&sizes)?,
    }
    Ok([0, 1].map(|seat| match lists[seat] {
        Some(_) => DeckSource::Fixed(verdicts[seat].deck.clone()),
        None => DeckSource::Random(Box::new(collection.generator())),
    }))
}

fn read_study(path: &Path) -> Result<Study> {
    let study = serde_json::from_str(&read_text(path)?);
    study.with_context(|| format!("{} is not the output of `sim --format json`", path.display()))
}

/// The result is printed first, so that a report that cannot be written does not cost it.
fn report(study: &Study, arguments: &Arguments, options: &Options) -> Result<Outcome> {
    options.format.print(study, || study.to_string())?;
    if let Some(path) = &arguments.html {
        outputs::STUDY_PAGE.write(path, outputs::PAGE_SEAL.apply(&study.to_html()))?;
    }
    Ok(Outcome::Fine)
}

/// A bar on standard error, if that is a terminal.
struct Progress(Option<ProgressBar>);

impl Progress {
    fn new(games: u64) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?;
        Ok(Self(Some(ProgressBar::new(games).with_style(style)).filter(|bar| !bar.is_hidden())))
    }
}

impl Spectator for Progress {
    fn game_over(&self, _: u64, _: &Game<'_>) {
        self.0.iter().for_each(|bar| bar.inc(1));
    }

    fn game_panicked(&self, index: u64) {
        // Nothing more can be done if this cannot be written.
        let _ =
            writeln!(io::stderr(), "note: to see that game's decks and log, repeat this command with --game {index}");
    }
}
