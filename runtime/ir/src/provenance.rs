//! What it takes, besides its script, to compile a card again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Counts the releases that changed what some script compiles to, as a mended keyword does. A stored card of an earlier
/// revision is compiled again as it is loaded.
pub const REVISION: u32 = 1;

/// How a card was compiled. The default, for a card of a version 1 file or one built by hand, says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Provenance {
    /// The compiler's [`REVISION`].
    pub revision: u32,
    /// The definitions that its script could use besides the standard ones, if they are known: those of the sets
    /// that it builds on, and its own set's last.
    pub definitions: Option<Arc<[Definitions]>>,
}

/// The `Define` blocks of one set.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Definitions {
    /// Their source in the card language, with blank lines between blocks.
    pub text: Arc<str>,
    /// Whether they are another set's, which give the card only the words that it lacks.
    pub is_lent: bool,
}

impl Definitions {
    /// The blocks are in the card language, with blank lines between them.
    pub fn new(text: Arc<str>, is_lent: bool) -> Self {
        Self { text, is_lent }
    }
}

impl Provenance {
    /// That of a card which this release compiles with these definitions.
    pub fn new(definitions: Arc<[Definitions]>) -> Self {
        Self { revision: REVISION, definitions: Some(definitions) }
    }
}
