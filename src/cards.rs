//! The cards that a command can use: the bundled ones, those of `--cards`, and any others that it names.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use anyhow::Result;
use cardwright_bots::{Catalog, DeckList, Generator};
use cardwright_driver::{Loaded, RulesText, Severity, add_reminders};
use cardwright_engine::{CardId, Pool};
use cardwright_files::{has_extension, name_key};
use cardwright_ir::{CardSet, Name};

use crate::installed::Wanted;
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
    /// The cards that came from `--cards`.
    pub own: BTreeSet<CardId>,
    /// Those that came from the installed pool.
    pub borrowed: BTreeSet<CardId>,
}

impl Collection {
    pub fn load(options: &Options, wanted: &Wanted<'_>) -> Result<Self> {
        Self::link(load(options)?.sets, wanted)
    }

    /// Loads little more than the cards of these lists, so that a large `.cardset` costs no time. If one of them has a
    /// name that is no card's it loads everything, for the sake of the suggestions.
    pub fn for_decks(options: &Options, lists: &[&DeckList]) -> Result<Self> {
        let wanted = Wanted::in_lists(lists);
        if options.cards.iter().any(|path| has_extension(path, "cardset")) {
            let keys: HashSet<String> = lists.iter().flat_map(|list| list.spellings()).map(name_key).collect();
            let loaded = cardwright_driver::load_where(&options.cards, RulesText::Oracle, |name| {
                keys.contains(&name_key(name))
            })?;
            let is_clean = loaded.compilations.iter().all(|compilation| !compilation.has_errors());
            let collection = Self::link(loaded.sets, &wanted)?;
            if is_clean && lists.iter().all(|list| !Catalog::new(&collection.pool).check(list).has_unknown_names) {
                return Ok(collection);
            }
        }
        Self::load(options, &wanted)
    }

    /// Links the bundled set and those that follow it, with the wanted cards that they lack.
    pub fn link(sets: Vec<CardSet>, wanted: &Wanted<'_>) -> Result<Self> {
        Self::with_borrowed(wanted.lacking_in(&sets)?, sets)
    }

    /// Likewise for people to read: tokens have their rules text, and a set's own words their reminders.
    pub fn link_worded(mut sets: Vec<CardSet>, wanted: &Wanted<'_>) -> Result<Self> {
        let mut borrowed = wanted.lacking_in(&sets)?;
        sets.iter_mut().chain([&mut borrowed]).for_each(add_reminders);
        Self::with_borrowed(borrowed, sets)
    }

    fn with_borrowed(borrowed: CardSet, sets: Vec<CardSet>) -> Result<Self> {
        let names = |sets: &[CardSet]| -> Vec<Name> {
            sets.iter().flat_map(|set| &set.cards).map(|card| card.name.clone()).collect()
        };
        let names = [names(&sets[1..]), names(std::slice::from_ref(&borrowed))];
        let pool = Pool::link([borrowed].into_iter().chain(sets))?;
        let [own, borrowed] = names.map(|names| names.iter().filter_map(|name| pool.find(name.as_str())).collect());
        Ok(Self { pool, own, borrowed })
    }

    /// Builds decks from the cards of `--cards`, as far as they go. A seed gives one deck, whatever is installed.
    pub fn generator(&self) -> Generator<'_> {
        let Self { pool, own, borrowed } = self;
        Generator::new(pool, |card| if own.is_empty() { !borrowed.contains(&card) } else { own.contains(&card) })
    }
}
