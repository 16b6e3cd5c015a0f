//! What games of several players use.

use insta::assert_snapshot;

use crate::{CREATURE, SORCERY, read, scripts};

#[test]
fn designations_and_dungeons() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "When Orsa dies, if there is no monarch, target player becomes the monarch.",
            "Whenever an opponent becomes the monarch, scry 1 unless you have the initiative.",
            "At the beginning of the monarch's upkeep, that player discards a card.",
            "As long as you don't have the initiative, Walls the monarch controls are goaded.",
            "Whenever you complete a dungeon, you take the initiative.",
            "{T}: Venture into the dungeon. Activate only if you haven't completed a dungeon.",
            "Whenever a goaded Elf dies, you control target opponent during their next turn.",
        ]
    ));
}

#[test]
fn votes_and_turns() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Will of the council — Starting with you, each player votes for oil or wick. If oil gets more votes, scry 2. \
             If wick gets more votes or the vote is tied, draw a card.",
            "Council's dilemma — Starting with you, each player votes for oil or long night. You gain 2 life for each \
             oil vote. Exile the top card of your library for each long night vote.",
            "Starting with you, each player votes for a Wall. Tap each permanent with the most votes or tied for most votes.",
            "Starting with you, each player may choose an Elf. Tap each creature chosen this way.",
        ]
    ));
}

#[test]
fn commanders() {
    let permanents = [
        "Partner with Ansel, Who Trims the Wick (When this creature enters, target player may put Ansel into their hand \
         from their library, then shuffle.)",
        "Partner—Father & son (You can have two commanders if both have this ability.)",
        "Orsa can be your commander.",
        "{T}: Add two mana of any color in your commander's color identity.",
        "Whenever your commander enters or attacks, untap it.",
        "Lieutenant — As long as you control your commander, noncommander Elves have haste.",
        "Eminence — At the beginning of your upkeep, if Orsa is in the command zone or on the battlefield, scry 1.",
        "{2}: Put Orsa into your hand from the command zone.",
        "Orsa gets +1/+0 for each time you've cast your commander from the command zone this game.",
        "{T}: You may put a Wall card you own from outside the game into your hand.",
        "Companion — Each creature card in your starting deck has power 2 or less.",
        "Companion — Your starting deck contains only Elf cards and land cards.",
    ];
    let spells = [
        "You may reveal an Elf card you own from outside the game or choose an Elf card in exile. Put that card into your hand.",
        "~ deals 2 damage to any target that isn't a commander.",
        "Scry X, where X is the greatest power of a commander you own on the battlefield or in the command zone.",
        "Choose one. If you control a commander as you cast this spell, you may choose both.\n• Scry 2.\n• Draw a card.",
    ];
    assert_snapshot!(scripts(CREATURE, &permanents) + &scripts(SORCERY, &spells));
}

#[test]
fn one_opponent_is_not_all_of_them() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "For each opponent, tap up to one target Elf that player controls. That player loses life equal to its power.",
            "For each opponent, exile up to one target card from that player's graveyard.",
            "For each opponent, tap target Wall that player controls. Those Walls lose flying until end of turn.",
            "If you control fewer Elves than each opponent, draw a card. If you have more life than an opponent, scry 1.",
            "Whenever an Elf an opponent controls is put into a graveyard from the battlefield this turn, that player mills a card.",
            "An opponent chooses an Elf you control. That player draws a card.",
            "Each of target player's opponents discards a card.",
            "Unless an opponent pays {2}, draw a card.",
            "Draw a card. Each opponent attacking target player does the same.",
            "For each opponent, create a 1/1 red Elf creature token that's tapped and attacking that player.",
            "If you have two or more opponents, draw a card for each opponent you have.",
        ]
    ));
}

#[test]
fn what_a_script_would_get_wrong_is_refused() {
    for (type_line, text) in [
        (SORCERY, "Each player secretly votes for oil or wick. If oil gets more votes, scry 2."),
        (SORCERY, "Starting with you, each player votes for oil, wick, or glass. If oil gets more votes, scry 2."),
        (SORCERY, "Starting with you, each player votes for an Elf they control."),
        // The first player's would go before the next had chosen.
        (SORCERY, "Starting with you, each player draws a card and chooses an Elf. Destroy that creature."),
        (SORCERY, "For each opponent, tap up to two target Elves that player controls."),
        (SORCERY, "For each opponent, tap up to one target Elf that player controls and that player draws a card."),
        (SORCERY, "You can't become the monarch this turn."),
        (SORCERY, "Target player controls target Elf."),
        (
            SORCERY,
            "Choose one. If you control an Elf as you cast this spell, you may choose both.\n• Scry 1.\n• Scry 2.\n• Scry 3.",
        ),
        (
            SORCERY,
            "For each opponent, tap up to one target Elf that player controls. Untap those Elves and you gain 2 life.",
        ),
        (SORCERY, "Untap each Elf you control. Each opponent does the same."),
        (CREATURE, "You may cast this spell as though it had flash if it targets a commander."),
        (CREATURE, "When Orsa dies, if an opponent isn't the monarch, draw a card."),
    ] {
        assert!(read(type_line, text).is_err(), "{text}");
    }
}
