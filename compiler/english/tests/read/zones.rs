//! What earlier steps did, and the cards that they leave behind.

use insta::assert_snapshot;

use crate::{CREATURE, SORCERY, script, scripts};

#[test]
fn this_way() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Mill four cards. You gain 2 life for each land card milled this way.",
            "Destroy all Walls. If an artifact was destroyed this way, scry 2.",
            "Each player discards a card. Each opponent who didn't discard a card this way loses 4 life.",
            "You may discard a card. When you discard a land card this way, tap target creature.",
            "For each Elf you control, create a 1/1 green Spirit creature token. Those tokens gain haste until end of turn.",
        ]
    ));
}

#[test]
fn processes_and_offers() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Reveal the top card of your library. If it's an Elf card, put it into your hand and repeat this process.",
            "Scry 1, then you gain 1 life. Repeat this process two more times.",
            "Exile the top three cards of your library. Until end of turn, you may play one of those cards.",
        ]
    ));
}

#[test]
fn one_spell_in_each_of_your_turns() {
    let newer = script(CREATURE, "Once during each of your turns, you may cast a Wall spell from your graveyard.");
    for one in ["a", "one"] {
        let older = format!("During each of your turns, you may cast {one} Wall spell from your graveyard.");
        assert_eq!(script(CREATURE, &older), newer);
    }
}

#[test]
fn one_zone_serves_playing_and_casting() {
    let read = script(CREATURE, "Your opponents can't play lands or cast spells from graveyards.");
    assert_eq!(read.matches("from all graveyards").count(), 2, "{read}");
}

#[test]
fn attachments_come_off_their_hosts() {
    let read = script(SORCERY, "Untap two target creatures, then unattach all Equipment from them.");
    assert!(read.contains("unattach all Equipment attached to target"), "{read}");
}
