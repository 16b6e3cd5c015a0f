use cardwright_dsl::Code;
use cardwright_ir::{AbilityKind, Card};

use crate::*;

/// `script` is a card's lines from its type line on.
fn compiled(script: &str) -> Compilation {
    let source = Source::new("sample.card", format!("Sample\n2 B\n{script}\n"));
    let compilation = compile(vec![source], standard_library(), RulesText::Oracle).with_texts_compared();
    assert!(!compilation.has_errors(), "{script}\n{:?}", compilation.files[0].diagnostics);
    compilation
}

fn card(script: &str) -> Card {
    compiled(script).into_card_set().cards.remove(0)
}

/// The message and the help of each mismatch.
fn warnings(script: &str) -> Vec<String> {
    let compilation = compiled(script);
    let mismatches = compilation.diagnostics().filter(|(_, warning)| warning.code == Code::TextMismatch);
    mismatches.map(|(_, warning)| format!("{}: {}", warning.message, warning.help)).collect()
}

#[test]
fn a_compiled_card_has_text_for_its_face_abilities_and_modes() {
    let card = card(
        "Instant\nKicker 2\nSpell\nChoose: 1\n- Target: land\n  Resolve: tap target\n- Text: Draw one.\n  Resolve: draw a card",
    );
    assert!(card.faces[0].text.starts_with("Kicker {2}\nChoose one —\n• Tap target land.\n"), "{}", card.faces[0].text);
    assert_eq!(card.abilities[0].text, "Kicker {2}");
    let AbilityKind::Spell(body) = &card.abilities[1].kind else { panic!("no spell") };
    assert_eq!([&body.modes[0].text, &body.modes[1].text], ["Tap target land.", "Draw one."]);
}

#[test]
fn a_warning_names_the_words_and_the_line_that_differ() {
    assert_eq!(
        warnings(
            "Sorcery\nSpell\nText: Destroy target tapped creature.\nTarget: creature\nResolve: destroy target creature"
        ),
        ["the text says \"tapped\", but the target does not: the script means \"Destroy target creature.\"; \
          if the text is right, write `Target: tapped creature`"]
    );
    let cases = [
        (
            "Artifact\nActivated Ability\nText: {2}: Draw a card.\nCost: 2, tap\nResolve: draw a card",
            "the cost says \"{T}\", but the text does not",
        ),
        (
            "Sorcery\nSpell\nText: Draw two cards.\nResolve: draw 3 cards",
            "the text says \"two\" where the script says \"three\"",
        ),
        (
            "Artifact\nTriggered Ability\nText: When Sample enters, you may draw a card.\nTrigger: this enters\nResolve: draw a card",
            "the text says \"you may\", but the script does not",
        ),
        ("Creature Bird\n1/1\nText: Flying, haste\nFlying", "the text says \"haste\", but the script does not"),
        (
            "Instant\nSpell\nChoose: 1\n- Resolve: draw a card\n- Text: Tap target land.\n  Target: creature\n  Resolve: tap target",
            "the text says \"land\" where the target says \"creature\"",
        ),
        (
            "Enchantment\nStatic Ability\nEffect: lands have:\n  Activated Ability\n  Text: {T}: Add {G}.\n  Cost: tap\n  Resolve: add R",
            "the text says \"{G}\" where the script says \"{R}\"",
        ),
    ];
    for (script, message) in cases {
        assert!(
            matches!(&warnings(script)[..], [only] if only.starts_with(message)),
            "{script}\n{:?}",
            warnings(script)
        );
    }
}

#[test]
fn only_the_block_that_is_wrong_is_warned_of() {
    let right = "Activated Ability\nText: {1}: Scry 1.\nCost: 1\nResolve: scry 1";
    let wrong = "Activated Ability\nText: {2}: Scry 3.\nCost: 2\nResolve: scry 2";
    assert_eq!(warnings(&format!("Artifact\n{right}\n{wrong}")).len(), 1);
}

#[test]
fn other_words_for_the_same_meaning_are_no_mismatch() {
    let scripts = [
        "Artifact\nTriggered Ability\nText: When CARDNAME comes into play, you gain 2 life. (That's good.)\nTrigger: this enters\nResolve: gain 2 life",
        "Sorcery\nSpell\nText: Destroy target tapped nonblack creature.\nTarget: nonblack tapped creature as prey\nResolve: destroy prey",
        "Enchantment\nStatic Ability\nText: Elves get +1/+1 and have haste and reach.\nEffect: Elves have reach\nEffect: Elves get +1/+1 and have haste",
        "Sorcery\nSpell\nText: Each other player discards a card.\nResolve: each opponent discards a card",
        "Enchantment Aura\nEnchant land\nTriggered Ability\nText: Whenever enchanted land becomes tapped, destroy enchanted land.\nTrigger: enchanted land becomes tapped\nResolve: destroy that land",
        "Creature Ooze\n*/*\nStatic Ability\nText: Sample's power and toughness are each equal to your life total.\nEffect: * is your life total",
    ];
    for script in scripts {
        assert_eq!(warnings(script), [""; 0], "{script}");
    }
}

#[test]
fn text_that_cannot_be_read_is_not_held_against_the_script() {
    for text in ["Do a little dance.", "Destroy target player.", "(Only a reminder.)", "\"", "•"] {
        assert_eq!(warnings(&format!("Sorcery\nSpell\nText: {text}\nResolve: draw a card")), [""; 0], "{text}");
    }
}

#[test]
fn the_same_meaning_ignores_names_and_the_order_of_sets() {
    let spell = |lines: &str| card(&format!("Sorcery\nSpell\n{lines}"));
    let first =
        spell("Target: red creature as foe\nTarget: land as home\nResolve: destroy foe as gone\nResolve: tap home");
    let reordered =
        spell("Target: land as field\nTarget: creature that is red as prey\nResolve: destroy prey\nResolve: tap field");
    assert!(same_meaning(&first, &reordered), "{}\n{}", normal_form(&first), normal_form(&reordered));
    let others = [
        "Target: red creature as foe\nTarget: land as home\nResolve: destroy home\nResolve: tap foe",
        "Target: red creature as foe\nTarget: land as home\nResolve: tap home\nResolve: destroy foe",
        "Target: nonred creature as foe\nTarget: land as home\nResolve: destroy foe\nResolve: tap home",
    ];
    assert!(others.iter().all(|other| !same_meaning(&first, &spell(other))));
}

#[test]
fn the_same_meaning_looks_into_tokens_and_granted_abilities() {
    let maker = |life| {
        card(&format!(
            "Sorcery\nSpell\nResolve: create a 1/1 red Elf creature token with:\n  Activated Ability\n  Cost: tap\n  Resolve: gain {life} life"
        ))
    };
    assert!(!same_meaning(&maker(1), &maker(2)));
}

#[test]
fn reading_the_text_of_a_bundled_card_gives_the_same_card() {
    let compilation = compile(bundled_sources(), standard_library(), RulesText::Script);
    let checker = TextChecker::new(&compilation.library);
    let (mut total, mut others) = (0, Vec::new());
    for file in &compilation.files {
        for (tree, card) in file.tree.cards().zip(&file.cards) {
            let Verdict::Playable(compiled) = &card.verdict else { continue };
            total += 1;
            if !checker.round_trip(tree).is_ok_and(|again| same_meaning(compiled, &again)) {
                others.push(&card.name);
            }
        }
    }
    assert!(others.len() * 100 <= total * 15, "{} of {total} differ: {others:?}", others.len());
}

#[test]
fn text_is_compared_in_nested_blocks_and_definitions() {
    let scripts = [
        "Sorcery\nSpell\nResolve: this turn:\n  Triggered Ability\n  Text: Whenever a creature dies, you gain @ life.\n  \
         Trigger: a creature dies\n  Resolve: you gain 3 life",
        "Sorcery\nSpell\nResolve: if you control a land:\n  lands gain until end of turn:\n    Activated Ability\n    \
         Text: {T}: You gain @ life.\n    Cost: tap\n    Resolve: you gain 3 life",
        "Sorcery\nSpell\nResolve: create a 1/1 red Imp creature token with:\n  Text: Bushido @\n  Bushido 3",
        "Artifact\n\nDefine Keyword: glow (N: number, price: cost)\nActivated Ability\n\
         Text: price: You gain @ life. Scry N.\nCost: price\nResolve: you gain 3 life\nResolve: scry N",
        "Artifact\n\nDefine Token: Snack\nArtifact\nActivated Ability\nText: {T}: You gain @ life.\nCost: tap\n\
         Resolve: you gain 3 life",
    ];
    for script in scripts {
        assert_eq!(warnings(&script.replace('@', "3")), [""; 0], "{script}");
        let found = warnings(&script.replace('@', "2"));
        let is_told = |only: &str| only.starts_with("the text says \"2\" where") && !only.contains("19");
        assert!(matches!(&found[..], [only] if is_told(only)), "{script}\n{found:?}");
    }
}
