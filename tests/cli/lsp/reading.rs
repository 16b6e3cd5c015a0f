//! Hover, signature help, colors and folds.

use serde_json::json;

use super::*;

#[test]
fn hover_gives_help_reminders_and_rules_text() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER), ("imp.card", IMP)]);
    let script = "Target: tapped creature\nResolve: destroy target\n";
    for (name, text, expected) in [
        ("a.card", format!("{SPELL}Resolve: des‸troy all crea"), "Destroys permanents."),
        ("a.card", format!("{SPELL}Resolve: this gains ‸smolder 1"), "it deals N damage to each opponent"),
        ("a.card", format!("‸{SPELL}{script}"), "Destroy target tapped creature."),
        ("a.card", format!("{SPELL}‸{script}"), "Declares a target"),
        ("a.card", format!("{SPELL}{}", script.replace("target\n", "tar‸get\n")), "Target: tapped creature"),
        ("a.card", format!("{SPELL}{script}Resolve: ‸its owner draws a card"), "**its** means **tapped creature**"),
        ("a.card", format!("{SPELL}{script}Resolve: exile that ‸card"), "**that card** means **tapped creature**"),
        ("a.card", format!("{SPELL}Target: land as site\nResolve: tap ‸site"), "**site** means **land**"),
        ("a.card", format!("‸{SPELL}{script}Resolve: draw a crad"), "so far\n\nDestroy target tapped creature."),
        ("a.card", "‸<b>*Frog*\nG\nCreature Frog\n1/1".into(), r"\<b\>\*Frog\*"),
        ("a.card", format!("‸{SPELL}{script}Flavor: *Hush.*\nRarity: R"), "Flavor: \\*Hush.\\*  \nRarity: rare"),
        ("a.card", format!("‸{SPELL}{script}Todo: more\nNumber: 9"), "Number: 9"),
        ("a.scenario", "Scenario: x\nA hand: Ém‸ber Imp".into(), "Flying, smolder 2"),
    ] {
        editor.type_in(name, &text);
        let hover = editor.here("hover", json!({}));
        assert!(hover["contents"]["value"].as_str().is_some_and(|value| value.contains(expected)), "{text}\n{hover}");
    }
}

#[test]
fn signature_help_marks_the_part_being_written() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    for (typed, start, active) in [
        ("Resolve: this deals ", "[OBJECTS] deal", "N damage"),
        ("Resolve: this deals 2 damage to ea", "[OBJECTS] deal", "THINGS"),
        ("Resolve: return this to ", "[PLAYER] return", "DESTINATION"),
        ("Resolve: put a +1/+1 counter on ", "[PLAYER] put COUNTERS", "THINGS"),
        ("Resolve: put this ", "[PLAYER] put OBJECTS", "OBJECTS"),
        ("Resolve: this gains smolder 1", "smolder N", "N"),
        ("Smolder ", "smolder N", "N"),
        ("Zone: ", "Zone:", "ZONE"),
    ] {
        editor.type_in("a.card", &format!("{SPELL}{typed}‸"));
        let help = editor.here("signatureHelp", json!({}));
        let index = |value: &Value| value.as_u64().unwrap_or_else(|| panic!("{typed}: {help}")) as usize;
        let signature = &help["signatures"][index(&help["activeSignature"])];
        let (label, part) =
            (signature["label"].as_str().unwrap(), &signature["parameters"][index(&help["activeParameter"])]);
        assert!(label.starts_with(start), "{typed}: {label}");
        assert_eq!(&label[index(&part["label"][0])..index(&part["label"][1])], active, "{typed}");
    }
}

#[test]
fn semantic_tokens_know_the_sets_words_and_pass_over_slips() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    editor.type_in(
        "a.card",
        "# 🂡\nÆon – 🂡\nR\nSorcery\nSpell\nResolve: Imps named \"é🂡\" qqq gain smolder 2\nFlavor: Imps gain 2",
    );
    let data: Vec<u64> = serde_json::from_value(editor.here("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let types = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let (mut line, mut start) = (0, 0);
    let decoded = data.chunks(5).map(|token| {
        (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
        let at = |character| json!({ "line": line, "character": character });
        let text = editor.quote("a.card", &json!({ "start": at(start), "end": at(start + token[2]) }));
        format!("{text}={}", types[token[3] as usize].as_str().unwrap())
    });
    let expected = "# 🂡=comment, Æon – 🂡=class, R=number, Sorcery=type, Spell=keyword, Resolve=keyword, Imps=type, \
        named=operator, é🂡=class, gain=function, smolder=enumMember, 2=number, Flavor=keyword, Imps gain 2=string";
    assert_eq!(decoded.collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn cards_blocks_and_indented_steps_fold() {
    let (_sandbox, mut editor) = editor_with(&[]);
    editor
        .type_in("a.card", &format!("{SPELL}Resolve: for each player:\n  they draw a card\nResolve: shuffle\n\n{IMP}"));
    let folds = editor.here("foldingRange", json!({}));
    let lines: Vec<String> =
        folds.as_array().unwrap().iter().map(|it| format!("{}-{}", it["startLine"], it["endLine"])).collect();
    assert_eq!(lines, ["0-6", "3-6", "4-5", "8-12"]);
}
