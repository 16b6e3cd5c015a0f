//! What the fuzz targets share.

use std::sync::LazyLock;

use cardwright_driver::RulesText;
use cardwright_engine::{Game, Player, Pool, Purpose, Setup, Side, Variant};
use cardwright_ir::{BASIC_LAND_TYPES, CardSet};

const DECISIONS: usize = 60;

static BUNDLED: LazyLock<CardSet> = LazyLock::new(|| cardwright_driver::bundled_cards(RulesText::Script));
pub static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::link([BUNDLED.clone()]).expect("the bundled cards link"));
static LANDS: LazyLock<CardSet> = LazyLock::new(|| {
    let lands =
        BUNDLED.cards.iter().filter(|card| BASIC_LAND_TYPES.iter().any(|(name, _)| card.name.as_str() == *name));
    CardSet::new(lands.cloned().collect(), Vec::new())
});

/// Plays the start of a duel, and of a Commander game of three, with a set's cards and lands to cast them.
pub fn play(set: CardSet) {
    let names: Vec<_> = set.cards.iter().map(|card| card.name.clone()).collect();
    let Ok(pool) = Pool::link([LANDS.clone(), set]) else { return };
    let deck: Vec<_> = names.iter().filter_map(|name| pool.find(name.as_str())).take(8).collect();
    let lands = BASIC_LAND_TYPES.iter().cycle().take(10).filter_map(|(name, _)| pool.find(name));
    let mut side = Side::default();
    (side.library, side.battlefield) =
        (deck.iter().copied().cycle().take(12).collect(), lands.map(Into::into).collect());
    play_start(&pool, &Setup::new(Variant::Ordinary, vec![side.clone(); 2], 1));
    (side.commanders, side.sideboard) = (deck.first().copied().into_iter().collect(), deck);
    play_start(&pool, &Setup::new(Variant::Commander, vec![side; 3], 1));
}

/// At a larger table, A concedes halfway.
fn play_start(pool: &Pool, setup: &Setup) {
    let mut game = Game::new(pool, setup);
    for count in 0..DECISIONS {
        if count == DECISIONS / 2 && setup.sides.len() > 2 {
            game.concede(Player::A);
        }
        let Some(decision) = game.decision() else { return };
        // The first option keeps a hand.
        let position = if decision.purpose == Purpose::Mulligan { 0 } else { count * 7 / 3 % decision.options.len() };
        game.answer_nth(position).expect("an option is accepted");
    }
}
