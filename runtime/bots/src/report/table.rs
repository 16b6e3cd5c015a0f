//! A table that both forms of the report can show.

use std::fmt;

use crate::Share;

pub struct Table {
    pub header: Vec<&'static str>,
    /// So many columns are words, set to the left. The figures after them are set to the right.
    pub words: usize,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    pub cells: Vec<String>,
    /// The word for what is beyond noise.
    pub finding: Option<&'static str>,
    /// For the page: a rate to draw, and one to set it against.
    pub plot: Option<(Share, f64)>,
    /// For the page: the letters of some colors.
    pub colors: String,
}

impl Table {
    pub fn new(header: &[&'static str], words: usize, lines: impl Iterator<Item = Line>) -> Self {
        Self { header: header.to_vec(), words, lines: lines.collect() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = Line { cells: self.header.iter().map(|&it| it.to_owned()).collect(), ..Line::default() };
        let lines = || [&header].into_iter().chain(&self.lines);
        let width = |column: usize| lines().map(|line| line.cells[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        for line in lines() {
            for (column, (cell, width)) in line.cells.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.chars().count());
                match column < self.words {
                    true => write!(formatter, "  {cell}{padding}")?,
                    false => write!(formatter, "  {padding}{cell}")?,
                }
            }
            line.finding.iter().try_for_each(|word| write!(formatter, "  {word}"))?;
            writeln!(formatter)?;
        }
        Ok(())
    }
}
