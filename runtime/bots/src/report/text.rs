//! A report as plain text.

use std::fmt;

use super::ranking::{Ranking, Row};
use super::table::{Line, Table};
use super::{AGREEMENT, Report, counted, points};

/// How many unused abilities are listed.
const UNUSED: usize = 40;

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.event {
            Some(_) => writeln!(formatter, "{}: {}\n{}", self.title, self.headline, self.notes.join("\n"))?,
            None => writeln!(formatter, "{}\n\n{}\n{}", self.headline, self.deck_table(), self.speed.endings())?,
        }
        if let Some(comparison) = &self.comparison {
            writeln!(formatter, "\nSince the earlier study\n")?;
            comparison.tables().iter().try_for_each(|table| writeln!(formatter, "{table}"))?;
            write_sentences(formatter, comparison.remarks())?;
        }
        if self.rankings.is_empty() {
            return Ok(());
        }
        for highlights in self.highlights() {
            writeln!(formatter, "\n{}\n", highlights.heading)?;
            if !highlights.rows.is_empty() {
                write!(formatter, "{}", highlight_table(&highlights.rows))?;
            }
            write_sentences(formatter, highlights.remark)?;
        }
        if self.event.is_some() {
            let [pairs, singles] = self.color_tables();
            writeln!(formatter, "\nColor pairs\n\n{pairs}\n{singles}\nSpeed\n")?;
            write_sentences(formatter, [self.speed.spread(), self.speed.endings()])?;
        }
        writeln!(formatter, "\nNever used\n")?;
        for ability in self.unused.abilities.iter().take(UNUSED) {
            writeln!(formatter, "  {} (cast in {}): {}", ability.card, counted(ability.chances, "game"), ability.text)?;
        }
        let more = self.unused.abilities.len().saturating_sub(UNUSED);
        let more = (more > 0).then(|| format!("The report of --html lists {more} more."));
        write_sentences(formatter, more.into_iter().chain(self.unused.remarks()))?;
        if self.event.is_some() {
            writeln!(formatter, "\nHow far to trust this\n")?;
            write_sentences(formatter, AGREEMENT)?;
        }
        for ranking in &self.rankings {
            writeln!(formatter, "\n{}\n\n{}\n  {}", ranking.title, ranking_table(ranking), ranking.legend())?;
        }
        Ok(())
    }
}

fn write_sentences(formatter: &mut fmt::Formatter<'_>, all: impl IntoIterator<Item: fmt::Display>) -> fmt::Result {
    all.into_iter().try_for_each(|sentence| writeln!(formatter, "  {sentence}"))
}

fn highlight_table(rows: &[&Row]) -> Table {
    let line = |row: &&Row| {
        let (name, wins) = (row.record.name.clone(), row.wins());
        let cells =
            vec![name, row.peers.clone(), wins.whole.to_string(), wins.to_string(), wins.range(), points(row.gap())];
        Line { cells, ..Line::default() }
    };
    Table::new(&["Card", "As a", "Drawn", "Won if drawn", "95% interval", "Gap"], 2, rows.iter().map(line))
}

fn ranking_table(ranking: &Ranking) -> Table {
    let columns = ranking.columns();
    let line = |row: &Row| Line {
        cells: [row.record.name.clone()].into_iter().chain(columns.iter().map(|it| (it.text)(row))).collect(),
        finding: row.finding(),
        ..Line::default()
    };
    let header: Vec<&str> = ["Card"].into_iter().chain(columns.iter().map(|it| it.heading)).collect();
    Table::new(&header, 1, ranking.rows.iter().map(line))
}
