//! Cards to be looked at, finished or not: searched with Scryfall's words, counted, and shown on a page.
//!
//! ```
//! use cardwright_gallery::{Gallery, Glossary, Query, Stats};
//! use cardwright_ir::{Card, CardSet, Face, Layout, Types};
//!
//! // Sets usually come from `cardwright_driver::load`.
//! let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
//! let gallery = Gallery::new([CardSet::new(vec![card], Vec::new())], Glossary::default());
//!
//! let query: Query = "t:land -c:green".parse()?;
//! assert_eq!(gallery.search(&query)[0].name(), "Wastes");
//! assert_eq!(Stats::of(gallery.entries()).cards, 1);
//! # Ok::<(), cardwright_gallery::QueryError>(())
//! ```

#![warn(missing_docs)]

mod colors;
mod entry;
mod gallery;
mod glossary;
mod mechanics;
mod preview;
mod query;
mod spoiler;
mod stats;
mod summary;
mod text;
mod tokens;

pub use entry::Entry;
pub use gallery::Gallery;
pub use glossary::Glossary;
pub use preview::{Preview, Sources};
pub use query::{Query, QueryError, join_shell_words, with_quotes_restored};
pub use spoiler::{INDEX, PICTURES, Spoiler};
pub use stats::Stats;
pub use summary::{Summary, listing};
