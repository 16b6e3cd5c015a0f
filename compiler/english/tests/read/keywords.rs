//! Keywords that are not printed as a name and then its arguments.

use crate::{CREATURE, read};

#[test]
fn a_flavor_word_before_equip_means_nothing() {
    assert!(read(CREATURE, "Lantern — Equip {2}. Activate only once each turn.").is_ok());
    assert!(read(CREATURE, "Lantern — {2}: Draw a card.").is_err());
}

#[test]
fn a_deck_limit_is_only_of_the_card_itself() {
    assert!(read(CREATURE, "A deck can have any number of cards named Orsa, Lamp Keeper.").is_ok());
    assert!(read(CREATURE, "A deck can have any number of cards named Wick Trimmer.").is_err());
}

#[test]
fn crewing_cannot_be_forbidden() {
    assert!(read(CREATURE, "Walls can't block or crew Vehicles.").is_err());
}
