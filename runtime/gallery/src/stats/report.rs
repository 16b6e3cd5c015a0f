//! The counts as text, with bars.

use std::fmt::{self, Display, Formatter};

use super::{Labelled, Stats, Tally, Usage, cost_label};
use crate::text::{capitalized, counted};

/// The length of the longest bar.
const BAR: usize = 30;
/// A longer list ends in a count of the rest. JSON has them all.
const MOST_ROWS: usize = 20;
const MOST_CREATURE_TYPES: usize = 10;

impl Display for Stats {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}: {} finished, {} unfinished.", counted(self.cards, "card"), self.finished, self.unfinished)?;
        if self.unreadable > 0 {
            writeln!(out, "Left out below, since their types could not be read: {}.", self.unreadable)?;
        }
        if self.cards == self.unreadable {
            return Ok(());
        }
        chart(out, "Colors", &self.colors, MOST_ROWS)?;
        if !self.multicolor.0.is_empty() {
            let pairs: Vec<String> = self.multicolor.0.iter().map(|(it, count)| format!("{it} {count}")).collect();
            let lines: Vec<String> = pairs.chunks(10).map(|line| line.join(", ")).collect();
            writeln!(out, "  Multicolor: {}", lines.join(",\n    "))?;
        }
        if self.has_rarities() {
            chart(out, "Rarities", &self.rarities, MOST_ROWS)?;
            grid(out, "Color by rarity", &self.color_by_rarity)?;
        }
        chart(out, "Types", &self.types, MOST_ROWS)?;
        chart(out, "Creature types", &self.creature_types, MOST_CREATURE_TYPES)?;
        self.write_curve(out)?;
        grid(out, "Creatures by color and mana value", &self.creature_curve_by_color)?;
        self.mechanics.lists().try_for_each(|(heading, usages)| mechanics(out, heading, usages))
    }
}

impl Stats {
    fn write_curve(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(average) = self.average_mana_value else { return Ok(()) };
        let most = self.curve.iter().map(|column| column.cards).max().unwrap_or(0);
        let rows = self.curve.iter().map(|column| {
            let solid = length(column.creatures, most);
            let light = length(column.cards, most).saturating_sub(solid).max(column.others.min(1));
            let note = if column.cards > 0 { counted(column.creatures, "creature") } else { String::new() };
            Row {
                label: cost_label(column.mana_value),
                count: column.cards,
                bar: "█".repeat(solid) + &"░".repeat(light),
                note,
            }
        });
        let heading = format!("Mana curve (█ creatures, ░ other spells; average {average:.2})");
        write_rows(out, &heading, &rows.collect::<Vec<_>>(), MOST_ROWS)
    }
}

struct Row {
    label: String,
    count: usize,
    bar: String,
    note: String,
}

impl Row {
    fn new(label: &str, count: usize, most: usize, note: String) -> Self {
        Self { label: capitalized(label), count, bar: "█".repeat(length(count, most)), note }
    }
}

/// A block for each card, until the longest bar would not fit.
fn length(count: usize, most: usize) -> usize {
    if most <= BAR { count } else { (count * BAR).div_ceil(most) }
}

fn chart(out: &mut Formatter<'_>, heading: &str, tally: &Tally, most_rows: usize) -> fmt::Result {
    let most = tally.most();
    let rows: Vec<Row> = tally.0.iter().map(|(label, count)| Row::new(label, *count, most, String::new())).collect();
    write_rows(out, heading, &rows, most_rows)
}

fn mechanics(out: &mut Formatter<'_>, heading: &str, usages: &[Usage]) -> fmt::Result {
    let most = usages.first().map_or(0, |usage| usage.cards);
    let row = |usage: &Usage| {
        let colors = usage.colors.0.iter().map(|(color, count)| format!("{} {count}", abbreviated(color)));
        let others = usage.mentions.filter(|&count| count > 0).map(|count| format!("; named by {count} more"));
        let note = colors.collect::<Vec<_>>().join(", ") + &others.unwrap_or_default();
        Row::new(&usage.name, usage.cards, most, note)
    };
    write_rows(out, heading, &usages.iter().map(row).collect::<Vec<_>>(), MOST_ROWS)
}

fn abbreviated(color: &str) -> String {
    if color == "blue" { "U".to_owned() } else { color[..1].to_uppercase() }
}

fn write_rows(out: &mut Formatter<'_>, heading: &str, rows: &[Row], most_rows: usize) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    let (shown, rest) = rows.split_at(rows.len().min(most_rows));
    let width = |cell: fn(&Row) -> String| shown.iter().map(|row| cell(row).chars().count()).max().unwrap_or(0);
    let (labels, counts, bars) =
        (width(|it| it.label.clone()), width(|it| it.count.to_string()), width(|it| it.bar.clone()));
    writeln!(out, "\n{heading}")?;
    for Row { label, count, bar, note } in shown {
        writeln!(out, "{}", format!("  {label:labels$}  {count:counts$}  {bar:bars$}  {note}").trim_end())?;
    }
    if rest.is_empty() { Ok(()) } else { writeln!(out, "  …and {} more", rest.len()) }
}

fn grid(out: &mut Formatter<'_>, heading: &str, grid: &Labelled<Tally>) -> fmt::Result {
    let Some((_, first)) = grid.0.first() else { return Ok(()) };
    let mut lines = vec![(String::new(), first.0.iter().map(|(label, _)| capitalized(label)).collect::<Vec<_>>())];
    for (label, tally) in &grid.0 {
        let cells = tally.0.iter().map(|&(_, count)| if count == 0 { "·".to_owned() } else { count.to_string() });
        lines.push((capitalized(label), cells.collect()));
    }
    let labels = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let width = |column: usize| lines.iter().map(|(_, cells)| cells[column].chars().count()).fold(2, usize::max);
    writeln!(out, "\n{heading}")?;
    for (label, cells) in &lines {
        let cells = cells.iter().enumerate().map(|(column, cell)| format!("{cell:>0$}", width(column)));
        writeln!(out, "  {label:labels$}  {}", cells.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
