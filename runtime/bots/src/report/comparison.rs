//! What changed between two studies.

use std::collections::BTreeMap;

use serde::Serialize;

use super::noise::{beyond_noise, separation};
use super::ranking::Row;
use super::speed::Speed;
use super::table::{Line, Table};
use super::{Report, points, some_of};
use crate::Share;

/// What changed between an earlier study and a later one.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The cards whose cost, type line, text or rarity changed.
    edited: Vec<Change>,
    added: Vec<Change>,
    removed: Vec<Change>,
    /// The other cards, if they moved beyond noise.
    moved: Vec<Change>,
    /// The decks, or those colors that moved beyond noise.
    decks: Vec<Change>,
    turns: Turns,
    #[serde(skip)]
    remarks: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Change {
    name: String,
    before: Share,
    after: Share,
    beyond_noise: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Turns {
    before: f64,
    after: f64,
    beyond_noise: bool,
}

impl Comparison {
    pub(super) fn between(earlier: &Report, later: &Report) -> Self {
        let (mut before, [mut edited, mut added, mut others]) = (cards(earlier), <[Vec<Change>; 3]>::default());
        let has_figures = earlier.rankings.is_empty() == later.rankings.is_empty();
        for (key, (name, row)) in cards(later).into_iter().filter(|_| has_figures) {
            let old = before.remove(&key).map(|(_, old)| old);
            let changes = match old {
                Some(old) if old.record.reads_as(&row.record) && old.rarity == row.rarity => &mut others,
                Some(_) => &mut edited,
                None => &mut added,
            };
            changes.push(Change::new(name, old.map(Row::wins).unwrap_or_default(), row.wins()));
        }
        let removed = before.into_values().filter(|_| has_figures);
        let removed = removed.map(|(name, row)| Change::new(name, row.wins(), Share::default())).collect();
        // An edited card is expected to move, and so needs less proof than one that is picked out from hundreds.
        let (edited, mut moved, mut decks) = (judged(edited), judged(others), judged(decks(earlier, later)));
        let mut remarks = vec![format!("The earlier study had {}.", earlier.headline)];
        if earlier.conditions != later.conditions {
            remarks.push(format!("It was of {}, which may explain a change.", earlier.conditions));
        }
        let unedited = moved.len();
        moved.retain(|it| it.beyond_noise);
        decks.retain(|it| it.beyond_noise || later.event.is_none());
        if !has_figures {
            remarks.push("Only one of the studies has figures for cards: --per-card adds them.".to_owned());
        } else if !later.rankings.is_empty() {
            remarks.push(format!("Unedited cards that moved beyond noise: {} of {unedited}.", moved.len()));
        }
        if decks.is_empty() {
            remarks.push("No colors moved beyond noise.".to_owned());
        }
        Self { edited, added, removed, moved, decks, turns: Turns::between(&earlier.speed, &later.speed), remarks }
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        let parts =
            [("Edited", &self.edited), ("Added", &self.added), ("Not edited", &self.moved), ("Decks", &self.decks)];
        let table = |(heading, changes): (&'static str, &Vec<Change>)| {
            Table::new(&[heading, "Before", "Games", "After", "Games", "Change"], 1, changes.iter().map(Change::line))
        };
        parts.into_iter().filter(|(_, changes)| !changes.is_empty()).map(table).collect()
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let names: Vec<String> = self.removed.iter().map(|it| it.name.clone()).collect();
        let removed = (!names.is_empty()).then(|| format!("Removed: {}.", some_of(&names)));
        let Turns { before, after, beyond_noise } = self.turns;
        let side = if beyond_noise { "beyond" } else { "within" };
        let turns = format!("Games went from {before:.1} turns to {after:.1}, which is {side} noise.");
        removed.into_iter().chain(self.remarks.iter().cloned()).chain([turns]).collect()
    }
}

impl Change {
    fn new(name: String, before: Share, after: Share) -> Self {
        Self { name, before, after, beyond_noise: false }
    }

    fn gap(&self) -> Option<f64> {
        Some(self.after.rate()? - self.before.rate()?)
    }

    fn line(&self) -> Line {
        let figures = [self.before, self.after].into_iter().flat_map(|it| [it.to_string(), it.whole.to_string()]);
        let gap = self.gap().map_or("-".to_owned(), points);
        let word = |gap: f64| match (self.beyond_noise, gap > 0.0) {
            (true, true) => "stronger",
            (true, false) => "weaker",
            (false, _) => "within noise",
        };
        Line {
            cells: [self.name.clone()].into_iter().chain(figures).chain([gap]).collect(),
            finding: self.gap().map(word),
            plot: Some((self.after, self.before.rate().unwrap_or(0.5))),
            ..Line::default()
        }
    }
}

impl Turns {
    fn between(earlier: &Speed, later: &Speed) -> Self {
        let [before, after] = [earlier, later].map(|speed| speed.mean(|turns| turns));
        let variance = |speed: &Speed, mean: f64| speed.mean(|turns| (turns - mean).powi(2)) / (speed.games() - 1.0);
        let error = (variance(earlier, before) + variance(later, after)).sqrt();
        Self { before, after, beyond_noise: (after - before).abs() > Share::ERRORS * error }
    }
}

/// Each card by its deck's position and its name, with what it is called among those of other decks.
fn cards(report: &Report) -> BTreeMap<(usize, &str), (String, &Row)> {
    let mut cards = BTreeMap::new();
    for ranking in &report.rankings {
        for row in &ranking.rows {
            let (name, deck) = (row.record.name.as_str(), ranking.decks[0]);
            let full = match report.rankings.len() {
                1 => name.to_owned(),
                _ => format!("{name}, in {}", ranking.title),
            };
            cards.insert((deck, name), (full, row));
        }
    }
    cards
}

/// Decks are matched by their position, since an edited one may have a new name, and colors by their letters.
fn decks(earlier: &Report, later: &Report) -> Vec<Change> {
    let mut changes = Vec::new();
    for (position, deck) in later.standings.iter().enumerate() {
        let old = match later.event {
            Some(_) => earlier.standings.iter().find(|old| old.detail == deck.detail),
            None => earlier.standings.get(position),
        };
        changes.push(Change::new(deck.name.clone(), old.map(|it| it.wins).unwrap_or_default(), deck.wins));
    }
    for color in &later.single_colors {
        let old = earlier.single_colors.iter().find(|old| old.detail == color.detail);
        let name = format!("All with {}", color.name.to_lowercase());
        changes.extend(old.map(|old| Change::new(name, old.wins, color.wins)));
    }
    changes
}

/// Marks those that are beyond noise, and puts them first, the greatest leading.
fn judged(mut changes: Vec<Change>) -> Vec<Change> {
    let found = beyond_noise(&changes.iter().map(|it| separation(it.before, it.after)).collect::<Vec<_>>());
    changes.iter_mut().zip(found).for_each(|(change, is_found)| change.beyond_noise = is_found);
    let size = |change: &Change| change.gap().filter(|_| change.beyond_noise).map_or(0.0, f64::abs);
    changes.sort_by(|one, other| size(other).total_cmp(&size(one)));
    changes
}
