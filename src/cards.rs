//! The cards that a command can use: the bundled ones, and those of `--cards`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardwright_driver::{Loaded, Wording};
use cardwright_dsl::Severity;

use crate::{Options, diagnostics};

/// What writes the rules text of cards that have no `Text:`.
pub fn wording() -> Option<&'static dyn Wording> {
    None
}

/// Loads the bundled cards, then each of `--cards`, then `more`. Errors in their scripts are drawn on standard error,
/// and those cards are listed as unfinished.
pub fn load(options: &Options, more: &[PathBuf]) -> Result<Loaded> {
    let loaded = cardwright_driver::load(&[&options.cards, more].concat(), wording())?;
    for compilation in &loaded.compilations {
        let drawn = diagnostics::draw(compilation, Severity::Error, diagnostics::colors(&io::stderr()));
        io::stderr().write_all(drawn.as_bytes())?;
    }
    Ok(loaded)
}
