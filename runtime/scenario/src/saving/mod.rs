//! Writes a game's position as a scenario.
//!
//! A set-up cannot say everything: not what is on the stack, nor a lasting effect, nor what has happened in the turn. So
//! the scenario starts at the latest moment that a set-up can say, and makes the moves from there. It is then run, and
//! its position compared with the game's.

mod naming;
mod set_up;
mod transcript;

use cardwright_engine::position::{Fact, Reach};
use cardwright_engine::{Choice, Game, Player, Pool, Purpose, Setup};
use cardwright_ir::Step;
use rustc_hash::FxHashSet;

use self::transcript::{Style, transcribe};
use crate::parse::MAX_LINES;
use crate::{Runner, parse};

/// How many moments are tried as the start, apart from the game's first.
const MAX_STARTS: usize = 4;

/// A position as the text of a `.scenario` file, to which moves and expectations can be added. It shows hidden cards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedPosition {
    /// The file. Its first comments repeat the differences.
    pub text: String,
    /// What is not as in the game when the scenario has been run, such as `an effect of Giant Growth`.
    pub differences: Vec<String>,
}

/// What moves a game on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Deed {
    Answer(Choice),
    Concede(Player),
}

impl Deed {
    fn apply(self, game: &mut Game<'_>) -> bool {
        match self {
            Self::Answer(choice) => return game.answer(choice).is_ok(),
            Self::Concede(player) => game.concede(player),
        }
        true
    }
}

/// A game up to a position, with a deed for every priority and pause.
struct History<'p> {
    seed: u64,
    deeds: Vec<Deed>,
    /// The first decision of each turn.
    turns: Vec<Moment<'p>>,
    end: Game<'p>,
}

#[derive(Clone)]
struct Moment<'p> {
    game: Game<'p>,
    /// How many deeds came before it.
    after: usize,
}

/// The position that some deeds lead to, or the first on the way that `is_there`.
#[doc(hidden)]
pub fn save_position(
    pool: &Pool,
    setup: &Setup,
    deeds: impl IntoIterator<Item = Deed>,
    is_there: impl Fn(&Game<'_>) -> bool,
) -> SavedPosition {
    let (history, runner) = (History::of(pool, setup, deeds.into_iter(), is_there), Runner::new(pool));
    let facts = history.end.facts();
    let judge = |lines: Vec<String>, start: &Game<'_>| {
        let differences = run(&runner, &lines).map(|game| differences(&facts, &settled(game, &history.end)))?;
        Some(SavedPosition { text: with_heading(&history.end, Some(start), &differences, &lines), differences })
    };
    let mut best: Option<SavedPosition> = None;
    for start in history.starts() {
        let set_up = set_up::lines(&start.game, Some(history.seed));
        let Some(stage) = run(&runner, &set_up::ended(set_up.clone(), &start.game)) else { continue };
        for style in [Style::Arrows, Style::Answers] {
            let Some(moves) = transcribe(&start.game, &history.deeds[start.after..], &stage, style) else { break };
            let lines = [set_up.clone(), moves].concat();

            match (lines.len() < MAX_LINES).then(|| judge(lines, &start.game)).flatten() {
                Some(saved) if saved.differences.is_empty() => return saved,
                saved => best = best.into_iter().chain(saved).min_by_key(|it| it.differences.len()),
            }
        }
    }
    let bare = set_up::ended(set_up::lines(&history.end, Some(history.seed)), &history.end);
    let unchecked = || {
        let differences = vec!["the scenario does not run as it is written".to_owned()];
        SavedPosition { text: with_heading(&history.end, None, &differences, &bare), differences }
    };
    // An effect that the set-up lacks may be what allows a tie.
    let untied = || bare.iter().filter(|line| !set_up::TIES.iter().any(|it| line.starts_with(it))).cloned().collect();
    best.into_iter()
        .chain(judge(bare.clone(), &history.end).or_else(|| judge(untied(), &history.end)))
        .min_by_key(|it| it.differences.len())
        .unwrap_or_else(unchecked)
}

/// As much of a position as a set-up can say, with comments that name the rest. It is quick, for it is not run.
#[doc(hidden)]
pub fn write_set_up(game: &Game<'_>) -> String {
    let mut lost = subjects(game.facts_beyond_set_up().iter());
    lost.extend(game.outcome().map(|_| "how the game ended".to_owned()));
    let asked = game.decision().filter(|it| it.purpose != Purpose::Priority);
    lost.extend(asked.map(|it| format!("the decision that {} has to make", it.player)));
    with_heading(game, None, &lost, &set_up::ended(set_up::lines(game, None), game))
}

fn run<'p>(runner: &Runner<'p>, lines: &[String]) -> Option<Game<'p>> {
    runner.play(parse(&format!("Scenario: Position\n{}", text_of(lines))).scenarios.first()?).ok()
}

/// A scenario stops just before a declaration, so that a line can make it.
fn settled<'p>(mut game: Game<'p>, wanted: &Game<'_>) -> Game<'p> {
    let purpose = |game: &Game<'_>| game.decision().map(|it| it.purpose);
    if matches!(
        (purpose(&game), purpose(wanted)),
        (Some(Purpose::StepBegins { .. }), Some(Purpose::Attack | Purpose::Block))
    ) {
        game.answer(Choice::Pass).expect("it is how a pause ends");
    }
    game
}

fn differences(wanted: &[Fact], game: &Game<'_>) -> Vec<String> {
    let found = game.facts();

    let (one, other): (FxHashSet<&Fact>, FxHashSet<&Fact>) = (wanted.iter().collect(), found.iter().collect());
    subjects(wanted.iter().filter(|it| !other.contains(it)).chain(found.iter().filter(|it| !one.contains(it))))
}

fn subjects<'a>(facts: impl Iterator<Item = &'a Fact>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    facts.filter(|it| seen.insert(&it.subject)).map(|it| it.subject.clone()).collect()
}

fn with_heading(game: &Game<'_>, start: Option<&Game<'_>>, differences: &[String], lines: &[String]) -> String {
    let mut heading = vec![format!("# The position in turn {}, {}.", game.turn(), game.step().word())];
    if start.is_some_and(|it| (it.turn(), it.step(), it.log().len()) != (game.turn(), game.step(), game.log().len())) {
        heading.push("# The set-up is of an earlier moment, and the moves after it lead there.".to_owned());
    }
    if !differences.is_empty() {
        heading.push("# These are not as they were in the game:".to_owned());
        heading.extend(differences.iter().map(|it| format!("#   - {it}")));
    }
    heading.push(format!("Scenario: Position from turn {}", game.turn()));
    text_of(&heading) + &text_of(lines)
}

/// A name that held a line end could otherwise add lines of its own.
fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

fn has_priority(game: &Game<'_>) -> Option<Player> {
    game.decision().filter(|it| it.purpose == Purpose::Priority).map(|it| it.acting_for)
}

fn is_turn_beginning(game: &Game<'_>) -> bool {
    game.decision().is_some_and(|it| it.purpose == Purpose::StepBegins { step: Step::Untap, skipped: false })
}

impl<'p> History<'p> {
    fn of(
        pool: &'p Pool,
        setup: &Setup,
        mut given: impl Iterator<Item = Deed>,
        is_there: impl Fn(&Game<'_>) -> bool,
    ) -> Self {
        let (mut asking, asked) = (setup.clone(), setup.settings);
        (asking.settings.every_priority, asking.settings.step_pauses, asking.settings.keep_log) = (true, true, true);
        let (mut game, mut deeds, mut turns) = (Game::new(pool, &asking), Vec::new(), Vec::<Moment<'p>>::new());
        loop {
            if turns.last().is_none_or(|it| it.game.turn() < game.turn()) {
                turns.push(Moment { game: game.clone(), after: deeds.len() });
            }
            let (is_pause, is_forced) = game.decision().map_or((false, false), |it| {
                let is_pause = matches!(it.purpose, Purpose::StepBegins { .. } | Purpose::StepEnded(_));
                (is_pause, it.purpose == Purpose::Priority && it.options.len() == 1)
            });
            let is_unasked = is_pause && !asked.step_pauses || is_forced && !asked.every_priority;
            let deed = if is_unasked { Some(Deed::Answer(Choice::Pass)) } else { given.next() };
            match deed.filter(|_| is_pause || !is_there(&game)) {
                Some(deed) if deed.apply(&mut game) => deeds.push(deed),
                _ => return Self { seed: setup.seed, deeds, turns, end: game },
            }
        }
    }

    /// The moments of one turn at which a scenario can start, in order.
    fn openings(&self, turn: &Moment<'p>) -> Vec<Moment<'p>> {
        let (mut moment, mut found) = (turn.clone(), Vec::new());
        while moment.game.turn() == turn.game.turn() {
            if is_turn_beginning(&moment.game)
                || has_priority(&moment.game).is_some() && moment.game.stack().next().is_none()
            {
                found.push(moment.clone());
            }
            let Some(deed) = self.deeds.get(moment.after) else { break };
            deed.apply(&mut moment.game);
            moment.after += 1;
        }
        found
    }

    /// The moments to start from, the likeliest first: the latest of each turn that a set-up can say, and the first of all.
    fn starts(&self) -> impl Iterator<Item = Moment<'p>> {
        let latest = |turn: &Moment<'p>| {
            let is_over = turn.game.turn() < self.end.turn();

            self.openings(turn).into_iter().rfind(|it| {
                let is_whole = is_over || is_turn_beginning(&it.game);
                let is_no_loss = |it: &Fact| it.reach == Reach::EarlierTurns || it.reach == Reach::ThisTurn && is_whole;
                it.game.facts_beyond_set_up().iter().all(is_no_loss)
            })
        };
        let first = self.turns.iter().flat_map(|turn| self.openings(turn)).take(1);
        self.turns.iter().rev().filter_map(latest).take(MAX_STARTS).chain(first)
    }
}
