//! When a step is done, and whether the things that it speaks of are there by then.

use crate::{CREATURE, SORCERY, read, script};

#[track_caller]
fn assert_has(type_line: &str, text: &str, part: &str) {
    let script = script(type_line, text);
    assert!(script.contains(part), "expected\n{part}\nin\n{script}");
}

#[test]
fn a_permanent_enters_as_what_it_is_said_to_be() {
    let text = "When ~ dies, return it to the battlefield tapped. It's an artifact.";
    assert_has(CREATURE, text, "at once:\n  return this to the battlefield tapped\n  this is an artifact\n");
}

#[test]
fn a_card_that_is_not_returned_is_not_changed() {
    let text = "Whenever another Elf dies, you may return it to the battlefield. It's an artifact.";
    assert_has(CREATURE, text, "you may:\n  at once:\n    you return that Elf to the battlefield\n    that Elf is an");
}

#[test]
fn what_a_permanent_becomes_follows_its_entering() {
    let script = script(CREATURE, "When ~ dies, return it to the battlefield. It becomes an artifact.");
    assert!(!script.contains("at once"), "{script}");
}

#[test]
fn a_trigger_about_an_awaited_permanent_waits_with_it() {
    let text = "Whenever another Elf dies, return it to the battlefield at the beginning of the next end step. \
                Exile that Elf when you lose control of ~.";
    assert_has(CREATURE, text, "  Resolve: return that Elf to the battlefield\n  Resolve: once:\n");
}

#[test]
fn what_follows_a_shared_zone_is_shared() {
    let text = "Return target Elf card and target Wall card from your graveyard each with mana value 2 or less to \
                your hand.";
    assert_has(SORCERY, text, "Target: Elf card in your graveyard with mana value 2 or less");
}

#[test]
fn nothing_is_other_than_a_bearer_that_was_never_picked() {
    let choice = "Choose a kind of counter on an Elf you control. Put a counter of that kind on each";
    assert!(read(SORCERY, &format!("{choice} Elf you control.")).is_ok());
    assert!(read(SORCERY, &format!("{choice} other Elf you control.")).is_err());
}

#[test]
fn control_is_also_lost_by_leaving() {
    let text = "When you lose control of ~, scry 2.";
    assert_has(CREATURE, text, "control of this\nTrigger: this leaves the battlefield under your control\n");
}
