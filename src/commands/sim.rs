//! `cardwright sim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cardwright_bots::{
    BotKind, Catalog, Comparison, DRAFT_SEATS, DeckList, DeckSource, Event, League, Matchup, Spectator, Verdict,
};
use cardwright_cards::{COMMANDER_DECKS, DECKS, STARTERS};
use cardwright_engine::{Game, Pool, Variant};
use cardwright_table::{RANDOM_DECK, Replay, SaveFile};
use clap::{ArgAction, Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Outcome;
use crate::cards::Collection;
use crate::installed::Wanted;
use crate::output::{self, Format};
use crate::packs::Packs;
use crate::studies::{self, AnyStudy};
use crate::{Options, decks, outputs};

const GAMES: u64 = 200;
/// A set has hundreds of cards, and each is in few of the games.
const LIMITED_GAMES: u64 = 10_000;

#[derive(Args)]
pub struct Arguments {
    /// Each a file, a bundled deck's name, or `random` for a new deck in every game. Up to eight play one
    /// another, and one plays itself [default: the starter decks, or those for Commander]
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    #[command(flatten)]
    rules: decks::Rules,
    /// Study the set of --cards, with decks that bots open or draft
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["decks", "rules", "game", "save", "audit", "merge"])]
    limited: Option<EventName>,
    /// With --limited, deal the packs from this list of cards
    #[arg(long, value_name = "LIST", requires = "limited", conflicts_with_all = ["decks", "rules", "game", "audit", "merge"])]
    cube: Option<PathBuf>,
    /// How many games to play [default: 200, or 10000 with --limited]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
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
    /// Write a report with charts and pictures (implies --per-card)
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show what changed since an earlier result, saved with --format json (implies --per-card)
    #[arg(long, value_name = "OLD.json", conflicts_with_all = ["game", "audit"])]
    compare: Option<PathBuf>,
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

#[derive(Clone, Copy, ValueEnum)]
enum EventName {
    /// Each deck is built from six boosters
    Sealed,
    /// Eight bots pass three boosters each
    Draft,
}

impl Arguments {
    fn inputs(&self, options: &Options) -> Vec<PathBuf> {
        let files = self.merge.iter().chain(&self.compare).chain(&self.cube).chain(&options.cards).cloned();
        files.chain(self.decks.iter().map(PathBuf::from)).collect()
    }

    /// The study to compare with, which is read before any game is played.
    fn earlier(&self, is_limited: bool) -> Result<Option<AnyStudy>> {
        let Some(path) = &self.compare else { return Ok(None) };
        let study = AnyStudy::read(path)?;
        if study.is_limited() != is_limited {
            bail!("cannot compare with {}: one is of `sim --limited`, and the other of decks", path.display());
        }
        Ok(Some(study))
    }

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
    arguments.html.iter().try_for_each(|path| outputs::STUDY_PAGE.check(path, arguments.inputs(options)))?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    threads.install(|| match (&arguments.merge[..], arguments.limited) {
        ([first, rest @ ..], _) => add_up(first, rest, arguments, options),
        ([], Some(EventName::Sealed)) => play_set(Event::Sealed, arguments, options),
        ([], Some(EventName::Draft)) => play_set(Event::Draft, arguments, options),
        ([], None) => play_decks(arguments, options),
    })
}

fn add_up(first: &Path, rest: &[PathBuf], arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let add = |sum: AnyStudy, path: &PathBuf| {
        sum.merge(AnyStudy::read(path)?).with_context(|| format!("cannot add {} to the others", path.display()))
    };
    let study = rest.iter().try_fold(AnyStudy::read(first)?, add)?;
    let earlier = arguments.earlier(study.is_limited())?;
    let pictured =
        || Wanted { words: study.report().pictured().iter().map(|it| it.name.clone()).collect(), ..Wanted::default() };
    let collection = arguments.html.as_ref().map(|_| Collection::load(options, &pictured())).transpose()?;
    report(&study, earlier, collection.as_ref().map(|it| &it.pool), arguments, options)
}

fn play_set(event: Event, arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let [bot] = arguments.bots[..] else { bail!("with --limited, one bot plays every deck: give --bots one name") };
    let earlier = arguments.earlier(true)?;
    let Packs { collection, boosters, name, left_out } =
        Packs::load(arguments.cube.as_deref(), DRAFT_SEATS * event.boosters(), options)?;
    let mut league = League::new(&collection.pool, boosters, event, arguments.seed);
    (league.name, league.left_out, league.bot) = (name, left_out, bot);
    let games = arguments.games.unwrap_or(LIMITED_GAMES);
    // Each draft depends on the games before it, so none can be played alone.
    let hint =
        |index| format!("that was game {index} of the study; the same command, with the same cards, meets it again");
    let study = league.play(games, &Progress::new(games, hint)?).context("cannot build a deck from these packs")?;
    report(&AnyStudy::Limited(study), earlier, Some(&collection.pool), arguments, options)
}

fn play_decks(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    let save_file = arguments.save.as_deref().map(|path| SaveFile::new(path, arguments.inputs(options))).transpose()?;
    let earlier = arguments.earlier(false)?;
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
    matchup.counts_cards = arguments.per_card || arguments.html.is_some() || earlier.is_some();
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
    let games = arguments.game.map_or(0..arguments.games.unwrap_or(GAMES), |index| index..index + 1);
    let hint = |index| {
        format!(
            "to see that game's decks and log, repeat this command with --game {index}, and without any --html, --compare or --format"
        )
    };
    let progress = Progress::new(games.end - games.start, hint)?;
    if let Some(stride) = arguments.audit {
        let audit = matchup.audit(games, stride, &progress)?;
        drop(progress);
        options.format.print(&audit, || audit.to_string())?;
        return Ok(if audit.faults.is_empty() { Outcome::Fine } else { Outcome::ProblemsFound });
    }
    let study = matchup.play(games, &progress)?;
    drop(progress);
    report(&AnyStudy::Decks(study), earlier, Some(&collection.pool), arguments, options)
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

/// The result is printed first, so that a page that cannot be written does not cost it. Only a page needs `pool`.
fn report(
    study: &AnyStudy,
    earlier: Option<AnyStudy>,
    pool: Option<&Pool>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Outcome> {
    #[derive(Serialize)]
    struct Compared<'a> {
        #[serde(flatten)]
        study: &'a AnyStudy,
        #[serde(skip_serializing_if = "Option::is_none")]
        comparison: Option<&'a Comparison>,
    }

    let mut report = study.report();
    if let Some(earlier) = earlier {
        report.compare(&earlier.report());
    }
    let printed = options.format.print(&Compared { study, comparison: report.comparison() }, || report.to_string());
    if let Some((path, pool)) = arguments.html.as_ref().zip(pool) {
        outputs::STUDY_PAGE.write(path, outputs::PAGE_SEAL.apply(&studies::page(&report, pool)?))?;
    }
    printed.map(|()| Outcome::Fine)
}

/// A bar on standard error, if that is a terminal.
struct Progress {
    bar: Option<ProgressBar>,
    /// What to say of the game with an index, if it panics.
    hint: fn(u64) -> String,
}

impl Progress {
    fn new(games: u64, hint: fn(u64) -> String) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?;
        Ok(Self { bar: Some(ProgressBar::new(games).with_style(style)).filter(|bar| !bar.is_hidden()), hint })
    }
}

impl Spectator for Progress {
    fn game_over(&self, _: u64, _: &Game<'_>) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }

    fn game_panicked(&self, index: u64) {
        // Nothing more can be done if this cannot be written.
        let _ = writeln!(io::stderr(), "note: {}", (self.hint)(index));
    }
}
