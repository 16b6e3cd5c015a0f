//! The cards that a command can use: the bundled ones, and those of `--cards`.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use anyhow::Result;
use cardwright_bots::{Catalog, DeckList, Generator};
use cardwright_driver::{Loaded, RulesText, Severity};
use cardwright_engine::Pool;
use cardwright_files::{has_extension, name_key};
use cardwright_ir::Symbol;

use crate::{Options, diagnostics};

/// Loads the bundled cards, then each of `--cards`. Errors in their scripts are drawn on standard error, and those
/// cards are listed as unfinished.
pub fn load(options: &Options) -> Result<Loaded> {
    let loaded = cardwright_driver::load(&options.cards, RulesText::Oracle)?;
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
        Self::link(load(options)?)
    }

    /// Loads little more than the cards of these lists, so that a large `.cardset` costs no time. If one of them has a
    /// name that is no card's it loads everything, for the sake of the suggestions.
    pub fn for_decks(options: &Options, lists: &[&DeckList]) -> Result<Self> {
        if options.cards.iter().any(|path| has_extension(path, "cardset")) {
            let keys: HashSet<String> = lists.iter().flat_map(|list| list.spellings()).map(name_key).collect();
            let loaded = cardwright_driver::load_where(&options.cards, RulesText::Oracle, |name| {
                keys.contains(&name_key(name))
            })?;
            let is_clean = loaded.compilations.iter().all(|compilation| !compilation.has_errors());
            let collection = Self::link(loaded)?;
            if is_clean && lists.iter().all(|list| !Catalog::new(&collection.pool).check(list).has_unknown_names) {
                return Ok(collection);
            }
        }
        Self::load(options)
    }

    fn link(Loaded { sets, .. }: Loaded) -> Result<Self> {
        let added = sets.iter().skip(1).flat_map(|set| &set.cards).map(|card| card.name.symbol()).collect();
        Ok(Self { pool: Pool::link(sets)?, added })
    }

    /// Builds decks from the cards of `--cards`, as far as they go.
    pub fn generator(&self) -> Generator<'_> {
        let added: BTreeSet<&Symbol> = self.added.iter().collect();
        Generator::new(&self.pool, |card| added.is_empty() || added.contains(&self.pool.card(card).name.symbol()))
    }
}
