//! Wordings whose nearest reading is not their meaning.

use crate::{CREATURE, SORCERY, read, script};

#[track_caller]
fn assert_has(type_line: &str, text: &str, part: &str) {
    let script = script(type_line, text);
    assert!(script.contains(part), "expected\n{part}\nin\n{script}");
}

#[test]
fn she_is_the_card_and_not_its_token() {
    let text = "When Orsa enters, create a 1/1 green Elf creature token. She deals 2 damage to any target.";
    assert_has(CREATURE, text, "this deals 2 damage");
}

#[test]
fn a_reflexive_trigger_can_have_an_intervening_if() {
    let text = "Sacrifice a land. When you do, if you control a Wizard, tap target creature.";
    assert_has(SORCERY, text, "If: you control a Wizard\n");
}

#[test]
fn an_opening_duration_speaks_of_what_came_before_it() {
    let text = "Whenever ~ becomes attached to a creature, for as long as ~ remains attached to it, that creature \
                becomes a copy of target Wall.";
    assert_has("Artifact — Equipment", text, "attached to that creature");
}

#[test]
fn other_is_of_a_whole_list() {
    let text = "Other artifact creatures and Walls you control get +1/+1.";
    assert_has(CREATURE, text, "other (artifact creatures) or Walls");
}

#[test]
fn a_card_type_after_a_subtype_is_of_that_item_alone() {
    let text = "Return target sorcery or Elf creature card from your graveyard to your hand.";
    assert_has(SORCERY, text, "sorcery or (Elf creature) card");
}

#[test]
fn what_a_script_cannot_say_is_refused() {
    for text in [
        "Whenever you play a land or cast a spell from anywhere other than your hand, scry 1.",
        "When ~ dies, return it to the battlefield. It's an Aura enchantment with enchant land.",
        "Your opponents can't cycle cards.",
    ] {
        assert!(read(CREATURE, text).is_err(), "{text}");
    }
}

#[test]
fn a_declined_replacement_does_none_of_its_steps() {
    let text = "If you would discard a card, you may exile it instead. You may play it this turn. You gain 1 life.";
    let script = script(CREATURE, text);
    let taken = script.split_once("if you do").and_then(|(_, rest)| rest.split_once("otherwise proceed"));
    assert!(
        taken.is_some_and(|(steps, rest)| steps.contains("may play")
            && steps.contains("1 life")
            && rest.trim().is_empty()),
        "{script}"
    );
}

#[test]
fn a_player_gives_up_the_greatest_only_among_stated_rivals() {
    assert!(read(SORCERY, "Each opponent sacrifices a creature with the greatest power.").is_err());
    assert!(read(SORCERY, "Target player discards a card with the highest mana value.").is_err());
    assert_has(SORCERY, "Each opponent sacrifices a creature they control with the greatest power.", "they control");
    assert_has(SORCERY, "Destroy the creature with the least power.", "with the least power");
}

#[test]
fn targets_of_an_opponent_are_of_one_opponent() {
    assert_has(SORCERY, "Tap two target creatures an opponent controls.", "with the same controller");
    assert_has(SORCERY, "Exile up to two target cards from an opponent's graveyard.", "with the same owner");
    for text in
        ["Tap two target creatures your opponents control.", "Tap up to one target creature an opponent controls."]
    {
        assert!(!script(SORCERY, text).contains("same"), "{text}");
    }
}

#[test]
fn a_discount_that_names_a_target_is_refused_in_the_cards_words() {
    let text = "Equip {3}. This ability costs {2} less to activate if it targets an Elf.";
    assert_eq!(read("Artifact — Equipment", text).unwrap_err().to_string(), "cannot tell what \"it\" refers to");
}

#[test]
fn what_was_kicked_is_not_what_a_step_acted_on() {
    assert_has(SORCERY, "Destroy target creature. If it was kicked, draw a card.", "if this was kicked");
    assert_has(SORCERY, "Create a 1/1 green Elf creature token. If it was kicked, scry 1.", "if this was kicked");
    assert_has(SORCERY, "Counter target spell if it was kicked.", "target was kicked");
    assert_has(CREATURE, "Whenever you cast a spell, if it was kicked, draw a card.", "that spell was kicked");
    for text in ["Counter target spell. If it was kicked, draw a card.", "Tap target creature if it was kicked."] {
        assert!(read(SORCERY, text).is_err(), "{text}");
    }
}

#[test]
fn it_is_the_party_to_an_event_that_its_verb_suits() {
    let targeted = "Whenever ~ becomes the target of a spell";
    assert_has(CREATURE, &format!("{targeted}, counter it."), "counter that spell");
    assert_has(CREATURE, &format!("{targeted}, copy it."), "copy that spell");
    assert_has(CREATURE, &format!("{targeted}, sacrifice it."), "sacrifice this");
    assert_has(
        CREATURE,
        "Whenever another creature enters, move a +1/+1 counter from ~ onto it.",
        "onto that creature",
    );
    let text = "When ~ enters, exile target creature. When it leaves the battlefield, draw a card.";
    assert_has(CREATURE, text, "Trigger: this leaves");
    assert_has(CREATURE, "Whenever ~ blocks a creature, it gets +2/+0 until end of turn.", "this gets");
    for step in ["destroy it", "put a -1/-1 counter on it", "it gets -1/-1", "you gain life equal to its power"] {
        assert!(read(CREATURE, &format!("Whenever ~ deals damage to a creature, {step}.")).is_err(), "{step}");
    }
}

#[test]
fn a_color_is_not_of_the_first_sort_alone() {
    for text in ["Counter target black spell or ability.", "Exile target red spell or permanent."] {
        assert!(read(SORCERY, text).is_err(), "{text}");
    }
}
