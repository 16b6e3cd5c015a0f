//! Converts other tools' card files to Cardwright's language, and exports compiled cards.
//!
//! Nothing is dropped and nothing is guessed: a card is converted only if every word of its source was understood and
//! its script checks. Otherwise it is written with the rest on `Todo:` lines.
//!
//! ```no_run
//! use cardwright_convert::{Edits, Source};
//!
//! let conversion = Source::read("cards.txt".as_ref())?.convert(None, &|| {});
//! conversion.write("my-set".as_ref(), Edits::Keep)?;
//! println!("{}", conversion.report);
//! # Ok::<(), cardwright_convert::Error>(())
//! ```

mod blocker;
mod conversion;
mod definitions;
mod draft;
mod export;
mod folder;
mod forge;
mod gaps;
mod gist;
mod header;
mod input;
mod invented;
mod legacy;
mod library;
mod mana;
mod mana_lines;
mod old_english;
mod oracle;
mod overlap;
mod passage;
mod printed;
mod record;
mod report;
mod script;
mod shelving;
mod tidy;
mod translate;

use std::path::PathBuf;

pub use conversion::{Conversion, Source};
pub use export::Export;
pub use folder::Edits;
pub use input::SourceFormat;
pub use report::{CardReport, Note, NoteKind, RankedBlocker, Report, Status};

/// Why a conversion could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Read(#[from] cardwright_files::ReadError),
    #[error("cannot convert {}: {cause}", path.display())]
    Input { path: PathBuf, cause: String },
    #[error(
        "nothing was written: {} holds edits that would be lost, in {}; use --force to overwrite them, or another folder",
        folder.display(),
        files.join(", ")
    )]
    Edited { folder: PathBuf, files: Vec<String> },
    #[error(transparent)]
    Write(#[from] cardwright_files::WriteError),
}
