//! Words that could be taken for a nearer thing than the one they mean.

use crate::{CREATURE, read, script};

#[test]
fn what_was_kicked_is_the_spell_cast_or_the_card_itself() {
    let of_spell = script(CREATURE, "Whenever you cast a spell, you gain 1 life for each time it was kicked.");
    assert!(of_spell.contains("(that spell was kicked)"), "{of_spell}");
    let own = script(CREATURE, "When Orsa enters, target player discards a card for each time it was kicked.");
    assert!(own.contains("(this was kicked)"), "{own}");
    assert!(read(CREATURE, "Whenever Orsa blocks a creature, you gain 1 life for each time it was kicked.").is_err());
}

#[test]
fn a_former_host_is_not_that_creature() {
    let text = "Whenever another creature dies, tap target creature, then attach all Equipment that were attached \
                to it to that creature.";
    let script = script(CREATURE, text);
    assert!(script.contains("attached to that creature to target"), "{script}");
}

#[test]
fn a_card_that_a_cost_has_moved_is_taken_only_from_the_zone_named() {
    let script = script(CREATURE, "{1}, Discard Orsa: Shuffle Orsa into your library from your graveyard.");
    assert!(script.contains("Zone: hand") && script.contains("from your graveyard"), "{script}");
}
