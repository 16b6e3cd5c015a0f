//! What the fuzz targets share.

use std::sync::LazyLock;

use cardwright_driver::RulesText;
use cardwright_engine::{Game, Pool, Setup};
use cardwright_ir::{BASIC_LAND_TYPES, CardSet};

const DECISIONS: usize = 60;

static BUNDLED: LazyLock<CardSet> = LazyLock::new(|| cardwright_driver::bundled_cards(RulesText::Script));
pub static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::link([BUNDLED.clone()]).expect("the bundled cards link"));
static LANDS: LazyLock<CardSet> = LazyLock::new(|| {
    let lands =
        BUNDLED.cards.iter().filter(|card| BASIC_LAND_TYPES.iter().any(|(name, _)| card.name.as_str() == *name));
    CardSet::new(lands.cloned().collect(), Vec::new())
});

/// Plays the start of a game with a set's cards, and lands to cast them.
pub fn play(set: CardSet) {
    let names: Vec<_> = set.cards.iter().map(|card| card.name.clone()).collect();
    let Ok(pool) = Pool::link([LANDS.clone(), set]) else { return };
    let deck: Vec<_> = names.iter().filter_map(|name| pool.find(name.as_str())).take(8).collect();
    let deck: Vec<_> = deck.into_iter().cycle().take(12).collect();
    let mut setup = Setup::duel([deck.clone(), deck], 1);
    for side in &mut setup.sides {
        let lands = BASIC_LAND_TYPES.iter().cycle().take(10).filter_map(|(name, _)| pool.find(name));
        side.battlefield = lands.map(Into::into).collect();
    }
    let mut game = Game::new(&pool, &setup);
    for count in 0..DECISIONS {
        let Some(decision) = game.decision() else { return };
        // The first option keeps a hand, or passes.
        let choice = decision.options[if count < 2 { 0 } else { count * 7 / 3 % decision.options.len() }];
        game.answer(choice).expect("an option is accepted");
    }
}
