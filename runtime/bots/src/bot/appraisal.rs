//! A first guess at a card's worth in limited, from its script alone.

use cardwright_ir::{Card, Types};

use super::reading::{CardReading, Role};
use super::weights::Weights;

/// How much drawing the card, in place of an ordinary one, is likely to add to the chance of winning.
pub(crate) fn appraise(card: &Card) -> f32 {
    let (reading, types) = (CardReading::of(&Weights::TUNED, card), card.faces[0].types);
    let (worth, cost) = (reading.worth, reading.mana_value);
    let points = match reading.role {
        _ if types.contains(Types::LAND) => 0,
        _ if types.intersects(Types::CREATURE | Types::PLANESWALKER) => worth + 8 * reading.reach - 65 - 36 * cost,
        Role::Removal => 14 * reading.reach - 12 * cost,
        Role::Trick | Role::Counter => -35 - 6 * cost,
        _ => worth / 2 - 65 - 10 * cost,
    };
    (points as f32 / 1_200.0).clamp(-0.1, 0.2)
}
