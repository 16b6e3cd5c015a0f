//! What a study found, for a person to read: as text, or as one page.

mod comparison;
mod noise;
mod page;
mod ranking;
mod speed;
mod table;
mod text;
mod unused;

use cardwright_engine::Variant;
use cardwright_ir::{BoosterLayout, ManaType, ManaTypes, Rarity};

pub use self::comparison::Comparison;
use self::noise::{beyond_noise, deviation};
use self::ranking::{Ranking, Row};
use self::speed::Speed;
use self::table::{Line, Table};
use self::unused::Unused;
use crate::sim::listed;
use crate::{BotKind, Event, LimitedStudy, Run, Share, Study};

/// How far the figures for a set agreed with people's, and where the bots misjudge.
const AGREEMENT: [&str; 2] = [
    "These are bots' games. On three real sets, the rank correlation between such figures and players' win rates was \
     0.65 to 0.70, where 1 is the same order and 0 is no relation.",
    "Bots underrate blue, creatures and artifacts that do small jobs, and cards that need a deck built around them. They \
     overrate Auras.",
];

/// How many of the strongest cards the summary has, and of the weakest.
const HIGHLIGHTS: usize = 6;
/// How many names a sentence lists.
const NAMED: usize = 12;

/// The findings of a [`Study`] or a [`LimitedStudy`]. It displays as plain text.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    /// `None` for decks that were not opened from packs.
    event: Option<Event>,
    /// `1000 games (seed 1), 17.3 turns on average`
    headline: String,
    /// What else sets these games apart from others, in words.
    conditions: String,
    notes: Vec<String>,
    /// The decks in the order given, or the decks' colors from the strongest.
    standings: Vec<Standing>,
    /// In limited, all the decks that have each color.
    single_colors: Vec<Standing>,
    speed: Speed,
    rankings: Vec<Ranking>,
    unused: Unused,
    comparison: Option<Comparison>,
}

#[derive(Clone, Debug)]
struct Standing {
    name: String,
    /// Its bot, or its colors' letters.
    detail: String,
    wins: Share,
}

impl Report {
    /// The report of some decks' games.
    pub fn of_decks(study: &Study) -> Self {
        let names: Vec<String> = study.players.iter().map(|entrant| entrant.deck.clone()).collect();
        let rules = if study.rules == Variant::Commander { "Commander " } else { "" };
        let bots: Vec<String> = study.players.iter().map(|entrant| entrant.bot.to_string()).collect();
        let standings = study.standings().zip(&bots);
        Self {
            title: listed(&names, if names.len() == 2 { " against " } else { " and " }),
            event: None,
            headline: headline(study.games, rules, &study.runs, study.turns),
            conditions: format!("{rules}games by {}", listed(&bots, " and ")),
            notes: Vec::new(),
            standings: standings
                .map(|((entrant, wins), bot)| Standing { name: entrant.deck.clone(), detail: bot.clone(), wins })
                .collect(),
            single_colors: Vec::new(),
            speed: Speed::new(&study.lengths, study.first_player_rate(), study.draws, study.cut_short),
            rankings: ranking::of_decks(&study.players),
            unused: Unused::among(study.players.iter().flat_map(|entrant| &entrant.cards)),
            comparison: None,
        }
    }

    /// The report of a set that was opened or drafted.
    pub fn of_set(study: &LimitedStudy) -> Self {
        let event = if study.limited == Event::Draft { "draft" } else { "sealed" };
        let standing = |letters: &str, wins| Standing { name: color_names(letters), detail: letters.to_owned(), wins };
        let with_color = |mana: ManaType| {
            let decks = study.colors.iter().filter(|it| it.colors.contains(mana.letter()));
            standing(&mana.letter().to_string(), decks.fold(Share::default(), |sum, it| sum.plus(it.win_rate())))
        };
        let strongest_first = |mut standings: Vec<Standing>| {
            // Decks of one color or none are few, and follow the pairs.
            standings.retain(|it| it.wins.whole > 0);
            standings.sort_by(|one, other| {
                other.wins.rate().unwrap_or_default().total_cmp(&one.wins.rate().unwrap_or_default())
            });
            standings.sort_by_key(|it| it.detail.len() != 2);
            standings
        };
        let left_out =
            (!study.left_out.is_empty()).then(|| format!("Left out as unfinished: {}.", some_of(&study.left_out)));
        let other_bot =
            (study.bot == BotKind::Random).then(|| "Random bots say little of a card's strength.".to_owned());
        let first_player = Share { part: study.first_player_wins, whole: study.games.saturating_sub(study.draws) };
        let conditions = format!("{event} games by {} bots, with {}", study.bot, packs(study.booster));
        Self {
            title: format!("{} in {event}", study.set),
            event: Some(study.limited),
            headline: headline(study.games, "", &study.runs, study.turns),
            notes: [capitalized(&conditions) + "."].into_iter().chain(left_out).chain(other_bot).collect(),
            conditions,
            standings: strongest_first(study.colors.iter().map(|it| standing(&it.colors, it.win_rate())).collect()),
            single_colors: strongest_first(ManaTypes::ANY_COLOR.types().map(with_color).collect()),
            speed: Speed::new(&study.lengths, first_player, study.draws, study.cut_short),
            rankings: vec![ranking::of_set(study)],
            unused: Unused::among(study.cards.iter().map(|card| &card.record)),
            comparison: None,
        }
    }

    /// Adds what has changed since an earlier study of the same kind.
    pub fn compare(&mut self, earlier: &Self) {
        self.comparison = Some(Comparison::between(earlier, self));
    }

    /// What [`compare`](Self::compare) found.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref()
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rankings.iter().flat_map(|ranking| &ranking.rows)
    }

    /// The strongest cards and the weakest, of those that are beyond noise. Each rarity or deck gets a place first.
    fn highlights(&self) -> [Highlights<'_>; 2] {
        let peers = if self.rows().any(|row| row.rarity.is_some()) { " for their rarity" } else { "" };
        [("Strongest", "above", 1.0), ("Weakest", "below", -1.0)].map(|(word, side, sign)| {
            let mut found: Vec<&Row> = self.rows().filter(|row| row.stands_out && row.gap() * sign > 0.0).collect();
            found.sort_by(|one, other| other.margin().total_cmp(&one.margin()));
            let mut places: Vec<usize> = (0..found.len()).collect();
            places.sort_by_cached_key(|&at| found[..at].iter().any(|row| row.peers == found[at].peers));
            places.truncate(HIGHLIGHTS);
            places.sort_by(|&one, &other| found[other].gap().abs().total_cmp(&found[one].gap().abs()));
            let remark = match found.len() - places.len() {
                _ if found.is_empty() => {
                    Some(format!("No card is {side} the others beyond noise. More games show smaller gaps."))
                }
                0 => None,
                more => Some(format!("The ranking marks {more} more.")),
            };
            Highlights {
                heading: format!("{word}{peers}"),
                rows: places.into_iter().map(|at| found[at]).collect(),
                remark,
            }
        })
    }

    fn deck_table(&self) -> Table {
        let line = |Standing { name, detail, wins }: &Standing| Line {
            cells: vec![name.clone(), detail.clone(), wins.part.to_string(), wins.to_string(), wins.range()],
            plot: Some((*wins, 1.0 / self.standings.len() as f64)),
            ..Line::default()
        };
        Table::new(&["Deck", "Bot", "Wins", "Win rate", "95% interval"], 2, self.standings.iter().map(line))
    }

    /// The pairs, and then the single colors.
    fn color_tables(&self) -> [Table; 2] {
        let all = self.standings.iter().fold(Share::default(), |sum, it| sum.plus(it.wins));
        let average = all.rate().unwrap_or(0.5);
        [("Colors", &self.standings), ("Decks with", &self.single_colors)].map(|(heading, standings)| {
            let found = beyond_noise(&standings.iter().map(|it| deviation(it.wins, average)).collect::<Vec<_>>());
            let line = |(Standing { name, detail, wins }, stands_out): (&Standing, bool)| Line {
                cells: vec![name.clone(), wins.whole.to_string(), wins.to_string(), wins.range()],
                plot: Some((*wins, average)),
                finding: finding(stands_out, wins.rate().unwrap_or(average) - average),
                colors: detail.clone(),
            };
            Table::new(&[heading, "Games", "Win rate", "95% interval"], 1, standings.iter().zip(found).map(line))
        })
    }
}

struct Highlights<'r> {
    heading: String,
    rows: Vec<&'r Row>,
    remark: Option<String>,
}

/// The word for a gap that is beyond noise.
fn finding(stands_out: bool, gap: f64) -> Option<&'static str> {
    stands_out.then_some(if gap > 0.0 { "strong" } else { "weak" })
}

fn headline(games: u64, rules: &str, runs: &[Run], turns: u64) -> String {
    let mut seeds: Vec<String> = runs.iter().map(|run| run.seed.to_string()).collect();
    seeds.dedup();
    let (average, plural) = (turns as f64 / games.max(1) as f64, if seeds.len() == 1 { "" } else { "s" });
    format!(
        "{} (seed{plural} {}), {average:.1} turns on average",
        counted(games, &format!("{rules}game")),
        seeds.join(", ")
    )
}

fn packs(layout: BoosterLayout) -> String {
    match layout {
        BoosterLayout::Cube(size) => format!("packs of {}", counted(size.into(), "card")),
        BoosterLayout::Thousandths(parts) => {
            let words = Rarity::WORDS.into_iter().zip(parts).filter(|(_, part)| *part > 0);
            let words =
                words.map(|((_, word), part)| format!("{} {word}", f64::from(part) / f64::from(BoosterLayout::CARD)));
            format!("boosters of {} cards", listed(&words.collect::<Vec<_>>(), " and "))
        }
    }
}

/// `White-blue` for `WU`.
fn color_names(letters: &str) -> String {
    let types: ManaTypes = letters.chars().filter_map(ManaType::from_letter).map(ManaType::set).collect();
    let words: Vec<&str> = types.colors().words().collect();
    capitalized(&if words.is_empty() { "colorless".to_owned() } else { words.join("-") })
}

fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 game`, `2 games`
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first of some names, which can have commas in them.
fn some_of(names: &[String]) -> String {
    let more = (names.len() > NAMED).then(|| format!("and {} more", names.len() - NAMED));
    names.iter().take(NAMED).cloned().chain(more).collect::<Vec<_>>().join("; ")
}

/// A difference of rates, in points: `+4.2`.
fn points(gap: f64) -> String {
    format!("{:+.1}", (gap * 1000.0).round() / 10.0 + 0.0)
}
