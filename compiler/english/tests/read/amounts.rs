//! Numbers that lean on other words, and sentences that amend the one before.

use crate::{CREATURE, SORCERY, script};

#[test]
fn other_wordings_read_as_the_plain_ones() {
    for (type_line, text, plain) in [
        (
            SORCERY,
            "Return target creature card from your graveyard to the battlefield. It enters with a +1/+1 counter on it.",
            "Return target creature card from your graveyard to the battlefield with a +1/+1 counter on it.",
        ),
        (
            CREATURE,
            "Whenever you create or sacrifice a token, you gain 1 life.",
            "Whenever you create a token or sacrifice a token, you gain 1 life.",
        ),
        (
            CREATURE,
            "Each other creature you control enters with a +1/+1 counter on it for each land you already control.",
            "Each other creature you control enters with a +1/+1 counter on it for each land you control.",
        ),
    ] {
        assert_eq!(script(type_line, text), script(type_line, plain));
    }
}

#[test]
fn numbers_are_of_what_the_text_means() {
    for (text, part) in [
        (
            "Tap target Elf. If this spell was kicked, tap target Wall instead.",
            "Wall chosen provided (this was kicked)",
        ),
        (
            "~ deals 2 damage to any target. If you control an Elf, ~ deals double that damage instead.",
            "twice 2 damage",
        ),
        ("Double target creature's power until end of turn.", "target doubles power until end of turn"),
        ("Draw a card for each creature you control with base power 3.", "you control with base power 3"),
        (
            "You gain 1 life for each opponent who drew three or more cards this turn.",
            "(they drew 3 or more cards this turn)",
        ),
        (
            "For each color, exile up to one target card of that color from your graveyard.",
            "Target: up to 1 green card",
        ),
    ] {
        let script = script(SORCERY, text);
        assert!(script.contains(part), "expected\n{part}\nin\n{script}");
    }
}
