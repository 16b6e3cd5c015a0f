//! The pool: the real cards, converted and compiled once for a user.
//!
//! [`Home::update`] installs it, and [`Installed::complete`] finds the cards that some sets lack. This is the
//! only crate that goes online, and it does so only for [`Origin::Scryfall`].
//!
//! ```
//! use cardwright_pool::{Home, Origin, keys_in};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (sheet, home) = (folder.path().join("cards.csv"), folder.path().join("home"));
//! std::fs::write(&sheet, "Name,Cost,Type,Text\nSpark,{R},Instant,Spark deals 1 damage to any target.\n")?;
//! let home = Home::at(home);
//! home.update(&Origin::File(sheet), &|_| {})?;
//!
//! let mut pool = home.open()?.expect("it was just installed");
//! let found = pool.complete(&keys_in(&[]),  ["spark", "Jest"])?;
//! assert_eq!(found.cards[0].name.as_str(), "Spark");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod archive;
mod home;
mod installed;
mod scryfall;

use std::path::PathBuf;

pub use archive::Status;
pub use home::{Home, Origin, Progress};
pub use installed::{Installed, keys_in};
pub use scryfall::API as SCRYFALL_API;

/// Why the pool could not be installed or read. The message is complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Scryfall could not be reached, refused, or stopped part of the way.
    #[error("cannot download {url}: {cause}")]
    #[non_exhaustive]
    Download {
        /// What was asked for.
        url: String,
        /// What went wrong, in words for the user.
        cause: String,
    },
    /// The source can't be converted.
    #[error(transparent)]
    Convert(#[from] cardwright_convert::Error),
    /// It is taken for the wrong file, since installing it would leave no card to play.
    #[error("none of the cards of {0} can be played")]
    NothingPlayable(String),
    /// The pool's folder can't be written.
    #[error(transparent)]
    Write(#[from] cardwright_files::WriteError),
    /// The installed file is damaged, or of a later release.
    #[error("cannot read the pool at {}: {cause}; run `cardwright pool update`", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The installed file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Its source is wanted, and was a folder or a pipe.
    #[error("the pool has no copy of {0}, which was not a file; name that in its place")]
    NoSource(String),
}
