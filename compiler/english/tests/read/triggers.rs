//! Events, their limits, and questions about the past.

use crate::{CREATURE, SORCERY, read, script};

#[test]
fn each_wording_has_its_line() {
    let examples = [
        (CREATURE, "Whenever you cast or copy a red spell, draw a card.", "Trigger: you copy a red spell"),
        (
            CREATURE,
            "Whenever you gain life, you may draw a card. Do this only once each turn.",
            "Only: done once each turn",
        ),
        (
            CREATURE,
            "Whenever you gain or lose life during your turn, draw a card.",
            "Trigger: you gain life during your turn",
        ),
        (CREATURE, "When Orsa enters untapped, draw a card.", "Trigger: this enters provided (this is untapped)"),
        (CREATURE, "Whenever a Wall leaves the battlefield without dying, draw a card.", "except to a graveyard"),
        (CREATURE, "Orsa has flying if it hasn't dealt damage yet.", "this didn't deal damage this game"),
        (
            CREATURE,
            "Whenever an Elf attacks, Orsa deals 2 damage to the player or planeswalker it's attacking.",
            "attacked by that Elf",
        ),
        (
            SORCERY,
            "This spell deals 3 damage to target Wall. If excess damage was dealt this way, draw a card.",
            "just now",
        ),
        (
            SORCERY,
            "Take an extra turn after this one. At the beginning of that turn's upkeep, draw a card.",
            "in that turn",
        ),
        (
            SORCERY,
            "Draw a card if you controlled an Elf as you cast this spell.",
            "note the number of Elves you control as M",
        ),
        (SORCERY, "Scry 2 if you controlled an Elf as you cast this spell.", "this was cast, and M is 1 or more"),
    ];
    for (type_line, text, line) in examples {
        let script = script(type_line, text);
        assert!(script.contains(line), "{text}\n{script}");
    }
}

#[test]
fn what_a_script_would_count_otherwise_is_refused() {
    let texts = [
        "Whenever you draw your first card during each of your draw steps, you gain 2 life.",
        "At the beginning of your end step, if a creature dealt 3 or more damage this turn, draw a card.",
        "If a red permanent, spell, or card not on the battlefield would be put into a graveyard, exile it instead.",
    ];
    for text in texts {
        assert!(read(CREATURE, text).is_err(), "{text}");
    }
}
