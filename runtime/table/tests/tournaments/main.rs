//! The deck builder, and drafts and sealed events.

mod builder;
mod tournament;

use std::sync::LazyLock;

use cardwright_driver::RulesText;
use cardwright_engine::Pool;
use cardwright_ir::CardSet;
use cardwright_table::Cards;

static BUNDLED: LazyLock<CardSet> =
    LazyLock::new(|| cardwright_driver::load(&[] as &[std::path::PathBuf], RulesText::Oracle).unwrap().sets.remove(0));

/// The bundled cards as a user's set, after an edit.
fn served(edit: impl FnOnce(&mut CardSet)) -> Cards {
    let mut set = BUNDLED.clone();
    edit(&mut set);
    let (mut edition, unfinished) =
        (set.edition.clone(), set.unfinished.iter().map(|it| it.name.to_string()).collect());
    edition.name = Some("Mine".to_owned());
    let pool = Pool::link([set]).unwrap();
    Cards { own: pool.cards().collect(), pool: pool.into(), edition, unfinished, ..Cards::default() }
}
