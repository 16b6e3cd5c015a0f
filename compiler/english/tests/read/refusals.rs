//! What must not be read.

use cardwright_english::Obstacle;

use crate::{CREATURE, SORCERY, read};

#[track_caller]
fn refused(type_line: &str, text: &str) -> Obstacle {
    read(type_line, text).expect_err(text).obstacle
}

#[test]
fn no_word_is_passed_over() {
    for text in [
        "Destroy target creature gladly.",
        "Draw a card. Then juggle.",
        "Draw a card until end of turn.",
        "Target creature gets +1/+1 until the cows come home.",
        "Destroy target permanent with a charge counter on it or card in exile.",
        "Juggling — Draw a card.",
    ] {
        assert_eq!(refused(SORCERY, text), Obstacle::Wording, "{text}");
    }
}

#[test]
fn no_word_is_read_and_then_forgotten() {
    for text in [
        "This creature can block two creatures.",
        "This creature can block up to two creatures.",
        "Whenever this creature is not dealt damage, draw a card.",
        "Whenever a creature isn't blocked, draw a card.",
        "Whenever you next cast a spell, draw a card.",
        "When this creature enters, put a shadow counter on it.",
        "Creature spells cost up to {2} more to cast.",
        "When this creature enters, if it was in your graveyard, draw a card.",
    ] {
        assert_eq!(refused(CREATURE, text), Obstacle::Wording, "{text}");
    }
}

#[test]
fn what_is_not_done_this_way_keeps_its_not() {
    let with = |words| read(SORCERY, &format!("Destroy target Elf. If that creature {words} this way, draw a card."));
    assert_ne!(with("isn't destroyed").ok(), Some(with("is destroyed").unwrap()));
}

#[test]
fn a_reference_needs_one_referent() {
    for text in [
        "Destroy that creature.",
        "Draw a card. That player discards a card.",
        "You gain 1 life for each creature destroyed this way.",
        "Destroy all Elves. Destroy all Walls. You gain 1 life for each creature destroyed this way.",
        "Draw a card instead if you control an Elf.",
        "Tap target Elf. If this spell was kicked, tap target Wall instead.",
        "Whenever a creature attacks, draw a card.",
    ] {
        assert_eq!(refused(SORCERY, text), Obstacle::Reference, "{text}");
    }
}

#[test]
fn a_static_ability_has_no_steps_or_targets() {
    for text in ["Draw a card.", "Target creature gets +1/+1.", "Creatures get +1/+1 until end of turn."] {
        assert_eq!(refused(CREATURE, text), Obstacle::Wording, "{text}");
    }
}

#[test]
fn size_and_nesting_are_limited() {
    let long = "Draw a card. ".repeat(400);
    let deep = format!("Destroy {}a Wall.", "an Aura attached to ".repeat(100));
    let conditions = format!("{}draw a card.", "if you do, ".repeat(300));
    for text in [long, deep, conditions] {
        assert_eq!(refused(SORCERY, &text), Obstacle::Size);
    }
}

#[test]
fn broken_text_is_refused() {
    for text in [
        "{",
        "}{: \"",
        "\"\"\"",
        "é—é",
        "'s",
        "{}: Draw a card.",
        "named",
        "non-",
        "LEVEL 1-",
        "• Draw a card.",
        "-",
        "(",
        "\0",
    ] {
        assert!(read(CREATURE, text).is_err(), "{text}");
    }
}
