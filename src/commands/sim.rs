//! `cardwright sim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cardwright_bots::{BotKind, Catalog, DeckList, DeckSource, Matchup, Spectator, Study, Verdict};
use cardwright_cards::{COMMANDER_DECKS, DECKS, STARTERS};
use cardwright_engine::{Game, Variant};
use cardwright_files::read_text;
use cardwright_table::{RANDOM_DECK, Replay, SaveFile};
use clap::{ArgAction, Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::cards::Collection;
use crate::installed::Wanted;
use crate::output::{self, Format};
use crate::{Options, decks, outputs};

#[derive(Args)]
pub struct Arguments {
    /// Each a file, a bundled deck's name, or `random` for a new deck in every game. Up to eight play one
    /// another, and one plays itself [default: the starter decks, or those for Commander]
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    #[command(flatten)]
    rules: decks::Rules,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// One seed gives one result
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays: random, greedy or search. One for all the decks, or one for each
    #[arg(long, value_name = "X,Y", default_value = "greedy", value_delimiter = ',', action = ArgAction::Set)]
    bots: Vec<BotKind>,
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
    /// Look for faults in the engine: list the games that panic, and check every position of one game in N (0 for none)
    #[arg(long, value_name = "N", conflicts_with_all = ["per_card", "html", "save", "merge"])]
    audit: Option<u64>,
    /// Play nothing, and add up results that were saved with --format json
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["decks", "games", "seed", "bots", "game", "rules"])]
    merge: Vec<PathBuf>,
}

impl Arguments {
    /// Each deck's name, with its bot.
    fn entrants(&self) -> Result<Vec<(&str, BotKind)>> {
        let decks: Vec<&str> = match &self.decks[..] {
            [] if self.rules.variant() == Variant::Commander => COMMANDER_DECKS.iter().map(|deck| deck.0).collect(),
            [] => STARTERS.to_vec(),
            [only] => vec![only; self.bots.len().max(2)],
            decks => decks.iter().map(String::as_str).collect(),
        };
        if ![1, decks.len()].contains(&self.bots.len()) {
            bail!("--bots names {} bots for {} decks: give one for all, or one for each", self.bots.len(), decks.len());
        }
        Ok(decks.into_iter().zip(self.bots.iter().copied().cycle()).collect())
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
    let (names, bots): (Vec<&str>, Vec<BotKind>) = arguments.entrants()?.into_iter().unzip();
    let lists = open(&names)?;
    let fixed: Vec<&DeckList> = lists.iter().flatten().collect();
    let collection = match fixed.len() == lists.len() {
        true => Collection::for_decks(options, &fixed)?,
        false => Collection::load(options, &Wanted::in_lists(&fixed))?,
    };
    let verdicts = check(&lists, &collection, arguments.rules.variant());
    let sources = lists.iter().zip(&verdicts).map(|(list, verdict)| match list {
        Some(_) => DeckSource::Fixed(verdict.deck.clone()),
        None => DeckSource::Random(Box::new(collection.generator())),
    });
    let mut matchup = Matchup::among(&collection.pool, sources.zip(bots), arguments.seed)?;
    matchup.variant = arguments.rules.variant();
    // The letters in one game's log are those of its seats.
    let seated = |index| matchup.seating(index).into_iter().map(|deck| verdicts[deck].clone()).collect::<Vec<_>>();
    let sizes = decks::review(arguments.game.map(seated).as_ref().unwrap_or(&verdicts), options)?;
    match options.format {
        Format::Text => output::print_text(&sizes)?,
        Format::Json => output::print_aside(&sizes)?,
    }
    matchup.counts_cards = arguments.per_card || arguments.html.is_some();
    if let Some((index, mut file)) = arguments.game.zip(save_file) {
        super::play::save(&mut file, &collection.pool, &Replay::of_match(&matchup, index)?)?;
    }
    if let (Some(index), Format::Text, None) = (arguments.game, options.format, arguments.audit) {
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
    if let Some(stride) = arguments.audit {
        let audit = threads.install(|| matchup.audit(games, stride, &progress))?;
        drop(progress);
        options.format.print(&audit, || audit.to_string())?;
        return Ok(if audit.faults.is_empty() { Outcome::Fine } else { Outcome::ProblemsFound });
    }
    let study = threads.install(|| matchup.play(games, &progress))?;
    drop(progress);
    report(&study, arguments, options)
}

/// Each deck's list, or none where each game has a new deck.
fn open(names: &[&str]) -> Result<Vec<Option<DeckList>>> {
    let mut lists: Vec<Option<DeckList>> = Vec::new();
    for &name in names {
        // A pipe can be read only once.
        let list = match names.iter().zip(&lists).find(|(earlier, _)| **earlier == name) {
            Some((_, list)) => list.clone(),
            None => {
                (name != RANDOM_DECK).then(|| DeckList::open(name, &[DECKS, COMMANDER_DECKS].concat())).transpose()?
            }
        };
        lists.push(list);
    }
    Ok(lists)
}

/// How large each deck is, and what is wrong with it.
fn check(lists: &[Option<DeckList>], collection: &Collection, variant: Variant) -> Vec<Verdict> {
    let catalog = Catalog::new(&collection.pool);
    let mut random = Verdict::default();
    (random.deck.name, random.sizes.main) = ("random decks".to_owned(), DeckSource::random_size(variant) as u32);
    lists
        .iter()
        .map(|list| list.as_ref().map_or_else(|| random.clone(), |list| catalog.check_for(list, variant)))
        .map(|verdict| verdict.among(lists.len(), &collection.pool))
        .collect()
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
