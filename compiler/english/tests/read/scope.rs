//! What a condition, a qualifier or a reference reaches.

use cardwright_english::Obstacle;

use crate::{CREATURE, SORCERY, read, script};

#[track_caller]
pub fn assert_has(type_line: &str, text: &str, part: &str) {
    let script = script(type_line, text);
    assert!(script.contains(part), "expected\n{part}\nin\n{script}");
}

#[test]
fn a_condition_after_then_covers_only_what_follows_it() {
    for (first, second) in [
        ("Draw two cards", "discard a card unless you pay {1}"),
        ("Draw two cards", "discard a card unless you attacked this turn"),
        ("Scry 2", "draw a card if you control a Wizard"),
        ("Scry 2", "draw a card and gain 2 life if you control a Wizard"),
        ("Mill a card, draw a card", "you gain 2 life if you control a Wizard"),
    ] {
        let apart = script(SORCERY, &format!("{first}. Then {second}."));
        assert_eq!(script(SORCERY, &format!("{first}, then {second}.")), apart);
        assert_eq!(script(SORCERY, &format!("{first} and then {second}.")), apart);
    }
    for (text, part) in [
        (
            "Target player draws a card, then discards a card unless they pay {1}.",
            "draws a card\nResolve: target discards",
        ),
        ("You may draw a card, then discard a card if you control an Elf.", "  draw a card\n  discard a card if"),
        (
            "Each player draws a card, then discards a card if they control an Elf.",
            "draw a card\n  they discard a card if",
        ),
        (
            "Scry 1, discard a card unless you pay {1}, then scry 2.",
            "1\nResolve: discard a card unless you pay 1\nResolve:",
        ),
        (
            "Until end of turn, target Elf gets +2/+0, gains reach if it's red, and gains haste if it's blue.",
            "+2/+0 until end of turn\nResolve: target gains reach until end of turn if target is red\n",
        ),
        ("If you control an Elf, draw a card, then discard a card.", "Elf:\n  draw a card\n  discard a card"),
    ] {
        assert_has(SORCERY, text, part);
    }
}

#[test]
fn otherwise_pairs_with_the_nearest_if() {
    let paid = "You may pay {1}. If you do, reveal the top card of your library.";
    for test in ["If it's an Elf card, put it into your hand.", "Put it into your hand if it's an Elf card."] {
        assert_has(SORCERY, &format!("{paid} {test} Otherwise, exile it."), "\n  otherwise exile");
    }
    assert_has(SORCERY, &format!("{paid} Otherwise, draw a card."), "\nResolve: otherwise draw");
    let neither = "Exile target permanent. If it was an Elf, scry 1. If it was a Wall, scry 2. Otherwise, draw a card.";
    assert_eq!(read(SORCERY, neither).unwrap_err().obstacle, Obstacle::Reference);
}

#[test]
fn a_qualifier_that_only_fits_creatures_is_of_the_last_item() {
    for (list, target) in [
        ("artifact, enchantment, or creature with flying", "artifact or enchantment or (creature with flying)"),
        ("land or creature with power 2 or less you control", "land or (creature with power 2 or less) you control"),
        ("land or creature that attacked this turn", "land or (creature that attacked this turn)"),
        ("land or creature with mana value 2 or less", "land or creature with mana value 2 or less"),
        ("Elf or planeswalker with loyalty 3 or less", "Elf or (planeswalker with loyalty 3 or less)"),
        ("land or Aura attached to an Elf", "land or (Aura attached to an Elf)"),
        ("Elf or Wall with flying", "Elf or Wall with flying"),
    ] {
        assert_has(SORCERY, &format!("Destroy target {list}."), &format!("Target: {target}\n"));
    }
}

#[test]
fn that_creature_is_the_one_that_the_event_brings_in() {
    for (text, step) in [
        ("Whenever a creature blocks equipped creature, destroy that creature.", "destroy that creature"),
        ("Whenever an Elf deals damage to enchanted creature, tap that creature.", "tap that source"),
        ("Whenever a player attacks enchanted player, that player draws a card.", "that player draws"),
        ("Whenever a creature enters, if enchanted creature is tapped, tap that creature.", "tap that creature"),
        (
            "{T}: Tap target Elf. Whenever a creature blocks it this turn, destroy that creature.",
            "destroy that creature",
        ),
        ("Whenever a spell deals damage to enchanted creature, tap that creature.", "tap enchanted creature"),
        ("Whenever an Elf blocks or becomes blocked by equipped creature, tap that creature.", "tap that Elf"),
        ("Whenever an Elf blocks equipped creature, untap equipped creature and tap that creature.", "tap that Elf"),
        ("Whenever a creature dies, untap equipped creature. Tap that creature.", "Resolve: tap equipped creature"),
        (
            "Whenever a creature dealt damage by enchanted creature this turn dies, untap that creature.",
            "untap enchanted",
        ),
    ] {
        assert_has(CREATURE, text, step);
    }
}

#[test]
fn that_creature_is_refused_where_it_could_be_either() {
    for text in [
        "Whenever another creature enters, untap equipped creature. That creature gains haste until end of turn.",
        "Whenever a creature dies, untap enchanted creature. That creature's controller draws a card.",
        "Whenever an Elf attacks, create a 1/1 green Elf creature token. That Elf gains haste until end of turn.",
    ] {
        assert_eq!(read(CREATURE, text).unwrap_err().obstacle, Obstacle::Reference, "{text}");
    }
}

#[test]
fn a_new_token_is_that_creature_only_if_the_event_has_none() {
    for (trigger, rest, step) in [
        ("a creature blocks this creature", "Tap that creature.", "tap that creature"),
        ("a creature dies", "That creature's controller draws a card.", "that creature's controller draws"),
        ("equipped creature attacks", "Untap that creature.", "untap equipped creature"),
        ("a creature attacks", "Tap that token.", "tap it"),
        ("a creature dies", "Tap that creature.", "tap it"),
        ("you gain life", "Tap that creature.", "tap it"),
    ] {
        assert_has(CREATURE, &format!("Whenever {trigger}, create a 1/1 red Goblin creature token. {rest}"), step);
    }
}

#[test]
fn nothing_is_attached_to_itself() {
    let text = "Whenever a creature enters, for as long as ~ remains attached to it, that creature has reach.";
    assert_has(CREATURE, text, "attached to that creature");
}

#[test]
fn a_trailing_duration_covers_every_effect_before_it() {
    for effects in ["Target Elf gets +1/+1 and has reach", "Target Elf gets +1/+1 and target Wall gets +0/+2"] {
        let script = script(CREATURE, &format!("{{T}}: {effects} for as long as ~ remains tapped."));
        assert_eq!(script.matches("for as long as").count(), 2, "{script}");
    }
}

#[test]
fn a_condition_does_not_test_what_its_step_would_make() {
    for step in ["draw a card", "create a 1/1 red Goblin creature token"] {
        assert_has(SORCERY, &format!("Destroy target creature, then {step} if it was an Elf."), "if target was an Elf");
    }
}

#[test]
fn if_it_does_not_is_the_other_branch_of_a_test() {
    for first in ["Draw a card if it has a charge counter on it", "If it has a charge counter on it, draw a card"] {
        let text = |second| format!("Tap target Elf. {first}. {second}, put a charge counter on it.");
        assert_eq!(script(SORCERY, &text("If it doesn't")), script(SORCERY, &text("Otherwise")));
    }
}

#[test]
fn a_drawn_card_is_tested_only_once_it_is_revealed() {
    assert_has(SORCERY, "Tap target Elf. Draw a card. If it's red, scry 1.", "if target is red");
    assert_has(SORCERY, "Tap target Elf. Draw a card and reveal it. If it's red, scry 1.", "if drawn is red");
}

#[test]
fn one_for_each_is_later_several() {
    let text =
        "Target player reveals their hand. You choose a card from it for each Elf you control. Exile those cards.";
    assert_has(SORCERY, text, "exile picked");
}

#[test]
fn the_subject_of_a_delayed_trigger_deals_its_damage() {
    let text =
        "~ deals 2 damage to you. Create a 1/1 red Goblin creature token. When it dies, it deals 3 damage to you.";
    assert_has(SORCERY, text, "made deals 3 damage");
}

#[test]
fn declining_to_tap_a_target_does_not_skip_what_follows() {
    assert_has(
        SORCERY,
        "You may tap target Elf. Then its controller draws a card.",
        "\nResolve: target's controller draws",
    );
}

#[test]
fn what_a_script_could_only_say_of_something_else_is_refused() {
    for text in [
        "Scry 1. Counter target spell. If five or more mana was spent to cast that spell, you gain that much life.",
        "Look at the top two cards of your library. Put one of them into your hand if it's an Elf card.",
    ] {
        assert_eq!(read(SORCERY, text).expect_err(text).obstacle, Obstacle::Reference, "{text}");
    }
}

#[test]
fn it_is_not_the_card_itself_when_the_words_have_moved_on() {
    let exiles = "Whenever ~ attacks, exile target card from a graveyard and put a charge counter on it.";
    assert_has(CREATURE, exiles, "counter on target");
    let untaps = |what| format!("When ~ enters, untap target Elf. If evidence was collected, regenerate {what}.");
    assert_eq!(read(CREATURE, &untaps("it")).unwrap(), read(CREATURE, &untaps("that Elf")).unwrap());
}

#[test]
fn a_sentence_about_what_a_branch_brought_falls_under_it() {
    let returns = "Exile target Elf. If you control a Wall, return it to the battlefield. It gains reach.";
    assert_has(SORCERY, returns, "\n  target gains reach");
    let untaps = "Return all Elf cards from your graveyard to the battlefield. \
                  If you control a Wall, tap all Elves returned this way. They gain reach.";
    assert_has(SORCERY, untaps, "\n  moved gains reach");
}
