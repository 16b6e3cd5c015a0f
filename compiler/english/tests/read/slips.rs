//! What a designer has more likely left out than meant.

use cardwright_english::FaceText;

use crate::{CREATURE, READER, SORCERY, read};

fn refusal(type_line: &str, text: &str) -> Option<String> {
    let pieces = READER.read_design(&FaceText { name: "Orsa", type_line, text });
    pieces.into_iter().find_map(|piece| piece.reading.err()).map(|it| it.to_string())
}

#[test]
fn a_slip_is_refused_though_a_printed_card_could_say_it() {
    for (type_line, text, cause) in [
        (SORCERY, "Target creature gets an additional +1/+1.", "how long"),
        (
            SORCERY,
            "Target creature gets +1/+1 until end of turn. If it's an Elf, it gets an additional +1/+1.",
            "how long",
        ),
        (SORCERY, "Choose one —\n• Draw a card.\n• Target creature gets +X/+0.", "how long"),
        (SORCERY, "Gain control of target creature until end of turn. It gains haste.", "how long"),
        (CREATURE, "Whenever ~ is tapped, it has flying.", "how long"),
        (CREATURE, "Elves have \"{1}: This creature gets +1/+1.\"", "how long"),
        (SORCERY, "Reveal the top four cards of your library. Put all lands into your hand.", "\"land\" refers"),
        (CREATURE, "Whenever you cast a spell, ~ gets +1/+1.", "how long"),
        (SORCERY, "Create a 1/1 red Goblin creature token. Creatures you control get +1/+0.", "how long"),
        (SORCERY, "Target creature loses all abilities.", "how long"),
        (SORCERY, "Target land becomes a 4/4 Elf creature.", "how long"),
        (CREATURE, "{1}: ~ becomes a 4/4 Elf creature.", "how long"),
        (SORCERY, "Tap all creatures an opponent controls.", "\"an opponent\" refers"),
        (CREATURE, "{1}: Double ~'s power.", "how long"),
        (SORCERY, "Target opponent reveals their hand. Choose a creature. Exile it.", "\"creature\" refers"),
        (SORCERY, "Mill three cards. You gain 1 life for each land.", "\"land\" refers"),
        (SORCERY, "You may put a land onto the battlefield.", "\"land\" refers"),
        (SORCERY, "Target opponent exiles a creature.", "\"creature\" refers"),
        (SORCERY, "Search your library for an Elf card and put it into your hand.", "no shuffle"),
        (SORCERY, "Either destroy target artifact or destroy target land.", "two targets"),
        (CREATURE, "Whenever another Elf enters, she gets +1/+1 until end of turn.", "\"she\" refers"),
    ] {
        assert!(read(type_line, text).is_ok(), "{text}");
        assert!(
            refusal(type_line, text).is_some_and(|it| it.contains(cause)),
            "{text}: {:?}",
            refusal(type_line, text)
        );
    }
}

#[test]
fn what_says_all_that_it_means_is_read() {
    for text in [
        "Target creature gets +1/+1. (This effect lasts indefinitely.)",
        "Target creature gains flying and gets +1/+1 until end of turn.",
        "Target land becomes a 4/4 Elf creature until end of turn.",
        "Until end of turn, target land becomes a 4/4 Elf creature. It's still a land.",
        "Put two +1/+1 counters on target land you control. It becomes a 0/0 Elf creature.",
        "Tap all creatures your opponents control.",
        "Tap all creatures target opponent controls.",
        "Until end of turn, target creature gets +1/+1 and gains flying.",
        "Target creature gets +1/+1 for as long as you control an Elf.",
        "Create a 1/1 red Goblin creature token. It gains haste.",
        "Return target creature card from your graveyard to the battlefield. It gains haste.",
        "Reveal the top four cards of your library. Put all land cards from among them into your hand.",
        "Put all creatures on the bottom of their owners' libraries.",
        "Target opponent exiles a creature they control.",
        "Search your library for a land, put it into your hand, then shuffle.",
    ] {
        assert_eq!(refusal(SORCERY, text), None, "{text}");
    }
}
