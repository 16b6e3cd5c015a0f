//! One snapshot for each part of the grammar.

use insta::assert_snapshot;

use crate::{CREATURE, SORCERY, scripts};

#[test]
fn keywords() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "First strike, smolder 2; protection from Goblins and from red",
            "Long sleep 3—{1}{U}",
            "Kicker—Sacrifice two Forests, Pay 1 life.",
            "Kicker {2}{W} and/or {G}",
            "Legendary landwalk, Wizardcycling {2}",
            "Enchant nonblack creature an opponent controls",
        ]
    ));
}

#[test]
fn noun_phrases() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Tap up to two target nonartifact, nonblue creatures with power 3 or less you don't control.",
            "Exile target artifact creature, Aura, or Wall.",
            "Return target Elf or Goblin card from your graveyard to your hand.",
            "Destroy all Elves and Walls that attacked this turn.",
            "Exile up to three target cards from a single graveyard.",
            "Tap target creature and other creatures that share a color with it.",
            "Counter target spell that targets an Elf you control.",
        ]
    ));
}

#[test]
fn amounts() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Each opponent loses half their life, rounded up.",
            "You gain 2 life for each basic land type among lands you control.",
            "Target player loses X life and you draw X cards, where X is the greatest power among Elves you control.",
            "Exile all Walls. Draw a card for each Wall exiled this way.",
            "Discard your hand, then create that many 1/1 white Spirit creature tokens with flying.",
            "~ deals damage to each player equal to twice the number of Swamps that player controls.",
        ]
    ));
}

#[test]
fn references() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Target Elf you control fights target Wall. That Wall's controller discards a card.",
            "~ deals 3 damage to target creature and 1 damage to its controller.",
            "Search your library for a Golem card, reveal it, put it into your hand, then shuffle.",
            "Target opponent reveals their hand. You choose a Wizard card from it. That player exiles that card.",
            "Each player discards a card, then returns an Elf card from their graveyard to their hand.",
            "Gain control of all tapped Golems until end of turn. Untap them. They gain haste until end of turn.",
            "Reveal cards from the top of your library until you reveal an Elf card. Put that card into your hand and exile the rest.",
            "You may put a Wall card from your hand onto the battlefield. Sacrifice it at the beginning of the next end step.",
        ]
    ));
}

#[test]
fn conditions_and_alternatives() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "~ deals 1 damage to any target. If this spell was kicked, it deals 5 damage instead.",
            "Draw a card.\nThreshold — Draw three cards instead if seven or more cards are in your graveyard.",
            "You may sacrifice an Elf. If you do, draw two cards. If you don't, you lose 1 life.",
            "Counter target spell unless its controller pays {1} for each Wizard you control.",
            "Tap target land unless its controller has ~ deal 2 damage to them.",
            "Reveal the top card of your library. If it's an Elf card, create a 1/1 green Elf creature token. If it's a land card, exile it.",
            "Destroy all Walls. They can't be regenerated.",
        ]
    ));
}

#[test]
fn durations_and_shields() {
    assert_snapshot!(scripts(
        SORCERY,
        &[
            "Target Elf gets +2/+0 and target Wall gets -2/-0 until end of turn.",
            "Until your next turn, target land becomes a 3/3 red Golem creature with haste. It's still a land.",
            "Prevent the next 4 damage that would be dealt to you this turn. You gain life equal to the damage prevented this way.",
            "The next time a blue source of your choice would deal damage to you this turn, that damage is dealt to target Wall instead.",
            "Whenever a Goblin blocks this turn, its controller loses 1 life.",
            "Exile the top two cards of your library. You may play those cards this turn.",
        ]
    ));
}

#[test]
fn triggers() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "Whenever Orsa blocks or becomes blocked by a Goblin, tap that creature.",
            "Whenever another Elf enters the battlefield under an opponent's control, that player mills a card.",
            "At the beginning of each player's upkeep, if that player has no cards in hand, they scry 2.",
            "Whenever Orsa attacks, you may sacrifice a Wall. If you do, it gets +3/+0 until end of turn.",
            "At the beginning of your end step, if Orsa is in your graveyard, you may pay {B}. If you do, return it to your hand.",
            "When you control no Forests, sacrifice Orsa.",
        ]
    ));
}

#[test]
fn activated_abilities() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "{X}{G/W}, {Q}, Remove two charge counters from Orsa: Draw X cards. Activate only during your upkeep and only if you control a Wall.",
            "{2}, Discard Orsa: It deals 1 damage to each Goblin.",
            "{B}: Return this card from your graveyard to the battlefield tapped.",
            "{T}: Add two mana of any one color. Spend this mana only to cast Wizard spells.",
            "+1: You get an emblem with \"Elves you control get +1/+1.\"",
        ]
    ));
}

#[test]
fn static_abilities() {
    assert_snapshot!(scripts(
        CREATURE,
        &[
            "Other Elves you control get +1/+1 and have \"{T}: This creature deals damage equal to Orsa's power to any target.\"",
            "As long as Orsa is untapped, it has shroud and can't be blocked except by Walls. Otherwise, it can't block.",
            "Orsa's power and toughness are each equal to the number of cards in your hand.",
            "As Orsa enters, you may pay 3 life. If you don't, it enters tapped.",
            "If a Goblin would deal damage to you, prevent that damage. Put a charge counter on Orsa.",
            "If you would draw a card, you may gain 2 life instead.",
            "Wizard spells your opponents cast cost {2} more to cast.",
            "If you control a Swamp, you may pay 3 life rather than pay this spell's mana cost.",
            "LEVEL 2-3\n4/4\nTrample",
        ]
    ));
}
