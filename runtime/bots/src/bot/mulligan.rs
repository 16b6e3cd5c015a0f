//! Whether to keep an opening hand.

use cardwright_engine::{Game, Player};
use cardwright_ir::Types;

use super::judge::Judge;

/// A hand is kept if it has the lands to start with, and something to spend them on. A smaller one has to do with less.
pub(super) fn is_keepable(judge: &Judge, game: &Game<'_>, player: Player) -> bool {
    let hand = game.hand(player).iter().map(|&card| game.object(card));
    let spells = hand.clone().filter(|it| !it.types().contains(Types::LAND)).map(|it| judge.card(game, it).mana_value);
    let (size, lands) = (hand.len(), hand.len() - spells.clone().count());
    let within = |mana| spells.clone().filter(|&cost| cost <= mana).count();

    match (size, lands) {
        (..=4, _) => true,
        (_, 0) => within(0) >= 3,
        (5, _) => true,
        (_, 1) => within(1) >= 3 || size == 6 && within(2) >= 4,
        (6, _) => lands < size,
        (_, 2) => within(3) >= 1,
        _ => lands + 2 <= size,
    }
}
