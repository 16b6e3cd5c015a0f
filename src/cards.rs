//! The cards that a command can use: the bundled ones, and those of `--cards`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardwright_bots::Generator;
use cardwright_driver::{Loaded, OracleWording, Wording};
use cardwright_dsl::Severity;
use cardwright_engine::Pool;
use cardwright_ir::Symbol;

use crate::{Options, diagnostics};

/// What writes the rules text of cards that have no `Text:`.
pub fn wording() -> Option<&'static dyn Wording> {
    Some(&OracleWording)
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

/// The loaded cards, linked for play.
pub struct Collection {
    pub pool: Pool,
    /// The names of the cards that came from `--cards`.
    added: Vec<Symbol>,
}

impl Collection {
    pub fn load(options: &Options) -> Result<Self> {
        let sets = load(options, &[])?.sets;
        let added = sets.iter().skip(1).flat_map(|set| &set.cards).map(|card| card.name.symbol()).collect();
        Ok(Self { pool: Pool::link(sets)?, added })
    }

    /// Builds decks from the cards of `--cards`, as far as they go.
    pub fn generator(&self) -> Generator<'_> {
        let added: BTreeSet<&Symbol> = self.added.iter().collect();
        Generator::new(&self.pool, |card| added.is_empty() || added.contains(&self.pool.card(card).name.symbol()))
    }
}
