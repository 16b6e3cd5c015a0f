//! What rules text leaves to the reader.

use crate::scope::assert_has;
use crate::{CREATURE, SORCERY, read};

#[test]
fn it_passes_over_a_card_that_no_words_spoke_of() {
    let text = "When Orsa enters, when you next cast a creature spell this turn, it gains flying until end of turn.";
    assert_has(CREATURE, text, "that spell gains flying");
}

#[test]
fn a_former_host_is_not_that_creature() {
    let text = "Whenever another creature dies, tap target creature, then attach all Auras that were attached to it to that creature.";
    assert_has(CREATURE, text, "attached to that creature to target");
}

#[test]
fn a_vehicle_token_is_an_artifact() {
    let text = "Create a 4/4 colorless Vehicle token.";
    assert_has(SORCERY, text, "Vehicle artifact token");
}

#[test]
fn other_than_leaves_out_both() {
    let text = "{T}: Choose a creature you control. Creatures other than Orsa and the chosen creature get -1/-1 until end of turn.";
    assert_has(CREATURE, text, "other than (this or picked)");
}

#[test]
fn another_that_died_is_not_the_target() {
    let text = "Destroy target creature. If another creature died this turn, you gain 2 life.";
    assert_has(SORCERY, text, "other than target died");
}

#[test]
fn the_greatest_is_one_of_its_rivals() {
    let text = "Destroy a creature with the least power among creatures target player controls.";
    assert_has(SORCERY, text, "a creature target controls with the least power");
}

#[test]
fn damage_taken_instead_is_the_damage_avoided() {
    let text = "{T}: Orsa deals 3 damage to target creature unless that creature's controller has Orsa deal that much damage to them.";
    assert_has(CREATURE, text, "3 damage to target's controller");
}

#[test]
fn a_face_down_shape_is_said_straight_after_the_turning() {
    let text = "Turn target creature face down. It's a 1/1 Spirit creature.";
    assert_has(SORCERY, text, "face down\nResolve: target is a 1/1 Spirit creature");
}

#[test]
fn what_remains_exiled_is_the_cards() {
    let text = "Exile the top two cards of target player's library. You may cast spells from among those cards for as long as they remain exiled.";
    assert_has(SORCERY, text, "for as long as banished is in exile");
}

#[test]
fn otherwise_covers_a_refusal() {
    let text = "Reveal the top card of your library. If it's an Elf card, you may put it onto the battlefield. Otherwise, put it into your graveyard.";
    assert_has(SORCERY, text, "\n  otherwise put shown into your graveyard");
}

#[test]
fn an_emblem_reaches_what_its_maker_exiled() {
    let text = "As Orsa enters, you get an emblem with \"You may play cards exiled with Orsa.\"";
    assert_has(CREATURE, text, "an emblem with:\n    Static Ability\n    Effect: you may play cards exiled with this");
}

#[test]
fn a_card_is_not_known_by_what_it_was_attached_to() {
    let text = "Whenever another creature dies, return all Aura cards that were attached to it from your graveyard to your hand.";
    assert!(read(CREATURE, text).is_err());
}
