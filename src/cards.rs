//! The cards that a command can use: the bundled ones, and those of `--cards`.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardwright_bots::{Deck, DeckList, Entry, Generator};
use cardwright_cards::DECKS;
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

    /// Loads little more than the cards of these decks, so that a large `.cardset` costs no time. If one of them is no
    /// playable list it loads everything, for the sake of the suggestions.
    pub fn for_decks(options: &Options, decks: [&str; 2]) -> Result<Self> {
        let is_compiled = |path: &PathBuf| has_extension(path, "cardset");
        if let ([Ok(a), Ok(b)], true) =
            (decks.map(|deck| DeckList::open(deck, DECKS)), options.cards.iter().any(is_compiled))
        {
            let keys: HashSet<String> =
                a.entries.iter().chain(&b.entries).flat_map(Entry::spellings).map(name_key).collect();
            let loaded = cardwright_driver::load_where(&options.cards, RulesText::Oracle, |name| {
                keys.contains(&name_key(name))
            })?;
            let is_clean = loaded.compilations.iter().all(|compilation| !compilation.has_errors());
            let collection = Self::link(loaded)?;
            if is_clean && [a, b].iter().all(|list| Deck::from_list(list, &collection.pool).is_ok()) {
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
