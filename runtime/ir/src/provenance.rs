//! What it takes, besides its script, to compile a card again.

use std::sync::Arc;

/// Counts the releases that changed what some script compiles to, as a mended keyword does. A stored card of an earlier
/// revision is compiled again as it is loaded.
pub const REVISION: u32 = 1;

/// How a card was compiled. The default, for a card of a version 1 file or one built by hand, says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Provenance {
    /// The compiler's [`REVISION`].
    pub revision: u32,
    /// The definitions that its script could use besides the standard ones, if they are known: a text for each set that
    /// it builds on, and its own set's last.
    pub definitions: Option<Arc<[String]>>,
}

impl Provenance {
    /// That of a card which this release compiles with these definitions.
    pub fn new(definitions: Arc<[String]>) -> Self {
        Self { revision: REVISION, definitions: Some(definitions) }
    }
}
