//! Searching, counting and showing a small set.

mod search;
mod stats;

use std::sync::LazyLock;

use cardwright_driver::{RulesText, Source, compile, standard_library};
use cardwright_gallery::{Gallery, Glossary};
use cardwright_ir::CardSet;

fn set_of(script: &str) -> CardSet {
    compile(vec![Source::new("cards.card", script)], standard_library(), RulesText::Oracle).into_card_set()
}

static GALLERY: LazyLock<Gallery> = LazyLock::new(|| {
    let mut set = set_of(include_str!("cards.card"));
    (set.edition.name, set.edition.code) = (Some("Salt Flats".to_owned()), Some("SLT".to_owned()));
    Gallery::new([set], Glossary::default())
});
