//! Cards in order of strength, each set against its peers.

use std::collections::BTreeMap;

use cardwright_ir::Rarity;

use super::noise::{PRIOR_GAMES, adjusted, beyond_noise, deviation};
use super::{finding, points};
use crate::sim::listed;
use crate::{CardRecord, Entrant, Event, LimitedCard, LimitedStudy, Share};

#[derive(Clone, Debug)]
pub struct Ranking {
    pub title: String,
    /// The positions of the decks whose games it counts.
    pub decks: Vec<usize>,
    /// From the strongest.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub record: CardRecord,
    pub rarity: Option<Rarity>,
    /// Their letters, if the study has them.
    pub colors: String,
    /// Which pick of its pack it was, on average.
    pub pick: Option<f64>,
    /// What it is set against: `rare`, or `card of Clockwork`.
    pub peers: String,
    /// Their win rate when drawn.
    pub average: f64,
    /// What it is ranked by.
    pub adjusted: f64,
    /// Whether it differs from its peers beyond noise.
    pub stands_out: bool,
}

/// One figure of each row.
pub struct Column {
    pub heading: &'static str,
    pub meaning: &'static str,
    pub text: fn(&Row) -> String,
    /// Rows are sorted by this, from the greatest.
    pub key: fn(&Row) -> Option<f64>,
}

const RARITY: Column = Column {
    heading: "Rarity",
    meaning: "A card with none is opened as a common",
    text: |row| row.rarity.map_or("-", Rarity::word).to_owned(),
    key: |row| row.rarity.map(|rarity| f64::from(rarity as u8)),
};

const PICK: Column = Column {
    heading: "Pick",
    meaning: "Which pick of its pack it was, on average",
    text: |row| row.pick.map_or("-".to_owned(), |pick| format!("{pick:.1}")),
    key: |row| row.pick.map(|pick| -pick),
};

const FIGURES: [Column; 8] = [
    Column {
        heading: "In deck",
        meaning: "The games with it in a deck. One in which two decks have it counts twice",
        text: |row| row.record.games.to_string(),
        key: |row| Some(row.record.games as f64),
    },
    Column {
        heading: "Drawn",
        meaning: "Those in which it was drawn, or kept in the opening hand",
        text: |row| row.record.drawn.to_string(),
        key: |row| Some(row.record.drawn as f64),
    },
    Column {
        heading: "Cast",
        meaning: "Those in which it was cast, or played as a land",
        text: |row| row.record.cast.to_string(),
        key: |row| Some(row.record.cast as f64),
    },
    Column {
        heading: "Won if cast",
        meaning: "This flatters costly cards, which losers never get to cast",
        text: |row| row.record.win_rate_cast().to_string(),
        key: |row| row.record.win_rate_cast().rate(),
    },
    Column {
        heading: "Won if drawn",
        meaning: "The share of the games in which it was drawn that its player won",
        text: |row| row.wins().to_string(),
        key: |row| row.wins().rate(),
    },
    Column {
        heading: "95% interval",
        meaning: "Where the true rate is likely to be. It sorts by the lower end",
        text: |row| row.wins().range(),
        key: |row| row.wins().rate().map(|_| row.wins().interval()[0]),
    },
    Column {
        heading: "Gap",
        meaning: "Points above the average card of its rarity or deck",
        text: |row| row.wins().rate().map_or("-".to_owned(), |_| points(row.gap())),
        key: |row| row.wins().rate().map(|_| row.gap()),
    },
    Column {
        heading: "Adjusted",
        meaning: "Won if drawn, with 100 average games added, so that a few lucky games count for little",
        text: |row| row.wins().rate().map_or("-".to_owned(), |_| format!("{:.1}%", row.adjusted * 100.0)),
        key: |row| row.wins().rate().map(|_| row.adjusted),
    },
];

impl Row {
    pub fn wins(&self) -> Share {
        self.record.win_rate_drawn()
    }

    pub fn gap(&self) -> f64 {
        self.wins().rate().map_or(0.0, |rate| rate - self.average)
    }

    /// How far the nearer end of its interval is from its peers.
    pub fn margin(&self) -> f64 {
        let [low, high] = self.wins().interval();
        (low - self.average).max(self.average - high)
    }

    pub fn finding(&self) -> Option<&'static str> {
        finding(self.stands_out, self.gap())
    }
}

impl Ranking {
    fn new(title: String, decks: Vec<usize>, mut rows: Vec<Row>) -> Self {
        rows.retain(|row| !["Basic", "Land"].iter().all(|word| row.record.type_line.split(' ').any(|it| it == *word)));
        let overall = average(&rows);
        rows.sort_by(|one, other| one.peers.cmp(&other.peers));
        for peers in rows.chunk_by_mut(|one, other| one.peers == other.peers) {
            let average = average(peers);
            peers.iter_mut().for_each(|row| (row.average, row.adjusted) = (average, adjusted(row.wins(), overall)));
        }
        let found = beyond_noise(&rows.iter().map(|row| deviation(row.wins(), row.average)).collect::<Vec<_>>());
        rows.iter_mut().zip(found).for_each(|(row, stands_out)| row.stands_out = stands_out);
        rows.sort_by(|one, other| {
            let by_games = (one.record.drawn == 0).cmp(&(other.record.drawn == 0));
            by_games.then(other.adjusted.total_cmp(&one.adjusted)).then(one.record.name.cmp(&other.record.name))
        });
        Self { title, decks, rows }
    }

    /// Those that it has figures for. The last is the one that it is in order of.
    pub fn columns(&self) -> Vec<&'static Column> {
        let optional = [&RARITY, &PICK].into_iter().filter(|it| self.rows.iter().any(|row| (it.key)(row).is_some()));
        optional.chain(&FIGURES).collect()
    }

    /// How to read it.
    pub fn legend(&self) -> String {
        let drawn = self.rows.iter().filter(|row| row.record.drawn > 0);
        let peers: BTreeMap<_, _> =
            drawn.map(|row| ((row.rarity.unwrap_or(Rarity::Common), &row.peers), row.average)).collect();
        let averages: Vec<_> = peers.iter().map(|((_, peers), it)| format!("{peers} ({:.1}%)", it * 100.0)).collect();
        format!(
            "Gap is in points from the average {}. \"Strong\" and \"weak\" mark the gaps that are beyond noise. \
             The order is by Adjusted, which adds {PRIOR_GAMES} average games to each card.",
            if averages.is_empty() { "card".to_owned() } else { listed(&averages, " or ") }
        )
    }
}

/// Each card with enough games counts alike, or those that bots like to play would be the whole average.
fn average(rows: &[Row]) -> f64 {
    let weight = |row: &Row| row.record.drawn as f64 / (row.record.drawn as f64 + PRIOR_GAMES);
    let total: f64 = rows.iter().map(weight).sum();
    let weighted = rows.iter().filter_map(|row| Some(row.wins().rate()? * weight(row)));
    if total > 0.0 { (weighted.sum::<f64>() / total).min(1.0) } else { 0.5 }
}

pub fn of_set(study: &LimitedStudy) -> Ranking {
    let has_rarities = study.cards.iter().any(|card| card.rarity.is_some());
    let row = |card: &LimitedCard| Row {
        record: card.record.clone(),
        rarity: card.rarity,
        colors: card.colors.clone(),
        pick: (study.limited == Event::Draft && card.opened > 0).then(|| card.picks as f64 / card.opened as f64),
        peers: if has_rarities { card.rarity.unwrap_or(Rarity::Common).word() } else { "card" }.to_owned(),
        ..Row::default()
    };
    Ranking::new("All cards".to_owned(), vec![0], study.cards.iter().map(row).collect())
}

/// Seats that have the same deck and bot share a ranking.
pub fn of_decks(entrants: &[Entrant]) -> Vec<Ranking> {
    let are_alike = |one: &Entrant, other: &Entrant| {
        (one.bot, &one.list, &one.commanders, &one.sideboard)
            == (other.bot, &other.list, &other.commanders, &other.sideboard)
    };
    let ranking = |(position, entrant): (usize, &Entrant)| {
        let decks: Vec<usize> = (0..entrants.len()).filter(|&at| are_alike(entrant, &entrants[at])).collect();
        let peers = if decks.len() == entrants.len() { "card".to_owned() } else { format!("card of {}", entrant.deck) };
        let records = (decks[0] == position).then(|| pooled(decks.iter().flat_map(|&at| &entrants[at].cards)))?;
        let rows = records.into_iter().map(|record| Row { record, peers: peers.clone(), ..Row::default() }).collect();
        Some(Ranking::new(format!("{} ({})", entrant.deck, entrant.bot), decks, rows))
    };
    entrants.iter().enumerate().filter_map(ranking).filter(|ranking| !ranking.rows.is_empty()).collect()
}

/// One record for each card. Only an edited file can have namesakes that read otherwise, and the first then stands.
pub fn pooled<'a>(records: impl Iterator<Item = &'a CardRecord>) -> Vec<CardRecord> {
    let mut cards: BTreeMap<&str, CardRecord> = BTreeMap::new();
    for record in records {
        cards.entry(&record.name).and_modify(|known| _ = known.merge(record)).or_insert_with(|| record.clone());
    }
    cards.into_values().collect()
}
