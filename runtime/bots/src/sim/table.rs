//! A study as plain text.

use std::fmt;

use cardwright_engine::Variant;

use super::{Entrant, Study};

/// `A, B and C`, where `conjunction` is " and ".
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{}{conjunction}{last}", rest.join(", ")),
        _ => items.concat(),
    }
}

impl Study {
    /// `1000 games (seed 1), 17.3 turns on average`.
    pub(super) fn headline(&self) -> String {
        let mut seeds: Vec<String> = self.runs.iter().map(|run| run.seed.to_string()).collect();
        seeds.dedup();
        let plural = |many: bool| if many { "s" } else { "" };
        let average = self.turns as f64 / self.games.max(1) as f64;
        let rules = if self.rules == Variant::Commander { "Commander " } else { "" };
        let (games, seeds) = (
            format!("{} {rules}game{}", self.games, plural(self.games != 1)),
            format!("seed{} {}", plural(seeds.len() != 1), seeds.join(", ")),
        );
        format!("{games} ({seeds}), {average:.1} turns on average")
    }

    /// The sentence about draws and playing first.
    pub(super) fn footnote(&self) -> String {
        let cut_short = match self.cut_short {
            0 => String::new(),
            games => format!(" ({games} by an endless loop or a limit of the engine)"),
        };
        format!("Draws: {}{cut_short}. Won by whoever played first: {}.", self.draws, self.first_player_rate())
    }
}

impl fmt::Display for Study {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}\n", self.headline())?;
        let rows = self.standings().map(|(entrant, rate)| {
            [entrant.deck.clone(), entrant.bot.to_string(), rate.part.to_string(), rate.to_string(), rate.range()]
        });
        write_table(formatter, ["Deck", "Bot", "Wins", "Win rate", "95% interval"], 2, rows)?;
        writeln!(formatter, "\n{}", self.footnote())?;
        self.players.iter().filter(|entrant| !entrant.cards.is_empty()).try_for_each(|it| write_cards(formatter, it))
    }
}

fn write_cards(formatter: &mut fmt::Formatter<'_>, entrant: &Entrant) -> fmt::Result {
    writeln!(formatter, "\n{} ({})\n", entrant.deck, entrant.bot)?;
    let rows = entrant.ranked_cards().into_iter().map(|card| {
        let (drawn, cast, won) = (card.drawn_rate(), card.cast_rate(), card.win_rate_drawn());
        let won_cast = card.win_rate_cast().to_string();
        [card.name.clone(), drawn.to_string(), cast.to_string(), won.to_string(), won.range(), won_cast]
    });
    write_table(formatter, ["Card", "Drawn", "Cast", "Won if drawn", "95% interval", "Won if cast"], 1, rows)?;
    if entrant.unused_abilities().next().is_some() {
        writeln!(formatter, "\nNever used:")?;
    }
    entrant.unused_abilities().try_for_each(|(card, ability)| writeln!(formatter, "  {}: {}", card.name, ability.text))
}

/// The first `words` columns are set to the left, and the figures after them to the right.
fn write_table<const N: usize>(
    formatter: &mut fmt::Formatter<'_>,
    header: [&str; N],
    words: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<[String; N]> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            let padding = " ".repeat(width - cell.chars().count());
            if column < words {
                write!(formatter, "  {cell}{padding}")
            } else {
                write!(formatter, "  {padding}{cell}")
            }?;
        }
        writeln!(formatter)?;
    }
    Ok(())
}
