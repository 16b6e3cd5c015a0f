//! Rules text as designers write it.

use crate::scope::assert_has;
use crate::{CREATURE, SORCERY, read, script};

/// As it is typed, and as it would be printed.
const ALIKE: &[(&str, &str)] = &[
    ("Artifact spells cost you {1} less to cast.", "Artifact spells you cast cost {1} less to cast."),
    ("Your artifacts have flash.", "You may cast artifacts as though they had flash."),
    (
        "{T}: Tap target Elf. Deal 2 damage to its controller.",
        "{T}: Tap target Elf. ~ deals 2 damage to its controller.",
    ),
    ("Flying Haste", "Flying, haste"),
    ("Flying and first-strike.", "Flying, first strike"),
    ("Protection from red and blue", "Protection from red and from blue"),
    ("When ~ enters draw 2.", "When ~ enters, draw two cards."),
    ("Whenever ~ attacks it gains +1/+1 till EOT.", "Whenever ~ attacks, it gets +1/+1 until end of turn."),
    ("When ~ dies, deal 1 damage to each opponent.", "When ~ dies, ~ deals 1 damage to each opponent."),
    (
        "At the start of your upkeep, you may deal 1 damage to any target.",
        "At the beginning of your upkeep, you may have ~ deal 1 damage to any target.",
    ),
    (
        "At the end of each turn, create two 2/2 red Goblins.",
        "At the beginning of each end step, create two 2/2 red Goblin creature tokens.",
    ),
    ("Whenever ~ is tapped, place a +1/+1 counter on it.", "Whenever ~ becomes tapped, put a +1/+1 counter on it."),
    (
        "Whenever ~ takes damage, give target creature +1/+0 until the end of the turn.",
        "Whenever ~ is dealt damage, target creature gets +1/+0 until end of turn.",
    ),
    (
        "The first time you gain life each turn, draw a card.",
        "Whenever you gain life for the first time each turn, draw a card.",
    ),
    (
        "Whenever Orsa attacks, they gain flying until end of turn.",
        "Whenever Orsa attacks, it gains flying until end of turn.",
    ),
    (
        "When ~ enters, you may discard a card to draw a card.",
        "When ~ enters, you may discard a card. If you do, draw a card.",
    ),
    ("~ has flying on your turn.", "~ has flying during your turn."),
    ("~ can only be blocked by Walls.", "~ can't be blocked except by Walls."),
    ("~ must attack each turn if able.", "~ attacks each combat if able."),
    ("~ enters with two +1/+1 counters.", "~ enters with two +1/+1 counters on it."),
    ("Your other creatures have haste.", "Other creatures you control have haste."),
    (
        "Instants and sorceries you cast cost you {1} less.",
        "Instant and sorcery spells you cast cost {1} less to cast.",
    ),
    (
        "{T}: Destroy target artifact, enchantment or land with CMC 3 or lower.",
        "{T}: Destroy target artifact, enchantment, or land with mana value 3 or less.",
    ),
    (
        "{T}: Return target creature from your graveyard to its owners hand.",
        "{T}: Return target creature card from your graveyard to its owner's hand.",
    ),
    ("{T}: Counter target instant or sorcery.", "{T}: Counter target instant or sorcery spell."),
    (
        "Sac a Wall: Add a mana of any colour. You may only activate this ability once per turn.",
        "Sacrifice a Wall: Add one mana of any color. Activate only once each turn.",
    ),
    (
        "{T}: Choose flying or haste. ~ gains that ability until end of turn.",
        "{T}: ~ gains your choice of flying or haste until end of turn.",
    ),
    ("{T}: Target creature gets a +1/+1 counter.", "{T}: Put a +1/+1 counter on target creature."),
    ("{T}: Tap target creature with power less than ~'s.", "{T}: Tap target creature with power less than ~'s power."),
    (
        "{T}: Look at target opponent's hand and choose a nonland card. Exile that card.",
        "{T}: Look at target opponent's hand and choose a nonland card from it. Exile that card.",
    ),
    ("While you control an artifact, ~ has flying.", "As long as you control an artifact, ~ has flying."),
];

#[test]
fn loose_wording_reads_as_printed_wording() {
    for (typed, printed) in ALIKE {
        assert_eq!(script(CREATURE, typed), script(CREATURE, printed), "{typed}");
    }
}

#[test]
fn what_can_be_taken_in_two_ways_is_refused() {
    for text in [
        "Whenever ~ attacks you gain 1 life.",
        "Whenever another creature enters, deal damage equal to its power to any target.",
        "{T}: Target creature gets +1/+1 until end of turn, then deal 2 damage to any target.",
        "Whenever another creature enters, deal damage to any target equal to its power.",
        "Whenever another creature enters, deal 1 damage to target opponent and put a +1/+1 counter on it.",
        "{T}: Destroy target creature. If it dies this turn, draw a card.",
        "When ~ enters, exile target creature. When it leaves, draw a card.",
        "Whenever ~ attacks with an Equipment, draw a card.",
        "When ~ is unattached, draw a card.",
        "{T}: Look at the top two cards of your library. Mill one.",
        "{T}: Exchange the power and toughness of two target creatures.",
        "{T}: Create a copy of target artifact or creature spell.",
        "{T}: Target opponent chooses and exiles a creature.",
        "You may cast your creatures as though they had flash.",
        "Whenever Orsa attacks, they draw a card.",
        "{T}: Create a copy of target creature spell.",
        "When ~ enters, if you control more lands than creatures your opponents control, draw a card.",
    ] {
        assert!(read(CREATURE, text).is_err(), "{text}");
    }
}

#[test]
fn that_creature_is_the_one_that_the_others_are_other_than() {
    let text =
        "Choose target creature. Each other creature gets -X/-X until end of turn, where X is that creature's power.";
    assert_has(SORCERY, text, "where X is target's power");
}

#[test]
fn a_test_of_an_optional_cost_must_describe_that_cost() {
    let spell =
        |test| format!("As an additional cost to cast ~, you may sacrifice a creature.\nIf {test}, draw a card.");
    assert_has(SORCERY, &spell("you sacrificed a creature this way"), "if this was enhanced");
    assert!(read(SORCERY, &spell("you sacrificed a Wall this way")).is_err());
}

#[test]
fn another_of_its_own_type_is_other_than_the_card() {
    let text = "When ~ enters, tap target creature. If you control another Elf, draw a card.";
    assert_has(CREATURE, text, "if you control another Elf");
}

#[test]
fn the_last_pick_says_that_all_are_cards() {
    let text = "Reveal the top five cards of your library. Put an artifact and/or a creature card from among them into your hand.";
    assert_has(SORCERY, text, "up to 1 artifact card among");
}
