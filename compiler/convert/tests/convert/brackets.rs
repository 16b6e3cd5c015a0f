//! Words in brackets: reminders, rules, and the keywords that they define.

use cardwright_convert::Status::{Converted, Unfinished};

use crate::{assert_has, convert, reason, script, sheet, statuses, without_text};

#[test]
fn a_true_reminder_changes_nothing() {
    for (text, reminder) in [
        ("Flying", "This creature can't be blocked except by creatures with flying or reach."),
        ("Lifelink", "Damage dealt by this creature also causes you to gain that much life."),
        ("Lifelink", "Whenever Card 0 deals damage, you gain that much life."),
        ("Reach, defender", "This creature can't attack, and it can block creatures with flying."),
        ("Bushido 3", "Whenever this creature blocks or becomes blocked, it gets +3/+3 until end of turn."),
        ("Swampwalk", "It can't be blocked as long as defending player controls a Swamp."),
        ("Affinity for Dogs", "This spell costs {1} less to cast for each Dog you control."),
        (
            "Surge {R}",
            "You may cast this spell for its surge cost if you or a teammate has cast another spell this turn.",
        ),
        ("When ~ dies, create a Food token.", "It's an artifact with \"\"{2}, {T}, Sacrifice it: You gain 3 life.\"\""),
        ("When ~ dies, each opponent loses 2 life.", "Damage causes loss of life."),
    ] {
        let conversion = convert(sheet(&[&format!("{text} ({reminder})")]));
        assert_eq!(
            conversion.files.get("cards.card").map(|it| without_text(it)),
            Some(script(sheet(&[text]))),
            "{}",
            conversion.report
        );
        assert_eq!(conversion.files.get("definitions.card"), None);
    }
}

#[test]
fn other_words_in_brackets_leave_the_card_unfinished() {
    for text in [
        "When ~ enters, draw a card (only if you control a Forest).",
        "When ~ enters, it deals 3 damage to any target (2 if it is a player).",
        "When ~ enters, put a stun counter on it. (A creature with a stun counter on it can't block.)",
        "When ~ enters, investigate. (If you control an Elf, draw a card.)",
        "When ~ enters, draw a card. (Draw a card.)",
        "When ~ dies, create a Food token. (It's an artifact with \"\"{2}, {T}, Sacrifice it: You gain 5 life.\"\")",
        "Flying (This creature can block only creatures with flying.)",
        "Flying (This creature can't be blocked except by creatures with flying or reach. It can't block.)",
        "Haste (during your turn)",
        "{T}: Draw a card. (Activate only if this creature attacked this turn and only once each turn.)",
        "({T}: Add {G}.)",
    ] {
        assert_has(&reason(sheet(&[text])), "words in brackets that are no known reminder");
    }
    let forge = "Name:Pup\nManaCost:R\nTypes:Creature Dog\nPT:1/1\nK:Haste\nText:(It can't block.)\n";
    assert_has(&reason(forge), "(It can't block.)");
}

#[test]
fn all_that_scryfall_has_in_brackets_is_reminder_text() {
    let card =
        r#""name": "Spark", "mana_cost": "{R}", "type_line": "Instant", "oracle_text": "Draw a card. (Enjoy it.)""#;
    assert_has(&script(format!(r#"{{"oracle_id": "1", {card}}}"#)), "Resolve: draw a card\n");
    reason(format!("{{{card}}}"));
}

const OWN_SURGE: &str = "Surge 2 (When this creature enters, you gain 2 life.)";
const OWN_EXPLORE: &str = "When ~ enters, explore. (To explore, draw a card, then discard a card.)";

#[test]
fn a_designers_reminder_defines_a_real_name() {
    let conversion = convert(sheet(&[OWN_SURGE, "Surge 3", OWN_EXPLORE, "When ~ dies, explore."]));
    assert_eq!(conversion.report.converted, 4, "{}", conversion.report);
    assert_has(&conversion.files["definitions.card"], "Trigger: this enters\nResolve: you gain N life\n");
    assert_has(&conversion.files["definitions.card"], "Define Action: explore\n");
    assert_has(&conversion.report.to_string(), "on all its cards: explore, surge.");
}

#[test]
fn a_real_keyword_keeps_its_meaning_beside_a_designers() {
    let own_scry = "When ~ enters, scry 2. (To scry 2, mill two cards.)";
    for (real, own, steps) in [
        ("Surge {R}", OWN_SURGE, "Resolve: you gain 2 life"),
        ("When ~ dies, scry 1.", own_scry, "Resolve: mill 2 cards"),
        (
            "When ~ dies, investigate. (Create a Clue token.)",
            "When ~ dies, investigate. (To investigate, scry 3.)",
            "scry 3",
        ),
    ] {
        let conversion = convert(sheet(&[real, own]));
        assert_eq!(conversion.files.get("definitions.card"), None);
        assert_has(&without_text(&conversion.files["cards.card"]), &script(sheet(&[real])));
        assert_has(&conversion.files["cards.card"], steps);
    }
}

#[test]
fn each_card_does_what_its_own_reminder_says() {
    let (dies, enters) =
        ("Glow (When this creature dies, scry 1.)", "Haste, glow (When this creature enters, scry 2.)");
    let conversion = convert(sheet(&[enters, dies, dies, "Glow"]));
    assert_has(&conversion.files["definitions.card"], "Trigger: this dies\n");
    assert_has(&conversion.files["cards.card"], "Haste\nTriggered Ability\nTrigger: this enters\nResolve: scry 2\n");
    assert_eq!(conversion.files["cards.card"].matches("\nGlow\n").count(), 3);
    assert_has(&conversion.report.to_string(), "must settle: glow.");

    let tied = convert(sheet(&[enters, dies, "Glow"]));
    assert_eq!(statuses(&tied), [("Card 0", Converted), ("Card 1", Converted), ("Card 2", Unfinished)]);
}
