//! What must not be read.

use cardwright_english::{FaceText, Obstacle};

use crate::{CREATURE, READER, SORCERY, read};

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
        "Destroy target Elf. If this spell was kicked, exile it instead.",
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

#[test]
fn a_reminder_that_differs_in_a_small_word_is_not_the_rule() {
    let fabricate = "Fabricate 3 (When it enters, put three +1/+1 counters on it or create three 1/1 colorless Servo \
        artifact creature tokens.)";
    let annihilator = "Annihilator 3 (Whenever it attacks, defending player sacrifices three permanents.)";
    for (text, word, other) in [
        ("Cycling {3} ({3}, Discard this card: Draw a card.)", "a card", "three cards"),
        ("Cycling 3 (3, Discard this card: Draw a card.)", "a card", "3 cards"),
        (annihilator, "permanents", "creatures"),
        (annihilator, "three permanents", "a permanent"),
        (fabricate, " or ", " and "),
        ("Exploit (When it enters, you may sacrifice a creature.)", "a creature", "a permanent"),
        ("Bushido 1 (When it blocks or becomes blocked, it gets +1/+1 until end of turn.)", ", it", ", that creature"),
        ("Shroud (It can't be the target of spells or abilities.)", "spells or ", ""),
        ("Scry 1. (Look at the top card of your library. You may put it on the bottom.)", "your", "their"),
        ("Scry 1. (Look at the top card of your library. You may put it on the bottom.)", "1", "3"),
    ] {
        let check = |text: &str| READER.check_brackets(text, &FaceText { name: "Orsa", type_line: CREATURE, text });
        assert_eq!(check(text), Ok(()), "{text}");
        assert_eq!(check(&text.replace(word, other)).map_err(|it| it.obstacle), Err(Obstacle::Brackets), "{other}");
    }
}
