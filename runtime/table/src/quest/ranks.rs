//! How far a quest has come.

use serde::Serialize;

/// Each rank's name, and the renown that it takes.
pub(super) const RANKS: [(&str, u32); 8] = [
    ("Novice", 0),
    ("Apprentice", 4),
    ("Adept", 9),
    ("Duelist", 15),
    ("Veteran", 22),
    ("Master", 30),
    ("Grandmaster", 39),
    ("Legend", 50),
];

/// One of the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rank {
    /// From 0 for the lowest.
    pub index: usize,
    /// Such as `Novice`.
    pub name: &'static str,
}

impl Rank {
    pub(super) fn of(renown: u32) -> Self {
        let index = RANKS.iter().rposition(|it| it.1 <= renown).unwrap_or(0);
        Self { index, name: RANKS[index].0 }
    }
}
