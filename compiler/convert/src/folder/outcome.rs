//! What writing did to a folder that already held something.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::manifest::ItemKind;
use crate::report::write_rows;

const MAX_NAMES_SHOWN: usize = 5;

/// What a conversion took the place of. It displays as lines for the user, and as nothing if nothing was lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replaced {
    /// The input that the folder was converted from, if that was another.
    pub source: Option<PathBuf>,
    /// The names of the cards that the folder had, and now has not.
    pub cards: Vec<String>,
    /// How the source and the folder were merged. `None` if there was nothing to merge with.
    pub merged: Option<Box<Merged>>,
    /// The folder of the larger set that this one is a part of, and for that reason has no `set.toml`.
    pub enclosing_set: Option<PathBuf>,
}

/// What became of each card, definition and picture that differed. One that took some changes from each side is both
/// updated and kept. It serialises as the report's `merge`, and displays as a summary.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// New to the folder.
    pub added: Vec<String>,
    /// Changed as the source now has them.
    pub updated: Vec<String>,
    /// With changes by hand, which stay.
    pub kept: Vec<String>,
    /// Deleted by hand, and not brought back.
    pub deleted: Vec<String>,
    /// No longer in the source, and so taken out of the folder.
    pub removed: Vec<String>,
    /// The old and the new name of each card whose changes by hand followed it to another name.
    pub renamed: Vec<(String, String)>,
    /// Those that are yet to be settled, of earlier conversions too.
    pub conflicts: Vec<Conflict>,
}

/// Something that both the source and a person changed. The folder keeps the person's version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// A card's name, a definition's heading, or a file's path.
    pub name: String,
    /// Which of those it is.
    pub kind: ItemKind,
    /// For the user to read.
    pub reason: String,
    /// The file with the folder's version, unless that was deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The file with the source's version. Deleting it settles the conflict.
    pub source_version: String,
}

/// `Owl; Rook`
fn some_names(names: &[String]) -> String {
    let more = if names.len() > MAX_NAMES_SHOWN { "; …" } else { "" };
    names[..names.len().min(MAX_NAMES_SHOWN)].join("; ") + more
}

impl Replaced {
    /// `2 cards (Owl; Rook)`
    pub(crate) fn some_cards(&self) -> String {
        let count = self.cards.len();
        format!("{count} {} ({})", if count == 1 { "card" } else { "cards" }, some_names(&self.cards))
    }
}

impl fmt::Display for Replaced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            writeln!(formatter, "This replaces what was converted from {}.", source.display())?;
        }
        if !self.cards.is_empty() {
            writeln!(formatter, "Removed {} that this conversion does not have.", self.some_cards())?;
        }
        Ok(())
    }
}

impl fmt::Display for Merged {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return writeln!(formatter, "\nThe folder was already up to date.");
        }
        let renamed: Vec<String> = self.renamed.iter().map(|(from, to)| format!("{from} to {to}")).collect();
        let lists = [
            ("added", &self.added),
            ("updated", &self.updated),
            ("renamed", &renamed),
            ("removed", &self.removed),
            ("with your changes kept", &self.kept),
            ("that you deleted left out", &self.deleted),
        ];
        let row = |(what, names): (&str, &Vec<String>)| format!("{} {what} ({})", names.len(), some_names(names));
        let rows: Vec<String> = lists.into_iter().filter(|(_, names)| !names.is_empty()).map(row).collect();
        write_rows(formatter, "Merged with the folder", &rows)?;
        let row = |it: &Conflict| format!("{}: {}. See {}", it.name, it.reason, it.source_version);
        let rows: Vec<String> = self.conflicts.iter().map(row).collect();
        write_rows(formatter, "Conflicts, in which the folder keeps your version", &rows)?;
        if !rows.is_empty() {
            writeln!(formatter, "To settle one, delete its file in conflicts/, or convert again with --take NAME.")?;
        }
        Ok(())
    }
}
