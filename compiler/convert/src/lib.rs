//! Converts other tools' card files to Cardwright's language, and exports compiled cards.
//!
//! Nothing is dropped and nothing is guessed: a card is converted only if every word of its source was understood and
//! its script checks. Otherwise it is written with the rest on `Todo:` lines.
//!
//! ```
//! use cardwright_convert::{Edits, Source, Status};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (sheet, set) = (folder.path().join("cards.csv"), folder.path().join("my-set"));
//! std::fs::write(&sheet, "\
//! Name,Cost,Type,Text
//! Spark,{R},Instant,Spark deals 1 damage to any target.
//! Jest,{U},Instant,Juggle three cards.
//! ")?;
//! let conversion = Source::read(&sheet)?.for_folder(&set, Edits::Merge, &[])?.convert();
//! conversion.write(&set, Edits::Merge)?;
//!
//! let statuses: Vec<Status> = conversion.report.cards.iter().map(|card| card.status).collect();
//! assert_eq!(statuses, [Status::Converted, Status::Unfinished]);
//! assert!(conversion.files["cards.card"].contains("Resolve: this deals 1 damage to target"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Export`] goes the other way. Items that are hidden from these pages serve Cardwright's own crates, and can change
//! in any release.

#![warn(missing_docs)]

mod blocker;
mod conversion;
mod definitions;
mod draft;
mod export;
mod flavor;
mod folder;
mod forge;
mod gaps;
mod gist;
mod header;
mod input;
mod legacy;
mod library;
mod lines;
mod mana;
mod mana_lines;
mod mechanics;
mod old_english;
mod oracle;
mod overlap;
mod passage;
mod patterns;
mod pictures;
mod printed;
mod printing;
mod record;
mod report;
mod script;
mod shelving;
mod tidy;
mod translate;
mod two_players;

use std::path::PathBuf;

pub use conversion::{Conversion, Source};
pub use export::{Export, Part, Subject};
pub use folder::{Conflict, Edits, ItemKind, Merged, Replaced};
pub use input::SourceFormat;
pub use report::{CardReport, Note, NoteKind, RankedBlocker, Report, Status};

/// Why a conversion could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is missing, unreadable or too large.
    #[error(transparent)]
    Read(#[from] cardwright_files::ReadError),
    /// The input is in no known format, or is too broken to be cut into records.
    #[error("cannot convert {}: {cause}", path.display())]
    #[non_exhaustive]
    Input {
        /// The file or folder, as it was given.
        path: PathBuf,
        /// What is wrong, in words for the user.
        cause: String,
    },
    /// Writing would lose someone's work, and [`Edits::Keep`] was asked for.
    #[error(
        "nothing was written: {} holds edits that would be lost, in {}; use --force to overwrite them, or another \
         folder",
        folder.display(),
        files.join(", ")
    )]
    #[non_exhaustive]
    Edited {
        /// The output folder.
        folder: PathBuf,
        /// The edited files, by their paths within it.
        files: Vec<String>,
    },
    /// The output folder can't be written.
    #[error(transparent)]
    Write(#[from] cardwright_files::WriteError),
    /// Writing would remove cards that came from another source, and [`Edits::Overwrite`] was not asked for.
    #[error(
        "nothing was written: {} was converted from {}, and would lose {}; use another folder, or --force to replace \
         that set",
        folder.display(),
        replaced.source.as_ref().map_or("other cards".into(), |source| source.to_string_lossy()),
        replaced.some_cards()
    )]
    #[non_exhaustive]
    AnotherSet {
        /// The output folder.
        folder: PathBuf,
        /// What would be lost.
        replaced: Replaced,
    },
    /// The output folder's `set.toml`, or that of a set around it, is damaged or of a later format.
    #[error(transparent)]
    Set(#[from] cardwright_driver::LoadError),
    /// A name that was given to [`Source::for_folder`] means nothing.
    #[error("nothing was written: no card, definition or picture of this conversion is called \"{name}\"")]
    #[non_exhaustive]
    NothingToTake {
        /// As it was given.
        name: String,
    },
}
